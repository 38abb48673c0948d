#include "collision/appearance.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>

#include "art/formats/formats.hpp"
#include "art/sequence.hpp"
#include "collision/snapshot.hpp"

namespace hitlens::app {

void Appearance::collide_by(const std::string& name) {
  by_pixels = name == pixels_collider;
  collider = by_pixels ? std::nullopt : std::optional(name);
}

bool Appearance::asks_for_art() const {
  return frame || animation || !mask_asset.empty() || collider.value_or(solid_collider) != solid_collider ||
         pivot != Pivot{} || flip_x || flip_y || scale != Vec2{1, 1} || rotation != 0 || asset.grid;
}

AssetRef Appearance::picture_ref() const {
  AssetRef ref = asset;
  if (masks_itself()) ref.layers = {};
  return ref;
}

AssetRef Appearance::mask_ref() const {
  if (masks_itself() && asset.layers != LayerChoice{}) return asset;
  AssetRef ref{mask_asset, asset.grid, asset.color_key};
  if (ref.color_key) ref.color_key->only_if_opaque = true;
  ref.sequence = asset.sequence && series_of(mask_asset);
  return ref;
}

Appearance as_art(const std::string& path) {
  return {
      .asset{path},
      .frame = path.ends_with(".tscn") && is_level_file(path) ? std::optional<FrameRef>(0) : std::nullopt};
}

Shapes colliding_shapes(const Appearance& appearance) {
  const Vec2 pixel{1 / std::abs(appearance.scale.x), 1 / std::abs(appearance.scale.y)};
  const auto spread = [](double& one, double& other, double least) {
    if (std::abs(one - other) >= least) return;
    one = (one + other - least) / 2;
    other = one + least;
  };
  Shapes shapes = *appearance.shapes;
  for (Shape& shape : shapes) {
    Vec2& from = shape.points.front();
    Vec2& to = shape.points.back();
    if (shape.round()) {
      // A line is never further than half a pixel from a centre, and a point than half a diagonal.
      const double side = std::max(pixel.x, pixel.y);
      shape.radius = std::max(shape.radius, side * (length(to - from) < side ? 0.71 : 0.5));
    } else if (shape.kind == Shape::Kind::rect) {
      spread(from.x, to.x, pixel.x);
      spread(from.y, to.y, pixel.y);
    }
  }
  return shapes;
}

Transform transform_of(const Appearance& appearance, const Frame& frame) {
  const Pivot& pivot = appearance.pivot;
  const Vec2 point = pivot.kind == Pivot::Kind::center  ? centre_of(frame.image->rect())
                     : pivot.kind == Pivot::Kind::point ? pivot.point
                                                        : frame.pivot.value_or(Vec2{});
  return {point, appearance.flip_x, appearance.flip_y, appearance.scale, appearance.rotation};
}

int chosen_frame(const Appearance& appearance, const Asset& asset) {
  const int first = appearance.animation ? asset.animation(*appearance.animation).frames[0] : 0;
  return appearance.frame ? asset.frame_index(*appearance.frame) : first;
}

const std::vector<std::string>& rounding_names() {
  static const std::vector<std::string> names{"floor", "truncate", "nearest"};
  return names;
}

Point pixel_for(Vec2 position, Rounding rounding) {
  const auto whole = [&](double value) {
    const int truncated = static_cast<int>(value);
    if (rounding == Rounding::truncate || truncated == value) return truncated;
    // Not floor(value + 0.5): that sum rounds the last double under a half up.
    const double below = std::floor(value);
    return static_cast<int>(below) + (rounding == Rounding::nearest && value - below >= 0.5 ? 1 : 0);
  };
  return {whole(position.x), whole(position.y)};
}

Shared<Hitboxes> Rules::hitboxes_of(const std::string& asset_path) const {
  const auto found = gathered.find(asset_path);
  return found != gathered.end() ? found->second : hitbox_file(asset_path);
}

Shared<Hitboxes> Rules::hitbox_file(const std::string& asset_path) const {
  const auto found = hitboxes.find(asset_path);
  return found != hitboxes.end() ? found->second : Shared<Hitboxes>();
}

}  // namespace hitlens::app
