#include "recording/tick.hpp"

#include <algorithm>

#include "base/vec.hpp"

namespace hitlens::app {

std::string RecordedSprite::label() const {
  const std::string& kind = properties->layer == default_layer ? properties->art : properties->layer;
  return (properties->name.empty() ? kind : properties->name) + "#" + std::to_string(id);
}

bool is_same_motion(Vec2 step, Vec2 other) {
  // Half of the longer step leaves room for gravity, for a bend, and for a frame that takes twice as long.
  const double longer = std::max(length(step), length(other));
  return longer > 0 && length(step - other) <= longer / 2;
}

bool overrules(const GameClaim& miss, const GameClaim& hit) {
  if (miss.a.position != hit.a.position || miss.b.position != hit.b.position) return false;
  if (miss.kind == ClaimKind::unknown || miss.kind == ClaimKind::pixels) return true;
  // A smaller box elsewhere in the game, as for a critical hit, takes nothing back.
  return !hit.by.empty() && miss.by == hit.by && hit.kind != ClaimKind::pixels;
}

}  // namespace hitlens::app
