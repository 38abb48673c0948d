"""Tells the tests that are no collisions: against the view, with the mouse, or for what to draw again."""

from __future__ import annotations

import collections
from typing import Any

from .common import RECTS, Box, Rect, pygame, shared_area

CURSOR = 4  # A Rect of up to this many pixels at the mouse stands for it.


class Exemptions:
    def __init__(self) -> None:
        self.mouse: collections.deque[Any] = collections.deque(maxlen=16)  # The positions that the game last got.
        self.screen = (0, 0)  # Its size.
        self.view: Box | None = None  # What it shows of the world.
        self.updated: list[Any] = []  # What this tick's display.update() was given.
        self.redraw_places: set[str] = set()

    def got_events(self, events: Any) -> None:
        for event in events if isinstance(events, list) else [events]:
            if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
                self.got_mouse(getattr(event, "pos", None))

    def got_mouse(self, position: Any) -> None:
        if position is not None and position not in self.mouse:
            self.mouse.append(position)

    def got_update(self, rects: Any) -> None:
        self.updated = [rect for rect in rects if type(rect) in RECTS] if isinstance(rects, (list, tuple)) else []

    def is_view(self, box: Any) -> bool:
        """Three quarters each way, since a playfield may leave room for a panel."""
        w, h = self.screen
        if self.view and self.view[2] < w:
            w, h = int(self.view[2]), int(self.view[3])
        return bool(w and 4 * box[2] >= 3 * w and 4 * box[3] >= 3 * h)

    def is_mostly_out_of_sight(self, box: Any) -> bool:
        """Both as a place on the screen and as one in the world."""
        views = (0, 0, *self.screen), self.view or (0, 0, *self.screen)
        return all(2 * shared_area(box, view) < view[2] * view[3] for view in views)

    def is_mouse(self, box: Any) -> bool:
        """On the screen, on the canvas, or in the world."""
        if box[2] > CURSOR or box[3] > CURSOR:
            return False
        x, y, w, h = self.view or (0, 0, *self.screen)
        scale_x, scale_y = (w / self.screen[0], h / self.screen[1]) if all(self.screen) else (1, 1)
        return any(abs(mouse[0] * sx + dx - box[0]) <= box[2] and abs(mouse[1] * sy + dy - box[1]) <= box[3]
                   for mouse in self.mouse
                   for sx, sy, dx, dy in ((1, 1, 0, 0), (scale_x, scale_y, 0, 0), (scale_x, scale_y, x, y)))

    def is_redraw(self, by: str, a: Box, b: Box) -> bool:
        """A game that joins the dirty Rects that overlap then passes their union to display.update()."""
        if by not in self.redraw_places and self.updated:
            union = Rect(a).union(b)
            if union not in (a, b) and any(rect.contains(union) and not self.is_view(rect) for rect in self.updated):
                self.redraw_places.add(by)
        return by in self.redraw_places
