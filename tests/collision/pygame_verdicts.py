"""Writes seeded art and a scene of sprite pairs into a folder, and prints what the real pygame makes of them.

The first line is pygame's version. Each further line is one pair's number of overlapping pixels.
"""
import json
import math
import os
import random
import sys

os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
import pygame  # noqa: E402, since it reads those variables

COLORS = [(255, 0, 255), (0, 0, 0), (200, 90, 30)]
folder, count = sys.argv[1], int(sys.argv[2])
rng = random.Random(14)


def make_art(name):
    art = pygame.Surface((rng.randint(1, 14), rng.randint(1, 14)), pygame.SRCALPHA)
    for y in range(art.get_height()):
        for x in range(art.get_width()):
            art.set_at((x, y), rng.choice(COLORS) + (rng.choice([0, 0, 1, 127, 128, 255, 255]),))
    pygame.image.save(art, os.path.join(folder, name))
    return name


def make_sprite(names, x, y):
    def near(value):
        return value + rng.randint(-5, 5) + rng.choice([0, 0.5, rng.random()])

    def factor():
        return rng.choice([1, 2, 3, 0.5, 1.5, -1, -2.5, rng.uniform(0.2, 3)])

    sprite = {"asset": rng.choice(names), "x": near(x), "y": near(y),
              "flip_x": rng.random() < 0.3, "flip_y": rng.random() < 0.3,
              "pivot": rng.choice(["center", "center", [0, 0], [rng.randint(-2, 9), rng.uniform(0, 9)]]),
              "scale": rng.choice([[1, 1], [factor(), factor()]]),
              "rotation": rng.choice([0, 0, 90 * rng.randint(-4, 4), rng.randint(-359, 359), rng.uniform(-360, 360)])}
    if rng.random() < 0.3:
        sprite["color_key"] = rng.choice(["#FF00FF", "#000000", "corner"])
    return sprite


def in_pygame(sprite):
    """The mask and the Rect, by the steps that docs/scenes.md lists."""
    image = pygame.image.load(os.path.join(folder, sprite["asset"]))
    if key := sprite.get("color_key"):
        # 24 bits: on sdl2-compat, convert() fills the spare byte of 32, and no pixel then equals the key.
        image = image.convert(24)
        image.set_colorkey(image.get_at((0, 0)) if key == "corner" else pygame.Color(key))
    (w, h), (sx, sy), position = image.get_size(), sprite["scale"], (sprite["x"], sprite["y"])
    px, py = (w / 2, h / 2) if sprite["pivot"] == "center" else sprite["pivot"]
    image = pygame.transform.flip(image, sprite["flip_x"] != (sx < 0), sprite["flip_y"] != (sy < 0))
    image = pygame.transform.scale(image, (int(w * abs(sx)), int(h * abs(sy))))
    image = pygame.transform.rotate(image, -sprite["rotation"])
    if sprite["pivot"] == "center":
        rect = image.get_rect(center=position)
    elif sprite["rotation"] % 360:
        to_centre = pygame.Vector2((w / 2 - px) * sx, (h / 2 - py) * sy).rotate(sprite["rotation"])
        rect = image.get_rect(center=position + to_centre)
    else:
        rect = image.get_rect(topleft=position)
        rect.move_ip(-math.floor((px if sx > 0 else w - px) * rect.w / w),
                     -math.floor((py if sy > 0 else h - py) * rect.h / h))
    return pygame.mask.from_surface(image), rect


pygame.display.set_mode((1, 1), depth=32)
print(pygame.version.ver)
names = [make_art(f"{i}.png") for i in range(60)]
sprites = []
for i in range(count):
    # Far enough apart that only the two of a pair meet, and on both sides of zero.
    x, y = (i % 64 - 32) * 300, (i // 64 - count // 128) * 300
    sprites += [make_sprite(names, x, y), make_sprite(names, x, y)]
    (mask_a, a), (mask_b, b) = map(in_pygame, sprites[-2:])
    print(mask_a.overlap_area(mask_b, (b.x - a.x, b.y - a.y)))
with open(os.path.join(folder, "scene.json"), "w") as file:
    json.dump({"sprites": [dict(sprite, name=str(i)) for i, sprite in enumerate(sprites)]}, file)
