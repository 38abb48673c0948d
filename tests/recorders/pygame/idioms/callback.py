"""spritecollide with a callback that tests `hit_rect`, a camera object, and a mouse button that is no collision."""

import pygame
from parts import HERO, ROCK, finish


class Rock(pygame.sprite.Sprite):
    def __init__(self, image, x):
        super().__init__()
        self.image, self.rect = image, image.get_rect(topleft=(x, 300))
        self.hit_rect = self.rect.inflate(0, -4)


class Hero(Rock):
    pass


class Camera:
    def apply(self, thing):
        return thing.rect.move(80 - hero.rect.x, -250)


screen, camera, button = pygame.display.set_mode((160, 120)), Camera(), pygame.Rect(0, 0, 40, 12)
hero, rocks, hits = Hero(HERO, 500), pygame.sprite.Group(Rock(ROCK, 540), Rock(ROCK, 440)), 0
for _ in range(20):
    hero.hit_rect.x += 2
    hits += len(pygame.sprite.spritecollide(hero, rocks, False, lambda a, b: b.hit_rect.colliderect(a.hit_rect)))
    hero.rect.center = hero.hit_rect.center
    screen.fill("navy")
    for sprite in [*rocks, hero]:
        screen.blit(sprite.image, camera.apply(sprite))
    pointer = pygame.mouse.get_pos()
    pygame.draw.rect(screen, "green" if button.collidepoint(pointer) else "red", button, border_radius=4)
    pygame.display.flip()
finish(hits, screen)
