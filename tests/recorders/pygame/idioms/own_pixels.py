"""The game's own pixel test on tables of booleans. They are made from the rock's picture, whatever the hero's is."""

import pygame
from parts import HERO, ROCK, finish


def pixels_meet(box, other_box, table, other_table):
    both = box.clip(other_box)
    for x in range(both.left, both.right):
        for y in range(both.top, both.bottom):
            if table[x - box.x][y - box.y] and other_table[x - other_box.x][y - other_box.y]:
                return True
    return False


screen = pygame.display.set_mode((160, 120))
solid = [[ROCK.get_at((x, y)).a > 0 for y in range(16)] for x in range(16)]
hero, rock, hits = {"x": 10, "y": 50}, {"x": 50, "y": 50}, 0
for _ in range(20):
    hero_box, rock_box = pygame.Rect(hero["x"], hero["y"], 16, 16), pygame.Rect(rock["x"], rock["y"], 16, 16)
    hits += pixels_meet(hero_box, rock_box, solid, solid)
    hero["x"] += 2
    screen.fill("navy")
    screen.blit(ROCK, (rock["x"], rock["y"]))
    screen.blit(HERO, (hero["x"], hero["y"]))
    pygame.display.flip()
finish(hits, screen)
