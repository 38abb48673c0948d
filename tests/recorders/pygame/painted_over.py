"""A fatal hit, after which the game paints over the frame that it has just drawn."""

import pygame

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


class Thing(pygame.sprite.Sprite):
    def __init__(self, x):
        super().__init__()
        self.image = pygame.Surface((20, 20))
        self.image.fill((x, 0, 0))
        self.rect = self.image.get_rect(topleft=(x, 100))


player, enemies = Thing(20), pygame.sprite.Group(Thing(48))
for _ in range(5):
    player.rect.x += 2
    screen.fill((0, 0, 9))
    screen.blit(player.image, (player.rect.x, player.rect.y))
    enemies.draw(screen)
    if pygame.sprite.spritecollide(player, enemies, False):
        screen.fill((255, 255, 255))
    pygame.display.flip()
