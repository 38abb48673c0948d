"""The game's own test functions, which `hitlens record --test` names in HITLENS_TESTS."""

from __future__ import annotations

import ast
import functools
import os
import re
import sys
import types
from typing import Any

from . import syntax
from .common import Function, as_text, say
from .hooking import caller, quietly
from .owners import THE_MOUSE
from .peeking import RECT, kind_of, peek
from .recorder import Recorder
from .sides import Side, box_of, class_of_rect
from .testing import UNREADABLE

MOST_ARGUMENTS = 8  # That are looked at.
LIKE_A_TEST = re.compile("colli|overlap|intersect|touch|crash|(^|_)hit", re.IGNORECASE)


def names_of(namespace: dict[str, Any]) -> set[str]:
    """A script is __main__, and also goes by its file's name."""
    name, file = namespace.get("__name__"), namespace.get("__file__")
    own = {name, name.rpartition(".")[2]} if isinstance(name, str) else set()
    return own | ({os.path.splitext(os.path.basename(file))[0]} if isinstance(file, str) else set())


class OwnTests:
    def __init__(self, recorder: Recorder, wanted: list[str]) -> None:
        self.recorder, self.wanted = recorder, wanted
        self.namespaces: list[dict[str, Any]] = []  # Those of scripts, which sys.modules may lack.
        self.module_count = 0

    def watch_definitions(self) -> None:
        """A function is wrapped as soon as its `def` has run, since the next line may call it."""
        self.look_in_modules()
        if not self.wanted or sys.gettrace():
            return  # Under a debugger, they are found at the first tick.
        sys.settrace(self.on_call)
        frame: Any = caller()
        while frame:
            frame.f_trace = self.on_call(frame)
            frame = frame.f_back

    def on_call(self, frame: Any, *_: Any) -> Any:
        if frame.f_code.co_name != "<module>" or not any(self.parts_in(frame.f_globals, name) for name in self.wanted):
            return None
        self.namespaces.append(frame.f_globals)
        return self.on_line

    def on_line(self, frame: Any, *_: Any) -> Any:
        self.look_in(frame.f_globals)
        if not self.wanted:
            self.stop_watching()
        return self.on_line

    def stop_watching(self) -> None:
        if sys.gettrace() == self.on_call:
            sys.settrace(None)

    def look_in_modules(self) -> None:
        if self.recorder.writer.ticks:
            self.stop_watching()  # It slows the whole game.
        if self.wanted and len(sys.modules) != self.module_count:
            self.module_count = len(sys.modules)
            self.namespaces += [namespace for namespace in module_namespaces()
                                if any(self.parts_in(namespace, name) for name in self.wanted)
                                and not any(namespace is known for known in self.namespaces)]
        for namespace in self.namespaces if self.wanted else ():
            self.look_in(namespace)

    @staticmethod
    def parts_in(namespace: dict[str, Any], name: str) -> list[str]:
        """What follows the module's name."""
        module = max((one for one in names_of(namespace) if name.startswith(one + ".")), key=len, default=None)
        return name[len(module) + 1:].split(".") if module else []

    def look_in(self, namespace: dict[str, Any]) -> None:
        for name in self.wanted[:]:
            *classes, last = self.parts_in(namespace, name) or [""]
            holder: Any = None
            for part in classes:
                holder = (vars(holder) if holder else namespace).get(part)
                if not isinstance(holder, type):
                    break
            else:
                holder = holder and next((base for base in holder.__mro__ if last in vars(base)), holder)
                if self.replace(holder, (vars(holder) if holder else namespace).get(last), last):
                    self.wanted.remove(name)

    def replace(self, cls: type | None, found: Any, name: str) -> bool:
        is_wrapped = isinstance(found, (staticmethod, classmethod))
        function = found.__func__ if is_wrapped else found
        if not isinstance(function, types.FunctionType):
            return False
        hooked = self.wrap(function)
        if cls:
            setattr(cls, name, type(found)(hooked) if is_wrapped else hooked)
        for namespace in [*self.namespaces, *module_namespaces()]:  # Another module may have imported it by name.
            namespace.update({key: hooked for key, value in namespace.items() if value is function})
        return True

    def wrap(self, function: Function) -> Function:
        recorder = self.recorder

        @functools.wraps(function)
        def hooked(*args: Any, **options: Any) -> Any:
            frame = caller(1)
            try:  # They are noted first, since the function may move them.
                sides = None if recorder.muted else self.sides_of(frame, function, args, options)
            except Exception:
                sides = []
            recorder.inner = None
            answer = quietly(recorder, function, *args, **options)
            # A miss of the function is final, even if it goes no further than the boxes.
            kind = "pixels" if recorder.inner and recorder.inner[1] == "pixels" else None
            is_hit = type(answer).__module__ not in ("builtins", "numpy") or bool(
                answer.any() if hasattr(answer, "any") else answer)
            is_hit = bool(answer) if kind_of(answer) == RECT else is_hit
            recorder.inner = is_hit, kind, None
            if sides is not None:
                recorder.watch_test(self.add, frame, is_hit, function.__name__, is_hit, kind, sides)
            return answer
        return hooked

    def sides_of(self, frame: types.FrameType, function: Function, args: Any, options: dict[str, Any]) -> Any:
        """None if one is the mouse."""
        sides, site = self.recorder.sides, self.recorder.sites.at(frame, function.__name__)
        parameters = function.__code__.co_varnames[:function.__code__.co_argcount]
        given = [*enumerate(args), *((parameters.index(name), value) for name, value in options.items()
                                     if name in parameters)]
        is_method, found = bool(parameters) and parameters[0] in ("self", "cls"), []
        for index, value in sorted(given, key=lambda entry: entry[0])[:MOST_ARGUMENTS]:
            rect = value if kind_of(value) == RECT else peek(value, "rect")
            box = box_of(rect, class_of_rect(rect)) if kind_of(rect) == RECT else None
            paths = site.paths(index - is_method, parameters[index] if index < len(parameters) else "")
            if paths and paths[0].binding == syntax.MOUSE:
                return None
            side = sides.of_argument(frame, site, index - is_method, value, box, None)
            if side and side.found is not THE_MOUSE and (side.found or side.box):
                found.append(side)
        return found

    def add(self, frame: types.FrameType, callee: str, is_hit: bool, kind: str | None, sides: list[Side]) -> None:
        testing, site = self.recorder.testing, self.recorder.sites.at(frame, callee)
        if len(sides) < 2:
            return testing.count(testing.name_of(site, frame), is_hit, UNREADABLE)
        test = testing.add(frame, site, is_hit, kind, sides[0], sides[1])
        if test:
            test.more = sides[2:]

    def at_exit(self) -> None:
        self.look_in_modules()
        for name in self.wanted:
            self.recorder.lose(f"--test {as_text(name)} names no function of the game; give MODULE.FUNCTION or "
                               "MODULE.CLASS.METHOD")
            say(self.recorder.lost[-1])
            self.recorder.writer.output.report_failure()
        likely = likely_tests() if not self.recorder.testing.has_seen_any and not self.wanted else []
        if likely:
            say(f"the game made none of pygame's tests. If it has its own, record with --test {' or '.join(likely)}")


def module_namespaces() -> list[dict[str, Any]]:
    """A module of another class may load itself when it is looked at."""
    plain = types.ModuleType
    return [vars(module) for module in list(sys.modules.values()) if type(module) is plain]


def likely_tests() -> list[str]:
    """The functions of the files that drew, whose names sound like tests."""
    found = []
    for file, source in syntax.source_files.items():
        for node in ast.walk(source.tree) if source and "pgzero" not in file else ():
            if source and isinstance(node, ast.FunctionDef) and LIKE_A_TEST.search(node.name):
                outer = list(source.around(node))[:-1]
                if len(node.args.args) >= 2 and all(isinstance(one, ast.ClassDef) for one in outer):
                    parts = [getattr(one, "name") for one in (*reversed(outer), node)]
                    found.append(".".join([os.path.splitext(os.path.basename(file))[0], *parts]))
    return found[:3]
