"""300 moving sprites, and a player that is tested against them all. Usage: pygame_crowd.py STYLE FRAMES.

It prints the CPU seconds that the frames took. STYLE is one of:

group    Group.draw and spritecollide
blit     blit and colliderect
turning  as group, with a new rotated surface for each sprite in each frame
hitbox   as blit, with a `hitbox` Rect, drawn behind a camera
fresh    plain objects with a position, whose Rect a method makes for each test, drawn behind a camera
tiles    300 tiles behind a scroll on a canvas that is scaled up, and 5 walkers that the floor pushes back
"""

import random
import sys
import time

import pygame

style, frames = sys.argv[1], int(sys.argv[2])
random.seed(1)
pygame.display.init()
screen, canvas = pygame.display.set_mode((1280, 720)), pygame.Surface((640, 480))
images = [pygame.Surface((32, 32), pygame.SRCALPHA) for _ in range(8)]
for i, image in enumerate(images):
    pygame.draw.ellipse(image, (255, 30 * i, 0), (0, i, 32, 32 - 2 * i))


class Mover(pygame.sprite.Sprite if style in ("group", "turning") else object):
    def __init__(self):
        super().__init__()
        self.image = self.upright = random.choice(images)
        self.pos = random.randrange(1280), random.randrange(720)
        self.step = random.choice((-3, -1, 2, 4)), random.choice((-2, -1, 1, 3))
        if style not in ("fresh", "tiles"):
            self.rect = self.image.get_rect(topleft=self.pos)
            self.hitbox = self.rect.inflate(-8, -8)

    def move(self):
        self.pos = (self.pos[0] + self.step[0]) % 1280, (self.pos[1] + self.step[1]) % 720
        if style not in ("fresh", "tiles"):
            self.rect.topleft = self.pos
            self.hitbox.center = self.rect.center

    def box(self):
        return pygame.Rect(self.pos[0] + 4, self.pos[1] + 4, 24, 24)


def group(frame):
    for mover in everyone if style == "turning" else ():
        mover.image = pygame.transform.rotate(mover.upright, frame * 10 % 360)
    pygame.sprite.spritecollide(player, tested, False)
    drawn.draw(screen)


def blit(frame):
    for mover in crowd:
        player.rect.colliderect(mover.rect)
    for mover in everyone:
        screen.blit(mover.image, mover.rect)


def hitbox(frame):
    camera = pygame.Vector2(frame, 0)
    for mover in crowd:
        mover.hitbox.colliderect(player.hitbox)
    for mover in everyone:
        screen.blit(mover.image, mover.rect.topleft - camera)


def fresh(scroll):
    for mover in crowd:
        player.box().colliderect(mover.box())
    for mover in everyone:
        screen.blit(mover.image, (mover.pos[0] - scroll, mover.pos[1]))


def tiles(scroll):
    for mover in everyone:
        mover.pos = scroll + (mover.pos[0] - scroll) % 600, 390
        box, column = mover.box(), mover.pos[0] // 32
        for tile in [pygame.Rect(32 * (column + i % 3 - 1), 32 * (13 + i // 3), 32, 32) for i in range(6)]:
            if box.colliderect(tile):
                mover.pos = mover.pos[0], 388
    canvas.fill("navy")
    for column in range(scroll // 32, scroll // 32 + 20):
        for row in range(15):
            canvas.blit(images[(column + row) % 8], (32 * column - scroll, 32 * row))
    for mover in everyone:
        canvas.blit(mover.image, (mover.pos[0] - scroll, mover.pos[1]))
    pygame.transform.scale(canvas, (1280, 720), screen)


player, *crowd = everyone = [Mover() for _ in range(5 if style == "tiles" else 300)]
if style in ("group", "turning"):
    drawn, tested = pygame.sprite.Group(everyone), pygame.sprite.Group(crowd)
play = globals().get(style, group)
start = time.process_time()
for frame in range(frames):
    screen.fill("navy")
    for mover in everyone:
        mover.move()
    play(frame)
    pygame.display.flip()
print(time.process_time() - start)
