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

}  // namespace

std::optional<Point> Look::frame_pixel(Point local) const {
  return usable() && art->rect().contains(local) ? std::optional(local) : std::nullopt;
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
  look->art = cached.asset->frames[0].image;
  look->box = look->art->rect();
  look->mask = look->art->mask(look->threshold);
  look->tight = look->mask.bounds();
  return look;
}

}  // namespace hitlens::app
