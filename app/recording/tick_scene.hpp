// From a tick to an ordinary scene.
#pragma once

#include <optional>
#include <string>

#include "recording/recording.hpp"
#include "recording/tested_layers.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// The same in every tick of every recording, and never one that new_sprite_id() gives.
SpriteId sprite_id_of(GameId id);
GameId game_id_of(SpriteId id);

/// Two sprites that stand as the game tested them, in place of where the tick has them, and over all others.
struct PairAsTested {
  RecordedSprite a;
  RecordedSprite b;
  Point move_a;  ///< What to sweep them by.
  Point move_b;
};

/// The tick's sprites from the bottom up, with the pair among them as a scene has it.
std::vector<RecordedSprite> staged_sprites(const Tick& tick, const PairAsTested& as_tested);

/// The tick's sprites under their labels, with the run's rules. Only the pair as tested has moves.
/// Embedded art stays embedded, and hitbox files are not read.
Scene scene_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested = {});
/// That scene's snapshot, but with the rules for `tested`, which may come from the whole recording.
/// `untested_is_backdrop` makes a backdrop of each sprite that has no shapes and no layer among those.
Snapshot snapshot_of_tick(const Tick& tick, const std::optional<PairAsTested>& as_tested, TestedLayers tested,
                          bool untested_is_backdrop);

/// Saves such a scene. Its embedded art and tile maps are written into a folder beside the file, under names
/// of hitlens's own making, and nothing else there is overwritten. Gives the scene as it was saved.
Scene save_tick_scene(Scene scene, const fs::path& file);

/// Saves the ticks from index `first` to `last`, both included, as a recording of their own.
void save_ticks(const Recording& recording, std::size_t first, std::size_t last, const fs::path& file,
                Progress& progress);

// A scene's sprite has no shapes of its own, so the game's travel in a key that scenes keep without reading.

/// A value for Sprite::unknown.
std::string game_shapes_as_own_key(const Shapes& shapes);
/// Empty for a sprite that has no such key.
Shapes game_shapes_of(const Sprite& sprite);
void drop_game_shapes(Sprite& sprite);

}  // namespace hitlens::app
