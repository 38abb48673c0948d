"""Gathers what fill() and pygame.draw paint. Each shape is a white picture that is tinted, so a new colour is free."""

from __future__ import annotations

import math
from types import FrameType
from typing import Any

from .canvases import Draw
from .common import Function, Rect, Surface, pygame
from .drawing import Drawing
from .owners import Found
from .pictures import LARGE, MOST_VARIANTS, Art
from .sites import Site

WHITE = (255, 255, 255, 255)
LONG_LINE = 32  # A longer line is a stretched pixel, since no two are alike.

# For each function of pygame.draw: its parameters from the third to the width.
PARAMETERS = {
    "rect": ("rect", "width"), "ellipse": ("rect", "width"), "arc": ("rect", "start_angle", "stop_angle", "width"),
    "circle": ("center", "radius", "width"), "aacircle": ("center", "radius", "width"),
    "polygon": ("points", "width"), "line": ("start_pos", "end_pos", "width"), "aaline": ("start_pos", "end_pos"),
    "lines": ("closed", "points", "width"), "aalines": ("closed", "points"),
}


def colour_on(surface: Any, colour: Any) -> tuple[int, ...]:
    """As the surface stores it."""
    if not isinstance(colour, int):
        colour = surface.map_rgb(pygame.Color(colour) if isinstance(colour, str) else colour)
    return tuple(surface.unmap_rgb(colour))


class Painting:
    def __init__(self, drawing: Drawing) -> None:
        self.drawing, self.pictures, self.canvases = drawing, drawing.pictures, drawing.canvases
        self.shapes: dict[Any, Art] = {}
        self.strokes: dict[Any, list[tuple[Art, int, int]]] = {}

    def filled(self, frame: FrameType, area: Any, surface: Any, color: Any, rect: Any = None,
               special_flags: int = 0) -> None:
        canvas = self.canvases.target
        if canvas is None or special_flags or not area:
            return
        site, tint = self.drawing.site_at(frame, "fill", 1, "rect"), colour_on(surface, color)
        if area.size == (canvas.w, canvas.h):
            canvas.clear()
            self.bar(site, None, area, tint, None)
        else:
            self.note_hole(surface, tint)
            self.bar(site, rect and self.drawing.owner_of(frame, site, 1, "rect", rect), area, tint, rect)

    def note_hole(self, surface: Any, tint: Any) -> None:
        if self.canvases.target and (tint[3] < 255 or tint == surface.get_colorkey()):
            self.canvases.target.erased_tick = self.canvases.tick

    def bar(self, site: Site, found: Found | None, box: Any, tint: Any, rect: Any) -> None:
        if not tint[3] or box.w <= 0 or box.h <= 0:
            return
        if found and box.w * box.h <= LARGE:  # It may be tested, and a hitbox is measured in a picture's pixels.
            art = self.shape(site, box.size, pygame.draw.rect, ((0, 0, box.w, box.h),), (), tint)
        else:
            art = self.pictures.styled(self.pictures.white, box.size, tint)
        self.add(art, box.x, box.y, site, found, rect)

    def add(self, art: Art | None, x: int, y: int, site: Site, found: Found | None, place: Any) -> None:
        if art:
            draw = Draw(art, x, y, site, found and found.owner, found and found.at, id(place))
            draw.marks = found.owner.marks() if found and found.owner.watched else None
            self.drawing.add(draw)

    def shape(self, site: Site, size: tuple[int, int], paint: Function, args: Any, options: Any,
              tint: Any) -> Art | None:
        paint = getattr(paint, "__wrapped__", paint)
        key = paint, size, args, options
        art = self.shapes.get(key)
        if art is None:
            if size[0] * size[1] > LARGE and not (site.credit.is_left(self.pictures.tick) and max(size) <= 4096):
                return None
            surface = Surface(size, pygame.SRCALPHA, 32)
            paint(surface, WHITE, *args, **dict(options))
            if len(self.shapes) > MOST_VARIANTS:
                self.shapes.clear()
            art = self.shapes[key] = self.pictures.art(surface, None, site.credit)
        art = self.pictures.styled(art, tint=tint)
        art.is_painted = True
        return art

    def painted(self, frame: FrameType, name: str, paint: Function, args: Any, options: dict[str, Any]) -> None:
        canvas = self.canvases.target
        if canvas is None:
            return
        # Scenery of hundreds of strokes is the same in every frame, so what each stroke came to is kept.
        site = self.drawing.sites.latest.get(frame.f_lasti)
        is_known = site and site.code is frame.f_code and site.tick == self.canvases.tick and not options
        key = (site, id(args[0]), *args[1:]) if is_known and name in ("line", "aaline") else None
        try:
            strokes = self.strokes.get(key)
        except TypeError:  # It has a list or a Color.
            key = strokes = None
        if strokes:
            for art, x, y in strokes:
                self.drawing.add(Draw(art, x, y, site))
            return
        count = len(canvas.draws)
        self.paint(frame, name, paint, args, options)
        new = canvas.draws[count:]
        if key and self.canvases.offset == (0, 0) and not any(draw.owner for draw in new):
            if len(self.strokes) > MOST_VARIANTS:
                self.strokes.clear()
            self.strokes[key] = [(draw.art, draw.x, draw.y) for draw in new]

    def paint(self, frame: FrameType, name: str, paint: Function, args: Any, options: dict[str, Any]) -> None:
        assert self.canvases.target
        parameters = ("surface", "color", *PARAMETERS[name])
        rest = dict(options)
        given = [*args, *(rest.pop(parameter) for parameter in parameters[len(args):] if parameter in rest)]
        surface, colour, *geometry = given
        index = 3 if name.endswith("lines") else 2
        site, tint = self.drawing.site_at(frame, name, index, parameters[index]), colour_on(surface, colour)
        self.note_hole(surface, tint)
        width = given[len(parameters) - 1] if parameters[-1] == "width" and len(given) >= len(parameters) else int(
            "line" in name or name == "arc")
        if "line" in name and self.long_lines(site, name, geometry, width, tint):
            return
        is_outline = name == "rect" and width > 0  # As a game shows its own hitboxes.
        found = None if is_outline else self.drawing.owner_of(frame, site, index, parameters[index], given[index])
        box, geometry = shifted(name, geometry, width)
        if name == "rect" and not any(geometry[2:]) and not any(rest.values()):
            if width == 0:
                if box.contains(surface.get_rect()) and surface.get_parent() is None:
                    self.canvases.target.clear()
                return self.bar(site, found, box, tint, given[2])
            if is_outline and box.w * box.h > LARGE:
                for edge in ((0, 0, box.w, width), (0, box.h - width, box.w, width), (0, 0, width, box.h),
                             (box.w - width, 0, width, box.h)):
                    self.bar(site, None, Rect(edge).move(box.topleft), tint, None)
                return None
        if box.w > 0 and box.h > 0 and tint[3]:
            art = self.shape(site, box.size, paint, tuple(geometry), tuple(rest.items()), tint)
            self.add(art, box.x, box.y, site, found, given[index])
        return None

    def long_lines(self, site: Site, name: str, geometry: list[Any], width: int, tint: Any) -> bool:
        """False if they are short enough to be one picture, which may be a sprite."""
        points = [(int(point[0]), int(point[1])) for point in (geometry[1] if name.endswith("s") else geometry[:2])]
        is_closed = name.endswith("s") and geometry[0]
        longest = 5 * LONG_LINE if is_closed else LONG_LINE
        if all(max(axis) - min(axis) <= longest for axis in zip(*points)):
            return False
        for (x, y), (to_x, to_y) in zip(points, points[1:] + (points[:1] if is_closed else [])):
            if x == to_x or y == to_y:
                box = Rect(min(x, to_x), min(y, to_y), abs(to_x - x) + 1, abs(to_y - y) + 1)
                thick = (width - 1, 0) if x == to_x else (0, width - 1)
                self.bar(site, None, box.inflate(thick), tint, None)
            elif width > 0:
                length, angle = round(math.hypot(to_x - x, to_y - y)), math.degrees(math.atan2(to_y - y, to_x - x))
                art = self.pictures.styled(self.pictures.white, (length, width), tint, round(angle, 2))
                self.add(art, x, y, site, None, None)
        return True


def shifted(name: str, geometry: list[Any], width: int) -> tuple[Any, list[Any]]:
    """The shape's box, and its arguments as from that box's corner."""
    if PARAMETERS[name][0] == "rect":
        box = Rect(geometry[0])
        box.normalize()
        return box, [(0, 0, box.w, box.h), *geometry[1:]]
    if PARAMETERS[name][0] == "center":
        radius, rim = int(geometry[1]), int(name == "aacircle")
        box = Rect(int(geometry[0][0]), int(geometry[0][1]), 0, 0).inflate(2 * (radius + rim), 2 * (radius + rim))
        return box, [(radius + rim, radius + rim), radius, *geometry[2:]]
    index = int(name.endswith("lines"))
    points = [(int(point[0]), int(point[1])) for point in (geometry[:2] if name.endswith("line") else geometry[index])]
    xs, ys = zip(*points)
    box = Rect(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).inflate(width // 2 * 2, width // 2 * 2)
    own = tuple((x - box.x, y - box.y) for x, y in points)
    return box, [*own, *geometry[2:]] if name.endswith("line") else [*geometry[:index], own, *geometry[index + 1:]]
