// The game's rules: a ship that slides along the ground, and bullets that cannot tunnel.
#pragma once

#include <cmath>
#include <hitlens/hitlens.hpp>
#include <vector>

struct Game {
  static constexpr int width = 480;
  static constexpr int height = 270;
  static constexpr int wall_x = 400;

  hitlens::Mask ground{width, height};
  hitlens::Mask ship{15, 9};
  hitlens::Mask crater = hitlens::grown(hitlens::Mask(1, 1, true), 5);
  hitlens::Point ship_at{60, 40};
  std::vector<hitlens::Point> bullets;

  Game() {
    for (int x = 0; x < width; ++x) {
      const int top =
          x == wall_x ? 0 : static_cast<int>(200 + 24 * std::sin(x / 45.0) + 5 * std::sin(x / 13.0));
      ground.draw(hitlens::Mask(1, height, true), {x, top});  // The wall is one pixel thick.
    }
    for (int y = 0; y < 9; ++y) ship.draw(hitlens::Mask(15 - 3 * std::abs(y - 4), 1, true), {0, y});
  }

  /// Moves as far as the ground allows. Gives whether that was the whole way.
  bool slide(hitlens::Point move) {
    const auto hit = hitlens::sweep(ship, ground, -ship_at, move);
    ship_at = ship_at + (hit ? hit->last_free.value_or(hitlens::Point{}) : move);
    return !hit;
  }

  void tick(hitlens::Point thrust, bool fire) {
    // One axis at a time, so that a blocked ship keeps the rest of its motion and can climb a slope.
    if (!slide({2 * thrust.x, 0})) {
      const hitlens::Point stuck_at = ship_at;
      slide({0, -2});
      if (!slide({thrust.x, 0})) ship_at = stuck_at;  // Too steep.
    }
    slide({0, 3 * thrust.y + 1});

    if (fire) bullets.push_back(ship_at + hitlens::Point{14, 4});
    constexpr hitlens::Point speed{37, 0};  // Far more than the wall is thick.
    std::vector<hitlens::Point> flying;
    for (const hitlens::Point bullet : bullets) {
      if (const auto hit = hitlens::raycast(ground, bullet, speed)) {
        ground.erase(crater, *hit - hitlens::Point{5, 5});
      } else if (bullet.x < width) {
        flying.push_back(bullet + speed);
      }
    }
    bullets = flying;
  }
};
