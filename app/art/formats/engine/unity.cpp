// Unity's .meta file, which says how the image beside it is cut into sprites. Unity counts y upwards.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "art/formats/engine/engine_format.hpp"
#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// Unity's SpriteImportMode.
enum class SpriteMode : std::uint8_t { none, single, multiple, polygon };

Vec2 unity_point(const JsonValue& value, double limit) {
  JsonObject point(value);
  return {point.need("x").number(-limit, limit), point.need("y").number(-limit, limit)};
}

std::vector<JsonValue> unity_list(JsonObject& owner, std::string_view key) {
  const auto list = owner.find(key);
  return list ? list->items() : std::vector<JsonValue>();
}

/// As fractions of the sprite's size, from its top left. The stored pivot counts only when the alignment is
/// "custom", and is often stale otherwise.
Vec2 unity_pivot(JsonObject& owner, std::string_view pivot_key) {
  // Unity's SpriteAlignment: the centre, the top row, left, right and the bottom row.
  static constexpr Vec2 aligned[] = {{0.5, 0.5}, {0, 0}, {0.5, 0}, {1, 0}, {0, 0.5},
                                     {1, 0.5},   {0, 1}, {0.5, 1}, {1, 1}};
  constexpr int custom = 9;
  const auto stated = owner.find("alignment");
  const int alignment = stated ? stated->integer(0, custom) : 0;
  if (alignment != custom) return aligned[alignment];
  const Vec2 pivot =
      unity_point(owner.need(pivot_key), 1000);  // Keeps the pixels within the coordinate limit.
  return {pivot.x, 1 - pivot.y};
}

/// Unity lists the edge of a hole as one more outline, inside the outline that has the hole.
Shapes with_inner_outlines_as_holes(Shapes outlines) {
  // Each outline is tried against the others, so a sprite with more corners than any real one is left alone.
  constexpr std::size_t most_corners = 4096;
  std::size_t corners = 0;
  for (const Shape& outline : outlines) corners += outline.points.size();
  if (corners > most_corners) return outlines;
  const auto area = [](const Shape& shape) { return std::abs(signed_area(shape.points)); };
  Shapes polygons;
  for (std::size_t i = 0; i < outlines.size(); ++i) {
    // The smallest outline around this one, and how many there are: an island in a hole is solid again.
    const Shape* around = nullptr;
    int depth = 0;
    for (const Shape& other : outlines) {
      const auto inside = [&](Vec2 p) { return Shape{Shape::Kind::polygon, other.points}.contains(p); };
      if (&other == &outlines[i] || !std::ranges::all_of(outlines[i].points, inside)) continue;
      ++depth;
      if (around == nullptr || area(other) < area(*around)) around = &other;
    }
    polygons.push_back(depth % 2 == 0 ? Shape{Shape::Kind::polygon, outlines[i].points} : Shape{});
    if (depth % 2 != 0) outlines[around - outlines.data()].holes.push_back(outlines[i].points);
  }
  for (std::size_t i = 0; i < outlines.size(); ++i) polygons[i].holes = std::move(outlines[i].holes);
  std::erase_if(polygons, [](const Shape& polygon) { return polygon.points.empty(); });
  return polygons;
}

/// The points are pixels from the sprite's centre.
std::vector<OwnCollider> physics_shape(JsonObject& owner, Vec2 centre) {
  Shapes outlines;
  for (const JsonValue& outline : unity_list(owner, "physicsShape")) {
    Shape polygon;
    for (const JsonValue& item : outline.items()) {
      const Vec2 point = unity_point(item, limits::image_side);
      polygon.points.push_back({centre.x + point.x, centre.y - point.y});
    }
    if (polygon.points.size() >= 3) {
      outlines.push_back(std::move(polygon));
    } else {
      outline.context().warn(outline.place(), "has fewer than 3 points, so it is left out");
    }
  }
  std::vector<OwnCollider> colliders;
  for (Shape& polygon : with_inner_outlines_as_holes(std::move(outlines)))
    colliders.push_back({"physicsShape", std::move(polygon)});
  return colliders;
}

/// `corner` and `size` are in the image's pixels, from its top left. They may have fractions: the frame is
/// then the nearest whole pixels, and the pivot and the shapes keep their places on the image.
Region unity_region(Vec2 corner, Vec2 size, Vec2 pivot, JsonObject& shape_owner) {
  const Point low = rounded(corner);
  Region region;
  region.size = rounded(corner + size) - low;
  region.crop = {low.x, low.y, region.size.x, region.size.y};
  const Vec2 start = corner - vec_of(low);
  region.frame.pivot = start + Vec2{pivot.x * size.x, pivot.y * size.y};
  region.frame.colliders = physics_shape(shape_owner, start + size * 0.5);
  return region;
}

Region listed_sprite(const JsonValue& entry, const Image& sheet) {
  JsonObject sprite(entry);
  JsonObject rect(sprite.need("rect"));
  const auto figure = [&](const char* key) {
    return rect.need(key).number(-limits::coordinate, limits::coordinate);
  };
  const Vec2 size{figure("width"), figure("height")};
  Region region =
      unity_region({figure("x"), sheet.h - figure("y") - size.y}, size, unity_pivot(sprite, "pivot"), sprite);
  if (const auto name = sprite.find("name")) region.frame.name = name->text();
  if (region.crop.empty() || intersection(region.crop, sheet.rect()) != region.crop) {
    rect.self().fail(fmt::format("the sprite {} is empty or reaches outside its image, which is {} x {}",
                                 in_quotes(region.frame.name), sheet.w, sheet.h));
  }
  return region;
}

/// A sprite with a fault is left out with a warning, unless no sprite is sound.
std::vector<Region> listed_sprites(const std::vector<JsonValue>& entries, const Image& sheet,
                                   ParseContext& context) {
  check_image_size(context.file, 1, 1, std::ssize(entries));
  std::vector<Region> regions;
  for (const JsonValue& entry : entries) {
    const auto fault = failure_of([&] { regions.push_back(listed_sprite(entry, sheet)); });
    if (fault) context.lose(fault->within({context.file}).followed_by(": it is left out"));
  }
  if (regions.empty()) listed_sprite(entries.at(0), sheet);  // Throws its fault again.
  return regions;
}

/// The import settings in one .meta file.
class TextureSettings {
 public:
  TextureSettings(const std::string& text, ParseContext& context)
      : context_(context), document_(parse_unity_yaml(text, context)) {}

  /// A texture that was once a sprite keeps its sprite mode, so the texture's type decides.
  SpriteMode mode() {
    JsonObject settings = importer();
    // 8 is "Sprite". Before Unity 5.5 a sprite could also be 5, "Advanced", or have no type, which is -1.
    const auto stated = settings.find("textureType");
    const int type = stated ? stated->integer(-1, 1000) : -1;
    const auto sprite_mode = settings.find("spriteMode");
    if (!sprite_mode || (type != 8 && type != 5 && type != -1)) return SpriteMode::none;
    const auto found = static_cast<SpriteMode>(sprite_mode->integer(0, 3));
    if (found != SpriteMode::multiple) return found;
    JsonObject sheet = sprite_sheet();
    return unity_list(sheet, "sprites").empty() ? SpriteMode::none : found;
  }

  std::vector<Region> regions(const Image& image, const std::string& image_name) {
    JsonObject sheet = sprite_sheet();
    if (mode() == SpriteMode::multiple) return listed_sprites(unity_list(sheet, "sprites"), image, context_);
    if (mode() == SpriteMode::polygon)
      context_.warn("", "Unity draws only a polygon of this sprite, but hitlens reads its whole image");
    JsonObject settings = importer();
    Region whole = unity_region({}, vec_of({image.w, image.h}), unity_pivot(settings, "spritePivot"), sheet);
    whole.frame.name = image_name;
    return {std::move(whole)};
  }

 private:
  JsonObject object_in(JsonObject owner, std::string_view key) {
    return JsonObject(owner.find(key).value_or(JsonValue(nothing_, context_)));
  }
  JsonObject importer() { return object_in(JsonObject(JsonValue(document_, context_)), "TextureImporter"); }
  JsonObject sprite_sheet() { return object_in(importer(), "spriteSheet"); }

  ParseContext& context_;
  Json document_;
  Json nothing_ = Json::object();
};

bool is_unity_meta(const fs::path& file, std::string_view head) {
  return extension_of(file) == ".meta" && (head.find("fileformatversion:") != std::string_view::npos ||
                                           head.find("textureimporter:") != std::string_view::npos);
}

fs::path image_beside_meta(ParseContext& context) {
  return resolve_path(context.file.stem().string(), full_path(context.file).parent_path(), context);
}

std::vector<fs::path> unity_images(ParseContext& context) {
  // Every file of a project has a .meta, and YAML is slow to parse.
  const std::string head = searchable_head(context.file);
  if (head.find("textureimporter:") == std::string::npos ||
      head.find("\n  spritemode: 0") != std::string::npos)
    return {};
  // Unity deletes a .meta whose image is gone, and it also imports formats that hitlens does not, such as
  // PSD.
  const fs::path image = image_beside_meta(context);
  if (!is_file_on_disk(image) || format_of(image) != Format::image) return {};
  if (TextureSettings(read_text(context), context).mode() == SpriteMode::none) return {};
  return {image};
}

Asset read_unity(ArtSource& source) {
  ParseContext& context = source.context();
  const fs::path image = image_beside_meta(context);
  const std::string name = image.filename().string();
  TextureSettings settings(read_text(context), context);
  if (settings.mode() == SpriteMode::none)
    throw Error(context.file, "holds no sprite; if " + in_quotes(name) + " is an image, open that instead");
  if (!is_on_disk(source.noted(image)))
    throw Error(context.file, "its image " + in_quotes(name) + " is missing");
  const OpenPage page = source.open(image);
  AtlasPlan plan;
  plan.pages.push_back(name);
  plan.regions = settings.regions(*page.image, image.stem().string());
  plan.animations = numbered_animations(plan.regions);
  return unpack_atlas(std::move(plan), context, source.progress(),
                      [&](std::size_t) { return OpenPage(page); });
}

}  // namespace

const EngineFormat unity_format{is_unity_meta, unity_images, read_unity};

}  // namespace hitlens::app
