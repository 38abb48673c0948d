"""The hooks on the tests of Rect, FRect, Mask and Pygame Zero's ZRect."""

from __future__ import annotations

import math
import sys
from types import FrameType
from typing import Any, Callable

from . import peeking
from .common import RECTS, Function, Rect, Surface, overlaps, pygame
from .hooking import Wrap, caller, hook
from .recorder import Recorder
from .testing import NO_LOOP


def numbers_in(values: Any) -> list[float]:
    """pygame takes them one by one, in pairs, or all in one sequence."""
    return [number for value in values for number in (numbers_in(value) if hasattr(value, "__len__") else [value])]


def test_hook(recorder: Recorder, kind: str, observer: Function, is_hit: Callable[[Any], bool] = bool) -> Wrap:
    """Calls the observer with the caller's frame, the function's name, the verdict and the arguments."""
    def wrap(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            answer = original(self, *args, **options)
            hit = is_hit(answer)
            if recorder.thread.hides_tests:
                recorder.hide_test(caller(1), hit, kind, None)
            else:
                recorder.watch_test(lambda frame: observer(frame, original.__name__, hit, self, *args, **options),
                                    caller(1), hit)
            return answer
        return hooked
    return wrap


def hook_single_tests(recorder: Recorder, cls: type) -> None:
    testing = recorder.testing

    def colliderect(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if len(args) == 1 and not options:
                other = args[0]
                answer = original(self, other)
            else:
                answer = original(self, *args, **options)
                other = args or next(iter(options.values()))
            if recorder.thread.hides_tests:
                recorder.hide_test(caller(1), bool(answer), "box", (self, other))
                return answer
            # Some games make tens of thousands of far misses in a frame, so a loop's next one takes few steps.
            frame = caller(1)
            code, keeps_receiver, box, around, others, boxes, most = testing.loops.get(frame.f_lasti, NO_LOOP)
            if frame.f_code is code and not answer:
                kept, new = (self, other) if keeps_receiver else (other, self)
                if type(new) is Rect and box == kept and not overlaps(around, new) and len(others) < most:
                    others.append(new)
                    boxes.append(new.copy())
                    return answer
            recorder.watch_test(testing.rects, frame, bool(answer), bool(answer), self, other)
            return answer
        return hooked

    def point(frame: FrameType, name: str, is_hit: bool, rect: Any, *args: Any, **options: Any) -> None:
        args += tuple(options.values())
        x, y = (math.floor(number) for number in numbers_in(args))
        testing.shape(frame, name, is_hit, rect, args[0], (x, y, 1, 1), "point")

    hook(cls, "colliderect", colliderect)
    hook(cls, "collidepoint", test_hook(recorder, "box", point))


def hook_rect(recorder: Recorder, cls: type) -> None:
    testing = recorder.testing

    def line(frame: FrameType, name: str, is_hit: bool, rect: Any, *args: Any, **options: Any) -> None:
        x0, y0, x1, y1 = map(int, numbers_in((*args, *options.values())))
        box = min(x0, x1), min(y0, y1), abs(x1 - x0) + 1, abs(y1 - y0) + 1
        testing.shape(frame, name, is_hit, rect, None, box, "falling line" if (x1 > x0) == (y1 > y0) else "rising line")

    def many(frame: FrameType, name: str, _: bool, rect: Any, *args: Any, **options: Any) -> None:
        # The keywords' names differ between pygames, but only `values` is no collection.
        others = args[0] if args else next(value for keyword, value in options.items() if keyword != "values")
        if "dict" in name and (args[1] if len(args) > 1 else options.get("values")):
            others = others.values()
        testing.many(frame, name, rect, others, not name.endswith("all"))

    def objects(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            key: Any = options.get("key")
            rects = []
            if callable(key) and not recorder.thread.hides_tests:  # Its answers are noted, so that it runs once each.
                def noting(thing: Any) -> Any:
                    rects.append(key(thing))
                    return rects[-1]
                options["key"] = noting
            answer = original(self, *args, **options)
            if not recorder.thread.hides_tests:
                others = rects if key else args[0] if args else options["list"]
                recorder.watch_test(many, caller(1), answer not in (None, []), original.__name__, True, self, others)
            return answer
        return hooked

    def clip(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            answer = original(self, *args, **options)
            if answer and not recorder.thread.hides_tests:
                recorder.watch_test(testing.clipped, caller(1), False)
            return answer
        return hooked

    hook_single_tests(recorder, cls)
    hook(cls, "clipline", test_hook(recorder, "shape", line))
    hook(cls, "clip", clip)
    hook(cls, "collidelist", test_hook(recorder, "box", many, lambda index: bool(index >= 0)))
    for name in "collidelistall", "collidedict", "collidedictall":
        hook(cls, name, test_hook(recorder, "box", many))
    for name in "collideobjects", "collideobjectsall":
        hook(cls, name, objects)


def hook_rects_and_masks(recorder: Recorder) -> None:
    testing = recorder.testing

    def get_at(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if testing.fresh_hit and not recorder.thread.hides_tests:
                testing.read_pixel(caller(1), self)
            return original(self, *args, **options)
        return hooked

    for cls in list(RECTS):
        hook_rect(recorder, cls)
    mask = type(pygame.mask.Mask((1, 1)))
    for name in "overlap", "overlap_area":
        hook(mask, name, test_hook(recorder, "pixels", testing.masks))
    hook(mask, "overlap_mask", test_hook(recorder, "pixels", testing.masks, lambda shared: bool(shared.count())))
    for owner in Surface, mask:
        hook(owner, "get_at", get_at)


def hook_pygame_zero(recorder: Recorder) -> None:
    """Once it is imported. Its other tests go through these two."""
    cls = getattr(sys.modules.get("pgzero.rect"), "ZRect", None)
    if cls and cls not in RECTS:
        RECTS.add(cls)
        peeking.kinds.clear()
        hook_single_tests(recorder, cls)
