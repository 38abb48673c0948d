#include "collision/sprite_raster.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "art/art_layers.hpp"
#include "art/hitboxes/own_hitboxes.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "collision/snapshot.hpp"
#include "level/roles/role_words.hpp"

namespace hitlens::app {
namespace {

/// The mask asset's only frame, else the one of the same name, else the one at the same index.
std::shared_ptr<const Image> collision_image(const Asset& masks, const Frame& art, int index) {
  const std::optional<int> named = masks.find_frame(art.name);
  const Frame& frame = masks.frames[named ? *named : masks.frames.size() == 1 ? 0 : masks.frame_index(index)];
  if (frame.image->rect() != art.image->rect()) {
    throw Error(masks.files[0],
                fmt::format("as a mask_asset it must have the art's size, {} x {}, not {} x {}", art.image->w,
                            art.image->h, frame.image->w, frame.image->h));
  }
  return frame.image;
}

/// A frame may have no shapes, but a group with none for any frame would pass for a sprite that never hits.
Shapes collider_shapes(const RasterSource& source, int frame) {
  if (source.appearance.shapes) return colliding_shapes(source.appearance);
  const std::string& name = source.appearance.collider.value();
  const fs::path file = hitbox_file_of(source.appearance.asset.path);
  const HitboxGroup& group = need_hitbox_group(*source.hitboxes, source.asset, name, file);
  if (const auto own = group.find(hitbox_key(source.asset, frame)); own != group.end()) return own->second;
  // Nearly always the first key names a frame, which spares a look at all the frames for each sprite.
  if (group.empty() || source.asset->find_frame(group.begin()->first)) return {};
  const auto has_shapes = [&](const std::string& key) { return group.contains(key); };
  if (std::ranges::none_of(hitbox_keys(*source.asset), has_shapes))
    throw Error(
        unread_hitboxes({{{name, group}}}, *source.asset, source.appearance.asset).at(0).diagnostic());
  return {};
}

void require_plain_level(const Appearance& appearance) {
  const auto refuse = [&](const char* cause) {
    throw Error(appearance.asset.path, std::string("is a level, ") + cause);
  };
  const bool is_turned = appearance.flip_x || appearance.flip_y || appearance.rotation != 0;
  if (appearance.tile_map && is_turned) refuse("which cannot be turned or flipped");
  if (!appearance.tile_map && (is_turned || appearance.scale != Vec2{1, 1}))
    refuse("which cannot be turned, flipped or scaled");
  if (appearance.pivot != Pivot{}) refuse("whose pivot is always the map's (0, 0)");
  if (appearance.animation || appearance.frame.value_or(0) != FrameRef(0)) refuse("which has no frames");
  if (!appearance.mask_asset.empty()) refuse("which takes no mask_asset");
  if (appearance.collider.value_or(solid_collider) != solid_collider)
    refuse(R"(whose collider is "solid" or "pixels")");
}

void place_level(SpriteRaster& raster) {
  const Appearance& appearance = raster.source.appearance;
  const std::shared_ptr<const Level>& level = raster.source.level_file->levels[0];
  require_plain_level(appearance);
  std::shared_ptr<const LevelMask> solid;
  if (appearance.backdrop) {
    solid = std::make_shared<const LevelMask>(level, Covers(level->layers.size()));
  } else if (appearance.by_pixels && !appearance.collider) {
    const auto is_tile_art = [](const LevelLayer& layer) { return layer.shown && layer.has_cells(); };
    solid = std::make_shared<const LevelMask>(level, is_tile_art, raster.source.threshold,
                                              LevelMask::Opacity::own);
  } else {
    raster.roles =
        std::make_shared<const LevelRoles>(level, RoleChoices{appearance.solid, raster.source.level_roles});
    solid =
        appearance.without_one_way ? raster.roles->mask_of(LevelRole::solid) : raster.roles->colliding_mask();
  }
  // A game draws all of a tile's art, also what reaches past the map.
  raster.box = united(level->states_solids ? level->extent : level->bounds, solid->bounds());
  raster.tight = solid->bounds().empty() ? Rect{} : solid->bounds().moved(-raster.box.origin());
  raster.solid = SolidPixels(std::move(solid));
}

void place_backdrop(SpriteRaster& raster) {
  const Frame& frame = raster.source.asset->frames.at(raster.frame);
  const Transform& transform = raster.transform = transform_of(raster.source.appearance, frame);
  const Vec2 size = vec_of({frame.image->w, frame.image->h});
  const auto reach = [](double pivot, double side, double scale) {
    return (std::abs(pivot) + side) * std::abs(scale);
  };
  if (length({reach(transform.pivot.x, size.x, transform.scale.x),
              reach(transform.pivot.y, size.y, transform.scale.y)}) > limits::coordinate)
    throw Error("scaled, it is over the limit of 2^24 pixels from its pivot for a backdrop");
  raster.placement =
      Placement(0, 0, {.pivot = transform.pivot, .scale = transform.scale, .rotation = transform.rotation});
  Shape corners{.points{{0, 0}, {size.x, 0}, size, {0, size.y}}};
  // 10 * 1.1 is a little over 11, and must not add a column.
  const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
  for (Vec2& corner : corners.points) {
    const Vec2 placed = raster.placement.to_placed(corner);
    corner = {tidy(placed.x), tidy(placed.y)};
  }
  raster.box = pixel_bounds({corners});
  raster.art = raster.collision = frame.image;
}

void place_frame(SpriteRaster& raster) {
  const Appearance& appearance = raster.source.appearance;
  const Frame& frame = raster.source.asset->frames.at(raster.frame);
  const Transform transform = transform_of(appearance, frame);
  const auto collision = raster.source.mask_asset
                             ? collision_image(*raster.source.mask_asset, frame, raster.frame)
                             : frame.image;
  try {
    PlacedMask placed = place(collision->mask(raster.source.threshold), transform);
    if (appearance.collider) {
      Shapes shapes = collider_shapes(raster.source, raster.frame);
      PlacedMask of_art = std::exchange(placed, rasterize(shapes, *frame.image, transform));
      if (!appearance.shapes) raster.pixels = std::move(of_art);
      raster.exact = std::make_shared<const ExactShapes>(
          std::move(shapes), Placement(frame.image->w, frame.image->h, transform));
    }
    raster.box = {placed.origin.x, placed.origin.y, placed.mask.width(), placed.mask.height()};
    raster.solid = SolidPixels(std::move(placed));
  } catch (const std::length_error&) {
    throw Error(
        "scaled and rotated, it is over the limit of 16384 pixels a side, or of 2^25 pixels from its pivot");
  }
  raster.transform = transform;
  raster.placement = Placement(frame.image->w, frame.image->h, transform);

  raster.tight = raster.mask().bounds();
  raster.collision = collision;
  raster.art = frame.image;
}

std::shared_ptr<SpriteRaster> build_raster(RasterSource source, std::optional<int> frame) {
  static std::atomic<std::uint64_t> last_id;
  auto raster = std::make_shared<SpriteRaster>();
  raster->id = raster->family = ++last_id;
  raster->source = std::move(source);
  const RasterSource& from = raster->source;
  const bool lacks_mask = from.asset && !from.appearance.mask_asset.empty() && !from.mask_asset;
  if (from.loaded() == nullptr || lacks_mask) {
    raster->error = from.load_error;
    return raster;
  }
  raster->error = failure_of([&] {
    check_layer_choice(from.appearance.asset.layers, from.loaded()->layers, from.appearance.asset.path);
    if (from.level_file) return place_level(*raster);
    raster->frame = raster->own_frame = frame ? *frame : chosen_frame(from.appearance, *from.asset);
    raster->is_backdrop() ? place_backdrop(*raster) : place_frame(*raster);
  });
  return raster;
}

}  // namespace

RasterSource source_of(const Appearance& appearance, const Rules& rules, AssetCache& assets) {
  const CachedAsset& art = assets.shown_by(appearance);
  const ArtSettings& project = assets.settings_of(appearance.asset);
  const int threshold = project.threshold_unless(rules.own_threshold());
  RasterSource source{
      appearance, appearance.alpha_threshold.value_or(threshold), art.asset, art.level_file, nullptr, {},
      art.error};
  project.complete(source.appearance.asset);
  if (source.level_file) source.level_roles = project.level_roles;
  if (appearance.collider) source.hitboxes = rules.hitboxes_of(appearance.asset.path);
  if (!appearance.mask_asset.empty()) {
    const CachedAsset& masks = assets.get(source.appearance.mask_ref());
    source.mask_asset = masks.asset;
    if (!source.load_error) source.load_error = masks.error;
    if (!source.load_error && masks.level_file)
      source.load_error = Diagnostic{{appearance.mask_asset}, "is a level, so it cannot be a mask_asset"};
  }
  return source;
}

Mask SolidPixels::window(Rect area) const {
  if (level() != nullptr) return level()->window(area);
  Mask part(area.w, area.h);
  part.draw(mask(), sprite().origin - area.origin());
  return part;
}

std::string SolidPixels::piece_at(Point pixel) const {
  const auto piece = level() != nullptr ? level()->piece_at(pixel) : std::nullopt;
  return piece ? piece->describe() : "";
}

int SpriteRaster::frame_index(const std::optional<FrameRef>& named) const {
  if (!named) return own_frame;
  if (source.asset) return source.asset->frame_index(*named);
  if (*named != FrameRef(0)) throw Error(source.appearance.asset.path, "is a level, which has no frames");
  return 0;
}

const std::vector<Diagnostic>& SpriteRaster::faults() const {
  static const std::vector<Diagnostic> none;
  return source.level_file ? source.level_file->levels[0]->faults : none;
}

std::optional<Diagnostic> SpriteRaster::lack_of_solids() const {
  if (!roles || roles->any_collides() || source.level_file->levels[0]->states_solids) return std::nullopt;
  return nothing_is_solid(*roles).diagnostic();
}

std::optional<Point> SpriteRaster::frame_pixel(Point local) const {
  if (!is_backdrop() || !art) return placement.frame_pixel(local + box.origin());
  const Point pixel = pixel_at(placement.to_frame(centre_of(local + box.origin())));
  if (!art->rect().contains(pixel)) return std::nullopt;
  return Point{transform.flip_x ? art->w - 1 - pixel.x : pixel.x,
               transform.flip_y ? art->h - 1 - pixel.y : pixel.y};
}

Color SpriteRaster::color_at(Point local) const {
  if (const LevelMask* level = solid.level())
    return draw_level(level->level(), {pixel_rect(local + box.origin())}).at(0, 0);
  const auto pixel = frame_pixel(local);
  return pixel && art ? art->at(pixel->x, pixel->y) : Color{};
}

int SpriteRaster::alpha_at(Point local) const {
  if (const LevelMask* level = solid.level()) return level->alpha_at(local + box.origin());
  if (exact) return mask().get(local) ? 255 : 0;
  const auto pixel = frame_pixel(local);
  return pixel && collision ? collision->at(pixel->x, pixel->y).a : 0;
}

RasterPtr make_raster(RasterSource source) { return build_raster(std::move(source), std::nullopt); }

RasterPtr other_frame(const SpriteRaster& raster, int frame) {
  const std::shared_ptr<SpriteRaster> other = build_raster(raster.source, frame);
  other->family = raster.family;
  other->own_frame = raster.own_frame;
  return other;
}

}  // namespace hitlens::app
