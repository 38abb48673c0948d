// An LDtk project: which levels it has, and where each one's layers are.
#include "art/formats/atlas/entries.hpp"
#include "art/formats/formats.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/formats/ldtk_layers.hpp"
#include "level/formats/level_list.hpp"

namespace hitlens::app {
namespace {

struct LdtkEntry {
  std::string name;
  std::string world;
  JsonValue level;
  std::optional<Rect> place;  ///< In a world whose levels lie side by side.
  int depth = 0;
};

std::optional<Rect> ldtk_world_place(JsonObject& holder, JsonObject& level) {
  const auto layout = holder.find("worldLayout");
  // A linear world is a list of stages, which the editor only draws in a row.
  if (!layout || layout->text().starts_with("Linear")) return std::nullopt;
  const auto number = [&](const char* key) {
    const auto field = level.find(key);
    return field ? static_cast<int>(std::clamp<double>(number_in(field->json()).value_or(0),
                                                       -limits::coordinate, limits::coordinate))
                 : 0;
  };
  return Rect{number("worldX"), number("worldY"), number("pxWid"), number("pxHei")};
}

/// A name that several worlds have gets its world's before it.
std::vector<LdtkEntry> ldtk_entries(JsonObject& project) {
  std::vector<LdtkEntry> entries;
  std::map<std::string, int> uses;
  const auto add_from = [&](JsonObject& holder, const std::string& world) {
    for (const JsonValue& level : ldtk_list(holder, "levels")) {
      JsonObject fields(level);
      const auto depth = fields.find("worldDepth");
      entries.push_back({fields.need("identifier").text(), world, level, ldtk_world_place(holder, fields),
                         depth ? depth->integer(INT32_MIN, INT32_MAX) : 0});
      ++uses[entries.back().name];
    }
  };
  add_from(project, "");
  for (const JsonValue& value : ldtk_list(project, "worlds")) {
    JsonObject world(value);
    add_from(world, world.need("identifier").text());
  }
  for (LdtkEntry& entry : entries) {
    if (uses[entry.name] > 1 && !entry.world.empty()) entry.name = entry.world + "/" + entry.name;
  }
  return entries;
}

LevelBuilder read_ldtk_entry(FileLoad& load, LdtkLayers& layers, const LdtkEntry& entry) {
  ParseContext& context = load.context();
  JsonObject level(entry.level);
  const auto external = level.find("externalRelPath");
  if (!external || level.find("layerInstances")) return layers.read(entry.level, entry.name);
  ParseContext part{resolve_path(external->text(), home_folder(context.file), context)};
  if (!is_on_disk(load.noted(part.file)))
    throw Error(context.file, "level " + in_quotes(entry.name),
                "its file " + in_quotes(external->text()) + " is missing");
  const Json json = parse_ldtk(part);
  return layers.read(JsonValue(json, part), entry.name);
}

}  // namespace

std::vector<LevelBuilder> read_ldtk_levels(FileLoad& load, const LevelRef& ref) {
  ParseContext& context = load.context();
  const Json json = parse_ldtk(context);
  JsonObject project(JsonValue(json, context));
  const std::vector<LdtkEntry> entries = ldtk_entries(project);
  std::vector<ListedLevel> listed;
  listed.reserve(entries.size());
  for (const LdtkEntry& entry : entries)
    listed.push_back({entry.name, entry.world + "/" + entry.name, entry.place,
                      entry.world + "/" + std::to_string(entry.depth)});
  std::optional<LdtkLayers> layers;
  return read_listed_levels(load, ref, listed, [&](std::size_t i) {
    if (!layers) layers.emplace(load, project.need("defs"));
    return read_ldtk_entry(load, *layers, entries[i]);
  });
}

}  // namespace hitlens::app
