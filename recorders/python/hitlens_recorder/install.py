"""Starts the recorder."""

from __future__ import annotations

import atexit
import os

from . import draw_hooks, rect_hooks, sprite_hooks
from .common import pygame, say
from .hooking import why_c_types_are_unsafe
from .own_tests import OwnTests
from .recorder import Recorder


def install(path: str) -> Recorder:
    if not hasattr(pygame, "_hitlens"):  # A game may hold a second copy of this package under another name.
        pygame._hitlens = Recorder(path)
        set_hooks(pygame._hitlens)
    return pygame._hitlens  # type: ignore[no-any-return]


def set_hooks(recorder: Recorder) -> None:
    draw_hooks.hook_functions(recorder)
    sprite_hooks.hook_sprite_tests(recorder)
    unsafe = why_c_types_are_unsafe()
    if unsafe:
        recorder.lose(f"{unsafe}, so plain blits and the tests of Rect and Mask are not recorded")
        say(recorder.lost[0])
    else:
        draw_hooks.hook_methods(recorder)
        rect_hooks.hook_rects_and_masks(recorder)
    own_tests = OwnTests(recorder, [name for name in os.environ.get("HITLENS_TESTS", "").split(",") if name])
    recorder.before_each_tick += [lambda: rect_hooks.hook_pygame_zero(recorder), own_tests.at_tick]
    recorder.before_exit.append(own_tests.at_exit)
    rect_hooks.hook_pygame_zero(recorder)
    recorder.measure_screen()
    own_tests.start()
    atexit.register(recorder.at_exit)
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(after_in_child=recorder.leave_parent)
