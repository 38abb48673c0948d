// What a recording's timeline shows in each of its columns.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "editor/workspaces/replay/replay_workspace.hpp"

namespace hitlens::app {

/// Spreads a range of ticks evenly over a width.
struct TrackScale {
  TickRange shown;
  double width = 1;

  [[nodiscard]] double ticks() const { return static_cast<double>(shown.last - shown.first + 1); }
  /// Where a tick's cell starts. It may be outside the width.
  [[nodiscard]] double x_of(std::size_t index) const {
    return (static_cast<double>(index) - static_cast<double>(shown.first)) * width / ticks();
  }
  /// The shown tick that is nearest to a place.
  [[nodiscard]] std::size_t index_at(double x) const {
    return shown.first + static_cast<std::size_t>(std::clamp(x * ticks() / width, 0.0, ticks() - 1));
  }
};

/// One pixel of the width. The numbers are indexes into the audit's findings and the feed's landmarks.
struct TrackColumn {
  bool has_hit = false;
  std::optional<std::size_t> finding;   ///< The first warning that lasts over it, else the first note.
  std::optional<std::size_t> landmark;  ///< The first run that starts in it, else the first note.
};

/// Its cost follows the width and the findings, not the ticks.
std::vector<TrackColumn> track_columns(const ReplayWorkspace& replay, const TrackScale& scale);

}  // namespace hitlens::app
