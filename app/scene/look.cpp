#include "scene/look.hpp"

#include <atomic>

namespace hitlens::app {
namespace {

std::shared_ptr<Look> new_look() {
  static std::atomic<std::uint64_t> last_id;
  auto look = std::make_shared<Look>();
  look->id = ++last_id;
  return look;
}

Vec2 pivot_in(const Frame& frame, const Pivot& pivot) {
  if (pivot.kind == Pivot::Kind::center) return {frame.image->w / 2.0, frame.image->h / 2.0};
  return pivot.kind == Pivot::Kind::point ? pivot.point : frame.pivot.value_or(Vec2{});
}

void place_frame(Look& look, const Frame& frame, const Appearance& appearance) {
  look.transform = {pivot_in(frame, appearance.pivot), appearance.flip_x, appearance.flip_y, appearance.scale,
                    appearance.rotation};
  try {
    look.placement = Placement(frame.image->w, frame.image->h, look.transform);
  } catch (const std::length_error&) {
    throw Error(
        "scaled and rotated, it is over the limit of 16384 pixels a side, or of 2^25 pixels from its pivot");
  }
  look.mask = place(frame.image->mask(look.threshold), look.transform).mask;
  look.box = look.placement.box();
  look.tight = look.mask.bounds();
  look.art = frame.image;
}

}  // namespace

std::optional<Point> Look::frame_pixel(Point local) const {
  return placement.frame_pixel(local + box.origin());
}

Color Look::color_at(Point local) const {
  const auto pixel = frame_pixel(local);
  return pixel ? art->at(pixel->x, pixel->y) : Color{};
}

int Look::alpha_at(Point local) const { return color_at(local).a; }

std::shared_ptr<const Look> make_look(const Appearance& appearance, const Rules& rules, AssetCache& assets) {
  const std::shared_ptr<Look> look = new_look();
  look->threshold = appearance.alpha_threshold.value_or(rules.alpha_threshold);
  const CachedAsset& cached = assets.get(appearance.asset);
  look->asset = cached.asset;
  if (!cached.asset) {
    look->error = cached.error;
    return look;
  }
  look->error = failure_of([&] { place_frame(*look, cached.asset->frames[0], appearance); }).value_or("");
  return look;
}

}  // namespace hitlens::app
