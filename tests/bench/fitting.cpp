// Refitting a large sprite, and hitlens's polygons beside those of the PhysicsEditor sample.
#include <fmt/core.h>

#include <set>

#include "art/hitboxes/fit.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "art/hitboxes/polygons.hpp"
#include "bench/harness.hpp"
#include "bench/shapes.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app::bench {
namespace {

/// Totals over the sample's polygon bodies. Without a tolerance, the sample's own shapes.
Sides sample_totals(std::optional<double> tolerance) {
  const fs::path folder = sample_folder() / "tiled/physicseditor";
  if (!fs::exists(folder)) return {.note = "skipped: the sample is absent"};
  std::size_t vertices = 0;
  std::size_t pieces = 0;
  std::int64_t wrong = 0;
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() != ".png") continue;
    const Asset asset = load_asset({entry.path()});
    ParseContext context{folder / "shapes.json"};
    Shapes shapes;
    if (json_file(context.file).at(entry.path().stem().string())["fixtures"].empty()) continue;
    for (const auto& [name, group] : import_hitboxes(context, asset).groups)
      std::ranges::copy(group.begin()->second, std::back_inserter(shapes));
    if (std::ranges::any_of(shapes, &Shape::round)) continue;
    const Mask mask = asset.frames[0].image->mask(128);
    if (tolerance) shapes = fit_shapes(mask, {.tolerance = *tolerance});
    std::set<Vec2> corners;
    for (const Shape& shape : shapes) {
      for (const Ring& piece : tolerance ? convex_pieces(shape) : std::vector<Ring>{shape.points}) {
        corners.insert(piece.begin(), piece.end());
        ++pieces;
      }
    }
    const Misfit misfit = misfit_of(shapes, mask);
    vertices += corners.size();
    wrong += misfit.missed.mask.count() + misfit.added.mask.count();
  }
  return {.note = fmt::format("{} vertices, {} convex pieces, {} wrong pixels", vertices, pieces, wrong)};
}

}  // namespace

void add_fitting_benchmarks() {
  for (const double tolerance : {1.0, 3.0}) {
    measure(fmt::format("refit 1024 px at tolerance {}", tolerance), [tolerance] {
      const Subjects& all = sprites_of(1024);
      return Sides{static_cast<int>(all.size()), [&all, tolerance] {
                     std::uint64_t sum = 0;
                     for (const Subject& subject : all) {
                       const Shapes shapes = fit_shapes(*subject.mask, {.tolerance = tolerance});
                       for (const Shape& shape : shapes) sum = digest(sum, convex_pieces(shape).size());
                       sum = digest(sum, misfit_of(shapes, *subject.mask).missed.mask.count());
                     }
                     return sum;
                   }};
    });
  }
  measure("sample, PhysicsEditor's shapes", [] { return sample_totals(std::nullopt); });
  for (const double tolerance : {1.0, 2.0, 3.0})
    measure(fmt::format("sample, fitted at tolerance {}", tolerance),
            [tolerance] { return sample_totals(tolerance); });
}

}  // namespace hitlens::app::bench
