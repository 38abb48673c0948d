"""Pygame Zero's Actors, at positions with fractions."""

import sys

import parts
import pgzero.game
import pgzero.loaders
from pgzero.actor import Actor

pgzero.loaders.set_root(".")
WIDTH, HEIGHT = 160, 120
parts.pygame.display.set_mode((WIDTH, HEIGHT))
hero, rock, hits, frames = Actor("hero", (18, 58)), Actor("rock", (58, 58)), 0, 0


def update():
    global hits, frames
    if frames == 20:
        parts.finish(hits, pgzero.game.screen)
        sys.exit()
    frames += 1
    hero.x += 1.5
    hits += hero.colliderect(rock)


def draw():
    pgzero.game.screen.fill("navy")
    rock.draw()
    hero.draw()


pgzero.game.PGZeroGame(sys.modules[__name__]).run()
