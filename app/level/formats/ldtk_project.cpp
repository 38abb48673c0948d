// An LDtk project: which levels it has, and where each one's layers are.
#include "art/formats/atlas/entries.hpp"
#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "level/formats/ldtk_layers.hpp"

namespace hitlens::app {
namespace {

struct LdtkEntry {
  std::string name;
  std::string world;
  JsonValue level;
};

/// A name that several worlds have gets its world's before it.
std::vector<LdtkEntry> ldtk_entries(JsonObject& project) {
  std::vector<LdtkEntry> entries;
  std::map<std::string, int> uses;
  const auto add_from = [&](JsonObject& holder, const std::string& world) {
    for (const JsonValue& level : ldtk_list(holder, "levels")) {
      entries.push_back({JsonObject(level).need("identifier").text(), world, level});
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

bool is_ldtk_entry_named(const LdtkEntry& entry, const std::string& name) {
  const std::string wanted = case_folded(trimmed(name));
  return wanted == case_folded(entry.name) || wanted == case_folded(entry.world + "/" + entry.name);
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
  std::vector<LdtkEntry> entries = ldtk_entries(project);
  if (entries.empty()) throw Error(context.file, "has no levels");
  std::vector<std::string> names(entries.size());
  std::ranges::transform(entries, names.begin(), &LdtkEntry::name);
  if (!ref.name.empty())
    std::erase_if(entries, [&](const LdtkEntry& entry) { return !is_ldtk_entry_named(entry, ref.name); });
  if (entries.empty())
    throw Error(context.file, "has no level " + in_quotes(ref.name) + did_you_mean(ref.name, names));

  LdtkLayers layers(load, project.need("defs"));
  std::vector<LevelBuilder> levels;
  std::vector<std::string> unread;
  std::optional<Error> first_error;
  for (std::size_t i = 0; i < (ref.first_only ? 1 : entries.size()); ++i) {
    load.progress().report(i, entries.size());
    try {
      levels.push_back(read_ldtk_entry(load, layers, entries[i]));
    } catch (const OverLimit&) {
      throw;  // Going on would make the refusal slow.
    } catch (const Error& error) {
      // One bad level must not keep the others from being judged.
      if (!first_error) first_error = error;
      unread.push_back(entries[i].name);
      context.lose(
          error.diagnostic().within({context.file, "level " + in_quotes(entries[i].name) + " is left out"}));
    }
  }
  if (levels.empty()) throw Error(first_error.value());
  levels[0].level.all_names = std::move(names);
  levels[0].level.unread_names = std::move(unread);
  return levels;
}

}  // namespace hitlens::app
