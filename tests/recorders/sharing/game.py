"""A game that does what its environment says; see ../sharing_test.cpp."""

import os
import time
import types

import hitlens_recorder
import pygame


class Thing(types.SimpleNamespace):
    pass


a, b = (Thing(image=pygame.Surface((4, 4)), rect=pygame.Rect(x, 0, 4, 4)) for x in (0, 2))
for tick in range(max(1, int(os.environ["GAME_TICKS"]))):
    hitlens_recorder.hit(a, b, "box")
    hitlens_recorder.note(os.environ["GAME_NOTE"])
    assert os.environ["GAME_TICKS"] != "0", "a crash"
    hitlens_recorder.tick()
    if tick == 0 and "GAME_FORKS" in os.environ and os.fork() > 0:
        os.wait()
    while "GAME_WAITS" in os.environ and not os.path.exists("go"):
        time.sleep(0.01)
if "GAME_LAST_NOTE" in os.environ:
    hitlens_recorder.note(os.environ["GAME_LAST_NOTE"])
