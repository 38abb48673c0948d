"""Reads the game's objects without running any of its code, which might step an animation or draw a random number."""

from __future__ import annotations

import numbers
import operator
import types
from typing import Any

from . import names
from .common import RECTS, Function, Point, Surface, pygame

# What a value is to the recorder.
NUMBER, RECT, VECTOR, SEQUENCE, TABLE, PICTURE, OBJECT, OTHER = range(8)

HARMLESS = (types.MemberDescriptorType, types.GetSetDescriptorType)
NO_OBJECTS = (type(None), str, bytes, set, frozenset, range, types.FunctionType, types.MethodType)

kinds: dict[type, int] = {}
plain_attributes: dict[tuple[type, str], bool] = {}


def kind_of(value: Any) -> int:
    kind = kinds.get(type(value))
    if kind is None:
        kind = kinds[type(value)] = kind_of_class(type(value))
    return kind


def kind_of_class(cls: type) -> int:
    if cls in RECTS or (issubclass(cls, tuple(RECTS)) and cls.__module__.startswith("pgzero")):
        return RECT
    if cls in (list, tuple) or (cls.__module__, cls.__name__) == ("numpy", "ndarray"):
        return SEQUENCE
    for bases, kind in ((numbers.Real, NUMBER), (pygame.math.Vector2, VECTOR), (dict, TABLE),
                        ((Surface, pygame.mask.Mask), PICTURE), (NO_OBJECTS, OTHER)):
        if issubclass(cls, bases):
            return kind
    return SEQUENCE if issubclass(cls, tuple) else OBJECT  # A game's subclass of Rect is an object too.


def is_plain(cls: type, name: str) -> bool:
    found = next((vars(base)[name] for base in cls.__mro__ if name in vars(base)), None)
    if isinstance(found, property):  # pygame-ce makes a Sprite's image and rect properties.
        return getattr(found.fget, "__module__", "") == "pygame.sprite"
    return not hasattr(type(found), "__get__") or isinstance(found, HARMLESS) or type(found).__name__ == "_tuplegetter"


def peek(holder: Any, name: Any) -> Any:
    """An attribute, or an item of a dict or list. It is None if there is none, or only a method or a property."""
    cls = type(holder)
    try:
        if cls is list or cls is tuple or (name.__class__ is int and kind_of(holder) == SEQUENCE):
            return holder[name]
        if isinstance(holder, dict):
            return dict.get(holder, name)
        plain = plain_attributes.get((cls, name))
        if plain is None:
            plain = plain_attributes[cls, name] = is_plain(cls, name)
        return object.__getattribute__(holder, name) if plain else None
    except (AttributeError, IndexError, TypeError):
        return None


def point_in(value: Any) -> Point | None:
    """A Rect's corner, a vector, or the two numbers that a list starts with."""
    kind = kind_of(value)
    if kind == RECT or kind == VECTOR:
        return value.x, value.y
    is_long = kind == SEQUENCE and getattr(value, "shape", None) != () and len(value) > 1  # numpy has such arrays.
    if is_long and kind_of(value[0]) == kind_of(value[1]) == NUMBER:
        return value[0], value[1]
    return None


def point_at(holder: Any, name: Any) -> Point | None:
    """The position in an attribute. One that holds an x is paired with its y."""
    value = peek(holder, name)
    if kind_of(value) != NUMBER:
        return point_in(value)
    y = peek(holder, names.name_of_y(name)) if isinstance(name, str) else None
    return (value, y) if kind_of(y) == NUMBER else None


def reader_of(thing: Any, name: str) -> Function:
    """Reads as point_at() does, in a fraction of the time. What it gives starts with x and y."""
    getter: Any = operator.itemgetter if type(thing) is dict else operator.attrgetter
    if isinstance(thing, dict) and type(thing) is not dict or peek(thing, name) is None:
        return lambda thing: point_at(thing, name) or getattr(thing, name)  # A Sprite's `rect` may be a property.
    parts = (name, names.name_of_y(name)) if kind_of(peek(thing, name)) == NUMBER else (name,)
    reader: Function = getter(*parts)
    return reader


def position_name(thing: Any) -> str | None:
    """The attribute or key in which a thing keeps its position."""
    for name in names.POSITIONS:
        if point_at(thing, name):
            return name
    private = [f"_{cls.__name__.lstrip('_')}__{name}" for cls in type(thing).__mro__[:-1] for name in ("rect", "x")]
    return next((name for name in private if point_at(thing, name)), None)
