"""Remembers whose box each side of a test has been, for when that box has strayed from its picture."""

from __future__ import annotations

from typing import Tuple

from .sides import Side, Spot
from .sites import Site
from .sprites import Sprite, Sprites

Seat = Tuple[Site, int]  # A test in the source, and one of its two sides.


class Regulars:
    """The one moving sprite that a side has always fitted, as the player is on one side of most tests."""

    def __init__(self, sprites: Sprites) -> None:
        self.sprites = sprites
        self.last_fit: dict[Seat, tuple[Sprite, tuple[float, ...], int]] = {}  # With the box's size and the tick.
        self.shared: set[Seat] = set()  # These take several sprites in turn.

    def note(self, seat: Seat, side: Side, spot: Spot) -> None:
        if side.box is None or seat in self.shared:
            return
        last = self.last_fit.get(seat)
        if last and last[0] is not spot.sprite and last[0] in self.sprites.now:
            self.shared.add(seat)
        self.last_fit[seat] = spot.sprite, side.box[2:], self.sprites.tick

    def strayed_from(self, seat: Seat, side: Side, other: Spot | None) -> Spot | None:
        """For a side that fits no picture."""
        if seat not in self.last_fit or seat in self.shared or side.box is None or side.form != "rect":
            return None
        sprite, size, tick = self.last_fit[seat]
        draw = self.sprites.now.get(sprite) or self.sprites.before.get(sprite)
        # One that has fitted in this very tick has its box, so this is another's.
        if not draw or not sprite.has_moved or tick == self.sprites.tick or (other and other.sprite is sprite):
            return None
        return Spot(sprite, draw.art, draw.x, draw.y) if side.box[2:] in (size, (draw.art.w, draw.art.h)) else None

    def instead_of(self, seat: Seat, side: Side, loose: Spot, other: Spot | None) -> Spot | None:
        """For a side that fits a picture of another size, where its regular's is of just the box's."""
        regular = self.strayed_from(seat, side, other) if side.box and side.box[2:] != loose.box()[2:] else None
        return regular if regular and side.box and side.box[2:] == regular.box()[2:] else None
