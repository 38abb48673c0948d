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
  hitlens_start(&(HitlensSettings){.complete = {{"player", "rocks"}}});
  if (SDL_strcmp(mode, "misuse") == 0) {
    misuse();
  } else if (SDL_strcmp(mode, "runs") == 0) {
    runs();
  } else if (SDL_strcmp(mode, "draw") == 0) {
    draw(90);
    draw(30);
  } else {
    play(SDL_strcmp(mode, "faulty") == 0, SDL_strcmp(mode, "endless") == 0 ? -1 : 20);
  }
  hitlens_stop();
  return 0;
}
