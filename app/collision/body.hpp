// A placed sprite or level, and the library's queries on two of them. Everything here is in world pixels.
#pragma once

#include <memory>
#include <optional>

#include "collision/snapshot.hpp"
#include "collision/sprite_raster.hpp"

namespace hitlens::app {

/// A raster at a place: one sprite, ready to be tested. It is cheap to copy, and may go to any thread.
struct Body {
  RasterPtr raster;
  Point at;  ///< The pivot.
  Rect box;
  Point move;
  bool active = false;  ///< Whether it takes part in collisions: it is not hidden, and has a mask.
  bool hidden = false;
  SpriteId id{};
  Vec2 position;  ///< The pivot before rounding.
  Color tint = no_tint;

  /// Null for a sprite. It is for what only a level has, such as its tiles; the functions below serve both.
  [[nodiscard]] const LevelMask* level() const { return raster->solid.level(); }
  [[nodiscard]] bool is_level() const { return level() != nullptr; }
  [[nodiscard]] bool is_backdrop() const { return raster->is_backdrop(); }
  /// Not for a level, which has no one mask.
  [[nodiscard]] const Mask& mask() const { return raster->mask(); }
  /// Its pixels in an area of at most Mask::max_side a side.
  [[nodiscard]] Mask window(Rect world) const { return raster->solid.window(world.moved(-at)); }
  [[nodiscard]] std::int64_t solid_pixels() const { return raster->solid.count(); }
  /// See SolidPixels::piece_at().
  [[nodiscard]] std::string piece_at(Point world) const { return raster->solid.piece_at(world - at); }
  /// A hitbox group's name, "pixels", or a level's "solid".
  [[nodiscard]] std::string_view collider() const {
    const ColliderName& group = raster->source.appearance.collider;
    if (group) return *group;
    return raster->roles ? solid_collider : pixels_collider;
  }
  [[nodiscard]] Rect tight_box() const {
    return raster->tight.empty() ? Rect{} : raster->tight.moved(box.origin());
  }
  [[nodiscard]] bool solid_at(Point world) const { return raster->solid.get(world - at); }
  [[nodiscard]] int alpha_at(Point world) const { return raster->alpha_at(world - box.origin()); }
  [[nodiscard]] Body moved(Point by) const {
    Body other = *this;
    other.at = at + by;
    other.box = box.moved(by);
    other.position = position + vec_of(by);
    return other;
  }
  friend bool operator==(const Body&, const Body&) = default;
};

/// A raster with its pivot at a pixel, for those who have no snapshot.
Body body_at(RasterPtr raster, Point at);

inline bool are_sprites(const Body& a, const Body& b) { return !a.is_level() && !b.is_level(); }

/// Whether both have pixels, and at most one is a level.
inline bool can_collide(const Body& a, const Body& b) {
  return a.active && b.active && !(a.is_level() && b.is_level());
}

// Either body may be a level, but not both. Moves are a's.
bool overlaps(const Body& a, const Body& b);
std::int64_t overlap_area(const Body& a, const Body& b);
/// It covers the intersection of the boxes.
PlacedMask overlap_mask(const Body& a, const Body& b);
Point separation(const Body& a, const Body& b);
std::optional<Vec2> contact_normal(const Body& a, const Body& b);
std::optional<Gap> gap(const Body& a, const Body& b);
std::optional<Sweep> sweep(const Body& a, const Body& b, Point move);

/// Whether the way out of a level, or to it, is short enough to be found within a frame. True for two
/// sprites.
bool is_near_surface(const Body& a, const Body& b);

}  // namespace hitlens::app
