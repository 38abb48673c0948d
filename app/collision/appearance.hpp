// What decides a sprite's pixels: its own appearance, and the rules that all sprites share.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "art/asset.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "base/shared.hpp"

namespace hitlens::app {

struct EmbeddedTileMap;

/// The point of a frame that lands on the sprite's position, and that it turns about.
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
  /// Whether "pixels" was asked for by name. Only a level has another default, which is its collision data.
  bool by_pixels = false;
  std::string level;               ///< Which of a world's levels; the first when empty.
  std::vector<std::string> solid;  ///< What is solid in a level; see chosen_solidity().
  bool backdrop = false;           ///< It is only drawn, so it gets no mask.
  /// A level that lies in a recording. `asset` then only names it.
  std::shared_ptr<const EmbeddedTileMap> tile_map;
  bool without_one_way = false;  ///< A level's one-way tiles do not collide.
  /// Of a recorded collider that has no picture: what `collider` stands for. `asset` is one clear pixel.
  std::shared_ptr<const Shapes> shapes;

  /// Whether the mask asset is the art's own file. The choice of layers then applies only to what collides.
  [[nodiscard]] bool masks_itself() const { return mask_asset == asset.path; }
  /// Whether it asks for anything that only art has. A Godot scene with a tile map is else taken as a level.
  [[nodiscard]] bool asks_for_art() const;
  /// Takes a collider by its name in a scene.
  void collide_by(const std::string& name);
  /// The art that is seen.
  [[nodiscard]] AssetRef picture_ref() const;
  /// The mask asset is cut by the art's grid, and keyed by its colour key unless it has transparency. It is a
  /// sequence if the art is one and its own name has a number.
  [[nodiscard]] AssetRef mask_ref() const;

  friend auto operator<=>(const Appearance&, const Appearance&) = default;
};

/// A file as art, even where it is a level too.
Appearance as_art(const std::string& path);

/// Its `shapes`, each wide enough at its scale to cover a pixel, so that a point or a line collides too.
Shapes colliding_shapes(const Appearance& appearance);

/// The pivot, flips, scale and rotation, as they apply to that frame.
Transform transform_of(const Appearance& appearance, const Frame& frame);

/// Throws Error when the asset has no such frame or animation.
int chosen_frame(const Appearance& appearance, const Asset& asset);

/// How a fractional position becomes a pixel. `nearest` rounds halves up.
enum class Rounding : std::uint8_t { floor, truncate, nearest };
const std::vector<std::string>& rounding_names();
Point pixel_for(Vec2 position, Rounding rounding);

/// The settings that apply to every sprite.
struct Rules {
  int alpha_threshold = 1;
  Rounding rounding = Rounding::floor;
  /// The files beside the assets. They are held here so that undo covers them.
  HitboxesByAsset hitboxes;
  /// For numbered images that take shapes from several of those files. See gather_hitboxes().
  HitboxesByAsset gathered;
  bool is_threshold_stated = false;  ///< Tells a threshold of 1 that was asked for from the default.

  /// The scene's own threshold, which wins over the project file's.
  [[nodiscard]] std::optional<int> own_threshold() const {
    return is_threshold_stated || alpha_threshold != 1 ? std::optional(alpha_threshold) : std::nullopt;
  }
  void set_threshold(std::optional<int> threshold) {
    alpha_threshold = threshold.value_or(1);
    is_threshold_stated = threshold.has_value();
  }
  /// What the file beside an asset holds.
  [[nodiscard]] Shared<Hitboxes> hitbox_file(const std::string& asset_path) const;
  /// What the asset's sprites have. Empty for an asset that has none.
  [[nodiscard]] Shared<Hitboxes> hitboxes_of(const std::string& asset_path) const;
  friend bool operator==(const Rules& a, const Rules& b) {
    return a.own_threshold() == b.own_threshold() && a.rounding == b.rounding && a.hitboxes == b.hitboxes;
  }
};

}  // namespace hitlens::app
