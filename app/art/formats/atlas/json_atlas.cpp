// TexturePacker's JSON in hash, array and Phaser 3 form, and Aseprite's, which adds tags and slices.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "art/formats/atlas/aseprite_sheet.hpp"
#include "art/formats/atlas/atlas.hpp"
#include "art/formats/atlas/entries.hpp"
#include "art/formats/atlas/json_frame.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/json.hpp"

namespace hitlens::app {
namespace {

void read_page(AtlasPlan& plan, const JsonValue& frames, const std::optional<JsonValue>& image, Packer packer,
               AsepriteSheet& sheet) {
  plan.pages.push_back(image ? image->text() : "");
  check_image_size(frames.context().file, 1, 1, static_cast<std::int64_t>(frames.json().size()));
  const auto add = [&](std::string name, const JsonValue& entry) {
    Point& cell = sheet.cells.emplace_back();
    add_region(plan, std::move(name), frames.context(),
               [&](Region& region) { cell = read_json_frame(region, JsonObject(entry), packer); });
  };
  if (frames.json().is_object()) {
    for (const auto& [name, entry] : frames.members()) add(name, entry);
  } else {
    for (const JsonValue& entry : frames.items()) add(std::to_string(plan.regions.size()), entry);
  }
}

/// Calls `read` with each named item of one of Aseprite's lists. A bad one is left out with a warning.
void for_each_named(const std::optional<JsonValue>& list, const std::string& kind,
                    const std::function<void(const std::string&, JsonObject&)>& read) {
  if (!list) return;
  for (const JsonValue& item : list->items()) {
    skip_if_bad(item.context(), "", [&] {
      JsonObject object(item);
      const std::string name = object.need("name").text();
      skip_if_bad(item.context(), kind + " " + in_quotes(name), [&] { read(name, object); });
    });
  }
}

SheetTag read_tag(const std::string& name, JsonObject& tag) {
  const auto direction = tag.find("direction");
  const auto repeat = tag.find("repeat");
  const int from = tag.need("from").integer(0, limits::frames);
  SheetTag read{name, from, tag.need("to").integer(from, limits::frames),
                static_cast<Direction>(direction ? direction->choice(direction_names()) : 0),
                repeat ? repeat->integer(0, 65535) : 0};
  tag.unknown();
  return read;
}

std::vector<SliceKey> read_slice_keys(JsonObject& slice) {
  std::vector<SliceKey> keys;
  const auto list = slice.find("keys");
  for (const JsonValue& item : list ? list->items() : std::vector<JsonValue>{}) {
    JsonObject key(item);
    keys.push_back({static_cast<std::size_t>(key.need("frame").integer(0, limits::frames)),
                    read_json_rect(key.need("bounds"))});
    if (const auto field = key.find("pivot")) keys.back().pivot = read_json_pair(*field, "x", "y");
  }
  std::ranges::stable_sort(keys, {}, &SliceKey::frame);
  return keys;
}

void read_aseprite_lists(AsepriteSheet& sheet, JsonObject& meta) {
  for_each_named(meta.find("frameTags"), "tag", [&](const std::string& name, JsonObject& tag) {
    sheet.tags.push_back(read_tag(name, tag));
  });
  for_each_named(meta.find("slices"), "slice", [&](const std::string& name, JsonObject& slice) {
    if (auto keys = read_slice_keys(slice); !keys.empty()) sheet.slices.push_back({name, std::move(keys)});
  });
  if (const auto layers = meta.find("layers"); layers && layers->json().is_array())
    for_each_named(layers, "layer", [&](const std::string& name, JsonObject&) { sheet.layers.insert(name); });
}

/// The PixiJS export lists each animation's frames by name.
void read_named_animations(AtlasPlan& plan, const JsonValue& animations) {
  std::unordered_map<std::string, int> index;
  for (int i = 0; i < std::ssize(plan.regions); ++i) index.emplace(plan.regions[i].frame.name, i);
  for (const auto& [name, list] : animations.members()) {
    Animation animation{name};
    if (!list.json().is_array()) {
      list.context().warn(list.place(), "it is not a list of frames, and is left out");
      continue;
    }
    for (const JsonValue& item : list.items()) {
      // A frame that is not here is on another page, which is an asset of its own.
      const auto found = index.find(item.json().is_string() ? item.text() : compact_json(item.json()));
      if (found != index.end()) animation.frames.push_back(found->second);
    }
    if (animation.frames.size() < list.json().size())
      list.context().warn(list.place(), "some of its frames are not in this file, and are left out");
    if (!animation.frames.empty()) plan.animations.push_back(animation);
  }
}

/// An object's value for a key in any letter case, or null.
const Json* member_of(const Json& object, std::string_view key) {
  for (auto member = object.begin(); object.is_object() && member != object.end(); ++member) {
    if (same_ignoring_case(member.key(), key)) return &member.value();
  }
  return nullptr;
}

bool is_json_atlas(const Json& document) {
  const auto has = [&](std::string_view key) { return member_of(document, key) != nullptr; };
  return (has("frames") || has("textures")) && !has("sprites") && !has("format");
}

}  // namespace

bool has_frame_entries(const Json& document) {
  const Json* pages = member_of(document, "textures");
  const Json* frames = member_of(pages != nullptr && !pages->empty() ? pages->front() : document, "frames");
  return is_json_atlas(document) && frames != nullptr &&
         std::any_of(frames->begin(), frames->end(), [](const Json& entry) {
           const Json* frame = member_of(entry, "frame");
           return frame != nullptr && frame->is_object();
         });
}

Json read_atlas_json(ParseContext& context) {
  return parse_json_with_repeats(read_text(context), context, "frames");
}

AtlasPlan read_json_atlas(const Json& document, ParseContext& context) {
  if (!is_json_atlas(document))
    throw Error(context.file, R"(is JSON, but not an atlas: it needs "frames" or "textures")");
  JsonObject top(JsonValue(document, context));
  const Json nothing = Json::object();
  JsonObject meta(top.find("meta").value_or(JsonValue(nothing, context)));
  const Packer packer = packer_of(meta.find("app"));
  AtlasPlan plan;
  AsepriteSheet sheet;
  sheet.names_tell = packer <= Packer::aseprite;
  if (const auto textures = top.find("textures")) {
    for (const JsonValue& item : textures->items()) {
      JsonObject page(item);
      read_page(plan, page.need("frames"), page.find("image"), packer, sheet);
    }
  } else {
    read_page(plan, top.need("frames"), meta.find("image"), packer, sheet);
  }
  read_aseprite_lists(sheet, meta);
  place_tags_and_slices(sheet, plan, context);
  meta.unknown();
  if (meta.find("frameTags")) return plan;
  if (const auto named = top.find("animations"); named && named->json().is_object()) {
    read_named_animations(plan, *named);
  } else {
    plan.animations = numbered_animations(plan.regions);
  }
  return plan;
}

}  // namespace hitlens::app
