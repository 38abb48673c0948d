#include "art/formats/atlas/json_frame.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

#include "art/formats/atlas/entries.hpp"
#include "art/formats/atlas/mesh.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A fraction is rounded down, as in PixiJS.
int whole(JsonObject& object, std::string_view key) {
  return static_cast<int>(std::floor(object.need(key).number(-limits::coordinate, limits::coordinate)));
}

/// JavaScript takes any number but 0 for true.
bool json_flag(const std::optional<JsonValue>& field, bool fallback) {
  if (!field) return fallback;
  const auto number = number_in(field->json());
  return number ? *number != 0 : field->boolean();
}

/// Sets the region's offset and size. Gives its corner in the sprite if it is a cell of Aseprite's split
/// grid.
Point read_trim(Region& region, JsonObject& entry, Packer packer) {
  const auto source = entry.find("sourceSize");
  const auto trim = entry.find("spriteSourceSize");
  std::optional<Point> stated;
  if (trim) {
    region.offset = read_json_pair(*trim, "x", "y");
    if (JsonObject box(*trim); box.find("w") && box.find("h")) stated = read_json_pair(*trim, "w", "h");
  }
  // Aseprite counts its inner padding in the frame's size, on both sides.
  const int extra = stated && packer <= Packer::aseprite ? region.crop.w - stated->x : 0;
  if (extra > 0 && extra % 2 == 0 && region.crop.h - stated->y == extra)
    region.crop = inflated(region.crop, -extra / 2);
  const Point cut{region.crop.w, region.crop.h};
  region.size = source ? read_json_pair(*source, "w", "h") : region.offset + cut;

  ParseContext& context = entry.self().context();
  const bool is_trimmed = json_flag(entry.find("trimmed"), true);
  if (!is_trimmed && (region.offset != Point{} || region.size != cut) && !region.crop.empty()) {
    context.warn(place_of(region),
                 R"(its sizes say that it is trimmed, but "trimmed" is false, which counts)");
    region.offset = {};
    region.size = cut;
  } else if (stated && *stated != cut && !region.crop.empty() &&
             (packer != Packer::whole_size_in_trim || *stated != region.size)) {
    context.warn(place_of(region),
                 fmt::format("it is {} x {}, but its trim says {} x {}", cut.x, cut.y, stated->x, stated->y));
  }
  const bool wholly_outside = region.offset.x >= cut.x || region.offset.y >= cut.y;
  const bool is_cell =
      region.size == cut && (packer == Packer::aseprite || (packer == Packer::unnamed && wholly_outside));
  return is_cell ? std::exchange(region.offset, {}) : Point{};
}

/// The numbers of a list, or of a list of lists.
std::vector<double> flat_numbers(const std::optional<JsonValue>& list) {
  std::vector<double> numbers;
  for (const JsonValue& item : list ? list->items() : std::vector<JsonValue>{}) {
    for (const JsonValue& number : item.json().is_array() ? item.items() : std::vector{item})
      numbers.push_back(number.number(-limits::coordinate, limits::coordinate));
  }
  return numbers;
}

/// The keys that are optional.
void read_pivot_and_duration(Region& region, JsonObject& entry) {
  const auto anchor = entry.find("anchor");
  const auto pivot = entry.find("pivot");
  const auto duration = entry.find("duration");
  ParseContext& context = entry.self().context();
  skip_if_bad(context, place_of(region), [&] {
    if (!anchor && !pivot) return;
    JsonObject point(anchor ? *anchor : *pivot);
    region.frame.pivot = pivot_in_pixels(
        {point.need("x").number(-1000, 1000), point.need("y").number(-1000, 1000)}, region.size);
  });
  skip_if_bad(context, place_of(region), [&] {
    if (duration) region.frame.duration_ms = static_cast<int>(std::lround(duration->number(0, 1e9)));
  });
}

}  // namespace

Packer packer_of(const std::optional<JsonValue>& app) {
  if (!app || !app->json().is_string()) return Packer::unnamed;
  const auto is = [&](std::string_view name) { return contains_ignoring_case(app->text(), name); };
  if (is("aseprite") || is("libresprite")) return Packer::aseprite;
  return is("adobe") || is("shoebox") ? Packer::whole_size_in_trim : Packer::other;
}

Point read_json_pair(const JsonValue& field, std::string_view first, std::string_view second) {
  JsonObject pair(field);
  return {whole(pair, first), whole(pair, second)};
}

Rect read_json_rect(const JsonValue& field) {
  JsonObject rect(field);
  return {whole(rect, "x"), whole(rect, "y"), whole(rect, "w"), whole(rect, "h")};
}

Point read_json_frame(Region& region, JsonObject entry, Packer packer) {
  if (const auto field = entry.find("filename"))
    region.frame.name = number_in(field->json()) ? compact_json(field->json()) : field->text();
  region.crop = read_json_rect(entry.need("frame"));
  if (json_flag(entry.find("rotated"), false)) region.stored = Stored::clockwise;
  const Point cell = read_trim(region, entry, packer);
  set_mesh(region,
           {flat_numbers(entry.find("vertices")), flat_numbers(entry.find("verticesUV")),
            flat_numbers(entry.find("triangles"))},
           PlacedBy::trim, entry.self().context());
  read_pivot_and_duration(region, entry);
  entry.unknown();  // For its warnings about misspelt keys.
  return cell;
}

}  // namespace hitlens::app
