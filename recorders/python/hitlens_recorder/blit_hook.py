"""The hook on Surface.blit. Games call it hundreds of times in a frame, so its usual case makes no further call."""

from __future__ import annotations

import contextlib
from typing import Any

from .canvases import Draw
from .common import MAX_PENDING, Function, Rect, Surface
from .drawing import MOST_FAILURES, is_wipe
from .hooking import Wrap, caller
from .pictures import LARGE
from .recorder import Recorder


def aim_at(recorder: Recorder, surface: Any, wipes: Function = bool, *args: Any, **options: Any) -> None:
    with contextlib.suppress(Exception):  # The arguments are bad, and pygame is about to say so.
        recorder.canvases.target = None
        recorder.canvases.aim_at(surface, wipes(*args, **options))


def blit_hook(recorder: Recorder) -> Wrap:
    canvases, pictures, owners, testing = recorder.canvases, recorder.pictures, recorder.owners, recorder.testing
    site_at, seen_as = recorder.sites.latest.get, pictures.seen.get
    owner_of_rect, owner_of = owners.by_rect.get, owners.by_id.get

    def wrap(original: Function) -> Function:
        def unusual(frame: Any, target: Any, args: Any, options: dict[str, Any]) -> Any:
            if id(target) != canvases.target_id:
                aim_at(recorder, target, is_wipe, target, *args, **options)
                if target.get_width() * target.get_height() <= LARGE and args and isinstance(args[0], Surface):
                    # A frame that is cut from a sheet takes its name.
                    pictures.note_source(target, pictures.source_of(target) or pictures.source_of(args[0]))
            answer = original(target, *args, **options)
            if canvases.target:
                recorder.watch_draw(recorder.drawing.blitted, frame, target, *args, **options)
            return answer

        def hooked(self: Any, *args: Any, **options: Any) -> Any:
            if recorder.thread.hides_draws:
                return original(self, *args, **options)
            frame = caller(1)
            site = site_at(frame.f_lasti)
            if not site or site.code is not frame.f_code or site.tick != canvases.tick or len(args) != 2 or options:
                return unusual(frame, self, args, options)
            source, dest = args
            seen, canvas = seen_as(id(source)), canvases.target
            if (not seen or seen[0]() is not source or seen[1] != source.get_alpha() or seen[2] != source.get_colorkey()
                    or not canvas or id(self) != canvases.target_id or len(canvas.draws) >= MAX_PENDING
                    or id(source) in canvases.all):
                return unusual(frame, self, args, options)
            # The owner is that of the Rect, or the object in the site's variable. Or the site draws scenery.
            owner = at = None
            entry = owner_of_rect(id(dest)) if type(dest) is Rect else None
            if entry and entry[0]() is dest:
                owner = entry[1]
                at = (dest.x, dest.y) if entry[2] == (owner.anchor or "") else owner.position()
            elif site.holder:
                variables = frame.f_locals
                owner = owner_of(id(variables.get(site.holder)))
                if site.forgets_locals and frame.f_trace is None:
                    variables.clear()
                at = owner.position() if owner and owner.draws else None
            if (at is None or owner is site.crowd_owner or (owner and owner.watch_until >= canvases.tick)) and (
                    owner or site.failures < MOST_FAILURES or type(dest) is not tuple):
                return unusual(frame, self, args, options)
            answer = original(self, source, dest)
            try:
                canvas.draws.append(Draw(seen[3], int(dest[0]), int(dest[1]), site, owner, at, id(dest)))
                testing.fresh_hit = None
            except (TypeError, ValueError, OverflowError):
                recorder.watch_draw(recorder.drawing.blitted, frame, self, source, dest)
            return answer
        return hooked
    return wrap
