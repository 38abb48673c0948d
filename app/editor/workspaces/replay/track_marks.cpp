#include "editor/workspaces/replay/track_marks.hpp"

namespace hitlens::app {
namespace {

/// The ticks that one column stands for. Neighbours share a tick that is wider than a pixel.
struct ColumnTicks {
  TickName first;
  TickName last;
};

void mark_finding_columns(const Findings& findings, const std::vector<ColumnTicks>& ticks,
                          std::vector<TrackColumn>& columns) {
  // Findings come in the order of their starts, so no column before these is left for a later one.
  std::size_t next_for_warning = 0;
  std::size_t next_for_note = 0;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const TickPlace& place = findings[i].in_ticks();
    const bool is_warning = findings[i].is_warning();
    std::size_t& column = is_warning ? next_for_warning : next_for_note;
    while (column < ticks.size() && ticks[column].last < TickName{place.run, place.first}) ++column;
    for (; column < ticks.size() && ticks[column].first <= TickName{place.run, place.last}; ++column) {
      if (is_warning || !columns[column].finding) columns[column].finding = i;
    }
  }
}

}  // namespace

std::vector<TrackColumn> track_columns(const ReplayWorkspace& replay, const TrackScale& scale) {
  const Recording& recording = replay.recording();
  std::vector<TrackColumn> columns(static_cast<std::size_t>(scale.width));
  std::vector<ColumnTicks> ticks;
  ticks.reserve(columns.size());
  for (std::size_t x = 0; x < columns.size(); ++x) {
    const std::size_t first = scale.index_at(static_cast<double>(x));
    const std::size_t end =
        x + 1 < columns.size() ? scale.index_at(static_cast<double>(x + 1)) : scale.shown.last + 1;
    const std::size_t last = std::max(first + 1, end) - 1;
    ticks.push_back({recording.name_of(first), recording.name_of(last)});
    columns[x].has_hit = recording.count_hit_ticks(first, last + 1) > 0;
  }
  mark_finding_columns(replay.audit().findings, ticks, columns);
  const std::vector<Landmark>& landmarks = replay.feed().landmarks();
  for (std::size_t i = 0; i < landmarks.size(); ++i) {
    const double x = scale.x_of(landmarks[i].index);
    if (x < 0 || x >= static_cast<double>(columns.size())) continue;
    std::optional<std::size_t>& mark = columns[static_cast<std::size_t>(x)].landmark;
    if (!mark || (landmarks[i].starts_run && !landmarks[*mark].starts_run)) mark = i;
  }
  return columns;
}

}  // namespace hitlens::app
