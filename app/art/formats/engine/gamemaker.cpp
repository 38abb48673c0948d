// A GameMaker sprite: a .yy file, and beside it one PNG for each frame. Version 2.3 renamed most keys.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "art/formats/engine/engine_format.hpp"
#include "art/formats/engine/gamemaker_mask.hpp"
#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

double yy_number(JsonObject& owner, std::string_view key, double fallback) {
  const auto value = owner.find(key);
  return value ? value->number(-limits::coordinate, limits::coordinate) : fallback;
}

std::vector<JsonValue> yy_list(JsonObject owner, std::string_view key) {
  const auto list = owner.find(key);
  return list ? list->items() : std::vector<JsonValue>();
}

/// The project's steps in a second. Before 2.3, a change to the options was kept in a second file. That one
/// is not JSON, so the figure is looked for in the text.
double game_speed(ArtSource& source, double fallback) {
  const fs::path options =
      home_folder(source.context().file).parent_path().parent_path() / "options" / "main";
  for (const char* name : {"inherited/options_main.inherited.yy", "options_main.yy"}) {
    ParseContext context{options / name};
    if (!is_file_on_disk(context.file)) continue;
    source.noted(context.file);
    const std::string text = read_text(context);
    const std::size_t colon = text.find(':', text.find("\"option_game_speed\""));
    if (colon == std::string::npos) continue;
    const auto speed = parse_number(text.substr(colon + 1, text.find_first_of(",}\r\n", colon) - colon - 1));
    if (speed && *speed > 0) return *speed;
  }
  return fallback;
}

/// One sprite's .yy file, in either layout.
class SpriteResource {
 public:
  explicit SpriteResource(ParseContext& context)
      : context_(context),
        document_(read_json(context)),
        top_(JsonValue(document_, context)),
        old_(!top_.find("sequence")) {}

  /// Why it has no frames to read, or nothing when it has.
  std::optional<std::string> lack() {
    const auto stated = renamed("modelName", "resourceType");
    if (const std::string type = stated ? stated->text() : "GMSprite"; !same_ignoring_case(type, "GMSprite"))
      return "holds no sprite: it is a resource of the type " + in_quotes(type);
    if (yy_number(top_, "type", 0) != 0)
      return "is a vector or Spine sprite; hitlens reads only bitmap sprites";
    if (yy_list(top_, "frames").empty()) return "holds no sprite with frames";
    return std::nullopt;
  }

  /// Each is also the name of a PNG.
  std::vector<std::string> frame_names() {
    const std::vector<JsonValue> entries = yy_list(top_, "frames");
    check_image_size(context_.file, 1, 1, std::ssize(entries));
    std::vector<std::string> names;
    for (const JsonValue& entry : entries) {
      JsonObject frame(entry);
      names.push_back(frame.need(old_ && frame.find("id") ? "id" : "name").text());
    }
    return names;
  }

  fs::path image_of(const std::string& frame) { return resolve_path(frame + ".png", folder_, context_); }

  Point size() { return {whole("width"), whole("height")}; }

  Vec2 origin() {
    JsonObject owner = timeline();
    return {yy_number(owner, old_ ? "xorig" : "xorigin", 0), yy_number(owner, old_ ? "yorig" : "yorigin", 0)};
  }

  GameMakerMask mask() {
    using Kind = GameMakerMask::Kind;
    GameMakerMask mask;
    if (const auto kind = renamed("colkind", "collisionKind"))
      mask.kind = static_cast<Kind>(kind->integer(0, 5));
    const auto separate = top_.find("sepmasks");
    if (mask.kind == Kind::precise && separate && separate->boolean()) mask.kind = Kind::precise_per_frame;
    if (const auto tolerance = renamed("coltolerance", "collisionTolerance"))
      mask.tolerance = tolerance->integer(0, 255);
    const auto edge = [&](const char* key) {
      return top_.need(key).integer(-limits::image_side, limits::image_side);
    };
    const Point low{edge("bbox_left"), edge("bbox_top")};
    // The right and the bottom are the last pixels inside.
    mask.box = {low.x, low.y, edge("bbox_right") + 1 - low.x, edge("bbox_bottom") + 1 - low.y};
    return mask;
  }

  /// How many frames of ordinary length play in a second.
  double frame_rate(ArtSource& source) {
    JsonObject owner = timeline();
    const double speed = yy_number(owner, "playbackSpeed", 0);
    const bool per_game_step = yy_number(owner, "playbackSpeedType", 0) == 1;
    return per_game_step ? speed * game_speed(source, old_ ? 30 : 60) : speed;  // New projects' speeds.
  }

  /// By frame name: how many ordinary frames each lasts, since a frame can be stretched on the timeline.
  std::map<std::string, double> frame_lengths() {
    std::map<std::string, double> lengths;
    for (const JsonValue& track : yy_list(timeline(), "tracks")) {
      const auto store = JsonObject(track).find("keyframes");
      if (!store) continue;
      for (const JsonValue& entry : yy_list(JsonObject(*store), "Keyframes")) {
        JsonObject key(entry);
        for (const auto& channel : key.need("Channels").members()) {
          if (const auto id = JsonObject(channel.second).find("Id"))
            lengths[JsonObject(*id).need("name").text()] = yy_number(key, "Length", 1);
        }
      }
    }
    return lengths;
  }

 private:
  std::optional<JsonValue> renamed(std::string_view old_key, std::string_view new_key) {
    const auto value = top_.find(new_key);
    return value ? value : top_.find(old_key);
  }
  int whole(std::string_view key) { return top_.need(key).integer(0, limits::coordinate); }
  /// The object that has the origin and the speed.
  JsonObject timeline() { return old_ ? top_ : JsonObject(top_.need("sequence")); }

  ParseContext& context_;
  fs::path folder_ = home_folder(context_.file);
  Json document_;
  JsonObject top_;
  bool old_;  ///< From before 2.3.
};

/// A frame whose image is missing stays, empty, so that the others keep their numbers.
std::vector<Frame> sprite_frames(SpriteResource& sprite, ArtSource& source) {
  ParseContext& context = source.context();
  const std::vector<std::string> names = sprite.frame_names();
  const Point size = sprite.size();
  check_image_size(context.file, size.x, size.y, std::ssize(names));
  std::vector<Frame> frames;
  std::optional<Color> key;
  std::int64_t pixels = 0;
  std::size_t found = 0;
  for (const std::string& name : names) {
    source.progress().report(frames.size(), names.size());
    const std::string place = "frame " + in_quotes(name);
    const fs::path file = sprite.image_of(name);
    auto image = std::make_shared<Image>(size.x, size.y);
    if (is_on_disk(source.noted(file))) {
      const OpenPage page = source.open(file);
      if (found++ == 0) key = page.key;
      *image = *page.image;
      remove_color(*image, key);
    } else {
      context.lose(place, "its image is missing, so it is empty");
    }
    if (Point{image->w, image->h} != size) {
      context.warn(place, fmt::format("its image is {} x {}, but the sprite is {} x {}", image->w, image->h,
                                      size.x, size.y));
    }
    pixels += area_of(image->rect());
    if (pixels > limits::asset_pixels)
      throw OverLimit(context.file, "its frames are over the limit of 2^28 pixels for one asset");
    frames.push_back({name, std::move(image)});
  }
  if (found == 0) throw Error(context.file, "its image " + in_quotes(names[0] + ".png") + " is missing");
  return frames;
}

/// A sprite with no speed is a set of pictures that the game chooses from.
void animate_sprite(SpriteResource& sprite, ArtSource& source, Asset& asset) {
  const double rate = asset.frames.size() > 1 ? sprite.frame_rate(source) : 0;
  if (rate <= 0) return;
  const std::map<std::string, double> lengths = sprite.frame_lengths();
  Animation& animation = asset.animations.emplace_back();
  animation.name = source.context().file.stem().string();
  for (Frame& frame : asset.frames) {
    const auto length = lengths.find(frame.name);
    const double ms = 1000 * (length != lengths.end() ? length->second : 1) / rate;
    constexpr double an_hour = 3'600'000;
    frame.duration_ms = static_cast<int>(std::lround(std::clamp(ms, 1.0, an_hour)));
    animation.frames.push_back(static_cast<int>(animation.frames.size()));
  }
}

/// Bison's grammars have the same extension.
bool is_gamemaker_resource(const fs::path& file, std::string_view head) {
  return extension_of(file) == ".yy" && first_character(head) == '{';
}

std::vector<fs::path> gamemaker_images(ParseContext& context) {
  // Every resource of a project is a .yy, and rooms are large. In every version a sprite has one of these
  // early.
  const std::string head = searchable_head(context.file);
  if (head.find("\"bbox_") == std::string::npos && head.find("\"gmsprite") == std::string::npos) return {};
  SpriteResource sprite(context);
  std::vector<fs::path> images;
  if (sprite.lack()) return images;
  for (const std::string& name : sprite.frame_names()) images.push_back(sprite.image_of(name));
  return images;
}

Asset read_gamemaker(ArtSource& source) {
  SpriteResource sprite(source.context());
  if (const auto lack = sprite.lack()) throw Error(source.context().file, *lack);
  const Vec2 origin = sprite.origin();
  const GameMakerMask mask = sprite.mask();
  Asset asset;
  asset.frames = sprite_frames(sprite, source);
  for (Frame& frame : asset.frames) frame.pivot = origin;
  add_mask_colliders(mask, asset.frames, source.context());
  animate_sprite(sprite, source, asset);
  return asset;
}

}  // namespace

const EngineFormat gamemaker_format{is_gamemaker_resource, gamemaker_images, read_gamemaker};

}  // namespace hitlens::app
