// A game of five ticks with one phantom hit, in the last. It records to the file in HITLENS_RECORD, or with
// the argument "own" to a path of its own that no ANSI code page holds. Its status is 1 if it cannot record.
// With the argument "paths" it also names art files in the ways that Windows has.
#include <string.h>

#define HITLENS_RECORDER_IMPLEMENTATION
#include "hitlens_recorder.h"

enum { side = 4 };

int main(int argc, char** argv) {
  const int own = argc > 1 && strcmp(argv[1], "own") == 0;
  if (!hitlens_start(&(HitlensSettings){.path = own ? "kayıt 岩.jsonl" : NULL})) return 1;
  if (argc > 1 && strcmp(argv[1], "paths") == 0) {
    hitlens_art(&(HitlensArt){.path = "sprites\\tuğla 岩.png"});
    hitlens_art(&(HitlensArt){.path = "\\sprites/rock.png"});
    hitlens_art(&(HitlensArt){.path = "Q:sprites\\brick.png"});
  }
  unsigned char white[4 * side * side];
  memset(white, 255, sizeof white);
  const int art = hitlens_art(&(HitlensArt){.pixels = white, .width = side, .height = side});
  const HitlensSprite rock = {.id = 2, .art = art, .layer = "rocks", .x = 20, .y = 10};
  for (int tick = 0; tick < 5; ++tick) {
    // The ship passes well above the rock, but the game's test looks only at x.
    const HitlensSprite ship = {.id = 1, .art = art, .layer = "player", .x = 5 * tick};
    if (ship.x + side > rock.x) hitlens_hit(&ship, &rock);
    hitlens_sprite(&ship);
    hitlens_sprite(&rock);
    hitlens_tick();
  }
  hitlens_stop();
  return 0;
}
