// Hitboxes for a recording's layers: what `tune` proposes, and what `audit --try` reads.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/json.hpp"
#include "recording/tick.hpp"

namespace hitlens::app {

inline constexpr const char* tuning_format = "hitlens-tuning";

struct TunedHitbox {
  std::string layer;               ///< As SpriteProperties::kind() gives it.
  std::optional<std::string> art;  ///< The name on an art line, or its file. Absent for all of the layer's.
  Shapes shapes;                   ///< In frame pixels. They flip, scale and turn with the art.

  [[nodiscard]] bool fits_layer(const SpriteProperties& sprite) const;
  [[nodiscard]] bool fits_art(const SpriteProperties& sprite) const;
  friend bool operator==(const TunedHitbox&, const TunedHitbox&) = default;
};
using TunedHitboxes = std::vector<TunedHitbox>;

/// Hitboxes to audit a recording by, in place of the game's tests.
struct TriedTuning {
  fs::path file;  ///< For messages.
  TunedHitboxes hitboxes;
};

/// The shapes of the last entry for the sprite's art, else of the last for its whole layer, else null.
const Shapes* tuned_shapes_of(const TunedHitboxes& hitboxes, const SpriteProperties& sprite);
/// The file that a sprite's picture came from, else the name of its art.
std::string art_file_of(const SpriteProperties& sprite);

/// The `hitboxes` of a tuning file. Its other keys are only a report. Throws Error.
TunedHitboxes read_tuning(const Json& document, ParseContext& context);
inline TunedHitboxes read_tuning_file(ParseContext& context) {
  return read_tuning(read_json(context), context);
}
/// One item of `hitboxes`.
Json json_of(const TunedHitbox& hitbox);

}  // namespace hitlens::app
