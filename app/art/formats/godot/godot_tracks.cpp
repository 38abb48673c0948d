#include "art/formats/godot/godot_tracks.hpp"

#include <fmt/core.h>

#include <iterator>
#include <utility>

namespace hitlens::app {

const GodotProperty& godot_value_at(const GodotTrack& track, double time) {
  // Times are saved as floats, so keys that were set together may differ a little.
  const auto next = track.upper_bound(time + 1e-4);
  return (next == track.begin() ? next : std::prev(next))->second;
}

GodotClips::GodotClips(GodotProject& project, const GodotTree& tree) : project_(project), tree_(tree) {
  for (int node = 0; node < tree.size(); ++node) {
    if (tree[node].type == "AnimationPlayer") add_player(node);
  }
}

std::vector<const GodotClip*> GodotClips::of(int node) const {
  std::vector<const GodotClip*> found;
  for (auto [entry, end] = by_node_.equal_range(node); entry != end; ++entry)
    found.push_back(&clips_[entry->second]);
  return found;
}

void GodotClips::add_player(int player) {
  const GodotNode& node = tree_[player];
  const auto root = tree_.find(player, node["root_node"] ? node["root_node"].word() : "..");
  if (!root) return;
  const double speed = node["speed_scale"].number(node["playback_speed"].number(1));
  const auto add_library = [&](std::string_view library, const GodotProperty& reference) {
    const GodotProperty data = project_.follow(reference).value_or(GodotResource{})["_data"];
    for (std::size_t i = 0; i + 1 < data.items().size(); i += 2) {
      add_clip(fmt::format("{}{}{}", library, library.empty() ? "" : "/", data.items()[i].text),
               data.inner(data.items()[i + 1]), *root, speed);
    }
  };
  // Godot 3 lists the animations. Godot 4 has libraries, first in one dictionary and later a line each.
  for (const auto& [name, property] : node.properties) {
    const std::string_view rest = name.substr(name.find('/') + 1);
    if (name.starts_with("anims/")) add_clip(std::string(rest), property, *root, speed);
    if (name.starts_with("libraries/")) add_library(rest, property);
    for (std::size_t i = 0; name == "libraries" && i + 1 < property.items().size(); i += 2)
      add_library(property.items()[i].text, property.inner(property.items()[i + 1]));
  }
}

void GodotClips::add_clip(std::string name, const GodotProperty& reference, int root, double speed) {
  if (name == "RESET") return;  // The editor's note of the values at rest.
  const GodotResource animation = project_.follow(reference).value_or(GodotResource{});
  GodotClip clip;
  clip.name = std::move(name);
  clip.length = animation["length"].number(1);
  clip.speed = speed;
  clip.loops = animation["loop"].flag(false) || animation["loop_mode"].flag(false);
  for (int i = 0;; ++i) {
    const auto field = [&](const char* key) { return animation[fmt::format("tracks/{}/{}", i, key)]; };
    if (!field("type")) break;
    project_.spend(1);
    const std::string path = field("path").word();
    const std::size_t colon = path.find(':');
    if (field("type").word() != "value" || !field("enabled").flag(true) || colon == std::string::npos)
      continue;
    const auto node = tree_.find(root, std::string_view(path).substr(0, colon));
    if (!node || !(tree_[*node].is_sprite() || tree_[*node].is_shape())) continue;
    const std::string property = path.substr(colon + 1);
    const bool continuous = field("keys").at("update").number(0) == 0 && field("interp").number(1) != 0;
    GodotTrack track = read_track(field("keys"), continuous && property == "frame");
    if (!track.empty()) clip.nodes[*node][property] = std::move(track);
  }
  for (const auto& entry : clip.nodes) by_node_.emplace(entry.first, clips_.size());
  clips_.push_back(std::move(clip));
}

/// With `counts_up`, the whole numbers between two keys get keys too, evenly spread.
GodotTrack GodotClips::read_track(const GodotProperty& keys, bool counts_up) {
  const std::vector<double> times = keys.at("times").numbers();
  const GodotProperty values = keys.at("values");
  const std::size_t count = std::min(times.size(), values.items().size());
  project_.spend(times.size());
  GodotTrack track;
  for (std::size_t i = 0; i < count; ++i) {
    track[times[i]] = values.inner(values.items()[i]);
    if (!counts_up || i + 1 == count) continue;
    const int from = static_cast<int>(track[times[i]].number(0));
    const int to = static_cast<int>(values.inner(values.items()[i + 1]).number(0));
    const int steps = std::abs(to - from);
    project_.spend(steps);
    for (int step = 1; step < steps; ++step) {
      const int number = from + (to > from ? step : -step);
      GodotValue& between = whole_numbers_[number];
      between.kind = GodotValue::Kind::number;
      between.number = number;
      track[times[i] + (times[i + 1] - times[i]) * step / steps] = values.inner(between);
    }
  }
  return track;
}

}  // namespace hitlens::app
