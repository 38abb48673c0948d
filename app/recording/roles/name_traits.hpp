// What a sprite's names say that it is.
#pragma once

#include "recording/tick.hpp"

namespace hitlens::app {

/// A name may have several, as "EnemyBullet" and "coin_box" do.
struct NameTraits {
  bool player = false;
  bool paddle = false;   ///< A player that hits a ball.
  bool vehicle = false;  ///< A ship or a bird: the player if there is only one.
  bool foe = false;
  bool hazard = false;  ///< It harms and is no creature, as lava or a spike.
  bool prop = false;    ///< A rock or a pipe, which kills in one game and only blocks in another.
  bool pickup = false;  ///< Or a goal.
  bool token = false;   ///< A ring or a star: a pickup if it goes when it is touched.
  bool shot = false;    ///< Or a blade.
  bool ball = false;
  bool wall = false;
  bool block = false;  ///< A box or a brick: a wall if it is seen to stay.
  bool zone = false;   ///< Or a probe, or a decoration.

  [[nodiscard]] bool is_harmful() const { return foe || hazard; }
  /// Whether it is named as something that nobody steers.
  [[nodiscard]] bool is_thing() const {
    return is_harmful() || prop || pickup || token || shot || ball || wall || block || zone;
  }
  friend bool operator==(const NameTraits&, const NameTraits&) = default;
};

/// "EnemyHPBar_2" has enemy, hp and bar.
std::vector<std::string> words_in(std::string_view name);

NameTraits traits_of(std::string_view name);
/// Those of the first that has any: its layer, its name, its art's file, that file's folder, and its art.
NameTraits traits_of(const SpriteProperties& sprite);
/// Whether its art's file is named as that of a death, as in "zombie/dead/3.png".
bool shows_death(const SpriteProperties& sprite);
/// What a sprite is in one test, by its own names and by the variables that hold it there. One class may
/// serve for the player and for the enemies, and an enemy's `vision` is no enemy.
NameTraits with_variables(NameTraits own, const std::vector<std::string>& variables);

}  // namespace hitlens::app
