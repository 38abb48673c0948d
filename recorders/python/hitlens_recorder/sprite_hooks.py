"""The hooks on the tests of pygame.sprite."""

from __future__ import annotations

import math
from types import FrameType
from typing import Any

from .common import RECTS, Box, Function, centre_offset, overlaps, pygame, touching
from .far_misses import Run
from .hooking import Wrap, caller, hook, without_tests
from .peeking import peek
from .recorder import Recorder
from .sides import Side, box_of, class_of_rect, rect_of
from .testing import OWN_CALLBACK


def kind_of_test(test: Any) -> str:
    """For one of pygame.sprite's collide_ functions, or an object of its two classes."""
    name = getattr(test, "__name__", type(test).__name__)
    return "pixels" if "mask" in name else "shape" if "circle" in name else "box"


def tested_box(sprite: Any, kind: str | None, ratio: float) -> Box:
    """What one of those tests makes of a sprite."""
    rect = sprite.rect
    if kind == "shape":
        radius = ratio * (peek(sprite, "radius") or math.hypot(rect.w, rect.h) / 2)
        return rect.centerx - radius, rect.centery - radius, 2 * radius, 2 * radius
    return box_of(rect if ratio == 1 else rect.inflate(rect.w * ratio - rect.w, rect.h * ratio - rect.h),
                  class_of_rect(rect))


def side_of(recorder: Recorder, sprite: Any, kind: str | None, ratio: float = 1) -> Side:
    sides = recorder.sides
    form = "rect" if kind == "box" else "circle" if kind == "shape" else None
    is_own_rect = ratio == 1 and form != "circle"
    side = sides.of_sprite(sprite, tested_box(sprite, kind, ratio), form, None if is_own_rect else ())
    return with_mask(recorder, side, sprite) if kind == "pixels" else side


def with_mask(recorder: Recorder, side: Side, sprite: Any) -> Side:
    mask = recorder.owners.of(sprite).read(sprite, "mask")
    return recorder.sides.of_mask(side, mask, (0, 0) if mask is None else None)


class BareSprite:
    """Stands for a sprite in pygame's loop over a group, which then calls the unhooked colliderect."""

    def __init__(self, rect: Any) -> None:
        self.rect = self
        colliderect = type(rect).colliderect
        self.colliderect = getattr(colliderect, "__wrapped__", colliderect).__get__(rect)


class GroupTest:
    """One call of spritecollide or spritecollideany."""

    def __init__(self, recorder: Recorder, frame: FrameType, sprite: Any, group: Any, collided: Any) -> None:
        """Notes the sprite and those near it as they are now, since kill() may change them."""
        self.recorder, self.sprite, self.collided = recorder, sprite, collided
        self.site = site = recorder.sites.of_game(frame)
        self.members = members = group.sprites() if isinstance(group, pygame.sprite.AbstractGroup) else list(group)
        self.box, (self.ids, self.boxes) = rect_of(sprite.rect), recorder.testing.members_of(group, members)
        self.near = touching(recorder.testing.around(self.box, site), self.boxes)
        self.sample = site.far_count % len(members) if len(self.near) < len(members) and site.takes_sample() else -1
        self.sample = -1 if self.sample in self.near else self.sample
        self.is_own = bool(collided) and getattr(collided, "__module__", None) != "pygame.sprite"
        self.kind = "box" if not collided else None if self.is_own else kind_of_test(collided)
        self.ratio = 1 if self.is_own else getattr(collided, "ratio", 1)
        self.looked_at = sorted([*self.near, self.sample]) if self.sample >= 0 else self.near
        tested = [sprite] + [members[i] for i in self.looked_at] if self.looked_at else []
        self.sides = {id(one): side_of(recorder, one, self.kind, self.ratio) for one in tested}
        self.inner: dict[int, Any] = {}  # By the member's id: the last of pygame's tests in a callback.

    def callback(self, a: Any, b: Any) -> Any:
        self.recorder.thread.inner = None
        answer = without_tests(self.recorder, self.collided, a, b)
        inner = self.recorder.thread.inner
        if inner:
            has_rects = inner[2] and (answer or id(b) in self.sides) and type(inner[2][0]) in RECTS
            self.inner[id(b)] = (*inner[:2], [(rect, box_of(rect, type(inner[2][0]))) for rect in inner[2]]
                                 if has_rects else None)
        return answer

    def is_miss(self, member: Any) -> bool:
        """The game's own callback may refuse for any reason. It is a miss only if a test inside said so."""
        return not self.is_own or not self.inner.get(id(member), (True,))[0]

    def finish(self, frame: FrameType, hits: list[Any], stops_at_hit: bool) -> None:
        members, hit_ids, testing = self.members, set(map(id, hits)), self.recorder.testing
        found = [i for i in self.near if id(members[i]) in hit_ids]
        if len(found) < len(hit_ids):  # A circle or a callback may hit beyond the near ones.
            found = [i for i, member in enumerate(members) if id(member) in hit_ids]
        end = found[0] + 1 if found and stops_at_hit else len(members)
        claimed = sorted({*self.looked_at, *found}) if found else self.looked_at
        testing.fresh_hit = None
        for i in claimed:
            if i < end and members[i] is not self.sprite:
                self.claim(frame, members[i], id(members[i]) in hit_ids, i == self.sample)
        if self.is_own:
            claimed = sorted({*claimed, *(i for i, member in enumerate(members) if not self.is_miss(member))})
        kind = next(iter(self.inner.values()))[1] if self.inner else self.kind
        testing.far.add(Run(len(testing.tests), self.site, self.site.name, kind, id(self.sprite), self.box, self.ids,
                            self.boxes if end == len(members) else self.boxes[:end], set(claimed)))

    def claim(self, frame: FrameType, member: Any, is_hit: bool, is_far: bool) -> None:
        recorder, pair = self.recorder, (self.sprite, member)
        if not is_hit and not self.is_miss(member):
            return None if is_far else recorder.testing.count(self.site.name, False, OWN_CALLBACK)
        a, b = (self.sides.get(id(one)) or side_of(recorder, one, self.kind, self.ratio) for one in pair)
        _, kind, rects = self.inner.get(id(member), (None, self.kind, None))
        if self.is_own and rects:
            a, b = self.sides_of_rects(member, a, b, rects)
        elif self.is_own and kind == "pixels":
            a, b = with_mask(recorder, a, self.sprite), with_mask(recorder, b, member)
        for side, one in zip((a, b), pair):  # The test itself may have asked a property for a newer image.
            image = recorder.owners.of(one).computed.get("image")
            side.image = side.image if image is None else recorder.pictures.art(image)
        test = recorder.testing.add(frame, self.site, is_hit, kind, a, b)
        if test:
            test.is_far = is_far and not is_hit
        return None

    def sides_of_rects(self, member: Any, a: Side, b: Side, rects: list[Any]) -> tuple[Side, Side]:
        """A callback may test the two in either order."""
        def distance(order: list[Any]) -> float:
            return sum(math.hypot(*centre_offset(side.box, box)) for side, (_, box) in zip((a, b), order) if side.box)

        first = self.recorder.owners.of_rect(rects[0][0])
        owner = first and first.owner.get()
        order = rects if owner is self.sprite else rects[::-1] if owner is member else min(rects, rects[::-1],
                                                                                           key=distance)
        a, b = (self.recorder.sides.of_sprite(one, box, "rect", rect)
                for one, (rect, box) in zip((self.sprite, member), order))
        return a, b


def group_test(recorder: Recorder, stops_at_hit: bool) -> Wrap:
    """For spritecollideany, and for spritecollide, through which groupcollide goes."""
    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            names = ("sprite", "group", "collided") if stops_at_hit else ("sprite", "group", "dokill", "collided")
            given = dict(zip(names, args), **options)
            if recorder.thread.hides_tests or len(given) != len(args) + len(options):
                answer = original(*args, **options)
                inner = recorder.thread.inner
                recorder.thread.inner = bool(answer), inner[1] if inner else "box", None
                return answer
            collided = given.get("collided")
            if hasattr(given.get("group"), "__next__") and not stops_at_hit and not given.get("dokill", True):
                given["group"] = list(given["group"])  # pygame is about to use all of it up.
            try:
                test = None if hasattr(given["group"], "__next__") else GroupTest(
                    recorder, caller(1), given["sprite"], given["group"], collided)
            except Exception:
                test = None  # pygame is about to refuse them, or else only the tests inside can be seen.
            if test is None:
                return untraced_group_test(recorder, caller(1), original, given)
            # Only the test itself is muted if it can be, since a sprite's kill() may make tests of its own.
            if collided is None and type(given["sprite"].rect) in RECTS:
                answer = original(**{**given, "sprite": BareSprite(given["sprite"].rect)})
            elif test.is_own or (collided and given.get("dokill")):
                answer = original(**{**given, "collided": test.callback})
            else:
                answer = without_tests(recorder, original, **given)
            hits = answer if not stops_at_hit else [] if answer is None else [answer]
            recorder.watch_test(test.finish, caller(1), bool(hits), hits, stops_at_hit)
            return answer
        return hooked
    return wrap


def untraced_group_test(recorder: Recorder, frame: FrameType, original: Function, given: dict[str, Any]) -> Any:
    tests_before = len(recorder.testing.tests)
    answer = original(**given)
    if len(recorder.testing.tests) == tests_before and (answer or given.get("collided")):
        recorder.testing.count(recorder.sites.of_game(frame).name, bool(answer), OWN_CALLBACK)
    return answer


def pair_test(recorder: Recorder, kind: str) -> Wrap:
    def tested(frame: FrameType, is_hit: bool, ratio: float, a: Any, b: Any) -> None:
        testing, site = recorder.testing, recorder.sites.of_game(frame)
        box_a, box_b = rect_of(a.rect), rect_of(b.rect)
        is_far = not is_hit and not overlaps(testing.around(box_a, site), box_b)
        if is_far and not site.takes_sample():
            return testing.far.add_one(len(testing.tests), site, kind, id(a), box_a, id(b), box_b)
        test = testing.add(frame, site, is_hit, kind, side_of(recorder, a, kind, ratio),
                           side_of(recorder, b, kind, ratio))
        if test:
            test.is_far = is_far

    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            recorder.thread.inner = None
            answer = without_tests(recorder, original, *args, **options)
            inner: Any = recorder.thread.inner
            recorder.thread.inner = bool(answer), kind, inner[2] if inner else None
            if not recorder.thread.hides_tests:
                *test, a, b = *args, *options.values()
                recorder.thread.inner = None  # It would keep the Rects.
                recorder.watch_test(tested, caller(1), bool(answer), bool(answer), test[0].ratio if test else 1, a, b)
            return answer
        return hooked
    return wrap


def hook_sprite_tests(recorder: Recorder) -> None:
    sprite = pygame.sprite
    hook(sprite, "spritecollide", group_test(recorder, False))
    hook(sprite, "spritecollideany", group_test(recorder, True))
    for name in "collide_rect", "collide_circle", "collide_mask":
        hook(sprite, name, pair_test(recorder, kind_of_test(getattr(sprite, name))))
    for ratio_test in sprite.collide_rect_ratio, sprite.collide_circle_ratio:
        hook(ratio_test, "__call__", pair_test(recorder, kind_of_test(ratio_test)))
