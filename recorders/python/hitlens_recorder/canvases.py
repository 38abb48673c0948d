"""What was drawn on each surface in this tick, and what the screen shows of it.

A game may draw on a small canvas that it scales up, or on a whole world of which it shows a part. Such a surface is
no picture: its own draws take its place.
"""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any, NamedTuple

from .common import MAX_PENDING, Box, Point, Rect, copy_of, fill, shared_area
from .pictures import Art, Credit, Pictures

if TYPE_CHECKING:
    from .owners import Owner
    from .sites import Site
    from .sprites import Sprite

SMALLEST = 48  # A surface that is narrower or lower than this is only ever a picture.
MOST_DRAWS_ONCE = 4000  # A surface that is put together once from more than these is a picture.
COVERED = 0.9  # A tick that draws over this share of a canvas leaves nothing of the tick before.
SNAPSHOT_WAITS = range(4, 61)  # In ticks. The wait doubles while what is left keeps changing.


class Draw:
    """One picture at one place: first on its canvas, and from the tick's end on in the world."""

    __slots__ = ("art", "x", "y", "site", "owner", "at", "marks", "rect_id", "sprite")

    def __init__(self, art: Art, x: Any, y: Any, site: Site | None = None, owner: Owner | None = None,
                 at: Point | None = None, rect_id: int = 0) -> None:
        self.art = art
        self.x = x
        self.y = y
        self.site = site
        self.owner = owner
        self.at = at  # The owner's position at that moment, in the game's own terms.
        self.marks: dict[str, Point | None] | None = None  # Those of its other attributes.
        self.rect_id = rect_id  # Of the Rect that it was drawn at.
        self.sprite: Sprite

    def box(self) -> Box:
        return self.x, self.y, self.art.w, self.art.h


class Placement(NamedTuple):
    """From one surface's pixels to another's: scaled first, and then moved."""

    x: float = 0
    y: float = 0
    scale_x: float = 1
    scale_y: float = 1

    def then(self, outer: Placement) -> Placement:
        return Placement(self.x * outer.scale_x + outer.x, self.y * outer.scale_y + outer.y,
                         self.scale_x * outer.scale_x, self.scale_y * outer.scale_y)

    def inverse(self) -> Placement:
        return Placement(-self.x / self.scale_x, -self.y / self.scale_y, 1 / self.scale_x, 1 / self.scale_y)

    def of(self, box: Box) -> Box:
        return (box[0] * self.scale_x + self.x, box[1] * self.scale_y + self.y,
                box[2] * self.scale_x, box[3] * self.scale_y)


class Inset(NamedTuple):
    """A canvas as it stood when it was drawn on another."""

    canvas: Canvas
    draws: list[Draw]
    insets: list[tuple[int, Inset]]
    is_cleared: bool
    placement: Placement
    area: Box  # The part of it that was drawn.


class Layer(NamedTuple):
    """Draws that follow each other on one canvas, and where that canvas is on the screen."""

    draws: list[Draw]
    placement: Placement


class Canvas:
    def __init__(self, surface: Any, on_death: Any) -> None:
        self.surface = weakref.ref(surface, on_death)
        self.w, self.h = surface.get_size()
        self.tick = self.tick_before = -2  # The last two in which it was drawn on.
        self.draws: list[Draw] = []
        self.insets: list[tuple[int, Inset]] = []  # Each with the number of draws beneath it.
        self.is_cleared = False
        self.clears = 0
        self.erased_tick = -1  # The last in which a hole was cut in it.
        self.credit = Credit()
        # For a game that does not draw all of it afresh:
        self.snapshot: Any = None  # What was left on it before this tick's first sprite.
        self.snapshot_tick: int | None = 0  # When the next is due.
        self.snapshot_wait = SNAPSHOT_WAITS[0]
        self.base: Art | None = None  # The last one as art.

    def clear(self) -> None:
        self.draws, self.insets, self.is_cleared, self.snapshot = [], [], True, None
        self.clears += 1

    def as_inset(self, placement: Placement, area: Box) -> Inset:
        # It may have been filled with the colour that is not drawn.
        first = int(self.is_cleared and bool(self.draws) and self.draws[0].art.keys.get("tint") == self.color_key())
        insets = [(max(0, count - first), inset) for count, inset in self.insets]
        return Inset(self, self.draws[first:], insets, self.is_cleared, placement, area)

    def color_key(self) -> str:
        surface = self.surface()
        color_key = surface and surface.get_colorkey()
        return "#%02x%02x%02xff" % tuple(color_key[:3]) if color_key else ""


class Canvases:
    def __init__(self, pictures: Pictures) -> None:
        self.pictures = pictures
        self.tick = 0
        self.all: dict[int, Canvas] = {}
        self.touched: list[Canvas] = []
        self.screen_area = 1
        # The surface last drawn on, so that a run of draws looks nothing up:
        self.target_id = 0
        self.target: Canvas | None = None
        self.offset = (0, 0)  # A subsurface's draws go to its parent.

    def start_tick(self, tick: int) -> None:
        for canvas in self.touched:
            canvas.draws, canvas.insets, canvas.is_cleared, canvas.snapshot = [], [], False, None
        self.tick, self.touched, self.target_id, self.target = tick, [], 0, None

    def forget(self, key: int) -> None:
        self.all.pop(key, None)
        self.target_id = 0

    def aim_at(self, surface: Any, is_wipe: bool = False) -> None:
        """Call it before each draw, unless `target_id` is the surface's. A wipe only takes old sprites away."""
        whole = surface.get_abs_parent()
        key = id(whole)
        self.pictures.forget(whole)
        self.target_id, self.offset, canvas = 0, surface.get_abs_offset(), self.all.get(key)
        if canvas and (canvas.w, canvas.h) != whole.get_size():  # The window has been resized.
            canvas = None
        if canvas is None and min(whole.get_size()) >= SMALLEST:
            canvas = self.all[key] = Canvas(whole, lambda _: self.forget(key))
            if 4 * canvas.w * canvas.h < self.screen_area:
                canvas.snapshot_tick = None
        self.target = canvas
        if canvas is None:
            return
        if canvas.tick != self.tick:
            canvas.tick_before, canvas.tick = canvas.tick, self.tick
            self.touched.append(canvas)
        if not canvas.is_cleared and canvas.snapshot is None and canvas.snapshot_tick is not None:
            if canvas.snapshot_tick <= self.tick:
                if is_wipe:
                    return
                canvas.snapshot = copy_of(whole)
        if whole is surface:
            self.target_id = key

    def add(self, draw: Draw) -> bool:
        """False if the canvas had too many draws."""
        assert self.target
        if self.offset != (0, 0):
            draw.x, draw.y = draw.x + self.offset[0], draw.y + self.offset[1]
        self.target.draws.append(draw)
        if len(self.target.draws) <= MAX_PENDING:
            return True
        self.target.draws, self.target.insets, self.target.is_cleared = [], [], False
        return False

    def live(self, surface: Any) -> Canvas | None:
        """The canvas of a surface whose draws can take its place."""
        canvas = self.all.get(id(surface.get_abs_parent()))
        if canvas is None or canvas.tick != self.tick or canvas is self.target:
            return None
        is_built_once = len(canvas.draws) > MOST_DRAWS_ONCE and canvas.tick_before != self.tick - 1
        # Draws cannot show a hole, so a fog is a picture. A canvas with the game on it is worth more than its holes.
        is_fog = canvas.erased_tick == self.tick and not canvas.insets and not any(
            draw.owner and draw.owner.is_tested for draw in canvas.draws)
        return None if is_built_once or is_fog or surface.get_alpha() not in (None, 255) else canvas

    def add_inset(self, source: Any, canvas: Canvas, area: Any, to: Box) -> None:
        """Draws that area of a live surface into a box of the target."""
        assert self.target
        (x, y), scale_x, scale_y = area.move(source.get_abs_offset()).topleft, to[2] / area.w, to[3] / area.h
        placement = Placement(to[0] + self.offset[0] - x * scale_x, to[1] + self.offset[1] - y * scale_y,
                              scale_x, scale_y)
        self.target.insets.append((len(self.target.draws), canvas.as_inset(placement, (x, y, area.w, area.h))))

    def shown(self, screen: Any) -> tuple[list[Layer], Box] | None:
        """This tick's layers from the bottom up, and the screen's box. None if nothing was drawn on it."""
        canvas = self.all.get(id(screen)) if screen else None
        layers = self.layers_of(canvas) if canvas and canvas.tick == self.tick else []
        if not any(draw.owner and draw.owner.is_tested for layer in layers for draw in layer.draws):
            # The canvas may reach the screen in a way that is not seen, such as through OpenGL.
            def weight(other: Canvas) -> tuple[int, int]:
                return sum(bool(draw.owner and draw.owner.is_tested) for draw in other.draws), other.w * other.h

            others = [other for other in self.touched if other is not canvas and (other.draws or other.insets)]
            best = max(others, key=weight, default=None)
            if best and (canvas is None or (weight(best)[0] > 1 and 4 * best.w * best.h >= self.screen_area)):
                canvas, layers = best, self.layers_of(best)
        return (layers, (0, 0, canvas.w, canvas.h)) if canvas and canvas.tick == self.tick else None

    def is_drawn_in_part(self, screen: Any) -> bool:
        """Whether its last tick left some of the one before in view."""
        canvas = self.all.get(id(screen))
        return canvas is not None and canvas.snapshot_tick is not None

    def layers_of(self, canvas: Canvas) -> list[Layer]:
        box = 0, 0, canvas.w, canvas.h
        return self.unfold(Inset(canvas, canvas.draws, canvas.insets, canvas.is_cleared, Placement(), box),
                           Placement(), box)

    def unfold(self, inset: Inset, outer: Placement, screen: Box) -> list[Layer]:
        placement, layers, start = inset.placement.then(outer), [], 0
        for end, inner in inset.insets:
            layers += [Layer(inset.draws[start:end], placement), *self.unfold(inner, placement, screen)]
            start = end
        layers.append(Layer(inset.draws[start:] if start else inset.draws, placement))
        visible = tuple(Rect(placement.of(inset.area)).clip(screen))
        if inset.is_cleared or is_covered(layers, visible):
            inset.canvas.snapshot_tick = inset.canvas.base = None
            return layers
        base = self.base_of(inset)
        return [Layer([Draw(base, 0, 0)], placement), *layers] if base else layers

    def base_of(self, inset: Inset) -> Art | None:
        """What earlier ticks have left on a canvas."""
        canvas = inset.canvas
        if canvas.snapshot is None and canvas.snapshot_tick is None:  # The tick before covered it.
            canvas.snapshot = canvas.surface() and copy_of(canvas.surface())
        if canvas.snapshot is not None:
            # What lies under a playfield is not seen, and would make it a new picture each time.
            hidden = [inner.placement.of(inner.area) for _, inner in inset.insets if not inner.canvas.color_key()]
            hidden += [draw.box() for draw in inset.draws
                       if draw.art.share > 0.99 and 8 * draw.art.w * draw.art.h > canvas.w * canvas.h]
            for box in hidden:
                fill(canvas.snapshot, 0, Rect(box).clip(canvas.snapshot.get_rect()))
            base, canvas.snapshot = self.pictures.art(canvas.snapshot, None, canvas.credit), None
            wait = SNAPSHOT_WAITS[0] if base is canvas.base else min(2 * canvas.snapshot_wait, SNAPSHOT_WAITS[-1])
            canvas.snapshot_wait, canvas.snapshot_tick, canvas.base = wait, self.tick + wait, base
        return None if canvas.base is None or is_blank(canvas.base) else canvas.base


def is_blank(art: Art) -> bool:
    assert art.picture
    return art.share == 0 or art.keys.get("tint") == "#000000ff" or art.picture.colour == (0, 0, 0, 255)


def is_covered(layers: list[Layer], visible: Any) -> bool:
    left = COVERED * visible[2] * visible[3]
    for draws, placement in layers:
        box, scale = placement.inverse().of(visible), placement.scale_x * placement.scale_y
        x0, y0, x1, y1 = box[0], box[1], box[0] + box[2], box[1] + box[3]
        for draw in draws:
            art = draw.art
            is_inside = x0 <= draw.x <= x1 - art.w and y0 <= draw.y <= y1 - art.h
            left -= (art.w * art.h if is_inside else shared_area(draw.box(), box)) * art.share * scale
            if left <= 0:
                return True
    return bool(left <= 0)


def whole_number(value: float) -> Any:
    return round(value) if abs(value - round(value)) < 1e-6 else round(value, 3)


def flatten(layers: list[Layer], screen: Box, pictures: Pictures) -> tuple[list[Draw], Box]:
    """All draws and the screen's box, in the pixels of the canvas that the game is played on."""
    layers = [layer for layer in layers if layer.draws] or layers[:1]
    weights: dict[Placement, float] = {}
    for draws, placement in layers if len(layers) > 1 else ():
        # The screen itself may have more draws, all of them a score or a menu.
        each = 1 if placement == Placement() else 20
        weights[placement] = weights.get(placement, 0) + sum(
            1e6 if draw.owner and draw.owner.is_tested else each if not draw.art.is_scenery else 0 for draw in draws)
    stage = max(weights, key=weights.__getitem__, default=layers[0].placement)
    to_stage, flat = stage.inverse(), []
    for draws, placement in layers:
        if placement == stage:
            flat += draws
            continue
        to = placement.then(to_stage)
        scale = round(to.scale_x, 6), round(to.scale_y, 6)
        for draw in draws:
            x, y, _, _ = to.of(draw.box())
            art = draw.art if scale == (1, 1) else pictures.styled(draw.art, scale)
            flat.append(Draw(art, whole_number(x), whole_number(y), draw.site, draw.owner, draw.at, draw.rect_id))
    if len(layers) > 1:  # A canvas may be drawn twice at one place.
        flat = list(dict.fromkeys(flat))
    x, y, w, h = (round(value) for value in to_stage.of(screen))
    return flat, (x, y, w, h)
