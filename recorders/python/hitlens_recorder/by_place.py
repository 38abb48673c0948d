"""Finds the picture of a tested thing whose owner is not known, by where it lies."""

from __future__ import annotations

import collections
from typing import Any

from . import names
from .canvases import Draw
from .common import MAX_STEP, Box, Rect, centre_distance, likeness, shared_area, touching
from .pictures import Art
from .sides import MaskSource, Spot
from .sprites import Sprite, Sprites

# How a box may lie on a picture, from the surest way down.
EXACT, SAME_CORNER, CENTRED, A_STEP_AWAY, INSIDE, NO_FIT = range(6)
SHORT_STEP = 16
FEW_SEARCHES = 12  # In a tick. For more, it pays to make a list of Rects that pygame can search.
CLEARLY_BETTER = 1.3


class Ambiguous(Exception):
    """Several pictures fit alike."""


class Places:
    """The draws of this tick and the last."""

    def __init__(self, sprites: Sprites, last: Places | None = None) -> None:
        self.sprites = sprites
        self.last_fits = last.fits if last else {}
        self.draws: list[Draw] = []  # The last tick's first, so that a later one is the better.
        self.by_art: dict[Art, list[Draw]] | None = None
        self.by_layer: dict[str, list[Draw]] | None = None
        self.searches = 0
        self.rects: list[Any] = []
        self.fits: dict[Any, Spot | None] = {}

    def list_draws(self) -> list[Draw]:
        self.draws = self.draws or [*filter(self.counts, (*self.sprites.before.values(), *self.sprites.now.values()))]
        return self.draws

    def counts(self, draw: Draw) -> bool:
        """One of the last tick does only if its sprite has changed since."""
        now = self.sprites.now.get(draw.sprite)
        is_repeated = now and now is not draw and now.x == draw.x and now.y == draw.y and now.art is draw.art
        return draw.site is not None and not draw.art.is_scenery and not is_repeated

    def at(self, box: Box) -> list[Draw]:
        self.searches += 1
        if self.searches <= FEW_SEARCHES:
            x, y, right, bottom = box[0] - 1, box[1] - 1, box[0] + box[2] + 1, box[1] + box[3] + 1
            return [draw for draw in (*self.sprites.before.values(), *self.sprites.now.values())
                    if x - draw.art.w < draw.x < right and y - draw.art.h < draw.y < bottom and self.counts(draw)]
        draws = self.list_draws()
        self.rects = self.rects or [Rect(draw.x, draw.y, draw.art.w, draw.art.h) for draw in draws]
        return [draws[i] for i in touching(Rect(box).inflate(2, 2), self.rects)]

    def exact(self, box: Box, avoid: Sprite | None, art: Art | None = None) -> Spot | None:
        """Give or take a pixel, since games round as they like."""
        x, y, w, h = map(int, box)
        found = [draw for draw in self.at(box) if -1 <= draw.x - x <= 1 and -1 <= draw.y - y <= 1
                 and draw.art.w == w and draw.art.h == h and draw.sprite is not avoid]
        if not found:
            return None
        # A newcomer may be the explosion that took its place, and a tile may have a walker on it.
        best = found[0] if len(found) == 1 else max(reversed(found), key=lambda draw: (
            draw.x == x and draw.y == y, draw.art is art,
            draw.sprite.is_tested and not (draw.owner and draw.owner.anchor), draw.sprite in self.sprites.before))
        return Spot(best.sprite, best.art, x, y)

    def of_box(self, box: Box, avoid: Sprite | None, is_hit: bool, is_still: bool) -> Spot | None:
        """`is_still` says that the same box was tested in the last tick, so a picture that has moved is not its."""
        key = box, avoid, is_hit
        if key not in self.fits:
            self.fits[key] = self.last_fits[key] if self.still_holds(key) else (
                self.exact(box, avoid) or self.loose_fit(box, avoid, is_still)
                or (self.vanished(box, avoid) if is_hit and not is_still else None))
        return self.fits[key]

    def still_holds(self, key: Any) -> bool:
        """The last tick's answer does for a tile that is still there, and for a wall that is still out of view."""
        if key not in self.last_fits:
            return False
        spot, view = self.last_fits[key], self.sprites.view
        if spot is None:
            return view is not None and not shared_area(key[0], view)
        draw = self.sprites.now.get(spot.sprite)
        return draw is not None and (draw.art, draw.x, draw.y) == spot[1:] and spot.box() == key[0]

    def loose_fit(self, box: Box, avoid: Sprite | None, is_still: bool) -> Spot | None:
        ranked: dict[Sprite, tuple[int, float, Draw]] = {}
        for draw in self.at(box):
            if draw.sprite is not avoid and not (is_still and self.is_moving(draw.sprite)):
                entry = self.rank(box, draw), -likeness(box, draw.box()), draw
                if entry[0] < NO_FIT and entry[:2] <= ranked.get(draw.sprite, entry)[:2]:
                    ranked.pop(draw.sprite, None)
                    ranked[draw.sprite] = entry
        if not ranked:
            return None
        (rank, alike, best), *others = sorted(reversed(list(ranked.values())), key=lambda entry: entry[:2])
        rivals = [draw for other_rank, other_alike, draw in others
                  if other_rank == rank and -other_alike * CLEARLY_BETTER > -alike and draw.box() != best.box()]
        if rivals:
            tested = [draw for draw in (best, *rivals) if draw.sprite.is_tested]
            if len(tested) != 1:
                raise Ambiguous
            best = tested[0]
        x, y = (int(box[0]), int(box[1])) if rank == A_STEP_AWAY else (best.x, best.y)
        return Spot(best.sprite, best.art, x, y)

    def is_moving(self, sprite: Sprite) -> bool:
        now, before = self.sprites.now.get(sprite), self.sprites.before.get(sprite)
        return bool(now and before and centre_distance(now.box(), before.box()) > 1)

    def rank(self, box: Box, draw: Draw) -> int:
        own = draw.box()
        area, dx, dy = box[2] * box[3], abs(box[0] - own[0]), abs(box[1] - own[1])
        share = area / max(1, own[2] * own[3])
        is_centred = centre_distance(box, own) <= 1.5
        if area <= 1:  # A point.
            return CENTRED if (is_centred or dx == dy == 0) and draw.sprite.has_moved else NO_FIT
        if box[2:] == own[2:]:
            return A_STEP_AWAY if draw.sprite.has_moved and max(dx, dy) <= SHORT_STEP else NO_FIT
        # A stroke of paint that stands still is one of the many that make up a wall.
        if self.sprites.is_backdrop(draw.art) or (draw.art.is_painted and not draw.owner and not draw.sprite.has_moved):
            return NO_FIT
        if dx <= 1 and dy <= 1 and 0.4 <= share <= 1.5:
            return SAME_CORNER
        if is_centred and 0.1 <= share <= 2 and box[2] <= 2 * own[2] and box[3] <= 2 * own[3]:
            return CENTRED
        is_slice = box[2] == own[2] or box[3] == own[3]  # As a paddle's ends are.
        return INSIDE if (share >= 0.25 or is_slice) and shared_area(box, own) >= 0.85 * area else NO_FIT

    def vanished(self, box: Box, avoid: Sprite | None, art: Art | None = None) -> Spot | None:
        """What is hit often goes before it is drawn at its last place."""
        def step(draw: Draw) -> float:
            return float(abs(draw.x - box[0]) + abs(draw.y - box[1]))

        now, two_before = self.sprites.now, self.sprites.two_before
        gone = [draw for sprite, draw in self.sprites.before.items() if sprite not in now and sprite is not avoid
                and (draw.art.w, draw.art.h) == box[2:] and draw.site and (art is None or draw.art is art)
                and (sprite.has_moved or sprite not in two_before) and step(draw) < MAX_STEP]
        best = min(gone, key=step, default=None)
        return Spot(best.sprite, best.art, int(box[0]), int(box[1])) if best else None

    def holders(self, mask: MaskSource) -> list[Spot]:
        """What a Mask may belong to: first what shows the picture that it was made from."""
        found = [Spot(draw.sprite, draw.art, draw.x, draw.y) for draw in reversed(self.list_draws())
                 if (draw.art.w, draw.art.h) == mask.size]
        return sorted(found, key=lambda spot: spot.art is not mask.art)

    def namesake(self, layer: str, box: Box, avoid: Sprite | None) -> Spot | None:
        """The only picture of that layer, as `hero_image` for `hero_rect`, if it is near or of the very same size."""
        if self.by_layer is None:
            self.by_layer = collections.defaultdict(list)
            # A fatal hit's tick may show only the next screen, so the last tick stands in for a layer that is gone.
            for draws in self.sprites.now, self.sprites.before:
                shown = set(self.by_layer)
                for draw in draws.values():
                    name = names.subject_of(draw.sprite.layer)
                    if draw.site and name not in shown and not self.sprites.is_backdrop(draw.art):
                        self.by_layer[name].append(draw)
        subject = names.subject_of(layer)
        if not subject or len(self.by_layer.get(subject, ())) != 1:
            return None
        draw = self.by_layer[subject][0]
        w, h = draw.art.w, draw.art.h
        is_near = centre_distance(draw.box(), box) <= max(w, h) and box[2] <= 2 * w and box[3] <= 2 * h
        fits = is_near or box[2:] == (w, h)
        return Spot(draw.sprite, draw.art, draw.x, draw.y) if fits and draw.sprite is not avoid else None

    def ownerless(self, art: Art) -> list[Spot]:
        """Where a picture is drawn for nobody in particular."""
        return [Spot(draw.sprite, art, draw.x, draw.y) for draw in self.ownerless_draws().get(art, ())]

    def turned(self, box: Box, avoid: Sprite | None, art: Art) -> Spot | None:
        """A picture that is drawn for nobody about the box's centre, and may be that art turned or flipped."""
        source = art.picture and art.picture.source
        for other, draws in self.ownerless_draws().items():
            if other.picture and other.picture.source == source and 1 <= other.w * other.h / (art.w * art.h) <= 3:
                for draw in draws:
                    if draw.sprite is not avoid and centre_distance(draw.box(), box) <= 1.5:
                        return Spot(draw.sprite, other, draw.x, draw.y)
        return None

    def ownerless_draws(self) -> dict[Art, list[Draw]]:
        if self.by_art is None:
            self.by_art = collections.defaultdict(list)
            for draw in self.sprites.now.values():
                if draw.site and not (draw.owner and draw.owner.anchor):
                    self.by_art[draw.art].append(draw)
        return self.by_art
