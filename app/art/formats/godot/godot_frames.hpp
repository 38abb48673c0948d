// The frames and animations of Godot's sprites.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "art/formats/engine/sheet_set.hpp"
#include "art/formats/godot/godot_tracks.hpp"

namespace hitlens::app {

/// A time during which a clip shows a frame.
struct GodotShowing {
  const GodotClip* clip = nullptr;
  double from = 0;
  double to = 0;
};

/// Ways of cutting sheets into cells: each a picture, with its columns and rows.
using GodotGrids = std::set<std::tuple<std::array<int, 9>, int, int>>;

/// The frames of one sprite or resource. A picture is one frame, however often it is shown.
class GodotFrames {
 public:
  GodotFrames(GodotProject& project, SheetSet& sheets) : project_(project), sheets_(sheets) {}

  /// A SpriteFrames, or a texture.
  void add_resource(const GodotResource& resource, double speed = 1);
  /// With `listed`, a sprite that is not animated gives only the cell that it shows, unless its grid is new.
  void add_sprite(const GodotTree& tree, int sprite, const GodotClips& clips, GodotGrids* listed);

  std::vector<Region> regions;
  std::vector<Animation> animations;
  std::vector<std::vector<GodotShowing>> showings;  ///< For each region.

 private:
  std::optional<Region> picture_of(const std::optional<GodotResource>& texture, int depth = 0);
  std::optional<Region> sheet_of(const GodotNode& sprite);
  std::optional<Region> shown_by(const GodotNode& sprite);
  void add_cells(const GodotNode& sprite, GodotGrids* listed);
  void add_clip(const GodotNode& sprite, const GodotClip& clip, const GodotTracks& tracks);
  int add(Region picture, const std::string& name);
  int frame_for(const Region& picture, const std::string& name);
  void set_duration(int frame, double seconds);

  GodotProject& project_;
  SheetSet& sheets_;
  std::map<std::array<int, 9>, int> by_picture_;
  std::map<std::string, std::vector<std::optional<Region>>> by_animation_;  ///< Of a SpriteFrames.
};

/// Adds the image files behind a SpriteFrames or a texture, without opening them.
void collect_godot_images(GodotProject& project, const std::optional<GodotResource>& art,
                          std::set<fs::path>& images, int depth = 0);

}  // namespace hitlens::app
