// The scene: a plain value that can be copied and compared. It holds no pixels.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "collision/snapshot.hpp"
#include "scene/expectation.hpp"

namespace hitlens::app {

/// An id that no other sprite has had in this run of the program.
SpriteId new_sprite_id() noexcept;

/// One entry of a scene's `sprites`.
struct Sprite {
  std::string name;
  Appearance appearance;
  double x = 0;  ///< Where the pivot lands, in world pixels.
  double y = 0;
  Point move;  ///< In one tick.
  bool hidden = false;
  bool locked = false;
  bool asset_is_absolute = false;  ///< The file wrote the path that way, so a save does too.
  bool mask_is_absolute = false;
  std::string unknown;  ///< Keys that this version does not know, kept for the next save.
  std::string unknown_in_grid;
  SpriteId id = new_sprite_id();
  std::string layer = default_layer;
  Color tint = no_tint;

  [[nodiscard]] Vec2 position() const { return {x, y}; }
  friend bool operator==(const Sprite&, const Sprite&) = default;
};

/// What a scene file holds, together with the hitboxes of its assets.
struct Scene {
  Rules rules;
  std::vector<Sprite> sprites;  ///< Later ones are drawn on top.
  std::vector<Expectation> expect;
  std::string unknown;
  TestRules tests;

  friend bool operator==(const Scene&, const Scene&) = default;
};

SnapshotBody snapshot_body(const Sprite& sprite);
/// The sprites with their own frames. The pairs that expectations name are its named pairs.
Snapshot snapshot_of(const Scene& scene);

/// A file knows its sprites only by name. This gives those of a scene that was read again the ids that
/// they have in `known`; a sprite whose name is new keeps its own.
void keep_ids(Scene& scene, const Scene& known);

/// The keys point into the scene.
std::unordered_map<std::string_view, SpriteId> ids_by_name(const Scene& scene);
std::vector<std::string> sprite_names(const Scene& scene);
/// Where each of the scene's assets has, or would have, its hitbox file.
std::vector<fs::path> hitbox_files(const Scene& scene);

/// Hands out names that no sprite has yet: "rock", "rock_2", "rock_3".
class Namer {
 public:
  explicit Namer(const Scene& scene);
  std::string unique(std::string wanted);

 private:
  std::unordered_set<std::string> taken_;
  /// Where counting goes on for each stem, so that naming many copies takes linear time.
  std::unordered_map<std::string, int> last_number_;
};

/// The name that a sprite of this asset gets by default.
std::string default_name(const AssetRef& asset);

}  // namespace hitlens::app
