"""A new bullet passes through a wall in its first step. Usage: shot.py STYLE STEP."""

import sys

import pygame
from pygame import sprite

style, step = sys.argv[1], int(sys.argv[2])
pygame.display.init()
screen = pygame.display.set_mode((1200, 480))


class Thing(sprite.Sprite if style in ("group", "pair", "callback", "test_first", "undrawn_wall") else object):
    def __init__(self, w, h, x, y):
        super().__init__()
        self.image = pygame.Surface((w, h))
        self.rect = self.image.get_rect(topleft=(x, y))
        self.mask = pygame.Mask((w, h), fill=True)


wall, bullet = Thing(4, 100, 30, 0), Thing(4, 4, 1100, 400)
test = {
    "group": lambda: sprite.spritecollide(wall, sprite.Group(bullet), False),
    "undrawn_wall": lambda: sprite.spritecollide(bullet, [wall], False),
    "pair": lambda: sprite.collide_rect(bullet, wall),
    "callback": lambda: sprite.spritecollideany(bullet, [wall], lambda a, b: a.rect.colliderect(b.rect)),
    "list": lambda: wall.rect.collidelist([bullet.rect]),
    "mask": lambda: wall.mask.overlap(bullet.mask, (bullet.rect.x - wall.rect.x, bullet.rect.y)),
    "tuples": lambda: pygame.Rect(bullet.rect).colliderect(*wall.rect),
}.get(style, lambda: bullet.rect.colliderect(wall.rect))

# The recorder looks at a line's first misses however far apart they are, so another bullet uses those up.
for tick in range(100):
    test()
pygame.display.flip()
bullet = Thing(4, 4, 0, 50)
for tick in range(5):
    if style == "test_first":
        test()
    bullet.rect.x = tick * step
    if style != "test_first":
        test()
    screen.fill("white")
    for thing in [bullet] if style == "undrawn_wall" else [wall, bullet]:
        screen.blit(thing.image, thing.rect.topleft if style == "tuples" else thing.rect)
    pygame.display.flip()
