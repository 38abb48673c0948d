#include "recording/tick.hpp"

#include <algorithm>

#include "base/vec.hpp"

namespace hitlens::app {

std::string_view SpriteProperties::kind_view() const {
  if (std::string_view(layer) != default_layer) return layer;
  if (appearance.shapes) return "shapes";
  return source.empty() ? std::string_view(art) : std::string_view(source).substr(source.rfind('/') + 1);
}

std::string RecordedSprite::label() const {
  return (properties->name.empty() ? properties->kind() : properties->name) + "#" + std::to_string(id);
}

bool tested_alike(const GameClaim& one, const GameClaim& other) {
  const auto alike = [](const RecordedSprite& a, const RecordedSprite& b) {
    return a.position == b.position &&
           (a.properties == b.properties || a.properties->shapes == b.properties->shapes);
  };
  return alike(one.a, other.a) && alike(one.b, other.b);
}

bool is_same_motion(Vec2 step, Vec2 other) {
  // Half of the longer step leaves room for gravity, for a bend, and for a frame that takes twice as long.
  const double longer = std::max(length(step), length(other));
  return longer > 0 && length(step - other) <= longer / 2;
}

bool overrules(const GameClaim& miss, const GameClaim& hit) {
  if (miss.a.position != hit.a.position || miss.b.position != hit.b.position) return false;
  if (miss.kind == ClaimKind::unknown || miss.kind == ClaimKind::pixels) return true;
  // One test that gets other shapes, as after a sprite was pushed back, is no finer than it was.
  if (miss.kind == hit.kind && !tested_alike(miss, hit)) return false;
  // A smaller box elsewhere in the game, as for a critical hit, takes nothing back.
  return !hit.by.empty() && miss.by == hit.by && hit.kind != ClaimKind::pixels;
}

}  // namespace hitlens::app
