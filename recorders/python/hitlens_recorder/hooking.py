"""Puts a function of the recorder's in the place of one of pygame's."""

from __future__ import annotations

import functools
import gc
import sys
import sysconfig
import types
from typing import Any, Callable

from .common import Function
from .recorder import Recorder

NEWEST_PYTHON = (3, 14)  # The last version on which replacing the methods of C types was tried.
IMMUTABLE, HEAP_TYPE = 1 << 8, 1 << 9  # Bits of a type's __flags__.

Wrap = Callable[[Function], Function]
caller = sys._getframe


class Unbound(functools.partial):  # type: ignore[type-arg]
    """Stands for a built-in function. It is called without a frame of its own."""

    def __get__(self, *_: Any) -> Any:
        return self

    def __reduce__(self) -> str:
        return str(getattr(self, "__name__"))  # It is pickled and copied by its name, as a function is.


def hook(owner: Any, name: str, wrap: Wrap) -> None:
    """Replaces a function of a module or a class, if this pygame has it."""
    if name not in vars(owner):
        return
    hooked = functools.wraps(vars(owner)[name])(wrap(vars(owner)[name]))
    if isinstance(vars(owner)[name], types.BuiltinFunctionType):
        # A game may keep it in a class, which would bind a plain function as a method.
        return setattr(owner, name, functools.wraps(vars(owner)[name])(Unbound(hooked)))
    if not isinstance(owner, type) or owner.__flags__ & (IMMUTABLE | HEAP_TYPE) == HEAP_TYPE:
        return setattr(owner, name, hooked)
    # A C type refuses setattr, so this writes to the dictionary behind its __dict__ and has CPython notice.
    import ctypes
    gc.get_referents(owner.__dict__)[0][name] = hooked
    ctypes.PYFUNCTYPE(None, ctypes.py_object)(("PyType_Modified", ctypes.pythonapi))(owner)


def why_c_types_are_unsafe() -> str:
    if sys.implementation.name != "cpython":
        return "this Python is not CPython"
    if sys.version_info[:2] > NEWEST_PYTHON or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return "this Python is newer than the recorder, or free-threaded"
    try:
        __import__("ctypes").pythonapi.PyType_Modified
    except (ImportError, AttributeError):
        return "this Python lacks ctypes"
    return ""


def without_tests(recorder: Recorder, function: Function, *args: Any, **options: Any) -> Any:
    """Hides the tests that the function makes."""
    thread = recorder.thread
    thread.hides_tests += 1
    try:
        return function(*args, **options)
    finally:
        thread.hides_tests -= 1


def quietly(recorder: Recorder, function: Function, *args: Any, **options: Any) -> Any:
    """Hides its draws too."""
    thread = recorder.thread
    thread.hides_draws += 1
    try:
        return without_tests(recorder, function, *args, **options)
    finally:
        thread.hides_draws -= 1


def observed(recorder: Recorder, observer: Function, in_any_thread: bool = False) -> Wrap:
    """Calls the observer with the caller's frame, the answer and the arguments."""
    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            answer = original(*args, **options)
            thread = recorder.thread
            if not thread.hides_draws or (in_any_thread and not thread.is_the_games and not recorder.is_stopped):
                recorder.watch_draw(observer, caller(1), answer, *args, **options)
            return answer
        return hooked
    return wrap
