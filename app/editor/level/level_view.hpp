// What the user chose about the audit of a level, and what the canvas shows of it.
#pragma once

#include "level/rules/level_audit.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// Like the rest of the View, it is not saved.
struct LevelView {
  bool shows_solid = true;
  bool shows_reach = true;
  bool shows_findings = true;

  std::optional<SpriteId> level;  ///< Of several; else the first.
  /// The actor is a box, else this sprite, else the scene's first sprite, else the start object's box.
  std::optional<Point> actor_size;
  std::optional<SpriteId> actor;
  /// The start is where the actor's sprite stands, else this, else a guess. With no guess, it is the sprite.
  bool starts_at_sprite = false;
  std::string start;
  std::set<Side> closed;
  bool finds_uncovered_art = false;

  /// The place that was last gone to, and the key of the audit that has it.
  std::optional<std::pair<std::size_t, std::uint64_t>> current;
};

}  // namespace hitlens::app
