"""Ways of writing a game that are each rare. The one unfair hit is the laser's, on the box beside the ship."""

import pygame

pygame.display.init()
screen = pygame.display.set_mode((640, 480))


class Thing:
    def __init__(self, x, y, red):
        self.image = pygame.Surface((20, 20))
        self.image.fill((red, 0, 0))
        self.rect, self.lives = self.image.get_rect(topleft=(x, y)), 3


class Ship(Thing):
    pass


class Pad(Thing):
    pass


class Spikes(Thing):
    pass


class Game:
    def __init__(self):
        self.__ship = Ship(100, 100, 10)
        self.laser, self.things = Thing(135, 100, 20), [Pad(100, 110, 30), Spikes(100, 90, 40)]

    def draw(self):
        for thing in [self.__ship, self.laser, *self.things]:
            screen.blit(thing.image, thing.rect)

    def state(self):
        if self.laser.rect.colliderect(self.__ship.image.get_rect(topleft=self.__ship.rect.topright)):
            return "dead"
        return "alive"

    def touch(self):
        for thing in self.things:
            if self.__ship.rect.colliderect(thing.rect):
                if isinstance(thing, Spikes):
                    self.__ship.lives -= 1
                else:
                    self.__ship.rect.bottom = thing.rect.top + 10
                    thing.key = thing.image.get_at((0, 0)), thing.image.get_at((1, 1))


game, walls = Game(), [pygame.Rect(900, 100, 20, 20)]
for frame in range(4):
    screen.fill((0, 0, 9))
    game.draw()
    if frame == 2:
        game.touch()
        if game.state() == "alive":
            score = 1
    for wall in walls:
        if pygame.Rect(910, 100, 20, 20).colliderect(wall):
            dx = 0
    pygame.display.flip()
