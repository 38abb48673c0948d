// From art lines and a sprite's keys to its SpriteProperties, each different set worked out once.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "art/asset.hpp"
#include "recording/line_json.hpp"
#include "recording/line_source.hpp"
#include "recording/tick.hpp"
#include "scene/appearance_read.hpp"

namespace hitlens::app {

struct TileSheet;

/// In the order of `sprite_key_names`. The commonest come first.
enum class SpriteKey : std::uint8_t {
  id,
  x,
  y,
  art,
  layer,
  rotation,
  scale,
  asset,
  png,
  tile_map,
  source,
  shapes
};
inline constexpr auto sprite_key_names = std::to_array<std::string_view>(
    {"id",        "x",          "y",        "art",         "layer",       "rotation", "scale",
     "asset",     "png",        "tile_map", "source",      "shapes",      "frame",    "flip_x",
     "flip_y",    "name",       "hidden",   "pivot",       "animation",   "collider", "alpha_threshold",
     "color_key", "mask_asset", "grid",     "show_layers", "hide_layers", "sequence", "level",
     "solid",     "backdrop",   "tint"});
static_assert(sprite_key_names.size() <= 32, "SpriteKeyValues has one bit for each");

/// Values as JSON text, by their position in `sprite_key_names`. It keeps its memory when it is cleared.
class SpriteKeyValues {
 public:
  void clear() { given_ = 0; }
  [[nodiscard]] bool empty() const { return given_ == 0; }
  [[nodiscard]] bool has(std::size_t key) const { return (given_ >> key & 1U) != 0; }
  /// An empty text to write that key's value into. Left empty, it stands for the default.
  std::string& give(std::size_t key);
  [[nodiscard]] const std::string& value(std::size_t key) const { return values_[key]; }

  /// Takes from packed keys those that were not given.
  void fill_from(std::string_view packed);
  /// Writes a text that is equal for equal keys.
  void pack(std::string& packed) const;

 private:
  std::array<std::string, sprite_key_names.size()> values_;
  std::uint32_t given_ = 0;
};

/// What one `art` line says.
struct ArtLine {
  std::string path;
  std::shared_ptr<const EmbeddedImage> embedded;
  std::shared_ptr<const EmbeddedTileMap> tile_map;  ///< With it, `embedded` only has a name.
  std::string source;
  std::string defaults;  ///< Packed SpriteKeyValues.
  ArtSettings settings;  ///< The project file's. Sprites take them as their own keys.
};

/// All readers of a recording share one, from any threads, so that a bookmark need not list the art. Lines
/// are known by their offset in the file.
class ArtCatalog {
 public:
  explicit ArtCatalog(ArtSettingsOf project = {}) : project_(std::move(project)) {}

  /// A line that is already there stays as it is.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, which clang-tidy 14 fails to see.
  void add(const std::string& name, std::size_t offset, ArtLine art) {
    if (project_ && !art.embedded) art.settings = project_(art.path);
    const std::scoped_lock lock(mutex_);
    lines_.try_emplace({name, offset}, std::move(art));
  }

  /// The last line of that name from `first` up to `end`, or null. It lasts as long as the catalog.
  [[nodiscard]] const ArtLine* find(const std::string& name, std::size_t first, std::size_t end) const {
    const std::scoped_lock lock(mutex_);
    auto line = lines_.lower_bound({name, end});
    if (line == lines_.begin()) return nullptr;
    --line;
    return line->first.first == name && line->first.second >= first ? &line->second : nullptr;
  }

  /// The files that the lines name.
  [[nodiscard]] std::set<std::string> paths() const {
    const std::scoped_lock lock(mutex_);
    std::set<std::string> found;
    for (const auto& [key, line] : lines_) {
      if (!line.embedded && !line.path.empty()) found.insert(line.path);
    }
    return found;
  }

 private:
  ArtSettingsOf project_;
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, std::size_t>, ArtLine> lines_;
};

/// What a sprite's keys come to, apart from those that change all the time: position, rotation and scale.
struct ResolvedKeys {
  std::string keys;              ///< The sprite's own, packed.
  const ArtLine* art = nullptr;  ///< Null when it names none that is known.
  SpriteProperties properties;
  std::vector<Diagnostic> faults;

  /// Whether there is a sprite to show: it has art, or else shapes.
  [[nodiscard]] bool is_complete() const { return art != nullptr || properties.appearance.shapes != nullptr; }
};

/// Notes a value among a sprite's or an art line's keys. `null` stands for the default.
void give_key(SpriteKeyValues& keys, std::size_t key, LineValue value);

/// Reads art lines into the catalog, and works out what a sprite's keys mean with the art that they name.
class PropertyReader {
 public:
  PropertyReader(const fs::path& file, std::shared_ptr<ArtCatalog> catalog);

  /// Only art lines between these offsets count from now on.
  void use_art_between(std::size_t first, std::size_t end) { art_range_ = {first, end}; }
  /// False in a run whose header has a threshold.
  void use_project_threshold(bool uses) { uses_project_threshold_ = uses; }
  /// Gives the art's name, unless the line is of no use.
  std::optional<std::string> read_art(LineObject line, const LineCursor& at, LineWarnings& warnings);
  std::shared_ptr<const ResolvedKeys> resolve(const std::string& packed);
  [[nodiscard]] const ArtCatalog& catalog() const { return *catalog_; }
  /// How many sets of keys it has worked out.
  [[nodiscard]] std::size_t made() const { return made_; }

 private:
  SpriteProperties read_properties(SpriteKeyValues& keys, std::vector<Diagnostic>& faults);
  SpriteProperties read_keys(const std::string& members, std::vector<Diagnostic>& faults);
  void read_picture(ArtLine& art, LineValue asset, LineWarnings& warnings);
  void read_tile_map(ArtLine& art, LineValue value, const LineCursor& at, LineWarnings& warnings);
  TileSheet tile_sheet(const std::string& name);

  fs::path file_;
  fs::path full_file_;
  std::shared_ptr<ArtCatalog> catalog_;
  std::pair<std::size_t, std::size_t> art_range_;
  bool uses_project_threshold_ = true;
  ParseContext context_;
  AppearanceReader appearances_;
  std::unordered_map<std::string, std::shared_ptr<const ResolvedKeys>> resolved_;
  std::size_t made_ = 0;
};

}  // namespace hitlens::app
