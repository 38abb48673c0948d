// A recording's timeline: its findings, hits, runs and notes, the chosen range, and the playhead.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/key.hpp"
#include "editor/workspaces/replay/track_marks.hpp"
#include "ui/widgets.hpp"
#include "ui/workspaces/replay/replay_panes.hpp"

namespace hitlens::app {
namespace {

struct TrackState {
  std::optional<TickRange> zoomed;  ///< Without it, all ticks show.
  std::size_t playhead = 0;
  std::size_t pressed_at = 0;
  bool chooses_range = false;
  bool dragged = false;
  std::uint64_t columns_key = 0;
  std::vector<TrackColumn> columns;
};

/// The track in this frame. Findings have its upper part, and hits its lower.
struct Track {
  const ReplayWorkspace& replay;
  Area area;
  TrackScale scale;

  [[nodiscard]] float split() const { return std::round(area.min.y + area.size().y * 0.58F); }
  [[nodiscard]] double mouse_x() const { return ImGui::GetMousePos().x - area.min.x; }
  [[nodiscard]] float x_of(std::size_t index) const {
    return area.min.x +
           static_cast<float>(std::round(std::clamp(scale.x_of(index), -100.0, scale.width + 100)));
  }
};

/// `length` ticks from about `first`, or nothing if that is all of them.
std::optional<TickRange> zoomed_range(double first, double length, std::size_t count) {
  const auto all = static_cast<double>(count);
  if (length >= all) return std::nullopt;
  const auto start = static_cast<std::size_t>(std::clamp(std::round(first), 0.0, all - length));
  return TickRange{start, start + static_cast<std::size_t>(length) - 1};
}

/// The wheel zooms about the cursor, and a playhead that leaves the view takes it along.
void zoom_track(Track& track, TrackState& state) {
  constexpr double fewest = 30;
  const std::size_t count = track.replay.recording().tick_count();
  const std::size_t playhead = track.replay.index();
  const auto show = [&](std::optional<TickRange> range) {
    state.zoomed = range;
    track.scale.shown = range.value_or(TickRange{0, count - 1});
  };
  show(state.zoomed && state.zoomed->last < count ? state.zoomed : std::nullopt);
  const TrackScale before = track.scale;
  const bool left_view = playhead < before.shown.first || playhead > before.shown.last;
  if (std::exchange(state.playhead, playhead) != playhead && left_view)
    show(zoomed_range(static_cast<double>(playhead) - before.ticks() / 2, before.ticks(), count));
  if (const float wheel = ImGui::GetIO().MouseWheel; wheel != 0 && ImGui::IsItemHovered()) {
    const double length = std::max(std::round(before.ticks() * std::pow(0.5, wheel)), fewest);
    const double share = track.mouse_x() / before.width;
    show(zoomed_range(static_cast<double>(before.shown.first) + share * (before.ticks() - length), length,
                      count));
  }
}

/// The mark that is nearest to a column, within `reach`.
std::optional<std::size_t> mark_near(const std::vector<TrackColumn>& columns, double x, float reach,
                                     std::optional<std::size_t> TrackColumn::*mark) {
  for (int away = 0; away <= static_cast<int>(reach); ++away) {
    for (const int column : {static_cast<int>(x) - away, static_cast<int>(x) + away}) {
      if (column >= 0 && column < std::ssize(columns) && columns[column].*mark) return columns[column].*mark;
    }
  }
  return std::nullopt;
}

void use_track(const Track& track, Ui& ui, TrackState& state) {
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;
  const std::size_t index = track.scale.index_at(track.mouse_x());
  const auto finding = ImGui::GetMousePos().y < track.split()
                           ? mark_near(state.columns, track.mouse_x(), ui.px(3), &TrackColumn::finding)
                           : std::nullopt;
  if (ImGui::IsItemActivated()) {
    state.pressed_at = index;
    state.chooses_range = ImGui::GetIO().KeyShift;
    state.dragged = false;
    if (!state.chooses_range)
      ui.post([index, finding](ReplayWorkspace& w) { finding ? w.go_to(*finding) : w.seek(index); });
  }
  state.dragged = ImGui::IsItemActive() && (state.dragged || ImGui::IsMouseDragging(0, ui.px(3)));
  if (state.dragged && state.chooses_range) {
    const TickRange range{std::min(index, state.pressed_at), std::max(index, state.pressed_at)};
    if (range.last < track.replay.recording().tick_count())
      ui.post([range](ReplayWorkspace& w) { w.range = range; });
  } else if (state.dragged && index != track.replay.index()) {
    ui.post([index](ReplayWorkspace& w) { w.seek(index); });
  }

  std::string about = fmt::format("Tick {}", track.replay.recording().name_of(index).number);
  if (finding) {
    const Finding& found = track.replay.audit().findings[*finding];
    about = fmt::format("Tick {}: {}\n{}", first_tick(found).number, found.rule->name,
                        printable(full_message(found)));
  }
  if (const auto landmark = mark_near(state.columns, track.mouse_x(), ui.px(3), &TrackColumn::landmark))
    about += "\n" + printable(track.replay.feed().landmarks()[*landmark].text);
  ui.fonts.need(about);
  tip(about);
}

void paint_track_marks(const Track& track, const Ui& ui, const std::vector<TrackColumn>& columns) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Area& area = track.area;
  const Findings& findings = track.replay.audit().findings;
  for (std::size_t i = 0; i < columns.size(); ++i) {
    const TrackColumn& column = columns[i];
    const float x = area.min.x + static_cast<float>(i);
    const auto fill = [&](float top, float bottom, float width, Color color) {
      list->AddRectFilled({x, top}, {x + width, bottom}, packed(color));
    };
    if (column.has_hit) fill(track.split() + ui.px(1), area.max.y - ui.px(2), ui.px(2), palette::hit);
    if (column.finding) {
      // A warning is taller too, so that colour is not the only sign.
      const bool warns = findings[*column.finding].is_warning();
      fill(area.min.y + ui.px(warns ? 2 : 8), track.split() - ui.px(1), ui.px(2),
           warns ? theme::warning : theme::muted);
    }
    if (!column.landmark) continue;
    if (track.replay.feed().landmarks()[*column.landmark].starts_run) {
      fill(area.min.y, area.max.y, ui.px(1), theme::text);
    } else {
      list->AddTriangleFilled({x - ui.px(4), area.min.y}, {x + ui.px(4), area.min.y},
                              {x, area.min.y + ui.px(6)}, packed(theme::good));
    }
  }
}

void paint_track(const Track& track, const Ui& ui, const TrackState& state) {
  ImDrawList* list = ImGui::GetWindowDrawList();
  const Area& area = track.area;
  const auto shade = [&](std::size_t first, std::size_t end, Color color) {
    const float x = track.x_of(first);
    list->AddRectFilled({x, area.min.y}, {std::max(track.x_of(end), x + 1), area.max.y}, packed(color));
  };
  const std::size_t count = track.replay.recording().tick_count();
  list->PushClipRect(area.min, area.max, true);
  shade(0, track.replay.feed().ticks_judged(), palette::checker_light);
  if (const auto& range = track.replay.range)
    shade(range->first, range->last + 1, theme::accent.with_alpha(80));
  paint_track_marks(track, ui, state.columns);
  list->PopClipRect();
  if (state.zoomed) {  // Like a scroll bar, it says which part shows.
    const Track whole{track.replay, area, {{0, count - 1}, track.scale.width}};
    const float x = whole.x_of(state.zoomed->first);
    list->AddRectFilled({x, area.max.y},
                        {std::max(whole.x_of(state.zoomed->last + 1), x + ui.px(4)), area.max.y + ui.px(2)},
                        packed(theme::muted));
  }
  const float head =
      std::floor((track.x_of(track.replay.index()) + track.x_of(track.replay.index() + 1)) / 2);
  if (head < area.min.x || head > area.max.x) return;
  list->AddRectFilled({head - ui.px(1), area.min.y - ui.px(2)}, {head + ui.px(1), area.max.y + ui.px(2)},
                      packed(theme::accent));
  list->AddCircleFilled({head, area.min.y}, ui.px(4), packed(theme::accent));
}

}  // namespace

void draw_replay_track(const ReplayWorkspace& replay, Ui& ui, ImVec2 size) {
  const Area area = take_area("track", size);
  ui.mark("track");
  ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, packed(theme::backdrop));
  auto& state = ui.state<TrackState>();
  if (replay.tick() == nullptr || area.size().x < 1) return;

  Track track{replay, area, {{}, std::floor(area.size().x)}};
  zoom_track(track, state);
  const std::uint64_t key = key_of(replay.audit_revision(), track.scale.shown.first, track.scale.shown.last,
                                   static_cast<int>(track.scale.width));
  if (std::exchange(state.columns_key, key) != key) state.columns = track_columns(replay, track.scale);
  use_track(track, ui, state);
  paint_track(track, ui, state);
}

}  // namespace hitlens::app
