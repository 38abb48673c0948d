// hitlens's own JSON: each shape as it is, its convex pieces, and how far they are from the art.
#include "art/hitboxes/export/export.hpp"

namespace hitlens::app {
namespace {

Json plain_entry(const AssetShapes& shapes, const Fixture& fixture) {
  Json entry = frame_entry(shapes, fixture);
  entry["missed_pixels"] = fixture.missed_pixels;
  entry["added_pixels"] = fixture.added_pixels;
  entry["pivot"] = json_of(fixture.pivot);
  for (const char* list : {"polygons", "convex", "circles", "capsules"}) entry[list] = Json::array();
  for (const Shape& shape : fixture.shapes) {
    if (shape.round()) {
      Json round = json_of(shape);
      round.erase("type");
      entry[shape.kind == Shape::Kind::circle ? "circles" : "capsules"].push_back(round);
      continue;
    }
    entry["polygons"].push_back(
        {{"outer", json_of(shape.outline())}, {"holes", json_of(shape).value("holes", Json::array())}});
  }
  for (const Ring& piece : fixture.convex) entry["convex"].push_back(json_of(piece));
  return entry;
}

}  // namespace

void write_plain_json_head(JsonWriter& json, const ShapeExport& job) {
  json.fields({{"format", "hitlens-shapes"}, {"version", 1}, {"alpha_threshold", job.threshold}});
  if (job.scale != 1) json.field("scale", json_of(job.scale));
}

void write_plain_json(std::ostream& out, ShapeExport& job) {
  JsonWriter json(out);
  write_plain_json_head(json, job);
  json.open_list("frames");
  while (const AssetShapes* shapes = job.next_asset()) {
    for (const Fixture& fixture : shapes->fixtures) {
      Json entry = plain_entry(*shapes, fixture);
      if (shapes->threshold != job.threshold) entry["alpha_threshold"] = shapes->threshold;
      json.item(entry);
    }
  }
  json.close_list();
  json.finish();
}

}  // namespace hitlens::app
