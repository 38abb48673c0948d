"""The misses whose boxes were far apart. They matter only after a long step, which is known at the tick's end.

So they are kept in a cheap form, and hold no sprite, which would then live longer than the game means it to.
"""

from __future__ import annotations

import collections
from typing import Any, Collection, NamedTuple

from .common import MAX_PENDING, MAX_STEP, Rect, touching
from .owners import Found, Owner, Owners
from .sides import Side, Sides, Test, box_of
from .sites import Site
from .sprites import Sprite, Sprites

SLACK = 32  # How far a Rect may lie off the path of its art.
LONGEST = 4 * MAX_STEP  # A longer path is most likely a jump.


def is_object(owner: Owner | None) -> bool:
    return owner is not None and owner.anchor is not None


def long_paths(sprites: Sprites) -> dict[Sprite, Any]:
    """The boxes within which sprites may have met a picture, though they were far apart when they were tested."""
    now, before, two_before = sprites.now, sprites.before, sprites.two_before
    gone = [sprite for sprite in before.keys() - now.keys() if not sprites.is_backdrop(before[sprite].art) and (
        sprite.has_moved or (sprite not in two_before and is_object(before[sprite].owner)))]
    paths = {}
    for sprite in (*sprites.long_steps, *sprites.earlier_long_steps, *sorted(gone, key=lambda sprite: sprite.id)):
        draws = [draw for draw in (two_before.get(sprite), before.get(sprite), now.get(sprite)) if draw]
        path = Rect(draws[0].box()).unionall([draw.box() for draw in draws])
        if len(draws) == 1:  # It went before it took any step, and may have taken its first in any direction.
            paths[sprite] = path.inflate(2 * MAX_STEP, 2 * MAX_STEP)
        else:  # A game that draws first tests it a step further on.
            paths[sprite] = path.union(path.move(draws[-1].x - draws[-2].x, draws[-1].y - draws[-2].y))
    return paths


class Run(NamedTuple):
    """One thing that missed several others. Each is a Rect, its owner or a sprite's id, with its box at the time."""

    at: int  # The number of tests before it.
    site: Site
    by: str
    kind: str | None
    one: Any
    box: Any
    others: list[Any]
    boxes: list[Any]
    left_out: Collection[int] = ()  # The indices of those that are no far misses.


class FarMisses:
    def __init__(self) -> None:
        self.runs: list[Run] = []
        self.room = 5 * MAX_PENDING  # Past that, the misses are only counted.
        self.dropped: dict[str, int] = collections.Counter()

    def add(self, run: Run) -> None:
        if self.runs and self.runs[-1].boxes is not run.boxes:  # The last may have grown since it was added.
            self.room -= len(self.runs[-1].boxes)
        if self.room < 0:
            self.dropped[run.by] += len(run.others)
        elif run.others:
            self.runs.append(run)

    def add_one(self, at: int, site: Site, kind: str | None, one: int, box: Any, other: int, other_box: Any) -> None:
        """A loop's misses make one run."""
        last = self.runs[-1] if self.runs else None
        if last and last.site is site and last.one == one and last.box == box and len(last.boxes) < self.room:
            last.others.append(other)
            last.boxes.append(other_box)
        else:
            self.add(Run(at, site, site.name, kind, one, box, [other], [other_box]))

    def has(self, by: str, box: Any) -> bool:
        rect = Rect(box)
        return any(run.by == by and (run.box == rect or rect in run.boxes) for run in self.runs)

    def along(self, paths: dict[Sprite, Any], margin: int, sides: Sides, sprites: Sprites) -> list[tuple[int, Test]]:
        """The tests in which one of the two may be a sprite with a path, and the other is near that path."""
        areas = [path.inflate(margin + SLACK, margin + SLACK) for path in paths.values()]
        if not any(touching(run.box, areas) for run in self.runs):
            return []  # As in most ticks.
        # Two long steps may cross, and leave both sprites off each other's path.
        areas = [area.unionall([areas[i] for i in touching(area, areas)]) for area in areas]
        places = [tested_places(sprite, path, sprites) for sprite, path in paths.items()]
        all_places = [place for some in places for place in some]

        def has_path(found: Found | None, box: Any) -> bool:
            if found and found.owner.sprites:
                return any(sprite in paths for sprite in found.owner.sprites)
            return bool(touching(box, all_places))

        tests = []
        for run in self.runs:
            near = touching(run.box, areas)
            one = owner_of(run.one, sides.owners) if near else None
            takes_all = near and has_path(one, run.box)
            reached = [areas[i] for i in near] if takes_all else [place for i in near for place in places[i]]
            for i in sorted({i for rect in reached for i in touching(rect, run.boxes) if i not in run.left_out}):
                other = owner_of(run.others[i], sides.owners)
                if takes_all or has_path(other, run.boxes[i]):
                    test = Test(False, run.site, run.by, run.kind, side_of(one, run.box, run.kind, sides),
                                side_of(other, run.boxes[i], run.kind, sides))
                    test.is_far = True
                    tests.append((run.at, test))
        return tests


def tested_places(sprite: Sprite, path: Any, sprites: Sprites) -> list[Any]:
    """Where its box may have been in a test: anywhere on its path, but only at the ends of a jump."""
    if sprite not in sprites.now or max(path.size) < LONGEST:
        return [path.inflate(SLACK, SLACK)]
    draws = sprites.before.get(sprite), sprites.now[sprite]
    return [Rect(draw.box()) for draw in draws if draw]


def owner_of(key: Any, owners: Owners) -> Found | None:
    if isinstance(key, Found):
        return key
    if not isinstance(key, int):
        return owners.of_rect(key)
    owner = owners.by_id.get(key)
    sprite = owner and owner.get()
    if sprite is None:
        return None
    owners.of_sprite(sprite)
    return owners.of_rect(getattr(sprite, "rect", None))


def side_of(found: Found | None, box: Any, kind: str | None, sides: Sides) -> Side:
    """The Rect may have moved since, so the side goes by the copy."""
    side = sides.side(found, found and found.value, box_of(box), "rect" if kind == "box" else None)
    return sides.of_mask(side, None, box.size) if kind == "pixels" else side
