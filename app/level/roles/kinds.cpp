#include "level/roles/kinds.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "level/roles/conventions.hpp"
#include "level/roles/role_words.hpp"

namespace hitlens::app {
namespace {

std::string class_of(const Stamp& stamp) {
  const std::vector<std::string> classes = classes_in(stamp.properties);
  return stamp.label.empty() && !classes.empty() ? classes[0] : stamp.label;
}

bool goes_by_its_tile(const LevelLayer& layer, const Stamp& stamp) {
  return stamp.tile_id >= 0 && (layer.has_cells() || (class_of(stamp).empty() && stamp.own_name.empty()));
}

/// The keys that say which things it is for, in any order.
nlohmann::json keys_of_entry(const Json& entry, bool with_tiles) {
  nlohmann::json keys = nlohmann::json::parse(compact_json(entry));
  for (const char* key : {"role", "shape", "height", "passable", with_tiles ? "" : "tiles"}) {
    if (keys.is_object()) keys.erase(key);
  }
  return keys;
}

/// Nothing when the entry has no tiles as hitlens writes them, or too many to list.
std::optional<std::set<int>> tiles_of_entry(const Json& entry) {
  const bool has_text = entry.is_object() && entry.contains("tiles") && entry["tiles"].is_string();
  return has_text ? tile_ids_in(entry["tiles"].get<std::string>()) : std::nullopt;
}

}  // namespace

std::vector<ThingKind> kinds_in(const LevelRoles& roles) {
  std::vector<ThingKind> kinds;
  for (auto layer = roles.level().layers.rbegin(); layer != roles.level().layers.rend(); ++layer) {
    std::map<std::tuple<bool, std::string, int>, ThingKind> own;
    for (int k = 0; k < std::ssize(layer->stamps) && layer->kind != LevelLayer::Kind::image; ++k) {
      const Stamp& stamp = layer->stamps[k];
      const StampRole& role = roles.of(*layer, k);
      const bool is_auto_tile = layer->kind == LevelLayer::Kind::int_grid && stamp.value == 0;
      if (role.count == 0 || (is_auto_tile && role.role == LevelRole::none)) continue;
      const bool is_tile = goes_by_its_tile(*layer, stamp);
      const std::string name = !is_tile             ? kind_text(*layer, stamp)
                               : stamp.tile.empty() ? stamp.name
                                                    : stamp.tile;
      own.try_emplace({is_tile, is_tile ? stamp.tileset : name, is_tile ? stamp.tile_id : 0},
                      ThingKind{&*layer, k, name, 0, is_tile})
          .first->second.count += role.count;
    }
    for (auto& [order, kind] : own) kinds.push_back(std::move(kind));
  }
  return kinds;
}

std::vector<RoleScope> scopes_around(const LevelLayer& layer, const Stamp& stamp) {
  std::vector<RoleScope> scopes;
  const RoleScope whole = scope_of_layer(layer);
  if (stamp.value > 0)
    scopes.push_back({"This value", {{"layer", whole.keys["layer"]}, {"value", stamp.value}}});
  if (goes_by_its_tile(layer, stamp)) {
    Json keys = whole.keys;
    if (!stamp.tileset.empty()) keys["tileset"] = literal_pattern(stamp.tileset);
    keys["tiles"] = std::to_string(stamp.tile_id);
    scopes.push_back({"These tiles, on this layer", keys});
    keys.erase("layer");
    scopes.push_back({"These tiles, on any layer", keys});
  }
  if (const std::string label = class_of(stamp); !label.empty() && stamp.value == 0)
    scopes.push_back({"All of class " + in_quotes(label), {{"class", literal_pattern(label)}}});
  const std::string stem = stamp.own_name.substr(0, stamp.own_name.find_last_not_of("0123456789_ ") + 1);
  if (!stem.empty() && stamp.value == 0) {
    const std::string plain = literal_pattern(stem);
    // Editors number their copies, as in "Coin2" and "Coin_2".
    const bool is_numbered = stem != stamp.own_name || layer.has_physics;
    scopes.push_back(
        {"All called " + in_quotes(stem),
         {{"name", is_numbered ? Json{plain, plain + "[0-9]*", plain + "[_ ][0-9]*"} : Json(plain)}}});
  }
  scopes.push_back(whole);
  return scopes;
}

RoleScope scope_of_object(const Level& level, const Stamp& stamp, const std::string& file) {
  Json keys{{"files", (file.starts_with("../") ? "" : "/") + literal_pattern(file)}};
  if (level.is_ldtk) keys["level"] = literal_pattern(level.name);
  keys["id"] = literal_pattern(stamp.id);
  return {"Only this one", keys};
}

RoleScope scope_of_layer(const LevelLayer& layer) {
  return {"All of the layer " + in_quotes(layer.name), {{"layer", literal_pattern(layer.name)}}};
}

void put_role_entry(Json& entries, const Json& entry) {
  std::optional<std::set<int>> tiles = tiles_of_entry(entry);
  Json kept = Json::array();
  for (Json earlier : entries) {
    if (keys_of_entry(earlier, true) == keys_of_entry(entry, true)) continue;
    auto own = tiles && keys_of_entry(earlier, false) == keys_of_entry(entry, false) ? tiles_of_entry(earlier)
                                                                                     : std::nullopt;
    if (own && std::erase_if(*own, [&](int id) { return tiles->contains(id); }) > 0)
      earlier["tiles"] = ranges_text(*own);
    if (!own || !own->empty()) kept.push_back(std::move(earlier));
  }
  entries = std::move(kept);
  if (!entry.contains("role")) return;
  // Tiles that get one role after one another share an entry.
  const auto last = tiles && !entries.empty() ? tiles_of_entry(entries.back()) : std::nullopt;
  Json joined = entry;
  if (last) joined["tiles"] = entries.back()["tiles"];
  if (!last || joined != entries.back()) return entries.push_back(entry);
  tiles->insert(last->begin(), last->end());
  entries.back()["tiles"] = ranges_text(*tiles);
}

}  // namespace hitlens::app
