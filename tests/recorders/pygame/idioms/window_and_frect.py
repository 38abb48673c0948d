"""pygame-ce: a Window in place of the display, and an FRect that sinks into the rock by half a pixel."""

import pygame
from parts import HERO, ROCK, finish

window = pygame.Window("game", (160, 120))
screen = window.get_surface()
hero, rock, hits = pygame.FRect(50, 30, 16, 16), pygame.FRect(50, 50, 16, 16), 0
for _ in range(20):
    hero.y += 0.5
    if hero.colliderect(rock):
        hero.bottom, hits = rock.top, hits + 1
    screen.fill("navy")
    screen.fblits([(ROCK, rock), (HERO, hero)])
    window.flip()
finish(hits, screen)
