"""From a tick's tests to its claims: those that are tied to two sprites, less the misses that nothing could come of."""

from __future__ import annotations

import contextlib
import math
from typing import Any

from .common import MAX_STEP, Point, Rect, overlaps
from .far_misses import long_paths
from .meaning import code_entry
from .sides import Claim, Placed, Side, Spot, Test
from .sprites import Sprites
from .testing import UNREADABLE, Testing
from .ties import Ties, Untied

MOST_DESCRIBED = 1000  # A reader keeps no more.
REACH_TICKS = 120  # How long a site keeps a wide margin after its art last lay far off its boxes.


class Claims:
    def __init__(self, testing: Testing, sprites: Sprites, ties: Ties) -> None:
        self.testing, self.sprites, self.ties = testing, sprites, ties
        self.paths: dict[Spot, Any] = {}
        self.last_far = testing.far
        self.lines: set[str] = set()  # The places that have had a claim.
        self.described: set[tuple[str, tuple[str, str]]] = set()  # The places and layers that have had an entry.
        self.code: list[dict[str, Any]] = []  # This tick's `test_code`.
        self.near: list[Placed] = []  # Sides of misses that are left out, which the tick should have all the same.

    def tests_that_count(self) -> list[Test]:
        """With the far misses that matter, and without the hits that decided nothing."""
        testing = self.testing
        tests, far = testing.tests, testing.far
        for run in far.runs:
            testing.clear[run.by] += len(run.boxes) - sum(i < len(run.boxes) for i in run.left_out)
        paths = long_paths(self.sprites) if far.runs else None
        if paths:
            found = far.along(paths, testing.margin, testing.sides, self.sprites)
            for _, test in found:
                testing.clear[test.by] -= 1
            if found:  # The sort is stable, so each far miss comes before the test that followed it.
                tests = [test for _, test in sorted([*found, *enumerate(tests)], key=lambda entry: entry[0])]
            for by, times in far.dropped.items():
                testing.count(by, False, "too many tests in one tick to follow a long step", times)
        else:
            for by, times in far.dropped.items():
                testing.clear[by] += times
        if testing.pixel_filters or testing.redraw_filters:
            for test in tests:
                if test.hit and test.by in testing.pixel_filters:
                    testing.count(test.by, True, testing.pixel_filters[test.by])
            tests = [test for test in tests
                     if not (test.hit and (test.by in testing.pixel_filters or test.by in testing.redraw_filters))]
        return tests

    def settle(self) -> list[Claim]:
        self.ties.start_tick()
        self.paths, self.near, self.code = {}, [], []
        tests, claims = self.tests_that_count(), []
        may_redraw = self.testing.exemptions.updated or self.testing.exemptions.redraw_places
        for test, following in zip(tests, [*tests[1:], None]):
            is_filter = following and following.offset and share_with_masks(test, following)
            if may_redraw and self.is_redraw(test):
                continue
            try:
                claim = self.claim_of(test)
            except Untied as untied:
                if test.is_far:
                    self.testing.clear[test.by] += 1
                else:  # Before a Mask test, a box's hit is no verdict.
                    self.testing.count(test.by, test.hit and not is_filter, untied.args[0])
            except Exception:  # Such as for a position that is nan, or beyond any Rect.
                self.testing.count(test.by, test.hit, UNREADABLE)
            else:
                if claim:
                    self.describe(test, claim)
                    claims += [claim] if claim.hit else [*self.start_of(test, claim), claim]
        self.last_far = self.testing.far
        for placed in [side for claim in claims for side in (claim.a, claim.b)] + self.near:
            if placed.sprite.shape_tick != self.sprites.tick:
                self.sprites.admit(placed.sprite, placed.art, placed.x, placed.y)
                self.note_shape(placed)
        return with_own_names(claims)

    def describe(self, test: Test, claim: Claim) -> None:
        key = claim.by, (claim.a.sprite.layer, claim.b.sprite.layer)
        if test.askers and key not in self.described and len(self.described) < MOST_DESCRIBED:
            self.described.add(key)
            classes = tuple(side.found.owner.cls if side.found else None for side in (test.a, test.b))
            with contextlib.suppress(Exception):  # The role is then guessed from the sprites alone.
                self.code.append(code_entry(*key, test.askers, classes))

    def clear_counts(self) -> list[dict[str, Any]]:
        """A line with no claim tests the mouse or the view, which are no collisions."""
        return [{"by": by, "misses": count} for by, count in self.testing.clear.items() if count and by in self.lines]

    def start_of(self, test: Test, claim: Claim) -> list[Claim]:
        """A wall that is never drawn is not in the last tick, so the audit could not sweep a long step through it.

        It does sweep from one miss of a tick to the next, so the last tick's far miss is given again.
        """
        for wall, side, mover in (claim.a, test.a, claim.b), (claim.b, test.b, claim.a):
            old = self.sprites.before.get(mover.sprite)
            is_new = wall.sprite not in self.sprites.before and wall.sprite not in self.sprites.now
            if is_new and old and side.box and self.last_far.has(test.by, side.box):
                if not overlaps(Rect(old.box()), (wall.x, wall.y, wall.art.w, wall.art.h)):
                    return [claim._replace(a=wall, b=mover._replace(art=old.art, x=old.x, y=old.y))]
        return []

    def is_redraw(self, test: Test) -> bool:
        exemptions, a, b = self.testing.exemptions, test.a, test.b
        if not a.box or not b.box:
            return False
        is_owned = any(side.found and (side.found.owner.anchor or side.found.owner.draws) for side in (a, b))
        return not is_owned and exemptions.is_redraw(test.by, a.box, b.box)

    def claim_of(self, test: Test) -> Claim | None:
        # A Rect of no size hits nothing, as when a hitbox is tested before it is first placed.
        is_empty = any(side.form == "rect" and side.box and 0 in side.box[2:] for side in (test.a, test.b))
        if not test.hit and (is_empty or self.is_clear_of_scenery(test)):
            self.testing.clear[test.by] += 1
            return None
        tied = self.ties.tie(test)
        if tied is None:
            return None
        a, b, shift = tied
        first, second = placed_of(test.a, a, shift), placed_of(test.b, b, shift)
        self.note_reach(test)
        # A line's first miss is kept however clear it is, so that the recording shows that the test ran.
        is_first = test.by not in self.lines
        self.lines.add(test.by)
        if not test.hit and not is_first and not overlaps(self.path_of(a), self.path_of(b)):
            if test.is_far or not test.offset:
                for spot in first, second:
                    # A wall is there before it is hit, and a trail shows a hitbox between tests.
                    is_new = not test.is_far and spot.sprite not in self.sprites.now
                    if is_new or (spot.sprite.shape is None and spot.sprite.has_moved):
                        self.near.append(spot)
                self.testing.clear[test.by] += 1
                return None
        if test.hit and test.a.box and test.b.box and isinstance(sum(test.a.box + test.b.box), float):
            a, b = one_pixel_deep(test.a.box, test.b.box, a, b)
            first, second = placed_of(test.a, a, shift), placed_of(test.b, b, shift)
        return Claim(test.hit, test.by, test.kind, first, second)

    def is_clear_of_scenery(self, test: Test) -> bool:
        """Most near misses are of a sprite and the tiles around it, which need not be found to see that."""
        for side, other in (test.a, test.b), (test.b, test.a):
            if other.found is None and other.box in self.ties.old_boxes and side.found and not test.is_far:
                spot, reach = self.ties.owned(side), 2 * test.site.reach_of_scenery
                if spot and other.box and self.ties.shift_of(side, spot) == (0, 0) and test.by in self.lines:
                    self.ties.boxes.add(other.box)
                    return not overlaps(self.path_of(spot).inflate(reach, reach), other.box)
        return False

    def note_reach(self, test: Test) -> None:
        site, tick, reach = test.site, self.sprites.tick, test.a.reach + test.b.reach
        for side in test.a, test.b:
            if side.found is None and side.reach > site.reach_of_scenery:
                site.reach_of_scenery = min(math.ceil(side.reach), MAX_STEP)
        if reach >= site.reach or tick > site.reach_tick + REACH_TICKS:
            site.reach, site.reach_tick = min(math.ceil(reach), 1 << 24), tick

    def note_shape(self, placed: Placed) -> None:
        """A sprite keeps the first shape of its last tick with a test."""
        sprite, sprites = placed.sprite, self.sprites
        draw = sprites.now[sprite]
        is_changed = not sprite.is_tested and sprites.is_backdrop(draw.art)
        sprite.is_tested = True
        if placed.shape and sprite.shape_tick != sprites.tick and (draw.art.w, draw.art.h) == (placed.art.w,
                                                                                               placed.art.h):
            is_changed |= sprite.shape != placed.shape
            sprite.shape, sprite.shape_tick = placed.shape, sprites.tick
        if is_changed:
            sprites.restyled[sprite] = None

    def path_of(self, spot: Spot) -> Any:
        """The box that it has been in since the last tick, or will be by the time that it is drawn."""
        path = self.paths.get(spot)
        if path is None:
            path = self.paths[spot] = Rect(spot.x, spot.y, math.ceil(spot.art.w) or 1, math.ceil(spot.art.h) or 1)
            before, now = self.sprites.before.get(spot.sprite), self.sprites.now.get(spot.sprite)
            # A game that tests first and moves afterwards tests the step of the tick before.
            tests_first = before and now and (before.x, before.y) == spot[2:] != (now.x, now.y)
            for draw in before, now, self.sprites.two_before.get(spot.sprite) if tests_first else None:
                if draw:
                    path.union_ip(draw.box())
        return path


def share_with_masks(test: Test, following: Test) -> bool:
    """If a box's hit is followed by a test of Masks at the same offset, each learns what the other knows."""
    if not (test.hit and following.offset and test.a.box and test.b.box and not test.offset):
        return False
    for a, b in (test.a, test.b), (test.b, test.a):
        assert a.box and b.box
        if max(abs(b.box[i] - a.box[i] - following.offset[i]) for i in (0, 1)) <= 1:
            for by_box, by_mask in (a, following.a), (b, following.b):
                by_mask.box, by_box.mask = by_box.box, by_box.mask or by_mask.mask
                if by_box.found and not (by_mask.found and by_mask.found.owner.draws):
                    by_mask.take_owner_of(by_box)
            return True
    return False


def one_pixel_deep(box_a: Any, box_b: Any, a: Spot, b: Spot) -> tuple[Spot, Spot]:
    """Boxes with fractions can overlap by less than a pixel, which no picture can."""
    for axis, name in enumerate("xy"):
        for first, second in (box_a, box_b), (box_b, box_a):
            end = first[axis] + first[axis + 2]
            if second[axis] < end and math.floor(end) == math.floor(second[axis]):
                if first is box_a:
                    a = a._replace(**{name: getattr(a, name) + 1})
                else:
                    b = b._replace(**{name: getattr(b, name) + 1})
    return a, b


def placed_of(side: Side, spot: Spot, shift: Point) -> Placed:
    """It is kept in the side, with how far the art reaches beyond the box."""
    if side.placed and side.placed_from == (spot, shift):
        return side.placed
    shape: Any = None
    if side.box:
        x, y, w, h = side.box
        left, top = x + shift[0] - spot.x, y + shift[1] - spot.y
        side.reach = max(0, left, top, spot.art.w - left - w, spot.art.h - top - h)
        if side.form and w > 0 and h > 0:
            is_whole = not isinstance(left + top + w + h, float)
            shape = (side.form, left, top, w, h) if is_whole else (side.form, *(round(n, 3) for n in (left, top, w, h)))
    side.placed = Placed(*spot, shape, side.mask.threshold if side.mask and not side.form else 1)
    side.placed_from = spot, shift
    return side.placed


def with_own_names(claims: list[Claim]) -> list[Claim]:
    """One line cannot both hit and miss a pair, so it holds two tests. Under one name, the miss would overrule."""
    def key(claim: Claim) -> Any:
        return claim.by, frozenset((placed.sprite, placed.x, placed.y) for placed in (claim.a, claim.b))

    missed = {claim.a.sprite.id + claim.b.sprite.id for claim in claims if not claim.hit}  # A quick first filter.
    hits = {key(claim) for claim in claims if claim.hit and claim.a.sprite.id + claim.b.sprite.id in missed}
    return [claim._replace(by=claim.by + "#2") if not claim.hit and claim.kind in ("box", "shape")
            and key(claim) in hits else claim for claim in claims] if hits else claims
