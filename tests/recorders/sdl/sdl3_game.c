// Draws a turned sprite with SDL 3, gives it as docs/record-by-calls.md says, and saves the screen as
// screen.bmp.
#include <SDL3/SDL.h>

#include "hitlens_recorder.h"

int main(void) {
  // A format that games load often, and that is not the recorder's.
  SDL_Surface* loaded = SDL_CreateSurface(16, 8, SDL_PIXELFORMAT_ARGB8888);
  SDL_FillSurfaceRect(loaded, &(SDL_Rect){8, 0, 2, 8}, 0xFFFF8000);
  SDL_FillSurfaceRect(loaded, &(SDL_Rect){8, 6, 8, 2}, 0xFF0080FF);
  SDL_Surface* screen = SDL_CreateSurface(64, 64, SDL_PIXELFORMAT_XRGB8888);
  SDL_Renderer* renderer = SDL_CreateSoftwareRenderer(screen);
  SDL_Texture* texture = SDL_CreateTextureFromSurface(renderer, loaded);
  SDL_SetTextureScaleMode(texture, SDL_SCALEMODE_NEAREST);

  hitlens_start(&(HitlensSettings){.rounding = "nearest"});
  const SDL_Surface* rgba = SDL_ConvertSurface(loaded, SDL_PIXELFORMAT_RGBA32);
  const int art = hitlens_art(&(HitlensArt){.pixels = rgba->pixels,
                                            .width = rgba->w,
                                            .height = rgba->h,
                                            .pitch = rgba->pitch,
                                            .cell_width = 8,
                                            .cell_height = 8});
  const SDL_FlipMode flips[3] = {SDL_FLIP_NONE, SDL_FLIP_HORIZONTAL, SDL_FLIP_VERTICAL};
  for (int i = 0; i < 3; ++i) {
    const SDL_FRect from = {8, 0, 8, 8}, to = {4 + 18 * (float)i, 4 + 16 * (float)i, 24, 16};
    const SDL_FPoint center = {6, 10};
    const double angle = 90 * i, scale_x = to.w / from.w, scale_y = to.h / from.h;
    SDL_RenderTextureRotated(renderer, texture, &from, &to, angle, &center, flips[i]);
    hitlens_sprite(&(HitlensSprite){.id = i,
                                    .art = art,
                                    .frame = 1,
                                    .x = to.x + center.x,
                                    .y = to.y + center.y,
                                    .pivot_x = center.x / scale_x,
                                    .pivot_y = center.y / scale_y,
                                    .scale_x = scale_x,
                                    .scale_y = scale_y,
                                    .rotation = angle,
                                    .flip_x = (flips[i] & SDL_FLIP_HORIZONTAL) != 0,
                                    .flip_y = (flips[i] & SDL_FLIP_VERTICAL) != 0});
  }
  hitlens_camera(0, 0, screen->w, screen->h);
  hitlens_tick();
  SDL_RenderPresent(renderer);
  return SDL_SaveBMP(screen, "screen.bmp") ? 0 : 1;
}
