"""Finds the picture behind a harmful box that fits none, as when a spike's Rect is too large or lies beside it.

Judged by its own shape, such a box could never be wrong.
"""

from __future__ import annotations

import collections
import contextlib
from typing import NamedTuple

from . import names
from .by_place import Places
from .common import Box, centre_distance, shared_area
from .meaning import code_entry
from .pictures import Art
from .sides import Side, Spot, Test

HARM_WORDS = frozenset("dead die dying death hurt damage over gameover lose lost lives life health hp quit spike "
                       "spikes lava hazard hazards trap traps thorn thorns enemy enemies".split())
WALL_WORDS = frozenset("wall walls tile tiles platform platforms block blocks ground floor solid solids".split())
TAKING_WORDS = frozenset("kill remove pop score".split())
MOST_ARTS = 2000  # A game may make new ones in every frame.
MOST_TIMES = 3  # How much longer or shorter than the picture's a side of the box may be.


class Stakes(NamedTuple):
    """What a test's code says of its hits."""

    harms: bool
    only_blocks: bool


class Hazards:
    def __init__(self) -> None:
        self.tests_of: dict[Art, set[str]] = collections.defaultdict(set)  # The tests that each has been in.
        self.stakes: dict[str, Stakes] = {}  # By the test.

    def note(self, by: str, *spots: Spot) -> None:
        for spot in spots if len(self.tests_of) < MOST_ARTS else ():
            self.tests_of[spot.art].add(by)

    def stakes_of(self, test: Test) -> Stakes:
        if test.by not in self.stakes:
            entry: dict[str, list[str]] = collections.defaultdict(list)
            with contextlib.suppress(Exception):  # Without the source, only the name tells.
                entry = code_entry(test.by, ("", ""), test.askers)
            effects, called = entry["then"], entry["a_names"] + entry["b_names"]
            harms = any(names.has_word(effect, HARM_WORDS) for effect in effects if "+=" not in effect)
            is_wall = any(names.has_word(name, WALL_WORDS) for name in called)
            takes = any(names.has_word(effect, TAKING_WORDS) for effect in effects)
            self.stakes[test.by] = Stakes(harms, is_wall and not harms and not takes)
        return self.stakes[test.by]

    def is_harmful(self, test: Test, side: Side) -> bool:
        return self.stakes_of(test).harms or names.has_word(side.label, HARM_WORDS)

    def is_only_wall(self, test: Test) -> bool:
        return self.stakes_of(test).only_blocks and test.a.form == test.b.form == "rect"

    def picture_for(self, test: Test, side: Side, box: Box, victim: Spot, places: Places) -> Spot | None:
        """The one kind of picture at the box that is in no other test. Of several, the kindest to the game."""
        if not test.hit or side.form != "rect" or not self.is_harmful(test, side):
            return None
        x, y, w, h = box
        reach = max(w, h)
        found = {draw.sprite: draw for draw in places.at((x - reach, y - reach, w + 2 * reach, h + 2 * reach))
                 if draw.sprite is not victim.sprite and not draw.art.is_painted and is_like_in_size(box, draw.art)
                 and self.tests_of.get(draw.art, set()) <= {test.by}}
        # What the box lies on comes before what it lies beside.
        draws = [draw for draw in found.values() if shared_area(box, draw.box())] or list(found.values())
        if len({draw.art for draw in draws}) != 1:
            return None
        alike = [draw for draw in found.values() if draw.art is draws[0].art]
        if min(len({draw.x for draw in alike}), len({draw.y for draw in alike})) > 2:
            return None  # Spikes stand in a row. What lies all around is the floor or the sky.
        best = min(draws, key=lambda draw: centre_distance(draw.box(), victim.box()))
        return Spot(best.sprite, best.art, best.x, best.y)


def is_like_in_size(box: Box, art: Art) -> bool:
    return all(max(own, other) <= MOST_TIMES * min(own, other) for own, other in zip(box[2:], (art.w, art.h)))
