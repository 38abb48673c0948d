// Putting together two changes to the same hitboxes.
#pragma once

#include <set>
#include <string>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

struct MergedHitboxes {
  Hitboxes hitboxes;
  /// The groups in which both changed one frame in different ways. There `hitboxes` has ours.
  std::set<std::string> clashes;
};

/// `theirs`, with each change that leads from `before` to `ours`.
MergedHitboxes merge_hitboxes(const Hitboxes& before, const Hitboxes& ours, Hitboxes theirs);

/// The keys that the two maps give different values, or that only one has.
template <class Map>
std::set<std::string> changed_keys(const Map& before, const Map& after) {
  std::set<std::string> keys;
  for (const auto& [key, value] : before) {
    if (const auto now = after.find(key); now == after.end() || now->second != value) keys.insert(key);
  }
  for (const auto& entry : after) {
    if (!before.contains(entry.first)) keys.insert(entry.first);
  }
  return keys;
}

/// An empty value for a key that the map lacks.
template <class Map>
const typename Map::mapped_type& value_or_empty(const Map& map, const std::string& key) {
  static const typename Map::mapped_type empty{};
  const auto found = map.find(key);
  return found != map.end() ? found->second : empty;
}

/// An empty value removes the key.
template <class Map>
void set_or_erase(Map& map, const std::string& key, const typename Map::mapped_type& value) {
  if (value.empty()) {
    map.erase(key);
  } else {
    map[key] = value;
  }
}

}  // namespace hitlens::app
