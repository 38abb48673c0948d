// The scene: a plain value that can be copied and compared. It holds no pixels.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "assets/asset.hpp"
#include "shapes/hitboxes.hpp"

namespace hitlens::app {

struct Pivot {
  /// `asset` is the atlas's pivot, else the top-left corner.
  enum class Kind : std::uint8_t { asset, center, point };
  Kind kind = Kind::asset;
  Vec2 point;  ///< In frame pixels.

  friend auto operator<=>(const Pivot&, const Pivot&) = default;
};

/// Everything but the position that decides a sprite's pixels. Sprites that agree on it share one mask.
struct Appearance {
  AssetRef asset;
  std::optional<int> alpha_threshold;  ///< The scene's when absent.
  std::optional<FrameRef> frame;       ///< Absent: the animation's first frame, else frame 0.
  std::optional<std::string> animation;
  std::string mask_asset;  ///< The path of the pixels that collide in place of the art's, or empty.
  std::optional<std::string> collider;  ///< A hitbox group that collides in place of the pixels.
  Pivot pivot;
  bool flip_x = false;
  bool flip_y = false;
  Vec2 scale{1, 1};
  double rotation = 0;  ///< In degrees clockwise.

  /// The mask asset is cut by the art's grid, and keyed by its colour key unless it has transparency.
  [[nodiscard]] AssetRef mask_ref() const {
    AssetRef ref{mask_asset, asset.grid, asset.color_key};
    if (ref.color_key) ref.color_key->only_if_opaque = true;
    return ref;
  }

  friend auto operator<=>(const Appearance&, const Appearance&) = default;
};

struct Sprite {
  std::string name;
  Appearance appearance;
  double x = 0;  ///< Where the pivot lands, in world pixels.
  double y = 0;
  Point move;  ///< In one tick.
  bool hidden = false;
  bool locked = false;
  std::string unknown;  ///< Keys that this version does not know, kept for the next save.

  std::string unknown_in_grid;

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

/// A claim about two sprites.
struct Expectation {
  std::string a;
  std::string b;
  std::string claims;  ///< The entry's other keys, as the text of a JSON object.

  friend bool operator==(const Expectation&, const Expectation&) = default;
};

/// How a fractional position becomes a pixel. `nearest` rounds halves up.
enum class Rounding : std::uint8_t { floor, truncate, nearest };
const std::vector<std::string>& rounding_names();

/// The part of a scene that bears on every sprite.
struct Rules {
  int alpha_threshold = 1;
  Rounding rounding = Rounding::floor;
  /// By asset path. They are saved beside the assets, and are held here so that undo covers them.
  std::map<std::string, Hitboxes> hitboxes;

  friend bool operator==(const Rules&, const Rules&) = default;
};

struct Scene {
  Rules rules;
  std::vector<Sprite> sprites;  ///< Later ones are drawn on top.
  std::vector<Expectation> expect;
  std::string unknown;

  friend bool operator==(const Scene&, const Scene&) = default;
};

/// Each sprite's index by its name. The keys point into the scene.
std::unordered_map<std::string_view, int> index_by_name(const Scene& scene);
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
  std::unordered_map<std::string, int> last_number_;
};

/// The name that a sprite of this asset gets by default.
std::string default_name(const AssetRef& asset);

}  // namespace hitlens::app
