// What a scene's AnimationPlayers do to its sprites and shapes.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "art/formats/godot/godot_tree.hpp"

namespace hitlens::app {

/// One property's values, by the second from which each holds. It is never empty.
using GodotTrack = std::map<double, GodotProperty>;
/// One node's tracks, by property.
using GodotTracks = std::map<std::string, GodotTrack, std::less<>>;

/// One animation of an AnimationPlayer.
struct GodotClip {
  std::string name;
  double length = 1;  ///< In seconds of the tracks' time.
  double speed = 1;
  bool loops = false;
  std::map<int, GodotTracks> nodes;
};

/// The clips of a scene. It owns the values that lie between the keys of a track.
class GodotClips {
 public:
  GodotClips(GodotProject& project, const GodotTree& tree);
  GodotClips(const GodotClips&) = delete;
  GodotClips& operator=(const GodotClips&) = delete;

  /// The clips that have a track for a node.
  [[nodiscard]] std::vector<const GodotClip*> of(int node) const;

 private:
  void add_player(int player);
  void add_clip(std::string name, const GodotProperty& reference, int root, double speed);
  GodotTrack read_track(const GodotProperty& keys, bool counts_up);

  GodotProject& project_;
  const GodotTree& tree_;
  std::vector<GodotClip> clips_;
  std::multimap<int, std::size_t> by_node_;
  std::map<int, GodotValue> whole_numbers_;
};

/// Before its first key, a track has that key's value.
const GodotProperty& godot_value_at(const GodotTrack& track, double time);

}  // namespace hitlens::app
