// What the atlas readers have in common: each gives a plan, and one function cuts the frames out.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "art/asset.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {

/// How a frame was turned when it was stored.
enum class Stored : std::uint8_t { upright, clockwise, counter_clockwise, upside_down };

/// Where one frame's pixels lie on a page, and how to make the whole frame from them.
struct Region {
  Frame frame;  ///< Without its image.
  std::size_t page = 0;
  Rect crop;  ///< The corner on the sheet, and the upright size.
  Stored stored = Stored::upright;
  Point offset;  ///< The crop's top-left corner in the whole frame.
  Point size;    ///< Of the whole frame.
  /// Triangles in the whole frame's pixels, three corners each. When there are any, only they are the frame.
  std::vector<Vec2> mesh;
  // These mirror the whole frame, with its margin, once it is upright.
  bool flip_x = false;
  bool flip_y = false;
  std::optional<Diagnostic> fault;  ///< Why its entry cannot be read. Such a frame is left empty.
};

/// All that an atlas file says, in one form for every format, before any image is read.
struct AtlasPlan {
  std::vector<std::string> pages;  ///< Image files, as the atlas writes them.
  std::vector<Region> regions;
  std::vector<Animation> animations;
};

/// Parses the file as engines do, which refuse no repeated key. Frames of one name are all kept.
Json read_atlas_json(ParseContext& context);
/// TexturePacker's and Aseprite's JSON.
AtlasPlan read_json_atlas(const Json& document, ParseContext& context);
/// Whether it has an atlas's layout with at least one frame, which tells it from other JSON with such keys.
bool has_frame_entries(const Json& document);
/// Starling, Sparrow and Kenney, and TexturePacker's generic XML.
AtlasPlan read_xml_atlas(std::string text, ParseContext& context);
/// Plain text: Spine's atlas, both of libGDX's syntaxes, and the list of Sprite Sheet Packer.
AtlasPlan read_libgdx_atlas(const std::string& text, ParseContext& context);

/// A page to cut frames from. Other atlases may share its pixels, so the colour key is applied to the frames.
struct OpenPage {
  std::shared_ptr<const Image> image;
  std::optional<Color> key;
};

/// Checks the limits, then asks `open_page(index)` for each page that is used, one at a time.
/// A bad frame gets a warning and keeps its place. It throws only when no frame can be read.
Asset unpack_atlas(AtlasPlan plan, ParseContext& context, Progress& progress,
                   const std::function<OpenPage(std::size_t)>& open_page);

/// Frames named like "walk0001", with three or more digits, as one animation for each prefix.
/// Adobe Animate's "Hit 20001" is frame 1 of "Hit 2".
std::vector<Animation> numbered_animations(const std::vector<Region>& regions);

// The list of Sprite Sheet Packer: a line "name = x y width height" for each frame. It names no image.

/// Whether most of the first lines have that form.
bool is_list_atlas(std::string_view text);
AtlasPlan read_list_atlas(std::string_view text, ParseContext& context);

}  // namespace hitlens::app
