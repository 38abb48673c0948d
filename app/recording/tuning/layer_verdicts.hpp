// Decides which layers get a new hitbox.
#pragma once

#include "recording/tuning/likely_passes.hpp"

namespace hitlens::app {

/// Why a layer got a hitbox, or none.
struct LayerVerdict {
  enum class Kind : std::uint8_t {
    tuned,
    by_art_alone,  ///< It had too few encounters.
    already_fair,
    not_tunable,  ///< By its role, for lack of pictures, or since nothing says what it is for.
  };
  std::uint32_t layer = 0;  ///< Its position in Play::layers.
  Kind kind = Kind::tuned;
  /// The share of its likely passes that are faults: by the game's shapes if those are known, and by the
  /// proposed ones.
  std::optional<double> risk_before;
  std::optional<double> risk_after;

  [[nodiscard]] bool gets_hitbox() const { return kind == Kind::tuned || kind == Kind::by_art_alone; }
};

/// One for each layer that `only` names, or else for each that has a contact. Those that can be tuned are
/// `tuned` so far. Throws Error for a name that is no layer's.
std::vector<LayerVerdict> first_verdicts(const Play& play, const std::vector<std::string>& only);
/// Tells those that are already fair, and those with too few encounters, from the rest.
void settle_verdicts(std::vector<LayerVerdict>& verdicts, const Play& play, LikelyPasses& passes);

bool has_role(const Play& play, const PlayLayer& layer, Role role);
/// Whether it has a contact in which a false hit is a warning.
bool can_hurt(const Play& play, const PlayLayer& layer);

}  // namespace hitlens::app
