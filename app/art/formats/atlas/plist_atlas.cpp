#include "art/formats/atlas/plist.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "art/formats/atlas/entries.hpp"
#include "art/formats/atlas/mesh.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

double plist_number(const PlistValue& entry, std::string_view key) {
  return entry[key] ? numbers_in_text(entry[key].text(), key, 1)[0] : 0;
}

Vec2 plist_pair(const PlistValue& entry, std::string_view key) {
  if (entry[key].text().empty()) return {};
  const std::vector<double> v = numbers_in_text(entry[key].text(), key, 2);
  return {v[0], v[1]};
}

Point without_fractions(Vec2 v) { return {static_cast<int>(v.x), static_cast<int>(v.y)}; }

Rect plist_rect(const PlistValue& entry, std::string_view key) {
  const std::vector<double> v = numbers_in_text(entry[key].text(), key, 4);
  return {static_cast<int>(v[0]), static_cast<int>(v[1]), static_cast<int>(v[2]), static_cast<int>(v[3])};
}

// Each of the three layouts sets the crop and the size, and gives the offset as it is written.

Vec2 read_plist_format_0(Region& region, const PlistValue& entry) {
  if (!entry["width"] || !entry["height"])
    throw Error("it has no textureRect, no frame, and no width and height");
  const auto whole = [&](std::string_view key) { return static_cast<int>(plist_number(entry, key)); };
  region.crop = {whole("x"), whole("y"), whole("width"), whole("height")};
  region.size = {std::abs(whole("originalWidth")), std::abs(whole("originalHeight"))};
  return {plist_number(entry, "offsetX"), plist_number(entry, "offsetY")};
}

Vec2 read_plist_format_2(Region& region, const PlistValue& entry, bool may_rotate, ParseContext& context) {
  region.crop = plist_rect(entry, "frame");
  region.size = without_fractions(plist_pair(entry, "sourceSize"));
  if (entry["rotated"].is_true()) {
    if (may_rotate) region.stored = Stored::clockwise;
    if (!may_rotate) context.warn(place_of(region), "it says that it is rotated, which format 1 ignores");
  }
  return plist_pair(entry, "offset");
}

Vec2 read_plist_format_3(Region& region, const PlistValue& entry, ParseContext& context) {
  const Rect rect = plist_rect(entry, "textureRect");
  const bool rotated = entry["textureRotated"].is_true();
  const Point cut =
      entry["spriteSize"] ? without_fractions(plist_pair(entry, "spriteSize")) : Point{rect.w, rect.h};
  if (cut != Point{rect.w, rect.h} && (!rotated || cut != Point{rect.h, rect.w})) {
    context.warn(place_of(region),
                 fmt::format("its textureRect is {} x {}, but its spriteSize, which counts, is {} x {}",
                             rect.w, rect.h, cut.x, cut.y));
  }
  region.crop = {rect.x, rect.y, cut.x, cut.y};
  region.size = without_fractions(plist_pair(entry, "spriteSourceSize"));
  if (rotated) region.stored = Stored::clockwise;
  return plist_pair(entry, "spriteOffset");
}

/// The offset runs from the frame's centre to the crop's, with y up. Packers round it, so that the crop may
/// land between two pixels. Then sourceColorRect, which Cocos does not read, says which was meant.
void place_plist_crop(Region& region, Vec2 offset, const PlistValue& entry, ParseContext& context) {
  const Vec2 exact{(region.size.x - region.crop.w) / 2.0 + offset.x,
                   (region.size.y - region.crop.h) / 2.0 - offset.y};
  region.offset = {static_cast<int>(std::floor(exact.x)), static_cast<int>(std::ceil(exact.y))};
  Rect colour;
  if (!entry["sourceColorRect"] || failure_of([&] { colour = plist_rect(entry, "sourceColorRect"); })) return;
  if (std::abs(colour.x - exact.x) < 1 && std::abs(colour.y - exact.y) < 1) {
    region.offset = {colour.x, colour.y};
  } else if (!region.crop.empty()) {
    context.warn(
        place_of(region),
        fmt::format("its sourceColorRect starts at ({}, {}), but its offset, which counts, gives ({}, {})",
                    colour.x, colour.y, number_text(exact.x), number_text(exact.y)));
  }
}

void read_plist_frame(Region& region, const PlistValue& entry, int format, ParseContext& context) {
  const Vec2 offset = entry["textureRect"] ? read_plist_format_3(region, entry, context)
                      : entry["frame"]     ? read_plist_format_2(region, entry, format != 1, context)
                                           : read_plist_format_0(region, entry);
  if (region.size == Point{}) region.size = {region.crop.w, region.crop.h};
  place_plist_crop(region, offset, entry, context);
  const auto list = [&](std::string_view key) { return numbers_in_text(entry[key].text(), key); };
  set_mesh(region, {list("vertices"), list("verticesUV"), list("triangles")}, PlacedBy::vertices, context);
  skip_if_bad(context, place_of(region), [&] {
    if (entry["anchor"].text().empty()) return;
    const Vec2 anchor = plist_pair(entry, "anchor");
    region.frame.pivot = pivot_in_pixels({anchor.x, 1 - anchor.y}, region.size);
  });
}

int plist_format(const PlistValue& top, const fs::path& file) {
  const std::string written = top["metadata"]["format"].text();
  const double format = written.empty() ? 0 : parse_number(written).value_or(-1);
  if (format < 0 || format > 3)
    throw Error(file, "metadata.format", "must be 0, 1, 2 or 3, not " + in_quotes(written));
  return static_cast<int>(format);
}

}  // namespace

bool is_plist_atlas(const PlistValue& top) { return top["frames"].is_dictionary(); }

std::string plist_page(const PlistValue& top) {
  const PlistValue metadata = top["metadata"];
  return std::string(
      trimmed(metadata[metadata["textureFileName"] ? "textureFileName" : "realTextureFileName"].text()));
}

Region& copy_region(AtlasPlan& plan, std::size_t index, std::int64_t& copied, const fs::path& file) {
  check_image_size(file, 1, 1, std::ssize(plan.regions) + 1);
  Region copy = plan.regions[index];
  copied += std::ssize(copy.mesh) + std::ssize(copy.frame.name) / 32;
  if (copied > limits::annotated_frames)
    throw OverLimit(file, "its repeated frames have more corners than the limit of 2^22");
  return plan.regions.emplace_back(std::move(copy));
}

AtlasPlan read_plist_atlas(const PlistValue& top, ParseContext& context) {
  const int format = plist_format(top, context.file);
  const auto entries = top["frames"].members();
  check_image_size(context.file, 1, 1, std::ssize(entries));
  AtlasPlan plan{{plist_page(top)}};
  std::set<std::string> names;
  for (const auto& entry : entries) {
    names.insert(entry.first);
    add_region(plan, entry.first, context,
               [&](Region& region) { read_plist_frame(region, entry.second, format, context); });
  }
  std::int64_t copied = 0;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    for (const PlistValue& alias : entries[i].second["aliases"].items()) {
      if (!alias.text().empty() && names.insert(alias.text()).second)
        copy_region(plan, i, copied, context.file).frame.name = alias.text();
    }
  }
  plan.animations = numbered_animations(plan.regions);
  return plan;
}

}  // namespace hitlens::app
