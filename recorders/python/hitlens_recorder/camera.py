"""Works out the scroll: what a game takes off its positions as it draws."""

from __future__ import annotations

import collections
import math
from types import FrameType

from .canvases import Draw
from .common import Box
from .frames import forget_locals, value_in
from .peeking import NUMBER, RECT, kind_of, peek, point_in
from .syntax import CameraTerm

SAMPLES = 16  # Draws that vote in a tick, besides those that are tested.
TESTED_SAMPLES = 8
HANG = 32  # How far a small picture may be drawn from its owner's position.


def scroll_in(frame: FrameType, terms: list[CameraTerm]) -> tuple[int, int] | None:
    """What the variables that are named like a camera come to."""
    scroll = [0.0, 0.0]
    variables = frame.f_locals
    values = [value_in(frame, variables, term.path) for term in terms]
    forget_locals(frame, variables)
    for (sign, axis, _), value in zip(terms, values):
        point = point_in(value)
        if axis is not None and kind_of(value) == NUMBER:
            scroll[axis] = -sign * value
        elif axis is None and point:
            scroll = [-sign * point[0], -sign * point[1]]
        else:
            return None
    return math.ceil(scroll[0]), math.ceil(scroll[1])  # pygame cuts off the fraction of what is left.


def is_at_own_rect(draw: Draw) -> bool:
    """Whether its position is that of a Rect of the picture's size, so that any difference is the scroll."""
    assert draw.owner
    rect = peek(draw.owner.get(), draw.owner.anchor) if draw.owner.anchor else None
    return kind_of(rect) == RECT and (rect.w, rect.h) == (draw.art.w, draw.art.h)


def is_in_place(draw: Draw) -> bool:
    return draw.at == (draw.x, draw.y) and draw.owner is not None and draw.owner.anchor is not None


def hangs_on_sprite(draw: Draw) -> bool:
    return draw.art.is_painted and draw.owner is not None and any(map(is_in_place, draw.owner.draws))


class Camera:
    def __init__(self) -> None:
        self.scroll = (0, 0)
        self.voted = (0, 0)  # The scroll before its correction.
        self.correction = (0, 0)

    def follow(self, draws: list[Draw], large: float, loose_boxes: list[Box]) -> tuple[int, int]:
        """`loose_boxes` were tested in this tick, and have no owner."""
        self.voted = x, y = vote(draws, self.voted, large)
        if self.voted == (0, 0) or any(draw.site and draw.site.camera == self.voted for draw in draws):
            self.correction = 0, 0
        elif loose_boxes:
            self.correction = correction_by(loose_boxes, draws, self.voted) or self.correction
        self.scroll = x + self.correction[0], y + self.correction[1]
        return self.scroll


def correction_by(boxes: list[Box], draws: list[Draw], scroll: tuple[int, int]) -> tuple[int, int] | None:
    """Sprites that all hang alike off their positions outvote the true scroll. Tested tiles do not hang."""
    gaps: collections.Counter[tuple[int, int]] = collections.Counter()
    for x, y, w, h in boxes[:TESTED_SAMPLES]:
        gaps.update((int(x - draw.x) - scroll[0], int(y - draw.y) - scroll[1]) for draw in draws
                    if draw.art.w == w and draw.art.h == h and 2 * abs(x - draw.x - scroll[0]) <= w
                    and 2 * abs(y - draw.y - scroll[1]) <= h)
    return next((gap for gap, count in gaps.most_common(1) if count > 1), None)


def vote(draws: list[Draw], last: tuple[int, int], large: float) -> tuple[int, int]:
    """The scroll that suits the most sprites that are tested, and of those the one that most draws agree on.

    One sprite alone proves nothing, since its Rect may just never have been moved.
    """
    samples = draws[::len(draws) // SAMPLES + 1]
    if last == (0, 0) and len(samples) < len(draws) and all(map(is_in_place, samples[1:])):
        return last  # Most games do not scroll. The first draw is their backdrop.
    tested = [draw for draw in draws if draw.owner and draw.owner.is_tested and draw.at]
    tested = tested[::len(tested) // TESTED_SAMPLES + 1]
    votes: dict[tuple[int, int], float] = collections.defaultdict(float)
    voters = collections.defaultdict(set)
    gaps = {}
    for draw in dict.fromkeys(samples + tested):
        if draw.art.w * draw.art.h >= large:
            continue  # A backdrop may scroll at its own speed.
        if draw.site and draw.site.camera:
            votes[draw.site.camera] += 1
        if draw.at:
            gap = gaps[draw] = math.floor(draw.at[0]) - round(draw.x), math.floor(draw.at[1]) - round(draw.y)
            # A small gap may be how the picture hangs on its position.
            is_wide = abs(gap[0]) > draw.art.w or abs(gap[1]) > draw.art.h
            # A health bar hangs far off a sprite that is itself drawn in its place.
            if gap != (0, 0) and (is_wide or is_at_own_rect(draw)) and not hangs_on_sprite(draw):
                voters[gap].add(draw.at)
            elif gap == (0, 0) and draw.owner and draw.owner.is_tested:
                votes[gap] += SAMPLES  # A score is drawn without the scroll too, but is not tested.
    for gap, positions in voters.items():
        agree = len(positions) > 1 or gap in votes or (last != (0, 0) and is_near(gap, last, 2 * HANG))
        if agree:
            votes[gap] += len(positions)
        elif sum(is_near(gap, other, HANG) for other in voters) > 2:  # Each hangs in its own way.
            votes[gap] += 0.5
    if not votes:
        return (0, 0) if gaps else last
    votes.setdefault((0, 0), 0)

    def merit(scroll: tuple[int, int]) -> tuple[int, float, float]:
        suited = sum(is_near(gaps[draw], scroll, max(draw.art.w, draw.art.h, HANG))
                     for draw in tested if draw in gaps)
        return suited, votes[scroll], -abs(scroll[0] - last[0]) - abs(scroll[1] - last[1])

    return max(votes, key=merit)


def is_near(a: tuple[int, int], b: tuple[int, int], distance: float) -> bool:
    return abs(a[0] - b[0]) <= distance and abs(a[1] - b[1]) <= distance
