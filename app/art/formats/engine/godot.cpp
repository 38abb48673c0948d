// Godot's scenes (.tscn) and resources (.tres) as art.
#include "art/formats/godot/godot_scene.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

bool is_godot_file(const fs::path& /*file*/, std::string_view head) {
  for (const std::string_view raw : split(head, '\n')) {
    const std::string_view line = trimmed(raw);
    if (line.empty() || line.starts_with(';')) continue;
    return line.starts_with("[gd_scene") || line.starts_with("[gd_resource");
  }
  return false;
}

/// Parses the file that was asked for, unless a glance shows that it holds no sprite.
const GodotFile* parse_godot_art(GodotProject& project) {
  const std::string text = read_text(project.context());
  const auto mentions = [&](const char* part) { return text.find(part) != std::string::npos; };
  if (!mentions("Sprite") && !mentions("AtlasTexture") && !mentions("PackedScene")) return nullptr;
  const GodotFile& file = project.adopt(parse_godot_file(text, project.context().file));
  if (file.format == 1) throw Error(file.path, "is from Godot 2; hitlens reads the files of Godot 3 and 4");
  const std::string type = file.header.attribute("type");
  return !file.nodes.empty() || type == "SpriteFrames" || type == "AtlasTexture" ? &file : nullptr;
}

std::vector<fs::path> godot_images(ParseContext& context) {
  GodotProject project(context, [](const fs::path&) {});
  std::set<fs::path> images;
  if (const GodotFile* file = parse_godot_art(project); file != nullptr && file->nodes.empty())
    collect_godot_images(project, GodotResource::in(*file), images);
  else if (file != nullptr)
    GodotScene(project, *file).collect_images(images);
  return {images.begin(), images.end()};
}

Asset read_godot(ArtSource& source) {
  GodotProject project(source.context(), [&](const fs::path& file) { source.noted(file); });
  SheetSet sheets(source);
  const GodotFile* file = parse_godot_art(project);
  if (file != nullptr && !file->nodes.empty()) return GodotScene(project, *file).read(sheets);
  GodotFrames frames(project, sheets);
  if (file != nullptr) frames.add_resource(GodotResource::in(*file));
  return sheets.unpack(std::move(frames.regions), std::move(frames.animations));
}

}  // namespace

const EngineFormat godot_format{is_godot_file, godot_images, read_godot};

}  // namespace hitlens::app
