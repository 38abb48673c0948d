"""Small games, each for one thing that the recorder must get right. Usage: cases.py NAME."""

import os
import subprocess
import sys
import weakref

import pygame

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


class Ring(pygame.sprite.Sprite):
    def __init__(self, x, y, *groups):
        super().__init__(*groups)
        self.image = pygame.Surface((20, 20), pygame.SRCALPHA)
        pygame.draw.circle(self.image, "white", (10, 10), 10, 3)
        self.rect = self.image.get_rect(topleft=(x, y))


def show(*images):
    for i, image in enumerate(images):
        screen.blit(image, (40 * i, 0))
    pygame.display.flip()
    screen.fill("black")


def pictures():
    """Shows 4 x 2 pictures whose top-left pixel is, in turn, the colours that the test lists."""
    image = pygame.Surface((4, 2))
    image.fill((255, 0, 0))
    for _ in range(3):
        show(image, image.copy(), pygame.transform.rotate(image, 180))
    image.fill((0, 255, 0))
    show(image)
    image.set_colorkey((0, 255, 0))
    show(image)
    image.set_colorkey(None)
    image.set_alpha(100)
    show(image)
    sheet = pygame.Surface((8, 4), pygame.SRCALPHA)
    sheet.fill((0, 0, 255, 200), (4, 2, 4, 2))
    show(sheet.subsurface(4, 2, 4, 2))
    sheet.fill((9, 9, 9, 255), (0, 0, 4, 4))
    screen.blit(sheet, (50, 50), (4, 2, 4, 2))
    show()
    indexed = pygame.Surface((4, 2), depth=8)
    for colour in (255, 255, 0), (0, 255, 255):
        indexed.set_palette_at(0, colour)
        show(indexed)


def own_pixel_test():
    a, b = Ring(0, 0), Ring(18, 18)
    for _ in range(3):
        if a.rect.colliderect(b.rect):
            print(a.image.get_at((19, 19)).a and b.image.get_at((1, 1)).a)
        pygame.sprite.Group(a, b).draw(screen)
        pygame.display.flip()


def floor_as_large_as_the_screen():
    hero, floor = Ring(0, 185), pygame.Rect(0, 200, 320, 240)
    for _ in range(2):
        pygame.draw.rect(screen, "green", floor)
        screen.blit(hero.image, hero.rect)
        hero.rect.colliderect(floor)
        pygame.display.flip()


def picture_beside_its_namesake():
    """The hero's picture is put by a Rect of its own, to the left of the one that is tested."""
    global hero_rect
    hero_rect, hero_image, foe = pygame.Rect(100, 100, 10, 20), pygame.Surface((30, 30)), Ring(108, 100)
    for _ in range(2):
        hero_draw_rect = hero_image.get_rect()
        hero_draw_rect.topleft = 72, 95
        screen.blit(hero_image, hero_draw_rect)
        screen.blit(foe.image, foe.rect)
        hero_rect.colliderect(foe.rect)
        pygame.display.flip()


def redraw():
    a, b = Ring(0, 0), Ring(18, 18)
    pygame.sprite.Group(a, b).draw(screen)
    if a.rect.colliderect(b.rect):
        screen.blit(b.image, b.rect, (0, 0, 2, 2))
    pygame.display.flip()


def team_callback():
    a, b = Ring(0, 0), Ring(5, 5)
    pygame.sprite.spritecollide(a, [a, b], False, lambda p, q: pygame.sprite.collide_rect(p, q) and False)
    pygame.sprite.Group(a, b).draw(screen)
    pygame.display.flip()


def hitbox():
    """A hitbox that is a Rect of its own, and a hit after which the game ends without drawing."""
    image, here, there = Ring(0, 0).image, pygame.Rect(0, 0, 20, 20), pygame.Rect(30, 17, 20, 20)
    while not here.inflate(-2, -2).colliderect(there):
        screen.blit(image, here)
        screen.blit(image, there)
        pygame.display.flip()
        here.x += 4


def blinking():
    """A sprite that is hit by its Mask just when it has blinked out."""
    a, b = Ring(0, 0), Ring(5, 5)
    a.image.set_alpha(0)
    pygame.sprite.collide_mask(a, b)
    pygame.sprite.Group(a, b).draw(screen)
    pygame.display.flip()


def minimap():
    """A small map of the screen's shape gets more blits than the screen does."""
    a, b, panel = Ring(0, 0), Ring(5, 5), pygame.Surface((128, 96))
    image, here, there = a.image, a.rect, b.rect
    del a, b
    for x in range(9):
        panel.blit(image, (10 * x, 50))
    screen.blits([(image, here), (image, there), (panel, (190, 0))])
    here.colliderect(there)
    pygame.display.flip()


def turning():
    """A bar that is no Sprite turns, is hit by its new Mask, and goes before it is drawn that way."""
    wall, bar, here = pygame.Surface((20, 20)), pygame.Surface((40, 4), pygame.SRCALPHA), pygame.Rect(90, 62, 20, 20)
    bar.fill("white")
    for angle in 0, 30, 90:
        image = pygame.transform.rotate(bar, angle)
        there = image.get_rect(center=(100, 100))
        masks = pygame.mask.from_surface(wall), pygame.mask.from_surface(image)
        if not (here.colliderect(there) and masks[0].overlap(masks[1], (there.x - here.x, there.y - here.y))):
            screen.blit(image, there)
        screen.blit(wall, here)
        pygame.display.flip()


class Animated(pygame.sprite.Sprite):
    """Each look at its image steps the animation."""

    def __init__(self, x):
        super().__init__()
        self.rect, self.looks, self.frames = pygame.Rect(x, 0, 20, 20), 0, [Ring(0, 0).image, pygame.Surface((20, 20))]

    @property
    def image(self):
        self.looks += 1
        return self.frames[self.looks % 2]

    @property
    def mask(self):
        return pygame.mask.from_surface(self.image)


def animated():
    a, b = Animated(0), Animated(15)
    for _ in range(3):
        pygame.sprite.Group(a).draw(screen)
        screen.blit(b.image, b.rect)
        pygame.sprite.spritecollide(a, [b], False, pygame.sprite.collide_mask)
        pygame.display.flip()
    print(a.looks, b.looks)


def rect_left_behind():
    """The ring's `rect` stays where it began, so it flies through the other from tick 93 on."""
    ring, other, x = Ring(0, 0), Ring(205, 0), 0
    for _ in range(100):
        x += 2
        ring.rect.colliderect(other.rect)
        screen.blit(ring.image, (x - 1, 0))
        screen.blit(other.image, other.rect)
        show()


def offset_copy():
    """The tested copy has its corner at the ring's centre, 10 px off, though the ring moves by 1 px a frame."""
    mover, still = Ring(0, 50), Ring(60, 50)
    while not pygame.Rect(mover.rect.center, mover.rect.size).colliderect(still.rect):
        mover.rect.x += 1
        pygame.sprite.Group(mover, still).draw(screen)
        show()
    show()


def variable_left_behind():
    """The same with no objects."""
    image, ring_x, ring_y = Ring(0, 0).image, 0, 0
    ring_rect, other_rect = pygame.Rect(0, 0, 20, 20), pygame.Rect(205, 0, 20, 20)
    while ring_x < 200:
        ring_x += 2
        ring_rect.colliderect(other_rect)
        screen.blit(image, (ring_x - 1, ring_y))
        screen.blit(image, other_rect)
        pygame.display.flip()
        screen.fill("black")


def reversed_offset():
    big, small = pygame.Surface((40, 40)), pygame.Surface((8, 8))
    masks = pygame.mask.from_surface(big), pygame.mask.from_surface(small)
    screen.blits([(big, (50, 50)), (small, (80, 80))])
    masks[0].overlap(masks[1], (50 - 80, 50 - 80))
    pygame.display.flip()


def shown_in_parts():
    for frame in range(20):
        pygame.event.get()
        screen.fill((frame, 0, 0))
        pygame.display.update()
        screen.blit(Ring(0, 0).image, (frame, 0))
        pygame.display.update()


def torch():
    """Saves its last frame as the second argument."""
    fog = pygame.Surface((320, 240), pygame.SRCALPHA)
    for _ in range(2):
        screen.fill("orange")
        fog.fill("black")
        pygame.draw.circle(fog, (0, 0, 0, 0), (160, 120), 100)
        screen.blit(fog, (0, 0))
        pygame.display.flip()
    pygame.image.save(screen, sys.argv[2])


def let_go():
    """Prints the frame in which a dict dies, once the game has let go of it."""
    class Voice:
        def __del__(self):
            print(frame)

    def draw():
        for foe in foes:
            screen.blit(image, (foe["x"], foe["y"]))

    image, foes = Ring(0, 0).image, [{"x": 5, "y": 5, "voice": Voice()}]
    for frame in range(9):
        if frame == 3:
            foes.clear()
        draw()
        show()


def faint_sprite():
    """At alpha 100 it has no Mask, and is still there for a box."""
    a, b = Ring(0, 0), Ring(22, 0)
    a.image.fill((9, 9, 9, 100))
    for _ in range(2):
        pygame.sprite.collide_mask(a, b)
        if b.rect.x < 20:
            a.rect.colliderect(b.rect)
        pygame.sprite.Group(a, b).draw(screen)
        show()
        b.rect.x = 15


def shown_twice():
    """Three frames that are drawn, and three of a pause that draws nothing."""
    for frame in range(6):
        pygame.event.get()
        if frame < 3:
            screen.fill((frame, 0, 0))
        pygame.display.flip()
        pygame.display.update()


def changing_overlay():
    for frame in range(120):
        overlay = pygame.Surface((300, 200), pygame.SRCALPHA)
        overlay.set_at((frame, 0), "white")
        show(overlay)


def never_flips():
    a, b = pygame.Rect(0, 0, 9, 9), pygame.Rect(5, 5, 9, 9)
    sys.modules["hitlens_recorder.common"].MAX_PENDING = 100
    print(sum(a.colliderect(b) for _ in range(300)))


def explicit():
    import hitlens_recorder
    a, b, c = Ring(0, 0), Ring(18, 18), Ring(5, 5)
    for sprite in a, b, c:
        hitlens_recorder.show(sprite)
    hitlens_recorder.hit(a, b)
    hitlens_recorder.miss(a, c)
    hitlens_recorder.note('"<é>"')
    hitlens_recorder.tick()
    print(type(pygame.Rect.colliderect).__name__)


def last_note():
    import hitlens_recorder
    show(Ring(0, 0).image)
    hitlens_recorder.note("the end")
    print(hasattr(hitlens_recorder, "start"), *hitlens_recorder.__all__)


def oddities():
    """Prints what pygame does with wrong and unusual arguments, and when objects die."""
    ring, bare = Ring(0, 0), pygame.sprite.Sprite()
    bare.rect = pygame.Rect(5, 5, 4, 4)
    group = pygame.sprite.Group(bare)
    calls = [
        lambda: ring.rect.colliderect("text"), lambda: ring.rect.colliderect(1, 2, 3, 4),
        lambda: ring.rect.colliderect(bare), lambda: ring.rect.collidedict({"k": bare.rect}, True),
        lambda: ring.rect.collidelistall([bare, None]), lambda: screen.blit(None, (0, 0)),
        lambda: screen.blit(source=ring.image, dest=(1.5, 2.5)), lambda: screen.blits(iter([(ring.image,)])),
        lambda: screen.blit(pygame.Surface((0, 0)), (0, 0)), lambda: screen.blits(3), lambda: group.draw(screen),
        lambda: len(pygame.sprite.spritecollide(ring, iter(group), False)),
        lambda: len(pygame.sprite.spritecollide(sprite=ring, group=group, dokill=False)),
        lambda: pygame.sprite.spritecollide(ring, group), lambda: pygame.sprite.spritecollide(None, group, False),
        lambda: pygame.sprite.spritecollide(ring, group, False, lambda a, b: 1 // 0),
        lambda: pygame.sprite.collide_mask(ring, bare), lambda: pygame.Mask((2, 2)).overlap(None, (0, 0)),
    ]
    for call in calls:
        try:
            print(call())
        except Exception as error:
            print(repr(error))
    victim = Ring(3, 3, pygame.sprite.Group())
    pygame.sprite.Group(victim).draw(screen)
    pygame.sprite.spritecollide(ring, [victim], False)
    victim.kill()
    references = weakref.ref(victim), weakref.ref(victim.image)
    del victim
    print([reference() is None for reference in references])
    show(ring.image)
    animated()


def family():
    """Starts a Python that shows three ticks, while it shows two itself."""
    show(Ring(0, 0).image)
    subprocess.run([sys.executable, __file__, "own_pixel_test"], check=True)
    if os.fork() == 0:
        show(Ring(0, 0).image)
        os._exit(0)
    os.wait()
    show(Ring(0, 0).image)


def endless():
    __import__("hitlens_recorder")
    group = pygame.sprite.Group(Ring(0, 0))
    while True:
        group.draw(screen)
        pygame.display.flip()
        pygame.time.wait(2)


def rect_far_behind_its_namesake():
    """The Rect was worked out once, and its owner has since gone on by two lengths."""
    def rect_of(thing):
        return pygame.Rect(thing.x, thing.y, 30, 30)

    class mainChar:
        x, y, image = 100, 100, pygame.Surface((30, 30))

    hero, foe = mainChar(), Ring(108, 100)
    mainChar_rect = rect_of(hero)
    hero.x = 40
    for _ in range(2):
        screen.blit(hero.image, (hero.x, hero.y))
        screen.blit(foe.image, foe.rect)
        mainChar_rect.colliderect(foe.rect)
        pygame.display.flip()


def box_that_stays_behind():
    """The tested Rect is an old copy with no name. It fits the hero until he has moved on."""
    hero, foe = Ring(100, 100), Ring(116, 100)
    history = [hero.rect.copy()]
    for x in 100, 100, 70, 40, 10, 10, 10:
        hero.rect.x = x
        pygame.sprite.Group(hero, foe).draw(screen)
        history[0].colliderect(foe.rect)
        pygame.display.flip()


def boxes_around_pictures():
    """Two boxes are far larger than the pictures in them. One kills, and the other opens a door."""
    hero, thorn, sign = Ring(75, 100), pygame.Surface((20, 20)), pygame.Surface((20, 20))
    thorn.fill("red")
    boxes, others = [pygame.Rect(90, 80, 60, 60)], [pygame.Rect(30, 80, 56, 60)]
    for _ in range(3):
        screen.blit(hero.image, hero.rect)
        screen.blit(thorn.copy(), (114, 100))
        screen.blit(sign, (40, 100))
        if hero.rect.collidelist(boxes) >= 0:
            hero.dead = True
        if hero.rect.collidelist(others) >= 0:
            hero.is_inside = True
        pygame.display.flip()


globals()[sys.argv[1]]()
