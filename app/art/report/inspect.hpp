// The figures of assets.
#pragma once

#include "art/hitboxes/frame_data.hpp"
#include "io/json.hpp"

namespace hitlens::app {

/// One frame's mask, and how each of its hitbox groups fits it.
struct InspectedFrame {
  std::int64_t solid_pixels = 0;
  Rect tight_box;
  std::optional<Vec2> centroid;
  std::vector<HitboxError> errors;  ///< One for each of the frame's entries in Inspection::hitboxes.
};

/// An asset, measured: what every format of `hitlens inspect` is written from.
struct Inspection {
  std::string path;  ///< As it is shown.
  std::shared_ptr<const Asset> asset;
  AssetRef ref;
  int threshold = 1;
  HitboxesByFrame hitboxes;
  std::vector<InspectedFrame> frames;
  /// Why the hitbox file could not be used. The rest is then measured without it.
  std::optional<Diagnostic> hitbox_fault;
};

/// `saved` is the content of the asset's hitbox file.
Inspection inspect_asset(std::string path, std::shared_ptr<const Asset> asset, const AssetRef& ref,
                         const Hitboxes& saved, int threshold);

/// One entry of `assets` in the JSON.
Json inspection_json(const Inspection& inspection);
std::string inspection_text(const Inspection& inspection);
std::string inspection_csv_head();
/// A row for each group of each frame, and one for a frame that has none.
std::string inspection_csv(const Inspection& inspection);

/// "rect", "circle", "capsule" or "polygon", as in a hitbox file.
std::string shape_type_name(const Shape& shape);
/// "(2, 3) to (10.5, 12)"
std::string bounds_text(const ShapeBounds& bounds);

}  // namespace hitlens::app
