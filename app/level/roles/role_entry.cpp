#include "level/roles/role_entry.hpp"

#include <fmt/core.h>

#include "art/hitboxes/hitboxes.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "level/roles/conventions.hpp"

namespace hitlens::app {
namespace {

std::string entry_text(const JsonValue& item) {
  const bool is_plain = item.json().is_number() || item.json().is_boolean();
  std::string text(trimmed(is_plain ? compact_json(item.json()) : item.text()));
  if (text.empty()) item.fail("is empty; give a name, or leave the key out");
  return text;
}

std::vector<JsonValue> entry_items(const std::optional<JsonValue>& field) {
  if (field && field->json().is_array() && field->json().empty())
    field->fail("is an empty list; give a name, or leave the key out");
  return !field ? std::vector<JsonValue>() : field->json().is_array() ? field->items() : std::vector{*field};
}

/// "7" or "0-25".
std::optional<std::pair<int, int>> range_in(std::string_view text) {
  const auto ends = split(text, '-');
  const auto first = parse_number(ends.front());
  const auto last = parse_number(ends.back());
  const auto is_id = [](std::optional<double> n) {
    return n && *n >= 0 && *n <= INT32_MAX && *n == std::floor(*n);
  };
  if (ends.size() > 2 || !is_id(first) || !is_id(last) || *first > *last) return std::nullopt;
  return std::pair(static_cast<int>(*first), static_cast<int>(*last));
}

LevelRoleEntry::Ranges read_tile_ranges(const std::optional<JsonValue>& field) {
  LevelRoleEntry::Ranges ranges;
  for (const JsonValue& item : entry_items(field)) {
    const std::string text = entry_text(item);
    for (const std::string_view part : split(text, ',')) {
      const auto range = range_in(part);
      if (!range) item.expected(R"(tile ids and rising ranges, such as "0-25,31")");
      ranges.push_back(*range);
    }
  }
  return ranges;
}

void read_wanted_properties(const std::optional<JsonValue>& field, LevelRoleEntry& entry) {
  for (const JsonValue& item : entry_items(field)) {
    if (item.json().is_object()) {
      for (const auto& [name, value] : item.members()) entry.properties.emplace_back(name, entry_text(value));
      continue;
    }
    const std::string text = entry_text(item);
    const std::size_t equals = text.find('=');
    entry.properties.emplace_back(trimmed(text.substr(0, equals)),
                                  equals == std::string::npos
                                      ? std::nullopt
                                      : std::optional(std::string(trimmed(text.substr(equals + 1)))));
  }
}

RoleShape read_shape_choice(const JsonValue& field) {
  if (field.json().is_string())
    return {field.choice({"cell", "pixels"}) == 0 ? RoleShape::Kind::cell : RoleShape::Kind::pixels};
  RoleShape choice{RoleShape::Kind::given};
  for (const JsonValue& item : entry_items(field)) choice.shapes.push_back(read_shape(JsonObject(item)));
  return choice;
}

bool fits_any(const LevelRoleEntry::Names& patterns, std::string_view name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return same_ignoring_case(pattern, name) || (!name.empty() && name_fits_pattern(name, pattern));
  });
}

bool has_property(const Properties& properties, const std::string& name,
                  const std::optional<std::string>& wanted) {
  return std::ranges::any_of(properties, [&](const auto& property) {
    const std::string& value = property.second;
    if (!same_ignoring_case(property.first, name)) return false;
    if (!wanted) return value != "false" && value != "0";
    // Godot's switches are read as numbers.
    return fits_any({*wanted}, value) || (*wanted == "true" && value == "1") ||
           (*wanted == "false" && value == "0");
  });
}

}  // namespace

bool LevelRoleEntry::fits(const Level& level) const {
  return (!files || files->covers(level.file)) && (levels.empty() || fits_any(levels, level.name));
}

bool LevelRoleEntry::fits(const Level& level, const LevelLayer& layer) const {
  if (layer.kind == LevelLayer::Kind::image) return false;
  // Letter case counts only where it tells two layers apart, such as the tiles of "walls" and the boxes of
  // "Walls".
  const auto written_name = [](const LevelLayer& one) { return one.name.substr(0, one.name.rfind(" #")); };
  const auto means_namesake = [&](const std::string& name) {
    return same_ignoring_case(name, written_name(layer)) &&
           std::ranges::count(level.layers, name, written_name) > 0;
  };
  if (std::ranges::count(layers, written_name(layer)) == 0 && std::ranges::any_of(layers, means_namesake))
    return false;
  if (layers.empty() || fits_any(layers, layer.name)) return true;
  // Its own name, a group's, or either without the number that tells namesakes apart.
  return std::ranges::any_of(split(layer.name, '/'), [&](std::string_view part) {
    return fits_any(layers, part) || fits_any(layers, part.substr(0, part.rfind(" #")));
  });
}

bool LevelRoleEntry::fits(const LevelLayer& layer, const Stamp& stamp) const {
  const auto holds = [](std::pair<int, int> range, int number) {
    return number >= range.first && number <= range.second;
  };
  const auto is_class = [&](const std::string& name) { return fits_any(classes, name); };
  const auto is_value = [&](const std::string& value) {
    return std::ranges::any_of(split(value, ','),
                               [&](std::string_view part) {
                                 return holds(range_in(part).value_or(std::pair(0, 0)), stamp.value);
                               }) ||
           fits_any({value}, stamp.own_name);
  };
  const auto is_there = [&](const auto& wanted) {
    return has_property(stamp.properties, wanted.first, wanted.second) ||
           has_property(layer.properties, wanted.first, wanted.second);
  };
  // A Godot wall is known by its shape's path, and answers to its body's too.
  const std::string_view body = std::string_view(stamp.id).substr(0, stamp.id.rfind('/'));
  // An IntGrid's auto-tiles only show its cells, so they are meant only when an entry names them.
  const bool is_auto_tile = layer.kind == LevelLayer::Kind::int_grid && stamp.value == 0;
  if (is_auto_tile && tilesets.empty() && tiles.empty() && classes.empty()) return false;
  return (tilesets.empty() || fits_any(tilesets, stamp.tileset)) &&
         (tiles.empty() ||
          std::ranges::any_of(tiles, [&](auto range) { return holds(range, stamp.tile_id); })) &&
         (classes.empty() || is_class(stamp.label) || is_class(layer.label) ||
          std::ranges::any_of(stamp.tags, is_class) ||
          std::ranges::any_of(classes_in(stamp.properties), is_class)) &&
         (names.empty() || fits_any(names, stamp.title())) &&
         (ids.empty() || fits_any(ids, stamp.id) || (layer.has_physics && fits_any(ids, body))) &&
         (values.empty() || (stamp.value > 0 && std::ranges::any_of(values, is_value))) &&
         (properties.empty() || std::ranges::any_of(properties, is_there));
}

LevelRoleEntry read_level_role_entry(JsonObject keys,
                                     const std::function<PathPatterns(const JsonValue&)>& read_patterns) {
  LevelRoleEntry entry{.where{keys.self().context().file, keys.self().place()}};
  if (const auto files = keys.find("files")) entry.files = read_patterns(*files);
  entry.tiles = read_tile_ranges(keys.find("tiles"));
  read_wanted_properties(keys.find("property"), entry);
  bool has_key = entry.files || !entry.tiles.empty() || !entry.properties.empty();
  for (const auto& [key, names] : {std::pair{"level", &entry.levels},
                                   {"layer", &entry.layers},
                                   {"tileset", &entry.tilesets},
                                   {"class", &entry.classes},
                                   {"name", &entry.names},
                                   {"id", &entry.ids},
                                   {"value", &entry.values}}) {
    for (const JsonValue& item : entry_items(keys.find(key))) names->push_back(entry_text(item));
    has_key = has_key || !names->empty();
  }
  if (std::ranges::count(entry.values, "0") > 0)
    keys.need("value").fail("0 is an empty cell, which cannot have a role; paint those cells with a value");
  const auto role = keys.find("role");
  if (const auto shape = keys.find("shape")) entry.shape = read_shape_choice(*shape);
  if (const auto height = keys.find("height")) entry.height = height->number(0, limits::level_side);
  if (const auto passable = keys.find("passable")) entry.passable = passable->boolean();
  keys.refuse_unknown();  // A key that is not understood may have been meant to narrow the entry.
  const JsonValue chosen = role ? *role : keys.need("role");
  const bool is_one_way = chosen.json().is_string() &&
                          role_in_name(chosen.text()).value_or(NamedRole()).role == LevelRole::one_way;
  entry.role = is_one_way ? LevelRole::one_way : static_cast<LevelRole>(chosen.choice(level_role_names()));
  if (!has_key)
    keys.self().fail(
        "needs one of files, level, layer, tileset, tiles, class, name, id, value and property, to say what "
        "it is for");
  return entry;
}

LevelRoleEntry read_level_role_entry(const Json& entry, const fs::path& folder) {
  ParseContext context;
  return read_level_role_entry(JsonObject(JsonValue(entry, context)), [&](const JsonValue& files) {
    return PathPatterns({files.text()}, {folder});
  });
}

std::string ranges_text(const std::set<int>& numbers) {
  std::string text;
  for (auto first = numbers.begin(); first != numbers.end();) {
    auto last = first;
    while (std::next(last) != numbers.end() && *std::next(last) == *last + 1) ++last;
    text += (text.empty() ? "" : ",") +
            (last == first ? std::to_string(*first) : fmt::format("{}-{}", *first, *last));
    first = std::next(last);
  }
  return text;
}

std::optional<std::set<int>> tile_ids_in(std::string_view text) {
  constexpr int highest = 1 << 20;
  std::set<int> ids;
  for (const std::string_view part : split(text, ',')) {
    const auto range = range_in(part);
    if (!range || range->second > highest) return std::nullopt;
    for (int id = range->first; id <= range->second; ++id) ids.insert(ids.end(), id);
  }
  return ids;
}

std::string literal_pattern(std::string_view name) {
  std::string pattern;
  for (const char c : name)
    pattern += c == '*' || c == '?' || c == '[' ? std::string{'[', c, ']'} : std::string(1, c);
  return pattern;
}

}  // namespace hitlens::app
