// Holds the shapes that an engine has, once the lines are pasted, against those that the lines were for.
#pragma once

#include <map>

#include "common/fixtures.hpp"
#include "recording/tuning/paste_lines.hpp"

namespace hitlens::app {

inline Play play_in(const fs::path& recording) {
  Progress progress;
  return gather_play({{recording}}, progress);
}

inline std::map<std::string, std::string> code_by_layer(const Play& play, const TunedHitboxes& hitboxes) {
  std::map<std::string, std::string> code;
  for (const PasteBlock& block : paste_lines(play, hitboxes).blocks) code[block.layer] = block.code;
  return code;
}

/// `again` is the play of the game that has the lines.
inline void expect_pasted(const TunedHitboxes& hitboxes, const Play& again) {
  // In quarter pixels, since a recorder writes a hundredth, and gives a box as a polygon.
  const auto extent_of = [](const Shapes& shapes) {
    const Ring ring = shapes.at(0).outline();
    const auto [left, right] = std::ranges::minmax(ring, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(ring, {}, &Vec2::y);
    return std::vector{std::lround(4 * left.x), std::lround(4 * top.y), std::lround(4 * right.x),
                       std::lround(4 * bottom.y)};
  };
  for (const TunedHitbox& hitbox : hitboxes) {
    const PlayLayer* const layer = again.find_layer(hitbox.layer);
    ASSERT_NE(layer, nullptr) << hitbox.layer;
    EXPECT_EQ(extent_of(again.arts[layer->groups.at(0)[0]].game_shapes), extent_of(hitbox.shapes))
        << hitbox.layer;
  }
}

}  // namespace hitlens::app
