// JSON for Box2D: convex pieces and circles, in metres from the pivot.
#include <fmt/core.h>

#include <cmath>

#include "art/hitboxes/export/export.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The pieces of one fixture that could not be written as they are.
struct Box2DChanges {
  int too_small = 0;
  int reshaped = 0;
  // In square metres.
  double left_out = 0;
  double lost = 0;
  double added = 0;

  void count(const Box2DPiece& piece) {
    (piece.ring.empty() ? left_out : lost) += piece.lost;
    added += piece.added;
    if (piece.ring.empty() || piece.lost > 0 || piece.added > 0)
      ++(piece.ring.empty() ? too_small : reshaped);
  }

  void warn(const Fixture& fixture, const ShapeExport& job, std::vector<std::string>& warnings) const {
    const auto in_pixels = [&](double area) {
      return number_text(area * std::pow(job.pixels_per_metre / job.scale, 2));
    };
    const auto say = [&](int pieces, const std::string& what) {
      if (pieces == 0) return;
      warnings.push_back(
          fmt::format("frame {}, group {}: {} {}; use fewer pixels a metre or a higher tolerance",
                      in_quotes(fixture.key), in_quotes(fixture.group), counted(pieces, "piece"), what));
    };
    say(too_small,
        fmt::format("too small for Box2D, and not written (area lost: {} px)", in_pixels(left_out)));
    say(reshaped, fmt::format("reshaped, as Box2D would weld vertices (area lost: {} px, added: {} px)",
                              in_pixels(lost), in_pixels(added)));
  }
};

Json box2d_entry(AssetShapes& shapes, const Fixture& fixture, const ShapeExport& job) {
  const auto in_metres = [&](Vec2 p) {
    p = p - fixture.pivot.value_or(Vec2{});
    return Vec2{p.x / job.pixels_per_metre, (job.y_up ? -p.y : p.y) / job.pixels_per_metre};
  };
  Json entry = frame_entry(shapes, fixture);
  for (const char* list : {"polygons", "circles"}) entry[list] = Json::array();
  Box2DChanges changes;
  for (Ring piece : fixture.convex) {
    for (Vec2& point : piece) point = in_metres(point);
    if (job.y_up) std::ranges::reverse(piece);  // Box2D wants a positive area.
    const Box2DPiece kept = box2d_piece(std::move(piece));
    if (!kept.ring.empty()) entry["polygons"].push_back(json_of(kept.ring));
    changes.count(kept);
  }
  for (const Shape& circle : fixture.circles)
    entry["circles"].push_back(
        {{"center", json_of(in_metres(circle.points[0]))}, {"radius", circle.radius / job.pixels_per_metre}});
  changes.warn(fixture, job, shapes.warnings);
  entry["too_small"] = changes.too_small;
  return entry;
}

}  // namespace

void write_box2d_json_head(JsonWriter& json, const ShapeExport& job) {
  json.fields({{"format", "hitlens-box2d"},
               {"version", 1},
               {"pixels_per_metre", json_of(job.pixels_per_metre)},
               {"y_up", job.y_up}});
  if (job.scale != 1) json.field("scale", json_of(job.scale));
}

void write_box2d_json(std::ostream& out, ShapeExport& job) {
  JsonWriter json(out);
  write_box2d_json_head(json, job);
  json.open_list("frames");
  while (AssetShapes* shapes = job.next_asset()) {
    for (const Fixture& fixture : shapes->fixtures) json.item(box2d_entry(*shapes, fixture, job));
  }
  json.close_list();
  json.finish();
}

}  // namespace hitlens::app
