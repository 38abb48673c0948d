// The colour of each hitbox group.
#pragma once

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// The colours of one asset's groups.
class GroupColors {
 public:
  GroupColors() = default;
  /// Takes the hitbox file's `colors`, an object of "#RRGGBB" by group. Any other value is passed over.
  explicit GroupColors(const Hitboxes& saved);

  /// The group's own colour; else red for hit, green for hurt, yellow for push and blue for guard; else one
  /// that depends only on the name, so that a group looks the same in every asset.
  [[nodiscard]] Color of(const std::string& group) const;

 private:
  std::map<std::string, Color> own_;
};

}  // namespace hitlens::app
