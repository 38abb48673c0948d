// The TextureAtlas XML of Starling, Sparrow and Kenney, and TexturePacker's generic XML.
#include <algorithm>
#include <map>

#include "art/formats/atlas/atlas.hpp"
#include "art/formats/atlas/entries.hpp"
#include "art/formats/atlas/mesh.hpp"
#include "base/text.hpp"
#include "io/xml.hpp"

namespace hitlens::app {
namespace {

/// One frame's element. Its errors have no line, which takes a pass over the file to find: the frame's name
/// is their place.
struct XmlEntry {
  pugi::xml_node node;

  [[nodiscard]] bool has(std::string_view key) const { return !XmlFile::text(node, key).empty(); }
  [[nodiscard]] double need(std::string_view key) const {
    return numbers_in_text(XmlFile::text(node, key), key, 1)[0];
  }
  [[nodiscard]] double number(std::string_view key) const { return has(key) ? need(key) : 0; }
  /// A fraction is dropped, as in HaxeFlixel and Phaser.
  [[nodiscard]] Point point(std::string_view x, std::string_view y) const {
    return {static_cast<int>(number(x)), static_cast<int>(number(y))};
  }
  [[nodiscard]] bool flag(const std::string& key) const {
    const std::string word = lower_case(trimmed(XmlFile::text(node, key)));
    if (word == "true" || word == "1" || word == "y") return true;
    if (word.empty() || word == "false" || word == "0" || word == "n") return false;
    throw Error(key + " must be true or false, not " + in_quotes(word));
  }
  [[nodiscard]] std::vector<double> list(std::string_view child) const {
    const auto found = XmlFile::children(node, child);
    return numbers_in_text(found.empty() ? "" : found[0].child_value(), child);
  }
};

/// Both dialects give the size as it is on the sheet.
void read_xml_crop(Region& region, XmlEntry entry, bool rotated) {
  const bool is_short = !entry.has("width") && entry.has("w");
  const Point corner = entry.point("x", "y");
  region.crop = {corner.x, corner.y, static_cast<int>(entry.need(is_short ? "w" : "width")),
                 static_cast<int>(entry.need(is_short ? "h" : "height"))};
  if (rotated) {
    region.stored = Stored::clockwise;
    std::swap(region.crop.w, region.crop.h);
  }
  region.size = {region.crop.w, region.crop.h};
}

/// As in Starling, an offset counts only with a size.
void set_xml_trim(Region& region, Point offset, Point size, ParseContext& context) {
  if (size.x > 0 && size.y > 0) {
    region.offset = offset;
    region.size = size;
  } else if ((offset != Point{} || size != Point{}) && !region.crop.empty()) {
    context.warn(place_of(region), "its trim gives the whole frame no size, and has no effect");
  }
}

void read_subtexture(Region& region, XmlEntry entry, ParseContext& context) {
  static const std::vector<std::string> known{
      "name",   "x",          "y",           "width",  "height", "rotated", "frameX", "frameY",
      "pivotX", "frameWidth", "frameHeight", "pivotY", "flipX",  "flipY",   "w",      "h"};
  for (const pugi::xml_attribute attribute : entry.node.attributes())
    context.warn_if_misspelt(place_of(region), attribute.name(), known);
  read_xml_crop(region, entry, entry.flag("rotated"));
  // frameX and frameY place the whole frame relative to the crop, which is the other way round.
  set_xml_trim(region, Point{} - entry.point("frameX", "frameY"), entry.point("frameWidth", "frameHeight"),
               context);
  region.flip_x = entry.flag("flipX");
  region.flip_y = entry.flag("flipY");
  skip_if_bad(context, place_of(region), [&] {
    if (entry.has("pivotX") || entry.has("pivotY"))
      region.frame.pivot = Vec2{entry.number("pivotX"), entry.number("pivotY")};
  });
}

void read_generic_sprite(Region& region, XmlEntry entry, ParseContext& context) {
  read_xml_crop(region, entry, entry.flag("r"));
  set_xml_trim(region, entry.point("oX", "oY"), entry.point("oW", "oH"), context);
  set_mesh(region, {entry.list("vertices"), entry.list("verticesUV"), entry.list("triangles")},
           PlacedBy::trim, context);
  skip_if_bad(context, place_of(region), [&] {
    if (entry.has("pX") || entry.has("pY"))
      region.frame.pivot = pivot_in_pixels({entry.number("pX"), entry.number("pY")}, region.size);
  });
}

/// Starling's rule: a pivot other than (0, 0) on "run0000" also serves each frame that starts with "run" and
/// has none. Where that leaves a choice, the longest such start counts, and then the last pivot before it.
void inherit_pivots(std::vector<Region>& regions) {
  std::map<std::string_view, std::map<std::size_t, Vec2>> givers;
  std::multimap<std::string_view, std::size_t> takers;
  for (std::size_t i = 0; i < regions.size(); ++i) {
    const std::string_view name = regions[i].frame.name;
    const Vec2 pivot = regions[i].frame.pivot.value_or(Vec2{});
    const std::size_t digits = std::max<std::size_t>(name.find_last_not_of("0123456789") + 1, 1);
    if (pivot == Vec2{}) takers.emplace(name, i);
    if (pivot != Vec2{} && digits < name.size()) givers[name.substr(0, digits)].emplace(i, pivot);
  }
  // In alphabetical order, the names with one start follow it without a break.
  std::vector<decltype(givers)::const_iterator> starts;
  auto next = givers.cbegin();
  for (const auto& [name, i] : takers) {
    for (; next != givers.cend() && next->first <= name; ++next) starts.push_back(next);
    while (!starts.empty() && !name.starts_with(starts.back()->first)) starts.pop_back();
    if (starts.empty()) continue;
    const std::map<std::size_t, Vec2>& pivots = starts.back()->second;
    const auto after = pivots.upper_bound(i);
    regions[i].frame.pivot = (after == pivots.begin() ? after : std::prev(after))->second;
  }
}

}  // namespace

AtlasPlan read_xml_atlas(std::string text, ParseContext& context) {
  const XmlFile xml(std::move(text), context);
  if (!XmlFile::is(xml.root(), "TextureAtlas"))
    xml.fail(xml.root(), "is XML, but not an atlas: its root is not TextureAtlas");
  AtlasPlan plan{{XmlFile::text(xml.root(), "imagePath")}};
  auto nodes = XmlFile::children(xml.root(), "SubTexture");
  const bool generic = nodes.empty();
  if (generic) nodes = XmlFile::children(xml.root(), "sprite");
  check_image_size(context.file, 1, 1, std::ssize(nodes));
  for (const pugi::xml_node node : nodes) {
    std::string name = XmlFile::text(node, generic ? "n" : "name");
    if (name.empty() && nodes.size() > 1) name = std::to_string(plan.regions.size());
    add_region(plan, std::move(name), context, [&](Region& region) {
      (generic ? read_generic_sprite : read_subtexture)(region, XmlEntry{node}, context);
    });
  }
  if (!generic) inherit_pivots(plan.regions);
  plan.animations = numbered_animations(plan.regions);
  return plan;
}

}  // namespace hitlens::app
