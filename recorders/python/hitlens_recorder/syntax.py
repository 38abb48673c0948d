"""Reads a call in the game's source, to find the variables that its arguments were worked out from.

For `box = self.rect(); box.colliderect(wall)`, the receiver comes from `self`. For `blit(image, (e.x - scroll, e.y))`
the position comes from `e.x`, and `scroll` may be the camera. Nothing here runs any of the game's code.
"""

from __future__ import annotations

import ast
import builtins
import functools
import itertools
import linecache
import os
import warnings
from types import FrameType
from typing import Any, Iterator, NamedTuple, Tuple

from . import names

# How a path's first variable got its value.
LASTING = "lasting"  # A global, or a local from outside the game's loop.
ITEM = "item"  # A loop's variable.
PARAMETER = "parameter"
TEMPORARY = "temporary"  # It was worked out just before the call.
MOUSE = "mouse"  # No variable: the value is the mouse's position.

RECEIVER = -1  # In place of an argument's index.
DEEPEST = 5  # Assignments to follow, one from the other.
RECT_METHODS = ("move", "inflate", "copy", "clip", "clamp", "union", "scale_by", "move_to", "fit")
PYGAME_CLASSES = ("Rect", "FRect", "Mask", "Surface")
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)

Step = Tuple[str, Any]  # (".", attribute), ("[", constant) or ("?", the variable that holds the index)


class Path(NamedTuple):
    """A variable, and the attributes and items that are taken of it."""

    root: str
    steps: tuple[Step, ...]
    binding: str
    label: str = ""  # What a person would call the thing, if the names tell.

    def is_direct(self) -> bool:
        """Whether it is the variable's own position, as `enemy.rect.x` is."""
        return all(kind != "?" and key in names.POSITIONS for kind, key in self.steps[:1]) and self.binding != MOUSE

    def words(self) -> list[str]:
        return [self.root] + [key for kind, key in self.steps if kind != "?" and isinstance(key, str)]


class CameraTerm(NamedTuple):
    """A variable that is added to a position as it is drawn."""

    sign: int
    axis: int | None  # None for a vector.
    path: Path


class SourceFile:
    def __init__(self, text: str) -> None:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Python gave them when it compiled the file.
            self.tree = ast.parse(text)
        self.parents = {child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)}
        self.calls = [node for node in self.parents if isinstance(node, ast.Call)]
        for node in self.parents:
            if isinstance(node, ast.Attribute) and node.attr.startswith("__") and not node.attr.endswith("__"):
                node.attr = self.private_name(node)

    def private_name(self, node: ast.Attribute) -> str:
        """Python keeps the `self.__hero` of a class Level as `_Level__hero`."""
        home = next((outer.name.lstrip("_") for outer in self.around(node) if isinstance(outer, ast.ClassDef)), "")
        return f"_{home}{node.attr}" if home else node.attr

    def around(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self.parents:
            node = self.parents[node]
            yield node


source_files: dict[str, SourceFile | None] = {}


def file_of(frame: FrameType) -> str:
    """Pygame Zero compiles a game under its bare name."""
    name, full = frame.f_code.co_filename, frame.f_globals.get("__file__")
    return full if isinstance(full, str) and os.path.basename(full) == name else name


def source_in(file: str, module_globals: dict[str, Any] | None) -> SourceFile | None:
    if file not in source_files:
        try:
            source_files[file] = SourceFile("".join(linecache.getlines(file, module_globals)))
        except (SyntaxError, ValueError, RecursionError):
            source_files[file] = None  # The file has changed. Its tests are then tied by position alone.
    return source_files[file]


def is_plain_module(module: Any) -> bool:
    """One of another class may load itself when it is looked at."""
    return type(module).__name__ == "module"


def callee_of(node: ast.Call) -> str:
    return names.as_written(str(getattr(node.func, "attr", None) or getattr(node.func, "id", "")))


def running_call(frame: FrameType, callee: str | None) -> Call | None:
    """The call of a function of that name, in which the frame stands. None stands for any test."""
    source = source_in(file_of(frame), frame.f_globals)
    if source is None:
        return None
    found = [node for node in source.calls if node.lineno <= frame.f_lineno <= (getattr(node, "end_lineno", 0) or 0)]
    positions = getattr(frame.f_code, "co_positions", None)  # From Python 3.11 on. An instruction has two bytes.
    _, line, _, column = next(itertools.islice(positions(), frame.f_lasti // 2, None)) if positions else [None] * 4
    if column is not None:
        # A plain name may be another name for the function, unless it is one such as map().
        found = [node for node in found if (node.end_lineno, node.end_col_offset) == (line, column) and (
            callee in (None, callee_of(node))
            or (isinstance(node.func, ast.Name) and not hasattr(builtins, node.func.id)))]
    else:
        found = [node for node in found
                 if (callee_of(node) == callee if callee else names.LIKE_A_TEST.search(callee_of(node)))]
    return Call(source, found[0]) if len(found) == 1 else None


def step_of(index: Any) -> Step:
    index = index.value if type(index).__name__ == "Index" else index  # Python 3.8 wraps it.
    if isinstance(index, ast.Name):
        return "?", index.id
    try:
        return "[", ast.literal_eval(index)
    except (ValueError, TypeError):
        return "?", ""  # It is worked out, so the path cannot be followed.


def chain_of(node: ast.AST) -> tuple[ast.AST, tuple[Step, ...]]:
    """Splits `a.b[0]` into `a` and its steps."""
    steps: list[Step] = []
    while isinstance(node, (ast.Attribute, ast.Subscript)):
        steps.append((".", node.attr) if isinstance(node, ast.Attribute) else step_of(node.slice))
        node = node.value
    return node, tuple(reversed(steps))


def binds(target: ast.AST, name: str) -> bool:
    if isinstance(target, (ast.Tuple, ast.List)):
        return any(binds(part, name) for part in target.elts)
    return isinstance(target, ast.Name) and target.id == name


def assigned_value(statement: ast.AST, name: str) -> ast.AST | None:
    if not isinstance(statement, (ast.Assign, ast.AnnAssign)):
        return None
    value = statement.value
    for target in statement.targets if isinstance(statement, ast.Assign) else [statement.target]:
        if isinstance(target, ast.Tuple) and isinstance(value, ast.Tuple):
            return next((part for one, part in zip(target.elts, value.elts) if binds(one, name)), None)
        if binds(target, name):
            return value
    return None


@functools.lru_cache(maxsize=None)
def is_game_loop(node: ast.AST) -> bool:
    """What is assigned outside it, or in only some of its turns, lasts from frame to frame."""
    if isinstance(node, ast.While) and not isinstance(node.test, (ast.Compare, ast.BoolOp)):
        return True
    return isinstance(node, (ast.For, ast.While)) and any(
        isinstance(call, ast.Call) and ".".join(label_words(call.func)[-2:]) in ("display.flip", "display.update")
        for call in ast.walk(node))


def label_words(node: ast.AST) -> list[str]:
    """The names in `a.b[0].c()`, or in the first argument of a function such as sorted()."""
    base, steps = chain_of(node)
    words = [key for kind, key in steps if kind != "?" and isinstance(key, str)]
    if isinstance(base, COMPREHENSIONS):
        return label_words(base.generators[0].iter) + words
    if isinstance(base, ast.Call):
        return label_words(base.args[0] if isinstance(base.func, ast.Name) and base.args else base.func) + words
    return [base.id] + words if isinstance(base, ast.Name) else words


def label_of(words: list[str]) -> str:
    """The last of the names that says what the thing is. One letter says nothing."""
    return next((subject for subject in map(names.subject_of, reversed(words)) if len(subject) > 1), "")


class Call:
    def __init__(self, source: SourceFile, node: ast.Call) -> None:
        self.source, self.node = source, node
        self.is_method = isinstance(node.func, ast.Attribute)
        # As in `pygame.Rect.colliderect(a, b)`, where the first argument is the receiver.
        receiver = getattr(node.func, "value", None)
        self.names_class = getattr(receiver, "attr", getattr(receiver, "id", "")) in PYGAME_CLASSES

    def argument(self, index: int, keyword: str) -> ast.AST | None:
        """With no keyword, any keyword will do."""
        index += self.names_class
        if index == RECEIVER:
            return self.node.func.value if isinstance(self.node.func, ast.Attribute) else None
        for i, argument in enumerate(self.node.args):
            if i == index or isinstance(argument, ast.Starred):
                return argument if i == index else None
        return next((given.value for given in self.node.keywords if given.arg == (keyword or given.arg)), None)

    def paths(self, index: int, keyword: str = "") -> list[Path]:
        """Where an argument may come from, the likeliest first."""
        argument = self.argument(index, keyword)
        ranked = list(self.origins(argument, DEEPEST)) if argument else []
        return list(dict.fromkeys(path for _, path in sorted(ranked, key=lambda entry: entry[0])))

    def is_bare_item(self, index: int, keyword: str) -> bool:
        argument = self.argument(index, keyword)
        return isinstance(argument, ast.Name) and self.binding_of(argument)[0] == ITEM

    def label(self, index: int, keyword: str = "") -> str:
        argument = self.argument(index, keyword)
        return label_of(label_words(argument)) if argument else ""

    def origins(self, node: ast.AST, depth: int) -> Iterator[tuple[int, Path]]:
        """Each path in the expression, with a rank: 0 if its name is that of a position."""
        base, steps = chain_of(node)
        if isinstance(base, ast.Name):
            yield from self.origins_of_variable(base, steps, depth)
        elif isinstance(base, ast.Call):
            yield from self.origins_of_call(base, depth)
        elif isinstance(base, ast.BinOp):
            if not isinstance(base.op, (ast.FloorDiv, ast.Mod)):  # Those give a cell of a grid, not its owner.
                yield from self.origins(base.left, depth)
                if not isinstance(base.op, (ast.Sub, ast.Div)):  # What is taken away is a camera or a size.
                    yield from self.origins(base.right, depth)
        else:
            inner = [getattr(base, field, None) for field in ("body", "orelse", "operand", "value")]
            for part in getattr(base, "elts", [])[:2] + inner:
                if isinstance(part, ast.AST):
                    yield from self.origins(part, depth)

    def origins_of_call(self, node: ast.Call, depth: int) -> Iterator[tuple[int, Path]]:
        words = label_words(node.func)
        if words[-2:] == ["mouse", "get_pos"]:
            yield 0, Path("", (), MOUSE)
            return
        receiver = [node.func.value] if isinstance(node.func, ast.Attribute) else []
        arguments = node.args[:2] + [given.value for given in node.keywords]  # The third of a Rect is its size.
        for part in receiver if callee_of(node) in RECT_METHODS else arguments + receiver:
            yield from self.origins(part, depth)

    def origins_of_variable(self, name: ast.Name, steps: tuple[Step, ...], depth: int) -> Iterator[tuple[int, Path]]:
        binding, value = self.binding_of(name)
        words = Path(name.id, steps, binding).words()
        if words[1:2] == ["pos"] and names.words_of(name.id)[-1:] in (("event",), ("ev",), ("evt",)):
            yield 0, Path("", (), MOUSE)
            return
        label = label_of(words) or (label_of(label_words(value)) if value and binding == ITEM else "")
        is_camera = any(names.has_word(word, names.CAMERA_WORDS | names.OFFSET_WORDS) for word in words[-2:])
        is_place = any(names.has_word(word, names.PLACE_WORDS) for word in words)
        is_measure = names.has_word(words[-1], names.MEASURE_WORDS) and (len(words) > 1 or binding != ITEM)
        is_constant = words[-1].isupper() and not is_place and binding == LASTING and len(words) == 1
        is_counter = binding == ITEM and isinstance(value, ast.Call) and callee_of(value) == "range"
        if not (is_camera or is_measure or is_constant or is_counter):
            yield 0 if is_place or binding == ITEM else 1, Path(name.id, steps, binding, label)
        if binding == TEMPORARY and value and depth and not is_measure and (is_place or not is_camera):
            yield from ((rank, path._replace(label=path.label or label))
                        for rank, path in self.origins(value, depth - 1))

    def binding_of(self, name: ast.Name) -> tuple[str, ast.AST | None]:
        """How the variable got its value, and from which expression."""
        outer = list(self.source.around(name))
        for child, node in zip([name, *outer], outer):
            if isinstance(node, ast.Module):
                break
            is_last = is_game_loop(node)
            value = self.last_value(name.id, node, child, self.is_per_call(node))
            if value and not self.is_global(name.id, outer):
                return TEMPORARY, value
            for loop in getattr(node, "generators", [node]):
                if isinstance(loop, (ast.For, ast.comprehension)) and binds(loop.target, name.id):
                    return ITEM, loop.iter
            if isinstance(node, FUNCTIONS) and any(isinstance(part, ast.arg) and part.arg == name.id
                                                   for part in ast.walk(node.args)):
                return PARAMETER, None
            if is_last:
                break
        return LASTING, None

    def is_per_call(self, node: ast.AST) -> bool:
        """Whether a variable that is assigned in it is forgotten by the next frame."""
        nearest = next(one for one in [node, *self.source.around(node)]
                       if isinstance(one, (ast.For, ast.While, ast.Module, *FUNCTIONS)))
        return not isinstance(nearest, ast.Module) and not is_game_loop(nearest)

    @staticmethod
    def is_global(name: str, outer: list[ast.AST]) -> bool:
        function = next((node for node in outer if isinstance(node, FUNCTIONS)), None)
        return function is not None and any(isinstance(node, (ast.Global, ast.Nonlocal)) and name in node.names
                                            for node in ast.walk(function))

    @staticmethod
    def last_value(name: str, block: ast.AST, child: ast.AST, looks_in_branches: bool) -> ast.AST | None:
        """What the statements of a block assign to the name before `child`."""
        for field in "body", "orelse", "finalbody":
            statements = getattr(block, field, None)
            if isinstance(statements, list) and child in statements:
                for statement in reversed(statements[:statements.index(child)]):
                    looks_inside = looks_in_branches and isinstance(statement, (ast.If, ast.Try, ast.With))
                    for part in ast.walk(statement) if looks_inside else [statement]:
                        value = assigned_value(part, name)
                        if value:
                            return value
        return None

    def camera_terms(self, index: int, keyword: str) -> list[CameraTerm]:
        """At most one for each axis."""
        argument, paths = self.argument(index, keyword), self.paths(index, keyword)
        terms: dict[int | None, CameraTerm] = {}
        for term in self.terms(argument, 1, None, DEEPEST) if argument else ():
            # In `self.x + self.offset`, the offset is the sprite's own.
            is_own = term.path.steps and paths and term.path.root == paths[0].root
            if any(names.has_word(word, names.CAMERA_WORDS) or (names.has_word(word, names.OFFSET_WORDS) and not is_own)
                   for word in term.path.words()[-2:]):
                terms.setdefault(term.axis, term)
        return [terms[None]] if None in terms else list(terms.values())

    def terms(self, node: ast.AST, sign: int, axis: int | None, depth: int) -> Iterator[CameraTerm]:
        """The variables that are added up in an expression."""
        base, steps = chain_of(node)
        if isinstance(base, ast.Name):
            binding, value = self.binding_of(base)
            if binding == TEMPORARY and value and depth and not steps:
                yield from self.terms(value, sign, axis, depth - 1)
            if binding != TEMPORARY or axis is not None or names.has_word(base.id, names.CAMERA_WORDS):
                yield CameraTerm(sign, axis, Path(base.id, steps, binding))
        elif isinstance(node, ast.BinOp) and isinstance(node.op, (ast.Add, ast.Sub)):
            yield from self.terms(node.left, sign, axis, depth)
            yield from self.terms(node.right, -sign if isinstance(node.op, ast.Sub) else sign, axis, depth)
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            yield from self.terms(node.operand, -sign, axis, depth)
        elif isinstance(node, (ast.Tuple, ast.List, ast.Call)):
            parts = node.args + [given.value for given in node.keywords] if isinstance(node, ast.Call) else node.elts
            is_call = isinstance(node, ast.Call) and callee_of(node) not in ("Rect", "FRect", "Vector2", "move")
            if isinstance(node, ast.Call) and is_call and callee_of(node) not in ("int", "round", "floor", "get_rect"):
                return  # What another function does with the camera is not known.
            is_pair = axis is None and len(parts) in (2, 4) and not is_call and not isinstance(parts[0], ast.Tuple)
            for i, part in enumerate(parts[:2 if is_pair else 1]):
                yield from self.terms(part, sign, i if is_pair else axis, depth)

    def is_in_pixel_test(self) -> bool:
        """Whether the call's function has a loop that compares two tables, as in `a[x][y] and b[u][v]`."""
        def is_pixel(node: ast.AST) -> bool:
            return any((isinstance(part, ast.Subscript) and isinstance(part.value, ast.Subscript)
                        and step_of(part.slice)[0] == step_of(part.value.slice)[0] == "?")
                       or (isinstance(part, ast.Call) and callee_of(part) == "get_at") for part in ast.walk(node))

        function = next((node for node in self.source.around(self.node) if isinstance(node, FUNCTIONS)), None)
        if function is None or len(function.args.args) < 2 or self.is_in_loop_of(function):
            return False
        return any(isinstance(node, ast.BoolOp) and sum(map(is_pixel, node.values)) >= 2
                   and any(isinstance(outer, (ast.For, ast.While, *COMPREHENSIONS))
                           for outer in self.source.around(node)) for node in ast.walk(function))

    def is_in_condition(self) -> bool:
        outer = list(self.source.around(self.node))
        return any(isinstance(node, (ast.BoolOp, ast.Compare, ast.Return)) or getattr(node, "test", None) is child
                   for child, node in zip([self.node, *outer], outer))

    def may_test_pixels(self) -> bool:
        """For a get_at(). One that only keeps a fixed pixel finds a colour key, and one beside a set_at() paints."""
        home = next((node for node in self.source.around(self.node) if isinstance(node, (ast.For, ast.While))), None)
        paints = home and any(isinstance(node, ast.Call) and callee_of(node) == "set_at" for node in ast.walk(home))
        is_fixed = not any(isinstance(node, ast.Name) for part in self.node.args for node in ast.walk(part))
        return not paints and (self.is_in_condition() or not is_fixed)

    def is_in_loop_of(self, function: ast.AST) -> bool:
        inside = itertools.takewhile(lambda node: node is not function, self.source.around(self.node))
        return any(isinstance(node, (ast.For, ast.While)) for node in inside)
