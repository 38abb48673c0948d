"""The recorder as a whole: when a tick ends, what it writes, and when it has to stop."""

from __future__ import annotations

import collections
import sys
import threading
from types import FrameType
from typing import Any

from . import common
from .canvases import Canvases, Draw, flatten
from .claims import Claims
from .common import Function, as_text, pygame, say
from .drawing import Drawing
from .exemptions import Exemptions
from .owners import Owners
from .painting import Painting
from .pictures import Pictures
from .sides import Sides
from .sites import Site, Sites
from .sprites import Sprites
from .testing import UNREADABLE, Testing
from .ties import Ties
from .writer import Writer

OTHER_THREAD = "it runs in another thread than the one that shows the frames"
SPLIT_FRAMES = 2  # A call that has shown only the first part of a frame this often ends no more ticks.


class ThreadState(threading.local):
    """Only the game's thread is recorded."""

    is_the_games = False
    hides_draws = hides_tests = 1  # Above 0 inside pygame's own functions and the recorder's, too.
    inner: Any = None  # The last hidden test: its answer, its kind and its two Rects.


class Recorder:
    def __init__(self, path: str) -> None:
        self.writer = Writer(path)
        self.sites, self.pictures, self.sprites, self.exemptions = Sites(), Pictures(), Sprites(), Exemptions()
        self.owners, self.canvases = Owners(self.sites), Canvases(self.pictures)
        self.sides = Sides(self.owners, self.pictures)
        self.testing = Testing(self.sites, self.sides, self.exemptions)
        self.drawing = Drawing(self.sites, self.owners, self.pictures, self.canvases, self.testing, self.lose)
        self.painting = Painting(self.drawing)
        self.claims = Claims(self.testing, self.sprites, Ties(self.sprites, self.pictures))
        self.is_stopped = False
        self.thread = ThreadState()
        self.take_thread()
        self.foreign_tests: collections.deque[tuple[str, bool]] = collections.deque(maxlen=common.MAX_PENDING)
        self.ticks_by_hand = False
        self.is_idle_child = False  # A forked process that has ended no tick, such as a worker.
        self.window_surface: Function = lambda: None  # That of pygame-ce's Window.
        self.shown_by: set[Site] = set()  # The calls that have shown this frame.
        self.before_each_tick: list[Function] = []
        self.before_exit: list[Function] = []
        self.start_tick()

    def start_tick(self) -> None:
        tick = self.writer.ticks
        self.pictures.start_tick(tick)
        self.owners.start_tick(tick)
        self.canvases.start_tick(tick)
        self.testing.start_tick(self.sprites.near_step)
        self.thread.inner = None
        self.parts_shown_by: set[Site] = set()
        self.shown_by_hand: list[Draw] = []
        self.lost: list[str] = []
        self.notes: list[str] = []

    def take_thread(self) -> None:
        if not self.thread.is_the_games and not self.is_stopped:
            self.thread.is_the_games, self.thread.hides_draws, self.thread.hides_tests = True, 0, 0

    def hide_test(self, frame: FrameType, is_hit: bool, kind: str | None, rects: Any) -> None:
        if self.thread.is_the_games:
            self.thread.inner = is_hit, kind, rects
        elif not self.is_stopped:
            self.foreign_tests.append((self.sites.of_game(frame).name, is_hit))

    def screen(self) -> Any:
        return self.window_surface() or (pygame.display.get_surface() if pygame.display.get_init() else None)

    def measure_screen(self) -> None:
        screen = self.screen()
        if screen:
            w, h = self.exemptions.screen = screen.get_size()
            self.canvases.screen_area = w * h

    def stop(self, why: str, reason: str = "the recorder could not go on") -> None:
        """`why` is for standard error, and may hold a path. `reason` is for the recording."""
        if not self.is_stopped:
            say(f"recording to {self.writer.output.target} has stopped: {why}")
            self.writer.mark_as_cut_short(reason)
        self.fall_silent()

    def fall_silent(self) -> None:
        self.is_stopped, self.thread = True, ThreadState()
        self.start_tick()

    def lose(self, reason: str) -> None:
        if reason not in self.lost:
            self.lost.append(reason)

    def leave_parent(self) -> None:
        self.writer.output.leave_parent()
        self.writer.camera, self.writer.order, self.sprites.now, self.is_idle_child = None, [], {}, True
        self.start_tick()

    def watch_draw(self, observer: Function, frame: FrameType, *args: Any, **options: Any) -> None:
        """pygame has taken the arguments. The game must go on even if the recorder cannot read them."""
        try:
            observer(frame, *args, **options)
        except Exception as error:
            self.lose_draw(frame, error)

    def lose_draw(self, frame: FrameType, error: Exception) -> None:
        self.lose(f"what {self.sites.of_game(frame).name} draws is left out ({type(error).__name__})")

    def watch_test(self, observer: Function, frame: FrameType, is_hit: bool, *args: Any) -> None:
        try:
            observer(frame, *args)
        except Exception:
            self.testing.count(self.sites.of_game(frame).name, is_hit, UNREADABLE)
        if len(self.testing.tests) > common.MAX_PENDING:
            self.give_up_on_tick()

    def give_up_on_tick(self) -> None:
        why = "too many tests in one tick; a game that never calls display.flip() can call tick()"
        if self.is_idle_child:
            return self.fall_silent()
        del self.testing.tests[1000:]  # Enough to show what the game tests.
        self.end_tick()
        self.stop(why, why)

    def explicit_call(self, name: str, sprites: list[Any], observer: Function) -> None:
        """These do run an `image` property, since the game itself may never."""
        if self.is_stopped:
            return
        try:
            for sprite in sprites:
                self.owners.of(sprite)
                self.pictures.art(sprite.image)
                self.owners.of_sprite(sprite)
            observer(sys._getframe(3))
        except Exception:
            self.lose(f"a call of {name}() is left out: it needs objects with an image and a rect")
        if len(self.testing.tests) > common.MAX_PENDING:
            self.give_up_on_tick()

    def show(self, sprite: Any) -> None:
        self.explicit_call("show", [sprite], lambda frame: self.shown_by_hand.extend(
            self.drawing.draws_of_sprites(self.sites.at(frame), [sprite])))

    def claim(self, is_hit: bool, a: Any, b: Any, kind: str | None) -> None:
        name = "hit" if is_hit else "miss"
        if kind not in (None, "box", "shape", "pixels"):
            return self.lose(f"a call of {name}() is left out: its kind must be box, shape or pixels")
        self.explicit_call(name, [a, b], lambda frame: self.testing.add(
            frame, self.sites.at(frame), is_hit, kind, *(self.sides.of_sprite(one, None, None) for one in (a, b))))

    def note(self, text: str) -> None:
        if not self.is_stopped:
            self.notes.append(as_text(text))

    def has_tests_or_notes(self) -> bool:
        return bool(self.testing.tests or self.testing.unjudged or self.notes)

    def showed_frame(self, frame: FrameType) -> None:
        """A game may show one frame twice, as with flip() and then update(), or in parts. That is one tick."""
        self.take_thread()
        if self.ticks_by_hand or self.thread.hides_draws:
            return
        site, earlier = self.sites.of_game(frame), self.shown_by
        is_same_frame = bool(earlier) and site not in earlier
        is_again = is_same_frame and not (self.canvases.touched or self.has_tests_or_notes())
        if is_again or (site.split_frames >= SPLIT_FRAMES and site not in self.parts_shown_by):
            self.shown_by = earlier | {site}
            self.parts_shown_by |= set() if is_again else {site}
            return
        self.end_tick()
        for other in earlier if is_same_frame and self.canvases.is_drawn_in_part(self.screen()) else ():
            other.split_frames += 1
        self.shown_by = {site}

    def began_frame(self) -> None:
        """The game has asked for its events."""
        if self.parts_shown_by:  # The rest of the last frame never came.
            self.end_tick()
        self.shown_by = set()

    def end_tick(self) -> None:
        self.take_thread()
        thread = self.thread
        if thread.hides_draws:
            return
        thread.hides_draws, thread.hides_tests = 1, thread.hides_tests + 1
        try:
            self.write_tick()
        except OSError as error:
            self.stop(error.strerror or str(error))
        except Exception as error:
            self.stop(repr(error), f"the recorder failed with {type(error).__name__}")
        finally:
            thread.hides_draws, thread.hides_tests = 0, thread.hides_tests - 1

    def write_tick(self) -> None:
        for step in self.before_each_tick:
            step()
        self.measure_screen()
        layers = self.canvases.shown(self.screen())
        shown = flatten(*layers, self.pictures) if layers else None
        if self.shown_by_hand or (shown is None and self.sprites.view is None):
            draws, view = shown or ([], (0, 0, *self.exemptions.screen))
            shown = draws + self.shown_by_hand, view
        if shown:
            self.sides.orphans.claim_draws(shown[0], self.sprites.scroll)
        self.sprites.take(self.writer.ticks, shown, self.sides.loose_boxes())
        self.exemptions.view = self.sprites.view
        claims = self.claims.settle()
        while self.foreign_tests:
            self.testing.count(*self.foreign_tests.popleft(), OTHER_THREAD)
        unjudged = [{"by": by, "hits": hits, "misses": misses, "why": why}
                    for (by, why), (misses, hits) in self.testing.unjudged.items()]
        more_keys = {"unjudged": unjudged, "clear": self.claims.clear_counts(), "lost": self.lost,
                     "test_code": self.claims.code, "note": "\n".join(self.notes)}
        self.writer.write(self.sprites, claims, more_keys)
        self.is_idle_child = False
        self.start_tick()

    def at_exit(self) -> None:
        """The last test of a game is often the one that ended it, and no flip follows."""
        if self.is_idle_child:
            return
        for step in self.before_exit if self.writer.ticks else ():
            step()
        if not (self.has_tests_or_notes() or (self.lost and self.writer.ticks)):
            return
        if self.writer.ticks == 0:
            if hasattr(sys, "last_value"):
                return  # It crashed before its first tick, which must not cost an older recording.
            draws = [(draw.site, draw.owner) for canvas in self.canvases.touched for draw in canvas.draws if draw.owner]
            if len(set(draws)) < len(draws) or any(canvas.clears > 1 for canvas in self.canvases.touched):
                self.lose("the game drew several frames and never ended a tick; it can call tick()")
        self.end_tick()
