"""No objects at all: positions in globals and lists, drawing functions, and a test by distance."""

import pygame
from parts import HERO, ROCK, finish


def draw(image, x, y):
    screen.blit(image, (x, y))


def is_collision(x, y, other_x, other_y):
    return abs(x - other_x) < 16 and abs(y - other_y) < 16


screen = pygame.display.set_mode((160, 120))
heroX, heroY, rockX, rockY, hits = 10, 50, [100, 40], [10, 50], 0
for _ in range(20):
    screen.fill("navy")
    heroX += 2
    for i in range(2):
        if is_collision(heroX, heroY, rockX[i], rockY[i]):
            hits += 1
            rockX[i] += 30  # It is gone from there before it is drawn.
        draw(ROCK, rockX[i], rockY[i])
    draw(HERO, heroX, heroY)
    pygame.display.update()
finish(hits, screen)
