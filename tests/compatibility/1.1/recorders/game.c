// Every call and field of the C recorder that release 1.1 documents. It runs in a folder with rock.png.
#include <string.h>

#define HITLENS_RECORDER_IMPLEMENTATION
#include "hitlens_recorder.h"

int main(void) {
  if (!hitlens_start(&(HitlensSettings){.hz = 30,
                                        .alpha_threshold = 10,
                                        .rounding = "truncate",
                                        .max_step = 64,
                                        .complete = {{"player", "rocks"}}}))
    return 3;
  // Two cells of 4 x 2, in rows of 9 pixels. The second is white but for its top-left pixel, which is the
  // key.
  unsigned char sheet[2][9][4] = {{{0}}};
  for (int i = 0; i < 8; ++i) memset(sheet[i / 4][4 + i % 4], 255, 4);
  sheet[0][4][1] = 0;
  const int ship_art = hitlens_art(&(HitlensArt){.pixels = sheet,
                                                 .width = 8,
                                                 .height = 2,
                                                 .pitch = 36,
                                                 .cell_width = 4,
                                                 .cell_height = 2,
                                                 .color_key = "#FF00FF"});
  const double corners[] = {0, 0, 4, 0, 2, 2};
  const HitlensShape shapes[] = {{.type = HITLENS_RECT, .x2 = 4, .y2 = 2},
                                 {.type = HITLENS_CIRCLE, .x = 2, .y = 1, .radius = 1},
                                 {.type = HITLENS_CAPSULE, .x = 1, .y = 1, .x2 = 3, .y2 = 1, .radius = 1},
                                 {.type = HITLENS_POLYGON, .corners = corners, .corner_count = 3}};
  const HitlensSprite ship = {.id = 1,
                              .art = ship_art,
                              .frame = 1,
                              .layer = "player",
                              .name = "hero",
                              .x = 20,
                              .y = 30,
                              .pivot_x = 2,
                              .pivot_y = 1,
                              .scale_x = 2,
                              .scale_y = 3,
                              .rotation = 90,
                              .flip_x = 1,
                              .flip_y = 1,
                              .shapes = shapes,
                              .shape_count = 4};
  HitlensSprite rock = {
      .id = 2, .art = hitlens_art(&(HitlensArt){.path = "rock.png"}), .layer = "rocks", .x = 50, .y = 30};
  hitlens_sprite(&ship);
  hitlens_sprite(&rock);
  hitlens_miss(&ship, &rock);
  hitlens_camera(1, 2, 320, 200);
  hitlens_note("begun");
  hitlens_tick();

  rock.x = 21;
  hitlens_hit(&ship, &rock);
  hitlens_claim(1, &ship, &rock, "wrapper.c", 7);
  rock.x = 40;
  hitlens_sprite(&ship);
  hitlens_sprite(&rock);
  hitlens_tick();

  hitlens_sprite(&ship);
  hitlens_note("unfinished");
  hitlens_start(&(HitlensSettings){.path = "own.jsonl"});
  hitlens_note("replaced");
  hitlens_start(&(HitlensSettings){.path = "own.jsonl"});
  hitlens_note("own");
  hitlens_start(NULL);
  hitlens_note("second run");
  hitlens_stop();
  return 0;
}
