#include "collision/body.hpp"

#include "level/level_queries.hpp"

namespace hitlens::app {
namespace {

/// b's box from a's, which is the library's `offset`.
Point box_offset(const Body& a, const Body& b) { return b.box.origin() - a.box.origin(); }

/// Calls one of the library's overlap queries, passing for a level only the part that the sprite covers.
/// Gives the result and the corner of its frame.
template <class Query>
auto on_masks(const Body& a, const Body& b, Query query) {
  if (are_sprites(a, b)) return std::pair(query(a.mask(), b.mask(), box_offset(a, b)), a.box.origin());
  const auto [level, sprite] = a.is_level() ? std::pair(&a, &b) : std::pair(&b, &a);
  const Rect shared = intersection(a.box, b.box);
  const Point corner = sprite->box.origin();
  const Mask near = level->level()->window(shared.moved(-level->at), sprite->mask(), corner - level->at);
  return std::pair(query(sprite->mask(), near, shared.origin() - corner), corner);
}

/// A sprite and a level, as the level's queries take them.
struct SpriteInLevel {
  SpriteInLevel(const Body& a, const Body& b)
      : level_is_first(a.is_level()),
        origin((level_is_first ? a : b).at),
        sprite((level_is_first ? b : a).mask()),
        at((level_is_first ? b : a).box.origin() - origin),
        level(*(level_is_first ? a : b).level()) {}

  bool level_is_first;
  Point origin;  ///< Of the map.
  const Mask& sprite;
  Point at;
  const LevelMask& level;
};

}  // namespace

Body body_at(RasterPtr raster, Point at) {
  const Rect box = raster->box.moved(at);
  const bool active = raster->collides();
  return {.raster = std::move(raster), .at = at, .box = box, .active = active, .position = vec_of(at)};
}

bool overlaps(const Body& a, const Body& b) {
  return on_masks(a, b, [](const Mask& p, const Mask& q, Point offset) { return overlaps(p, q, offset); })
      .first;
}

std::int64_t overlap_area(const Body& a, const Body& b) {
  return on_masks(a, b, [](const Mask& p, const Mask& q, Point offset) { return overlap_area(p, q, offset); })
      .first;
}

PlacedMask overlap_mask(const Body& a, const Body& b) {
  auto [shared, corner] =
      on_masks(a, b, [](const Mask& p, const Mask& q, Point offset) { return overlap_mask(p, q, offset); });
  return {std::move(shared.mask), shared.origin + corner};
}

Point separation(const Body& a, const Body& b) {
  if (are_sprites(a, b)) return separation(a.mask(), b.mask(), box_offset(a, b));
  const SpriteInLevel in(a, b);
  return separation(in.sprite, in.at, in.level, in.level_is_first ? Mover::level : Mover::sprite)
      .value_or(Point{});
}

std::optional<Vec2> contact_normal(const Body& a, const Body& b) {
  if (are_sprites(a, b)) return contact_normal(a.mask(), b.mask(), box_offset(a, b));
  const auto slope = [&](Point step) {
    return static_cast<double>(overlap_area(a.moved(-step), b) - overlap_area(a.moved(step), b));
  };
  Vec2 way{slope({1, 0}), slope({0, 1})};
  if (way == Vec2{}) way = vec_of(separation(a, b));
  return way == Vec2{} ? std::nullopt : std::optional(way * (1 / length(way)));
}

std::optional<Gap> gap(const Body& a, const Body& b) {
  std::optional<Gap> found;
  Point corner = a.box.origin();
  if (!are_sprites(a, b)) {
    const SpriteInLevel in(a, b);
    found = gap(in.sprite, in.at, in.level);
    corner = in.origin;
    if (found && in.level_is_first) std::swap(found->pixel_a, found->pixel_b);
  } else {
    found = gap(a.mask(), b.mask(), box_offset(a, b));
  }
  if (!found) return std::nullopt;
  return Gap{found->distance, found->pixel_a + corner, found->pixel_b + corner};
}

std::optional<Sweep> sweep(const Body& a, const Body& b, Point move) {
  if (are_sprites(a, b)) return sweep(a.mask(), b.mask(), box_offset(a, b), move);
  const SpriteInLevel in(a, b);
  if (!in.level_is_first) return sweep(in.sprite, in.at, in.level, move);
  // The path of the opposite move is this one's, mirrored.
  const auto hit = sweep(in.sprite, in.at, in.level, -move);
  if (!hit) return std::nullopt;
  return Sweep{-hit->first_hit, hit->last_free ? std::optional(-*hit->last_free) : std::nullopt,
               hit->tunnels};
}

bool is_near_surface(const Body& a, const Body& b) {
  constexpr int near = 256;  // A search this far takes well under a millisecond.
  if (!can_collide(a, b) || are_sprites(a, b)) return true;
  const SpriteInLevel in(a, b);
  return overlaps(a, b) ? separation(in.sprite, in.at, in.level, Mover::sprite, near).has_value()
                        : gap(in.sprite, in.at, in.level, near).has_value();
}

}  // namespace hitlens::app
