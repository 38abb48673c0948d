// Reading a file of levels, whichever editor made it.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "art/asset.hpp"
#include "level/level.hpp"

namespace hitlens::app {

/// A file of levels, and how to read it.
struct LevelRef {
  std::string path;
  std::string name;         ///< Only this level of a world; all of them when empty.
  bool first_only = false;  ///< Stop after the first level.
  LayerChoice layers;
  std::optional<ColorKey> color_key;  ///< For its images.
};

/// The levels that were read from one file. Once loaded it is shared as const, also between threads.
/// `layers` are the first level's, and `is_whole` is false when any level has a fault.
struct LevelFile : LoadedFile {
  std::vector<std::shared_ptr<const Level>> levels;  ///< In the file's order; never empty.
};

/// Throws Error, also when the file is no level.
LevelFile load_levels(const LevelRef& ref);
LevelFile load_levels(const LevelRef& ref, Progress& progress, FileTrail& trail, PageCache& pages);

struct EmbeddedTileMap;
/// The level that a recording holds under `ref`, at a sprite's scale. Throws Error.
LevelFile load_embedded_level(const AssetRef& ref, const EmbeddedTileMap& embedded, Vec2 scale,
                              Progress& progress, FileTrail& trail, PageCache& pages);

/// For a scene's sprite and the command line's flags, which say how to read a file before it is known to be a
/// level. Throws Error when they ask for a grid.
LevelRef level_ref_of(const AssetRef& ref, const std::string& name);

}  // namespace hitlens::app
