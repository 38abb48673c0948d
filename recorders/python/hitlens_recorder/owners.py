"""Finds who owns a position that the game draws at or tests, by following its variables in the caller's frame."""

from __future__ import annotations

import sys
import weakref
from types import FrameType
from typing import TYPE_CHECKING, Any, NamedTuple

from . import names, syntax
from .common import RECTS, Function, Point, pygame
from .frames import forget_locals, path_of_y, value_in, variable
from .peeking import (NUMBER, OBJECT, OTHER, PICTURE, RECT, SEQUENCE, TABLE, VECTOR, kind_of, peek, point_at, point_in,
                      position_name, reader_of)
from .sites import Sites

if TYPE_CHECKING:
    from .canvases import Draw
    from .sprites import Sprite

CALLERS = 4  # How many frames a parameter is followed through.
HOLD_TICKS = 16  # How long a list or dict is held after its last use, to keep its id from being used again.
LONGEST_RECORD = 8  # A longer tuple holds many things, and not the parts of one.
MOST_SLOTS = 64  # A holder with more is a table, whose keys come and go.
EMPTY: dict[str, Any] = {}  # Shared, and never written to.

references_to: Function = getattr(sys, "getrefcount", lambda _: 3)  # Only CPython counts them.


class Owner:
    """What has a position of its own: an object, a dict, a list, a Rect, or one variable such as `game.ball_x`."""

    __slots__ = ("layer", "cls", "thing", "is_weak", "anchor", "reader", "watched", "slots", "holder", "sprites",
                 "draws", "tick", "used", "watch_until", "is_tested", "is_scanned", "image_draw", "image_names",
                 "computed", "collider", "siblings")

    def __init__(self, layer: str) -> None:
        self.layer = layer
        self.cls: type | None = None  # It outlasts the thing.
        self.thing: Any = None  # A weak reference if it can be one.
        self.is_weak = False
        self.anchor: str | None = None  # The attribute that it is drawn at. Only an object or a dict has one.
        self.reader: Any = None  # For that attribute.
        self.watched: dict[str, Function] = EMPTY  # Its other attributes that are tested, with their readers.
        self.slots: dict[Any, Owner] = {}  # Its variables that are owners themselves.
        self.holder: Owner | None = None  # The object whose variable this is.
        self.siblings: dict[Any, Owner] = EMPTY  # The other variables of its object or module.
        self.sprites: list[Sprite] = []  # One for each picture that it draws in a tick.
        self.draws: list[Draw] = []  # Those of `tick`, the last in which it was drawn.
        self.tick = self.used = -1
        self.watch_until = -1  # Up to this tick it is likely to be tested, so its draws note more.
        self.is_tested = self.is_scanned = False
        self.image_draw: Draw | None = None  # Its last draw of just its `image`.
        self.image_names: tuple[str, ...] = names.IMAGES  # Where its image may be.
        self.computed = EMPTY  # For `image` or `mask`, if it is a property: what the game last got.
        self.collider: Sprite | None = None  # Stands for it while it is tested and not drawn.

    def get(self) -> Any:
        return self.thing() if self.is_weak else self.thing

    def read(self, thing: Any, name: str) -> Any:
        return self.computed[name] if name in self.computed else peek(thing, name)

    def image(self) -> Any:
        thing = self.get()
        for name in self.image_names if self.anchor else ():
            image = self.computed[name] if name in self.computed else peek(thing, name)
            if isinstance(image, pygame.Surface):
                self.image_names = (name,)
                return image
        self.image_names = self.image_names if not self.draws else self.image_names[:1]
        return None

    def set_anchor(self, thing: Any, name: str | None) -> None:
        self.anchor, self.reader = name, name and reader_of(thing, name)

    def position(self, reader: Any = None) -> Point | None:
        try:
            value = (reader or self.reader)(self.thing() if self.is_weak else self.thing)
            return value[0] + 0, value[1] + 0
        except (AttributeError, LookupError, TypeError):
            return None  # The game has put something else there.

    def marks(self) -> dict[str, Point | None]:
        return {name: self.position(reader) for name, reader in self.watched.items()}


class Found(NamedTuple):
    owner: Owner
    member: str = ""  # The owner's attribute that the position came from.
    value: Any = None  # What that held.
    at: Point | None = None  # The owner's position just now.


THE_MOUSE = Found(Owner("mouse"))


class Owners:
    def __init__(self, sites: Sites) -> None:
        self.sites = sites
        self.tick = 0
        self.by_id: dict[int, Owner] = {}
        self.held: dict[int, Owner] = {}  # Those of them that can have no weak reference.
        self.by_rect: dict[int, tuple[Any, Owner, str]] = {}  # A weak reference to the Rect, its owner and its name.
        self.placeless: set[tuple[int, type]] = set()  # What has been found to have no position in this tick.
        self.layers: dict[str, str] = {}  # An `enemy` and one of the `enemies` go by the name that came first.
        self.properties: dict[type, list[str]] = {}

    def start_tick(self, tick: int) -> None:
        self.tick, self.placeless = tick, set()
        is_due = tick % HOLD_TICKS == 0
        for key, owner in list(self.held.items()):
            # The two references are the owner's and the call's, so the game has let go of it.
            if references_to(owner.thing) <= 2 or (is_due and tick - max(owner.used, owner.tick) > HOLD_TICKS):
                del self.by_id[key], self.held[key]
                owner.thing = None
        if is_due:
            for owner in [owner for owner in list(self.by_id.values()) if len(owner.slots) > MOST_SLOTS]:
                owner.slots = {name: slot for name, slot in owner.slots.items()
                               if tick - max(slot.watch_until, slot.tick) <= HOLD_TICKS}
            for key in [key for key, entry in self.by_rect.items() if entry[0]() is None]:
                del self.by_rect[key]

    def of(self, thing: Any, label: str = "") -> Owner:
        key, by_id = id(thing), self.by_id
        owner = by_id.get(key)
        if owner is None:
            cls = type(thing).__name__
            is_nameless = cls in names.NAMELESS_CLASSES or kind_of(thing) != OBJECT
            owner = by_id[key] = Owner(self.layers.setdefault(names.singular(label), label) if is_nameless else cls)
            owner.cls = type(thing)
            try:
                owner.thing, owner.is_weak = weakref.ref(thing, lambda _: by_id.pop(key, None)), True
            except TypeError:
                owner.thing, self.held[key] = thing, owner
            owner.computed = dict.fromkeys(self.tap_properties(type(thing))) or EMPTY
        owner.used = self.tick
        return owner

    def tap_properties(self, cls: type) -> list[str]:
        """Has an `image` or `mask` property of the game's note each of its answers. Gives their names."""
        if cls not in self.properties:
            self.properties[cls] = [name for name in ("image", "mask") if self.tap(cls, name)]
        return self.properties[cls]

    def tap(self, cls: type, name: str) -> bool:
        base = next((base for base in cls.__mro__ if name in vars(base)), None)
        old = base and vars(base)[name]
        if not isinstance(old, property) or old.fget is None:
            return False
        compute, module = old.fget, str(getattr(old.fget, "__module__", ""))
        if module.startswith(("pygame.", "pgzero.")):
            return False

        def noting(thing: Any) -> Any:
            value = compute(thing)
            computed = self.of(thing).computed
            if name in computed:
                computed[name] = value
            return value

        if module != __name__:  # Else it was tapped for another subclass.
            setattr(base, name, old.getter(noting))
        return True

    def of_sprite(self, sprite: Any) -> Owner:
        """For an object that pygame takes the `rect` of."""
        owner = self.of(sprite)
        if not owner.is_scanned:
            owner.set_anchor(sprite, owner.anchor or "rect")
            self.scan(owner, sprite)
        return owner

    def scan(self, owner: Owner, thing: Any) -> None:
        """Learns whose the thing's Rects are, for when they come up in a list."""
        owner.is_scanned = True
        attributes = thing if isinstance(thing, dict) else peek(thing, "__dict__") or {}
        for name, value in [("rect", peek(thing, "rect")), *dict.items(attributes)]:
            if type(value) in RECTS and isinstance(name, str) and names.is_own_rect(name):
                known = self.of_rect(value)
                if not known or not known.owner.anchor:
                    self.note_rect(value, owner, name)

    def note_rect(self, rect: Any, owner: Owner, member: str) -> None:
        self.by_rect[id(rect)] = weakref.ref(rect), owner, member

    def of_rect(self, rect: Any) -> Found | None:
        entry = self.by_rect.get(id(rect))
        if entry is None or entry[0]() is not rect:
            return None
        _, owner, member = entry
        at = (rect.x, rect.y) if member == (owner.anchor or "") else owner.position()
        return Found(owner, member, rect, at)

    def of_lone_rect(self, rect: Any, label: str) -> Found:
        """A Rect that belongs to nothing else is its own owner."""
        owner = Owner(label)
        self.note_rect(rect, owner, "")
        return Found(owner, "", rect, (rect.x, rect.y))

    def find(self, frame: FrameType, paths: list[syntax.Path], is_draw: bool, depth: int = CALLERS) -> Found | None:
        """The owner at the end of the first path that leads to one."""
        if not paths:
            return None
        variables = frame.f_locals
        try:
            for path in paths:
                found = THE_MOUSE if path.binding == syntax.MOUSE else self.follow(frame, variables, path, is_draw)
                if found and found.at is None and kind_of(found.value) == NUMBER:
                    y = value_in(frame, variables, path_of_y(path))
                    found = found._replace(at=(found.value, y)) if kind_of(y) == NUMBER else found
                if found is None and path.binding == syntax.PARAMETER and depth:
                    found = self.find_in_caller(frame, path.root, is_draw, depth - 1)
                if found:
                    return found
            return None
        finally:
            forget_locals(frame, variables)

    def find_in_caller(self, frame: FrameType, parameter: str, is_draw: bool, depth: int) -> Found | None:
        code, caller = frame.f_code, frame.f_back
        parameters = code.co_varnames[:code.co_argcount]
        if caller is None or parameter not in parameters:
            return None
        site = self.sites.at(caller, code.co_name)
        if site.call is None:
            return None
        index = parameters.index(parameter) - (parameters[0] in ("self", "cls"))
        return self.find(caller, site.paths(index, parameter), is_draw, depth)

    def follow(self, frame: FrameType, variables: Any, path: syntax.Path, is_draw: bool) -> Found | None:
        is_local = path.root in variables
        value = variables[path.root] if is_local else frame.f_globals.get(path.root)
        holder: Any = None
        name: Any = path.root
        for step, key in path.steps:
            kind = kind_of(value)
            if step == "?":
                key = variable(frame, variables, key)
                if type(key) not in (int, str, tuple):
                    return None
            if kind not in (OBJECT, TABLE, SEQUENCE):
                break
            inner = peek(value, key)
            is_part = step == "." and kind_of(inner) == OBJECT and names.is_own_rect(key)
            if is_part and not is_draw and self.is_drawn(value):
                break  # As in `self.hitbox.feet`, where the hitbox is an object that holds several Rects.
            if kind == SEQUENCE and step != "?" and kind_of(inner) == NUMBER:
                break  # The list is the position.
            holder, name, value = value, key, inner
            if inner is None:
                break  # A method or a property, so the position is the holder's.
        kind = kind_of(value)
        if kind in (OBJECT, TABLE):
            return self.as_a_whole(value, "", None, path.label, is_draw)
        if holder is not None:
            return self.within(holder, name, value, path, is_draw)
        if kind in (PICTURE, OTHER) or path.binding in (syntax.PARAMETER, syntax.TEMPORARY):
            return self.of_rect(value) if kind == RECT else None
        if path.binding == syntax.ITEM:
            return self.by_itself(value, path.label, is_draw)
        has_own = is_local and variables is not frame.f_globals
        return self.in_slot(self.of(frame.f_code if has_own else frame.f_globals), name, value, path.label or name)

    def is_drawn(self, thing: Any) -> bool:
        owner = self.by_id.get(id(thing))
        return owner is not None and bool(owner.anchor and owner.draws)

    def as_a_whole(self, thing: Any, member: str, value: Any, label: str, is_draw: bool) -> Found | None:
        """An object or dict that has a position of its own, which the game itself and its level have not."""
        owner = self.by_id.get(id(thing))
        if owner is None or not owner.anchor:
            anchor = None if (id(thing), type(thing)) in self.placeless else (
                "x" if isinstance(thing, tuple(RECTS)) else position_name(thing))
            anchor = anchor or (member if point_at(thing, member) else None)  # Such as x_pos.
            if anchor is None:
                self.placeless.add((id(thing), type(thing)))
                return None
            owner = self.of(thing, label)
            owner.set_anchor(thing, anchor)
            owner.layer = owner.layer or label
        if not owner.is_scanned:
            self.scan(owner, thing)
        if is_draw and not owner.draws and member != owner.anchor and point_at(thing, member):
            owner.set_anchor(thing, member)
        owner.used = self.tick
        return Found(owner, member, value, owner.position())

    def within(self, holder: Any, name: Any, value: Any, path: syntax.Path, is_draw: bool) -> Found | None:
        """For an attribute or an item."""
        kind = kind_of(value)
        if not isinstance(name, str):
            return self.in_list(holder, name, value, path, is_draw)
        if kind in (PICTURE, OTHER):
            is_own = value is None or not names.subject_of(name) or not is_draw
            return self.as_a_whole(holder, "", None, path.label, is_draw) if is_own else None
        if names.is_own_rect(name) if kind == RECT else not names.subject_of(name):  # Such as hitbox or x.
            found = self.as_a_whole(holder, name, value, path.label, is_draw)
            if found:
                return found
        owner = self.of(holder, path.label)
        if not owner.slots and not owner.anchor:
            owner.set_anchor(holder, position_name(holder))
        found = self.in_slot(owner, name, value, names.subject_of(name) or (name if kind == RECT else owner.layer))
        if name in owner.slots:
            owner.slots[name].holder = owner
        return found

    def in_list(self, holder: Any, index: Any, value: Any, path: syntax.Path, is_draw: bool) -> Found | None:
        kind = kind_of(value)
        if kind == NUMBER or type(value) is tuple:  # As in enemy_x[i].
            return self.in_slot(self.of(holder), index, value, path.label)
        found = self.by_itself(value, path.label, is_draw)
        if found is None and kind == RECT and type(holder) is tuple:  # As in (rect, speed, hitbox).
            rects = [item for item in holder[:LONGEST_RECORD] if kind_of(item) == RECT]
            drawn = [other for other in map(self.of_rect, rects) if other and other.owner.draws]
            found = drawn[0]._replace(value=None) if len(drawn) == 1 and len(rects) < len(holder) else None
        return found

    def by_itself(self, value: Any, label: str, is_draw: bool) -> Found | None:
        """A Rect, list or vector that is known only as an item of some list."""
        kind = kind_of(value)
        if kind == RECT:
            return self.of_rect(value) or (self.of_lone_rect(value, label) if is_draw else None)
        if kind == VECTOR or kind == SEQUENCE:
            return Found(self.of(value, label), "", value, point_in(value))
        return None

    def in_slot(self, holder: Owner, name: Any, value: Any, label: str) -> Found:
        is_rect = kind_of(value) == RECT
        known = self.of_rect(value) if is_rect else None
        if known:
            return known
        owner = holder.slots.get(name) or holder.slots.setdefault(name, Owner(label))
        owner.siblings = holder.slots
        if is_rect:
            self.note_rect(value, owner, "")
        return Found(owner, "", value, point_in(value))
