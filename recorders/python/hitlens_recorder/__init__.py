"""Records a pygame game's sprites and collision tests for hitlens. See docs/record-pygame.md.

    hitlens record -- python3 game.py

Or copy this folder into the game, import it before the game's other modules, and set HITLENS_RECORD to a file's
name. Without that variable it does nothing.

Hooks note what the game draws and tests, and ask the caller's frame which object owns each position (syntax.py,
owners.py). When a frame is shown, its draws become sprites (canvases.py, camera.py, sprites.py), each test is tied
to two of them (ties.py, claims.py), and one line is written (writer.py).
"""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .recorder import Recorder

__all__ = ["show", "hit", "miss", "note", "tick"]


def _start() -> Recorder | None:
    path = os.environ.get("HITLENS_RECORD")
    if not path:
        return None
    from .install import install
    return install(path)


_recorder = _start()


def show(sprite: Any) -> None:
    """Puts an object with `image` and `rect` in this tick, for a game that draws it some other way."""
    if _recorder:
        _recorder.show(sprite)


def hit(a: Any, b: Any, kind: str | None = None) -> None:
    """Says that the game's own test found two objects, each with `image` and `rect`, to collide.

    `kind` is what it tested: "box", "shape" or "pixels".
    """
    if _recorder:
        _recorder.claim(True, a, b, kind)


def miss(a: Any, b: Any, kind: str | None = None) -> None:
    """Says that it found them not to. Unless it is of a box or a shape, this overrules a hit at the same positions."""
    if _recorder:
        _recorder.claim(False, a, b, kind)


def note(text: object) -> None:
    """Adds a line of text to this tick."""
    if _recorder:
        _recorder.note(str(text))


def tick() -> None:
    """Ends a tick. From the first call on, display.flip() and update() no longer do."""
    if _recorder:
        _recorder.ticks_by_hand = True
        _recorder.end_tick()
