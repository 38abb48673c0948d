"""The hooks on what loads, changes, draws and shows pictures."""

from __future__ import annotations

import weakref
from types import FrameType
from typing import Any, Iterable

from .blit_hook import aim_at, blit_hook
from .common import Function, Surface, pygame
from .drawing import is_wipe
from .hooking import Wrap, caller, hook, observed, quietly
from .painting import PARAMETERS
from .pictures import LARGE, MOST_VARIANTS, TEXT, Art, game_path
from .recorder import Recorder
from .sides import MaskSource

SCALES = {"scale": 2, "smoothscale": 2, "scale_by": 2, "smoothscale_by": 2, "scale2x": 1}  # The target's index.


def derived(recorder: Recorder, target_index: int | None) -> Wrap:
    """For a function that makes one surface from another. With an index, it only copies or scales."""
    pictures, drawing = recorder.pictures, recorder.drawing

    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            result, is_hidden = original(*args, **options), recorder.thread.hides_draws
            source = args[0] if args else options["surface"]
            if not recorder.is_stopped:  # A game may load its art in another thread.
                pictures.note_source(result, pictures.source_of(source))
            if target_index is not None and not is_hidden:
                is_given = any(given is result for given in (*args[target_index:], *options.values()))
                recorder.watch_draw(drawing.scaled, caller(1), source, result, is_given)
            return result
        return hooked
    return wrap


def turned(recorder: Recorder) -> Wrap:
    """A game that turns its sprites makes the same few pictures again and again, which need no new look."""
    pictures = recorder.pictures
    seen, known_art, reference = pictures.seen, pictures.art_in_this_tick, weakref.ref

    def wrap(original: Function) -> Function:
        general = derived(recorder, None)(original)
        recipes: dict[Any, tuple[Any, Any, Art]] = {}  # By the source's art and the other arguments.

        def hooked(*args: Any, **options: Any) -> Any:
            if options or len(args) < 2 or recorder.thread.hides_draws:
                return general(*args, **options)
            result, source = original(*args), args[0]
            try:
                art = known_art(source) or (pictures.art(source) if pictures.is_small(source) else None)
                recipe = (art, args[1]) if len(args) == 2 else (art, *args[1:])
                if recipe in recipes:
                    alpha, color_key, made = recipes[recipe]
                    seen[id(result)] = reference(result), alpha, color_key, made
                    return result
                pictures.note_source(result, pictures.source_of(source))
                if art and pictures.is_small(result) and len(recipes) < MOST_VARIANTS:
                    recipes[recipe] = result.get_alpha(), result.get_colorkey(), pictures.art(result)
            except (pygame.error, TypeError):
                pass  # An argument has no hash, or the surface cannot be read. The result is looked at if it is drawn.
            return result
        return hooked
    return wrap


def hook_functions(recorder: Recorder) -> None:
    """Those of modules and Python classes, which any Python lets it replace."""
    pictures, exemptions = recorder.pictures, recorder.exemptions

    def shown(frame: FrameType, _: Any, *args: Any, **options: Any) -> None:
        exemptions.got_update(args[0] if args else next(iter(options.values()), None))
        recorder.showed_frame(frame)

    def polled(_: FrameType, events: Any, *__: Any, **___: Any) -> None:
        recorder.began_frame()
        exemptions.got_events(events or [])

    def opened(*_: Any, **__: Any) -> None:
        recorder.take_thread()
        recorder.measure_screen()
        for step in recorder.before_each_tick:
            step()

    def loaded(_: FrameType, surface: Any, *args: Any, **options: Any) -> None:
        pictures.note_source(surface, game_path(args[0] if args else options.get("file")))

    def made_mask(frame: FrameType, mask: Any, surface: Any, threshold: int = 127) -> None:
        is_canvas = surface.get_width() * surface.get_height() > LARGE and recorder.canvases.all.get(id(surface))
        art = pictures.art(surface, None, recorder.sites.at(frame).credit) if not (
            is_canvas and is_canvas.tick_before == is_canvas.tick - 1) else None
        recorder.sides.mask_sources[id(mask)] = MaskSource(surface.get_size(), art, min(255, max(1, threshold + 1)),
                                                           pictures.tick)

    for name in "flip", "update":
        hook(pygame.display, name, observed(recorder, shown, True))
    hook(pygame.display, "set_mode", observed(recorder, opened, True))
    for name in "get", "poll", "wait", "pump":
        hook(pygame.event, name, observed(recorder, polled))
    hook(pygame.mouse, "get_pos", observed(recorder, lambda _, position, *__, **___: exemptions.got_mouse(position)))
    for name in "load", "load_extended", "load_basic":
        hook(pygame.image, name, observed(recorder, loaded, True))
    hook(pygame.mask, "from_surface", observed(recorder, made_mask))
    for name in (*SCALES, "chop", "grayscale", "invert"):
        hook(pygame.transform, name, derived(recorder, SCALES.get(name)))
    for name in "flip", "rotate", "rotozoom":
        hook(pygame.transform, name, turned(recorder))
    for name in PARAMETERS:
        hook(pygame.draw, name, painter(recorder, name))
    hook_groups(recorder)


def painter(recorder: Recorder, name: str) -> Wrap:
    def wrap(original: Function) -> Function:
        def hooked(*args: Any, **options: Any) -> Any:
            if recorder.thread.hides_draws:
                return original(*args, **options)
            surface = args[0] if args else options.get("surface")
            if id(surface) != recorder.canvases.target_id:
                aim_at(recorder, surface)
            answer = original(*args, **options)
            recorder.watch_draw(recorder.painting.painted, caller(1), name, original, args, options)
            return answer
        return hooked
    return wrap


def hook_groups(recorder: Recorder) -> None:
    def draw(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if recorder.thread.hides_draws:
                return original(self, *args, **options)
            surface = args[0] if args else options.get("surface")
            aim_at(recorder, surface)
            answer = quietly(recorder, original, self, *args, **options)
            recorder.watch_draw(recorder.drawing.drew_group, caller(1), self)
            return answer
        return hooked

    sprite = pygame.sprite
    for group in sprite.AbstractGroup, sprite.RenderUpdates, sprite.LayeredUpdates, sprite.LayeredDirty:
        hook(group, "draw", draw)
    hook(sprite.AbstractGroup, "clear", lambda original: lambda *args, **options: quietly(recorder, original, *args,
                                                                                          **options))
    # It meets each sprite at once, so that a property's first answer is noted.
    hook(sprite.Sprite, "__init__", observed(recorder, lambda _, __, self, *___, **____: recorder.owners.of(self)))


def hook_methods(recorder: Recorder) -> None:
    """Those of pygame's C types."""
    canvases, drawing, pictures = recorder.canvases, recorder.drawing, recorder.pictures

    def blits(original: Function) -> Function:
        def each(frame: FrameType, target: Any, items: Iterable[Any], blend: Any) -> Iterable[Any]:
            site = recorder.sites.at(frame, original.__name__)
            site.label = site.label or (site.call.label(0) if site.call else "")
            for item in items:  # One at a time, because a generator may reuse its Rect or its surface.
                is_plain = isinstance(item, (list, tuple))
                if is_plain and id(target) != canvases.target_id:
                    aim_at(recorder, target, is_wipe, target, *item)
                yield item
                if is_plain:
                    recorder.watch_draw(drawing.blitted_item, frame, site, target, *item, *blend)

        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            items: Any = args[0] if args else options.get("blit_sequence")
            if not recorder.thread.hides_draws and (type(items) in (list, tuple) or hasattr(items, "__next__")):
                blend = (None, *args[1:]) if original.__name__ == "fblits" else ()
                items = each(caller(1), self, items, blend)
                args, options = ((items, *args[1:]), options) if args else ((), {**options, "blit_sequence": items})
            return original(self, *args, **options)
        return hooked

    def fill(original: Function) -> Function:
        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if recorder.thread.hides_draws:
                return original(self, *args, **options)
            if id(self) != canvases.target_id:
                aim_at(recorder, self, bool, True)
            answer = original(self, *args, **options)
            recorder.watch_draw(recorder.painting.filled, caller(1), answer, self, *args, **options)
            return answer
        return hooked

    def scrolled(_: FrameType, __: Any, surface: Any, *___: Any, **____: Any) -> None:
        """What was drawn on it has moved, so only its pixels tell how it looks."""
        canvases.forget(id(surface.get_abs_parent()))
        pictures.forget(surface.get_abs_parent())

    def rendered(_: FrameType, text: Any, *__: Any, **___: Any) -> None:
        pictures.note_source(text, TEXT)

    def got_window_surface(_: FrameType, surface: Any, __: Any) -> None:
        recorder.window_surface = weakref.ref(surface)
        recorder.measure_screen()

    hook(Surface, "blit", blit_hook(recorder))
    hook(Surface, "fill", fill)
    hook(Surface, "scroll", observed(recorder, scrolled))
    for name in "blits", "fblits":
        hook(Surface, name, blits)
    for name in "copy", "convert", "convert_alpha":
        hook(Surface, name, derived(recorder, 2))
    if pygame.font:  # pygame may be built without it.
        hook(pygame.font.Font, "render", observed(recorder, rendered))
    if hasattr(pygame, "Window"):
        hook(pygame.Window, "get_surface", observed(recorder, got_window_surface))
        hook(pygame.Window, "flip", observed(recorder, lambda frame, *_: recorder.showed_frame(frame), True))
