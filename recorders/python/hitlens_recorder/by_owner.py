"""Finds the picture of a tested thing whose owner is known, and where it was at the moment of the test."""

from __future__ import annotations

import math
from typing import Any

from . import names
from .canvases import Draw
from .common import Point, centre_offset, likeness, moved
from .owners import Found, Owner
from .sides import Side, Spot
from .sprites import Sprite, Sprites

SMALLEST_SHARE = 0.1  # A box that takes less of a backdrop than this is something that is painted on it.
LARGEST_PART = 4  # An object's other Rect of over this many times its picture's area is a place, such as its range.


def step_between(then: Point | None, now: Point | None) -> Point | None:
    if not then or not now:
        return None
    return math.floor(now[0]) - math.floor(then[0]), math.floor(now[1]) - math.floor(then[1])


def step_since(draw: Draw, side: Side) -> Point | None:
    """How far the game has moved the thing between that draw and the test, if that can be told."""
    assert side.found
    anchor = side.found.owner.anchor
    whole = step_between(draw.at, side.found.at) if side.anchor == anchor else None
    then = draw.marks.get(side.found.member) if draw.marks else None
    own = step_between(then, side.member_at)
    if own is None or whole is None or own == whole:
        return own or whole
    assert then and draw.at and anchor
    if abs(then[0] - draw.at[0]) > draw.art.w or abs(then[1] - draw.at[1]) > draw.art.h:
        return whole  # The hitbox lay far off, and has been put in its place without taking the picture along.
    box = side.box
    if anchor.endswith("rect") or box is None:
        return own  # A hitbox leads, and the Rect that is drawn follows.
    # Either of a position and a Rect may lead. The one that does keeps the picture on the box.
    dx, dy = centre_offset(draw.box(), box)
    return min(whole, own, key=lambda step: math.hypot(dx - step[0], dy - step[1]))


def spot_of(draw: Draw, side: Side, is_own: bool, sprites: Sprites) -> Spot:
    """`is_own` is false for another owner's draw, whose position does not compare with the side's."""
    assert side.found
    sprite, mask_art = draw.sprite, side.mask and side.mask.art
    step = step_since(draw, side) if is_own else None
    earlier = sprites.before.get(sprite)
    if side.image and draw.owner and draw is draw.owner.image_draw:
        is_at_rect = (draw.owner.anchor or "").endswith("rect")
        is_same_size = (side.image.w, side.image.h) == (draw.art.w, draw.art.h)
        if not is_same_size and is_own and earlier and earlier.art is side.image and earlier.owner is draw.owner:
            draw, step, is_same_size = earlier, step_since(earlier, side), True  # The hit gave it another picture.
        if is_same_size or is_at_rect:
            return Spot(sprite, side.image, draw.x + (step[0] if step else 0), draw.y + (step[1] if step else 0))
    if earlier and earlier is not draw and earlier.owner is draw.owner and sprite not in sprites.undrawn:
        # A game that tests first and moves afterwards tests what it drew in the tick before.
        if mask_art in (draw.art, earlier.art):
            is_earlier = mask_art is not draw.art
        elif step is None:
            is_earlier = fit(earlier, side, sprites) > fit(draw, side, sprites)
        else:
            is_earlier = step != (0, 0) and earlier.art is not draw.art and step_since(earlier, side) == (0, 0)
        if is_earlier:
            draw, step = earlier, step_since(earlier, side) if is_own else None
    if step is None and is_own and side.box and sprites.now.get(sprite) is not draw:
        # It has moved on since it was drawn, and only its box tells where to.
        _, left, top, w, h = sprite.shape or (None, 0, 0, draw.art.w, draw.art.h)
        if (w, h) == side.box[2:]:
            return Spot(sprite, draw.art, round(side.box[0] - left), round(side.box[1] - top))
    return Spot(sprite, draw.art, draw.x + (step[0] if step else 0), draw.y + (step[1] if step else 0))


def fit(draw: Draw | Spot, side: Side, sprites: Sprites) -> float:
    """The game may test in the world or on the screen."""
    if side.box is None:
        return 0
    return max(likeness(draw.box(), side.box), likeness(draw.box(), moved(side.box, sprites.scroll)))


def is_zone(owner: Owner) -> bool:
    return not owner.anchor and names.has_word(owner.layer, names.ZONE_WORDS)


def drawn_owners(side: Side) -> list[tuple[Owner, bool]]:
    """Those whose draws may be the side's, each with whether it is the side's own."""
    found: Any = side.found
    if found.owner.draws:
        return [(found.owner, True)]
    if side.earlier_found and side.earlier_found.owner.draws:
        return [(side.earlier_found.owner, True)]
    if is_zone(found.owner):
        return []
    # As player_x is for player_rect.
    alike = [other for other in found.owner.siblings.values() if other.layer == found.owner.layer and other.draws]
    if len(alike) == 1:
        return [(alike[0], False)]
    holder = found.owner.holder or found.owner
    return [(owner, False) for owner in ([holder] if holder.draws else holder.slots.values()) if owner.draws]


def by_owner(side: Side, sprites: Sprites, avoid: Sprite | None = None) -> Spot | None:
    if side.found is None:
        return None
    found: Found = side.found
    draws = [(draw, is_own) for owner, is_own in drawn_owners(side) for draw in owner.draws if draw.sprite is not avoid]
    if not draws:
        return None
    # A hit may take the picture away, and leave only a health bar to be drawn in its tick.
    last = found.owner.image_draw
    was_shown = last is not None and hasattr(last, "sprite")  # One that was painted over has none.
    if last and was_shown and side.image and last is sprites.before.get(last.sprite) and last.sprite not in sprites.now:
        draws += [(last, True)] if last.sprite is not avoid and all(last is not draw for draw, _ in draws) else []
    wanted = (side.mask and side.mask.art) or side.image
    spots = [(spot_of(draw, side, is_own, sprites), draw) for draw, is_own in draws]

    def merit(entry: tuple[Spot, Draw]) -> Any:
        spot, draw = entry
        alike = fit(spot, side, sprites)
        has_size = side.mask is not None and side.mask.size == (spot.art.w, spot.art.h)
        # One Rect may be moved along to draw several things. Their parts all have the same step.
        step = abs(spot.x - draw.x) + abs(spot.y - draw.y)
        is_part = draw.rect_id == side.rect_id != 0 and bool(side.member_at) and not spot.art.is_painted
        return (alike > 0, is_part, spot.art is wanted, has_size,
                not spot.art.is_painted and not spot.art.is_scenery, draw.rect_id == side.rect_id != 0,
                -step if not found.owner.anchor else 0, alike)

    spot, draw = max(spots, key=merit) if len(spots) > 1 else spots[0]
    if side.form and sprites.is_backdrop(spot.art) and not (draw.rect_id == side.rect_id != 0):
        if fit(spot, side, sprites) < SMALLEST_SHARE and draw is not found.owner.image_draw:
            return None
    is_own = draws[0][1]
    holder = found.owner.holder
    if not is_own and not found.owner.anchor and side.box and side.box[2] * side.box[3] > LARGEST_PART * (
            spot.art.w * spot.art.h):
        return None
    is_whole_thing = found.owner.anchor or (holder and holder.anchor) or (
        draw.owner and draw.owner.layer == found.owner.layer)
    if len(spots) == 1 and (is_own or is_whole_thing):
        return spot  # Even if its box is nowhere near, which is the very fault to find.
    is_likely = spot.art is wanted or fit(spot, side, sprites) > (0 if is_own or is_whole_thing else 0.25)
    return spot if is_likely or (is_own and (side.box is None or side.rect_id or found.owner.anchor)) else None
