// Sprites at one moment: all that an evaluation is made from.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "collision/appearance.hpp"

namespace hitlens::app {

/// Stays with a sprite when it is renamed or reordered, and when it comes back by undo. It is never saved.
enum class SpriteId : std::uint64_t {};
using SpriteIds = std::vector<SpriteId>;

inline constexpr const char* default_layer = "default";
inline constexpr const char* every_layer = "*";
/// The name of the collider that is no hitbox group.
inline constexpr const char* pixels_collider = "pixels";
/// A level's collision data.
inline constexpr const char* solid_collider = "solid";

/// The tint that changes nothing.
inline constexpr Color no_tint = rgb(0xFFFFFF);

/// A hitbox group or "pixels". Absent, it is the sprite's own collider.
using ColliderName = std::optional<std::string>;

/// One entry of a scene's `tests`: the sprites of two layers are tested against each other, both ways round.
struct TestRule {
  std::string a;
  std::string b;
  ColliderName collider_a;
  ColliderName collider_b;
  std::string unknown;  ///< Keys that this version does not know, kept for the next save.

  friend bool operator==(const TestRule&, const TestRule&) = default;
};
/// Absent, every two sprites are tested.
using TestRules = std::optional<std::vector<TestRule>>;

/// Whether a side of a rule takes in a layer.
inline bool covers_layer(const std::string& side, const std::string& layer) {
  return side == layer || side == every_layer;
}

/// Two sprites, and the collider that each is tested by.
struct NamedPair {
  SpriteId a{};
  SpriteId b{};
  ColliderName collider_a;
  ColliderName collider_b;

  friend bool operator==(const NamedPair&, const NamedPair&) = default;
};

/// One sprite of a snapshot.
struct SnapshotBody {
  SpriteId id{};
  std::string name;
  Appearance appearance;
  std::optional<int> shown_frame;  ///< In place of the appearance's own, while an animation plays.
  Vec2 position;                   ///< Where the pivot lands, in world pixels, before rounding.
  Point move;                      ///< In one tick.
  bool hidden = false;
  std::string layer = default_layer;  ///< The set of sprites that it is in, such as "bullets".
  Color tint = no_tint;               ///< Multiplied into its picture. It has no effect on collisions.
};

/// A scene gives one, and so does each step of the timeline. What evaluates it does not know which.
struct Snapshot {
  Rules rules;
  std::vector<SnapshotBody> bodies;  ///< Later ones are drawn on top. No two have one id.
  /// Pairs to list even when they are far apart, each in either order.
  std::vector<NamedPair> named_pairs;
  TestRules tests;
};

}  // namespace hitlens::app
