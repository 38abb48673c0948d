"""Finds the drawn object that keeps a tested Rect or Sprite in an attribute, as `spike.area` or `player.body`.

Judged by itself, such a part could never be too large or misplaced.
"""

from __future__ import annotations

from typing import Any

from . import names
from .owners import Found, Owner, Owners
from .peeking import peek

MOST_REFUSED = 4096  # Ids are used again, so they are forgotten now and then.


class Parts:
    def __init__(self, owners: Owners) -> None:
        self.owners = owners
        self.refused: set[int] = set()  # The search looks at every object, so it is made once for each thing.

    def holder_of(self, thing: Any) -> tuple[Owner, str] | None:
        """With the attribute's name. What several objects hold is none's part."""
        if id(thing) in self.refused:
            return None
        found = [(owner, name) for owner in list(self.owners.by_id.values()) if owner.anchor and owner.draws
                 for name, value in dict.items(peek(owner.get(), "__dict__") or {}) if value is thing]
        if len(found) == 1 and isinstance(found[0][1], str) and not names.has_word(found[0][1], names.ZONE_WORDS):
            return found[0]
        self.refused = self.refused if len(self.refused) < MOST_REFUSED else set()
        self.refused.add(id(thing))
        return None

    def of_rect(self, rect: Any) -> Found | None:
        held = self.holder_of(rect)
        if held is None:
            return None
        found = self.owners.in_slot(held[0], held[1], rect, held[0].layer)
        found.owner.holder = held[0]
        return found

    def adopt(self, owner: Owner) -> None:
        """One with a picture of its own may be a shot that is not yet drawn."""
        thing = owner.get() if owner.anchor and not (owner.draws or owner.sprites or owner.holder) else None
        held = None if thing is None else self.holder_of(thing)
        if held and (owner.image() is None or owner.image() is held[0].image()):
            owner.holder = held[0]
