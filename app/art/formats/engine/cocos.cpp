// Cocos2d's property lists: atlases, and lists of animations that name their atlases.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "art/formats/atlas/plist.hpp"
#include "art/formats/engine/engine_format.hpp"
#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

bool is_binary_plist(const fs::path& file) { return read_file(file, 6) == "bplist"; }

std::string plist_text(ParseContext& context) {
  if (is_binary_plist(context.file)) {
    throw Error(context.file,
                "is a binary property list, and hitlens reads the XML form; export it as XML, or convert it "
                "with plutil -convert xml1");
  }
  return read_text(context);
}

bool recognises_cocos(const fs::path& file, std::string_view head) {
  const auto mentions = [&](std::string_view part) { return head.find(part) != std::string_view::npos; };
  return head.starts_with("bplist0") || (trimmed(head).starts_with('<') && !mentions("<textureatlas") &&
                                         (mentions("<plist") || extension_of(file) == ".plist"));
}

/// A list of animations has no image of its own: a folder's walk visits its atlases instead.
std::vector<fs::path> cocos_images(ParseContext& context) {
  if (is_binary_plist(context.file)) {
    const std::string bytes = read_file(context.file, limits::text_bytes);
    const auto has = [&](std::string_view key) { return bytes.find(key) != std::string::npos; };
    if (!has("frames") || !(has("textureRect") || has("sourceSize") || has("originalWidth"))) return {};
  }
  std::string text = plist_text(context);
  if (!contains_ignoring_case(text, "frames")) return {};
  const XmlFile xml(std::move(text), context);
  const PlistValue top = PlistValue::top(xml);
  if (!is_plist_atlas(top)) return {};
  const fs::path folder = home_folder(context.file);
  const std::string own = context.file.stem().string() + ".png";
  const std::string page = plist_page(top);
  const fs::path named = resolve_path(page.empty() ? own : page, folder, context);
  for (const fs::path& image : {named, resolve_path(named.filename().string(), folder, context),
                                resolve_path(own, folder, context)}) {
    if (is_file_on_disk(image)) return {image};
  }
  return {named};
}

/// Gathers the frames of the atlases that a list of animations names, and times them.
class CocosAnimations {
 public:
  explicit CocosAnimations(ArtSource& source) : source_(source), context_(source.context()) {}

  AtlasPlan read(const PlistValue& top) {
    for (const PlistValue& sheet : top["properties"]["spritesheets"].items()) add_sheet(sheet.text());
    if (plan_.pages.empty())
      throw Error(context_.file, "lists animations, but names no atlas under properties.spritesheets");
    for (const auto& [name, entry] : top["animations"].members()) add_animation(name, entry);
    return std::move(plan_);
  }

 private:
  void add_sheet(const std::string& written) {
    const fs::path folder = home_folder(context_.file);
    ParseContext sheet{resolve_path(written, folder, context_)};
    // Games write the path from their resources folder, which is often above this file.
    if (!is_on_disk(source_.noted(sheet.file)))
      sheet.file = source_.noted(resolve_path(sheet.file.filename().string(), folder, context_));
    if (!sheets_.insert(real_path(sheet.file)).second) return;
    const XmlFile xml(plist_text(sheet), sheet);
    const std::vector<fs::path> images = cocos_images(sheet);
    if (images.empty())
      throw Error(context_.file, "its atlas " + in_quotes(written) + " has no sprite frames");
    plan_.pages.push_back(relative_name(images[0], folder));
    AtlasPlan atlas = read_plist_atlas(PlistValue::top(xml), sheet);
    for (Region& region : atlas.regions) {
      region.page = plan_.pages.size() - 1;
      by_name_.emplace(region.frame.name, static_cast<int>(plan_.regions.size()));
      plan_.regions.push_back(std::move(region));
    }
    check_image_size(context_.file, 1, 1, std::ssize(plan_.regions));
    context_.warnings.insert(context_.warnings.end(), sheet.warnings.begin(), sheet.warnings.end());
  }

  /// Format 1 has a delay and names. Format 2 has a unit of delay, and for each frame a count of units.
  void add_animation(const std::string& name, const PlistValue& entry) {
    const auto number = [](const PlistValue& value) {
      return std::clamp(parse_number(value.text()).value_or(1), 0.0, 1000.0);
    };
    const PlistValue unit = entry[entry["delayPerUnit"] ? "delayPerUnit" : "delay"];
    const double seconds = unit ? number(unit) : 0.1;
    Animation animation{name};
    if (entry["loops"]) animation.repeat = static_cast<int>(number(entry["loops"]));
    for (const PlistValue& item : entry["frames"].items()) {
      const std::string frame = (item.is_dictionary() ? item["spriteframe"] : item).text();
      const auto duration = static_cast<int>(std::lround(1000 * seconds * number(item["delayUnits"])));
      if (const auto found = by_name_.find(frame); found != by_name_.end()) {
        animation.frames.push_back(timed(found->second, duration));
      } else {
        context_.lose("animation " + in_quotes(name),
                      "its frame " + in_quotes(frame) + " is in none of the atlases, and is left out");
      }
    }
    if (!animation.frames.empty()) plan_.animations.push_back(std::move(animation));
  }

  /// A frame has one duration, so a second one needs a copy of the frame.
  int timed(int frame, int duration) {
    const auto [at, is_new] = timed_.try_emplace({frame, duration}, frame);
    if (is_new && plan_.regions[frame].frame.duration_ms) {
      at->second = static_cast<int>(plan_.regions.size());
      copy_region(plan_, frame, copied_, context_.file);
    }
    plan_.regions[at->second].frame.duration_ms = duration;
    return at->second;
  }

  ArtSource& source_;
  ParseContext& context_;
  AtlasPlan plan_;
  std::set<fs::path> sheets_;
  std::map<std::string, int> by_name_;
  std::map<std::pair<int, int>, int> timed_;
  std::int64_t copied_ = 0;
};

Asset read_cocos(ArtSource& source) {
  ParseContext& context = source.context();
  const XmlFile xml(plist_text(context), context);
  const PlistValue top = PlistValue::top(xml);
  if (is_plist_atlas(top)) return source.unpack(read_plist_atlas(top, context));
  if (top["animations"].is_dictionary()) return source.unpack(CocosAnimations(source).read(top));
  throw Error(context.file, R"(is a property list that holds no sprite: it has no "frames" or "animations")");
}

}  // namespace

const EngineFormat cocos_format{recognises_cocos, cocos_images, read_cocos};

}  // namespace hitlens::app
