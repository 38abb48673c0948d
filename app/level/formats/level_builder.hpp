// What the readers of levels share: the limits, the faults and the images.
#pragma once

#include <map>
#include <set>

#include "art/art_layers.hpp"
#include "art/file_load.hpp"
#include "level/level_file.hpp"

namespace hitlens::app {

/// Opens each image of a file once.
class LevelImages {
 public:
  /// An image, or why there is none.
  struct Opened {
    std::shared_ptr<const Image> image;
    std::string failure;
  };

  explicit LevelImages(FileLoad& load) : load_(load) {}
  /// `written` is a path from `folder`.
  const Opened& open(const std::string& written, const fs::path& folder, std::optional<Color> key);
  /// For an image that lies in a level's file.
  const Opened& open_embedded(const std::string& bytes, std::optional<Color> key);

 private:
  std::shared_ptr<const Image> decode(const fs::path& file, std::optional<Color> key);
  void count_pixels(const Opened& opened);

  FileLoad& load_;
  std::map<std::pair<fs::path, std::optional<std::uint32_t>>, Opened> opened_;
  std::map<std::string, Opened> embedded_;
  std::int64_t pixels_ = 0;
};

/// Collects one level. Whatever would take it past a limit throws OverLimit.
class LevelBuilder {
 public:
  explicit LevelBuilder(const fs::path& file) { level.file = file; }

  Level level;

  /// Layers and groups come from the bottom up, and each group just before its members.
  void add_group(const std::string& name, int depth, bool visible) {
    nodes_.push_back({name, depth, true, visible});
  }
  /// The reference lasts until the next layer is added.
  LevelLayer& add_layer(const std::string& name, int depth, bool visible);
  /// Gives its index in the layer.
  int add_stamp(LevelLayer& layer, Stamp stamp);
  /// An object or an image, which is placed once.
  void add_single(LevelLayer& layer, Stamp stamp, Point at);

  /// Call these before the memory is taken.
  void count_cells(std::int64_t cells);
  void count_tiles(std::int64_t tiles);
  void check_size(std::int64_t w, std::int64_t h) const;
  [[noreturn]] void refuse(const std::string& cause) const { throw OverLimit(level.file, cause); }

  /// Notes a part that cannot be read. One cause is noted once, at its first place.
  void fault(const std::string& place, const std::string& cause);

  /// Gives the level, and its layers as a LoadedFile lists them.
  std::pair<Level, std::vector<ArtLayer>> finish(const LayerChoice& choice) &&;

 private:
  std::vector<LayerNode> nodes_;
  std::set<std::string> causes_;
  std::int64_t cells_ = 0;
  std::int64_t tiles_ = 0;
  std::int64_t stamps_ = 0;
  std::int64_t points_ = 0;
};

/// `map` is the map's file, which is another than the load's in a world.
LevelBuilder read_tiled_map(FileLoad& load, ParseContext& map, LevelImages& images);
/// In pixels.
Point tiled_map_size(const fs::path& file);
std::vector<LevelBuilder> read_ldtk_levels(FileLoad& load, const LevelRef& ref);
LevelBuilder read_godot_level(FileLoad& load);

/// `layer "Ground", cell (4, 7)`
std::string cell_place(const std::string& layer, Point cell);

}  // namespace hitlens::app
