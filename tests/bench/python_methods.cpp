// The mask operations that pygame has only as Python methods. Its times include the interpreter's call.
#include <fmt/core.h>

#include <hitlens/shape.hpp>

#include "bench/harness.hpp"
#include "bench/python.hpp"

namespace hitlens::app::bench {
namespace {

/// `ours` gives a whole number for the subject at an index. `theirs` is the timed expression, in `surface`
/// and its `mask`, and `as_number` makes the same number of its `result`.
template <class Ours>
Sides method_sides(const Subjects& all, const std::string& theirs, const std::string& as_number,
                   const Ours& ours) {
  // Enough turns that compiling Python's loop does not show.
  const int turns = std::max(1, 4096 / all[0].grid.w * 16 / all[0].grid.w);
  const std::string job = new_python_name();
  run_python(fmt::format("{} = [(surface, from_surface(surface)) for surface in {}] * {}", job,
                         python_surfaces(all), turns));
  const auto sum = [&all, ours, turns] {
    std::uint64_t total = 0;
    for (std::size_t i = 0; i < all.size() * turns; ++i) total += ours(i % all.size());
    return total;
  };
  return {static_cast<int>(all.size()) * turns, [=] { return std::uint64_t{sum() > 0}; },
          [=] {
            run_python(fmt::format("for surface, mask in {}: {}", job, theirs));
            return std::uint64_t{1};
          },
          [=] {
            return python_holds(fmt::format("sum({} for result in ({} for surface, mask in {})) == {}",
                                            as_number, theirs, job, sum()));
          }};
}

Sides from_rgba_sides(const Subjects& all) {
  const auto images = std::make_shared<std::vector<std::vector<std::uint8_t>>>();
  for (const Subject& subject : all) {
    std::vector<std::uint8_t>& rgba = images->emplace_back(subject.grid.alpha.size() * 4);
    for (std::size_t i = 0; i < subject.grid.alpha.size(); ++i) rgba[i * 4 + 3] = subject.grid.alpha[i];
  }
  return method_sides(all, "from_surface(surface)", "result.count()",
                      [images, side = all[0].grid.w](std::size_t i) {
                        return Mask::from_rgba((*images)[i], side, side, std::size_t{4} * side).count();
                      });
}

Sides centroid_sides(const Subjects& all) {
  return method_sides(all, "mask.centroid()", "result[0] + result[1]", [&all](std::size_t i) {
    // pygame takes the pixels' corners, and rounds down.
    const Vec2 centre = centroid(*all[i].mask).value();
    return static_cast<int>(centre.x - 0.5) + static_cast<int>(centre.y - 0.5);
  });
}

/// pygame has no one box for a mask. Its users join the boxes of the connected parts, which is more work.
Sides bounds_sides(const Subjects& all) {
  return method_sides(all, "mask.get_bounding_rects()", "sum(result[0].unionall(result).size)",
                      [&all](std::size_t i) {
                        const Rect box = all[i].mask->bounds();
                        return box.w + box.h;
                      });
}

Sides component_sides(const Subjects& all) {
  return method_sides(all, "mask.connected_components()", "len(result)",
                      [&all](std::size_t i) { return components(*all[i].mask).size(); });
}

}  // namespace

void add_python_method_benchmarks() {
  for (const auto& [name, prepare] : {std::pair{"from_rgba", &from_rgba_sides},
                                      {"centroid", &centroid_sides},
                                      {"bounds", &bounds_sides},
                                      {"components as masks", &component_sides}}) {
    for (const int side : {16, 32, 64, 256, 1024})
      measure(fmt::format("{}, {} px", name, side),
              [side, make = prepare] { return make(sprites_of(side)); });
  }
}

}  // namespace hitlens::app::bench
