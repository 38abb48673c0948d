"""Masks that are made afresh by a method. With `padded` the art is whole, but the offset is 8 px out."""

import sys

import pygame
from parts import ROCK, finish, picture


class Rock:
    def __init__(self, image, x):
        self.frame, self.x, self.y = image, x, 50

    def get_mask(self):
        return pygame.mask.from_surface(self.frame)

    def draw(self):
        screen.blit(self.frame, (self.x, self.y))


class Hero(Rock):
    def touches(self, other):
        own, others = self.get_mask(), other.get_mask()
        return own.overlap(others, (other.x - self.x - 8 * (sys.argv[2] == "padded"), other.y - self.y))


screen = pygame.display.set_mode((160, 120))
hero, rock, hits = Hero(picture("hero.png", "orange"), 10), Rock(ROCK, 50), 0
for _ in range(20):
    hero.x += 2
    hits += bool(hero.touches(rock))
    screen.fill("navy")
    rock.draw()
    hero.draw()
    pygame.display.flip()
finish(hits, screen)
