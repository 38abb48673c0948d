"""Two hitboxes that are never drawn, are kept by a drawn object, and lie far from its picture."""

import pygame

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


class Thing(pygame.sprite.Sprite):
    def __init__(self, x, red):
        super().__init__()
        self.image = pygame.Surface((20, 20))
        self.image.fill((red, 0, 0))
        self.rect = self.image.get_rect(topleft=(x, 100))


class Player(Thing):
    pass


class Spike(Thing):
    pass


class Meteor(Thing):
    pass


player, spike, meteor = Player(20, 10), Spike(150, 20), Meteor(250, 30)
spike.area = pygame.Rect(30, 100, 20, 20)
meteor.core = pygame.sprite.Sprite()
meteor.core.rect = pygame.Rect(10, 100, 20, 20)
for frame in range(6):
    if frame == 2:
        player.rect.collidelist([one.area for one in [spike]])
    if frame == 4:
        pygame.sprite.collide_rect(player, meteor.core)
    screen.fill((0, 0, 9))
    pygame.sprite.Group(player, spike, meteor).draw(screen)
    pygame.display.flip()
