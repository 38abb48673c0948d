#include "art/formats/atlas/mesh.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "art/formats/atlas/entries.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/vec.hpp"

namespace hitlens::app {
namespace {

/// Where the vertices put the crop's corner, if they agree about that to within a pixel.
std::optional<Point> offset_by_vertices(const Region& region, const WrittenMesh& mesh) {
  if (mesh.on_sheet.size() != mesh.vertices.size()) return std::nullopt;
  const auto offset_at = [&](std::size_t i) {
    const Vec2 stored{mesh.on_sheet[i] - region.crop.x, mesh.on_sheet[i + 1] - region.crop.y};
    const Vec2 upright = region.stored == Stored::upright ? stored : Vec2{stored.y, region.crop.h - stored.x};
    return Vec2{mesh.vertices[i], mesh.vertices[i + 1]} - upright;
  };
  for (std::size_t i = 2; i < mesh.vertices.size(); i += 2) {
    if (length(offset_at(i) - offset_at(0)) > 1.5) return std::nullopt;
  }
  return rounded(offset_at(0));
}

/// The first of `count` pixels whose centre is at or past `edge`.
int first_centre_from(double edge, int count) {
  return static_cast<int>(std::clamp(std::ceil(edge - 0.5), 0.0, 1.0 * count));
}

/// Two triangles that share an edge both go down it, so they get the same number and leave no gap.
double edge_x_at(Vec2 top, Vec2 bottom, double y) {
  return top.x + (y - top.y) * (bottom.x - top.x) / (bottom.y - top.y);
}

}  // namespace

void set_mesh(Region& region, const WrittenMesh& mesh, PlacedBy placed_by, ParseContext& context) {
  if (mesh.triangles.empty()) return;
  if (mesh.vertices.size() % 2 != 0 || mesh.triangles.size() % 3 != 0)
    throw Error("its mesh needs two numbers for each vertex and three for each triangle");
  const auto count = std::ssize(mesh.vertices) / 2;
  for (const double index : mesh.triangles) {
    if (index < 0 || index >= static_cast<double>(count) || index != std::floor(index)) {
      throw Error("its triangles name vertex " + number_text(index) + ", but it has " +
                  std::to_string(count));
    }
    const auto at = 2 * static_cast<std::size_t>(index);
    region.mesh.push_back({mesh.vertices[at], mesh.vertices[at + 1]});
  }
  if (mesh.on_sheet.empty()) return;
  const auto offset = offset_by_vertices(region, mesh);
  if (!offset) {
    context.warn(place_of(region),
                 "its vertices and its verticesUV are different shapes; the vertices count");
  } else if (placed_by == PlacedBy::vertices) {
    region.offset = *offset;
  } else {
    for (Vec2& corner : region.mesh) corner = corner + vec_of(region.offset - *offset);
  }
}

Image MeshCutter::inside(const Image& frame, const std::vector<Vec2>& mesh) {
  constexpr int row_cost = 16;  // Finding a row's ends takes about as long as copying this many pixels.
  Image kept(frame.w, frame.h);
  for (std::size_t i = 0; i + 2 < mesh.size(); i += 3) {
    std::array corners{mesh[i], mesh[i + 1], mesh[i + 2]};
    std::ranges::sort(corners, {}, &Vec2::y);
    const auto [top, middle, bottom] = corners;
    const int end = first_centre_from(bottom.y, frame.h);
    for (int y = first_centre_from(top.y, frame.h); y < end; ++y) {
      const double centre = y + 0.5;
      if (centre < top.y || centre >= bottom.y) continue;  // Only rounding gets here.
      const double a = edge_x_at(top, bottom, centre);
      const double b = centre < middle.y ? edge_x_at(top, middle, centre) : edge_x_at(middle, bottom, centre);
      const int left = first_centre_from(std::min(a, b), frame.w);
      const int width = first_centre_from(std::max(a, b), frame.w) - left;
      if (width > 0) std::copy_n(&frame.at(left, y), width, &kept.at(left, y));
      work_ += row_cost + width;
    }
    if (work_ > 4 * limits::asset_pixels)
      throw OverLimit(file_, "its triangles together cover more pixels than the limit of 2^30");
  }
  return kept;
}

}  // namespace hitlens::app
