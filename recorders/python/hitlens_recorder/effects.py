"""Reads what the game's source does when a test hits, such as `player.health -= 1`. Nothing here runs any of it."""

from __future__ import annotations

import ast
import itertools
import re
from typing import Callable, Dict, FrozenSet, Iterable, Iterator, NamedTuple, Tuple

from . import names
from .syntax import FUNCTIONS, SourceFile, binds, callee_of, chain_of

Chain = Tuple[str, ...]  # `self.player.rect` is ("self", "player", "rect").
Aliases = Dict[Chain, str]  # What the code calls the test's two sides, "a" and "b".
Classes = Dict[str, FrozenSet[str]]  # For each side that is an object: the names of its class and of those above.

DEEPEST = 3  # Variables that a verdict is followed through.
SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*"}
PLAIN_KEY = re.compile("[a-z][a-zA-Z_]{0,15}")
LARGEST_NUMBER = 999
HIT = "True"  # It also stands for a list, a sprite or an index that was hit.
FALSE = ("None", "False", "0", "[]", "{}")


class Outcome(NamedTuple):
    """What hangs on a verdict, in one function."""

    nodes: list[ast.AST]  # All of what a hit runs.
    holders: list[ast.AST]  # The variables that are given what was hit.
    returned: str  # What the function gives its caller for a hit. It is empty if nothing.


def chain(node: ast.AST) -> Chain:
    """Without numbers and arguments. A key in quotes counts only if it is a plain word or two."""
    base, steps = chain_of(node)
    start = chain(base.func) if isinstance(base, ast.Call) else (base.id,) if isinstance(base, ast.Name) else ()
    return start + tuple(names.as_written(key) for kind, key in steps
                         if kind == "." or (kind == "[" and PLAIN_KEY.fullmatch(str(key))))


def owner_in(words: Chain) -> Chain:
    """Such as self.player for self.player.rect.center."""
    while len(words) > 1 and not names.subject_of(words[-1]):
        words = words[:-1]
    return words


def plain_value(node: ast.AST | None) -> str:
    """A small constant. Texts are left out, since a recording may be passed on."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return "-" + (plain_value(node.operand) or "1")
    if isinstance(node, ast.Constant) and (node.value is None or isinstance(node.value, (int, float))):
        return repr(node.value) if abs(node.value or 0) <= LARGEST_NUMBER else ""
    if isinstance(node, ast.List) and not node.elts:
        return "[]"
    return "{}" if isinstance(node, ast.Dict) and not node.keys else ""


def told_value(node: ast.AST | None) -> str:
    """What a function tells its caller: a small constant, or a state such as "dead" or `Status.DIED`."""
    word = str(node.value) if isinstance(node, ast.Constant) else "".join(chain(node)[-1:]) if node else ""
    is_named = isinstance(node, ast.Constant) or (isinstance(node, ast.Attribute) and word.isupper())
    return plain_value(node) or (repr(word) if is_named and word else "")


def value_through(node: ast.AST, operand: ast.AST, value: str) -> str:
    """What an expression comes to for a hit, if its operand comes to `value`."""
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
        return str(value in FALSE)
    if isinstance(node, ast.IfExp) and operand is node.test:
        return plain_value(node.orelse if value in FALSE else node.body) or HIT
    if not isinstance(node, ast.Compare):
        return value
    is_first, operator = operand is node.left, node.ops[0]
    other = told_value(node.comparators[0] if is_first else node.left)
    if isinstance(operator, (ast.Is, ast.Eq, ast.IsNot, ast.NotEq)):
        is_equal = other not in (*FALSE, "-1") if value == HIT or (not other and "'" in value) else other == value
        return str(is_equal == isinstance(operator, (ast.Is, ast.Eq)))
    is_low = value in FALSE or value.startswith("-")
    return str(is_low == (isinstance(operator, (ast.Lt, ast.LtE)) == is_first))


def after(source: SourceFile, statement: ast.AST) -> list[ast.AST]:
    """The rest of its block."""
    blocks = (getattr(source.parents[statement], field, None) for field in ("body", "orelse", "finalbody"))
    return next((block[block.index(statement) + 1:] for block in blocks
                 if isinstance(block, list) and statement in block), [])


def parties_of(call: ast.AST) -> set[Chain]:
    parts = [getattr(call.func, "value", call.func), *call.args] if isinstance(call, ast.Call) else []
    return {owner_in(chain(part)) for part in parts}


def is_other_test(node: ast.AST, test: ast.AST) -> bool:
    """Whether it is a branch on a test of other things. One of the same two only looks closer."""
    def parties(call: ast.AST) -> set[str]:  # A `wall` is one of the `walls`.
        return {words[-1].rstrip("s") for words in parties_of(call) if words} - {"pygame", "pg"}

    return isinstance(node, ast.If) and any(isinstance(call, ast.Call) and "collide" in callee_of(call)
                                            and len(parties(call) & parties(test)) < 2 for call in ast.walk(node.test))


def own_nodes(statements: list[ast.AST], test: ast.AST | None = None) -> Iterator[ast.AST]:
    """In the order of the source, without what only another function, an error or another test would run."""
    for node in statements:
        is_apart = isinstance(node, (*FUNCTIONS, ast.ClassDef, ast.ExceptHandler))
        if not is_apart and not (test and is_other_test(node, test)):
            yield node
            yield from own_nodes(list(ast.iter_child_nodes(node)), test)


def later_uses(source: SourceFile, statement: ast.AST, name: str) -> Iterator[ast.AST]:
    for later in itertools.chain.from_iterable(after(source, one) for one in [statement, *source.around(statement)]
                                               if isinstance(one, ast.stmt) and not isinstance(one, FUNCTIONS)):
        if isinstance(later, ast.Assign) and any(binds(target, name) for target in later.targets):
            return
        # Only its first use in a statement decides. The others lie in what that one guards.
        yield from itertools.islice((node for node in own_nodes([later]) if isinstance(node, ast.Name)
                                     and node.id == name and isinstance(node.ctx, ast.Load)), 1)


def branch_of(source: SourceFile, statement: ast.If | ast.While, value: str) -> list[ast.AST]:
    if value not in FALSE:
        return [*statement.body]
    leaves = isinstance(statement.body[-1], (ast.Continue, ast.Return, ast.Break))
    return [*statement.orelse, *(after(source, statement) if leaves else [])]


def outcome_of(source: SourceFile, test: ast.AST, value: str = HIT, use: ast.AST | None = None,
               depth: int = DEEPEST) -> Outcome:
    """`value` is what the call `test` comes to for a hit, or else a later `use` of its result."""
    outer = list(source.around(use or test))
    way = list(itertools.takewhile(lambda node: not isinstance(node, ast.stmt), outer))
    statement = outer[len(way)]
    for operand, node in zip([use or test, *way], way):
        value = value_through(node, operand, value)
    if isinstance(statement, ast.Return):
        return Outcome([statement], [], value)
    if isinstance(statement, ast.Assign):
        parts = [outcome_of(source, test, value, later, depth - 1) for target in statement.targets
                 if isinstance(target, ast.Name) and depth for later in later_uses(source, statement, target.id)]
        own = ast.Assign(statement.targets, ast.parse(value, mode="eval").body)
        return Outcome([own, *(node for part in parts for node in part.nodes)],
                       [*statement.targets, *(holder for part in parts for holder in part.holders)],
                       next((part.returned for part in parts if part.returned), ""))
    if isinstance(statement, (ast.If, ast.While)):
        nodes = [ast.If(statement.test, [], []), *own_nodes(branch_of(source, statement, value), test)]
    else:  # A loop over what was hit, or a statement that passes it on or counts it.
        nodes = list(own_nodes([*statement.body] if isinstance(statement, ast.For) else
                               [statement] if way or use else [], test))
    given = next((node.value for node in nodes if isinstance(node, ast.Return) and node.value), None)
    return Outcome(nodes, [statement.target] if isinstance(statement, ast.For) else [],
                   told_value(given) or HIT if given else "")


def side_in(words: Chain, aliases: Aliases) -> tuple[str, Chain]:
    """The side that a variable belongs to, if any, and the rest of its name."""
    for length in range(len(words), 0, -1):
        # `self.game.lives` is the game's, even where `self` is a side.
        if words[:length] in aliases and len([word for word in words[length:-1] if names.subject_of(word)]) == 0:
            return aliases[words[:length]], words[length:]
    return "", words


def text_of(node: ast.AST, aliases: Aliases) -> str:
    side, rest = side_in(chain(node), aliases)
    # The prefixes stand for the sides alone.
    return ".".join((side, *rest) if side else [word + "_" if word in ("a", "b") else word for word in rest])


def is_clamp(node: ast.AST) -> bool:
    return isinstance(node, ast.Call) and chain(node.func) in (("min",), ("max",))


def change_of(target: ast.AST, sign: str, value: ast.AST, aliases: Aliases) -> str:
    if not sign and isinstance(value, ast.Call) and is_clamp(value):
        value = next((part for part in value.args if isinstance(part, ast.BinOp)), value)
    if not sign and isinstance(value, ast.BinOp) and chain(value.left) == chain(target):
        sign, value = SIGNS.get(type(value.op), "?"), value.right
    while isinstance(value, ast.BinOp):
        value = value.left
    state = names.state_in(str(value.value) if isinstance(value, ast.Constant) else "".join(chain(value)[-1:]))
    of_side = text_of(value, aliases) if side_in(chain(value), aliases)[0] else ""
    return f"{text_of(target, aliases)} {sign}= {plain_value(value) or of_side or state or '...'}"


def assignments_in(node: ast.Assign) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Each target with its value. A local that is given a new object changes nothing in the game."""
    for whole in node.targets:
        targets = whole.elts if isinstance(whole, ast.Tuple) else [whole]
        is_unpacked = isinstance(whole, ast.Tuple) and isinstance(node.value, ast.Tuple)
        for target, value in zip(targets, getattr(node.value, "elts") if is_unpacked else itertools.repeat(node.value)):
            if chain(target) and not (isinstance(target, ast.Name) and isinstance(value, ast.Call)
                                      and not is_clamp(value)):
                yield target, value


def questions_in(condition: ast.AST, aliases: Aliases) -> Iterator[str]:
    """What a condition asks of a side, other than where it is: `wall.type`, `tile[2]` or `isinstance(p, Spike)`."""
    if isinstance(condition, (ast.BoolOp, ast.UnaryOp, ast.Compare)):
        for part in ast.iter_child_nodes(condition):
            yield from questions_in(part, aliases)
    elif isinstance(condition, ast.Call) and callee_of(condition) in ("isinstance", "type", "hasattr", "getattr"):
        side, _ = side_in(chain(condition.args[0]) if condition.args else (), aliases)
        yield from [f"if {side}.type"] if side else []
    elif isinstance(condition, (ast.Attribute, ast.Subscript)) or (isinstance(condition, ast.Call)
                                                                   and not condition.args):
        side, rest = side_in(chain(condition), aliases)
        if side and not (rest and names.has_word(rest[-1], names.PLACE_WORDS)):
            yield f"if {side}.{rest[-1] if rest else 'type'}"


def answer_to(condition: ast.AST, aliases: Aliases, classes: Classes) -> bool | None:
    """For `isinstance(side, Class)`. None for any other condition, and where the side's class is not known."""
    if isinstance(condition, ast.UnaryOp) and isinstance(condition.op, ast.Not):
        answer = answer_to(condition.operand, aliases, classes)
        return None if answer is None else not answer
    if not (isinstance(condition, ast.Call) and callee_of(condition) == "isinstance" and len(condition.args) == 2):
        return None
    thing, asked = condition.args
    own = classes.get(aliases.get(chain(thing), ""))
    wanted = {"".join(chain(node)[-1:]) for node in getattr(asked, "elts", [asked])}
    # A name in lower case or in capitals may be a variable that holds classes.
    return bool(own & wanted) if own and all(name[:1].isupper() and not name.isupper() for name in wanted) else None


def for_classes(nodes: list[ast.AST], aliases: Aliases, classes: Classes) -> list[ast.AST]:
    """Without the branches that are for other classes, and the questions that lead to them."""
    left_out: set[ast.AST] = set()
    for node in nodes:
        answer = answer_to(node.test, aliases, classes) if isinstance(node, ast.If) else None
        if isinstance(node, ast.If) and answer is not None:
            left_out.update([node], *map(ast.walk, node.orelse if answer else node.body))
    return [node for node in nodes if node not in left_out]


def posted_event(node: ast.AST) -> str:
    """Such as "RED_HIT" for `event.post(Event(RED_HIT))`."""
    event = node.args[0] if isinstance(node, ast.Call) and callee_of(node) == "post" and node.args else None
    return "".join(chain(event.args[0])[-1:]) if isinstance(event, ast.Call) and event.args else ""


def text_of_event(event: str, aliases: Aliases) -> str:
    """As a call, and of the side that it names."""
    side = next((side + "." for words, side in aliases.items() if words[-1].lower() in names.words_of(event)), "")
    return f"{side}{event.lower()}()"


def effects_of(nodes: Iterable[ast.AST], aliases: Aliases,
               follow: Callable[[ast.Call, Aliases], list[str]] | None) -> Iterator[str]:
    """Each change, call and question, in short. `follow` gives those inside a function that is called."""
    for node in nodes:
        if isinstance(node, ast.If):
            yield from questions_in(node.test, aliases)
        elif isinstance(node, ast.AugAssign):
            yield change_of(node.target, SIGNS.get(type(node.op), "?"), node.value, aliases)
        elif isinstance(node, ast.Assign):
            # A variable that only holds what was hit is left out.
            yield from (change_of(target, "", value, aliases) for target, value in assignments_in(node)
                        if chain(target) not in aliases or plain_value(value) != HIT)
        elif isinstance(node, (ast.Return, ast.Break)):
            state = names.state_in(told_value(getattr(node, "value", None)))
            yield from [f"result = {state}"] if state else []
            yield type(node).__name__.lower()
        elif isinstance(node, ast.Raise) and node.exc and chain(node.exc) == ("SystemExit",):
            yield "exit()"
        elif isinstance(node, ast.Expr) and posted_event(node.value):
            yield text_of_event(posted_event(node.value), aliases)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and chain(node.value):
            call = node.value
            side, rest = side_in(chain(call.args[0]), aliases) if call.args else ("", ())
            number = plain_value(call.args[0]) if call.args else ""
            yield f"{text_of(call, aliases)}({number if rest or not side else side})"
            yield from follow(call, aliases) if follow else ()
