"""The game's surfaces as art: each distinct picture once, with the file that it came from."""

from __future__ import annotations

import os
import struct
import sys
import weakref
import zlib
from typing import Any

from .common import Surface, as_text, blit, copy_of, pygame

FAINTEST = 2  # The least surface alpha that keeps a Mask's outline, so that a sprite that blinks still has one.
LARGE = 160 * 160  # In pixels. From here on, a picture that keeps changing would fill the recording.
MOST_CREDIT = 12  # One place may draw this many new ones in a row,
TICKS_PER_CREDIT = 60  # and then one in this many ticks.
SLICE_BYTES = 256 << 10  # Only this much of a surface is compared in a tick, another part each time.
SAMPLE_STEP = 61  # In bytes. It is a prime, so that a sample takes in every channel and column.
MOST_SAMPLED_BYTES = 64 << 20  # Each sample holds its picture's pixels.
MOST_VARIANTS = 20_000
TEXT = "<text>"  # The source of what a Font rendered.

to_bytes = getattr(pygame.image, "tobytes", None) or pygame.image.tostring  # pygame-ce warns of the old name.


class Picture:
    """Pixels that one art line holds."""

    __slots__ = ("name", "quoted_name", "source", "size", "pixels", "share", "colour")

    def __init__(self, surface: Any, opacity: int, source: str) -> None:
        """The surface as it looks when drawn, with its colour key and that alpha."""
        self.name = self.quoted_name = ""  # It gets one when it is written.
        self.source, self.size = source, surface.get_size()
        clear = Surface(self.size, pygame.SRCALPHA, 32)
        # SDL would blend its own alpha with the clear surface's black, and does not blit what is locked.
        if surface.get_alpha() not in (None, 255) or surface.get_locked():
            surface = copy_of(surface)
            surface.set_alpha(None if surface.get_alpha() is None else 255)
        blit(clear, surface, (0, 0))
        self.pixels = to_bytes(clear, "RGBA")
        if opacity < 255:
            self.pixels = bytearray(self.pixels)
            self.pixels[3::4] = self.pixels[3::4].translate(bytes(alpha * opacity // 255 for alpha in range(256)))
        alphas = self.pixels[3::4 * (SAMPLE_STEP if len(self.pixels) > 4 * LARGE else 1)]
        self.share = sum(alphas) / 255 / len(alphas)  # How much of its box it covers.
        is_flat = self.pixels.startswith(memoryview(self.pixels)[4:])
        self.colour = tuple(self.pixels[:4]) if is_flat else None

    def take_png(self) -> bytes:
        (w, h), pixels, self.pixels = self.size, memoryview(self.pixels), b""
        rows = b"\0" + b"\0".join(pixels[y * w * 4:(y + 1) * w * 4] for y in range(h))
        chunks = [b"IHDR" + struct.pack(">IIBBBBB", w, h, 8, 6, 0, 0, 0), b"IDAT" + zlib.compress(rows, 1), b"IEND"]
        return b"\x89PNG\r\n\x1a\n" + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)


class Art:
    """A picture as it is drawn. Equal art is the same object. A collider's has no picture."""

    __slots__ = ("picture", "w", "h", "opacity", "keys", "share", "is_painted", "is_scenery")

    def __init__(self, picture: Picture | None, w: float, h: float, opacity: int = 255) -> None:
        self.picture, self.w, self.h = picture, w, h
        self.opacity = opacity  # The surface's own alpha, which the picture includes.
        self.keys: dict[str, Any] = {}  # A sprite's `scale`, `tint`, `rotation` and `pivot`.
        self.share = picture.share if picture else 0
        self.is_painted = False  # It comes from fill() or pygame.draw.
        self.is_scenery = picture is not None and picture.source == TEXT  # No test is tied to it by position alone.


class Known:
    """A surface's pixels when it was last looked at. Comparing them beats hashing them."""

    __slots__ = ("surface", "pixels", "tick", "compared", "arts", "palette")

    def __init__(self, surface: Any, pixels: bytes, tick: int) -> None:
        self.surface, self.pixels = weakref.ref(surface), pixels
        self.tick = self.compared = tick
        self.arts: dict[Any, Art] = {}  # By colour key and alpha, and for a piece of it also by the area.
        self.palette: Any = None


class Credit:
    """How many more large new pictures one place may write."""

    def __init__(self) -> None:
        self.left, self.tick = float(MOST_CREDIT), 0
        self.last_art: Art | None = None

    def is_left(self, tick: int) -> bool:
        self.left, self.tick = min(MOST_CREDIT, self.left + (tick - self.tick) / TICKS_PER_CREDIT), tick
        return self.left > 0


def game_path(file: Any) -> str:
    """The path of a file that the game loads, from the game's folder. It tells nothing of the folders above."""
    file = file if isinstance(file, (str, bytes, os.PathLike)) else getattr(file, "name", None)
    if not isinstance(file, (str, bytes, os.PathLike)):
        return ""
    full = os.path.abspath(os.fsdecode(file))
    script = os.path.dirname(os.path.abspath(getattr(sys.modules.get("__main__"), "__file__", None) or "game"))
    for folder, prefix in (script, ""), (os.getcwd(), ""), (os.path.dirname(script), "../"):
        if full.startswith(folder + os.sep) and folder != os.path.dirname(os.path.expanduser("~")):
            return as_text(prefix + full[len(folder) + 1:].replace(os.sep, "/"))
    return as_text(os.path.basename(full))


class Pictures:
    def __init__(self) -> None:
        self.tick = 0
        self.known: dict[int, Known] = {}  # By the surface's id, as is the next.
        self.sources: dict[int, tuple[Any, str]] = {}
        self.by_sample: dict[bytes, tuple[Any, Art]] = {}  # A game that turns sprites makes one picture many times.
        self.sampled_bytes = 0
        self.by_hash: dict[Any, Art] = {}
        self.variants: dict[Any, Art] = {}
        self.seen: dict[int, tuple[Any, Any, Any, Art]] = {}  # In this tick: the surface, its alpha, key and art.
        self.can_lock = sys.implementation.name == "cpython"  # Elsewhere a buffer's lock outlives its use.
        pixel = Surface((1, 1), pygame.SRCALPHA, 32)
        pixel.set_at((0, 0), (255, 255, 255, 255))
        self.white = Art(Picture(pixel, 255, ""), 1, 1)
        self.empty = Art(Picture(Surface((1, 1), pygame.SRCALPHA, 32), 255, ""), 0, 0)

    def start_tick(self, tick: int) -> None:
        self.tick = tick
        if tick % 16 == 0:
            self.known = {key: known for key, known in self.known.items() if known.surface() is not None}
            self.sources = {key: entry for key, entry in list(self.sources.items()) if entry[0]() is not None}
        self.seen.clear()
        if len(self.variants) > MOST_VARIANTS:
            self.variants.clear()

    def source_of(self, surface: Any) -> str:
        entry = self.sources.get(id(surface))
        if entry and entry[0]() is surface:
            return entry[1]
        art, parent = self.art_in_this_tick(surface), surface.get_parent()
        if art and art.picture:
            return art.picture.source
        return self.source_of(parent) if parent else ""

    def note_source(self, surface: Any, source: str) -> None:
        if source:
            self.sources[id(surface)] = weakref.ref(surface), source

    def art_in_this_tick(self, surface: Any) -> Art | None:
        """The quick way for a surface that has been looked at in this tick."""
        seen = self.seen.get(id(surface))
        if seen and seen[0]() is surface and seen[1] == surface.get_alpha() and seen[2] == surface.get_colorkey():
            return seen[3]
        return None

    def forget(self, surface: Any) -> None:
        """It is being drawn on."""
        known = self.known.pop(id(surface), None)
        if known and any(len(key) > 2 for key in known.arts):  # Its subsurfaces may have been seen too.
            self.seen.clear()
        self.seen.pop(id(surface), None)

    def art(self, surface: Any, area: Any = None, credit: Credit | None = None) -> Any:
        """Looks at the pixels once in each tick, since not every way to draw into a surface is seen.

        With a credit, a large picture that keeps changing gives None or an earlier one.
        """
        style = surface.get_colorkey(), surface.get_alpha()
        if not all(surface.get_size() if area is None else area.size):  # Some pygames abort on its buffer.
            return self.empty
        whole = surface.get_abs_parent()
        key: Any = style
        if area is not None or whole is not surface:
            area = area or surface.get_rect()
            key = (*style, *area.move(surface.get_abs_offset()))
        known = self.look_at(whole)
        art = known.arts.get(key)
        if art is None:
            piece = surface if area is None else surface.subsurface(area)
            is_new_and_large = credit and known.tick == self.tick and piece.get_width() * piece.get_height() > LARGE
            if credit and is_new_and_large and not credit.is_left(self.tick):
                last = credit.last_art
                return last if last and last.share > 0.99 and (last.w, last.h) == piece.get_size() else None
            count = len(self.by_hash)
            is_whole = area is None and not known.palette and self.can_lock
            art = known.arts[key] = self.art_that_looks(piece, known.pixels if is_whole else None, style)
            if credit and is_new_and_large:
                credit.left -= len(self.by_hash) - count
                credit.last_art = art
        if area is None or (whole is not surface and area.size == surface.get_size()):
            self.seen[id(surface)] = weakref.ref(surface), style[1], style[0], art
        return art

    @staticmethod
    def is_small(surface: Any) -> bool:
        return bool(0 < surface.get_width() * surface.get_height() <= LARGE)

    def look_at(self, surface: Any) -> Known:
        known = self.known.get(id(surface))
        if known is None or known.surface() is not surface or not self.is_unchanged(known, surface):
            pixels = surface.get_buffer().raw if self.can_lock else to_bytes(surface, "RGBA")
            known = self.known[id(surface)] = Known(surface, pixels, self.tick)
            if surface.get_bytesize() == 1:
                known.palette = surface.get_palette()
            elif not self.can_lock:
                del self.known[id(surface)]
        return known

    def is_unchanged(self, known: Known, surface: Any) -> bool:
        size = len(known.pixels)
        if known.compared == self.tick:
            return True
        known.compared = self.tick
        if known.palette and known.palette != surface.get_palette():
            return False
        if size <= SLICE_BYTES:
            return known.pixels.startswith(surface.get_buffer())
        start = self.tick * SAMPLE_STEP % -(-size // SLICE_BYTES) * SLICE_BYTES
        return known.pixels.startswith(memoryview(surface.get_buffer())[start:start + SLICE_BYTES], start)

    def art_that_looks(self, surface: Any, pixels: bytes | None, style: Any) -> Art:
        (w, h), (color_key, alpha) = surface.get_size(), style
        alpha = 255 if alpha is None else alpha
        # A large picture is written once however it fades.
        opacity = 255 if w * h > LARGE else max(FAINTEST, alpha)
        pixels = pixels or to_bytes(surface, "RGBA")
        look, sample = (pixels, w, h, color_key, opacity, surface.get_masks()), pixels[::SAMPLE_STEP]
        alike = self.by_sample.get(sample)
        if not alike or alike[0] != look:
            self.sampled_bytes += len(pixels)
            if self.sampled_bytes > MOST_SAMPLED_BYTES:
                self.by_sample, self.sampled_bytes = {}, 0
            alike = self.by_sample[sample] = look, self.art_by_hash(surface, look)
        return alike[1] if w * h <= LARGE or alpha == 255 else self.styled(alike[1], tint=(255, 255, 255, alpha))

    def art_by_hash(self, surface: Any, look: Any) -> Art:
        pixels, w, h, _, opacity, _ = look
        key = hash(pixels), look[1:]
        if key not in self.by_hash:
            picture = Picture(surface, opacity, self.source_of(surface))
            flat = picture.colour if w * h > LARGE else None
            self.by_hash[key] = self.styled(self.white, (w, h), flat) if flat else Art(picture, w, h, opacity)
        return self.by_hash[key]

    def styled(self, art: Art, scale: tuple[float, float] = (1, 1), tint: Any = None, rotation: float = 0) -> Art:
        """The same picture stretched, coloured, or turned about the middle of its left edge."""
        key = art, scale, tint, rotation
        styled = self.variants.get(key)
        if styled is None:
            styled = self.variants[key] = Art(art.picture, art.w * scale[0], art.h * scale[1], art.opacity)
            styled.keys, styled.share = dict(art.keys), art.share * (tint[3] / 255 if tint else 1)
            styled.is_painted = art.is_painted or art is self.white
            styled.is_scenery = art.is_scenery or bool(rotation)
            if scale != (1, 1):
                styled.keys["scale"] = [old * new for old, new in zip(art.keys.get("scale", (1, 1)), scale)]
            if tint:
                old_tint = bytes.fromhex(art.keys.get("tint", "#ffffffff")[1:])
                styled.keys["tint"] = "#" + bytes(old * new // 255 for old, new in zip(old_tint, tint)).hex()
            if rotation:
                styled.keys.update(rotation=rotation, pivot=[0, 0.5])
                styled.share = 0
        return styled

    def collider(self, w: float, h: float) -> Art:
        return self.variants.get((w, h)) or self.variants.setdefault((w, h), Art(None, w, h))
