// One entry of a project file's `levels.roles`.
#pragma once

#include <functional>
#include <set>

#include "io/json_value.hpp"
#include "io/path_patterns.hpp"
#include "level/level.hpp"

namespace hitlens::app {

/// What an entry says that its things cover.
struct RoleShape {
  enum class Kind : std::uint8_t { usual, cell, pixels, given };
  Kind kind = Kind::usual;
  Shapes shapes;  ///< From the top-left corner of a tile's picture, or of an object.
};

/// It is for the things that fit each of the keys that it has. A key with a list fits by any of its items.
struct LevelRoleEntry {
  using Names = std::vector<std::string>;
  using Ranges = std::vector<std::pair<int, int>>;  ///< Each with its first and its last.

  std::optional<PathPatterns> files;
  Names levels;
  Names layers;
  Names tilesets;
  Ranges tiles;
  Names classes;
  Names names;
  Names ids;
  Names values;  ///< Of an IntGrid: numbers, ranges or names.
  std::vector<std::pair<std::string, std::optional<std::string>>>
      properties;  ///< With no value: any but a false one.

  LevelRole role = LevelRole::none;
  RoleShape shape;
  double height = 0;      ///< Of a spring's throw, in pixels.
  bool passable = false;  ///< As StampRole::may_not_stop.
  Location where;

  [[nodiscard]] bool fits(const Level& level) const;
  [[nodiscard]] bool fits(const Level& level, const LevelLayer& layer) const;
  [[nodiscard]] bool fits(const LevelLayer& layer, const Stamp& stamp) const;
};

/// All of one project's, in its order.
struct LevelRoleEntries {
  std::vector<LevelRoleEntry> list;
};

/// Throws Error.
LevelRoleEntry read_level_role_entry(JsonObject keys,
                                     const std::function<PathPatterns(const JsonValue&)>& read_patterns);
/// For an entry that is in no file. Its patterns start at `folder`.
LevelRoleEntry read_level_role_entry(const Json& entry, const fs::path& folder);
/// "0-25,31"
std::string ranges_text(const std::set<int>& numbers);
/// The reverse. Nothing for other text, and for ids that are too high to list.
std::optional<std::set<int>> tile_ids_in(std::string_view text);
/// A name as an entry must write it to mean just that name.
std::string literal_pattern(std::string_view name);

}  // namespace hitlens::app
