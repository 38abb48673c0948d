// Reading a Tiled map or an LDtk project.
#pragma once

#include "level/formats/level_builder.hpp"

namespace hitlens::app {

enum class LevelKind : std::uint8_t { tiled, ldtk, ldtk_part };

/// `head` is the file's start, in lower case. Nothing when the file is no level.
std::optional<LevelKind> level_kind_of(const fs::path& file, std::string_view head);

/// The levels that `ref` asks for, as an asset whose one frame is a thumbnail.
Asset read_level_asset(ArtSource& source, const AssetRef& ref);

// For the function above.
LevelBuilder read_tiled_map(ArtSource& source);
std::vector<LevelBuilder> read_ldtk_levels(ArtSource& source, const AssetRef& ref);

}  // namespace hitlens::app
