"""Rects alone, with the test that the third argument names. The rock is painted, and the screen is never cleared."""

import sys

import pygame
from parts import HERO, finish


class Holder:
    def __init__(self, rect):
        self.box = rect


screen = pygame.display.set_mode((160, 120))
backdrop = pygame.Surface((160, 120))
backdrop.fill("navy")
pygame.draw.circle(backdrop, "white", (120, 20), 12)
screen.blit(backdrop, (0, 0))
hero_rect, rock_rect, hits = pygame.Rect(10, 50, 16, 16), pygame.Rect(50, 50, 16, 16), 0
test = {
    "point": lambda: rock_rect.collidepoint(hero_rect.right - 1, hero_rect.centery),
    "line": lambda: hero_rect.clipline((50, 0), (52, 119)),
    "objects": lambda: hero_rect.collideobjects([Holder(rock_rect)], key=lambda holder: holder.box),
    "all_objects": lambda: hero_rect.collideobjectsall([rock_rect]),
    "keywords": lambda: hero_rect.collidedict(rect_dict={"rock": rock_rect}, values=True),
    "four_numbers": lambda: rock_rect.colliderect(hero_rect.x, hero_rect.y, 16, 16),
}[sys.argv[3]]
for _ in range(20):
    screen.blit(backdrop, hero_rect, hero_rect)
    hero_rect.x += 2
    hits += bool(test())
    pygame.draw.rect(surface=screen, color="gray", rect=rock_rect)
    screen.blits(blit_sequence=[(HERO, hero_rect)])
    pygame.display.flip()
finish(hits, screen)
