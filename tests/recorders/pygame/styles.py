"""Correct games in styles that are easy to misread. Usage: styles.py NAME.

Each yields, frame by frame, how many hits it found. The sum is printed.
"""

import pickle
import sys
import threading

import pygame

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


def square(colour, w=20, h=20):
    image = pygame.Surface((w, h))
    image.fill(colour)
    return image


HERO, FOE = square("orange"), square("gray")


class Thing:
    def __init__(self, image, x, y=50):
        self.image, self.rect = image, image.get_rect(topleft=(x, y))

    def draw(self):
        screen.blit(self.image, self.rect)


def paddle_at_the_mouse():
    ball = Thing(FOE, 0, 10)
    for _ in range(30):
        x, _ = pygame.mouse.get_pos()
        paddle = pygame.Rect(x, 60, 300, 10)
        ball.rect.y += 2
        pygame.draw.rect(screen, "white", paddle)
        ball.draw()
        yield paddle.colliderect(ball.rect)


def wreck_of_another_size():
    car, foe = Thing(HERO, 100), Thing(FOE, 70)
    for _ in range(12):
        foe.rect.x += 1
        hit = car.image is HERO and car.rect.colliderect(foe.rect)
        if hit:
            car.image = square("black", 8, 8)
        screen.blit(car.image, car.image.get_rect(center=car.rect.center))
        foe.draw()
        yield hit


def shot_that_lands_where_the_click_was():
    foe = Thing(FOE, 100)
    pygame.event.post(pygame.event.Event(pygame.MOUSEBUTTONDOWN, pos=(100, 60), button=1))
    pygame.event.get()
    for x in range(10, 105, 5):
        foe.draw()
        yield foe.rect.collidepoint(x, 60)


def two_pictures_of_one_object():
    game = Thing(HERO, 0)
    game.box = pygame.Rect(60, 50, 20, 20)
    for _ in range(20):
        game.rect.x += 3
        game.draw()
        screen.blit(FOE, game.box)
        yield game.rect.colliderect(game.box)


def queue_behind_a_camera():
    hero, coins = Thing(HERO, 160), [Thing(FOE, 220 + 60 * i) for i in range(4)]
    for _ in range(40):
        hero.rect.x += 4
        taken = [coin for coin in coins if hero.rect.colliderect(coin.rect)]
        coins = [coin for coin in coins if coin not in taken]
        screen.blits([(thing.image, thing.rect.move(160 - hero.rect.x, 0)) for thing in [hero, *coins]])
        yield len(taken)


def rect_kept_for_the_camera():
    class Scrolled(Thing):
        def draw(self):
            self.camera_rect = self.rect.move(0, 400)
            screen.blit(self.image, self.camera_rect)

    hero, foe = Scrolled(HERO, 0, -300), Scrolled(FOE, 60, -300)
    for _ in range(20):
        hero.rect.x += 3
        hero.draw()
        foe.draw()
        yield pygame.sprite.collide_rect(hero, foe)


def rect_that_the_blit_gives():
    class Drawn:
        def __init__(self, x):
            self.x, self.y, self.rect = x, 50, pygame.Rect(x, 50, 20, 20)

        def draw(self, image):
            self.rect = screen.blit(image, (self.x, self.y))

    hero, foe = Drawn(0), Drawn(100)
    for _ in range(20):
        is_hit = hero.rect.colliderect(foe.rect)
        hero.x += 7
        hero.draw(HERO)
        foe.draw(FOE)
        yield is_hit


def field_of_vision():
    guard, hero = Thing(FOE, 200), Thing(HERO, 80)
    for _ in range(20):
        hero.rect.x += 3
        vision = guard.rect.inflate(120, 120)
        guard.draw()
        hero.draw()
        yield vision.colliderect(hero.rect)


def ledge_of_strokes():
    hero, ledges = Thing(HERO, 100, 60), [pygame.Rect(60, 99, 105, 2)]
    for _ in range(10):
        hero.rect.y += 2
        for x in range(60, 165, 35):
            pygame.draw.line(screen, "red", (x, 99), (x + 35, 99), 7)
        hero.draw()
        yield hero.rect.collidelist(ledges) == 0


def objects_made_anew_in_each_frame():
    for x in range(0, 60, 3):
        hero, foe = Thing(HERO, x), Thing(FOE, 60)
        hero.draw()
        foe.draw()
        is_hit = hero.rect.colliderect(foe.rect)
        del hero, foe
        yield is_hit


def blinking_hero():
    foe, px = Thing(FOE, 60), 0
    for frame in range(50):
        px += 2
        if frame % 10 < 5:
            screen.blit(HERO, (px, 50))
        foe.draw()
        yield pygame.Rect(px, 50, 20, 20).colliderect(foe.rect)


def spark_and_explosion_after_a_hit():
    hero, foe, sheet = Thing(HERO, 0), Thing(FOE, 60), square("red", 80)
    for _ in range(5):
        hero.rect.x += 20
        hero.draw()
        foe.draw()
        is_hit = hero.rect.colliderect(foe.rect)
        if is_hit:
            colour = FOE.get_at((10, 10))
            screen.blit(sheet, (0, 0), (20, 0, 20, 20))
            screen.set_at((0, 0), colour)
        yield is_hit


def map_drawn_in_another_thread():
    rock, hero, foe = pygame.sprite.Sprite(), Thing(HERO, 50), Thing(FOE, 60)
    rock.image, rock.rect = FOE, FOE.get_rect()
    entered, may_go_on = threading.Event(), threading.Event()

    class SlowGroup(pygame.sprite.Group):
        def sprites(self):
            entered.set()
            may_go_on.wait()
            return [rock]

    threading.Thread(target=SlowGroup().draw, args=[pygame.Surface((999, 999))]).start()
    entered.wait()
    for _ in range(5):
        hero.draw()
        foe.draw()
        yield hero.rect.colliderect(foe.rect)
    may_go_on.set()


def locked_and_pickled():
    hero, foe, locked = Thing(HERO, 50), Thing(FOE, 60), square("red")
    pixels = pygame.PixelArray(locked)
    hero.image = pygame.transform.flip(pixels.surface, True, False)
    hero.draw()
    foe.draw()
    yield pickle.loads(pickle.dumps(pygame.draw.circle)) is pygame.draw.circle and hero.rect.colliderect(foe.rect)


def sided_hit(a, b):
    return (True, "left") if a.rect.colliderect(b.rect) else (False, None)


def own_test_with_details():
    hero, foe = Thing(HERO, 0), Thing(FOE, 60)
    for _ in range(20):
        hero.rect.x += 3
        hero.draw()
        foe.draw()
        yield sided_hit(hero, foe)[0]


hits = 0
for found in globals()[sys.argv[1]]():
    hits += found
    pygame.display.flip()
    screen.fill("navy")
print(hits)
