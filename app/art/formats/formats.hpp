// Which kind of art a file is, from its content. A level is recognised too, so that it is not taken for an
// atlas.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace hitlens::app {

// A path that cannot be looked at, such as one in a folder without permission, counts as missing. A reader
// then names it as missing, or tries the next place where it may be.
bool is_on_disk(const fs::path& path);
bool is_file_on_disk(const fs::path& path);

/// JSON and XML may turn out not to be atlases.
enum class Format : std::uint8_t { unknown, image, aseprite, json, xml, libgdx, engine, level };

/// Reads the start of the file. Throws Error when it cannot.
Format format_of(const fs::path& file);

/// The start of a file as lower-case text, in which every line ends with a line feed.
std::string searchable_head(const fs::path& file);

/// `ldtk_part` is one level that its project keeps in a file of its own.
enum class LevelKind : std::uint8_t { tiled, tiled_world, ldtk, ldtk_part, tile_map, godot };
/// A Godot scene with a tile map is a level, and its sprites are art too: its Format is `engine`.
/// Nothing when the file is no level. Throws Error when it cannot be read.
std::optional<LevelKind> level_kind_of(const fs::path& file);
/// False when it cannot be read.
bool is_level_file(const fs::path& file);
/// The same, but false for a level that holds art too.
bool is_only_a_level(const fs::path& file);

struct EngineFormat;
/// For a file whose format is `engine`.
const EngineFormat& engine_format_of(const fs::path& file);

// What the start of a text file shows, without parsing it.

/// Whether that is the first element of an XML file.
bool starts_with_element(std::string_view head, std::string_view name);
/// The keys of the outermost object, as far as the start of a JSON file shows them.
std::set<std::string_view> outer_keys_in_head(std::string_view head);

}  // namespace hitlens::app
