"""The recording's lines: each picture once, and each tick as its changes."""

from __future__ import annotations

import base64
import collections
import json
import posixpath
from typing import Any

from .common import Box
from .output import Output
from .pictures import TEXT, Art
from .sides import Claim, Placed
from .sprites import Sprite, Sprites

encode = json.JSONEncoder(separators=(",", ":")).encode


def shapes_of(shape: Any, art: Art) -> list[dict[str, Any]]:
    """The format wants them before the picture is scaled."""
    form, x, y, w, h = shape
    scale_x, scale_y = art.keys.get("scale", (1, 1))
    if (scale_x, scale_y) != (1, 1):
        x, y, w, h = x / scale_x, y / scale_y, w / scale_x, h / scale_y
    if form == "circle":
        return [{"type": "circle", "center": [x + w / 2, y + h / 2], "radius": w / 2}]
    if form in ("falling line", "rising line"):  # From the middle of one corner's pixel to that of the other.
        first, last = (y + 0.5, y + h - 0.5) if form == "falling line" else (y + h - 0.5, y + 0.5)
        return [{"type": "capsule", "from": [x + 0.5, first], "to": [x + w - 0.5, last], "radius": 0.5}]
    return [{"type": "rect", "from": [x, y], "to": [x + w, y + h]}]


def changed_keys(old: dict[str, Any], new: dict[str, Any]) -> dict[str, Any]:
    changes = {key: value for key, value in new.items() if old.get(key) != value}
    if len(old) > len(new) - len(changes):
        changes.update((key, None) for key in old if key not in new)
    return changes


class Writer:
    def __init__(self, path: str) -> None:
        self.output = Output(path)
        self.lines = ['{"format":"hitlens-recording","version":1,"engine":"pygame"}']
        self.ticks = 0
        self.camera: Box | None = None
        self.order: list[Sprite] = []  # As a reader has them.
        self.name_counts: dict[str, int] = collections.Counter()

    def name_of(self, art: Art, layer: str) -> str:
        """Writes the picture's line if it has none yet."""
        picture = art.picture
        assert picture
        if not picture.name:
            is_file = picture.source not in ("", TEXT)
            name = (posixpath.basename(picture.source) if is_file else "text" if picture.source
                    else "paint" if art.is_painted and picture.size == (1, 1) else layer)
            self.name_counts[name] += 1
            count = self.name_counts[name]
            picture.name = name if count == 1 else f"{name} ({count})"
            picture.quoted_name = encode(picture.name)
            keys = encode({"art": picture.name, **({"source": picture.source} if is_file else {})})
            self.lines.append(f'{keys[:-1]},"png":"{base64.b64encode(picture.take_png()).decode()}"}}')
        return picture.name

    def keys_of(self, sprite: Sprite, art: Art, shape: Any) -> dict[str, Any]:
        keys: dict[str, Any] = {"layer": sprite.layer, **art.keys}
        if art.picture:
            keys["art"] = art.picture.name or self.name_of(art, sprite.layer)
        if shape:
            keys["shapes"] = shapes_of(shape, art)
        return keys

    def restyle(self, sprite: Sprite, sprites: Sprites) -> str:
        draw, old = sprites.now[sprite], sprites.before.get(sprite)
        if old and sprite.shape_tick != sprites.tick and (old.art.w, old.art.h) != (draw.art.w, draw.art.h):
            sprite.shape = None  # It was measured from another picture's corner.
        keys = self.keys_of(sprite, draw.art, sprite.shape)
        if not sprite.is_tested and sprites.is_backdrop(draw.art):
            keys["backdrop"] = True
        changes, sprite.written = changed_keys(sprite.written, keys) if old else keys, keys
        return encode({"id": sprite.id, **changes, "x": draw.x, "y": draw.y})

    def side(self, placed: Placed, sprites: Sprites) -> Any:
        sprite, art, x, y, shape, threshold = placed
        draw, keys = sprites.now[sprite], {}
        if art is not draw.art or shape != sprite.shape:
            keys = changed_keys(sprite.written, self.keys_of(sprite, art, shape))
        if threshold > 1:
            keys["alpha_threshold"] = threshold * art.opacity // 255 or 1
        return {"id": sprite.id, **keys, "x": x, "y": y} if keys or (x, y) != (draw.x, draw.y) else sprite.id

    def reorder(self, sprites: Sprites) -> tuple[list[int], list[int]]:
        """The ids that are gone, and those for `order`."""
        old, order, now = self.order, sprites.in_order(), sprites.now
        self.order = order
        if old == order:
            return [], []
        had = [sprite for sprite in old if sprite in now]
        gone = [sprite.id for sprite in old if sprite not in now] if len(had) < len(old) else []
        had += [sprite for sprite in sprites.restyled if sprite not in sprites.before]
        # What is not listed keeps its order beneath the rest, so the list starts where that no longer holds.
        rest = iter(had)
        start = next((i for i, sprite in enumerate(order) if sprite not in rest), len(order))
        return gone, [sprite.id for sprite in order[start:]]

    def write(self, sprites: Sprites, claims: list[Claim], more_keys: dict[str, Any]) -> None:
        gone, order = self.reorder(sprites)
        # `gone` takes effect after its tick, and these were already absent in it.
        changed = [f'{{"id":{number},"hidden":true}}' for number in gone]
        for sprite in sprites.restyled:
            draw, written = sprites.now[sprite], sprite.written
            picture = draw.art.picture
            # The usual case is an animation's next frame, for a sprite with no other keys than its art and layer.
            if (len(written) == 2 and picture and picture.name and not sprite.shape and not draw.art.keys
                    and written["layer"] is sprite.layer and "art" in written and sprite in sprites.before):
                written["art"] = picture.name
                changed.append('{"id":%d,"art":%s,"x":%s,"y":%s}' % (sprite.id, picture.quoted_name, draw.x, draw.y))
            else:
                changed.append(self.restyle(sprite, sprites))
        line: dict[str, Any] = {"tick": self.ticks, "order": order, "hits": [], "misses": [], "gone": gone, **more_keys}
        if sprites.view and sprites.view != self.camera:
            self.camera, line["camera"] = sprites.view, dict(zip("xywh", sprites.view))
        for claim in claims:
            keys = {"a": self.side(claim.a, sprites), "b": self.side(claim.b, sprites), "by": claim.by}
            line["hits" if claim.hit else "misses"].append({**keys, "kind": claim.kind} if claim.kind else keys)
        self.lines.append(encode({key: value for key, value in line.items() if value or key == "tick"}))
        text, self.lines = "\n".join(self.lines), []
        if changed:
            text = f'{text[:-1]},"set":[{",".join(changed)}]}}'
        if sprites.moves:  # They are most of a line, and this writes them in under half of json's time.
            text = text[:-1] + ',"move":[' + ("%s," * len(sprites.moves) % tuple(sprites.moves))[:-1] + "]}"
        self.output.write(text.encode() + b"\n")
        self.ticks += 1

    def mark_as_cut_short(self, reason: str) -> None:
        self.output.report_failure()
        if self.output.size:  # Else there may be an older recording, which stays.
            self.output.end_with(f'\n{{"tick":{self.ticks},"lost":[{json.dumps(reason)}]}}\n'.encode())
