"""What the game's source says of a test: what it calls the two sides, and what a hit runs.

It becomes an entry of a tick's `test_code`, from which the audit guesses the test's role.
"""

from __future__ import annotations

import ast
import linecache
import os
import sys
from types import FrameType
from typing import Any, NamedTuple

from . import names, syntax
from .effects import (HIT, Aliases, Chain, Classes, chain, effects_of, for_classes, outcome_of, own_nodes, owner_in,
                      plain_value, side_in)
from .steering import is_among, steered_in
from .syntax import Call

MOST_EFFECTS = 40
MOST_CALLERS = 2
LEAVES = ("return", "break")
RECT_TESTS = ("colliderect", "collidepoint", "collidelist", "collidedict", "collideobjects", "clipline", "overlap")
GIVE_WHAT_THEY_HIT = ("spritecollide", "groupcollide", "collideobjects")
KILLS = {"spritecollide": {2: "b"}, "groupcollide": {2: "a", 3: "b"}}  # By the place of each `dokill`.


class Asker(NamedTuple):
    """A call that gives a verdict: the test itself, or a function of the game's that returns one."""

    call: Call
    returns: bool


def asker_at(frame: FrameType, callee: str | None) -> tuple[Asker, ...]:
    """None or one."""
    call = syntax.running_call(frame, callee)
    try:
        return (Asker(call, bool(outcome_of(call.source, call.node).returned)),) if call else ()
    except Exception:
        return ()  # The role is then guessed from the sprites alone.


def operands_of(call: Call) -> list[ast.AST | None]:
    is_of_rect = syntax.callee_of(call.node).startswith(RECT_TESTS)
    if call.is_method and (is_of_rect or len(call.node.args) == 1):
        return [call.argument(syntax.RECEIVER, ""), call.argument(0, "")]
    is_plain = len(call.node.args) == 2 or syntax.callee_of(call.node).startswith(("spritecollide", "groupcollide"))
    return [call.argument(index, "-") if is_plain else None for index in (0, 1)]


def chains_of(call: Call, node: ast.AST | None, depth: int = 3) -> list[Chain]:
    """The variable in an expression, and those that it was taken from."""
    base, _ = syntax.chain_of(node) if node else (None, ())
    if isinstance(base, ast.Call) and "collide" in syntax.callee_of(base):  # It gives things of its last group.
        return chains_of(call, base.args[:2][-1], depth) if base.args and "group" not in syntax.callee_of(base) else []
    if isinstance(base, ast.Call):
        is_method = isinstance(base.func, ast.Attribute) and chain(base.func)[0] not in ("pygame", "pg")
        return chains_of(call, getattr(base.func, "value") if is_method else next(iter(base.args), None), depth)
    if isinstance(base, syntax.COMPREHENSIONS):
        return chains_of(call, base.generators[0].iter, depth)
    if isinstance(base, (ast.BinOp, ast.Tuple, ast.List)):
        parts = [base.left, base.right] if isinstance(base, ast.BinOp) else base.elts
        is_place = isinstance(call.source.parents[base], (ast.Call, ast.Tuple))  # As in `(x + dx, y)`.
        return [words for part in parts[:1 if is_place else None] for words in chains_of(call, part, depth)]
    if node is None or not isinstance(base, ast.Name):
        return []
    own = owner_in(chain(node))
    return [own, *(chains_of(call, call.binding_of(base)[1], depth - 1) if depth and len(own) == 1 else ())]


def function_around(call: Call) -> Any:
    return next((node for node in call.source.around(call.node) if isinstance(node, ast.FunctionDef)), None)


def arguments_by_name(function: ast.FunctionDef, call: ast.Call) -> dict[str, ast.AST]:
    parameters = [parameter.arg for parameter in function.args.args]
    receiver = [call.func.value] if isinstance(call.func, ast.Attribute) and parameters[:1] == ["self"] else []
    return dict(zip(parameters, [*receiver, *call.args]))


def game_sources(texts: tuple[str, ...], beside: syntax.SourceFile) -> set[syntax.SourceFile]:
    """The modules of the game that hold one of the texts, and `beside`."""
    home = os.path.dirname(os.path.abspath(getattr(sys.modules.get("__main__"), "__file__", None) or ".")) + os.sep
    files = {vars(module).get("__file__") for module in list(sys.modules.values()) if syntax.is_plain_module(module)}
    sources = {beside}
    for file in files:
        if isinstance(file, str) and file.startswith(home) and "site-packages" not in file[len(home):]:
            whole = "".join(linecache.getlines(file))
            sources.add(any(text in whole for text in texts) and syntax.source_in(file, None) or beside)
    return sources


def game_functions(name: str, beside: syntax.SourceFile) -> list[tuple[str, ast.FunctionDef]]:
    """Those of that name in the modules of the game, each with its class's name."""
    return [(getattr(source.parents[node], "name", ""), node) for source in game_sources((f"def {name}(",), beside)
            for node in source.parents if isinstance(node, ast.FunctionDef) and node.name == name]


class Reading:
    """Follows one test's verdict from its call to those that ask for it."""

    def __init__(self, layers: tuple[str, str], classes: Classes) -> None:
        self.layers, self.classes = dict(zip("ab", layers)), classes
        self.called: dict[str, list[str]] = {"a": [], "b": []}
        self.effects: list[str] = []

    def read(self, askers: tuple[Asker, ...]) -> None:
        test = askers[0].call
        operands, value = dict(zip("ab", operands_of(test))), HIT
        kills = KILLS.get(syntax.callee_of(test.node), {})
        self.effects += [f"{side}.kill()" for index, side in kills.items()
                         if plain_value(test.argument(index, "dokill")) in ("True", "1")]
        for (call, _), caller in zip(askers, [*askers[1:], None]):
            outcome = outcome_of(call.source, call.node, value)
            aliases = self.aliases_in(call, operands)
            if call is test and syntax.callee_of(test.node).startswith(GIVE_WHAT_THEY_HIT):
                side = "a" if syntax.callee_of(test.node) == "groupcollide" else "b"
                aliases.update((chain(holder), side) for holder in outcome.holders if isinstance(holder, ast.Name))
            found = effects_of(for_classes(outcome.nodes, aliases, self.classes), aliases,
                               lambda node, known: self.inside(call, node, known))
            self.effects += [effect for effect in found if not (caller and effect == "return")]
            function, value = function_around(call), outcome.returned or "None"
            given = arguments_by_name(function, caller.call.node) if caller and function else {}
            operands = {side: given.get(words[0]) for words, side in aliases.items() if words[0] in given
                        and len(words) == 1}

    def aliases_in(self, call: Call, operands: dict[str, ast.AST | None]) -> Aliases:
        aliases: Aliases = {}
        for side, operand in operands.items():
            for words in chains_of(call, operand):
                aliases.setdefault(words, side)
                name = ".".join(word for word in words if word != "self")
                if names.subject_of(words[-1]) and name not in self.called[side]:
                    self.called[side].append(name)
        return aliases

    def inside(self, call: Call, node: ast.Call, aliases: Aliases) -> list[str]:
        """The effects of the game's function that is called, if it is clear which that is."""
        found = game_functions(syntax.callee_of(node), call.source) if len(self.effects) < MOST_EFFECTS else []
        if len(found) > 1:
            side, _ = side_in(chain(node), aliases)
            around = next((one.name for one in call.source.around(call.node) if isinstance(one, ast.ClassDef)), "")
            owner = self.layers.get(side) or (around if chain(node)[:-1] == ("self",) else "")
            found = [entry for entry in found if entry[0] == owner]
        if len(found) != 1:
            return []
        function, inner = found[0][1], {}
        for name, argument in arguments_by_name(function, node).items():
            given = chain(argument)
            inner.update({(name, *words[len(given):]): side for words, side in aliases.items()
                          if given and words[:len(given)] == given})
        return [effect for effect in effects_of(own_nodes([*function.body]), inner, None) if effect not in LEAVES]


def code_entry(by: str, layers: tuple[str, str], askers: tuple[Asker, ...],
               classes: tuple[type | None, ...] = ()) -> dict[str, Any]:
    """A side's class counts if its layer is named after it, since the entry is for the whole layer."""
    reading = Reading(layers, {side: frozenset(base.__name__ for base in cls.__mro__)
                               for side, layer, cls in zip("ab", layers, classes) if cls and cls.__name__ == layer})
    reading.read(askers)
    sources = game_sources(("K_", "keyboard"), askers[0].call.source)
    steered = {name for source in sources for name in steered_in(source)}
    return {"by": by, "a": layers[0], "b": layers[1], "a_names": reading.called["a"], "b_names": reading.called["b"],
            "then": list(dict.fromkeys(reading.effects))[:MOST_EFFECTS],
            "steered": [side for side, layer in reading.layers.items()
                        if any(is_among(name, steered) for name in (layer, *reading.called[side]))]}
