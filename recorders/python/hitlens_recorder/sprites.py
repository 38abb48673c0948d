"""Gives each draw of a tick its sprite, so that a thing keeps its id from tick to tick."""

from __future__ import annotations

import collections
import itertools
from typing import Any

from . import names
from .camera import Camera
from .canvases import Draw
from .common import MAX_STEP, Box
from .owners import Owner
from .pictures import TEXT, Art

MOST_PARTS = 8  # Pictures that one line draws for one owner.
NEAR_STEPS = range(4, 49)  # A miss counts as near for steps up to the longest recent one, kept within this range.


class Sprite:
    __slots__ = ("id", "layer", "shape", "shape_tick", "is_tested", "has_moved", "longest_step", "written")
    ids = itertools.count(1)

    def __init__(self, layer: str) -> None:
        self.id, self.layer = next(self.ids), layer
        self.shape: Any = None  # What the game last tested, from the picture's corner.
        self.shape_tick = -1
        self.is_tested = self.has_moved = False
        self.longest_step = 0.0  # Along both axes together, and without its jumps.
        self.written: dict[str, Any] = {}  # Its keys as the recording has them.


class Sprites:
    def __init__(self) -> None:
        self.two_before: dict[Sprite, Draw] = {}
        self.before: dict[Sprite, Draw] = {}
        self.now: dict[Sprite, Draw] = {}  # From the bottom up.
        self.undrawn: dict[Sprite, Draw] = {}  # Those that are in this tick only because they were tested.
        self.camera = Camera()
        self.scroll = (0, 0)
        self.view: Box | None = None  # In the world.
        self.large = float("inf")  # A picture of this area is a backdrop.
        self.tick = -1
        # How this tick differs from the one before:
        self.restyled: dict[Sprite, None] = {}  # In order: those that are new, or have another picture or shape.
        self.moves: list[Any] = []  # As in the recording: id, x, y and so on.
        self.long_steps: dict[Sprite, float] = {}  # In pixels, across plus down.
        self.earlier_long_steps: dict[Sprite, float] = {}
        self.near_step = NEAR_STEPS[0]  # Any step over it is a long one.

    def is_backdrop(self, art: Art) -> bool:
        return art.is_scenery or art.w * art.h >= self.large

    def take(self, tick: int, shown: tuple[list[Draw], Box] | None, loose_boxes: list[Box]) -> None:
        """Starts from a tick's draws and view. With none, the screen still shows the last."""
        drawn = self.now
        if self.undrawn:
            drawn = {sprite: draw for sprite, draw in drawn.items() if sprite not in self.undrawn}
        self.tick, self.two_before, self.before, self.undrawn = tick, self.before, self.now, {}
        if shown:
            draws, (x, y, w, h) = shown
            self.large = w * h / 4 if w else self.large
            loose = self.assign(draws)
            dx, dy = self.scroll = self.camera.follow(draws, self.large, loose_boxes)
            self.view = (x + dx, y + dy, w, h) if w else None
            for draw in draws if dx or dy else ():
                draw.x += dx
                draw.y += dy
            if loose:
                self.follow(loose, draws, drawn)
            self.now = {draw.sprite: draw for draw in draws}
        else:
            self.now = dict(drawn)
        self.compare()

    def assign(self, draws: list[Draw]) -> list[Draw]:
        """Gives each draw its owner's next sprite. Returns those that are left without one."""
        tick, loose, crowded = self.tick, [], []
        for draw in draws:
            owner = draw.owner
            if owner is None:
                loose.append(draw)
                continue
            if owner.tick != tick:
                owner.tick, owner.draws, index = tick, [draw], 0
            else:
                index = len(owner.draws)
                owner.draws.append(draw)
                if index == MOST_PARTS:
                    crowded.append(owner)
            if index < len(owner.sprites):
                draw.sprite = owner.sprites[index]
            else:
                loose.append(draw)
        if not sum(map(disown_crowd, crowded)):
            return loose
        for draw in draws:
            if draw.owner:
                draw.owner.tick = -1
        return self.assign(draws)

    def follow(self, loose: list[Draw], draws: list[Draw], drawn_before: dict[Sprite, Draw]) -> None:
        """Finds sprites for the draws with no owner or a new one, which may be a Rect that is made in every tick."""
        free = [old for old in drawn_before.values()
                if not old.owner or (old.owner.tick != self.tick and self.was_passing(old))]
        still = {(old.art, old.x, old.y): old for old in free}
        rest, taken = [], set()
        for draw in loose:
            old = still.pop((draw.art, draw.x, draw.y), None)
            if old:
                take_over(draw, old)
                taken.add(old)
            else:
                rest.append(draw)
        if rest:
            self.follow_moved(rest, [old for old in free if old not in taken], draws)
        for draw in loose:
            if draw.owner:
                draw.owner.sprites.append(draw.sprite)

    def was_passing(self, old: Draw) -> bool:
        """Whether its owner was a mere Rect or list, or an object that the game made for that one tick."""
        assert old.owner
        if not old.owner.is_weak:
            return True
        earlier = self.two_before.get(old.sprite)
        return old.owner.get() is None and (earlier is None or earlier.owner is not old.owner)

    def follow_moved(self, moved: list[Draw], free: list[Draw], draws: list[Draw]) -> None:
        queues = collections.defaultdict(list)
        for old in free:
            queues[old.site].append(old)
        left = collections.Counter([draw.site for draw in moved])
        # Where most draws have a lasting owner or stand still, a new one is a new thing.
        steady = collections.Counter([draw.site for draw in draws]) - left if queues else left
        for draw in moved:
            queue = queues.get(draw.site)
            found = self.next_in_queue(queue, draw, left[draw.site], steady[draw.site] > 2) if queue else None
            left[draw.site] -= 1
            if found and (not (draw.owner and draw.owner.is_weak) or found.sprite.layer == self.layer_of(draw)):
                take_over(draw, found)
            else:
                draw.sprite = Sprite(self.layer_of(draw))

    def next_in_queue(self, queue: list[Draw], draw: Draw, draws_left: int, is_steady: bool) -> Draw | None:
        """A loop draws its things in the same order each tick, so this one is among the next few of the last tick."""
        art, best, least = draw.art, -1, float(MAX_STEP)
        for i, old in enumerate(queue[:4]):
            step = abs(old.x - draw.x) + abs(old.y - draw.y)
            is_mover = old.art is art and (old.sprite.has_moved or old.sprite not in self.two_before)
            if is_steady and not is_mover and 2 * step >= min(art.w, art.h):
                continue  # One tile has gone, and another has come.
            if old.art is not art:  # A change of size counts for more than a move.
                step += min(4 * (abs(old.art.w - art.w) + abs(old.art.h - art.h)), MAX_STEP / 2)
            if step < least:
                best, least = i, step
                if step <= 8:  # No other can be much nearer.
                    break
        # If the loop has as many things left as in the last tick, the next is the same one after a long step.
        if best < 0 and len(queue) == draws_left and queue[0].art is art:
            best = 0 if not is_steady or queue[0].sprite.has_moved else -1
        found = queue[best] if best >= 0 else None
        del queue[:best + 1]
        return found

    def layer_of(self, draw: Draw) -> str:
        source = draw.art.picture.source if draw.art.picture else ""
        layer = draw.owner.layer if draw.owner else ""
        if self.is_backdrop(draw.art) and not (draw.owner and draw.owner.anchor):
            layer = ""  # It may well be drawn at a Rect such as `viewport`.
        if source == TEXT and not (draw.owner and draw.owner.anchor):
            return "text"
        is_telling = len(layer) > 2 or layer[:1].isupper()
        return ((layer if is_telling else "") or names.subject_of_file(source) or (draw.site and draw.site.label)
                or layer or ("backdrop" if self.is_backdrop(draw.art) or not draw.site else draw.site.subject))

    def compare(self) -> None:
        """One pass serves the writer and the search for long steps."""
        self.earlier_long_steps, self.long_steps, self.restyled, self.moves = self.long_steps, {}, {}, []
        moves, old_of, near_step, longest = self.moves, self.before.get, self.near_step, 0.0
        for sprite, draw in self.now.items():
            old = old_of(sprite)
            if old is None:
                self.restyled[sprite] = None
                continue
            x, y, old_x, old_y = draw.x, draw.y, old.x, old.y
            step = (x - old_x if x > old_x else old_x - x) + (y - old_y if y > old_y else old_y - y)  # abs() is slower.
            if old.art is not draw.art:
                self.restyled[sprite] = None
            elif step:
                moves += sprite.id, x, y
            if step > 1:  # A scroll with a fraction shakes the scenery by a pixel.
                sprite.has_moved = True
                if sprite.longest_step < step <= MAX_STEP:
                    sprite.longest_step = step
                if step > near_step:
                    if sprite.is_tested or not self.is_backdrop(draw.art):
                        self.long_steps[sprite] = step
                elif step > longest:
                    longest = step
        # It falls by a pixel a tick. A jump, such as round the screen, says nothing of the next step.
        longest = max(near_step - 1, longest, *(step for step in self.long_steps.values() if step <= 2 * MAX_STEP))
        self.near_step = min(max(int(longest), NEAR_STEPS[0]), NEAR_STEPS[-1])

    def admit(self, sprite: Sprite, art: Art, x: Any, y: Any) -> None:
        """Adds a sprite that was tested and not drawn."""
        if sprite not in self.now:
            draw = self.now[sprite] = self.undrawn[sprite] = Draw(art, x, y)
            draw.sprite, old = sprite, self.before.get(sprite)
            if old is None or (old.art, old.x, old.y) != (art, x, y):
                self.restyled[sprite] = None

    def in_order(self) -> list[Sprite]:
        """Those that were not drawn lie under the backdrop."""
        order = list(self.now)
        count = len(order) - len(self.undrawn)
        return sorted(order[count:], key=lambda sprite: -sprite.id) + order[:count] if self.undrawn else order


def take_over(draw: Draw, old: Draw) -> None:
    draw.sprite = old.sprite
    if old.owner:
        old.owner.sprites, old.owner.draws = [], []


def disown_crowd(owner: Owner) -> bool:
    """One line that draws many pictures for an owner draws a level or a list, and they are not its parts."""
    site, count = collections.Counter(draw.site for draw in owner.draws).most_common(1)[0]
    if site is None or count <= MOST_PARTS:
        return False
    site.crowd_owner = owner
    for draw in owner.draws:
        if draw.site is site:
            draw.owner = draw.at = None
    owner.draws = []
    return True
