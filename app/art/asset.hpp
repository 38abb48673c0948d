// Any art file, as upright, untrimmed frames.
#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "art/formats/image/image.hpp"
#include "art/name_index.hpp"
#include "base/progress.hpp"
#include "base/shape.hpp"
#include "io/files.hpp"

namespace hitlens::app {

/// A named rectangle that an artist drew on a frame, in that frame's pixels.
struct Slice {
  std::string name;
  Rect bounds;
};

/// A shape that an engine's own file gives a frame, in that frame's pixels.
struct OwnCollider {
  std::string group;
  Shape shape;
};

/// One picture of an asset, upright and with any trimmed margin put back. Its name need not be unique.
struct Frame {
  std::string name;
  std::shared_ptr<const Image> image;
  std::optional<int> duration_ms;
  std::optional<Vec2> pivot;  ///< In frame pixels.
  std::vector<Slice> slices;
  std::vector<OwnCollider> colliders;
};

enum class Direction : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };
/// As Aseprite's JSON spells them, in the order of Direction.
const std::vector<std::string>& direction_names();

/// A named sequence of an asset's frames.
struct Animation {
  std::string name;
  std::vector<int> frames;  ///< One cycle, in playing order, with the direction applied.
  Direction direction = Direction::forward;
  int repeat = 0;  ///< 0 is for ever.
};

/// An index from 0, or a name.
using FrameRef = std::variant<int, std::string>;

/// One of the layers that art is drawn in.
struct ArtLayer {
  std::string name;     ///< With the groups that hold it, joined by "/".
  bool visible = true;  ///< In the file.
  bool shown = true;    ///< In the frames, after the LayerChoice.
};

/// What every load gives, whether of art or of a level.
struct LoadedFile {
  std::vector<fs::path> files;  ///< All that it was read from; its own file is first.
  std::vector<Diagnostic> warnings;
  std::vector<ArtLayer> layers;  ///< From the bottom up; none in a format that has no layers.
  bool is_whole = true;          ///< False when a part of it could not be read.
};

/// What one art file holds, whatever its format. Once loaded it is shared as const, also between threads.
/// To rename frames or animations after a lookup by name, work on a copy; see NameIndex.
struct Asset : LoadedFile {
  std::vector<Frame> frames;  ///< In the file's order; never empty.
  std::vector<Animation> animations;
  // For the functions below.
  NameIndex frames_by_name;
  NameIndex animations_by_name;

  /// The first frame of that name. Digits are not taken for an index.
  [[nodiscard]] std::optional<int> find_frame(std::string_view name) const;
  // These two throw an Error that suggests the nearest name.
  [[nodiscard]] int frame_index(const FrameRef& frame) const;
  [[nodiscard]] const Animation& animation(const std::string& name) const;
  /// The way to name a frame in a scene: by name where that says more than its index.
  [[nodiscard]] FrameRef reference_to(int frame) const;
};

/// How to cut a sheet into frames of one size. All figures are pixels.
struct Grid {
  int w = 16;
  int h = 16;
  int margin = 0;   ///< Before the first cell.
  int spacing = 0;  ///< Between cells.

  /// The columns and rows of whole cells that fit.
  [[nodiscard]] Point cells_in(const Image& sheet) const {
    return {std::max(0, sheet.w - margin + spacing) / (w + spacing),
            std::max(0, sheet.h - margin + spacing) / (h + spacing)};
  }
  [[nodiscard]] Rect cell(int column, int row) const {
    return {margin + column * (w + spacing), margin + row * (h + spacing), w, h};
  }
  friend auto operator<=>(const Grid&, const Grid&) = default;
};

/// A colour that stands for "transparent".
struct ColorKey {
  std::optional<std::uint32_t> color;  ///< 0xRRGGBB; absent for the top-left pixel's colour.
  bool only_if_opaque = false;         ///< Leave an image alone that has transparency of its own.

  /// From "#RRGGBB" or "corner".
  static std::optional<ColorKey> parse(std::string_view text);
  static ColorKey of(Color color) {
    return {std::uint32_t{color.r} << 16 | std::uint32_t{color.g} << 8 | color.b};
  }
  [[nodiscard]] std::string text() const;
  /// The colour to remove from an image, and from the frames that follow it.
  [[nodiscard]] std::optional<Color> color_in(const Image& image) const;
  friend auto operator<=>(const ColorKey&, const ColorKey&) = default;
};

/// Which of the art's own layers make its frames. With both lists empty, those that are visible in the file.
struct LayerChoice {
  std::vector<std::string> show;
  std::vector<std::string> hide;

  friend auto operator<=>(const LayerChoice&, const LayerChoice&) = default;
};

/// A picture that lies inside another file, such as a recording.
struct EmbeddedImage {
  std::string name;
  std::function<std::string()> bytes;  ///< Of a PNG file. Any thread may call it. Throws Error.
};

/// A file, and how to read it.
struct AssetRef {
  std::string path;
  std::optional<Grid> grid;
  std::optional<ColorKey> color_key;
  LayerChoice layers;
  bool sequence = false;  ///< The file is one of numbered images, which together are the frames.
  /// With this, `path` is no file: it only names the picture in messages.
  std::shared_ptr<const EmbeddedImage> embedded;

  friend auto operator<=>(const AssetRef&, const AssetRef&) = default;
};

struct LevelRoleEntries;

/// How the project file says that a file of art is read. A flag, or a scene's own key, wins over each.
struct ArtSettings {
  std::optional<ColorKey> color_key;
  std::optional<int> alpha_threshold;
  std::shared_ptr<const LevelRoleEntries> level_roles;  ///< For a level. May be null.

  /// Gives `ref` the key, unless it has its own.
  void complete(AssetRef& ref) const { ref.color_key = ref.color_key ? ref.color_key : color_key; }
  /// The threshold that holds, when a flag or a scene may give its own.
  [[nodiscard]] int threshold_unless(std::optional<int> own) const {
    return own.value_or(alpha_threshold.value_or(1));
  }
};
/// Looks them up by the art's path, on any thread. It is empty where there is no project.
using ArtSettingsOf = std::function<ArtSettings(const std::string& path)>;

/// Each file that a load looked at, as it was just before. It is filled even when the load fails.
using FileTrail = std::vector<std::pair<fs::path, FileStamp>>;

class PageCache;

/// Reads an asset, taking the format from the content. Throws Error, also for a level.
Asset load_asset(const AssetRef& ref);
Asset load_asset(const AssetRef& ref, Progress& progress, FileTrail& trail);
/// Takes an atlas's images from `pages`, so that atlases which share one have it decoded once.
Asset load_asset(const AssetRef& ref, Progress& progress, FileTrail& trail, PageCache& pages);

/// The images that an atlas uses and that are there, without decoding them. None for any other file.
std::vector<fs::path> atlas_pages(const fs::path& file);

/// `hero.png.hitboxes.json` for `hero.png`.
inline fs::path hitbox_file_of(const std::string& asset_path) { return asset_path + ".hitboxes.json"; }

/// Whether a file's content says that it is art. A damaged file of a known format is.
bool is_art_file(const fs::path& file);

}  // namespace hitlens::app
