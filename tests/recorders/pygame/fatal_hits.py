"""Hits after which the game draws something else than the two as they met. Only the last one is unfair."""

import pygame

pygame.display.init()
screen = pygame.display.set_mode((640, 480))


class Thing:
    def __init__(self, x, y, red):
        self.x, self.y, self.image = x, y, pygame.Surface((20, 20))
        self.image.fill((red, 0, 0))
        self.mask = pygame.mask.Mask((20, 20), fill=True)
        self.way = [(self.x + 25, self.y + 5)]

    def draw(self):
        screen.blit(self.image, (self.x, self.y))


hero, rock, car = Thing(100, 100, 10), Thing(110, 100, 20), Thing(300, 300, 30)
player_image, spike_image = pygame.Surface((20, 20)), pygame.Surface((20, 20))
player_image.fill((40, 0, 0))
player_rect = pygame.Rect(20, 400, 20, 20)
spike_rect = pygame.Rect(30, 400, 20, 20)
for frame in range(8):
    screen.fill((0, 0, 9))
    if frame == 2 and rock.mask.overlap(hero.mask, (hero.x - rock.x, hero.y - rock.y)):
        hero.x, hero.y = 500, 40
    if frame == 4:
        pygame.Rect(car.x, car.y, 20, 20).collidepoint(car.way[0])
    if frame == 7 and player_rect.colliderect(spike_rect):
        game_over = True
    else:
        for thing in hero, rock, car, car:
            thing.draw()
        screen.blit(player_image, (200, 400))
        screen.blit(spike_image, spike_rect)
    pygame.display.flip()
