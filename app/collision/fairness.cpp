#include "collision/fairness.hpp"

#include <fmt/core.h>

#include <hitlens/contact_runs.hpp>

#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The positions of `region` at which the mover hits, by the two colliders or by the two sprites' art.
RunSet hit_places(const SpriteRaster& mover, const SpriteRaster& other, bool by_art, Rect region) {
  const auto mask = [&](const SpriteRaster& r) -> const Mask& {
    return by_art && r.pixels ? r.pixels->mask : r.mask();
  };
  const auto origin = [&](const SpriteRaster& r) {
    return by_art && r.pixels ? r.pixels->origin : r.box.origin();
  };
  RunSet places({region.w, region.h});
  detail::for_each_contact_run(mask(other), mask(mover), region.moved(origin(mover) - origin(other)),
                               [&](int y, int start, int end) {
                                 places.add(y, {start, end});
                               });
  return places;
}

}  // namespace

std::string FairnessFigures::sentence() const {
  // A false miss is at least a pixel from the nearest hit, unless the hitboxes hit nowhere.
  if (false_misses > 0 && worst_false_miss == 0) return "No hitbox on this frame covers a pixel.";
  return fmt::format(
      "The hitboxes hit without the art at {} (worst {} px), and miss the art at {} (worst {} px).",
      counted(false_hits, "position"), number_text(worst_false_hit, 1), false_misses,
      number_text(worst_false_miss, 1));
}

std::optional<Fairness> fairness_of(const SpriteRaster& mover, const SpriteRaster& other) {
  if ((!mover.pixels && !other.pixels) || !mover.has_frame() || !other.has_frame()) return std::nullopt;
  if (mover.is_backdrop() || other.is_backdrop()) return std::nullopt;
  const Rect region{other.box.x - mover.box.x - mover.box.w + 1, other.box.y - mover.box.y - mover.box.h + 1,
                    mover.box.w + other.box.w - 1, mover.box.h + other.box.h - 1};
  if (region.empty() || area_of(region) > 1 << 25 || std::max(region.w, region.h) > Mask::max_side)
    return std::nullopt;
  const RunSet by_hitboxes = hit_places(mover, other, false, region);
  const RunSet by_art = hit_places(mover, other, true, region);
  Fairness found{{}, region, by_hitboxes.without(by_art), by_art.without(by_hitboxes)};
  found.figures = {found.false_hits.count(), found.false_hits.furthest_from(by_art),
                   found.false_misses.count(), found.false_misses.furthest_from(by_hitboxes)};
  return found;
}

std::optional<Misfit> collider_misfit(const SpriteRaster& raster) {
  if (!raster.pixels) return std::nullopt;
  return misfit_of(PlacedMask{raster.mask(), raster.box.origin()}, *raster.pixels);
}

}  // namespace hitlens::app
