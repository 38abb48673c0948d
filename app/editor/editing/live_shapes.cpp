#include "editor/editing/live_shapes.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <iterator>
#include <optional>

#include "art/hitboxes/polygons.hpp"
#include "base/key.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

std::uint64_t shapes_key(const Shapes& shapes) {
  const auto bits = [](double value) { return std::bit_cast<std::uint64_t>(value); };
  std::uint64_t key = 0;
  for (const Shape& shape : shapes) {
    key = key_of(key, shape.kind, bits(shape.radius), shape.points.size());
    for (const Vec2 point : shape_handles(shape)) key = key_of(key, bits(point.x), bits(point.y));
  }
  return key;
}

MeasuredShapes measure_shapes(const SpriteRaster& raster, Shapes shapes) {
  MeasuredShapes measured{std::move(shapes)};
  measured.misfit = misfit_of(rasterize(measured.shapes, *raster.art, raster.transform),
                              raster.pixels.value_or(PlacedMask{raster.mask(), raster.box.origin()}));
  for (const Shape& shape : measured.shapes) {
    stop_if_cancelled();
    if (!shape.round()) std::ranges::move(convex_pieces(shape), std::back_inserter(measured.convex));
  }
  for (std::size_t i = 0; i < measured.shapes.size(); ++i) {
    if (auto defects = defects_of(measured.shapes[i]); !defects.empty())
      measured.defects[i] = std::move(defects);
  }
  return measured;
}

}  // namespace

Answer<MeasuredShapes> live_shapes(Analyses& analyses, const Rules& rules, const HitboxTarget& target,
                                   const HitboxSettings& settings) {
  const FitRecipe& fit = settings.fit;
  const auto own = settings.previewing ? std::nullopt : std::optional(target.shapes(rules));
  const std::uint64_t subject =
      own ? shapes_key(*own)
          : key_of(fit.options.kind, fit.options.tolerance * 1000, fit.options.most_vertices, fit.combine);
  return analyses.ask({"Fitting"}, key_of(target.raster->id, subject), [&] {
    return Plan{area_of(target.raster->box) <= 128 * 128 && fit.combine == Combine::each,
                [raster = target.raster, own, fit](Progress&) {
                  return measure_shapes(*raster, own ? *own : fit_for(*raster, raster->frame, fit));
                }};
  });
}

std::vector<ShapeDefect> draft_defects(const HitboxTool& tool) {
  return tool.draft().size() < 3 ? std::vector<ShapeDefect>{} : defects_of({.points = tool.draft()});
}

Answer<UnreadOfSprite> live_unread_hitboxes(Analyses& analyses, const Rules& rules,
                                            const SpriteRaster& raster) {
  const AssetRef& ref = raster.source.appearance.asset;
  const Shared<Hitboxes> saved = rules.hitboxes_of(ref.path);
  const std::shared_ptr<const Asset>& asset = raster.source.asset;
  const auto key = key_of(std::hash<const Asset*>()(asset.get()), std::hash<const Hitboxes*>()(&*saved));
  return analyses.ask({"Looking for saved hitboxes"}, key, [&] {
    return Plan{false, [saved, asset, ref](Progress&) {
                  HitboxReader reader;
                  UnreadOfSprite found{saved, asset, all_unread_hitboxes(reader, *saved, *asset, ref)};
                  std::erase_if(found.lacking, [](const UnreadHitboxes& unread) {
                    return unread.kind != UnreadHitboxes::Kind::lacking;
                  });
                  return found;
                }};
  });
}

}  // namespace hitlens::app
