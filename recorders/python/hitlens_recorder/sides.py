"""A test as the game made it, and as the recording will have it."""

from __future__ import annotations

from types import FrameType
from typing import Any, NamedTuple

from . import names
from .common import RECTS, Box, Point, Rect
from .exemptions import CURSOR
from .meaning import Asker
from .orphans import Orphans
from .owners import THE_MOUSE, Found, Owner, Owners
from .parts import Parts
from .peeking import OBJECT, RECT, TABLE, kind_of, peek, point_at, reader_of
from .pictures import Art, Pictures
from .sites import Site
from .sprites import Sprite

SHORT_TRIAL, LONGEST_TRIAL = 8, 32  # In pixels. See is_trial_move().
MASK_THRESHOLD = 128  # As mask.from_surface() has by default.


class Spot(NamedTuple):
    """A sprite's picture, and where in the world it was when the game tested it."""

    sprite: Sprite
    art: Art
    x: Any
    y: Any

    def box(self) -> Box:
        return self.x, self.y, self.art.w, self.art.h


class Placed(NamedTuple):
    sprite: Sprite
    art: Art
    x: Any
    y: Any
    shape: Any  # Its form and box, from the picture's corner.
    threshold: int  # The lowest solid alpha.


class Claim(NamedTuple):
    hit: bool
    by: str
    kind: str | None
    a: Placed
    b: Placed


class Side:
    """One of the two things in a test, as it was at that moment."""

    __slots__ = ("box", "form", "found", "earlier_found", "rect_id", "member_at", "image", "mask", "label", "spot",
                 "is_tied", "anchor", "placed", "placed_from", "reach")

    def __init__(self, box: Box | None, form: str | None, found: Found | None, label: str = "") -> None:
        self.box = box  # In the game's own terms.
        self.form = form  # What the game tested in that box: "rect", "circle", "point" or a line. Else None.
        self.found, self.label = found, label
        self.earlier_found: Found | None = None  # The Rect's owner until this tick, when a better one was found.
        self.rect_id = 0  # Set if the Rect is one that its owner keeps.
        self.anchor: str | None = None  # Which of its owner's attributes `found.at` was read from.
        self.member_at: Point | None = None
        self.image: Art | None = None  # Its owner's `image`.
        self.mask: MaskSource | None = None
        self.spot: Spot | None = None  # Where its owner's picture was, once `is_tied`.
        self.is_tied = False
        self.placed: Placed | None = None
        self.placed_from: Any = None
        self.reach: float = 0

    def is_line(self) -> bool:
        return self.form is not None and self.form.endswith("line")

    def take_owner_of(self, other: Side) -> None:
        self.found, self.anchor, self.rect_id = other.found, other.anchor, other.rect_id
        self.member_at, self.image = other.member_at, other.image


class MaskSource(NamedTuple):
    size: tuple[int, int]
    art: Art | None = None  # What it was made from.
    threshold: int = MASK_THRESHOLD
    tick: int = -1


class Test:
    __slots__ = ("hit", "site", "by", "kind", "a", "b", "offset", "is_far", "more", "pixels_read", "askers")

    def __init__(self, hit: bool, site: Site, by: str, kind: str | None, a: Side, b: Side) -> None:
        self.hit, self.site, self.by, self.kind, self.a, self.b = hit, site, by, kind, a, b
        self.offset: tuple[int, int] | None = None  # What the game gave with two Masks.
        self.is_far = False  # A miss that is only looked at in case it matters.
        self.pixels_read = 0  # By the game, just after it.
        self.more: list[Side] | None = None  # For the game's own function: the rest of its arguments.
        self.askers: tuple[Asker, ...] = ()


def rect_of(thing: Any) -> Any:
    """A new Rect for anything that stands for one."""
    return Rect(thing if type(thing) is Rect else peek(thing, "_rect") or thing)  # An Actor keeps it in _rect.


def box_of(thing: Any, rect_class: type = Rect) -> Box:
    """Its fractions count where the Rect that makes the test has them."""
    x, y, w, h = rect_class(peek(thing, "_rect") or thing) if type(thing) is not rect_class else thing
    return (x, y, w, h) if w >= 0 and h >= 0 else (min(x, x + w), min(y, y + h), abs(w), abs(h))


def class_of_rect(rect: Any) -> type:
    return type(rect) if type(rect) in RECTS else next(cls for cls in RECTS if isinstance(rect, cls))


class Sides:
    """Makes them. One that comes up again in a tick is the same object, and so is tied only once."""

    def __init__(self, owners: Owners, pictures: Pictures) -> None:
        self.owners, self.pictures = owners, pictures
        self.orphans, self.parts = Orphans(pictures), Parts(owners)
        self.mask_sources: dict[int, MaskSource] = {}  # By the Mask's id.
        self.start_tick()

    def start_tick(self) -> None:
        self.made: dict[Any, Side] = {}
        self.last_of_argument: dict[tuple[Site, int], tuple[Any, Side]] = {}

    def of_argument(self, frame: FrameType, site: Site, index: int, value: Any, box: Box | None,
                    form: str | None) -> Side | None:
        """None stands for the mouse."""
        last = self.last_of_argument.get((site, index))
        if last and last[0] is value and last[1].box == box and last[1].form == form:
            return last[1]  # One Rect is tested against many.
        known, traced, paths = self.owner_of(value), None, site.paths(index)
        if not (known and known.owner.anchor) and not (type(value) is Rect and index in site.bare_items):
            traced = self.owners.find(frame, paths, False)
            if traced is THE_MOUSE and (box is None or max(box[2:]) <= CURSOR):
                return None
            # A paddle may be put at the mouse, and a field of vision is not its owner's body.
            is_zone = traced and not known and site.call and names.has_word(site.label_of(index), names.ZONE_WORDS)
            traced = None if traced is THE_MOUSE or (is_zone and traced and traced.owner.anchor) else traced
        is_better = traced and (known is None or (traced.owner.anchor and traced.value is value))
        side = self.side(traced if is_better else known, value, box, form)
        if is_better:
            side.earlier_found = known
        elif known is None and not side.label and site.call:
            side.label = site.label_of(index) or next((path.label for path in paths if path.label), "")
        if type(value) is Rect:
            self.last_of_argument[site, index] = value, side
        return side

    def owner_of(self, value: Any) -> Found | None:
        """What the value itself tells."""
        kind = kind_of(value)
        if kind == RECT:
            return self.owners.of_rect(value)
        found = self.owners.as_a_whole(value, "", None, "", False) if kind in (OBJECT, TABLE) else None
        return found and (found._replace(member="rect") if point_at(value, "rect") else found)

    def of_sprite(self, sprite: Any, box: Box | None, form: str | None, rect: Any = None) -> Side:
        """`rect` is what was tested in place of the sprite's own Rect, if anything."""
        owner = self.owners.of_sprite(sprite)
        known = self.owners.of_rect(rect) if rect is not None else None
        own = sprite.rect
        found = known if known and known.owner is owner else Found(owner, "rect", own, owner.position())
        return self.side(found, own if rect is None else rect, box or box_of(own, class_of_rect(own)), form)

    def of_mask(self, side: Side, mask: Any, size: tuple[int, int] | None = None) -> Side:
        """A copy of the side that is tested by its Mask."""
        copy = Side(side.box, None, side.found, side.label)
        copy.take_owner_of(side)
        size = size or mask.get_size()
        source = self.mask_sources.get(id(mask))
        copy.mask = source if source and source.size == size else MaskSource(size)
        return copy

    def loose_boxes(self) -> list[Box]:
        return [side.box for side in self.made.values() if side.box and side.form == "rect" and not side.found]

    def side(self, found: Found | None, value: Any, box: Box | None, form: str | None) -> Side:
        key = (found.owner, found.member, found.at, box, form) if found else (box, form)
        side = self.made.get(key) if box or found else None
        if side is None:
            side = self.made[key] = Side(box, form, found)
            if found:
                self.note_owner(side, found, value)
        return side

    def note_owner(self, side: Side, found: Found, value: Any) -> None:
        owner, member, held, at = found
        owner.is_tested, owner.watch_until, box = True, self.owners.tick + 2, side.box
        is_member = bool(member) and member != owner.anchor
        if is_member and member not in owner.watched and point_at(owner.get(), member):
            owner.watched = {**owner.watched, member: reader_of(owner.get(), member)}
        side.member_at = owner.position(owner.watched[member]) if member in owner.watched else None
        if box and kind_of(held) == RECT and (held is value or is_trial_move(held, box, owner)):
            side.rect_id = id(held) if held is value else 0
            side.member_at = box[:2] if is_member else None
            at = (at[0] + box[0] - held.x, at[1] + box[1] - held.y) if at and is_member else box[:2]
        # The game's object is not held for longer than the game means it to be.
        side.found, side.anchor = Found(owner, member, None, at), owner.anchor
        if owner.anchor and (owner.image_draw or not owner.draws):
            image = owner.image()
            side.image = None if image is None else self.pictures.art(image)
            if side.image and not owner.draws:
                self.orphans.add(owner)


def is_trial_move(rect: Any, box: Box, owner: Owner) -> bool:
    """A moved copy of a sprite's Rect tries out its next place, unless it is further off than the sprite ever steps."""
    if (rect.w, rect.h) != box[2:]:
        return False
    apart = max(abs(box[0] - rect.x), abs(box[1] - rect.y))
    return bool(apart <= SHORT_TRIAL or (apart <= LONGEST_TRIAL and any(
        apart <= sprite.longest_step + 2 for sprite in owner.sprites)))
