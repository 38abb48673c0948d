#include "art/hitboxes/defects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "art/hitboxes/own_hitboxes.hpp"
#include "art/hitboxes/polygons.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

ShapeDefect defect_at(const std::string& subject, const char* fault, Vec2 at) {
  return {at, fmt::format("{} {} at ({}, {})", subject, fault, number_text(at.x), number_text(at.y))};
}

/// Not the same as a signed area of 0, which the two halves of a bow tie also add up to.
bool lies_on_one_line(const Ring& ring) {
  const Vec2 along =
      *std::ranges::max_element(ring, {}, [&](Vec2 p) { return length(p - ring[0]); }) - ring[0];
  return std::ranges::all_of(
      ring, [&](Vec2 p) { return std::abs(cross(p - ring[0], along)) <= 1e-9 * length(along); });
}

std::optional<Vec2> repeated_vertex(Ring ring) {
  std::sort(ring.begin(), ring.end());
  const auto twice = std::adjacent_find(ring.begin(), ring.end());
  return twice == ring.end() ? std::nullopt : std::optional(*twice);
}

/// Gives whether the ring encloses one area, so that it makes sense to compare it with the others.
bool add_ring_defects(const Ring& ring, const std::string& subject, std::vector<ShapeDefect>& defects) {
  if (ring.empty()) return false;
  if (lies_on_one_line(ring)) {
    defects.push_back(defect_at(subject, "has no area", ring[0]));
    return false;
  }
  const auto repeated = repeated_vertex(ring);
  if (repeated) defects.push_back(defect_at(subject, "repeats its vertex", *repeated));
  const auto fault = ring.size() > 3 ? ring_fault({.points = ring}) : std::nullopt;
  if (!fault) return true;
  const bool crosses = fault->kind == RingFault::Kind::crossing;
  if (crosses || fault->at != repeated)
    defects.push_back(
        defect_at(subject, crosses ? "crosses itself" : "touches or crosses itself", fault->at));
  return false;
}

std::vector<ShapeDefect> polygon_defects(const Shape& polygon) {
  std::vector<ShapeDefect> defects;
  bool simple = add_ring_defects(polygon.points, "the polygon", defects);
  for (std::size_t i = 0; i < polygon.holes.size(); ++i)
    simple = add_ring_defects(polygon.holes[i], fmt::format("hole {}", i + 1), defects) && simple;
  if (const auto fault = simple && !polygon.holes.empty() ? ring_fault(polygon) : std::nullopt) {
    const char* what = fault->kind == RingFault::Kind::hole_outside   ? "lies outside the polygon"
                       : fault->kind == RingFault::Kind::hole_in_hole ? "lies in another hole"
                                                                      : "crosses another ring";
    defects.push_back(defect_at("a hole", what, fault->at));
  }
  return defects;
}

void add_group_warnings(const std::string& name, const HitboxGroup& group, const fs::path& file,
                        std::vector<Diagnostic>& warnings) {
  // An engine's collider is on every frame of its sprite, and so is a shape that was copied to all.
  std::map<std::pair<std::size_t, std::string>, std::vector<const std::string*>> frames_by_defect;
  for (const auto& [frame, shapes] : group) {
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      for (ShapeDefect& defect : defects_of(shapes[i]))
        frames_by_defect[{i, std::move(defect.text)}].push_back(&frame);
    }
  }
  for (const auto& [defect, frames] : frames_by_defect) {
    const std::string others = frames.size() > 1 ? fmt::format(" and {} more", frames.size() - 1) : "";
    const std::string place = fmt::format("group {}, frame {}{}, shape {}", in_quotes(name),
                                          in_quotes(*frames[0]), others, defect.first + 1);
    warnings.push_back({{file, place}, defect.second});
  }
}

}  // namespace

std::vector<ShapeDefect> defects_of(const Shape& shape) {
  if (shape.kind == Shape::Kind::polygon) return polygon_defects(shape);
  const Vec2 size = shape.points.back() - shape.points.front();
  if (shape.round() ? shape.radius > 0 : size.x != 0 && size.y != 0) return {};
  constexpr const char* subjects[] = {"the rectangle", "the circle", "the capsule"};  // As in Shape::Kind.
  return {defect_at(subjects[static_cast<int>(shape.kind)], "has no area", shape.points[0])};
}

std::vector<Diagnostic> defect_warnings(const Hitboxes& hitboxes, const fs::path& file) {
  std::vector<Diagnostic> warnings;
  for (const auto& [name, group] : hitboxes.groups) add_group_warnings(name, group, file, warnings);
  return warnings;
}

std::vector<Diagnostic> own_defect_warnings(const Hitboxes& saved,
                                            const std::shared_ptr<const Asset>& asset) {
  std::vector<Diagnostic> warnings;
  for (const auto& [name, group] : own_hitboxes(asset).groups) {
    if (!saved.groups.contains(name)) add_group_warnings(name, group, asset->files.at(0), warnings);
  }
  return warnings;
}

}  // namespace hitlens::app
