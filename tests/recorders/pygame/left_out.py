"""Tests that the recorder cannot judge, or might drop or misjudge. Usage: left_out.py NAME.

Each plays one tick, in which a true hit would make the audit pass.
"""

import sys

import pygame
from pygame import sprite

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


class Ball(sprite.Sprite):
    def __init__(self, x, y):
        super().__init__()
        self.image = pygame.Surface((40, 40), pygame.SRCALPHA)
        pygame.draw.circle(self.image, "red", (20, 20), 20)
        self.rect = self.image.get_rect(topleft=(x, y))


class Slotted:
    __slots__ = ("image", "rect")


# The boxes of `a` and `b` overlap, and their pixels do not. Those of `a` and `touched` do.
a, b, touched = Ball(50, 50), Ball(87, 87), Ball(40, 40)
dirty = []


def zone():
    a.rect.colliderect((87, 20, 9, 33))


def nothing_drawn():
    pygame.Rect(200, 20, 9, 40).colliderect((205, 20, 30, 30))


def several_pictures():
    for x in 200, 204:
        screen.blit(a.image, (x, 100))
    pygame.Rect(207, 105, 25, 25).colliderect(0, 120, 230, 9)


def loose_mask():
    pygame.Mask((7, 7), fill=True).overlap(pygame.Mask((9, 9), fill=True), (1, 1))


def point():
    a.rect.collidepoint(b.rect.topleft)


def slots():
    other = Slotted()
    other.image, other.rect = b.image, b.rect.copy()
    sprite.spritecollide(a, [other], False)


def no_image():
    trigger = sprite.Sprite()
    trigger.rect = pygame.Rect(87, 87, 99, 9)
    sprite.collide_rect(a, trigger)


def iterator():
    sprite.spritecollideany(a, iter([b]), lambda p, q: True)


def stale_rect():
    global stale
    stale = Ball(50, 50)
    screen.blit(stale.image, (250, 150))
    for ball in a, b, touched:
        screen.blit(ball.image, ball.rect)
    sprite.collide_rect(a, stale)


def screen_and_mouse():
    button = pygame.Rect(200, 10, 80, 20)
    assert screen.get_rect().colliderect(a.rect) and screen.get_rect().collidepoint(a.rect.center)
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(210, 20), button=1))
    click = pygame.event.get(pygame.MOUSEBUTTONDOWN)[0]
    assert button.collidepoint(click.pos) and button.colliderect(click.pos, (1, 1))
    assert pygame.Rect(pygame.mouse.get_pos(), (9, 9)).collidepoint(pygame.mouse.get_pos())


def dirty_rects():
    dirty.append(pygame.Rect(200, 100, 30, 30))
    changed = pygame.Rect(220, 110, 30, 30)
    dirty[changed.collidelist(dirty)].union_ip(changed)


def smaller_test_after():
    sprite.collide_rect(a, b)
    sprite.collide_rect_ratio(0.5)(a, b)


def two_tests_on_one_line():
    return sprite.collide_rect(a, b), sprite.collide_rect_ratio(0.5)(a, b)


def explosion_from_a_sheet():
    if a.rect.colliderect(b.rect):
        screen.blit(pygame.Surface((64, 16)), (200, 200), (16, 0, 16, 16))


def test_inside_kill():
    bomb = Ball(45, 45)
    bomb.kill = lambda: sprite.collide_rect(a, b)
    sprite.spritecollide(a, sprite.Group(bomb), True)


def bad_calls():
    import hitlens_recorder
    hitlens_recorder.show(None)
    hitlens_recorder.hit(a, "b")
    hitlens_recorder.miss(a, b, "circle")


def frames_without_flip():
    for _ in range(2):
        sprite.collide_rect(a, touched)
        sprite.Group(a, touched).draw(screen)
    sys.exit()


globals()[sys.argv[1]]()
sprite.collide_rect(a, touched)
sprite.Group(a, b, touched).draw(screen)
pygame.display.update(dirty)
