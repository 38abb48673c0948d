"""Gathers one tick's blits and groups."""

from __future__ import annotations

from types import FrameType
from typing import Any, Iterable

from . import names
from .camera import scroll_in
from .canvases import Canvases, Draw
from .common import RECTS, Function, Rect, clipped, pygame
from .frames import forget_locals, may_forget
from .owners import THE_MOUSE, Found, Owner, Owners
from .peeking import OBJECT, kind_of, peek
from .pictures import Art, Pictures
from .sites import Site, Sites
from .syntax import ITEM, TEMPORARY, Path
from .testing import Testing

LARGEST_SPRITE = 400 * 400  # An object's picture of up to this many pixels is written however often it changes.
# The blends that are near enough to a plain blit. Those that darken or mask are left out.
PLAIN_BLENDS = {0} | {getattr(pygame, name, 0) for name in ("BLEND_PREMULTIPLIED", "BLEND_ALPHA_SDL2")}
GLOWS = {pygame.BLEND_RGB_ADD, pygame.BLEND_RGBA_ADD, pygame.BLEND_RGB_MAX, pygame.BLEND_RGBA_MAX}
MOST_FAILURES = 16  # A line whose draws have had no owner this often in a row draws scenery for the rest of the tick.


def is_wipe(target: Any, source: Any, dest: Any = (0, 0), area: Any = None, *_: Any, **__: Any) -> bool:
    """A piece of the backdrop that is drawn in its own place takes a sprite away."""
    return area is not None and Rect(area).topleft == (dest[0], dest[1]) and source.get_width() >= target.get_width()


def is_image(path: Path) -> bool:
    kind, name = path.steps[-1]
    return kind != "?" and isinstance(name, str) and not names.subject_of(name)


class Drawing:
    def __init__(self, sites: Sites, owners: Owners, pictures: Pictures, canvases: Canvases, testing: Testing,
                 lose: Function) -> None:
        self.sites, self.owners, self.pictures, self.canvases, self.testing = sites, owners, pictures, canvases, testing
        self.lose = lose
        self.image_paths: dict[Site, list[Path]] = {}

    def add(self, draw: Draw) -> None:
        canvas = self.canvases.target
        if not self.canvases.add(draw) and canvas and canvas.surface() is pygame.display.get_surface():
            self.lose("too many sprites were drawn in one tick")  # On another surface, a map is being put together.

    def site_at(self, frame: FrameType, callee: str, index: int, keyword: str) -> Site:
        """Its first draw in a tick reads the camera, from the argument that holds the position."""
        site = self.sites.at(frame, callee)
        if site.tick != self.canvases.tick:
            site.tick, site.failures = self.canvases.tick, 0
            if site.camera_terms is None:
                site.camera_terms = site.call.camera_terms(index, keyword) if site.call else []
                site.label = site.call.label(0, "source") if site.call and callee == "blit" else callee
                paths = [path for path in site.paths(index, keyword) if path.steps or path.binding != TEMPORARY]
                site.holder = paths[0].root if paths and paths[0].is_direct() else ""
                variables = frame.f_locals
                site.forgets_locals = may_forget(frame, variables)
                forget_locals(frame, variables)
            if site.camera_terms:
                site.camera = scroll_in(frame, site.camera_terms)
        return site

    def owner_of(self, frame: FrameType, site: Site, index: int, keyword: str, place: Any) -> Found | None:
        is_rect = type(place) in RECTS
        found = self.owners.of_rect(place) if is_rect else None
        if found:
            return None if found.owner is site.crowd_owner else found
        if kind_of(place) == OBJECT:
            found = self.owners.as_a_whole(place, "", None, "", True)
        found = found or self.owners.find(frame, site.paths(index, keyword), True)
        if found is THE_MOUSE or (found and found.owner is site.crowd_owner):
            return None
        if keyword == "dest" and not (found and (found.owner.anchor or found.owner.holder)):
            by_image = self.owners.find(frame, self.paths_of_image(site), True)
            # An owner that has been drawn keeps its pictures, and one image that is stamped about is nobody's.
            if by_image and by_image.owner.anchor and by_image.owner is not site.crowd_owner:
                found = found if found and (found.owner.draws or len(by_image.owner.draws) > 1) else by_image
        return found or (self.owners.of_lone_rect(place, site.call.label(index, keyword) if site.call else "")
                         if is_rect else None)

    def paths_of_image(self, site: Site) -> list[Path]:
        """In `blit(enemy.image, place)`, the image's holder is the owner if the place tells of none."""
        if site not in self.image_paths:
            # It is the holder of `enemy.image`, and `self` in `self.frames[i]`.
            self.image_paths[site] = [
                path._replace(steps=path.steps[:-1] if is_image(path) else (), binding=ITEM)
                for path in site.paths(0, "source")[:1] if path.steps and (is_image(path) or path.root == "self")]
        return self.image_paths[site]

    def blitted(self, frame: FrameType, target: Any, source: Any, dest: Any = (0, 0), area: Any = None,
                special_flags: int = 0) -> None:
        site = self.site_at(frame, "blit", 1, "dest")
        is_scenery = site.failures >= MOST_FAILURES and type(dest) is tuple
        found = None if is_scenery else self.owner_of(frame, site, 1, "dest", dest)
        site.failures = 0 if found else site.failures + 1
        self.add_blit(site, found, target, source, dest, area, special_flags)

    def blitted_item(self, frame: FrameType, site: Site, target: Any, source: Any, dest: Any = (0, 0),
                     area: Any = None, special_flags: int = 0) -> None:
        """For blits(), where only a Rect itself can tell its owner."""
        if self.canvases.target:
            found = self.owners.of_rect(dest) or self.owners.of_lone_rect(dest, "") if type(dest) in RECTS else None
            self.add_blit(site, found, target, source, dest, area, special_flags)

    def add_blit(self, site: Site, found: Found | None, target: Any, source: Any, dest: Any, area: Any,
                 blend: int) -> None:
        try:
            x, y = int(dest[0]), int(dest[1])
        except TypeError:  # It is a pair of pairs, or has a `rect`.
            x, y = Rect(dest).topleft
        placed = self.picture_in_blit(site, target, source, x, y, area, blend)
        if placed is None:
            return
        (x, y, area), owner = placed, found.owner if found else None
        art = (area is None and self.pictures.art_in_this_tick(source)) or self.art_for(owner, source, area, site)
        self.testing.fresh_hit = None
        if art is None or (blend in GLOWS and art.share > 0.99):
            return
        draw = Draw(art, x, y, site, owner, found.at if found else None, id(dest))
        if owner and owner.watch_until >= self.canvases.tick:
            draw.marks = owner.marks()
            if area is None and source is owner.image():
                owner.image_draw = draw
        self.add(draw)

    def picture_in_blit(self, site: Site, target: Any, source: Any, x: int, y: int, area: Any,
                        blend: int) -> tuple[int, int, Any] | None:
        """Gives the place and the area of the picture to record, unless it is none."""
        canvases = self.canvases
        if area is None and not blend and id(source.get_abs_parent()) not in canvases.all:
            return x, y, None
        whole = source.get_rect()
        assert canvases.target
        if blend not in PLAIN_BLENDS and blend not in GLOWS:
            canvases.target.erased_tick = canvases.tick
            return None
        wipes = is_wipe(target, source, (x, y), area)
        if area is not None:
            asked = Rect(area)
            area = clipped(whole, asked)
            x, y = x + area.x - asked.x, y + area.y - asked.y
            if self.testing.fresh_hit:
                self.testing.drew_piece(site, source, wipes)
        shown = whole if area is None else area
        is_large = 4 * shown.w * shown.h >= min(canvases.target.w * canvases.target.h, canvases.screen_area)
        if not shown or (wipes and not is_large):
            return None
        canvas = canvases.live(source) if is_large else None
        if canvas:
            if blend in PLAIN_BLENDS:
                canvases.add_inset(source, canvas, shown, (x, y, shown.w, shown.h))
            return None
        if is_large and area is not None:
            # A wide backdrop is written once, and not once for each place that the view has been in.
            spill = clipped(whole.move(x - area.x, y - area.y), target.get_rect())
            if wipes or Rect(x, y, area.w, area.h).contains(spill):
                return x - area.x, y - area.y, None
        return x, y, area

    def scaled(self, frame: FrameType, source: Any, result: Any, is_given: bool) -> None:
        """`result` has become the source at another size or the same. `is_given` if the game passed it in."""
        canvases = self.canvases
        if not is_given and id(source.get_abs_parent()) not in canvases.all:
            return
        canvases.target = None
        canvas, box = canvases.live(source), result.get_rect()
        if (canvas or is_given) and box and source.get_rect():
            canvases.aim_at(result, True)
            if canvases.target:
                if result.get_parent() is None:
                    canvases.target.clear()
                if canvas:
                    canvases.add_inset(source, canvas, source.get_rect(), tuple(box))
                else:
                    site = self.sites.at(frame)
                    art = self.pictures.art(result, None, site.credit)
                    if art:
                        self.add(Draw(art, 0, 0, site))

    def draws_of_sprites(self, site: Site, sprites: Iterable[Any]) -> list[Draw]:
        owner_of, known_art, tick = self.owners.by_id.get, self.pictures.art_in_this_tick, self.canvases.tick
        arts: dict[Any, Art | None] = {}  # No picture changes within one call.
        draws = []
        for sprite in sprites:
            owner = owner_of(id(sprite))
            if owner is None or not owner.is_scanned:
                owner = self.owners.of_sprite(sprite)
            image, rect = owner.read(sprite, "image") if owner.computed else sprite.image, sprite.rect
            art = arts.get(image)
            if art is None:
                art = arts[image] = known_art(image) or self.art_for(owner, image, None, site)
            if type(rect) is Rect:
                x, y = at = rect.topleft
            else:
                at, x, y = (rect[0], rect[1]), int(rect[0]), int(rect[1])
            if art:
                draw = owner.image_draw = Draw(art, x, y, site, owner, at if owner.anchor == "rect" else None, id(rect))
                if owner.watch_until >= tick:
                    draw.marks = owner.marks()
                draws.append(draw)
        return draws

    def art_for(self, owner: Owner | None, image: Any, area: Any, site: Site) -> Art | None:
        is_kept_whole = owner and (owner.is_tested or (
            owner.anchor and image.get_width() * image.get_height() <= LARGEST_SPRITE))
        art: Art | None = self.pictures.art(image, area, None if is_kept_whole else site.credit)
        return art

    def draws_of_dirty_sprites(self, site: Site, sprites: list[Any]) -> list[Draw]:
        draws = []
        for sprite in filter(lambda sprite: sprite.visible, sprites):
            for draw in self.draws_of_sprites(site, [sprite]):
                if sprite.source_rect and draw.owner:
                    image, draw.owner.image_draw = draw.owner.image(), None
                    draw.art = self.pictures.art(image, clipped(image.get_rect(), sprite.source_rect))
                draws.append(draw)
        return draws

    def drew_group(self, frame: FrameType, group: Any) -> None:
        canvas, site = self.canvases.target, self.sites.at(frame)
        if canvas is None:
            return
        backdrop = peek(group, "_bgd")  # A LayeredDirty wipes with it as it draws.
        draws = [Draw(self.pictures.art(backdrop), 0, 0, site)] if backdrop and not canvas.draws else []
        is_dirty = isinstance(group, pygame.sprite.LayeredDirty)
        draws += (self.draws_of_dirty_sprites if is_dirty else self.draws_of_sprites)(site, group.sprites())
        if self.canvases.offset == (0, 0) and draws:
            canvas.draws += draws[:-1]  # The last is added with the check for too many.
            del draws[:-1]
        for draw in draws:
            self.add(draw)
