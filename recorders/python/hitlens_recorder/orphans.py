"""Finds the draws of things that are tested, when the code does not tell: as in a list that is drawn at the end."""

from __future__ import annotations

import collections
import math

from .canvases import Draw
from .owners import Owner
from .pictures import Art, Pictures

MOST_ORPHANS = 64  # Those that were tested last.
MOST_DRAWS = 32  # Of one picture, that vote on the scroll.
LONGEST_SCROLL_STEP = 64


class Orphans:
    """Owners with an `image`, to which no draw has been traced."""

    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self.owners: dict[Owner, None] = {}

    def add(self, owner: Owner) -> None:
        self.owners.pop(owner, None)
        self.owners[owner] = None
        if len(self.owners) > MOST_ORPHANS:
            del self.owners[next(iter(self.owners))]

    def claim_draws(self, draws: list[Draw], last_scroll: tuple[int, int]) -> None:
        """Gives each the draw of its image that is at its position, less the scroll that suits most of them."""
        traced = {draw.owner for draw in draws} if self.owners else ()
        waiting = []
        for owner in list(self.owners):
            image, at = owner.image(), owner.position()
            art = image and self.pictures.art_in_this_tick(image)
            if owner in traced or at is None:
                del self.owners[owner]
            elif art:
                waiting.append((owner, art, at))
        if not waiting:
            return
        free: dict[Art, list[Draw]] = {art: [] for _, art, _ in waiting}
        for draw in draws:
            if draw.art in free and not (draw.owner and (draw.owner.anchor or draw.owner.holder)):
                free[draw.art].append(draw)
        votes = collections.Counter((math.floor(at[0]) - draw.x, math.floor(at[1]) - draw.y)
                                    for _, art, at in waiting for draw in free[art][:MOST_DRAWS])

        def step(scroll: tuple[int, int]) -> int:
            return abs(scroll[0] - last_scroll[0]) + abs(scroll[1] - last_scroll[1])

        scroll = max(votes, key=lambda scroll: (votes[scroll], -step(scroll)), default=last_scroll)
        # One alone may just have a Rect that was left behind.
        if votes[scroll] < 2 and step(scroll) > (LONGEST_SCROLL_STEP if last_scroll != (0, 0) else 0):
            return
        by_place = {(draw.art, draw.x + scroll[0], draw.y + scroll[1]): draw for some in free.values() for draw in some}
        for owner, art, at in waiting:
            found = by_place.pop((art, math.floor(at[0]), math.floor(at[1])), None)
            if found:
                found.owner, found.at, owner.image_draw = owner, at, found
