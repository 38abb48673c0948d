"""What the small games share. Usage of each: GAME.py FOLDER solid|padded.

In each, a hero of 16 x 16 walks into a rock of that size. With `padded`, the hero's art is only the middle of its
picture, so the first hit is a false one. A game prints its own count of hits, and saves its last frame.
"""

import os
import sys

import pygame

os.chdir(sys.argv[1])
pygame.display.init()


def picture(file, colour, padding=0):
    """It is saved and loaded, as a game's art would be."""
    image = pygame.Surface((16, 16), pygame.SRCALPHA)
    image.fill(colour, image.get_rect().inflate(-2 * padding, -2 * padding))
    os.makedirs("images", exist_ok=True)
    pygame.image.save(image, f"images/{file}")
    return pygame.image.load(f"images/{file}")


HERO = picture("hero.png", "orange", 6 if sys.argv[2] == "padded" else 0)
ROCK = picture("rock.png", "gray")


def finish(hits, screen):
    pygame.image.save(screen, "last.png")
    print(hits)
