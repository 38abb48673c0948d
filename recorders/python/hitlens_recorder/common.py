"""What all of the recorder shares: pygame, its methods as they are without hooks, and boxes."""

from __future__ import annotations

import sys
from typing import Any, Callable, Tuple

pygame: Any = __import__("pygame")

Function = Callable[..., Any]
Point = Tuple[float, float]
Box = Tuple[float, float, float, float]  # x, y, w, h

MAX_STEP = 128  # The format's default: a longer move in one tick is a jump.
MAX_PENDING = 200_000  # Draws or tests in one tick, so that a game that never ends one does not fill the memory.

Rect = pygame.Rect
Surface = pygame.Surface
# Pygame Zero's ZRect joins these once it is imported.
RECTS: set[type] = {Rect, getattr(pygame, "FRect", Rect)}

# This module is imported before any hook is set.
overlaps: Function = Rect.colliderect
touching: Function = Rect.collidelistall
clipped: Function = Rect.clip
blit: Function = Surface.blit
fill: Function = Surface.fill
copy_of: Function = Surface.copy


def say(message: str) -> None:
    try:
        sys.stderr.write(f"hitlens: {message}\n")
    except (AttributeError, OSError, ValueError):
        pass  # There is no console, or it is on the full disk too.


def as_text(text: str) -> str:
    """A file's name may hold lone surrogates, which UTF-8 cannot."""
    return text.encode(errors="replace").decode()


def shared_area(a: Box, b: Box) -> float:
    w = min(a[0] + a[2], b[0] + b[2]) - max(a[0], b[0])
    h = min(a[1] + a[3], b[1] + b[3]) - max(a[1], b[1])
    return w * h if w > 0 and h > 0 else 0


def likeness(a: Box, b: Box) -> float:
    """From 0 for boxes that are apart to 1 for the same box."""
    shared = shared_area(a, b)
    return shared and shared / (a[2] * a[3] + b[2] * b[3] - shared)


def centre_offset(a: Box, b: Box) -> Point:
    return b[0] - a[0] + (b[2] - a[2]) / 2, b[1] - a[1] + (b[3] - a[3]) / 2


def centre_distance(a: Box, b: Box) -> float:
    """Along the axis on which they are further apart."""
    dx, dy = centre_offset(a, b)
    return max(abs(dx), abs(dy))


def moved(box: Box, by: Point) -> Box:
    return box[0] + by[0], box[1] + by[1], box[2], box[3]
