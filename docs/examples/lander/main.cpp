// Arrow keys fly and Space fires. With --self-test it plays by itself and checks what happened.
#include <SDL.h>

#include <string_view>

#include "game.hpp"

namespace {

void draw_mask(SDL_Renderer* renderer, const hitlens::Mask& mask, hitlens::Point at) {
  std::vector<SDL_Point> points;
  for (int y = 0; y < mask.height(); ++y) {
    for (int x = 0; x < mask.width(); ++x) {
      if (mask.get({x, y})) points.push_back({at.x + x, at.y + y});
    }
  }
  SDL_RenderDrawPoints(renderer, points.data(), static_cast<int>(points.size()));
}

void draw(SDL_Renderer* renderer, const Game& game) {
  SDL_SetRenderDrawColor(renderer, 16, 18, 30, 255);
  SDL_RenderClear(renderer);
  SDL_SetRenderDrawColor(renderer, 120, 134, 160, 255);
  draw_mask(renderer, game.ground, {});
  SDL_SetRenderDrawColor(renderer, 250, 214, 90, 255);
  draw_mask(renderer, game.ship, game.ship_at);
  for (const hitlens::Point bullet : game.bullets)
    SDL_RenderDrawLine(renderer, bullet.x - 6, bullet.y, bullet.x, bullet.y);
  SDL_RenderPresent(renderer);
}

bool self_test(SDL_Renderer* renderer) {
  Game game;
  for (int tick = 0; tick < 600; ++tick) {
    game.tick({tick < 200 ? 0 : 1, 0}, tick == 0);
    if (hitlens::overlaps(game.ground, game.ship, game.ship_at)) return false;
  }
  draw(renderer, game);
  const bool slid_to_the_wall = game.ship_at.x + game.ship.width() == Game::wall_x;
  const bool bullet_hit_the_wall = !game.ground.get({Game::wall_x, 45});
  return slid_to_the_wall && bullet_hit_the_wall;
}

void play(SDL_Renderer* renderer) {
  Game game;
  for (int tick = 0; !SDL_QuitRequested(); ++tick) {
    SDL_FlushEvents(SDL_WINDOWEVENT, SDL_LASTEVENT);
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    game.tick(
        {keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT], keys[SDL_SCANCODE_DOWN] - keys[SDL_SCANCODE_UP]},
        keys[SDL_SCANCODE_SPACE] != 0 && tick % 6 == 0);
    draw(renderer, game);
    SDL_Delay(16);
  }
}

}  // namespace

int main(int argc, char** argv) {
  SDL_Window* window = nullptr;
  SDL_Renderer* renderer = nullptr;
  if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
      SDL_CreateWindowAndRenderer(2 * Game::width, 2 * Game::height, 0, &window, &renderer) != 0) {
    SDL_Log("%s", SDL_GetError());
    return 1;
  }
  SDL_RenderSetLogicalSize(renderer, Game::width, Game::height);
  bool passed = true;
  if (argc > 1 && std::string_view(argv[1]) == "--self-test") {
    passed = self_test(renderer);
  } else {
    play(renderer);
  }
  SDL_Quit();
  return passed ? 0 : 1;
}
