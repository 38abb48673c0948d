"""Reads the variables of one of the game's frames."""

from __future__ import annotations

import functools
from types import FrameType
from typing import Any

from . import names, syntax
from .peeking import RECT, VECTOR, kind_of, peek

HAS_OWN_LOCALS = 1  # CO_OPTIMIZED


def may_forget(frame: FrameType, variables: Any) -> bool:
    """Not where the game uses the same copy."""
    code, used = frame.f_code, frame.f_code.co_names
    is_copy = isinstance(variables, dict) and code.co_flags & HAS_OWN_LOCALS
    return bool(is_copy) and not ("locals" in used or "exec" in used or "vars" in used)


def forget_locals(frame: FrameType, variables: Any) -> None:
    """Up to Python 3.12, f_locals is a copy that the frame keeps, and with it objects that the game has let go."""
    if may_forget(frame, variables) and frame.f_trace is None:
        variables.clear()


@functools.lru_cache(maxsize=4096)
def path_of_y(path: syntax.Path) -> syntax.Path:
    """Such as enemy_y[i] for enemy_x[i]."""
    for i, (step, key) in reversed(list(enumerate(path.steps))):
        if step != "?" and isinstance(key, str):
            return path._replace(steps=(*path.steps[:i], (step, names.name_of_y(key)), *path.steps[i + 1:]))
    return path._replace(root=names.name_of_y(path.root))


def variable(frame: FrameType, variables: Any, name: str) -> Any:
    return variables[name] if name in variables else frame.f_globals.get(name)


def value_in(frame: FrameType, variables: Any, path: syntax.Path) -> Any:
    """What a whole path holds."""
    value = variable(frame, variables, path.root)
    for step, key in path.steps:
        key = variable(frame, variables, key) if step == "?" else key
        is_part = type(key) is int and key in (0, 1) and kind_of(value) in (RECT, VECTOR)
        value = value[key] if is_part else peek(value, key) if type(key) in (int, str) else None
    return value
