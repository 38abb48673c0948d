// What a sprite's names say that it is.
#pragma once

#include "recording/tick.hpp"

namespace hitlens::app {

/// A name may have several, as "EnemyBullet" and "coin_box" do.
struct NameTraits {
  bool player = false;
  bool vehicle = false;  ///< A ship or a bird: the player if there is only one.
  bool foe = false;
  bool hazard = false;  ///< It harms and is no creature, as lava or a spike.
  bool prop = false;    ///< A rock or a pipe, which kills in one game and only blocks in another.
  bool pickup = false;  ///< Or a goal.
  bool shot = false;    ///< Or a ball, or a blade.
  bool wall = false;
  bool zone = false;  ///< Or a probe.

  [[nodiscard]] bool is_harmful() const { return foe || hazard; }
  /// Whether it is named as something that nobody steers.
  [[nodiscard]] bool is_thing() const { return is_harmful() || prop || pickup || shot || wall || zone; }
  friend bool operator==(const NameTraits&, const NameTraits&) = default;
};

NameTraits traits_of(std::string_view name);
/// Those of the first that has any: its layer, its name, its art's file, that file's folder, and its art.
NameTraits traits_of(const SpriteProperties& sprite);

}  // namespace hitlens::app
