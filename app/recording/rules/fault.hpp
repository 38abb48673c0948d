// What went wrong in an encounter, before it is known what the game meant by it.
#pragma once

#include "findings/finding.hpp"
#include "recording/roles/contact_table.hpp"
#include "recording/rules/recording_rules.hpp"
#include "recording/rules/tested_pair.hpp"

namespace hitlens::app {

/// A hit that is up to this many ticks early or late looks on time.
inline constexpr std::int64_t unnoticed_ticks = 2;

enum class Grade : std::uint8_t {
  slight,        ///< Within the slack, or nearly on time.
  resting,       ///< A false hit between two that lean on each other, or a long walk inside a wall.
  plain,         ///< Any other.
  far_apart,     ///< A false hit with a gap that no padding of art explains.
  half_through,  ///< A miss with half of one inside the other.
};

/// The role decides whether it becomes a warning, a note or nothing.
struct Fault {
  const Rule* rule = nullptr;
  Grade grade = Grade::plain;
  ContactRef contact;

  std::int64_t last_tick = 0;
  /// The gap of a false hit, the depth of a miss, the step of a tunnel, or the ticks of being stuck. Absent
  /// for a hit on a sprite that has no pixels, and for what has no measure.
  std::optional<double> size;
  std::size_t mover = 0;  ///< The sprite that tunnels or is stuck: 0 for the first, 1 for the second.
  std::optional<std::int64_t> first_tick;  ///< When it began before the moment that shows it.
  bool was_never_shown = false;            ///< The hit ended the two before the game drew them there.
  std::optional<std::size_t> faller;       ///< The sprite of a false hit that came down on top of the other.
  std::optional<std::size_t> repeats;      ///< A contact that was already hitting, and is judged for it.
  std::string wall_art;                    ///< What a sprite is stuck in.
};

/// The rest of the recording may show a hit to be a stomp, and a wall to be grass or to be none.
Grade grade_in_role(const Fault& fault, const ContactRole& role);
/// Nothing when the role gives no finding.
std::optional<Severity> severity_in_role(const Rule* broken, Grade grade, const ContactRole& role);

}  // namespace hitlens::app
