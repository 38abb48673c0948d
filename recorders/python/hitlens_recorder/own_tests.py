"""The game's own test functions, which `hitlens record --test` names in HITLENS_TESTS."""

from __future__ import annotations

import ast
import functools
import inspect
import os
import sys
import types
from operator import itemgetter
from typing import Any

from . import syntax
from .common import Function, as_text, say
from .hooking import caller, without_tests
from .names import LIKE_A_TEST
from .peeking import RECT, kind_of, peek
from .recorder import Recorder
from .sides import Side, box_of, class_of_rect
from .syntax import is_plain_module
from .testing import UNREADABLE

MOST_ARGUMENTS = 8  # That are looked at.
TICKS_BETWEEN_SEARCHES = 60  # Through all modules, for a function that tracing has not found.


def stem_of(file: str) -> str:
    return os.path.splitext(os.path.basename(file))[0]


def verdict_of(answer: Any, is_index: bool) -> bool:
    """As the game would take it: a truth value, perhaps with details after it, or an index as collidelist gives."""
    if isinstance(answer, tuple) and answer and isinstance(answer[0], bool):
        return answer[0]
    if hasattr(answer, "__next__"):
        raise TypeError("a generator's answer is not known yet")
    if is_index and answer.__class__ is int:
        return bool(answer >= 0)
    return bool(answer.any() if type(answer).__module__ == "numpy" else answer)


class OwnTests:
    """Wraps each function as soon as its `def` has run, since the next line may call it.

    For that it follows the lines of the function's module with Python's tracing, which is on only while that runs.
    """

    def __init__(self, recorder: Recorder, wanted: list[str]) -> None:
        self.recorder, self.wanted = recorder, wanted
        self.namespaces: dict[str, dict[str, Any]] = {}  # By the names that their modules go by.
        self.running = 0  # Modules whose lines are followed.

    def start(self) -> None:
        if not self.wanted:
            return
        self.look_in_modules()
        sys.meta_path.insert(0, self)
        frame: Any = caller() if self.trace() else None
        while frame:
            frame.f_trace = self.on_call(frame)
            frame = frame.f_back

    def trace(self) -> bool:
        """Under a debugger it cannot, and the functions are found at the next tick."""
        if self.wanted and sys.gettrace() is None:
            sys.settrace(self.on_call)
        return bool(sys.gettrace() == self.on_call)

    def stop_tracing(self) -> None:
        """Up to Python 3.9, a frame that keeps its f_trace stays at the last line that was traced."""
        frame: Any = caller() if sys.gettrace() == self.on_call else None
        if frame:
            sys.settrace(None)
        while frame:
            frame.f_trace, frame = None, frame.f_back

    def find_spec(self, name: str, *_: Any) -> None:
        """It finds nothing, and only hears of each import."""
        if self.is_wanted(name) or self.is_wanted(name.rpartition(".")[2]):
            self.trace()

    def is_wanted(self, module: str) -> bool:
        return any(name.startswith(module + ".") for name in self.wanted)

    def on_call(self, frame: Any, *_: Any) -> Any:
        if frame.f_code.co_name != "<module>":
            return None
        # Pygame Zero overwrites a game's __name__, so its file's name counts too.
        names = [name for name in (stem_of(frame.f_code.co_filename), str(frame.f_globals.get("__name__")))
                 if self.is_wanted(name)]
        self.namespaces.update(dict.fromkeys(names, frame.f_globals))
        self.running += bool(names)
        return self.on_line if names else None

    def on_line(self, _: Any, event: str, __: Any) -> Any:
        self.running -= event == "return"
        self.look_in_namespaces()
        return self.on_line if self.wanted else None

    def look_in_modules(self) -> None:
        for name, module in list(sys.modules.items()) if self.wanted else ():
            for alias in name, name.rpartition(".")[2], stem_of(sys.argv[0]) if name == "__main__" else name:
                if is_plain_module(module) and self.is_wanted(alias):
                    self.namespaces.setdefault(alias, vars(module))
        self.look_in_namespaces()

    def at_tick(self) -> None:
        if self.recorder.writer.ticks % TICKS_BETWEEN_SEARCHES == 0:
            self.look_in_modules()
        if self.recorder.writer.ticks and not self.running:
            self.stop_tracing()  # It slows the whole game.

    def look_in_namespaces(self) -> None:
        for module, namespace in list(self.namespaces.items()):
            self.wanted = [name for name in self.wanted if not (
                name.startswith(module + ".") and self.look_up(namespace, name[len(module) + 1:].split(".")))]
        if not self.wanted:
            self.stop_tracing()

    def look_up(self, namespace: dict[str, Any], parts: list[str]) -> bool:
        cls: Any = None
        for part in parts[:-1]:
            cls = (vars(cls) if cls else namespace).get(part)
            if not isinstance(cls, type):
                return False
        cls = cls and next((base for base in cls.__mro__ if parts[-1] in vars(base)), cls)
        return self.replace(cls, (vars(cls) if cls else namespace).get(parts[-1]), parts[-1])

    def replace(self, cls: type | None, found: Any, name: str) -> bool:
        is_wrapped = isinstance(found, (staticmethod, classmethod))
        function = found.__func__ if is_wrapped else found
        if not callable(function) or not isinstance(inspect.unwrap(function), types.FunctionType):
            return False
        hooked = self.wrap(function)
        if cls:
            setattr(cls, name, type(found)(hooked) if is_wrapped else hooked)
        modules = filter(is_plain_module, list(sys.modules.values()))  # Another may have imported it by name.
        for namespace in [*self.namespaces.values(), *(vars(module) for module in modules)]:
            namespace.update({key: hooked for key, value in namespace.items() if value is function})
        return True

    def wrap(self, function: Function) -> Function:
        recorder, gives_index = self.recorder, False

        @functools.wraps(function)
        def hooked(*args: Any, **options: Any) -> Any:
            nonlocal gives_index
            frame = caller(1)
            try:  # They are noted first, since the function may move them.
                sides = None if recorder.thread.hides_tests else self.sides_of(frame, function, args, options)
            except Exception:
                sides = []
            recorder.thread.inner = None
            answer = without_tests(recorder, function, *args, **options)
            # A miss of the function is final, even if it goes no further than the boxes.
            kind = "pixels" if recorder.thread.inner and recorder.thread.inner[1] == "pixels" else None
            gives_index = gives_index or (answer.__class__ is int and answer == -1)
            try:
                is_hit = verdict_of(answer, gives_index)
            except Exception:
                is_hit, sides = True, None if sides is None else []  # It is counted as unjudged.
            recorder.thread.inner = is_hit, kind, None
            if sides is not None:
                recorder.watch_test(self.add, frame, is_hit, function.__name__, is_hit, kind, sides)
            return answer
        return hooked

    def sides_of(self, frame: types.FrameType, function: Function, args: Any, options: dict[str, Any]) -> Any:
        """None if one is the mouse."""
        sides, site = self.recorder.sides, self.recorder.sites.at(frame, function.__name__)
        code = inspect.unwrap(function).__code__
        parameters = code.co_varnames[:code.co_argcount]
        given = [*enumerate(args), *((parameters.index(name), value) for name, value in options.items()
                                     if name in parameters)]
        is_method, found = bool(parameters) and parameters[0] in ("self", "cls"), []
        for index, value in sorted(given, key=itemgetter(0))[:MOST_ARGUMENTS]:
            rect = value if kind_of(value) == RECT else peek(value, "rect")
            box = box_of(rect, class_of_rect(rect)) if kind_of(rect) == RECT else None
            if box and self.recorder.exemptions.is_view(box) and peek(value, "image") is None:
                continue  # It is the game itself, with the screen's Rect.
            site.paths(index - is_method, parameters[index] if index < len(parameters) else "")  # By its keyword too.
            side = sides.of_argument(frame, site, index - is_method, value, box, None)
            if side is None:
                return None
            if side.found or side.box:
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


def likely_tests() -> list[str]:
    """The functions of the files that drew, whose names sound like tests."""
    found = []
    for file, source in syntax.source_files.items():
        for node in ast.walk(source.tree) if source and "pgzero" not in file else ():
            if source and isinstance(node, ast.FunctionDef) and LIKE_A_TEST.search(node.name):
                outer = list(source.around(node))[:-1]
                if len(node.args.args) >= 2 and all(isinstance(one, ast.ClassDef) for one in outer):
                    parts = [getattr(one, "name") for one in (*reversed(outer), node)]
                    found.append(".".join([stem_of(file), *parts]))
    return found[:3]
