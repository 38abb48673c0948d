"""The places in the game that draw or test, and what the recorder has learnt of each."""

from __future__ import annotations

import os
from types import FrameType
from typing import Any

from . import syntax
from .common import as_text, pygame
from .meaning import MOST_CALLERS, Asker, asker_at
from .pictures import Credit

# A test is named by the call from outside these files. Pygame Zero overwrites a game's __name__, which is no guide.
LIBRARIES = (pygame.sprite.collide_rect.__code__.co_filename, os.sep + "pgzero" + os.sep,
             os.path.dirname(__file__) + os.sep)
FIRST_SAMPLES = 64
SAMPLE_EVERY = 31  # It is a prime, so that each thing of a loop gets its turn.


class Site:
    """One call in the game's code."""

    def __init__(self, frame: FrameType, callee: str) -> None:
        self.code = frame.f_code
        self.name = f"{as_text(os.path.basename(self.code.co_filename))}:{frame.f_lineno}"
        # The last resort for a layer's name, such as "player" in draw_player() or Player.draw().
        function = getattr(self.code, "co_qualname", self.code.co_name).split(".")[-2:]
        self.subject = syntax.label_of([name for name in function if "<" not in name]) or self.name
        self.is_library = any(part in self.code.co_filename for part in LIBRARIES)
        self.call = syntax.running_call(frame, callee) if callee else None
        self.known_paths: dict[int, list[syntax.Path]] = {}
        self.bare_items: set[int] = set()  # The arguments that are just a loop's variable, which tells no owner.
        self.known_labels: dict[int, str] = {}
        self.split_frames = 0  # For one that shows frames: how often more of the frame was drawn after it.
        # For a site that draws:
        self.tick = -1  # The last in which it drew.
        self.crowd_owner: Any = None  # An owner that its draws lead to, and do not belong to.
        self.holder = ""  # The variable that holds its draws' owner, if the code makes that plain.
        self.forgets_locals = False  # See frames.forget_locals().
        self.failures = 0  # How many of its last draws had no owner.
        self.label = ""  # What the code calls its picture.
        self.camera_terms: list[syntax.CameraTerm] | None = None
        self.camera: tuple[int, int] | None = None  # What those came to in that tick.
        self.credit = Credit()
        # For a site that tests:
        self.reach, self.reach_tick = 0, 0  # How far its sprites' art has lately reached beyond their boxes.
        self.reach_of_scenery = 0  # The same for the boxes that have no owner, at most.
        self.far_count = 0
        self.mouse_balance = 0  # Above 0 if its points have mostly been at the mouse.
        self.keeps_receiver = True  # In a loop of `a.colliderect(b)`, it is `a` that stays the same.
        self.known_pixel_test: bool | None = None
        self.known_pixel_read: bool | None = None
        self.askers: tuple[Asker, ...] | None = None  # Its own, once that is looked for. None may be found.

    def takes_sample(self) -> bool:
        """Some misses that are far apart are looked at all the same, in case the art is not where the boxes are."""
        self.far_count += 1
        return self.far_count <= FIRST_SAMPLES or self.far_count % SAMPLE_EVERY == 0

    def is_in_pixel_test(self) -> bool:
        if self.known_pixel_test is None:
            self.known_pixel_test = self.call is not None and self.call.is_in_pixel_test()
        return self.known_pixel_test

    def may_test_pixels(self) -> bool:
        if self.known_pixel_read is None:
            self.known_pixel_read = self.call is None or self.call.may_test_pixels()
        return self.known_pixel_read

    def label_of(self, index: int) -> str:
        if index not in self.known_labels:
            self.known_labels[index] = self.call.label(index) if self.call else ""
        return self.known_labels[index]

    def paths(self, index: int, keyword: str = "") -> list[syntax.Path]:
        if index not in self.known_paths:
            self.known_paths[index] = self.call.paths(index, keyword) if self.call else []
            if self.call and self.call.is_bare_item(index, keyword):
                self.bare_items.add(index)
        return self.known_paths[index]


class Sites:
    def __init__(self) -> None:
        self.all: dict[tuple[int, int], Site] = {}  # A site holds its code, so the id is not used again.
        self.latest: dict[int, Site] = {}  # By the instruction alone, which is quicker.

    def at(self, frame: FrameType, callee: str = "") -> Site:
        """Where the frame stands. Its source is read only if the function that it calls is named."""
        site = self.latest.get(frame.f_lasti)
        if site is None or site.code is not frame.f_code:
            key = id(frame.f_code), frame.f_lasti
            site = self.all.get(key) or self.all.setdefault(key, Site(frame, callee))
            self.latest[frame.f_lasti] = site
        return site

    def of_game(self, frame: FrameType, callee: str = "") -> Site:
        """The game's own call that led here, through pygame and the recorder."""
        site = self.at(frame, callee)
        while site.is_library and frame.f_back:
            callee, frame = frame.f_code.co_name, frame.f_back
            site = self.at(frame, callee)
        return site

    def askers_of(self, site: Site, frame: FrameType) -> tuple[Asker, ...]:
        """A test's call in the game's source, and then the calls of the functions that return its verdict."""
        if site.askers is not None and not (site.askers and site.askers[0].returns):
            return site.askers
        while self.at(frame).is_library and frame.f_back:
            frame = frame.f_back
        found: tuple[Asker, ...] = ()
        callee = None
        while len(found) <= MOST_CALLERS:
            site = self.at(frame, callee or "")
            if site.askers is None:
                site.askers = asker_at(frame, callee)
            found += site.askers
            if not site.askers or not site.askers[0].returns or not frame.f_back:
                break
            callee, frame = frame.f_code.co_name, frame.f_back
        return found


def function_name(frame: FrameType) -> str:
    """As `--test` takes it. It is empty for code that cannot be a test of two things, or cannot be named."""
    code = frame.f_code
    name = getattr(code, "co_qualname", code.co_name)
    module = frame.f_globals.get("__name__")
    if module in ("__main__", "pgzero.builtins"):
        module = os.path.splitext(os.path.basename(code.co_filename))[0]
    return "" if "<" in name or code.co_argcount < 2 else as_text(f"{module}.{name}")
