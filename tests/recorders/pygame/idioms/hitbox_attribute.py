"""Sprites with a `hitbox`, moved one axis at a time and pushed back, drawn by a group that follows the hero."""

import pygame
from parts import HERO, ROCK, finish


class Rock(pygame.sprite.Sprite):
    def __init__(self, image, x):
        super().__init__(everything)
        self.image, self.rect = image, image.get_rect(topleft=(x, 500))
        self.hitbox = self.rect.inflate(0, -6)


class Hero(Rock):
    def walk(self):
        self.hitbox.x += 2
        blocked = [rock for rock in rocks if rock.hitbox.colliderect(self.hitbox)]
        for rock in blocked:
            self.hitbox.right = rock.hitbox.left
        if any(rock.hitbox.colliderect(self.hitbox) for rock in rocks):
            self.hitbox.y -= 1
        self.rect.center = self.hitbox.center
        return len(blocked)


class FollowingGroup(pygame.sprite.Group):
    def show(self):
        corner = pygame.Vector2(hero.rect.center) - (80, 60)
        for sprite in self:
            place = sprite.rect.topleft - corner
            screen.blit(sprite.image, place)


screen, everything = pygame.display.set_mode((160, 120)), FollowingGroup()
hero, rocks, hits = Hero(HERO, 900), [Rock(ROCK, 940), Rock(ROCK, 870)], 0
for _ in range(20):
    hits += hero.walk()
    screen.fill("navy")
    everything.show()
    pygame.display.flip()
finish(hits, screen)
