// A small SDL game. Its argument is a mode, as described in ../native_recorders_test.cpp.
#include <SDL.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include "hitlens_recorder.h"

enum { side = 8, screen_side = 64 };

// The player is an L, like hero.png, with bars that are two pixels thick.
static int in_player(int x, int y) { return x >= 0 && y >= 0 && x < side && y < side && (x < 2 || y >= 6); }

static SDL_Surface* new_surface(int w, int h) {
  return SDL_CreateRGBSurfaceWithFormat(0, w, h, 32, SDL_PIXELFORMAT_RGBA32);
}

static int dot_art(void) {
  static const unsigned char white[4] = {255, 255, 255, 255};
  return hitlens_art(&(HitlensArt){.pixels = white, .width = 1, .height = 1});
}

static void play(int faulty, int ticks) {
  const int hero = hitlens_art(&(HitlensArt){.path = "hero.png"});
  const HitlensShape box = {.type = HITLENS_RECT, .x2 = side, .y2 = side};
  const HitlensSprite player = {
      .id = 1, .art = hero, .layer = "player", .x = 20, .y = 20, .shapes = &box, .shape_count = 1};
  // x, y and speed. The last three show the faults: a box for a test, too much speed, and no test.
  const double starts[5][3] = {{10.25, 22, 1}, {40, 27, -1}, {26, 21, 0}, {-40, 23, 40}, {20, 24, 0}};
  int dead[5] = {0};
  for (int tick = 0; tick != ticks; ++tick) {
    hitlens_sprite(&player);
    for (int i = 0; i < (faulty ? 5 : 2); ++i) {
      if (dead[i]) continue;
      const HitlensSprite rock = {.id = i + 2,
                                  .art = dot_art(),
                                  .layer = "rocks",
                                  .x = starts[i][0] + tick * starts[i][2],
                                  .y = starts[i][1]};
      dead[i] = tick > 0 && (i == 2 || (i != 4 && in_player((int)rock.x - 20, (int)rock.y - 20)));
      if (dead[i]) hitlens_hit(&player, &rock);
      // The second rock is drawn once more after its hit, and the others are not.
      if (!dead[i] || i == 1) hitlens_sprite(&rock);
    }
    hitlens_camera(0, 0, screen_side, screen_side);
    hitlens_tick();
    if (ticks < 0) SDL_Delay(1);
  }
}

static void misuse(void) {
  HitlensSprite a = {.id = 1, .art = dot_art(), .x = 9.99999, .y = -0.5}, b = a;
  b.id = 2;
  hitlens_miss(&a, &b);
  b.x = 30;
  hitlens_sprite(&a);
  hitlens_sprite(&b);
  hitlens_sprite(&(HitlensSprite){.id = 3, .art = a.art, .x = NAN});
  hitlens_sprite(&(HitlensSprite){.id = 4, .art = 99});
  hitlens_hit(NULL, &a);
  hitlens_art(NULL);
  hitlens_camera(0, 0, INFINITY, 1);
  hitlens_note("\"\\\n\303\251\377");
}

// Draws the right half of a sheet, and prints the screen.
static void draw(double angle) {
  SDL_Surface* screen = new_surface(screen_side, screen_side);
  SDL_Surface* sheet = new_surface(2 * side, side);
  SDL_FillRect(sheet, &(SDL_Rect){side, 0, 2, side}, 0xFFFFFFFF);
  SDL_FillRect(sheet, &(SDL_Rect){side, 6, side, 2}, 0xFFFFFFFF);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(screen);
  const SDL_Rect to = {20, 24, 3 * side, 2 * side};
  const SDL_Point centre = {6, 10};
  SDL_RenderCopyEx(renderer, SDL_CreateTextureFromSurface(renderer, sheet), &(SDL_Rect){side, 0, side, side},
                   &to, angle, &centre, SDL_FLIP_HORIZONTAL);
  SDL_RenderPresent(renderer);
  const int art = hitlens_art(&(HitlensArt){.pixels = sheet->pixels,
                                            .width = sheet->w,
                                            .height = side,
                                            .pitch = sheet->pitch,
                                            .cell_width = side,
                                            .cell_height = side});
  hitlens_sprite(&(HitlensSprite){.id = 1,
                                  .art = art,
                                  .frame = 1,
                                  .x = to.x + centre.x,
                                  .y = to.y + centre.y,
                                  .pivot_x = centre.x / 3.0,
                                  .pivot_y = centre.y / 2.0,
                                  .scale_x = 3,
                                  .scale_y = 2,
                                  .rotation = angle,
                                  .flip_x = 1});
  hitlens_tick();
  for (int i = 0; i < screen_side * screen_side; ++i)
    putchar(((Uint8*)screen->pixels)[4 * i + 3] > 127 ? '#' : '.');
}

static void fill(SDL_Surface* surface, SDL_Rect area, Uint8 red, Uint8 green, Uint8 blue) {
  SDL_FillRect(surface, &area, SDL_MapRGB(surface->format, red, green, blue));
}

static int surface_art(const SDL_Surface* surface, const char* source) {
  return hitlens_art(
      &(HitlensArt){.pixels = surface->pixels, .width = surface->w, .height = surface->h, .source = source});
}

// Claims that dots 4 and 5 hit the level, which is sprite 2, and that dots 6 and 7 hit a zone. Only 4 and 6
// do.
static void claim_dots(const HitlensSprite* level) {
  const HitlensShape box = {.type = HITLENS_RECT, .x2 = 4, .y2 = 4};
  const HitlensSprite zone = {.id = 3, .x = 100, .y = 100, .shapes = &box, .shape_count = 1};
  const double places[4][2] = {{12, 28}, {20, 12}, {103, 103}, {110, 103}};
  hitlens_sprite(&zone);
  for (int i = 0; i < 4; ++i) {
    const HitlensSprite dot = {
        .id = 4 + i, .art = dot_art(), .x = places[i][0], .y = places[i][1], .tint = 0xFFFFFF00};
    hitlens_sprite(&dot);
    hitlens_hit(&dot, i < 2 ? level : &zone);
  }
}

// A backdrop and a level at twice its size, one of whose tiles changes. The last tick is saved as screen.bmp.
static void show_level(void) {
  enum { tile = 4, mirrored = INT32_MIN };
  int cells[2][3] = {{0, 1, -1}, {2, 2 | mirrored, 1}};
  SDL_Surface* screen = new_surface(screen_side, screen_side);
  SDL_Surface* sheet = new_surface(2 * tile + 4, tile + 2);  // With a margin of 1 and a spacing of 2.
  fill(sheet, (SDL_Rect){1, 1, tile, tile}, 0, 160, 0);
  fill(sheet, (SDL_Rect){7, 1, tile, tile}, 160, 80, 0);
  fill(sheet, (SDL_Rect){7, 1, 1, 2}, 255, 255, 255);
  const HitlensLevel level = {.cells = cells,
                              .columns = 3,
                              .rows = 2,
                              .tile_width = tile,
                              .tile_height = tile,
                              .art = surface_art(sheet, "art/sheet.png"),
                              .sheet_columns = 2,
                              .margin = 1,
                              .spacing = 2,
                              .solid = (const int[]){2},
                              .solid_count = 1};
  for (int tick = 0; tick < 3; ++tick) {
    if (tick == 2) cells[1][2] = 0;
    const HitlensSprite ground = {
        .id = 2, .art = hitlens_level(&level), .x = 8, .y = 16, .scale_x = 2, .scale_y = 2};
    // At first the sky hides the level.
    if (tick == 0) hitlens_sprite(&ground);
    hitlens_backdrop(
        &(HitlensSprite){.id = 1, .scale_x = screen_side, .scale_y = screen_side, .tint = 0x4060A0FF});
    hitlens_sprite(&ground);
    claim_dots(&ground);
    hitlens_camera(0, 0, screen_side, screen_side);
    hitlens_tick();
  }
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(screen);
  SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, sheet);
  fill(screen, screen->clip_rect, 0x40, 0x60, 0xA0);
  for (int i = 0; i < 6; ++i) {
    const int cell = cells[i / 3][i % 3];
    if (cell == 0 || cell == -1) continue;
    SDL_RenderCopyEx(renderer, texture, &(SDL_Rect){cell == 1 ? 1 : 7, 1, tile, tile},
                     &(SDL_Rect){8 + i % 3 * 2 * tile, 16 + i / 3 * 2 * tile, 2 * tile, 2 * tile}, 0, NULL,
                     cell < 0 ? SDL_FLIP_HORIZONTAL : SDL_FLIP_NONE);
  }
  SDL_RenderPresent(renderer);
  SDL_SaveBMP(screen, "screen.bmp");
}

static void show_level_file(void) {
  const HitlensLevel level = {.path = "maps/cave.tmx", .solid_names = {"Floor"}};
  const HitlensSprite ground = {.id = 2, .art = hitlens_level(&level), .x = 8, .y = 16};
  hitlens_sprite(&ground);
  claim_dots(&ground);
  hitlens_tick();
}

// Each is a level of two cells with no picture, or else a mistake.
static void give_plain_levels(void) {
  const HitlensLevel plain = {.cells = (const signed char[]){-1, 0},
                              .cell_type = HITLENS_INT8,
                              .columns = 2,
                              .rows = 1,
                              .tile_width = 8,
                              .tile_height = 8,
                              .one_way = (const int[]){0},
                              .one_way_count = 1};
  HitlensLevel levels[7] = {plain, plain, plain, plain, plain, plain, plain};
  levels[1].cells = (const short[]){-1, 0};
  levels[1].cell_type = HITLENS_INT16;
  levels[2].cells = NULL;
  levels[3].rows = 1 << 30;
  levels[4].tile_width = 0;
  levels[5].art = 99;
  levels[6].cells = (const unsigned char[]){0, 255};
  levels[6].cell_type = HITLENS_UINT8;
  levels[6].one_way = (const int[]){255};
  for (int i = 0; i < 7; ++i) hitlens_level(&levels[i]);
}

static void runs(void) {
  const char* const later[3][2] = {{"own.jsonl", "replaced"}, {"own.jsonl", "own"}, {"", "second"}};
  hitlens_note("first");
  for (int i = 0; i < 3; ++i) {
    hitlens_start(&(HitlensSettings){.path = later[i][0]});
    hitlens_note(later[i][1]);
  }
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const char* mode = argv[1];
  setlocale(LC_ALL, "");
  hitlens_start(SDL_strstr(mode, "level") ? NULL : &(HitlensSettings){.complete = {{"player", "rocks"}}});
  if (SDL_strcmp(mode, "misuse") == 0) {
    misuse();
  } else if (SDL_strcmp(mode, "runs") == 0) {
    runs();
  } else if (SDL_strcmp(mode, "level") == 0) {
    show_level();
  } else if (SDL_strcmp(mode, "level-file") == 0) {
    show_level_file();
  } else if (SDL_strcmp(mode, "plain-levels") == 0) {
    give_plain_levels();
  } else if (SDL_strcmp(mode, "draw") == 0) {
    draw(90);
    draw(30);
  } else {
    play(SDL_strcmp(mode, "faulty") == 0, SDL_strcmp(mode, "endless") == 0 ? -1 : 20);
  }
  hitlens_stop();
  return 0;
}
