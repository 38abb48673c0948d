"""Records a pygame game's sprites and collision tests for hitlens. See docs/recorders.md.

    hitlens record -- python3 game.py

Or copy this file into the game, import it before the game's other modules, and set HITLENS_RECORD to a file's
name. Without that variable it does nothing.

Hooks note what the game draws and tests. At each display.flip() or update(), `Stage` works out which sprite each
picture, Rect and Mask stood for, and `Writer` writes one line. A test that fits no sprite is only counted, because
a wrong guess would be a false alarm.
"""

from __future__ import annotations

import atexit
import base64
import collections
import contextlib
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
from operator import itemgetter
from typing import Any, Callable, Iterable, NamedTuple, Tuple

__all__ = ["show", "hit", "miss", "note", "tick"]

MAX_STEP = 128  # The format's default: a longer move in one tick is a jump.
OVERHANG = 32  # How far art is taken to reach beyond the Rect that the game tests.
FAINTEST = 2  # The least surface alpha that keeps a Mask's outline, so that a sprite that blinks still has one.
MAX_PENDING = 200_000  # Blits or tests in one tick, so that a game that never ends one does not fill the memory.
MOST_PROCESSES = 10_000  # Under one `hitlens record`.
HEADER_BYTES = 256  # A recording names its format within these.
NEAR_STEPS = range(4, 49)  # A miss counts as near for steps up to the longest recent one, kept within this range.
SAMPLE_STEP = 61  # In bytes. It is a prime, so that a sample takes in every channel and column.
MOST_SAMPLES = 2000  # Each holds a picture's pixels.
NEWEST_PYTHON = (3, 13)  # The last version on which replacing the methods of C types was tried.

Function = Callable[..., Any]
Box = Tuple[int, int, int, int]
pygame: Any = None  # Imported only when recording.
RECTS: set[type] = set()  # Rect, and pygame-ce's FRect.
OWN_MODULES = (__name__, "hitlens_recorder", "pygame.sprite")  # A test is named by the call from outside these.

# Why a test is not judged.
NO_PICTURE = "a Rect or Mask that it tests fits no picture"
UNREADABLE = "what it tests has no image and rect that the recorder can read, or has __slots__"
READS_PIXELS = "the game goes on to read the pixels itself, so its verdict is unknown"
OWN_CALLBACK = "the game's own callback decides"
DRAWN_ELSEWHERE = "a sprite is not drawn at its rect"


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
NO_PROPERTIES: dict[str, Any] = {}  # Shared, and never written to.


class Actor:
    """One sprite of the recording: an object with an image and a rect, or what a blit draws tick after tick."""

    __slots__ = ("id", "layer", "sprite", "is_dirty_sprite", "threshold", "drawn_as", "was_drawn",
                 "image_was_elsewhere", "computed")  # Each tick reads every actor, so they are kept small.
    ids = itertools.count(1)

    def __init__(self, layer: str, sprite: Callable[[], Any] | None = None) -> None:
        self.id = next(self.ids)
        self.layer = layer
        self.sprite = sprite  # A weak reference.
        self.is_dirty_sprite = sprite is not None and isinstance(sprite(), pygame.sprite.DirtySprite)
        self.threshold = 1  # The lowest solid alpha. A Mask test raises it to that of the mask.
        self.drawn_as: Pose | None = None  # From the rect's corner, if the game does not just blit image at rect.
        self.was_drawn = False  # At or near its rect, in any tick so far.
        self.image_was_elsewhere = False  # Its image was drawn at a place that is no sprite's.
        self.computed = NO_PROPERTIES  # For `image` or `mask`, if it is a property: what the game last got.

    def read(self, sprite: Any, name: str) -> Any:
        """Never runs a property of the game's, which might step an animation or draw a random number."""
        return self.computed[name] if name in self.computed else getattr(sprite, name, None)


Seen = Tuple[Actor, Pose]
# The sprite if known, the pose, the id of the surface, the Rect that it was drawn at if any, and the blit's place.
Draw = Tuple[Any, Pose, int, Any, str]


class Changes:
    """How a tick differs from the one before. One pass serves the writer and the search for long steps."""

    def __init__(self, before: dict[Actor, Pose], now: dict[Actor, Pose], near_step: int) -> None:
        self.restyled: dict[Actor, None] = {}  # In order: those that are new, or have another picture or threshold.
        self.long_steps: dict[Actor, int] = {}  # Those over `near_step`, in pixels across plus down.
        self.moves: list[int] = []  # As in the recording: id, x, y and so on.
        moves, old_pose_of, longest_short, new_count = self.moves, before.get, 0, 0
        for actor, (art, x, y) in now.items():
            old = old_pose_of(actor)
            if old is None:
                self.restyled[actor] = None
                new_count += 1
                continue
            old_art, old_x, old_y = old
            step = (x - old_x if x > old_x else old_x - x) + (y - old_y if y > old_y else old_y - y)  # abs() is slower.
            if old_art is not art:
                self.restyled[actor] = None
            elif step:
                moves += actor.id, x, y
            if step > longest_short:
                if step > near_step:
                    self.long_steps[actor] = step
                else:
                    longest_short = step
        self.longest_short_step = longest_short
        self.undrawn = [] if len(now) - new_count == len(before) else [actor for actor in before if actor not in now]


class Claim(NamedTuple):
    hit: bool
    by: str
    a: Seen | None
    b: Seen | None
    rects: tuple[Any, Box, Any, Box] | None = None  # The two Rects, each with its value at the time.
    masks: tuple[Any, Any, int, int] | None = None  # The two Masks and the offset.
    kind: str | None = "box"
    is_far: bool = False  # It is a test of Masks from FarMisses.


def bytes_of(surface: Any) -> bytes:
    to_bytes = getattr(pygame.image, "tobytes", None) or pygame.image.tostring  # pygame-ce warns of the old name.
    return to_bytes(surface, "RGBA")  # type: ignore[no-any-return]


def png_of(surface: Any, opacity: int) -> bytes:
    """The surface as it looks when drawn, with its colour key and its own alpha."""
    w, h = surface.get_size()
    clear = pygame.Surface((w, h), pygame.SRCALPHA, 32)
    if opacity < 255:  # SDL would blend it with the clear surface's black.
        surface = pygame.Surface.copy(surface)
        surface.set_alpha(255)
    unhooked(pygame.Surface.blit)(clear, surface, (0, 0))
    pixels = bytearray(bytes_of(clear))
    if opacity < 255:
        pixels[3::4] = pixels[3::4].translate(bytes(alpha * opacity // 255 for alpha in range(256)))
    rows = b"".join(b"\0" + pixels[y * w * 4:(y + 1) * w * 4] for y in range(h))
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", w, h, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(rows, 1), b"IEND"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


def unhooked(function: Function) -> Function:
    return getattr(function, "__wrapped__", function)


def write_all(file: int, data: bytes) -> None:
    rest = memoryview(data)
    while rest:
        rest = rest[os.write(file, rest):]


def try_lock(file: int) -> bool:
    """False if another process has the lock. A device such as /dev/null is shared by every program."""
    if sys.platform != "win32" and not stat.S_ISCHR(os.fstat(file).st_mode):
        import fcntl
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except OSError as error:
            return not isinstance(error, BlockingIOError)  # Some disks have no locks.
    return True


class Output:
    """The file. docs/recorders.md describes its steps under "Sharing the file".

    It waits for the first tick, so that a launcher or a worker that only imports pygame leaves the file alone.
    """

    def __init__(self, path: str) -> None:
        is_stream = os.path.exists(path) and not os.path.isfile(path)
        self.path = self.target = os.path.abspath(path) if is_stream else os.path.realpath(path)
        looked_after = os.path.normpath(os.environ.get("HITLENS_PARTS_OF", ""))
        self.parts = os.environ.get("HITLENS_PARTS") if looked_after in (self.target, os.path.abspath(path)) else None
        self.file = -1
        self.size = 0  # What was written.
        self.parents_lines: tuple[str, int] | None = None  # After a fork: the parent's file, and its size then.

    def open(self, path: str, flags: int = 0) -> int:
        return os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0) | flags, 0o666)

    def close(self) -> None:
        if self.file >= 0:
            os.close(self.file)
        self.file = -1

    def write(self, data: bytes) -> None:
        if self.size:
            write_all(self.file, data)
        else:
            data = self.header_and_art_of_parent() + data
            self.write_first(data)
        self.size += len(data)

    def take_number(self) -> int:
        """Of the processes that rename the marker at once, only one succeeds. Gives 0 if there is no marker."""
        for number in range(1, MOST_PROCESSES + 1) if self.parts else ():
            with contextlib.suppress(OSError):
                os.rename(f"{self.parts}/next-{number}", f"{self.parts}/next-{number + 1}")
                return number
        return 0

    def may_replace(self, number: int) -> bool:
        """A game that outlives its `hitlens record` gets no number, and the file then holds that record's runs."""
        if self.parts:
            return number > 0
        if self.target.lower().endswith(".jsonl") or not os.path.isfile(self.target):
            return True
        with open(self.target, "rb") as file:
            head = file.read(HEADER_BYTES)
        return not head or b"hitlens-recording" in head

    def write_first(self, data: bytes) -> None:
        number = self.take_number()
        self.path = f"{self.parts}/{number}.jsonl" if number > 1 else self.target
        self.file = self.open(self.path)
        old = os.fstat(self.file)
        is_free = self.may_replace(number) and try_lock(self.file) and not (self.parents_lines and old.st_size)
        if is_free and not (stat.S_ISREG(old.st_mode) and old.st_size):
            write_all(self.file, data)
            # If it is longer, a recorder that takes no lock began at the same moment.
            if not stat.S_ISREG(old.st_mode) or os.fstat(self.file).st_size <= len(data):
                return
        if not stat.S_ISREG(old.st_mode):
            raise OSError(0, "another process is recording to it")
        with os.fdopen(self.file, "ab") as old_file:  # Its lock lasts until the new file has its name.
            self.file = -1
            self.write_beside(data, stat.S_IMODE(old.st_mode))
            if sys.platform == "win32":
                old_file.close()
            if is_free:
                self.move_into_place(f"{self.parts}/0.jsonl" if number == 1 else None)
        if self.path != self.target:
            say(f"{self.target} is not replaced, so this run goes to {self.path}")

    def write_beside(self, data: bytes, mode: int) -> None:
        self.path = f"{self.target}.{os.urandom(6).hex()}.jsonl"
        self.file = self.open(self.path, os.O_EXCL)
        try:
            write_all(self.file, data)
        except OSError:
            self.close()
            os.remove(self.path)
            raise
        try_lock(self.file)
        with contextlib.suppress(OSError):
            os.chmod(self.path, mode)

    def move_into_place(self, old_name: str | None) -> None:
        if sys.platform == "win32":  # It does not rename an open file.
            self.close()
        if old_name:
            with contextlib.suppress(OSError):
                os.rename(self.target, old_name)
        with contextlib.suppress(OSError):
            os.replace(self.path, self.target)
            self.path = self.target
        if self.file < 0:
            self.file = self.open(self.path)

    def leave_parent(self) -> None:
        """A forked child's ticks are a run of its own."""
        self.close()
        if self.size:
            self.parents_lines, self.size = (self.path, self.size), 0

    def header_and_art_of_parent(self) -> bytes:
        if not self.parents_lines:
            return b""
        path, size = self.parents_lines
        if not os.path.isfile(path):
            raise OSError(0, "a forked process lacks the art that its parent recorded")
        with open(path, "rb") as file:
            return b"".join(line for line in file.read(size).splitlines(True) if not line.startswith(b'{"tick"'))

    def report_failure(self) -> None:
        """Tells `hitlens record` that the recording is not whole."""
        if self.parts:
            with contextlib.suppress(OSError):
                os.remove(f"{self.parts}/whole")

    def end_with(self, line: bytes) -> None:
        """The disk may be full, so the line takes the place of the file's last bytes if it must."""
        with contextlib.suppress(OSError):
            return write_all(self.file, line)
        with contextlib.suppress(OSError):
            if os.path.isfile(self.path) and os.path.samestat(os.fstat(self.file), os.stat(self.path)):
                with open(self.path, "r+b", buffering=0) as file:
                    file.seek(-len(line), os.SEEK_END)
                    file.write(line)


class Writer:
    """The lines: each distinct picture once, and each tick as its changes."""

    def __init__(self, path: str) -> None:
        self.output = Output(path)
        self.lines = ['{"format":"hitlens-recording","version":1}']
        self.ticks = 0
        self.camera: Box | None = None
        self.arts: dict[Any, Art] = {}
        self.longest_side = 0  # Of all those.
        # Comparing pixels beats hashing them, so these two are tried first.
        self.by_surface: dict[int, tuple[Callable[[], Any], bytes, Any, Any, Art]] = {}  # By its id.
        self.by_sample: dict[bytes, tuple[Any, Art]] = {}  # A game that turns sprites makes one picture many times.
        self.can_lock = sys.implementation.name == "cpython"  # Elsewhere a buffer's lock outlives its use.

    def art(self, surface: Any) -> Art:
        """Looks at the pixels every time, since nothing tells when a game draws into a surface."""
        known = self.by_surface.get(id(surface))
        if known:
            reference, pixels, color_key, alpha, art = known
            if (reference() is surface and pixels.startswith(surface.get_buffer())  # It compares without a copy.
                    and alpha == surface.get_alpha() and color_key == surface.get_colorkey()):
                return art
        # Otherwise the buffer would lack the palette, or hold the parent's pixels too.
        has_own_buffer = self.can_lock and surface.get_bytesize() > 1 and surface.get_parent() is None
        pixels = surface.get_buffer().raw if has_own_buffer else bytes_of(surface)
        color_key, alpha, sample = surface.get_colorkey(), surface.get_alpha(), pixels[::SAMPLE_STEP]
        look = (pixels, surface.get_size(), color_key, alpha, surface.get_masks())
        alike = self.by_sample.get(sample)
        if not alike or alike[0] != look:
            alike = self.by_sample[sample] = look, self.art_that_looks(surface, look)
        if has_own_buffer and pixels:
            self.by_surface[id(surface)] = weakref.ref(surface), alike[0][0], color_key, alpha, alike[1]
        return alike[1]

    def art_that_looks(self, surface: Any, look: Any) -> Art:
        pixels, size, _, alpha, _ = look
        key = (hash(pixels), look[1:])
        if key not in self.arts:
            opacity = 255 if alpha is None else max(FAINTEST, alpha)
            drawable = surface if all(size) else pygame.Surface((1, 1), pygame.SRCALPHA, 32)
            png = base64.b64encode(png_of(drawable, opacity))
            self.arts[key] = Art(f"art{len(self.arts) + 1}", size[0], size[1], opacity)
            self.longest_side = max(self.longest_side, *size)
            self.lines.append(f'{{"art":"{self.arts[key].name}","png":"{png.decode()}"}}')
        return self.arts[key]

    @staticmethod
    def keys(actor: Actor, pose: Pose) -> dict[str, Any]:
        art, x, y = pose
        return {"id": actor.id, "art": art.name, "x": x, "y": y,
                "alpha_threshold": actor.threshold * art.opacity // 255 or 1}

    def side(self, seen: Seen, box: Box | None, now: dict[Actor, Pose]) -> Any:
        actor, (_, x, y) = seen
        if box is None:
            return actor.id if now[actor] == seen[1] else self.keys(*seen)
        left, top = box[0] - x, box[1] - y
        shape = {"type": "rect", "from": [left, top], "to": [left + box[2], top + box[3]]}
        return {**self.keys(*seen), "shapes": [shape]}

    def write(self, changes: Changes, now: dict[Actor, Pose], claims: list[Claim], camera: Box | None,
              more_keys: dict[str, Any]) -> None:
        gone = [actor.id for actor in changes.undrawn if actor not in now]
        # `gone` takes effect after its tick, and these were already absent in it.
        changed: list[dict[str, Any]] = [{"id": number, "hidden": True} for number in gone]
        changed += [{**self.keys(actor, now[actor]), "layer": actor.layer} for actor in changes.restyled]
        line: dict[str, Any] = {"tick": self.ticks, "set": changed, "hits": [], "misses": [], "gone": gone, **more_keys}
        if camera and camera != self.camera:
            self.camera, line["camera"] = camera, dict(zip("xywh", camera))
        for claim in claims:
            assert claim.a and claim.b
            boxes = claim.rects[1::2] if claim.rects and claim.hit else (None, None)
            keys = {"a": self.side(claim.a, boxes[0], now), "b": self.side(claim.b, boxes[1], now), "by": claim.by}
            line["hits" if claim.hit else "misses"].append({**keys, "kind": claim.kind} if claim.kind else keys)
        self.lines.append(json.dumps({k: v for k, v in line.items() if v or k == "tick"}, separators=(",", ":")))
        text, self.lines = "\n".join(self.lines).encode(), []
        if changes.moves:  # They are most of a line, and this writes them in under half of json's time.
            text = text[:-1] + b',"move":[' + (b"%d," * len(changes.moves) % tuple(changes.moves))[:-1] + b"]}"
        self.output.write(text + b"\n")
        self.ticks += 1
        if self.ticks % 64 == 0 or len(self.by_sample) > MOST_SAMPLES:
            self.by_surface.clear()
            self.by_sample.clear()

    def mark_as_cut_short(self, reason: str) -> None:
        self.output.report_failure()
        if self.output.size:  # Else there may be an older recording, which stays.
            self.output.end_with(f'\n{{"tick":{self.ticks},"lost":[{json.dumps(reason)}]}}\n'.encode())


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


def with_own_names(claims: list[Claim]) -> list[Claim]:
    """One line cannot both hit and miss a pair, so it holds two tests. Under one name, the miss would overrule."""
    def key(claim: Claim) -> Any:
        return claim.by, frozenset((seen[0], seen[1][1:]) for seen in (claim.a, claim.b) if seen)

    hits = {key(claim) for claim in claims if claim.hit}
    return [claim._replace(by=claim.by + "#2") if not claim.hit and claim.kind in ("box", "shape")
            and key(claim) in hits else claim for claim in claims] if hits else claims


class DrawnRects:
    """The Rects that one tick's actors were drawn at. Holding a Rect keeps its id from being used again."""

    def __init__(self, of_groups: Iterable[Draw] = ()) -> None:
        self.of_groups = of_groups
        self.index: dict[int, tuple[Any, Actor]] | None = None

    @property
    def by_id(self) -> dict[int, tuple[Any, Actor]]:
        """Made on demand: a game of groups alone, with no picture over OVERHANG, seldom asks for it."""
        if self.index is None:  # functools.cached_property would need Python 3.8.
            self.index = {id(rect): (rect, actor) for actor, _, _, rect, _ in self.of_groups}
        return self.index


class Stage:
    """Works out who is who: which actor each blit drew, and which two each test was about."""

    def __init__(self) -> None:
        self.sprites: dict[int, Actor] = {}  # By the object's id, for as long as it lives.
        self.mask_sources: dict[int, tuple[Art, int]] = {}  # By the Mask's id: its art and threshold.
        self.new_masks: set[int] = set()  # The ids of those made in this tick.
        self.properties: dict[type, list[str]] = {}  # By a sprite's class.
        self.two_before: dict[Actor, Pose] = {}
        self.before: dict[Actor, Pose] = {}
        self.near_step = NEAR_STEPS[0]  # In pixels, across plus down. Any step over it is a long one.
        self.long_movers: list[Actor] = []  # Those with a long step in the last tick.
        self.now: dict[Actor, Pose] = {}
        self.changes = Changes({}, {}, 0)
        self.new_thresholds: list[Actor] = []  # Those whose threshold a Mask test has changed in this tick.
        self.drawn_at, self.drawn_at_before = DrawnRects(), DrawnRects()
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
            sprites[key].computed = dict.fromkeys(self.properties[type(sprite)]) or NO_PROPERTIES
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
        self.two_before, self.before, self.now = self.before, self.now, {}
        self.drawn_at_before = self.drawn_at
        self.places, self.fits = [], {}
        if all(map(itemgetter(0), draws)):  # Only groups were drawn, which name their sprites.
            self.now, self.drawn_at, self.queues = {draw[0]: draw[1] for draw in draws}, DrawnRects(draws), {}
        else:
            self.cast_blits(draws)
        self.changes = Changes(self.before, self.now, self.near_step)

    def cast_blits(self, draws: list[Draw]) -> None:
        self.drawn_at = DrawnRects()
        known = self.find_sprites(draws) if self.sprites else {}
        # A Rect stands for the last thing drawn at it, unless it was moved along to draw several.
        last = {id(draw[3]): draw for draw in draws}
        are_rects_shared = len(last) < len(draws)
        if are_rects_shared:
            for draw in draws:
                if id(draw[3]) in last and draw[1][1:] != last[id(draw[3])][1][1:]:
                    del last[id(draw[3])]
        old_queues = self.queues
        queues: dict[str, list[Seen]] = collections.defaultdict(list)
        (dx, dy), now, rects, old_rects = self.camera, self.now, self.drawn_at.by_id, self.drawn_at_before.by_id
        counts = None
        steady_rects = {} if dx or dy or known or are_rects_shared else old_rects
        for i, draw in enumerate(draws):
            actor, pose, _, rect, place = draw
            key = id(rect)
            old = steady_rects.get(key)
            if old and actor is None and old[1] not in now and not old[1].sprite:  # The usual case, done quickly.
                now[old[1]], rects[key] = pose, old
                queues[place].append((old[1], pose))
                continue
            if actor is None:
                if dx or dy:
                    pose, rect = (pose[0], pose[1] + dx, pose[2] + dy), None
                elif last.get(key) is not draw:
                    rect = None
                actor = known.get(i)
                if actor is None:
                    old = None if rect is None else old_rects.get(key)
                    actor = old[1] if old else self.follow(old_queues.get(place), pose)
                    if actor is None and old_queues.get(place):
                        counts = counts or collections.Counter(draw[4] for draw in draws)
                        actor = self.follow_far(old_queues[place], pose, counts[place] - len(queues[place]))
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

    @staticmethod
    def follow_far(queue: list[Seen], pose: Pose, draws_left: int) -> Actor | None:
        """If the loop has as many things left as in the last tick, the next is the same one after a long step."""
        return queue.pop(0)[0] if len(queue) == draws_left and queue[0][1][0] is pose[0] else None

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
            is_stray = False
            for i, (art, x, y) in poses:
                corner = (x + dx, y + dy)
                if corner not in at:  # The art may be drawn a little off its rect.
                    corner = next((c for c in at if abs(c[0] - x - dx) < art.w and abs(c[1] - y - dy) < art.h), corner)
                if corner in at:
                    actor, shift = at.pop(corner), (x + dx - corner[0], y + dy - corner[1])
                    found[actor], actor.drawn_as = i, (art, *shift) if any(shift) else None
                else:
                    is_stray = True
            for actor in at.values() if is_stray else ():
                actor.image_was_elsewhere = True
        for actor in found:
            actor.was_drawn = True
        return {i: actor for actor, i in found.items()}

    def list_places(self) -> list[Seen]:
        """This tick's poses first, then where the Rects of vanished actors are now, then the last tick's poses."""
        if not self.places:
            self.places = list(self.now.items())
            self.places += [(actor, (self.before[actor][0], int(rect[0]), int(rect[1])))
                            for rect, actor in self.drawn_at_before.by_id.values()
                            if actor not in self.now and actor in self.before]
            self.places += [seen for seen in self.before.items() if self.now.get(seen[0]) != seen[1]]
            self.boxes = [pygame.Rect(box_of(pose)) for _, pose in self.places]
        return self.places

    def owner_of_rect(self, rect: Any, box: Box, is_hit: bool) -> Seen | None:
        actor = self.actor_at(rect)
        pose = actor and (self.now.get(actor) or self.before.get(actor))
        if actor and pose and (box[2:] == box_of(pose)[2:] or box[2:] == tuple(rect)[2:]):
            return actor, (pose[0], box[0], box[1])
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

    def settle(self, claims: list[Claim], leave_out: Callable[[Claim, str], None]) -> list[Claim]:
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
            if not a or not b or (a[0] is b[0] and claim.rects and claim.rects[1][2:] != claim.rects[3][2:]):
                # Before a Mask test, a box's hit is no verdict.
                is_filter = claim.rects and following and following.masks and not following.is_far
                leave_out(Claim(False, *claim[1:]) if is_filter else claim, NO_PICTURE)
            elif a[0] is b[0]:
                pass  # A sprite against itself, or against where it was.
            elif any(actor.image_was_elsewhere and not actor.was_drawn for actor in (a[0], b[0])):
                leave_out(claim, DRAWN_ELSEWHERE)
            elif claim.hit or (claim.masks and not claim.is_far) or self.paths_meet(a, b):
                last = Claim(claim.hit, claim.by, a, b, claim.rects, claim.masks, claim.kind)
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
        threshold = source[1] if source else 128  # As mask.from_surface() has by default.
        if actor.threshold != threshold:
            actor.threshold = threshold
            self.new_thresholds.append(actor)

    def admit(self, claims: list[Claim]) -> None:
        """Adds to the tick what its tests have shown: thresholds, and actors that went undrawn or are never drawn."""
        for claim in claims:
            for actor, pose in filter(None, (claim.a, claim.b)):
                if actor not in self.now:
                    self.now[actor] = pose
                    if self.before.get(actor) != pose:
                        self.changes.restyled[actor] = None
        self.changes.restyled.update(dict.fromkeys(filter(self.now.__contains__, self.new_thresholds)))
        self.new_thresholds.clear()

    def paths_meet(self, a: Seen, b: Seen) -> bool:
        """Whether the boxes can have met since the last tick, or will have by the time that they are drawn."""
        paths = []
        for actor, pose in a, b:
            path = pygame.Rect(box_of(pose))
            before, now = self.before.get(actor), self.now.get(actor)
            # A game that tests first and moves afterwards tests the step of the tick before.
            tests_first = before and before[1:] == pose[1:] and now and now[1:] != pose[1:]
            for other in before, now, self.two_before.get(actor) if tests_first else None:
                if other and other != pose:
                    path.union_ip(box_of(other))
            paths.append(path)
        return bool(paths[0].clip(paths[1]))

    def long_paths(self, longest_side: int) -> dict[Actor, Any]:
        """The boxes within which actors may have met a picture, though their Rects were far apart when tested."""
        before, now, changes = self.before, self.now, self.changes
        paths = {actor: self.path_of(actor) for actor in (*changes.long_steps, *self.long_movers, *changes.undrawn)
                 if actor in before or actor in now}
        for rect, actor in self.drawn_at.by_id.values() if longest_side > OVERHANG else ():
            _, w, h, _ = now[actor][0]
            if (w > OVERHANG or h > OVERHANG) and type(rect) in RECTS and max(w - rect.w, h - rect.h) > OVERHANG:
                paths.setdefault(actor, pygame.Rect(box_of(now[actor])))
        # It falls by a pixel a tick. A jump, such as round the screen, says nothing of the next step.
        longest = max(self.near_step - 1, changes.longest_short_step,
                      *(step for step in changes.long_steps.values() if step <= 2 * MAX_STEP))
        self.near_step, self.long_movers = min(max(longest, NEAR_STEPS[0]), NEAR_STEPS[-1]), list(changes.long_steps)
        return paths

    def path_of(self, actor: Actor) -> Any:
        poses = [pose for pose in (self.two_before.get(actor), self.before.get(actor), self.now.get(actor)) if pose]
        path = pygame.Rect(box_of(poses[0])).unionall([box_of(pose) for pose in poses])
        if len(poses) == 1:  # It went before it took any step, and may have taken its first in any direction.
            return path.inflate(2 * MAX_STEP, 2 * MAX_STEP)
        # A game that draws first tests it a step further on.
        return path.union(path.move(poses[-1][1] - poses[-2][1], poses[-1][2] - poses[-2][2]))

    def actor_at(self, rect: Any) -> Actor | None:
        """The one that was drawn at a Rect, in this tick or the last."""
        known = self.drawn_at.by_id.get(id(rect)) or self.drawn_at_before.by_id.get(id(rect))
        return known[1] if known else None


def touching(rect: Any, others: Any) -> Any:
    """The indices of the others that the Rect overlaps."""
    return unhooked(type(rect).collidelistall)(rect, others)


class FarMisses:
    """The misses that were far apart. They matter only after a long step, which is not known before the tick's end.

    So they are kept in a cheap form, and hold no sprite, which would then live longer than the game means it to.
    """

    def __init__(self) -> None:
        # Each starts with the number of claims before it and the test's place. A Rect is given with its value then.
        self.rects: list[tuple[int, str, Any, Any, Any, Any]] = []
        # The kind, then one sprite and several others, by their ids or their Rects, with the values of their rects.
        self.lists: list[tuple[int, str, str | None, Any, Any, list[Any], list[Any]]] = []
        self.masks: list[tuple[int, str, tuple[Any, Any, int, int]]] = []
        self.room = 5 * MAX_PENDING  # For the pairs of `lists` and `masks`. Past that, they are only counted.
        self.dropped: dict[str, int] = collections.Counter()

    def has_room(self, by: str, pairs: int) -> bool:
        self.room -= pairs
        if self.room < 0:
            self.dropped[by] += pairs
        return self.room >= 0

    def pairs_within(self, paths: list[Any], areas: list[Any], has_path: Function) -> list[Any]:
        """The tests of Rects and sprites in which one box touches a path, and the other the area around it."""
        pairs: list[Any] = []
        if self.rects:
            _, _, _, firsts, _, seconds = zip(*self.rects)
            found: set[int] = set()
            for path, area in zip(paths, areas):
                for these, those in (firsts, seconds), (seconds, firsts):
                    found.update([i for i in touching(path, these) if area.clip(those[i])])
            pairs = [(at, by, "box", a, box_a, b, box_b)
                     for at, by, a, box_a, b, box_b in map(self.rects.__getitem__, found)
                     if has_path(a, box_a) or has_path(b, box_b)]
        for at, by, kind, a, box_a, others, boxes in self.lists:
            reached = [(areas if paths[near].clip(box_a) else paths)[near] for near in touching(box_a, areas)]
            if reached:
                takes_all = has_path(a, box_a)
                pairs += [(at, by, kind, a, box_a, others[i], boxes[i])
                          for i in {i for rect in reached for i in touching(rect, boxes)}
                          if takes_all or has_path(others[i], boxes[i])]
        return pairs

    def along(self, paths: dict[Actor, Any], margin: int, stage: Stage, art_of: Function) -> list[tuple[int, Claim]]:
        """Those in which one of the two may be an actor with a path, and the other is near that path."""
        areas = [path.inflate(margin, margin) for path in paths.values()]
        if not self.rects and not self.masks and not any(touching(test[4], areas) for test in self.lists):
            return []  # As in most ticks, nothing that was tested against a list is near a path.
        cores = [path.inflate(OVERHANG, OVERHANG) for path in paths.values()]  # A Rect may lie a little off its art.
        # Two long steps may cross, and leave both sprites off each other's path.
        areas = [area.unionall([areas[i] for i in touching(area, areas)]) for area in areas]

        def has_path(key: Any, box: Any) -> bool:
            actor = stage.sprites.get(key) if isinstance(key, int) else stage.actor_at(key)
            return actor in paths if actor else bool(touching(box, cores))

        def seen(key: Any, box: Any) -> Seen | None:
            found = art_of(key) if isinstance(key, int) else None
            return (found[0], (found[1], box[0], box[1])) if found else None

        claims = [(at, Claim(False, by, seen(a, box_a), seen(b, box_b), (a, value_of(box_a), b, value_of(box_b)),
                             kind=kind))
                  for at, by, kind, a, box_a, b, box_b in self.pairs_within(cores, areas, has_path)]
        sizes = [((stage.now.get(actor) or stage.before[actor])[0][1:3], path.w + margin, path.h + margin)
                 for actor, path in paths.items()] if self.masks else []
        for at, by, masks in self.masks:  # They have no place, but one must fit an actor, and their offset its path.
            first, second = masks[0].get_size(), masks[1].get_size()
            dx, dy = abs(masks[2]) - max(first[0], second[0]), abs(masks[3]) - max(first[1], second[1])
            if any(dx < w and dy < h and size in (first, second) for size, w, h in sizes):
                claims.append((at, Claim(False, by, None, None, None, masks, "pixels", True)))
        return claims


class Exemptions:
    """Tells the tests that are no collisions: against the screen, with the mouse, or for what to draw again."""

    def __init__(self) -> None:
        self.mouse: collections.deque[Any] = collections.deque(maxlen=16)  # The positions that the game last got.
        self.canvas: tuple[int, int] | None = None  # The size of the surface that gets the sprites.
        self.updated: list[Any] = []  # What this tick's display.update() was given.
        self.redraw_places: set[str] = set()

    def got_events(self, events: Any, *_: Any, **__: Any) -> None:
        for event in events if isinstance(events, list) else [events]:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self.got_mouse(event.pos)

    def got_mouse(self, position: Any, *_: Any, **__: Any) -> None:
        if position not in self.mouse:
            self.mouse.append(position)

    def view_sizes(self) -> list[tuple[int, int]]:
        screen = pygame.display.get_surface() if pygame.display.get_init() else None
        return [size for size in (screen and screen.get_size(), self.canvas) if size]

    def is_view(self, box: Any) -> bool:
        """Three quarters each way, since a playfield may leave room for a panel."""
        return any(4 * box[2] >= 3 * w and 4 * box[3] >= 3 * h for w, h in self.view_sizes())

    def is_mouse(self, box: Any, camera: tuple[int, int]) -> bool:
        """A point, or a Rect of a few pixels, at the mouse: on the screen, on the canvas, or in the world."""
        if box[2] > 4 or box[3] > 4:
            return False
        sizes = self.view_sizes() or [(1, 1)]
        return any(abs(x * w / sizes[0][0] + dx - box[0]) <= box[2] and abs(y * h / sizes[0][1] + dy - box[1]) <= box[3]
                   for x, y in self.mouse for w, h in sizes for dx, dy in {(0, 0), camera})

    def is_redraw(self, by: str, a: Box, b: Box) -> bool:
        """A game that joins the dirty Rects that overlap then passes their union to display.update()."""
        if by not in self.redraw_places and self.updated:
            union = pygame.Rect(a).union(b)
            if union not in (a, b) and any(rect.contains(union) and not self.is_view(rect) for rect in self.updated):
                self.redraw_places.add(by)
        return by in self.redraw_places


class Recorder:
    """Gathers one tick's draws and tests from the hooks."""

    def __init__(self, path: str) -> None:
        self.writer = Writer(path)
        self.stage = Stage()
        self.exemptions = Exemptions()
        self.muted = 0  # Above 0 inside pygame's own functions, and for good once recording has stopped.
        self.stopped = False
        self.ticks_by_hand = False
        self.is_idle_child = False  # A forked process that has ended no tick, such as a worker.
        self.inner: tuple[bool, str] | None = None  # The last test made while muted: its answer and its kind.
        self.pixel_filters: set[str] = set()  # The places whose hits the game follows with a pixel test of its own.
        self.redraw_filters: set[str] = set()  # Those whose hits only say which part of a picture to draw again.
        self.places: dict[tuple[int, int], tuple[str, Any]] = {}
        self.latest_places: dict[int, tuple[str, Any]] = {}  # The same by the instruction alone, which is quicker.
        self.room = 0
        self.last_far = FarMisses()  # These two hold the last tick's misses of sprites.
        self.last_misses: list[tuple[Seen, Seen]] = []
        self.start_tick()

    def start_tick(self) -> None:
        self.draws: dict[int, list[Draw]] = collections.defaultdict(list)  # By the id of the surface drawn on.
        self.sizes: dict[int, tuple[int, int]] = {}  # Of those surfaces.
        self.claims: list[Claim] = []
        self.margin = 2 * (2 * self.stage.near_step + OVERHANG)  # What around() adds to a box's width and height.
        self.far = FarMisses()
        self.unjudged: dict[tuple[str, str], list[int]] = {}  # By place and reason: the misses and the hits.
        self.lost: list[str] = []
        self.notes: list[str] = []
        self.owners: dict[int, Actor] | None = None  # This tick's sprites by the id of their rect.
        self.fresh_hit: tuple[str, Box, Box] | None = None  # If the last test was a box's hit: its place, the boxes.
        self.target: Callable[[], Any] = lambda: None  # The surface last drawn on, which `room` is of.

    def stop(self, why: str, reason: str = "the recorder could not go on") -> None:
        """`why` is for standard error, and may hold a path. `reason` is for the recording."""
        if not self.stopped:
            say(f"recording to {self.writer.output.target} has stopped: {why}")
            self.writer.mark_as_cut_short(reason)
        self.fall_silent()

    def fall_silent(self) -> None:
        self.stopped = True
        self.muted += 1 << 30
        self.start_tick()

    def lose(self, reason: str) -> None:
        if reason not in self.lost:
            self.lost.append(reason)

    def leave_parent(self) -> None:
        self.writer.output.leave_parent()
        self.writer.camera, self.stage.now, self.is_idle_child = None, {}, True
        self.start_tick()

    def watch(self, observer: Function, *args: Any) -> Any:
        """Games pass all sorts of things to pygame. Gives None if the recorder cannot read them."""
        try:
            return observer(*args)
        except Exception:
            return None

    def watch_test(self, observer: Function, is_hit: bool, *args: Any) -> None:
        try:
            observer(is_hit, *args)
        except Exception:
            self.watch(self.count_test, is_hit, UNREADABLE, *args[:2])
        if len(self.claims) > MAX_PENDING:
            self.give_up_on_tick()

    def give_up_on_tick(self) -> None:
        why = "too many tests in one tick; a game that never calls display.flip() can call tick()"
        if self.is_idle_child:
            return self.fall_silent()
        del self.claims[1000:]  # Enough to show what the game tests.
        self.end_tick()
        self.stop(why, why)

    def count(self, by: str, is_hit: bool, why: str, boxes: Iterable[Any] = (), times: int = 1) -> None:
        """Notes a test that cannot be judged, unless its boxes show that it is no collision test."""
        if not any(self.exemptions.is_view(box) or self.exemptions.is_mouse(box, self.stage.camera) for box in boxes):
            self.unjudged.setdefault((by, why), [0, 0])[is_hit] += times

    def count_test(self, is_hit: bool, why: str, *tested: Any) -> None:
        """The same for the running test of Rects or sprites."""
        self.count(self.place(), is_hit, why, filter(None, (self.watch(value_of, thing) for thing in tested)))

    def leave_out(self, claim: Claim, why: str) -> None:
        boxes = claim.rects[1::2] if claim.rects else ()
        if claim.a or claim.b or not boxes or not self.exemptions.is_redraw(claim.by, *boxes):
            self.count(claim.by, claim.hit, why, boxes)

    def place(self) -> str:
        """The file and line of the game's call that led here."""
        frame = sys._getframe(1)
        while frame.f_back and frame.f_globals.get("__name__") in OWN_MODULES:
            frame = frame.f_back
        key = (id(frame.f_code), frame.f_lasti)
        if key not in self.places:
            name = os.path.basename(frame.f_code.co_filename).encode(errors="replace").decode()
            self.places[key] = (f"{name}:{frame.f_lineno}", frame.f_code)
        self.latest_places[frame.f_lasti] = self.places[key]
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
        draws, actors = self.draws[id(target)], self.stage.sprites
        room, whole_rect = 0 if target is None else self.room_on(target), pygame.Rect
        arts: dict[Any, Art] = {}  # No picture changes within one call.
        for sprite in sprites:
            actor = actors.get(id(sprite)) or self.watch(self.stage.actor, sprite)
            if actor is None:
                continue  # It has __slots__. Its tests are counted as unjudged.
            image = whole = actor.read(sprite, "image") if actor.computed else sprite.image
            rect = sprite.rect
            if actor.is_dirty_sprite:
                if not sprite.visible:
                    continue
                if sprite.source_rect:
                    image = image.subsurface(image.get_rect().clip(sprite.source_rect))
            art = arts.get(image)
            if art is None:
                if room and 2 * image.get_width() * image.get_height() >= room:
                    continue  # A backdrop or an overlay, which may well be a new picture in every tick.
                art = arts[image] = self.writer.art(image)
            actor.drawn_as, actor.was_drawn = None if image is whole else (art, 0, 0), True
            pose = (art, rect.x, rect.y) if type(rect) is whole_rect else (art, int(rect[0]), int(rect[1]))
            draws.append((actor, pose, 0, rect, ""))
        if len(draws) > MAX_PENDING:
            draws.clear()
            self.lose("too many sprites were drawn in one tick")

    def room_on(self, target: Any) -> int:
        """The area of the screen or of a canvas: a surface of about the screen's shape, or a larger one. Else 0."""
        w, h = self.sizes[id(target)] = target.get_size()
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
            is_backdrop = area.topleft == (dest[0], dest[1]) and source.get_width() >= target.get_width()
            if self.fresh_hit and just_below(place, self.fresh_hit[0]):
                by, a, b = self.fresh_hit
                if is_backdrop:
                    self.exemptions.redraw_places.add(by)
                elif source.get_size() in (a[2:], b[2:]) or area.size == pygame.Rect(a).clip(b).size:
                    self.redraw_filters.add(by)  # Else it is a frame of a sheet, such as an explosion's.
            if is_backdrop:
                return  # A piece of it wipes a sprite out.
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
            if target is pygame.display.get_surface():  # Else a large map is being put together.
                self.lose("too many sprites were drawn in one tick")
        art = self.writer.art(image)
        if type(dest) is pygame.Rect:
            draws.append((None, (art, dest.x, dest.y), key, dest, place))
        else:
            draws.append((None, (art, int(dest[0]), int(dest[1])), key, dest if type(dest) in RECTS else None, place))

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
        """A miss matters only if the two can have touched on their way, so those beyond this go to `far`."""
        return rect.inflate(self.margin, self.margin)

    def tested_rects(self, is_hit: bool, a: Any, b: Any) -> None:
        b = getattr(b, "rect", b)
        box_a, box_b, by = value_of(a), value_of(b), self.place()
        self.claims.append(Claim(is_hit, by, self.owner(a), self.owner(b), (a, box_a, b, box_b)))
        self.fresh_hit = (by, box_a, box_b) if is_hit else None

    def missed_far(self, a: Any, args: Any) -> None:
        by, self.fresh_hit = self.place(), None
        if len(self.far.rects) > MAX_PENDING:
            self.far.dropped[by] += 1
        else:
            b = args[0] if type(args[0]) in RECTS else None
            self.far.rects.append((len(self.claims), by, a, pygame.Rect(a), b, pygame.Rect(*args)))

    def missed_far_list(self, kind: str | None, a: Any, box: Any, others: list[Any], boxes: list[Any]) -> None:
        by = self.place()
        if others and self.far.has_room(by, len(others)):
            self.far.lists.append((len(self.claims), by, kind, a, pygame.Rect(box), others, boxes))

    def tested_list(self, rect: Any, others: Any, stops_at_hit: bool) -> None:
        near, end = touching(self.around(rect), others), len(others)
        for i in near:
            is_hit = bool(unhooked(type(rect).colliderect)(rect, others[i]))
            self.watch_test(self.tested_rects, is_hit, rect, others[i])
            if is_hit and stops_at_hit:
                end = i
                break
        far = without(list(others[:end]), near)
        self.missed_far_list("box", rect, rect, [other if type(other) in RECTS else None for other in far],
                             copies(far))

    def tested_point(self, is_hit: bool, rect: Any, *point: Any) -> None:
        x, y = point[0] if len(point) == 1 else point
        self.count(self.place(), is_hit, "collidepoint is not recorded", (rect, (x, y, 1, 1)))

    def tested_masks(self, is_hit: bool, a: Any, other: Any, offset: Any) -> None:
        (w, h), (other_w, other_h), dx, dy = a.get_size(), other.get_size(), int(offset[0]), int(offset[1])
        by, self.fresh_hit = self.place(), None
        if self.around(pygame.Rect(0, 0, w, h)).clip(dx, dy, other_w, other_h):
            self.claims.append(Claim(is_hit, by, None, None, None, (a, other, dx, dy), "pixels"))
        elif self.far.has_room(by, 1):
            self.far.masks.append((len(self.claims), by, (a, other, dx, dy)))

    def tested_sprites(self, is_hit: bool, a: Any, b: Any, kind: str | None = None, by_mask: bool = False) -> None:
        if is_hit or self.around(a.rect).clip(b.rect) or self.boxes_meet(a, b):
            seen = self.see(a), self.see(b)
            self.claims.append(Claim(is_hit, self.place(), *seen, None, None, kind))
            for (actor, _), sprite in zip(seen, (a, b)) if by_mask else ():
                self.stage.use_mask(actor, actor.read(sprite, "mask"))
        else:
            self.missed_far_list(kind, id(a), a.rect, [id(b)], [pygame.Rect(b.rect)])

    def explicit_call(self, name: str, sprites: Any, observer: Function, *args: Any) -> None:
        try:
            self.meet(*sprites)
            observer(*args)
        except Exception:
            self.lose(f"a call of {name}() is left out: it needs objects with an image and a rect, and no __slots__")
        if len(self.claims) > MAX_PENDING:
            self.give_up_on_tick()

    def explicit_claim(self, is_hit: bool, a: Any, b: Any, kind: str | None) -> None:
        name = "hit" if is_hit else "miss"
        if kind in (None, "box", "shape", "pixels"):
            self.explicit_call(name, (a, b), self.tested_sprites, is_hit, a, b, kind)
        else:
            self.lose(f"a call of {name}() is left out: its kind must be box, shape or pixels")

    def boxes_meet(self, *sprites: Any) -> bool:
        a, b = (self.stage.actor(s).read(s, "image").get_rect(topleft=s.rect.topleft) for s in sprites)
        return bool(a.clip(b))

    def read_pixel(self, source: Any) -> None:
        if self.fresh_hit and source.get_size() in (self.fresh_hit[1][2:], self.fresh_hit[2][2:]):
            self.pixel_filters.add(self.fresh_hit[0])
        self.fresh_hit = None

    def end_tick(self) -> None:
        if self.muted or not (self.draws or self.has_tests_or_notes()):
            self.far = FarMisses()
            return
        try:
            self.write_tick()
        except OSError as error:
            self.stop(error.strerror or str(error))
        except Exception as error:
            self.stop(repr(error), f"the recorder failed with {type(error).__name__}")

    def has_tests_or_notes(self) -> bool:
        return bool(self.claims or self.notes or self.unjudged or self.lost)

    def ended_frame(self, _: Any, *args: Any, **__: Any) -> None:
        rects = args[0] if args and isinstance(args[0], (list, tuple)) else ()
        self.exemptions.updated = [rect for rect in rects if type(rect) in RECTS]
        if not self.ticks_by_hand:
            self.end_tick()

    def at_exit(self) -> None:
        """The last test of a game is often the one that ended it, and no flip follows."""
        if self.is_idle_child or not (self.claims or self.notes or self.unjudged or (self.lost and self.writer.ticks)):
            return
        if self.writer.ticks == 0 and hasattr(sys, "last_value"):
            return  # It crashed before its first tick, which must not cost an older recording.
        draws = [(draw[0], draw[2], id(draw[3]), draw[4]) for draws in self.draws.values() for draw in draws if draw[3]]
        if self.writer.ticks == 0 and len(set(draws)) < len(draws):
            self.lose("the game drew several frames and never ended a tick; it can call tick()")
        self.end_tick()

    def actor_and_art(self, sprite_id: int) -> tuple[Actor, Art] | None:
        actor = self.stage.sprites.get(sprite_id)
        if not actor or not actor.sprite:
            return None
        pose = self.stage.now.get(actor) or self.stage.before.get(actor)
        seen = (actor, pose) if pose else self.watch(self.see, actor.sprite())
        return (actor, seen[1][0]) if seen else None

    def verdicts(self) -> list[Claim]:
        """This tick's claims, without the hits that decided nothing, and with the far misses that matter."""
        claims, paths = self.claims, self.stage.long_paths(self.writer.longest_side)
        if paths:
            far = self.far.along(paths, self.margin, self.stage, self.actor_and_art)
            if far:  # The sort is stable, so each far miss comes before the claim that followed it.
                claims = [claim for _, claim in sorted([*far, *enumerate(claims)], key=lambda entry: entry[0])]
            for by, times in self.far.dropped.items():
                self.count(by, False, "too many tests in one tick to follow a long step", times=times)
        for claim in claims if self.pixel_filters else ():
            if claim.hit and claim.by in self.pixel_filters:
                self.leave_out(claim, READS_PIXELS)
        filters = self.pixel_filters | self.redraw_filters
        claims = [claim for claim in claims if not (claim.hit and claim.by in filters)]
        settled = with_own_names(self.stage.settle(claims, self.leave_out))
        starts = self.starts_of_undrawn(settled)
        self.last_far = self.far
        self.last_misses = [(claim.a, claim.b) for claim in self.claims if claim.a and claim.b and not claim.hit]
        return starts + settled

    def starts_of_undrawn(self, claims: list[Claim]) -> list[Claim]:
        """A sprite that the last tick lacks, such as a wall that is never drawn, has no place to sweep from.

        The audit sweeps from one miss of a tick to the next, so the pair's miss of the last tick gives it one.
        """
        starts: dict[tuple[Actor, Actor], Claim] = {}
        for claim in claims:
            assert claim.a and claim.b
            (a, (art_a, _, _)), (b, (art_b, _, _)) = claim.a, claim.b
            if claim.hit or (a in self.stage.before and b in self.stage.before) or (a, b) in starts:
                continue
            corners = self.last_miss_of(a, b) if a.sprite and b.sprite else None
            if corners:
                (ax, ay), (bx, by) = corners
                first, second = self.stage.as_drawn((a, (art_a, ax, ay))), self.stage.as_drawn((b, (art_b, bx, by)))
                if not pygame.Rect(box_of(first[1])).clip(box_of(second[1])):
                    starts[a, b] = Claim(False, claim.by, first, second, kind=claim.kind)
        return list(starts.values())

    def last_miss_of(self, a: Actor, b: Actor) -> Any:
        """The corners of their rects at a miss of the last tick, if they had one."""
        for first, second in reversed(self.last_misses):
            if first[0] is a and second[0] is b:
                return first[1][1:], second[1][1:]
        key_a, key_b = (id(actor.sprite and actor.sprite()) for actor in (a, b))
        for _, _, _, key, box, others, boxes in reversed(self.last_far.lists):
            if isinstance(key, int) and key == key_a and key_b in others:
                return box.topleft, boxes[others.index(key_b)].topleft
        return None

    def write_tick(self) -> None:
        stage = self.stage
        # Blits count only on the surface that got the most. Groups count wherever they are drawn.
        main = max(self.draws, key=lambda target: len(self.draws[target]), default=0)
        self.exemptions.canvas = self.sizes.get(main, self.exemptions.canvas) if self.draws.get(main) else None
        counted = (draws if target == main else filter(itemgetter(0), draws) for target, draws in self.draws.items())
        stage.cast(list(itertools.chain.from_iterable(counted)))
        claims = self.verdicts()
        stage.admit(claims)
        unjudged = [{"by": by, "hits": hits, "misses": misses, "why": why}
                    for (by, why), (misses, hits) in self.unjudged.items()]
        more_keys = {"unjudged": unjudged, "lost": self.lost, "note": "\n".join(self.notes)}
        self.start_tick()
        screen = pygame.display.get_surface() if pygame.display.get_init() else None
        self.writer.write(stage.changes, stage.now, claims, screen and stage.camera + screen.get_size(), more_keys)
        self.is_idle_child = False


def copies(rects: list[Any]) -> list[Any]:
    """New Rects for anything that stands for one. copy() is faster, but only plain Rects have it for sure."""
    return list(map(pygame.Rect.copy if set(map(type, rects)) == {pygame.Rect} else pygame.Rect, rects))


def without(items: list[Any], indices: list[int]) -> list[Any]:
    """Removes the items at those indices, which increase and may pass the list's end."""
    for i in reversed(indices):
        del items[i:i + 1]
    return items


class GroupTest:
    """One call of spritecollide or spritecollideany."""

    def __init__(self, recorder: Recorder, sprite: Any, group: Any, collided: Any) -> None:
        """Notes the sprite and those near it as they are now, since kill() may change them."""
        self.recorder, self.sprite, self.collided = recorder, sprite, collided
        self.members = group.sprites() if isinstance(group, pygame.sprite.AbstractGroup) else list(group[:])
        self.box, self.boxes = pygame.Rect(sprite.rect), copies([member.rect for member in self.members])
        self.near = touching(recorder.around(self.box), self.boxes)
        tested = [sprite] + [self.members[i] for i in self.near] if self.near else []
        self.seen = {id(one): recorder.watch(recorder.see, one) for one in tested}
        self.is_own = bool(collided) and getattr(collided, "__module__", None) != "pygame.sprite"
        self.kind = "box" if not collided else None if self.is_own else kind_of_test(collided)
        self.inner: dict[int, tuple[bool, str]] = {}  # By the member's id: the last of pygame's tests in a callback.

    def callback(self, a: Any, b: Any) -> Any:
        self.recorder.inner = None
        self.recorder.muted += 1
        try:
            answer = self.collided(a, b)
        finally:
            self.recorder.muted -= 1
        if self.recorder.inner:
            self.inner[id(b)] = self.recorder.inner
        return answer

    def is_miss(self, member: Any) -> bool:
        """The game's own callback may refuse for any reason. It is a miss only if a test inside said so."""
        return not self.is_own or not self.inner.get(id(member), (True,))[0]

    def finish(self, hits: list[Any], stops_at_hit: bool) -> None:
        members, hit_ids = self.members, set(map(id, hits))
        found = [i for i in self.near if id(members[i]) in hit_ids]
        if len(found) < len(hit_ids):  # A circle or a callback may hit beyond the near ones.
            found = [i for i, member in enumerate(members) if id(member) in hit_ids]
        end = found[0] + 1 if found and stops_at_hit else len(members)
        claimed = sorted({*self.near, *found}) if found else self.near
        for i in claimed:
            if i < end:
                self.claim(members[i], self.boxes[i], id(members[i]) in hit_ids)
        if self.is_own:
            claimed = sorted({*claimed, *(i for i, member in enumerate(members) if not self.is_miss(member))})
        kind = next(iter(self.inner.values()))[1] if self.inner else self.kind
        self.recorder.missed_far_list(kind, id(self.sprite), self.box, without(list(map(id, members[:end])), claimed),
                                      without(self.boxes[:end], claimed))

    def claim(self, member: Any, box: Any, is_hit: bool) -> None:
        recorder, by, pair = self.recorder, self.recorder.place(), (self.sprite, member)
        if member is self.sprite:
            return
        if not is_hit and not self.is_miss(member):
            return recorder.count(by, False, OWN_CALLBACK)
        a, b = (self.seen.get(id(one)) or recorder.watch(recorder.see, one) for one in pair)
        if not a or not b:
            return recorder.count(by, is_hit, UNREADABLE, (self.box, box))
        kind = self.inner[id(member)][1] if id(member) in self.inner else self.kind
        rects = None if self.collided else (None, value_of(self.box), None, value_of(box))
        recorder.claims.append(Claim(is_hit, by, recorder.see_again(a), recorder.see_again(b), rects, None, kind))
        for (actor, _), one in zip((a, b), pair) if kind == "pixels" else ():
            recorder.stage.use_mask(actor, actor.read(one, "mask"))
        if is_hit and rects:
            recorder.fresh_hit = (by, rects[1], rects[3])


def kind_of_test(test: Any) -> str:
    """For one of pygame.sprite's collide_ functions, or an object of its two classes."""
    name = getattr(test, "__name__", type(test).__name__)
    return "pixels" if "mask" in name else "shape" if "circle" in name else "box"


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
                    pass  # As in Recorder.watch. A test of what goes unrecorded here is counted as unjudged.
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
            if recorder.muted or len(given) != len(args) + len(options):
                return original(*args, **options)
            test = recorder.watch(GroupTest, recorder, sprite, given.get("group"), collided)
            if test is None:  # The group may be an iterator. Then only the tests inside can be seen.
                claims_before = len(recorder.claims)
                answer = original(*args, **options)
                if len(recorder.claims) == claims_before and (answer or collided):
                    recorder.watch(recorder.count_test, bool(answer), UNREADABLE, sprite)
                return answer
            # Only the test itself is muted if it can be, since a sprite's kill() may make tests of its own.
            is_muted = False
            if collided is None and type(given["sprite"].rect) in RECTS:
                given["sprite"] = BareSprite(given["sprite"].rect)
            elif test.is_own or (collided and given.get("dokill")):
                given["collided"] = test.callback
            else:
                is_muted = True
            recorder.muted += is_muted
            try:
                answer = original(**given)
            finally:
                recorder.muted -= is_muted
            hits = answer if not stops_at_hit else [] if answer is None else [answer]
            recorder.fresh_hit = None
            recorder.watch_test(lambda _: test.finish(hits, stops_at_hit), bool(hits))
            return answer
        return hooked
    return wrap


def hook_python_parts(recorder: Recorder) -> None:
    sprite = pygame.sprite
    for name in "flip", "update":
        hook(pygame.display, name, observed(recorder, recorder.ended_frame))
    for name in "get", "poll", "wait":
        hook(pygame.event, name, observed(recorder, recorder.exemptions.got_events))
    hook(pygame.mouse, "get_pos", observed(recorder, recorder.exemptions.got_mouse))
    hook(pygame.mask, "from_surface", observed(recorder, recorder.made_mask))
    hook(sprite.Sprite, "__init__", observed(recorder, lambda _, self, *__: recorder.stage.actor(self)))
    for group in sprite.AbstractGroup, sprite.RenderUpdates, sprite.LayeredUpdates, sprite.LayeredDirty:
        hook(group, "draw", observed(
            recorder, lambda _, self, surface, *__, **___: recorder.drew_sprites(surface, self.sprites()), True))
    hook(sprite.AbstractGroup, "clear", observed(recorder, lambda *_, **__: None, True))
    hook(sprite, "spritecollide", group_test(recorder, False))
    hook(sprite, "spritecollideany", group_test(recorder, True))

    def pair_test(kind: str) -> Callable[[Function], Function]:
        def wrap(original: Function) -> Function:
            def hooked(*args: Any, **options: Any) -> Any:
                recorder.muted += 1
                try:
                    answer = original(*args, **options)
                finally:
                    recorder.muted -= 1
                recorder.inner = (bool(answer), kind)
                if not recorder.muted:
                    a, b = (*args, *options.values())[-2:]
                    recorder.watch_test(recorder.tested_sprites, bool(answer), a, b, kind, kind == "pixels")
                return answer
            return hooked
        return wrap

    for name in "collide_rect", "collide_circle", "collide_mask":
        hook(sprite, name, pair_test(kind_of_test(getattr(sprite, name))))
    for ratio_test in sprite.collide_rect_ratio, sprite.collide_circle_ratio:
        hook(ratio_test, "__call__", pair_test(kind_of_test(ratio_test)))


def hook_c_parts(recorder: Recorder) -> None:
    # Games call colliderect and blit hundreds of times a frame, so each has its usual case written out.
    places, nowhere, plain_rect, caller = recorder.latest_places, ("", None), pygame.Rect, sys._getframe

    def colliderect(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            takes_one = len(args) == 1 and not options
            answer = original(self, args[0]) if takes_one else original(self, *args, **options)
            if recorder.muted:
                recorder.inner = (answer, "box")
                return answer
            margin = recorder.margin
            if answer or options or original(self.inflate(margin, margin), args[0] if takes_one else args):
                args += tuple(options.values())
                recorder.watch_test(recorder.tested_rects, bool(answer), self, args[0] if len(args) == 1 else args)
                return answer
            try:
                other, frame, far, recorder.fresh_hit = args[0], caller(1), recorder.far.rects, None
                by, code = places.get(frame.f_lasti, nowhere)
                are_plain = type(self) is plain_rect and type(other) is plain_rect
                if are_plain and code is frame.f_code and len(far) <= MAX_PENDING:
                    far.append((len(recorder.claims), by, self, self.copy(), other, other.copy()))
                else:
                    recorder.missed_far(self, args)
            except Exception:
                pass  # As in Recorder.watch.
            return answer
        return hooked

    def collidepoint(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            answer = original(self, *args, **options)
            if not recorder.muted and (answer or original(recorder.around(self), *args, **options)):
                recorder.watch_test(recorder.tested_point, bool(answer), self, *args, *options.values())
            return answer
        return hooked

    def counted(name: str, is_hit: Callable[[Any], bool]) -> Function:
        return lambda answer, self, *_, **__: recorder.count_test(is_hit(answer), f"{name} is not recorded", self)

    def mask_test(is_hit: Callable[[Any], bool]) -> Callable[[Function], Function]:
        def wrap(original: Function) -> Function:
            def hooked(*args: Any, **options: Any) -> Any:
                answer = original(*args, **options)
                recorder.inner = (is_hit(answer), "pixels")
                if not recorder.muted:
                    recorder.watch_test(lambda hit: recorder.tested_masks(hit, *args, **options), is_hit(answer))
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
            if len(args) == 2 and not options and not recorder.muted:
                source, dest = args
                answer = original(self, source, dest)
                try:
                    frame = caller(1)
                    place, code = places.get(frame.f_lasti, nowhere)
                    recorder.drew(self, place if code is frame.f_code else recorder.place(), source, dest)
                except Exception:
                    pass  # As in Recorder.watch.
                return answer
            answer = original(self, *args, **options)
            if not recorder.muted:
                try:
                    recorder.drew(self, recorder.place(), *args, **options)
                except Exception:
                    pass  # As in Recorder.watch.
            return answer
        return hooked

    def blits(original: Function) -> Function:
        def each(target: Any, place: Any, items: Iterable[Any]) -> Iterable[Any]:
            for item in items:  # One at a time, because a generator may reuse its Rect or its surface.
                if isinstance(item, (list, tuple)):
                    recorder.watch(recorder.drew, target, place, *item)
                yield item

        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            items: Any = args[0] if args else options.get("blit_sequence")
            if not recorder.muted and (isinstance(items, (list, tuple)) or hasattr(items, "__next__")):
                items = each(self, recorder.watch(recorder.place), items)
                args, options = ((items, *args[1:]), options) if args else ((), {**options, "blit_sequence": items})
            return original(self, *args, **options)
        return hooked

    def list_test(first: bool, of_dict: bool) -> Function:
        def tested(_: bool, rect: Any, args: Any, options: dict[str, Any]) -> None:
            # The keywords' names differ between pygames, but only `values` is no collection.
            others = args[0] if args else next(value for name, value in options.items() if name != "values")
            if of_dict:
                others = list(others.values() if (args[1] if len(args) > 1 else options.get("values")) else others)
            recorder.tested_list(rect, others, first)

        def observer(answer: Any, rect: Any, *args: Any, **options: Any) -> None:
            is_hit = answer >= 0 if isinstance(answer, int) else bool(answer)
            recorder.watch_test(tested, is_hit, rect, args, options)
        return observer

    hook_c_type(pygame.Surface, "blit", blit)
    for name in "blits", "fblits":
        hook_c_type(pygame.Surface, name, blits)
    for rect in RECTS:
        hook_c_type(rect, "colliderect", colliderect)
        for suffix in "", "all":
            hook_c_type(rect, "collidelist" + suffix, observed(recorder, list_test(not suffix, False)))
            hook_c_type(rect, "collidedict" + suffix, observed(recorder, list_test(not suffix, True)))
        hook_c_type(rect, "collidepoint", collidepoint)
        for name in "clipline", "collideobjectsall":
            hook_c_type(rect, name, observed(recorder, counted(name, bool)))
        hook_c_type(rect, "collideobjects", observed(recorder, counted("collideobjects", lambda it: it is not None)))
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
        recorder = pygame._hitlens_recorder = Recorder(path)
        RECTS.update((pygame.Rect, getattr(pygame, "FRect", pygame.Rect)))
        hook_python_parts(recorder)
        unsafe = why_c_types_are_unsafe()
        if unsafe:
            recorder.lose(f"{unsafe}, so plain blits and the tests of Rect and Mask are not recorded")
            say(recorder.lost[0])
        else:
            hook_c_parts(recorder)
        atexit.register(recorder.at_exit)
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=recorder.leave_parent)
    return pygame._hitlens_recorder  # type: ignore[no-any-return]


_recorder = _start()


def show(sprite: Any) -> None:
    """Puts an object with `image` and `rect` in this tick, for a game that draws it some other way."""
    if _recorder and not _recorder.stopped:
        _recorder.explicit_call("show", [sprite], _recorder.drew_sprites, None, [sprite])


def hit(a: Any, b: Any, kind: str | None = None) -> None:
    """Says that the game's own test found two objects, each with `image` and `rect`, to collide.

    `kind` is what it tested: "box", "shape" or "pixels".
    """
    if _recorder and not _recorder.stopped:
        _recorder.explicit_claim(True, a, b, kind)


def miss(a: Any, b: Any, kind: str | None = None) -> None:
    """Says that it found them not to. Unless it is of a box or a shape, this overrules a hit at the same positions."""
    if _recorder and not _recorder.stopped:
        _recorder.explicit_claim(False, a, b, kind)


def note(text: object) -> None:
    """Adds a line of text to this tick."""
    if _recorder and not _recorder.stopped:
        _recorder.notes.append(str(text).encode(errors="replace").decode())


def tick() -> None:
    """Ends a tick. From the first call on, display.flip() and update() no longer do."""
    if _recorder:
        _recorder.ticks_by_hand = True
        _recorder.end_tick()
