#include "recording/rules/tested_pair.hpp"

#include <algorithm>

#include "base/rects.hpp"
#include "recording/roles/role.hpp"

namespace hitlens::app {
namespace {

constexpr int steps_looked_ahead = 30;  ///< Half a second at 60 Hz.

bool sprites_touch(const PlacedSprite& a, const PlacedSprite& b, Solidity solidity = Solidity::solid) {
  return a.pixels->touches(*b.pixels, b.at - a.at, solidity);
}

/// How long a box's shadow is on a line of that unit direction.
double extent_along(Rect box, Vec2 direction) {
  return box.w * std::abs(direction.x) + box.h * std::abs(direction.y);
}

struct SolidSize {
  explicit SolidSize(const Body& body) : box(body.tight_box()), pixels(body.solid_pixels()) {}
  explicit SolidSize(const Mask& mask) : box(mask.bounds()), pixels(mask.count()) {}
  [[nodiscard]] int thickness() const { return std::min(box.w, box.h); }

  Rect box;
  std::int64_t pixels;
};

/// For two bodies, or for two masks and their offset.
template <class Solid, class... Offset>
Depth depth_between(const Solid& a, const Solid& b, Offset... offset) {
  Depth depth{separation(a, b, offset...)};
  const SolidSize of_a(a);
  const SolidSize of_b(b);
  // Two long things that cross share few of their pixels, so the depth counts as well.
  depth.is_half_through = 2 * depth.pixels() >= std::max(of_a.thickness(), of_b.thickness()) ||
                          2 * overlap_area(a, b, offset...) >= std::min(of_a.pixels, of_b.pixels);
  return depth;
}

}  // namespace

Moment::Side::Side(const TestedSide& tested) : now(*tested.now), may_have_jumped(tested.may_have_jumped) {
  if (tested.from != nullptr) from = *tested.from;
}

Moment::Moment(const TestedPair& pair, TickName in_tick, ClaimKind of_kind)
    : tick(in_tick), kind(of_kind), a_(pair.a), b_(pair.b), ticks_a_step_(pair.ticks_a_step) {}

Touch touch_of(const TestedPair& pair) {
  if (!sprites_touch(*pair.a.now, *pair.b.now)) return Touch::none;
  const bool may_be_faint = pair.a.now->pixels->masks()->may_have_faint_pixels() ||
                            pair.b.now->pixels->masks()->may_have_faint_pixels();
  return !may_be_faint || sprites_touch(*pair.a.now, *pair.b.now, Solidity::firm) ? Touch::firm
                                                                                  : Touch::faint;
}

Body game_body_of(const PlacedSprite& placed) {
  return body_at(placed.pixels->game_raster(placed.sprite.properties->shapes), placed.at);
}

std::optional<Gap> gap_between(const TestedPair& pair) {
  const Body a = body_of(*pair.a.now);
  const Body b = body_of(*pair.b.now);
  return can_collide(a, b) ? gap(a, b) : std::nullopt;
}

std::optional<Meeting> meeting_ahead(const TestedPair& pair) {
  if (!pair.has_moves() || pair.may_have_jumped()) return std::nullopt;
  // From the unrounded positions: a sprite that moves under a pixel a tick mostly stays on its pixel.
  Meeting meeting{rounded(pair.a.step() * steps_looked_ahead), rounded(pair.b.step() * steps_looked_ahead)};
  const Point move = meeting.move_a - meeting.move_b;
  if (move == Point{}) return std::nullopt;
  const std::optional<Sweep> ahead = pair.a.now->pixels->swept(*pair.b.now->pixels, pair.offset(), move);
  if (!ahead) return std::nullopt;
  const double ticks_ahead = steps_looked_ahead * static_cast<double>(pair.ticks_a_step);
  meeting.ticks =
      static_cast<std::int64_t>(std::ceil(ticks_ahead * static_cast<double>(path_length(ahead->first_hit)) /
                                          static_cast<double>(path_length(move))));
  return meeting;
}

Depth depth_of(const TestedPair& pair) {
  SpritePixels& a = *pair.a.now->pixels;
  SpritePixels& b = *pair.b.now->pixels;
  if (a.is_level() || b.is_level()) return depth_between(body_of(*pair.a.now), body_of(*pair.b.now));
  return depth_between(a.mask(), b.mask(), pair.offset() + b.mask_origin() - a.mask_origin());
}

PlacedMask shared_pixels(const TestedPair& pair, Point at_a, Point at_b) {
  SpritePixels& a = *pair.a.now->pixels;
  SpritePixels& b = *pair.b.now->pixels;
  if (a.is_level() || b.is_level()) return overlap_mask(body_at(a.raster(), at_a), body_at(b.raster(), at_b));
  const Point corner = at_a + a.mask_origin();
  PlacedMask shared = overlap_mask(a.mask(), b.mask(), at_b + b.mask_origin() - corner);
  shared.origin = shared.origin + corner;
  return shared;
}

bool meets_between_tests(const TestedPair& pair) {
  if (!pair.has_moves() || pair.relative_move() == Point{}) return false;
  return pair.a.now->pixels->tunnels(*pair.b.now->pixels, pair.offset_before(), pair.relative_move()) &&
         !sprites_touch(*pair.a.from, *pair.b.from);
}

bool goes_through(const TestedPair& pair, double slack) {
  SpritePixels& a = *pair.a.now->pixels;
  SpritePixels& b = *pair.b.now->pixels;
  const Point move = pair.relative_move();
  const double step = length(vec_of(move));
  const Vec2 along = vec_of(move) * (1 / step);
  const Vec2 across{-along.y, along.x};
  // A step that is shorter than both sprites can cut a corner by up to half its length.
  const auto [shorter, longer] =
      std::minmax({extent_along(a.bounds(), along), extent_along(b.bounds(), along)});
  const auto [narrower, wider] =
      std::minmax({extent_along(a.bounds(), across), extent_along(b.bounds(), across)});
  // It went through if it would still have met the other on a path that much to either side.
  // One that is shorter than just one of them can still nick its corner, however thin the other is.
  const double nick = step < longer ? default_slack : 0;
  const double edge = std::max({slack, nick, std::floor((narrower - 1) / 4), step < shorter ? step / 2 : 0});
  const Point aside = rounded(across * std::min(edge, std::ceil(wider / 2) - 1));
  return a.swept(b, pair.offset_before() + aside, move) && a.swept(b, pair.offset_before() - aside, move);
}

bool game_shapes_meet_between_tests(const TestedPair& pair) {
  if (pair.a.now->sprite.properties->shapes.empty() && pair.b.now->sprite.properties->shapes.empty())
    return true;
  const Body a = game_body_of(*pair.a.now).moved(-pair.a.last_move());
  const Body b = game_body_of(*pair.b.now).moved(-pair.b.last_move());
  return can_collide(a, b) && sweep(a, b, pair.relative_move());
}

}  // namespace hitlens::app
