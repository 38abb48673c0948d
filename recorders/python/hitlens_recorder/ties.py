"""Ties the two sides of a test to sprites: by their owners if it can, else by where they lie."""

from __future__ import annotations

import math
from typing import Any

from . import names
from .by_owner import by_owner, fit, is_zone
from .by_place import Ambiguous, Places
from .common import Box, Point, centre_distance, centre_offset, moved, shared_area
from .hazards import Hazards
from .owners import Owner
from .pictures import Art, Pictures
from .regulars import Regulars
from .sides import Side, Spot, Test
from .sprites import Sprite, Sprites

# Why a test is not judged.
NO_PICTURE = "neither of the two things that it tests is drawn"
NO_MASK_PICTURE = "a Mask that it tests fits no picture"
SEVERAL_PICTURES = "a Rect that it tests fits several pictures alike"
NO_TWO_SPRITES = "no two of its arguments are, own or belong to sprites"

SHORTEST_JUMP = 64  # In pixels.
FURTHEST_STILL = 3  # In lengths of a box: how far from it its picture may be, if that has never moved.


class Untied(Exception):
    """Its argument is the reason."""


class Ties:
    def __init__(self, sprites: Sprites, pictures: Pictures) -> None:
        self.sprites, self.pictures = sprites, pictures
        self.places = Places(sprites)
        self.regulars, self.hazards = Regulars(sprites), Hazards()
        # These two by their boxes, in this tick and in the last:
        self.colliders: dict[Any, Sprite] = {}
        self.old_colliders: dict[Any, Sprite] = {}
        self.boxes: set[Box] = set()
        self.old_boxes: set[Box] = set()

    def start_tick(self) -> None:
        self.places = Places(self.sprites, self.places)
        self.old_colliders, self.colliders, self.old_boxes, self.boxes = self.colliders, {}, self.boxes, set()

    def owned(self, side: Side) -> Spot | None:
        if not side.is_tied and side.found:
            side.is_tied = True
            side.spot = spot = None if side.is_line() else by_owner(side, self.sprites)
            # A box that was only worked out from an owner's position may be a neighbour's.
            if spot and side.box and side.form == "rect" and not side.rect_id and not fit(spot, side, self.sprites):
                side.spot = self.places.exact(side.box, None) or spot
        return side.spot

    def shift_of(self, side: Side, spot: Spot | None) -> Point | None:
        """What takes the game's boxes into the world: nothing, or the scroll if it tests on the screen."""
        scroll = self.sprites.scroll
        if scroll == (0, 0):
            return scroll
        if spot is None or side.box is None:
            return None
        dx, dy = centre_offset(side.box, spot.box())
        return scroll if abs(dx - scroll[0]) + abs(dy - scroll[1]) < abs(dx) + abs(dy) else (0, 0)

    def tie(self, test: Test) -> tuple[Spot, Spot, Point] | None:
        """The two spots and the shift. None for a sprite against itself."""
        if test.more is not None:
            self.choose_arguments(test)
        a, b = self.owned(test.a), self.owned(test.b)
        # A car that is drawn in two parts may be tested against the next point of its own way.
        if test.b.form == "point" and test.a.found and test.b.found and test.a.found.owner is test.b.found.owner and a:
            b = self.collider(Side(test.b.box, test.b.form, None, test.b.label), (0, 0))
        if a and b and a.sprite is b.sprite:
            is_one_rect = test.a.rect_id == test.b.rect_id or not (test.a.rect_id and test.b.rect_id)
            if test.a.box == test.b.box and test.offset in (None, (0, 0)) and is_one_rect:
                return None
            a, b = self.apart(test, a)
            if not a or not b:
                return None
        shift = self.shift_of(test.a, a) or self.shift_of(test.b, b) or (0, 0)
        if not a or not b:
            try:
                a, b, shift = self.by_place(test, a, b, shift)
            except Ambiguous:
                raise Untied(SEVERAL_PICTURES) from None
        if a.sprite is b.sprite:
            return None
        self.hazards.note(test.by, a, b)
        if test.offset:
            a = self.before_jump(a, (b.x - test.offset[0], b.y - test.offset[1]))
            b = self.before_jump(b, (a.x + test.offset[0], a.y + test.offset[1]))
        if test.a.mask or test.b.mask:
            a, b = self.as_masked(test.a, a, shift), self.as_masked(test.b, b, shift)
        if test.offset and max(abs(b.x - a.x - test.offset[0]), abs(b.y - a.y - test.offset[1])) <= 1:
            b = b._replace(x=a.x + test.offset[0], y=a.y + test.offset[1])  # The game only rounds another way.
        return a, b, shift

    def choose_arguments(self, test: Test) -> None:
        chosen: dict[Any, Side] = {}
        for side in (test.a, test.b, *(test.more or ())):
            try:
                spot = self.owned(side) or self.placed(side, next(iter(chosen), None), (0, 0), test.hit)
            except Ambiguous:
                continue
            if spot and spot.sprite not in chosen:
                side.spot, chosen[spot.sprite] = spot, side
            if len(chosen) == 2:
                test.a, test.b = chosen.values()
                return
        if not (test.a.box and test.b.box) and not (test.a.found and test.b.found and test.a.spot and test.b.spot):
            raise Untied(NO_TWO_SPRITES)

    def apart(self, test: Test, spot: Spot) -> tuple[Spot | None, Spot | None]:
        """Both sides led to one sprite, so the one that fits it worse is something else."""
        kept, other = sorted((test.a, test.b), key=lambda side: (not side.rect_id, -fit(spot, side, self.sprites)))
        found = by_owner(other, self.sprites, spot.sprite)
        if other.box and not (found and fit(found, other, self.sprites)):
            found = self.places.exact(other.box, spot.sprite)
            if not found and not other.rect_id and kept.box and kept.box[2:] != other.box[2:]:
                found = self.collider(Side(other.box, other.form, None, other.label), (0, 0))
        return (kept.spot, found) if kept is test.a else (found, kept.spot)

    def by_place(self, test: Test, a: Spot | None, b: Spot | None, shift: Point) -> tuple[Spot, Spot, Point]:
        if test.offset and not (test.a.box and test.b.box):
            return (*self.by_offset(test, a, b), shift)
        if not a and not b and self.sprites.scroll != (0, 0):
            def exact_fits(shift: Point) -> int:
                return sum(bool(side.box and self.places.exact(moved(side.box, shift), None))
                           for side in (test.a, test.b))

            shift = max((0, 0), self.sprites.scroll, key=exact_fits)
        # An exact fit comes first, so that a loose one cannot take its sprite.
        if not a and not b and test.b.box and test.a.box != test.b.box:
            b = self.places.exact(moved(test.b.box, shift), None, test.b.image)
        a = a or self.placed(test.a, b and b.sprite, shift, test.hit)
        b = b or self.placed(test.b, a and a.sprite, shift, test.hit)
        # A wall asks nothing of the art, so the two boxes will do, as they do behind a menu or out of view.
        if not a and not b and not self.hazards.is_only_wall(test):
            raise Untied(NO_PICTURE)
        a, b = self.or_strayed(test, 0, a, b, shift), self.or_strayed(test, 1, b, a, shift)
        return a or self.collider(test.a, shift), b or self.collider(test.b, shift), shift

    def or_strayed(self, test: Test, index: int, spot: Spot | None, other: Spot | None, shift: Point) -> Spot | None:
        """For a side with no spot, the picture that its box should have been on."""
        side = test.b if index else test.a
        if spot:
            # A box that has left its picture may happen to lie within another.
            regular = None if side.spot else self.regulars.instead_of((test.site, index), side, spot, other)
            if regular is None:
                self.regulars.note((test.site, index), side, spot)
            return regular or spot
        owner = side.found and side.found.owner
        if owner and (owner.anchor or is_zone(owner)):
            return None
        spot = self.regulars.strayed_from((test.site, index), side, other)
        if spot or not other or not side.box:
            return spot
        return self.hazards.picture_for(test, side, moved(side.box, shift), other, self.places)

    def placed(self, side: Side, avoid: Sprite | None, shift: Point, is_hit: bool) -> Spot | None:
        """For a side with no drawn owner."""
        owner = side.found and side.found.owner
        if side.image and side.image.share and side.found and side.found.at:
            side.spot = self.by_image(side, side.found.owner, side.image, moved((*side.found.at, side.image.w,
                                                                                 side.image.h), shift), avoid)
            return side.spot
        if side.box is None or side.is_line() or (owner and is_zone(owner)):
            return None
        self.boxes.add(side.box)
        spot = self.places.of_box(moved(side.box, shift), avoid, is_hit, side.box in self.old_boxes)
        if owner and not owner.anchor and side.rect_id and not (spot and spot.box()[2:] == side.box[2:]):
            spot = self.places.namesake(owner.layer, moved(side.box, shift), avoid) or spot
        if spot and owner and owner.anchor:  # One object is not drawn as another.
            return None if self.is_owned(spot.sprite) else self.named(spot, owner.layer)
        return spot

    def by_image(self, side: Side, owner: Owner, image: Art, box: Box, avoid: Sprite | None) -> Spot:
        """Where its image is drawn for nobody, perhaps turned or flipped. Else it is not drawn at all."""
        if not owner.collider or owner.collider not in self.sprites.before:
            shown = [spot for spot in self.places.ownerless(image) if spot.sprite is not avoid]
            exact = self.places.exact(box, avoid, image) if shown else None
            # The same picture may be an icon, such as of the bullets that are left.
            shown = [spot for spot in shown if spot.sprite.has_moved
                     or centre_distance(spot.box(), box) <= FURTHEST_STILL * max(box[2:])]
            if len(shown) > 1:
                shown = [exact] if exact and exact.art is image else [
                    spot for spot in shown if shared_area(spot.box(), box)]
            if len(shown) > 1:
                raise Ambiguous
            spot = shown[0] if shown else self.places.turned(box, avoid, image)
            if spot:
                return self.named(spot, owner.layer)
        owner.collider = owner.collider or Sprite(owner.layer or "sprite")
        return Spot(owner.collider, image, math.floor(box[0]), math.floor(box[1]))

    def is_owned(self, sprite: Sprite) -> bool:
        draw = self.sprites.now.get(sprite) or self.sprites.before[sprite]
        return bool(draw.owner and draw.owner.anchor)

    def named(self, spot: Spot, layer: str) -> Spot:
        if layer and spot.sprite.layer != layer and not spot.sprite.is_tested:
            spot.sprite.layer = layer
            if spot.sprite in self.sprites.now:
                self.sprites.restyled[spot.sprite] = None
        return spot

    def collider(self, side: Side, shift: Point) -> Spot:
        """A trigger, a line of sight, or a wall that is painted on the backdrop."""
        if side.box is None or side.form is None:
            raise Untied(NO_MASK_PICTURE if side.mask else NO_TWO_SPRITES)
        x, y, w, h = moved(side.box, shift)
        owner = side.found.owner if side.found and not side.is_line() else None
        if owner and (owner.anchor or side.rect_id):
            sprite = owner.collider = owner.collider or Sprite(owner.layer or "zone")
        else:
            key = side.box, side.form
            layer = side.label or (owner and owner.layer) or ("zone" if side.form == "rect" else side.form.split()[-1])
            sprite = self.colliders[key] = self.colliders.get(key) or self.old_colliders.get(key) or Sprite(layer)
        return Spot(sprite, self.pictures.collider(w, h), x, y)

    def by_offset(self, test: Test, a: Spot | None, b: Spot | None) -> tuple[Spot, Spot]:
        """A Mask has no place, but two pictures of the Masks' sizes may be the offset apart."""
        assert test.offset and test.a.mask and test.b.mask
        dx, dy = test.offset
        a = a or (self.placed(test.a, None, (0, 0), test.hit) if test.a.image else None)
        b = b or (self.placed(test.b, None, (0, 0), test.hit) if test.b.image else None)
        if a and b:
            return a, b
        for first in [] if b else [a] if a else self.places.holders(test.a.mask):
            second = self.other_holder(test.b, first, dx, dy, test.hit, bool(a))
            if second:
                return first, second
        for other in [] if a else [b] if b else self.places.holders(test.b.mask) if test.hit else []:
            found = self.other_holder(test.a, other, -dx, -dy, test.hit, bool(b))
            if found:
                return found, other
        # Each Mask's picture is drawn just once, and not where the offset says.
        shown = [[known] if known else self.places.ownerless(art) if art else []
                 for known, art in ((a, test.a.mask.art), (b, test.b.mask.art))]
        if len(shown[0]) != 1 or len(shown[1]) != 1:
            raise Untied(NO_MASK_PICTURE)
        first, second = shown[0][0], shown[1][0]
        is_a_step_off = abs(second.x - first.x - dx) + abs(second.y - first.y - dy) <= self.sprites.near_step
        return first, second._replace(x=first.x + dx, y=first.y + dy) if is_a_step_off else second

    def other_holder(self, side: Side, known: Spot, dx: int, dy: int, is_hit: bool, is_sure: bool) -> Spot | None:
        assert side.mask
        art, box = side.mask.art, (known.x + dx, known.y + dy, *side.mask.size)
        spot = self.places.exact(box, known.sprite, art)
        spot = spot or (self.places.vanished(box, known.sprite) if is_hit else None)
        if spot or not art or not art.picture or not is_sure:
            return spot
        shown = self.places.ownerless(art)
        if shown:  # Its picture is not where the offset says.
            return shown[0] if len(shown) == 1 else None
        # It was made from a picture that is never drawn, such as the edge of a track.
        layer = (side.found and side.found.owner.layer) or names.subject_of_file(art.picture.source) or "mask"
        sprite = self.colliders[art] = self.colliders.get(art) or self.old_colliders.get(art) or Sprite(layer)
        return Spot(sprite, art, box[0], box[1])

    def before_jump(self, spot: Spot, wanted: Point) -> Spot:
        """A hit may send a sprite back to its start before it is drawn. The Masks' offset tells where it was."""
        old = self.sprites.before.get(spot.sprite)
        if old is None or math.hypot(old.x - spot.x, old.y - spot.y) <= SHORTEST_JUMP:
            return spot
        is_nearer = 2 * math.dist((old.x, old.y), wanted) < math.dist((spot.x, spot.y), wanted)
        return Spot(spot.sprite, old.art, old.x, old.y) if is_nearer else spot

    def as_masked(self, side: Side, spot: Spot, shift: Point) -> Spot:
        """A picture that turned and was hit may go before it is drawn. Then only its new Mask tells how it looked."""
        mask = side.mask
        if mask and mask.art and mask.tick == self.sprites.tick and side.box and side.box[2:] == mask.size:
            if spot.sprite not in self.sprites.now and not side.image:
                return Spot(spot.sprite, mask.art, int(side.box[0] + shift[0]), int(side.box[1] + shift[1]))
        return spot
