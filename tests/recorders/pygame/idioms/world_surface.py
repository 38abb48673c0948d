"""A title screen, and then a wide world of which a viewport is shown. The wall is only painted on its backdrop."""

import pygame
from parts import HERO, finish, picture


class Hero(pygame.sprite.Sprite):
    image, rect = HERO, HERO.get_rect(topleft=(600, 50))


screen, world = pygame.display.set_mode((160, 120)), pygame.Surface((1000, 120))
backdrop = world.copy()
backdrop.blit(pygame.transform.scale(picture("sky.png", "teal", 1), (1000, 120)), (0, 0))
backdrop.fill("brown", (630, 0, 16, 120))
hero, wall, viewport, hits = Hero(), pygame.Rect(630, 0, 16, 120), screen.get_rect(), 0
screen.fill("purple")
for _ in range(5):
    pygame.display.flip()
for _ in range(15):
    hero.rect.x += 2
    hits += hero.rect.colliderect(wall)
    viewport.centerx = hero.rect.centerx
    world.blit(backdrop, viewport, viewport)
    pygame.sprite.Group(hero).draw(world)
    screen.blit(world, (0, 0), viewport)
    pygame.display.flip()
finish(hits, screen)
