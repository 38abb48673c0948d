"""A ship dodges meteors, and dies when their rects meet. The argument is the seed. It prints its deaths.

The test of `hitlens tune` pastes the printed lines over the three comments that start with "Paste".
"""

import random
import sys

import pygame

SIZE = (240, 160)
TICKS = 1200


def oval(size: tuple[int, int]) -> pygame.Surface:
    image = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.ellipse(image, "orange", image.get_rect())
    return image


class Ship(pygame.sprite.Sprite):
    def __init__(self) -> None:
        super().__init__()
        self.image = oval((56, 40))
        self.rect = self.image.get_rect(center=(120, 110))
        self.speed = 0
        # Paste Ship


class Meteor(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface) -> None:
        super().__init__()
        self.image = image
        self.rect = image.get_rect(midbottom=(random.randrange(SIZE[0]), 0))
        self.speed = (random.randint(-1, 1), random.randint(1, 2))
        # Paste Meteor


def collide_tuned(a: pygame.sprite.Sprite, b: pygame.sprite.Sprite) -> bool:
    return pygame.sprite.collide_rect(a, b)


# Paste shared

random.seed(int(sys.argv[1]))
screen = pygame.display.set_mode(SIZE)
rock = oval((44, 44))
ship, meteors, deaths = Ship(), pygame.sprite.Group(), 0
for tick in range(TICKS):
    if tick % 6 == 0:
        meteors.add(Meteor(rock))
        ship.speed = random.randint(-2, 2)
    ship.rect = ship.rect.move(ship.speed, 0).clamp(screen.get_rect())
    for meteor in meteors:
        meteor.rect.move_ip(meteor.speed)
        if meteor.rect.top > SIZE[1]:
            meteor.kill()
    deaths += len(pygame.sprite.spritecollide(ship, meteors, True, collide_tuned))
    screen.fill("navy")
    meteors.draw(screen)
    screen.blit(ship.image, ship.rect)
    pygame.display.flip()
print(deaths)
