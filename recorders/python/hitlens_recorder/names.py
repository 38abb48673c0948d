"""What the names in a game's code say, and the names that the recording gives to layers."""

from __future__ import annotations

import functools
import os
import re

# The attributes that hold an object's own position, the likeliest first. "x" stands for x and y.
POSITIONS = ("rect", "_rect", "pos", "position", "x", "hitbox", "center", "location", "_pos", "_position", "_x")
IMAGES = ("image", "_image", "_surf", "img", "surf", "surface", "sprite")

RECT_WORDS = frozenset("rect rects rectangle frect box hitbox hurtbox bbox collider bounds pos position".split())
PLACE_WORDS = RECT_WORDS | frozenset("x y xy positions hit center centre centerx centery loc location left right top "
                                     "bottom topleft coord coords xpos ypos posx posy cx cy px py collision collide "
                                     "bounding".split())
PICTURE_WORDS = frozenset("image images img imgs surf surface surfaces sprite sprites mask masks pic picture".split())
FILLER_WORDS = frozenset("self list new old current cur rotated scaled flipped draw screen get my the tmp temp obj "
                         "other item data group all around nearby render blit show display main game run "
                         "loop update pygame pg".split())
CAMERA_WORDS = frozenset("cam camera scroll viewport view camx camy scrollx scrolly".split())
OFFSET_WORDS = frozenset("offset offsets shift off offx offy".split())
MEASURE_WORDS = frozenset("w h width height size radius r speed vel velocity dx dy vx vy dt scale zoom angle direction "
                          "dir half change".split())
ZONE_WORDS = frozenset("vision sight range detect detection sensor zone trigger aggro fov".split())
LIKE_A_TEST = re.compile("colli|overlap|intersect|touch|crash|(^|_)hit", re.IGNORECASE)
LETTER_X = re.compile(r"(?<![a-zA-Z])x|x(?![a-z])|X")
STATE_WORDS = frozenset("dead die died dying death hurt over gameover lose lost win won".split())
CLASS_OF_PRIVATE = re.compile(r"^_[^\W_]\w*?(?=__)")
NAMELESS_CLASSES = ("Sprite", "DirtySprite", "Actor", "SimpleNamespace", "dict", "list", "tuple")


def as_written(name: str) -> str:
    """Such as __hero for the private attribute _Level__hero."""
    return CLASS_OF_PRIVATE.sub("", name)


@functools.lru_cache(maxsize=4096)
def words_of(name: str) -> tuple[str, ...]:
    """Such as ("enemy", "x") for enemyX or enemy_x."""
    return tuple(word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[^\W\dA-Z_]+|\d+", as_written(name)))


def has_word(name: str, words: frozenset[str]) -> bool:
    return not words.isdisjoint(words_of(name))


@functools.lru_cache(maxsize=4096)
def subject_of(name: str) -> str:
    """What a variable is about: "player" for player_rect, and nothing for hit_rect."""
    kept = [word for word in words_of(name) if not any(word in words for words in
                                                       (PLACE_WORDS, PICTURE_WORDS, FILLER_WORDS))]
    return "" if all(word.isdigit() for word in kept) else "_".join(kept)


def singular(word: str) -> str:
    return word[:-3] + "y" if word.endswith("ies") else word[:-1] if word.endswith("s") else word


def state_in(text: str) -> str:
    """Such as "over" for "GAME OVER!". No other word of a text gets into a recording."""
    return "_".join(word for word in words_of(text) if word in STATE_WORDS)


def is_own_rect(name: str) -> bool:
    """Such as `hitbox` or `hit_rect`, but not `sword_rect` or `other`."""
    return has_word(name, RECT_WORDS) and not subject_of(name)


def subject_of_file(path: str) -> str:
    """Such as "fly" for graphics/fly1.png, and "run" for run/0.png."""
    folder, name = os.path.split(os.path.splitext(path)[0])
    return name.rstrip("0123456789_- ") or os.path.basename(folder)


@functools.lru_cache(maxsize=4096)
def name_of_y(name: str) -> str:
    """Such as player_y for player_x. It is empty if the name is no x."""
    found = LETTER_X.search(name, len(name) - len(as_written(name)))
    return name[:found.start()] + chr(ord(found.group()) + 1) + name[found.end():] if found else ""
