"""Every way of drawing and testing, and every call, of the pygame recorder that release 1.1 documents."""

import hitlens_recorder
import pygame
from pygame import sprite

pygame.display.init()
screen = pygame.display.set_mode((320, 240))


class Ship(sprite.Sprite):
    def __init__(self, x, y):
        super().__init__()
        self.image = pygame.Surface((8, 8))
        self.image.fill("white")
        self.rect = self.image.get_rect(topleft=(x, y))
        self.mask = pygame.mask.from_surface(self.image)


class Rock(Ship):
    pass


ship, rock = Ship(10, 10), Rock(14, 10)
rocks = sprite.Group(rock)
for test in [
    lambda: sprite.spritecollide(ship, rocks, False),
    lambda: sprite.spritecollideany(ship, rocks),
    lambda: sprite.groupcollide([ship], rocks, False, False, lambda a, b: sprite.collide_mask(a, b)),
    lambda: sprite.collide_rect(ship, rock),
    lambda: sprite.collide_rect_ratio(0.25)(ship, rock),
    lambda: sprite.collide_circle(ship, rock),
    lambda: sprite.collide_circle_ratio(0.25)(ship, rock),
    lambda: sprite.collide_mask(ship, rock),
    lambda: ship.rect.colliderect(rock.rect),
    lambda: ship.rect.collidelist([rock.rect]),
    lambda: ship.rect.collidelistall([rock.rect]),
    lambda: ship.rect.collidedict({"rock": rock.rect}, True),
    lambda: ship.rect.collidedictall({"rock": rock.rect}, True),
    lambda: ship.mask.overlap(rock.mask, (4, 0)),
    lambda: ship.mask.overlap_area(rock.mask, (4, 0)),
    lambda: ship.mask.overlap_mask(rock.mask, (4, 0)),
]:
    test()
    sprite.Group(ship, rock).draw(screen)
    pygame.display.flip()

sign = pygame.Surface((3, 3))
screen.blit(sign, (100, 100))
screen.blits([(sign, (200, 100))])
pygame.display.update()

hitlens_recorder.show(ship)
hitlens_recorder.show(rock)
hitlens_recorder.hit(ship, rock)
hitlens_recorder.tick()
hitlens_recorder.miss(ship, rock)
pygame.display.flip()  # It no longer ends a tick.
hitlens_recorder.note("unfinished")
