"""Records a pygame game's sprites and collision tests for hitlens. See docs/recorders.md.

    hitlens record -- python3 game.py

Or copy this file into the game, import it before the game's other modules, and set HITLENS_RECORD to a file's
name. Without that variable it does nothing.

Hooks note what the game draws and tests. At each display.flip() or update(), `Stage` works out which sprite each
picture, Rect and Mask stood for, and `Writer` writes one line. A test that fits no sprite is left out, because a
wrong guess would be a false alarm.
"""

from __future__ import annotations

import atexit
import base64
import collections
import functools
import gc
import itertools
import json
import os
import stat
import struct
import sys
import sysconfig
import weakref
import zlib
from typing import Any, Callable, Iterable, NamedTuple, Tuple

__all__ = ["show", "hit", "miss", "note", "tick"]

MAX_STEP = 128  # The format's default: a longer move in one tick is a jump.
OVERHANG = 32  # How far art is taken to reach beyond the Rect that the game tests.
FAINTEST = 2  # The least surface alpha that keeps a Mask's outline, so that a sprite that blinks still has one.
MAX_PENDING = 200_000  # Blits or tests in one tick, so that a game that never ends one does not fill the memory.
NEWEST_PYTHON = (3, 13)  # The last version on which replacing the methods of C types was tried.

Function = Callable[..., Any]
Box = Tuple[int, int, int, int]
pygame: Any = None  # Imported only when recording.
RECTS: set[type] = set()  # Rect, and pygame-ce's FRect.


def say(message: str) -> None:
    try:
        sys.stderr.write(f"hitlens: {message}\n")
    except (AttributeError, OSError, ValueError):
        pass  # There is no console, or it is on the full disk too.


class Art(NamedTuple):
    name: str
    w: int
    h: int
    opacity: int  # The surface's own alpha, which the picture includes.


Pose = Tuple[Art, int, int]  # A picture and its top-left corner.


class Actor:
    """One sprite of the recording: an object with an image and a rect, or what a blit draws tick after tick."""

    ids = itertools.count(1)

    def __init__(self, layer: str, sprite: Callable[[], Any] | None = None) -> None:
        self.id = next(self.ids)
        self.layer = layer
        self.sprite = sprite  # A weak reference.
        self.threshold = 1  # The lowest solid alpha. A Mask test raises it to that of the mask.
        self.drawn_as: Pose | None = None  # From the rect's corner, if the game does not just blit image at rect.
        self.written_threshold = 1
        self.computed: dict[str, Any] = {}  # For `image` or `mask`, if it is a property: what the game last got.

    def read(self, sprite: Any, name: str) -> Any:
        """Never runs a property of the game's, which might step an animation or draw a random number."""
        return self.computed[name] if name in self.computed else getattr(sprite, name, None)


Seen = Tuple[Actor, Pose]
# The sprite if known, the pose, the id of the surface, the Rect that it was drawn at if any, and the blit's place.
Draw = Tuple[Any, Pose, int, Any, str]


class Claim(NamedTuple):
    hit: bool
    by: str
    a: Seen | None
    b: Seen | None
    rects: tuple[Any, Box, Any, Box] | None = None  # The two Rects, each with its value at the time.
    masks: tuple[Any, Any, int, int] | None = None  # The two Masks and the offset.


def png_of(surface: Any, opacity: int) -> bytes:
    """The surface as it looks when drawn, with its colour key and its own alpha."""
    w, h = surface.get_size()
    clear = pygame.Surface((w, h), pygame.SRCALPHA, 32)
    if opacity < 255:  # SDL would blend it with the clear surface's black.
        surface = pygame.Surface.copy(surface)
        surface.set_alpha(255)
    unhooked(pygame.Surface.blit)(clear, surface, (0, 0))
    pixels = bytearray(pygame.image.tostring(clear, "RGBA"))
    if opacity < 255:
        pixels[3::4] = pixels[3::4].translate(bytes(alpha * opacity // 255 for alpha in range(256)))
    rows = b"".join(b"\0" + pixels[y * w * 4:(y + 1) * w * 4] for y in range(h))
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", w, h, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(rows, 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def unhooked(function: Function) -> Function:
    return getattr(function, "__wrapped__", function)


class Writer:
    """The file: each distinct picture once, and each tick as its changes."""

    def __init__(self, path: str) -> None:
        self.path = path
        self.file: int | None = None
        self.lines = ['{"format":"hitlens-recording","version":1}']
        self.ticks = 0
        self.reach = 0  # The longest recent step, in pixels.
        self.camera: Box | None = None
        self.arts: dict[Any, Art] = {}
        self.recent: dict[int, tuple[Any, Art]] = {}  # By the surface's id, because comparing beats hashing.
        self.can_lock = sys.implementation.name == "cpython"  # Elsewhere a buffer's lock outlives its use.

    def art(self, surface: Any) -> Art:
        """Looks at the pixels every time, since nothing tells when a game draws into a surface."""
        if self.can_lock and surface.get_bytesize() > 1 and surface.get_parent() is None:
            pixels = surface.get_buffer().raw
        else:  # The buffer would lack the palette, or hold the parent's pixels too.
            pixels = pygame.image.tostring(surface, "RGBA")
        look = (pixels, surface.get_size(), surface.get_colorkey(), surface.get_alpha(), surface.get_masks())
        recent = self.recent.get(id(surface))
        if recent and recent[0] == look:
            return recent[1]
        key = (hash(pixels), look[1:])
        art = self.arts.get(key)
        if art is None:
            opacity = 255 if look[3] is None else max(FAINTEST, look[3])
            drawable = surface if all(look[1]) else pygame.Surface((1, 1), pygame.SRCALPHA, 32)
            png = base64.b64encode(png_of(drawable, opacity))
            art = Art(f"art{len(self.arts) + 1}", look[1][0], look[1][1], opacity)
            self.arts[key] = art
            self.lines.append(f'{{"art":"{art.name}","png":"{png.decode()}"}}')
        self.recent[id(surface)] = (look, art)
        return art

    @staticmethod
    def keys(actor: Actor, pose: Pose) -> dict[str, Any]:
        art, x, y = pose
        return {"id": actor.id, "art": art.name, "x": x, "y": y,
                "alpha_threshold": max(1, actor.threshold * art.opacity // 255)}

    def side(self, seen: Seen, box: Box | None, now: dict[Actor, Pose]) -> Any:
        actor, (_, x, y) = seen
        if box is None:
            return actor.id if now[actor] == seen[1] else self.keys(*seen)
        left, top = box[0] - x, box[1] - y
        shape = {"type": "rect", "from": [left, top], "to": [left + box[2], top + box[3]]}
        return {**self.keys(*seen), "shapes": [shape]}

    def write(self, before: dict[Actor, Pose], now: dict[Actor, Pose], claims: list[Claim], text: str,
              camera: Box | None) -> None:
        gone = [actor.id for actor in before if actor not in now]
        # `gone` takes effect after its tick, and these were already absent in it.
        line: dict[str, Any] = {"tick": self.ticks, "set": [{"id": number, "hidden": True} for number in gone],
                                "move": [], "hits": [], "misses": [], "gone": gone, "note": text}
        if camera and camera != self.camera:
            self.camera, line["camera"] = camera, dict(zip("xywh", camera))
        moves, reach = line["move"], max(0, self.reach - 1)
        for actor, pose in now.items():
            art, x, y = pose
            old_art, old_x, old_y = before.get(actor) or (None, x, y)
            if old_art is not art or actor.written_threshold != actor.threshold:
                actor.written_threshold = actor.threshold
                line["set"].append({**self.keys(actor, pose), "layer": actor.layer})
            elif x != old_x or y != old_y:
                moves += actor.id, x, y
            if reach < abs(x - old_x) + abs(y - old_y) <= 2 * MAX_STEP:
                reach = abs(x - old_x) + abs(y - old_y)
        self.reach = reach
        for claim in claims:
            assert claim.a and claim.b
            boxes = claim.rects[1::2] if claim.rects and claim.hit else (None, None)
            line["hits" if claim.hit else "misses"].append(
                {"a": self.side(claim.a, boxes[0], now), "b": self.side(claim.b, boxes[1], now), "by": claim.by})
        self.lines.append(json.dumps({k: v for k, v in line.items() if v or k == "tick"}, separators=(",", ":")))
        data = memoryview(("\n".join(self.lines) + "\n").encode())
        self.lines = []
        if self.file is None:
            self.file = self.open()
        while data:
            data = data[os.write(self.file, data):]
        self.ticks += 1
        if self.ticks % 64 == 0:
            self.recent.clear()

    def open(self) -> int:
        """Waits for the first tick, so that a launcher or a worker that only imports pygame leaves the file alone."""
        file = os.open(self.path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o666)
        is_device = stat.S_ISCHR(os.fstat(file).st_mode)  # Such as /dev/null, which every program shares.
        if sys.platform != "win32" and not is_device:
            import fcntl
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                os.close(file)
                raise OSError(0, "another process is recording to it") from None
            except OSError:
                pass  # This disk has no locks.
        started = getattr(sys, "_hitlens_started_file", "")  # From `hitlens record`.
        if not os.path.exists(started):
            if os.fstat(file).st_size:
                os.ftruncate(file, 0)
            if os.path.isdir(os.path.dirname(started)):
                open(started, "wb").close()
        return file


def box_of(pose: Pose) -> Box:
    return pose[1], pose[2], pose[0].w, pose[0].h


def value_of(rect: Any) -> Box:
    x, y, w, h = pygame.Rect(rect)
    return x, y, w, h


def distance(a: Pose, b: Pose) -> int:
    return abs(a[1] - b[1]) + abs(a[2] - b[2])


def just_below(place: str, above: str) -> bool:
    (file, line), (other_file, other_line) = place.rsplit(":", 1), above.rsplit(":", 1)
    return file == other_file and 0 < int(line) - int(other_line) <= 3


class Stage:
    """Works out who is who: which actor each blit drew, and which two each test was about."""

    def __init__(self) -> None:
        self.sprites: dict[int, Actor] = {}  # By the object's id, for as long as it lives.
        self.mask_sources: dict[int, tuple[Art, int]] = {}  # By the Mask's id: its art and threshold.
        self.new_masks: set[int] = set()  # The ids of those made in this tick.
        self.properties: dict[type, list[str]] = {}  # By a sprite's class.
        self.before: dict[Actor, Pose] = {}
        self.now: dict[Actor, Pose] = {}
        self.old_rects: dict[int, tuple[Any, Actor]] = {}  # Holding the Rect keeps its id from being used again.
        self.rects: dict[int, tuple[Any, Actor]] = {}
        self.queues: dict[str, list[Seen]] = {}  # What each place in the game drew, in order.
        self.camera = (0, 0)
        self.places: list[Seen] = []  # Where actors may have been when they were tested.
        self.boxes: list[Any] = []
        self.fits: dict[Box, Seen | None] = {}

    def actor(self, sprite: Any) -> Actor:
        key, sprites = id(sprite), self.sprites
        if key not in sprites:
            sprites[key] = Actor(type(sprite).__name__, weakref.ref(sprite, lambda _: sprites.pop(key, None)))
            if type(sprite) not in self.properties:
                self.properties[type(sprite)] = [name for name in ("image", "mask") if self.tap(type(sprite), name)]
            sprites[key].computed = dict.fromkeys(self.properties[type(sprite)])
        return sprites[key]

    def tap(self, kind: type, name: str) -> bool:
        """If the attribute is a property of the game's, has it note each of its answers in the sprite's actor."""
        owner = next((base for base in kind.__mro__ if name in vars(base)), None)
        old = owner and vars(owner)[name]
        if not isinstance(old, property) or old.fget is None or owner is pygame.sprite.Sprite:  # As in pygame-ce.
            return False
        compute = old.fget

        def noting(sprite: Any) -> Any:
            value = compute(sprite)
            actor = self.sprites.get(id(sprite))
            if actor and name in actor.computed:
                actor.computed[name] = value
            return value

        if compute.__module__ != __name__:  # Else it was tapped for another subclass.
            setattr(owner, name, old.getter(noting))
        return True

    def living(self) -> list[tuple[Actor, Any, Any]]:
        """Each sprite that has an image and a rect, with them."""
        found = []
        for actor in list(self.sprites.values()):
            sprite = actor.sprite and actor.sprite()
            try:
                found.append((actor, actor.read(sprite, "image"), sprite.rect))  # type: ignore[union-attr]
            except Exception:
                pass  # It is half built, or its rect is a property that fails just now.
        return [entry for entry in found if entry[1] is not None and entry[2] is not None]

    def cast(self, draws: list[Draw]) -> None:
        """Starts a tick by giving each draw an actor."""
        self.before, self.now, self.old_rects, self.rects = self.now, {}, self.rects, {}
        self.places, self.fits = [], {}
        known = self.find_sprites(draws) if self.sprites and any(draw[0] is None for draw in draws) else {}
        # A Rect stands for the last thing drawn at it, unless it was moved along to draw several.
        last = {id(draw[3]): draw for draw in draws}
        if len(last) < len(draws):
            for draw in draws:
                if id(draw[3]) in last and draw[1][1:] != last[id(draw[3])][1][1:]:
                    del last[id(draw[3])]
        old_queues, queues = self.queues, collections.defaultdict(list)
        (dx, dy), now, rects, old_rects = self.camera, self.now, self.rects, self.old_rects
        for i, draw in enumerate(draws):
            actor, pose, _, rect, place = draw
            key = id(rect)
            if actor is None:
                if dx or dy:
                    pose, rect = (pose[0], pose[1] + dx, pose[2] + dy), None
                elif last.get(key) is not draw:
                    rect = None
                actor = known.get(i)
                if actor is None:
                    old = rect is not None and old_rects.get(key)
                    actor = old[1] if old else self.follow(old_queues.get(place), pose)
                    if actor is None or actor in now or actor.sprite:
                        actor = Actor(place)
                    queues[place].append((actor, pose))
            now[actor] = pose
            if rect is not None:
                rects[key] = (rect, actor)
        self.queues = queues

    def follow(self, queue: list[Seen] | None, pose: Pose) -> Actor | None:
        """A loop draws its things in the same order each tick, so this one is among the next few of the last tick."""
        if not queue:
            return None
        best, least = -1, MAX_STEP
        for i, (_, old) in enumerate(queue[:4]):
            step = abs(old[1] - pose[1]) + abs(old[2] - pose[2])
            if old[0] is not pose[0]:  # A change of size counts for more than a move.
                step += 4 * (abs(old[0].w - pose[0].w) + abs(old[0].h - pose[0].h))
            if step < least:
                best, least = i, step
                if step <= 8:  # No other can be much nearer.
                    break
        if best < 0:
            return None
        actor = queue[best][0]
        del queue[:best + 1]
        return actor

    def find_sprites(self, draws: list[Draw]) -> dict[int, Actor]:
        """The blits that drew a sprite: at its own Rect, or its image at its place less the camera's."""
        living = self.living()
        by_rect = {id(rect): (actor, image) for actor, image, rect in living}
        by_image = collections.defaultdict(list)
        for actor, image, rect in living:
            by_image[id(image)].append((actor, int(rect[0]), int(rect[1])))
        found: dict[Actor, int] = {}
        loose = collections.defaultdict(list)
        for i, (sprite, pose, image, rect, _) in enumerate(draws):
            if sprite:
                continue
            if id(rect) in by_rect:
                actor, own = by_rect[id(rect)]
                if actor not in found or draws[found[actor]][2] != id(own):
                    found[actor], actor.drawn_as = i, None if image == id(own) else (pose[0], 0, 0)
            elif image in by_image:
                loose[image].append((i, pose))
        votes = collections.Counter({(0, 0): len(found) + 1})
        for image, poses in loose.items():  # A few blits of each image are enough for a vote.
            votes.update((x - pose[1], y - pose[2]) for _, pose in poses[:4] for _, x, y in by_image[image])
        camera = max(votes, key=lambda offset: (votes[offset], offset == self.camera, -abs(complex(*offset))))
        dx, dy = self.camera = camera if found or loose else self.camera
        for image, poses in loose.items():
            at = {(x, y): actor for actor, x, y in by_image[image] if actor not in found}
            for i, (art, x, y) in poses:
                corner = (x + dx, y + dy)
                if corner not in at:  # The art may be drawn a little off its rect.
                    corner = next((c for c in at if abs(c[0] - x - dx) < art.w and abs(c[1] - y - dy) < art.h), corner)
                if corner in at:
                    actor, shift = at.pop(corner), (x + dx - corner[0], y + dy - corner[1])
                    found[actor], actor.drawn_as = i, (art, *shift) if any(shift) else None
        return {i: actor for actor, i in found.items()}

    def list_places(self) -> list[Seen]:
        """This tick's poses first, then where the Rects of vanished actors are now, then the last tick's poses."""
        if not self.places:
            self.places = list(self.now.items())
            self.places += [(actor, (self.before[actor][0], int(rect[0]), int(rect[1])))
                            for rect, actor in self.old_rects.values()
                            if actor not in self.now and actor in self.before]
            self.places += [seen for seen in self.before.items() if self.now.get(seen[0]) != seen[1]]
            self.boxes = [pygame.Rect(box_of(pose)) for _, pose in self.places]
        return self.places

    def owner_of_rect(self, rect: Any, box: Box, is_hit: bool) -> Seen | None:
        known = self.rects.get(id(rect)) or self.old_rects.get(id(rect))
        pose = known and (self.now.get(known[1]) or self.before.get(known[1]))
        if known and pose and (box[2:] == box_of(pose)[2:] or box[2:] == tuple(rect)[2:]):
            return known[1], (pose[0], box[0], box[1])
        if box not in self.fits:
            self.fits[box] = self.fit(pygame.Rect(box))
        if self.fits[box] or not is_hit:
            return self.fits[box]
        # What is hit often goes before it is drawn at its last place.
        return self.vanished(box[2:], box[0], box[1])

    def fit(self, rect: Any) -> Seen | None:
        """The actor whose box this is, or whose hitbox: a box about the same centre, or a large part of it."""
        places, best, least = self.list_places(), None, 6
        for i in unhooked(pygame.Rect.collidelistall)(rect, self.boxes):
            box = self.boxes[i]
            share = rect.w * rect.h / (box.w * box.h)
            centred = abs(box.centerx - rect.centerx) <= 1 and abs(box.centery - rect.centery) <= 1
            rank = (0 if box == rect else 6 if box.size == rect.size else 2 if centred and 0.1 <= share <= 2
                    else 4 if box.contains(rect) and share >= 0.3 else 6)
            rank += places[i][0] not in self.before  # A newcomer may be the explosion that took its place.
            # Of two that fit alike, take the one drawn on top, but never the last tick's over this one's.
            if rank < least or (rank == least < 6 and i < len(self.now)):
                best, least = places[i], rank
        return best

    def vanished(self, size: tuple[int, int], x: int, y: int) -> Seen | None:
        found = [(distance(pose, (pose[0], x, y)), actor.id, actor, pose[0]) for actor, pose in self.before.items()
                 if actor not in self.now and pose[0][1:3] == size]
        step, _, actor, art = min(found, default=(MAX_STEP, 0, None, None))
        return (actor, (art, x, y)) if actor and art and step < MAX_STEP else None

    def as_masked(self, seen: Seen | None, box: Box, mask: Any) -> Seen | None:
        """A picture that turned and was hit may go before it is drawn. Then only its new Mask tells how it looked."""
        source = self.source_of(mask) if id(mask) in self.new_masks else None
        if not source or source[0][1:3] != box[2:] or (seen and (seen[0] in self.now or seen[0].sprite)):
            return seen
        pose = (source[0], box[0], box[1])
        if seen:
            return seen[0], pose
        gone = [actor for actor, old in self.before.items() if actor not in self.now and distance(old, pose) < MAX_STEP]
        return (min(gone, key=lambda actor: distance(self.before[actor], pose)), pose) if gone else None

    def owners_of_rects(self, claim: Claim, a: Seen | None, b: Seen | None,
                        following: Claim | None) -> tuple[Seen | None, Seen | None]:
        assert claim.rects
        rect_a, box_a, rect_b, box_b = claim.rects
        a, b = a or self.owner_of_rect(rect_a, box_a, claim.hit), b or self.owner_of_rect(rect_b, box_b, claim.hit)
        if claim.hit and following and following.masks:
            first, second, dx, dy = following.masks
            for mask_a, mask_b, sign in (first, second, 1), (second, first, -1):
                if (box_b[0] - box_a[0], box_b[1] - box_a[1]) == (sign * dx, sign * dy):
                    return self.as_masked(a, box_a, mask_a), self.as_masked(b, box_b, mask_b)
        return a, b

    def holders(self, mask: Any) -> list[Seen]:
        """The actors that a Mask may belong to; first those that show the picture it was made from."""
        source, size = self.source_of(mask), mask.get_size()
        found = [(actor, pose) for actor, pose in self.list_places() if pose[0][1:3] == size
                 or (actor.sprite and actor.read(actor.sprite(), "mask") is mask)]
        return sorted(found, key=lambda seen: not source or seen[1][0] != source[0])

    def source_of(self, mask: Any) -> tuple[Art, int] | None:
        source = self.mask_sources.get(id(mask))
        return source if source and source[0][1:3] == mask.get_size() else None

    def owners_of_masks(self, claim: Claim, last: Claim | None, holders: Function) -> tuple[Seen, Seen] | None:
        """Two actors that fit the Masks and are the offset apart, give or take the rounding of their positions."""
        assert claim.masks
        mask_a, mask_b, dx, dy = claim.masks
        if last and last.hit and last.a and last.b and not last.masks:
            for a, b in (last.a, last.b), (last.b, last.a):
                if abs(b[1][1] - a[1][1] - dx) <= 1 and abs(b[1][2] - a[1][2] - dy) <= 1:
                    return a, b
        (first, _), (second, at) = holders(mask_a), holders(mask_b)
        for slip in itertools.product((0, -1, 1), repeat=2) if claim.hit else [(0, 0)]:
            for a in first:
                x, y = a[1][1] + dx, a[1][2] + dy
                other = at.get((x + slip[0], y + slip[1]))
                if other and other[0] is not a[0]:
                    return a, (other[0], (other[1][0], x, y))
        for stayed, gone, sign in ((first, mask_b, 1), (second, mask_a, -1)) if claim.hit else ():
            for a in stayed:
                other = self.vanished(gone.get_size(), a[1][1] + sign * dx, a[1][2] + sign * dy)
                if other and other[0] is not a[0] and self.now.get(a[0]) == a[1]:
                    return (a, other) if sign > 0 else (other, a)
        return None

    def settle(self, claims: list[Claim]) -> list[Claim]:
        """The claims whose two actors are known, without the misses that nothing could come of."""
        cache: dict[int, Any] = {}

        def holders(mask: Any) -> Any:
            if id(mask) not in cache:
                found = self.holders(mask)
                cache[id(mask)] = found, {seen[1][1:]: seen for seen in reversed(found)}
            return cache[id(mask)]

        settled: list[Claim] = []
        last = None
        for claim, following in itertools.zip_longest(claims, claims[1:]):
            a, b = claim.a and self.as_drawn(claim.a), claim.b and self.as_drawn(claim.b)
            if claim.rects:
                a, b = self.owners_of_rects(claim, a, b, following)
            elif claim.masks:
                a, b = self.owners_of_masks(claim, last, holders) or (None, None)
                for seen, mask in zip((a, b), claim.masks):
                    if seen:
                        self.use_mask(seen[0], mask)
            last = None
            if a and b and a[0] is not b[0] and (claim.hit or claim.masks or self.paths_meet(a, b)):
                last = Claim(claim.hit, claim.by, a, b, claim.rects, claim.masks)
                settled.append(last)
        self.new_masks.clear()
        return settled

    @staticmethod
    def as_drawn(seen: Seen) -> Seen:
        actor, (_, x, y) = seen
        look = actor.drawn_as
        return (actor, (look[0], x + look[1], y + look[2])) if look else seen

    def use_mask(self, actor: Actor, mask: Any) -> None:
        source = None if mask is None else self.source_of(mask)
        actor.threshold = source[1] if source else 128  # As mask.from_surface() has by default.

    def paths_meet(self, a: Seen, b: Seen) -> bool:
        """Whether the boxes can have met since the last tick, or will have by the time that they are drawn."""
        paths = []
        for actor, pose in a, b:
            path = pygame.Rect(box_of(pose))
            for other in self.before.get(actor), self.now.get(actor):
                if other and other != pose:
                    path.union_ip(box_of(other))
            paths.append(path)
        return bool(paths[0].clip(paths[1]))


class Recorder:
    """Gathers one tick's draws and tests from the hooks."""

    def __init__(self, path: str) -> None:
        self.writer = Writer(path)
        self.stage = Stage()
        self.muted = 0  # Above 0 inside pygame's own functions, and for good once recording has stopped.
        self.stopped = False
        self.ticks_by_hand = False
        self.inner: tuple[bool, bool] | None = None  # The last test made while muted: its answer, and if by Masks.
        self.draws: dict[int, list[Draw]] = collections.defaultdict(list)  # By the id of the surface drawn on.
        self.claims: list[Claim] = []
        self.notes: list[str] = []
        self.owners: dict[int, Actor] | None = None  # This tick's sprites by the id of their rect.
        self.fresh_hit: tuple[str, Any, Any] | None = None  # If the last test was a box's hit: its place, the sizes.
        self.filters: set[str] = set()  # The places whose hits are no verdicts, as when a pixel test follows.
        self.places: dict[tuple[int, int], tuple[str, Any]] = {}
        self.target: Callable[[], Any] = lambda: None  # The surface last drawn on, and its room_on().
        self.room = 0
        self.margin = 2 * OVERHANG  # What around() adds to a box's width and height.

    def stop(self, why: str = "") -> None:
        if why and not self.stopped:
            say(f"recording to {self.writer.path} has stopped: {why}")
        self.stopped = True
        self.muted += 1 << 30

    def watch(self, observer: Function, *args: Any) -> Any:
        """Games pass all sorts of things to pygame. What the recorder cannot read goes unrecorded."""
        if len(self.claims) > MAX_PENDING:
            self.stop("too many tests in one tick; a game that never calls display.flip() can call tick()")
            self.claims = []
        try:
            return observer(*args)
        except Exception:
            return None

    def place(self, frame: Any = None) -> str:
        """The file and line of a frame, by default the game's call that led here."""
        if frame is None:
            frame = sys._getframe(1)
            while frame.f_globals.get("__name__") in (__name__, "pygame.sprite"):
                frame = frame.f_back
        key = (id(frame.f_code), frame.f_lasti)
        if key not in self.places:
            name = os.path.basename(frame.f_code.co_filename).encode(errors="replace").decode()
            self.places[key] = (f"{name}:{frame.f_lineno}", frame.f_code)
        return self.places[key][0]

    def see(self, sprite: Any) -> Seen:
        actor, rect = self.stage.actor(sprite), sprite.rect
        return actor, (self.writer.art(actor.read(sprite, "image")), int(rect[0]), int(rect[1]))

    def see_again(self, seen: Seen) -> Seen:
        """The test itself may have asked a property for a newer image."""
        actor, (_, x, y) = seen
        return (actor, (self.writer.art(actor.computed["image"]), x, y)) if "image" in actor.computed else seen

    def meet(self, *sprites: Any) -> None:
        """For the explicit calls, which do run an `image` property, since the game itself may never."""
        for sprite in sprites:
            if "image" in self.stage.actor(sprite).computed:
                getattr(sprite, "image")

    def drew_sprites(self, target: Any, sprites: Iterable[Any]) -> None:
        draws, actors, dirty = self.draws[id(target)], self.stage.sprites, pygame.sprite.DirtySprite
        room = 0 if target is None else self.room_on(target)
        arts: dict[Any, Art] = {}  # No picture changes within one call.
        for sprite in sprites:
            actor = actors.get(id(sprite)) or self.stage.actor(sprite)
            image = whole = actor.read(sprite, "image") if actor.computed else sprite.image
            rect = sprite.rect
            if isinstance(sprite, dirty):
                if not sprite.visible:
                    continue
                if sprite.source_rect:
                    image = image.subsurface(image.get_rect().clip(sprite.source_rect))
            art = arts.get(image)
            if art is None:
                if room and 2 * image.get_width() * image.get_height() >= room:
                    continue  # A backdrop or an overlay, which may well be a new picture in every tick.
                art = arts[image] = self.writer.art(image)
            actor.drawn_as = None if image is whole else (art, 0, 0)
            draws.append((actor, (art, int(rect[0]), int(rect[1])), 0, rect, ""))
        if len(draws) > MAX_PENDING:
            draws.clear()

    def room_on(self, target: Any) -> int:
        """The area of the screen or of a canvas: a surface of about the screen's shape, or a larger one. Else 0."""
        w, h = target.get_size()
        screen_w, screen_h = (pygame.display.get_surface() or target).get_size()
        alike = w >= 128 and 0.8 * h * screen_w < w * screen_h < 1.25 * h * screen_w
        return int(w * h) if alike or (w >= screen_w and h >= screen_h) else 0

    def drew(self, target: Any, place: str, source: Any, dest: Any = (0, 0), area: Any = None,
             special_flags: int = 0) -> None:
        if self.target() is not target:
            self.target, self.room = weakref.ref(target), self.room_on(target)
        image = source
        if area is not None and self.room:
            area = source.get_rect().clip(area)
            if area.topleft == (dest[0], dest[1]) and source.get_width() >= target.get_width():
                return  # A piece of the backdrop, which wipes a sprite out.
            if self.fresh_hit and just_below(place, self.fresh_hit[0]):
                self.filters.add(self.fresh_hit[0])  # The test only asked which part to draw again.
            image = source.subsurface(area)
        self.fresh_hit = None
        w, h = image.get_size()
        if 2 * w * h >= self.room:
            return  # A backdrop or a canvas.
        key = id(source)
        if key in self.draws:
            if area is not None or 5 * w * h >= self.room:
                return  # A playfield with panels around it.
            # A picture that was put together, such as a minimap. Its parts are no sprites.
            self.draws[key] = [draw for draw in self.draws[key] if draw[0]]
        draws = self.draws[id(target)]
        if len(draws) > MAX_PENDING:
            draws.clear()
        pose = (self.writer.art(image), int(dest[0]), int(dest[1]))
        draws.append((None, pose, key, dest if type(dest) in RECTS else None, place))

    def made_mask(self, mask: Any, surface: Any, threshold: int = 127) -> None:
        self.stage.mask_sources[id(mask)] = (self.writer.art(surface), min(255, max(1, threshold + 1)))
        self.stage.new_masks.add(id(mask))

    def owner(self, rect: Any) -> Seen | None:
        if self.owners is None:
            self.owners = {id(rect): actor for actor, _, rect in self.stage.living()}
        actor = self.owners.get(id(rect))
        sprite = actor and actor.sprite and actor.sprite()
        return self.see(sprite) if getattr(sprite, "rect", None) is rect else None

    def around(self, rect: Any) -> Any:
        """A miss matters only if the two can have touched on their way, so those beyond this are left out."""
        return rect.inflate(self.margin, self.margin)

    def tested_rects(self, is_hit: bool, a: Any, b: Any) -> None:
        b = getattr(b, "rect", b)
        box_a, box_b, by = value_of(a), value_of(b), self.place()
        self.claims.append(Claim(is_hit, by, self.owner(a), self.owner(b), (a, box_a, b, box_b)))
        self.fresh_hit = (by, box_a[2:], box_b[2:]) if is_hit else None

    def tested_list(self, rect: Any, others: Any, stops_at_hit: bool) -> None:
        kind = type(rect)
        for i in unhooked(kind.collidelistall)(self.around(rect), others):
            is_hit = bool(unhooked(kind.colliderect)(rect, others[i]))
            self.tested_rects(is_hit, rect, others[i])
            if is_hit and stops_at_hit:
                break

    def tested_masks(self, is_hit: bool, a: Any, other: Any, offset: Any) -> None:
        (w, h), (other_w, other_h), dx, dy = a.get_size(), other.get_size(), int(offset[0]), int(offset[1])
        if self.around(pygame.Rect(0, 0, w, h)).clip(dx, dy, other_w, other_h):
            self.claims.append(Claim(is_hit, self.place(), None, None, masks=(a, other, dx, dy)))
        self.fresh_hit = None

    def tested_sprites(self, is_hit: bool, a: Any, b: Any, by_mask: bool = False) -> None:
        if is_hit or self.around(a.rect).clip(b.rect) or self.boxes_meet(a, b):
            seen = self.see(a), self.see(b)
            self.claims.append(Claim(is_hit, self.place(), *seen))
            for (actor, _), sprite in zip(seen, (a, b)) if by_mask else ():
                self.stage.use_mask(actor, actor.read(sprite, "mask"))

    def boxes_meet(self, *sprites: Any) -> bool:
        a, b = (self.stage.actor(s).read(s, "image").get_rect(topleft=s.rect.topleft) for s in sprites)
        return bool(a.clip(b))

    def read_pixel(self, source: Any) -> None:
        if self.fresh_hit and source.get_size() in self.fresh_hit[1:]:
            self.filters.add(self.fresh_hit[0])
        self.fresh_hit = None

    def before_group_test(self, sprite: Any, group: Any) -> list[tuple[Any, Seen, Box] | None]:
        """The sprite and those near it as they are now, since kill() may change them."""
        members = group.sprites() if isinstance(group, pygame.sprite.AbstractGroup) else group[:]
        near = unhooked(type(sprite.rect).collidelistall)(self.around(sprite.rect), [m.rect for m in members])
        return [self.watch(self.snapshot, s) for s in [sprite] + [members[i] for i in near]] if near else []

    def snapshot(self, sprite: Any) -> tuple[Any, Seen, Box]:
        return sprite, self.see(sprite), value_of(sprite.rect)

    def after_group_test(self, sprite: Any, near: list[Any], hits: list[Any], collided: Any,
                         misses: set[int] | None, by_mask: bool, stops_at_hit: bool) -> None:
        hit_ids, near_ids = set(map(id, hits)), {id(entry[0]) for entry in near[1:] if entry}
        others = near[1:] + [self.watch(self.snapshot, other) for other in hits if id(other) not in near_ids]
        if not others:
            return
        (_, a, box_a), by = near[0] if near else self.snapshot(sprite), self.place()
        for other, b, box_b in (entry for entry in others if entry):
            is_hit = id(other) in hit_ids
            if is_hit or misses is None or id(other) in misses:
                rects = None if collided else (None, box_a, None, box_b)
                self.claims.append(Claim(is_hit, by, self.see_again(a), self.see_again(b), rects))
            if by_mask:
                self.stage.use_mask(a[0], a[0].read(sprite, "mask"))
                self.stage.use_mask(b[0], b[0].read(other, "mask"))
            if is_hit and not collided:
                self.fresh_hit = (by, box_a[2:], box_b[2:])
            if is_hit and stops_at_hit:
                break

    def end_tick(self) -> None:
        if self.muted or not (self.draws or self.claims or self.notes):
            return
        try:
            self.write_tick()
        except OSError as error:
            self.stop(error.strerror or str(error))
        except Exception as error:
            self.stop(repr(error))

    def write_tick(self) -> None:
        stage, lists, claims, notes = self.stage, list(self.draws.values()), self.claims, self.notes
        self.draws, self.claims, self.notes = collections.defaultdict(list), [], []
        self.owners = self.fresh_hit = None
        self.target = lambda: None  # The window may change its size.
        # Blits count only on the surface that got the most. Groups count wherever they are drawn.
        main = max(lists, key=len, default=None)
        stage.cast([draw for draws in lists for draw in draws if draws is main or draw[0]])
        claims = stage.settle([claim for claim in claims if not (claim.hit and claim.by in self.filters)])
        before, now = stage.before, stage.now
        for claim in claims:
            for actor, pose in filter(None, (claim.a, claim.b)):
                now.setdefault(actor, pose)  # It was killed before it was drawn, or is never drawn.
        screen = pygame.display.get_surface() if pygame.display.get_init() else None
        self.writer.write(before, now, claims, "\n".join(notes), screen and stage.camera + screen.get_size())
        self.margin = 2 * min(MAX_STEP, 2 * self.writer.reach + OVERHANG)


def hook(owner: Any, name: str, wrap: Callable[[Function], Function]) -> None:
    """Replaces a function of a module or a class, if this pygame has it."""
    if name in vars(owner):
        setattr(owner, name, functools.wraps(vars(owner)[name])(wrap(vars(owner)[name])))


def hook_c_type(owner: type, name: str, wrap: Callable[[Function], Function]) -> None:
    """A C type refuses setattr, so this writes to the dictionary behind its __dict__ and has CPython notice."""
    import ctypes
    methods = gc.get_referents(owner.__dict__)[0]
    if name in methods:
        methods[name] = functools.wraps(methods[name])(wrap(methods[name]))
        ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyType_Modified", ctypes.pythonapi))(owner)


def why_c_types_are_unsafe() -> str:
    if sys.implementation.name != "cpython":
        return "this Python is not CPython"
    if sys.version_info[:2] > NEWEST_PYTHON or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "this Python is newer than the recorder, or free-threaded"
    try:
        __import__("ctypes").pythonapi.PyType_Modified
    except (ImportError, AttributeError):
        return "this Python lacks ctypes"
    return ""


def observed(recorder: Recorder, observer: Function, quietly: bool = False) -> Callable[[Function], Function]:
    """Calls the observer with the answer and the arguments. `quietly` hides what the function does inside."""
    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            recorder.muted += quietly
            try:
                answer = original(*args, **options)
            finally:
                recorder.muted -= quietly
            if not recorder.muted:
                try:
                    observer(answer, *args, **options)
                except Exception:
                    pass  # As in Recorder.watch.
            return answer
        return hooked
    return wrap


class BareSprite:
    """Stands for a sprite in pygame's loop over a group, which then calls the unhooked colliderect."""

    def __init__(self, rect: Any) -> None:
        self.rect = self
        self.colliderect = unhooked(type(rect).colliderect).__get__(rect)


def group_test(recorder: Recorder, stops_at_hit: bool) -> Callable[[Function], Function]:
    """For spritecollideany, and for spritecollide, through which groupcollide goes."""
    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            names = ("sprite", "group", "collided") if stops_at_hit else ("sprite", "group", "dokill", "collided")
            given = dict(zip(names, args), **options)
            sprite, collided = given.get("sprite"), given.get("collided")
            near = None if recorder.muted else recorder.watch(recorder.before_group_test, sprite, given.get("group"))
            if near is None or len(given) != len(args) + len(options):
                return original(*args, **options)
            misses: set[int] | None = None
            by_mask = collided is pygame.sprite.collide_mask

            def callback(a: Any, b: Any) -> Any:
                # The game's own callback may refuse for any reason. It is a miss only if a test inside said so.
                nonlocal by_mask
                recorder.inner = None
                answer = collided(a, b)  # type: ignore[misc]
                inner: Any = recorder.inner
                if inner and misses is not None:
                    by_mask = by_mask or inner[1]
                    if not inner[0]:
                        misses.add(id(b))
                return answer

            if collided is None and type(given["sprite"].rect) is pygame.Rect:
                given["sprite"] = BareSprite(given["sprite"].rect)
            elif collided and getattr(collided, "__module__", None) != "pygame.sprite":
                given["collided"], misses = callback, set()
            recorder.muted += 1
            try:
                answer = original(**given)
            finally:
                recorder.muted -= 1
            hits = answer if not stops_at_hit else [] if answer is None else [answer]
            recorder.fresh_hit = None
            recorder.watch(recorder.after_group_test, sprite, near, hits, collided, misses, by_mask, stops_at_hit)
            return answer
        return hooked
    return wrap


def hook_python_parts(recorder: Recorder) -> None:
    sprite, end_tick = pygame.sprite, recorder.end_tick
    for name in "flip", "update":
        hook(pygame.display, name, observed(recorder, lambda *_, **__: None if recorder.ticks_by_hand else end_tick()))
    hook(pygame.mask, "from_surface", observed(recorder, recorder.made_mask))
    hook(sprite.Sprite, "__init__", observed(recorder, lambda _, self, *__: recorder.stage.actor(self)))
    for group in sprite.AbstractGroup, sprite.RenderUpdates, sprite.LayeredUpdates, sprite.LayeredDirty:
        hook(group, "draw", observed(
            recorder, lambda _, self, surface, *__, **___: recorder.drew_sprites(surface, self.sprites()), True))
    hook(sprite.AbstractGroup, "clear", observed(recorder, lambda *_, **__: None, True))
    hook(sprite, "spritecollide", group_test(recorder, False))
    hook(sprite, "spritecollideany", group_test(recorder, True))

    def pair_test(by_mask: bool) -> Callable[[Function], Function]:
        def wrap(original: Function) -> Function:
            def hooked(*args: Any, **options: Any) -> Any:
                recorder.muted += 1
                try:
                    answer = original(*args, **options)
                finally:
                    recorder.muted -= 1
                recorder.inner = (bool(answer), by_mask)
                if not recorder.muted:
                    recorder.watch(recorder.tested_sprites, bool(answer), *(*args, *options.values())[-2:], by_mask)
                return answer
            return hooked
        return wrap

    for name in "collide_rect", "collide_circle", "collide_mask":
        hook(sprite, name, pair_test(name == "collide_mask"))
    for ratio_test in sprite.collide_rect_ratio, sprite.collide_circle_ratio:
        hook(ratio_test, "__call__", pair_test(False))


def hook_c_parts(recorder: Recorder) -> None:
    def colliderect(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            answer = original(self, *args, **options)
            if recorder.muted:
                recorder.inner = (answer, False)
            elif answer or original(self.inflate(recorder.margin, recorder.margin), *args):
                recorder.watch(recorder.tested_rects, bool(answer), self, args[0] if len(args) == 1 else args)
            else:
                recorder.fresh_hit = None
            return answer
        return hooked

    def mask_test(is_hit: Callable[[Any], bool]) -> Callable[[Function], Function]:
        def wrap(original: Function) -> Function:
            def hooked(*args: Any, **options: Any) -> Any:
                answer = original(*args, **options)
                recorder.inner = (is_hit(answer), True)
                if not recorder.muted:
                    recorder.watch(lambda: recorder.tested_masks(is_hit(answer), *args, **options))
                return answer
            return hooked
        return wrap

    def get_at(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if recorder.fresh_hit:
                recorder.read_pixel(self)
            return original(self, *args, **options)
        return hooked

    def blit(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            answer = original(self, *args, **options)
            if not recorder.muted:
                try:
                    recorder.drew(self, recorder.place(sys._getframe(1)), *args, **options)
                except Exception:
                    pass  # As in Recorder.watch, without the cost of a call.
            return answer
        return hooked

    def blits(original: Function) -> Function:
        def each(target: Any, place: Any, items: Iterable[Any]) -> Iterable[Any]:
            for item in items:  # One at a time, because a generator may reuse its Rect or its surface.
                if isinstance(item, (list, tuple)):
                    recorder.watch(recorder.drew, target, place, *item)
                yield item

        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if args and not recorder.muted and (isinstance(args[0], (list, tuple)) or hasattr(args[0], "__next__")):
                args = (each(self, recorder.watch(recorder.place), args[0]), *args[1:])
            return original(self, *args, **options)
        return hooked

    def list_test(first: bool) -> Function:
        return lambda _, self, others: recorder.tested_list(self, others, first)

    def dict_test(first: bool) -> Function:
        return lambda _, self, others, values=False: recorder.tested_list(
            self, list(others.values() if values else others), first)

    hook_c_type(pygame.Surface, "blit", blit)
    for name in "blits", "fblits":
        hook_c_type(pygame.Surface, name, blits)
    for rect in RECTS:
        hook_c_type(rect, "colliderect", colliderect)
        for suffix in "", "all":
            hook_c_type(rect, "collidelist" + suffix, observed(recorder, list_test(not suffix)))
            hook_c_type(rect, "collidedict" + suffix, observed(recorder, dict_test(not suffix)))
    mask = type(pygame.mask.Mask((1, 1)))
    hook_c_type(mask, "overlap", mask_test(bool))
    hook_c_type(mask, "overlap_area", mask_test(bool))
    hook_c_type(mask, "overlap_mask", mask_test(lambda shared: bool(shared.count())))
    for owner in pygame.Surface, mask:
        hook_c_type(owner, "get_at", get_at)


def _start() -> Recorder | None:
    global pygame
    path = os.environ.get("HITLENS_RECORD")
    if not path:
        return None
    pygame = __import__("pygame")
    if not hasattr(pygame, "_hitlens_recorder"):  # A game may hold a second copy of this file under another name.
        recorder = pygame._hitlens_recorder = Recorder(os.path.abspath(path))
        RECTS.update((pygame.Rect, getattr(pygame, "FRect", pygame.Rect)))
        hook_python_parts(recorder)
        unsafe = why_c_types_are_unsafe()
        if unsafe:
            say(f"{unsafe}, so plain blits and the tests of Rect and Mask are not recorded")
        else:
            hook_c_parts(recorder)
        # The last test of a game is often the one that ended it, and no flip follows.
        atexit.register(lambda: recorder.end_tick() if recorder.claims or recorder.notes else None)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=recorder.stop)
    return pygame._hitlens_recorder  # type: ignore[no-any-return]


_recorder = _start()


def show(sprite: Any) -> None:
    """Puts an object with `image` and `rect` in this tick, for a game that draws it some other way."""
    if _recorder and not _recorder.stopped:
        _recorder.watch(_recorder.meet, sprite)
        _recorder.watch(_recorder.drew_sprites, None, [sprite])


def hit(a: Any, b: Any) -> None:
    """Says that the game's own test found two objects, each with `image` and `rect`, to collide."""
    if _recorder and not _recorder.stopped:
        _recorder.watch(_recorder.meet, a, b)
        _recorder.watch(_recorder.tested_sprites, True, a, b)


def miss(a: Any, b: Any) -> None:
    """Says that it found them not to. This overrules a hit on the same two at the same positions."""
    if _recorder and not _recorder.stopped:
        _recorder.watch(_recorder.meet, a, b)
        _recorder.watch(_recorder.tested_sprites, False, a, b)


def note(text: object) -> None:
    """Adds a line of text to this tick."""
    if _recorder and not _recorder.stopped:
        _recorder.notes.append(str(text).encode(errors="replace").decode())


def tick() -> None:
    """Ends a tick. From the first call on, display.flip() and update() no longer do."""
    if _recorder:
        _recorder.ticks_by_hand = True
        _recorder.end_tick()
