// One encounter, as the game had it and as it goes with the new shapes.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>

#include "editor/workspaces/replay/tune/gathered_play.hpp"
#include "recording/tuning/trial.hpp"

namespace hitlens::app {

/// The two sprites at their first hit, or else where they come closest.
struct EncounterWay {
  struct Side {
    Body art;
    std::vector<Ring> outlines;  ///< Of its shapes, in world pixels. None when it collides by its pixels.
    bool is_tuned = false;
  };

  std::array<Side, 2> sides;
  TickName tick;
  Ending ending = Ending::clear;
  bool is_foreseen = false;  ///< The game never got this far, and the two are where they were heading.
  std::optional<Gap> gap;    ///< Absent when the art overlaps.

  /// "An unfair hit at tick 812"
  [[nodiscard]] std::string text() const;
  /// Around the art and the shapes.
  [[nodiscard]] Rect extent() const;
};

/// Keeps the pictures of the last few poses, so that a drag places none anew.
class EncounterWays {
 public:
  /// `play` is the same in every call, until clear().
  void show(const Play& play, const TunedHitboxes& hitboxes, const ChangedEncounter& change);
  void clear() { *this = {}; }

  EncounterWay before;
  EncounterWay after;

 private:
  EncounterWay way_of(const Play& play, const TunedHitboxes& hitboxes, const PlayedEncounter& encounter,
                      std::int32_t hit, Ending ending);

  std::map<std::uint32_t, RasterPtr> placed_;
};

}  // namespace hitlens::app
