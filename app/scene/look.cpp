#include "scene/look.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "support/text.hpp"

namespace hitlens::app {
namespace {

Vec2 pivot_in(const Frame& frame, const Pivot& pivot) {
  if (pivot.kind == Pivot::Kind::center) return {frame.image->w / 2.0, frame.image->h / 2.0};
  return pivot.kind == Pivot::Kind::point ? pivot.point : frame.pivot.value_or(Vec2{});
}

int chosen_frame(const Appearance& appearance, const Asset& asset) {
  const int first = appearance.animation ? asset.animation(*appearance.animation).frames[0] : 0;
  return appearance.frame ? asset.frame_index(*appearance.frame) : first;
}

/// The mask asset's only frame, else the one of the same name, else the one at the same index.
std::shared_ptr<const Image> collision_image(const Asset& masks, const Frame& art, int index) {
  const auto named = std::ranges::find(masks.frames, art.name, &Frame::name);
  const Frame& frame = named != masks.frames.end()
                           ? *named
                           : masks.frames[masks.frames.size() == 1 ? 0 : masks.frame_index(index)];
  if (frame.image->rect() != art.image->rect()) {
    throw Error(masks.files[0],
                fmt::format("as a mask_asset it must have the art's size, {} x {}, not {} x {}", art.image->w,
                            art.image->h, frame.image->w, frame.image->h));
  }
  return frame.image;
}

/// A frame may have no shapes, but a group with none for any frame would pass for a sprite that never hits.
Shapes collider_shapes(const LookSource& source, const Frame& frame) {
  const std::string& name = source.appearance.collider.value();
  const fs::path file = hitbox_file_of(source.appearance.asset.path);
  const HitboxGroup& group = source.hitboxes.value().group(name, file);
  if (group.contains(frame.name)) return group.at(frame.name);
  const auto has_shapes = [&](const Frame& any) { return group.contains(any.name); };
  if (!group.empty() && std::ranges::none_of(source.asset->frames, has_shapes))
    throw Error(file, stale_frames(name, group, *source.asset).value());
  return {};
}

void place_frame(Look& look) {
  const Appearance& appearance = look.source.appearance;
  const Frame& frame = look.source.asset->frames.at(look.frame);
  const Transform transform{pivot_in(frame, appearance.pivot), appearance.flip_x, appearance.flip_y,
                            appearance.scale, appearance.rotation};
  const auto collision =
      look.source.mask_asset ? collision_image(*look.source.mask_asset, frame, look.frame) : frame.image;
  try {
    PlacedMask placed = place(collision->mask(look.source.threshold), transform);
    if (appearance.collider) {
      look.pixels =
          std::exchange(placed, rasterize(collider_shapes(look.source, frame), *frame.image, transform));
    }
    look.box = {placed.origin.x, placed.origin.y, placed.mask.width(), placed.mask.height()};
    look.mask = std::move(placed.mask);
  } catch (const std::length_error&) {
    throw Error(
        "scaled and rotated, it is over the limit of 16384 pixels a side, or of 2^25 pixels from its pivot");
  }
  look.transform = transform;
  look.placement = Placement(frame.image->w, frame.image->h, transform);

  look.tight = look.mask.bounds();
  look.collision = collision;
  look.art = frame.image;
}

std::shared_ptr<Look> build_look(LookSource source, std::optional<int> frame) {
  static std::atomic<std::uint64_t> last_id;
  auto look = std::make_shared<Look>();
  look->id = look->family = ++last_id;
  look->source = std::move(source);
  const LookSource& from = look->source;
  if (!from.asset || (!from.appearance.mask_asset.empty() && !from.mask_asset)) {
    look->error = from.load_error;
    return look;
  }
  look->error = failure_of([&] {
                  look->frame = frame ? *frame : chosen_frame(from.appearance, *from.asset);
                  place_frame(*look);
                }).value_or("");
  return look;
}

}  // namespace

LookSource source_of(const Appearance& appearance, const Rules& rules, AssetCache& assets) {
  const CachedAsset& art = assets.get(appearance.asset);
  LookSource source{appearance,   appearance.alpha_threshold.value_or(rules.alpha_threshold),
                    art.asset,    nullptr,
                    std::nullopt, art.error};
  if (appearance.collider)
    source.hitboxes = rules.hitboxes.contains(appearance.asset.path)
                          ? rules.hitboxes.at(appearance.asset.path)
                          : Hitboxes{};
  if (!appearance.mask_asset.empty()) {
    const CachedAsset& masks = assets.get(appearance.mask_ref());
    source.mask_asset = masks.asset;
    if (source.load_error.empty()) source.load_error = masks.error;
  }
  return source;
}

Color Look::color_at(Point local) const {
  const auto pixel = frame_pixel(local);
  return pixel && art ? art->at(pixel->x, pixel->y) : Color{};
}

int Look::alpha_at(Point local) const {
  if (pixels) return mask.get(local) ? 255 : 0;
  const auto pixel = frame_pixel(local);
  return pixel && collision ? collision->at(pixel->x, pixel->y).a : 0;
}

LookPtr make_look(LookSource source) { return build_look(std::move(source), std::nullopt); }

LookPtr other_frame(const Look& look, int frame) {
  const std::shared_ptr<Look> other = build_look(look.source, frame);
  other->family = look.family;
  return other;
}

}  // namespace hitlens::app
