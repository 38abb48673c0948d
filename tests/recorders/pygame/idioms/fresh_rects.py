"""A plain object whose rect() is new each time, among tiles behind a scroll, on a canvas that is scaled up."""

import pygame
from parts import HERO, ROCK, finish


class Hero:
    def __init__(self):
        self.pos = [400.5, 84]

    def rect(self):
        return pygame.Rect(self.pos[0], self.pos[1], 16, 12)

    def walk(self):
        self.pos[0] += 2
        box, count = self.rect(), 0
        for solid in [pygame.Rect(x * 16, y * 16, 16, 16) for x, y in cells]:
            if box.colliderect(solid):
                box.right, count = solid.left, count + 1
                self.pos[0] = box.x
        return count

    def draw(self, offset):
        canvas.blit(pygame.transform.flip(HERO, True, False), (self.pos[0] - offset[0], self.pos[1] - offset[1] - 4))


screen, canvas = pygame.display.set_mode((480, 360)), pygame.Surface((160, 120))
hero, hits, cells = Hero(), 0, [(x, 6) for x in range(20, 34)] + [(27, 5)]
for _ in range(20):
    hits += hero.walk()
    scroll = int(hero.pos[0]) - 80, 20
    canvas.fill("skyblue")
    for x, y in cells:
        canvas.blit(ROCK, (x * 16 - scroll[0], y * 16 - scroll[1]))
    hero.draw(scroll)
    screen.blit(pygame.transform.scale(canvas, screen.get_size()), (0, 0))
    pygame.display.flip()
finish(hits, canvas)
