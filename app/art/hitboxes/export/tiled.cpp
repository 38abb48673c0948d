// A Tiled tileset with collision objects. Tiled's polygons have no holes, so it gets the convex pieces.
#include <fmt/core.h>

#include <ostream>
#include <pugixml.hpp>

#include "art/formats/image/codecs.hpp"
#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/export/tile_pictures.hpp"
#include "art/hitboxes/hitboxes.hpp"
#include "base/text.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

pugi::xml_node add_element(pugi::xml_node parent, const char* name, Attributes attributes) {
  pugi::xml_node node = parent.append_child(name);
  for (const auto& [key, value] : attributes) node.append_attribute(key) = value.c_str();
  return node;
}

std::string xml_number(double value) { return number_text(value, 5); }

/// Whether the output is a pipe, a device or a name for an open file, such as /dev/stdout. Nothing can be put
/// beside those, even when the shell has pointed them at a regular file.
bool is_stream(const fs::path& file) {
  if (file.empty()) return true;
  const std::string folder = os::path_text(full_path(file).parent_path());
  // An output that cannot be looked at counts as a file, and writing it says why.
  std::error_code ignored;
  return folder == "/dev" || folder == "/dev/fd" || folder.starts_with("/proc/") ||
         fs::is_other(file, ignored);
}

/// Whether the art's file looks just like its one frame, so that Tiled can show the file itself.
bool shows_its_frame(const AssetShapes& shapes) {
  constexpr std::size_t header_bytes = 8192;
  bool shows = false;
  // When the file has gone since it was read, its frame gets a picture of its own.
  static_cast<void>(failure_of([&] {
    shows = shapes.asset->frames.size() == 1 && !shapes.ref.color_key &&
            is_image(read_file(shapes.ref.path, header_bytes), shapes.ref.path);
  }));
  return shows;
}

/// The art's own file, if the tileset in `folder` can use it as the picture; else empty.
fs::path art_as_picture(AssetShapes& shapes, const fs::path& folder) {
  if (!shows_its_frame(shapes)) return {};
  fs::path art = full_path(shapes.ref.path);
  if (xml_can_hold(relative_name(art, folder))) return art;
  shapes.warnings.emplace_back(
      "the tileset cannot refer to this file, as its path is not UTF-8 or has a control character");
  return {};
}

/// The `source` of a tile's image.
std::string picture_source(const fs::path& picture, const fs::path& folder, const fs::path& tileset) {
  const std::string name = relative_name(picture, folder);
  if (!xml_can_hold(name))
    throw Error(tileset,
                "its pictures are named after it, so give it a UTF-8 name without control characters");
  // Tiled would take "a:b.png" for a URL.
  return name.find(':') < name.find('/') && fs::path(name).is_relative() ? "./" + name : name;
}

/// `last_id` counts the tileset's objects.
void add_tile_objects(pugi::xml_node layer, const Fixture& fixture, int& last_id) {
  const auto add_object = [&](Vec2 at, double size) {
    return add_element(layer, "object",
                       {{"id", std::to_string(++last_id)},
                        {"type", printable(fixture.group)},
                        {"x", xml_number(at.x)},
                        {"y", xml_number(at.y)},
                        {"width", xml_number(size)},
                        {"height", xml_number(size)}});
  };
  for (const Ring& piece : fixture.convex) {
    std::string points;
    for (const Vec2 p : piece)
      points += (points.empty() ? "" : " ") + xml_number(p.x) + "," + xml_number(p.y);
    add_element(add_object({}, 0), "polygon", {{"points", points}});
  }
  for (const Shape& circle : fixture.circles)
    add_object(circle.points[0] - Vec2{circle.radius, circle.radius}, 2 * circle.radius)
        .append_child("ellipse");
}

}  // namespace

void write_tiled_tileset(std::ostream& out, ShapeExport& job) {
  const bool streamed = is_stream(job.file);
  const fs::path folder = home_folder(streamed ? "tileset.tsx" : job.file);
  // Tiled cannot show a frame of an atlas, so each gets a picture of its own.
  std::optional<TilePictures> pictures;
  pugi::xml_document document;
  pugi::xml_node tileset =
      add_element(document, "tileset", {{"version", "1.8"}, {"name", printable(job.title)}});
  Point largest;
  int tiles = 0;
  int objects = 0;
  bool lacks_pictures = false;
  while (AssetShapes* shapes = job.next_asset()) {
    const fs::path art = art_as_picture(*shapes, folder);
    if (art.empty() && !streamed && !pictures) pictures.emplace(job.file, job.inputs);
    lacks_pictures = lacks_pictures || (art.empty() && streamed);
    const std::vector<std::string> keys = hitbox_keys(*shapes->asset);
    std::map<int, pugi::xml_node> layers;
    for (const int i : shapes->frames) {
      const Image& image = *shapes->asset->frames[i].image;
      const int id = shapes->name.empty() ? i : tiles;
      ++tiles;
      largest = {std::max(largest.x, image.w), std::max(largest.y, image.h)};
      pugi::xml_node tile = add_element(tileset, "tile", {{"id", std::to_string(id)}});
      add_element(tile.append_child("properties"), "property",
                  {{"name", "frame"}, {"value", printable(shapes->name_of(keys[i]))}});
      const fs::path picture = art.empty() && pictures ? pictures->add(id, image) : art;
      if (!picture.empty())
        add_element(tile, "image",
                    {{"width", xml_number(image.w)},
                     {"height", xml_number(image.h)},
                     {"source", picture_source(picture, folder, job.file)}});
      layers[i] = add_element(tile, "objectgroup", {{"draworder", "index"}});
    }
    for (const Fixture& fixture : shapes->fixtures) add_tile_objects(layers[fixture.index], fixture, objects);
  }
  tileset.append_attribute("tilewidth") = largest.x;
  tileset.append_attribute("tileheight") = largest.y;
  tileset.append_attribute("tilecount") = tiles;
  tileset.append_attribute("columns") = 0;
  if (lacks_pictures)
    job.warnings.emplace_back(
        "the tiles have no pictures; with -o, each frame is written beside the tileset");
  document.save(out, " ");
  // If the disk is full, the caller reports it, and the old tileset keeps its old pictures.
  if (pictures && out.flush()) pictures->commit(job.warnings);
}

}  // namespace hitlens::app
