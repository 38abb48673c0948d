"""A game with no English names, whose hitboxes are kept in ways that say little of their pictures."""

import pygame

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


def square(side, red):
    image = pygame.Surface((side, side))
    image.fill((red, 0, 0))
    return image


class Czujniki:
    def __init__(self):
        self.dol = pygame.Rect(54, 118, 12, 4)


class Ludek:
    def __init__(self):
        self.hitbox = Czujniki()
        self.image, self.rect = square(20, 10), pygame.Rect(50, 100, 20, 20)

    def stop(self):
        self.speed = 0


class Pocisk:
    image = square(6, 20)

    def __init__(self):
        self.rect = pygame.Rect(55, 105, 6, 6)


class Gra:
    def __init__(self):
        self.ludek, self.grzyb_image = Ludek(), square(30, 30)
        self.grzyby = [(pygame.Rect(200, 100, 30, 30), 3, pygame.Rect(60, 100, 24, 24))]

    def stop(self):
        self.playing = False

    def tick(self, number):
        if pygame.key.get_pressed()[pygame.K_LEFT]:
            self.ludek.rect.x -= 1
        screen.fill((0, 0, 0))
        screen.blit(self.ludek.image, self.ludek.rect)
        screen.blit(Pocisk.image, (300, 4))  # An icon.
        for grzyb in self.grzyby:
            screen.blit(self.grzyb_image, grzyb[0])
            if number == 2 and self.ludek.rect.colliderect(grzyb[2]):
                self.stop()
        if number == 5 and self.ludek.hitbox.dol.colliderect(pygame.Rect(0, 119, 150, 10)):
            self.ludek.rect.bottom = 120
        pocisk = Pocisk()
        if number == 4 and self.ludek.rect.colliderect(pocisk.rect):
            self.stop()
        pygame.display.flip()


gra = Gra()
for frame in range(6):
    gra.tick(frame)
