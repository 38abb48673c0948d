// A Godot scene as art.
#pragma once

#include <map>
#include <set>
#include <vector>

#include "art/formats/godot/godot_colliders.hpp"

namespace hitlens::app {

/// Chooses a scene's sprites, and gives each of their frames its pivot and the colliders that go with it.
class GodotScene {
 public:
  GodotScene(GodotProject& project, const GodotFile& file);

  void collect_images(std::set<fs::path>& images);
  Asset read(SheetSet& sheets);

 private:
  /// A sprite that has frames, and the colliders that go with it.
  struct ReadSprite {
    int node = 0;
    GodotFrames frames;
    std::vector<const GodotCollider*> colliders;
  };

  void choose_sprites();
  /// Whether it has too many sprites to be one character. Each then gets only its own cell and shapes: all of
  /// them for every sprite would grow with the square of the scene's size.
  [[nodiscard]] bool is_room() const;
  /// The shape nodes by the owner whose sprites they go with.
  [[nodiscard]] std::map<int, std::vector<int>> shapes_by_owner() const;
  std::vector<ReadSprite> read_sprites(SheetSet& sheets);
  void give_colliders(std::vector<ReadSprite>& sprites, bool in_room);
  void give_to_nearest(const std::vector<GodotCollider>& colliders,
                       const std::vector<ReadSprite*>& sprites) const;
  void place_frames(ReadSprite& sprite);
  void warn_of_what_is_left_out();

  GodotProject& project_;
  GodotTree tree_;
  GodotClips clips_;
  std::vector<int> owners_;       ///< For each node, the nearest body at or above it, or else the root.
  std::vector<int> sprites_;      ///< Those that are read; the visible ones first.
  std::vector<int> passed_over_;  ///< Those of instanced scenes.
  std::vector<ShapeTransform> transforms_;
  std::map<int, std::vector<GodotCollider>> colliders_;  ///< By owner.
  std::set<int> shapes_used_;
};

}  // namespace hitlens::app
