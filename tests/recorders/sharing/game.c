// A game that does what its environment says; see ../sharing_test.cpp.
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define HITLENS_RECORDER_IMPLEMENTATION
#include "hitlens_recorder.h"

static int is_set(const char* name) { return getenv(name) != NULL; }

int main(void) {
  hitlens_start(&(HitlensSettings){.path = getenv("GAME_PATH")});
  const int art = hitlens_art(&(HitlensArt){.path = getenv("GAME_ART")});
  const HitlensSprite a = {.id = 1, .art = art}, b = {.id = 2, .art = art, .x = 2};
  const char* ticks_text = getenv("GAME_TICKS");
  const long ticks = ticks_text ? strtol(ticks_text, NULL, 10) : 0;
  if (ticks == 0) return 1;
  for (long tick = 0; tick < ticks; ++tick) {
    hitlens_sprite(&a);
    hitlens_sprite(&b);
    hitlens_hit_as(HITLENS_KIND_BOX, &a, &b);
    hitlens_note(getenv("GAME_NOTE"));
    hitlens_tick();
    if (tick == 0 && is_set("GAME_FORKS") && fork() > 0) wait(NULL);
    while (is_set("GAME_WAITS") && access("go", F_OK) != 0) sleep(1);
  }
  if (is_set("GAME_LAST_NOTE")) hitlens_note(getenv("GAME_LAST_NOTE"));
  return 0;
}
