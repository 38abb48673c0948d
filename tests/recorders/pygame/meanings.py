"""One hit for each way in which games act on a test. Each is between the hero and a thing of a class of its own."""

import sys

import pygame

pygame.display.init()
screen = pygame.display.set_mode((320, 240))
sys.argv.clear()


class Thing(pygame.sprite.Sprite):
    def __init__(self):
        super().__init__()
        self.image = pygame.Surface((20, 20))
        self.image.fill((len(type(self).__name__), 0, 0))
        self.rect = self.image.get_rect(topleft=(50, 50))
        self.health, self.kind = 9, 1

    def touches(self, other):
        return self.rect.colliderect(other.rect)

    def is_clear_of(self, other):
        if self.rect.colliderect(other.rect):
            return False
        return True


class Hero(Thing):
    def take(self, amount):
        self.health = max(0, self.health - amount)


hero, score, settings = Hero(), 0, {}


def InACondition(thing):
    if hero.rect.colliderect(thing.rect):
        hero.health -= 1
    else:
        hero.health += 1


def InAVariable(thing):
    global score
    coins = pygame.sprite.Group(thing)
    hits = pygame.sprite.spritecollide(hero, coins, True)
    if 0 == len(hits):
        score -= 1
    for coin in hits:
        score += coin.kind


def AfterAContinue(thing):
    for wall in [thing]:
        if not pygame.Rect.colliderect(hero.rect, wall.rect):
            continue
        if wall.kind == 1:
            hero.rect.top = wall.rect.top


def InTheCaller(thing):
    if thing.touches(hero):
        hero.take(2)


def TwoCallersUp(thing):
    def can_move():
        if hero.is_clear_of(thing):
            return True
    moving = can_move()
    hero.moving = moving


def BesideAnotherTest(thing):
    if hero.rect.colliderect(thing.rect):
        hero.kind, thing.kind = 2, 3
        if hero.rect.colliderect(pygame.Rect(200, 200, 9, 9)):
            hero.kill()


def WithPrivateTexts(thing):
    if hero.rect.colliderect(thing.rect):
        settings["sk_live_51Habc"] = "secret: Bob is dead"
        settings["pin"] = 48213
        str("private")


def ByAnEvent(thing):
    HERO_WAS_HIT = pygame.USEREVENT
    for _ in range(2):
        if hero.rect.colliderect(thing.rect):
            pygame.event.post(pygame.event.Event(HERO_WAS_HIT))
            break


for case in (InACondition, InAVariable, AfterAContinue, InTheCaller, TwoCallersUp, BesideAnotherTest, WithPrivateTexts,
             ByAnEvent):
    thing = type(case.__name__, (Thing,), {})()
    case(thing)
    pygame.sprite.Group(hero, thing).draw(screen)
    pygame.display.flip()
