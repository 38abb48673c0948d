"""The tested copy of the player's Rect stays behind, under a larger picture."""

import pygame

pygame.display.init()
screen = pygame.display.set_mode((640, 480))
player, zombie = pygame.Rect(100, 100, 20, 20), pygame.Rect(100, 300, 20, 20)
sword = pygame.Surface((30, 30))
sword.fill((0, 90, 0))
body = player.copy()
for frame in range(12):
    player.x += 10
    if frame < 3:
        body = player.copy()
    screen.fill((0, 0, 9))
    pygame.draw.rect(screen, (200, 0, 0), player)
    if frame > 5:
        screen.blit(sword, (124, 93))
    if frame == 10:
        zombie.topleft = 130, 100
    pygame.draw.rect(screen, (0, 200, 0), zombie)
    if frame <= 10 and zombie.colliderect(body):
        game_over = True
    pygame.display.flip()
