"""Finds in the game's source what the direction keys move. That is the player, in whatever language it is named."""

from __future__ import annotations

import ast
import functools
from typing import Iterator

from . import names
from .effects import Chain, chain, owner_in
from .syntax import SourceFile

KEYS = frozenset("K_LEFT K_RIGHT K_UP K_DOWN K_a K_d K_w K_s".split())
PGZERO_KEYS = frozenset(("keyboard", key) for key in "left right up down a d w s".split())
GROUP_WORDS = frozenset(("group", "list", "all", "sprites"))
FILLS_A_LIST = ("append", "add")  # As a key that fires does.


def asks_for_direction(condition: ast.AST) -> bool:
    chains = (chain(node) for node in ast.walk(condition) if isinstance(node, (ast.Name, ast.Attribute)))
    return any(words in PGZERO_KEYS or not KEYS.isdisjoint(words) for words in chains)


def changed_by(statements: list[ast.stmt]) -> Iterator[Chain]:
    """Not in a loop, which scrolls a whole level."""
    for node in statements:
        if isinstance(node, ast.If):
            yield from changed_by([*node.body, *node.orelse])
        elif isinstance(node, ast.Assign):
            yield from map(chain, node.targets)
        elif isinstance(node, ast.AugAssign):
            yield chain(node.target)
        elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call) and len(chain(node.value)) > 1:
            yield from [] if chain(node.value)[-1] in FILLS_A_LIST else [chain(node.value)]


@functools.lru_cache(maxsize=256)
def steered_in(source: SourceFile) -> frozenset[str]:
    """The subjects of the variables and the classes: "ship" for `self.ship.x`, `ship_x`, and a Ship's `self.x`."""
    found = set()
    for node in source.parents:
        if isinstance(node, ast.If) and asks_for_direction(node.test):
            own_class = next((one.name for one in source.around(node) if isinstance(one, ast.ClassDef)), "")
            owners = (owner_in(words[:-1] or words)[-1] for words in changed_by(node.body) if words)
            found |= {names.subject_of(own_class if owner == "self" else owner) for owner in owners}
    return frozenset(found - {""})


def is_among(name: str, steered: set[str]) -> bool:
    """A `tank_group` holds more than the `tank` that is steered."""
    last = name.split(".")[-1]
    return names.subject_of(last) in steered and not names.has_word(last, GROUP_WORDS)
