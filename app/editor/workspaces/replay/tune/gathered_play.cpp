#include "editor/workspaces/replay/tune/gathered_play.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "art/hitboxes/shape.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

std::int64_t overhang_of(const Play& play, const Pose& pose) {
  const Shapes shapes = play.game_shapes(pose);
  // Only the order matters, and a huge shape is the worst without being drawn into a mask.
  constexpr std::int64_t most_drawn = 1 << 22;
  const std::int64_t area = area_of(pixel_bounds(shapes));
  if (shapes.empty() || pose.upright->exact) return 0;
  const std::int64_t in_frame =
      area > most_drawn ? area : misfit_of(shapes, pose.upright->mask()).added.mask.count();
  return std::llround(static_cast<double>(in_frame) * std::abs(cross(pose.to_placed.x, pose.to_placed.y)));
}

}  // namespace

GatheredPlay::GatheredPlay(const Recording& recording, const RecordingAuditOptions& options,
                           Progress& progress)
    : play(gather_play({{recording.file(), options}}, progress)), tick_count(recording.tick_count()) {
  faults_out_of_reach = play.before.false_hits + play.before.missed_hits;
  endings.reserve(play.encounters.size());
  tick_indexes.reserve(play.encounters.size());
  for (const PlayedEncounter& encounter : play.encounters) {
    const TickName tick = play.tick_of(encounter, decisive_step(encounter, encounter.recorded_hit));
    tick_indexes.push_back(recording.index_at(tick).value_or(0));
    endings.push_back(encounter.recorded);
    faults_out_of_reach -= encounter.warnings.false_hits + encounter.warnings.missed_hits;
  }
  find_targets();
}

void GatheredPlay::index_targets() {
  target_of_art_.assign(play.arts.size(), targets.size());
  for (std::size_t i = 0; i < targets.size(); ++i) {
    for (const std::uint32_t art : targets[i].arts) target_of_art_[art] = i;
  }
}

void GatheredPlay::find_targets() {
  for (std::uint32_t layer = 0; layer < play.layers.size(); ++layer) {
    if (!play.layers[layer].is_tunable) continue;
    for (const ArtGroup& group : play.layers[layer].groups)
      targets.push_back({layer, group, 0, overhang_of(play, play.pose_of(play.arts[group[0]]))});
  }
  index_targets();
  // An unfair hit counts before a miss. Both sprites share it, so the one that overhangs more is the worse.
  struct Harm {
    std::int64_t false_hits = 0;
    std::int64_t faults = 0;
    std::int64_t overhang = 0;
  };
  std::vector<Harm> of_layer(play.layers.size());
  for (const PlayedEncounter& encounter : play.encounters) {
    if (!is_fault(encounter.recorded)) continue;
    for (const std::size_t side : targets_in(encounter)) {
      if (side == targets.size()) continue;
      TuneTarget& target = targets[side];
      ++target.faults;
      Harm& harm = of_layer[target.layer];
      harm = {harm.false_hits + (encounter.recorded == Ending::false_hit ? 1 : 0), harm.faults + 1,
              std::max(harm.overhang, target.overhang)};
    }
  }
  std::ranges::stable_sort(targets, std::greater(), [&](const TuneTarget& target) {
    const Harm& harm = of_layer[target.layer];
    return std::tuple(harm.false_hits, harm.false_hits > 0 ? harm.overhang : 0, harm.faults,
                      play.layers[target.layer].encounters, -std::int64_t{target.layer}, target.faults,
                      target.overhang);
  });
  index_targets();
}

std::array<std::size_t, 2> GatheredPlay::targets_in(const PlayedEncounter& encounter) const {
  const EncounterStep& step = play.steps_of(encounter)[decisive_step(encounter, encounter.recorded_hit)];
  return {target_of_art_[play.poses[step.pose_a].art], target_of_art_[play.poses[step.pose_b].art]};
}

std::optional<std::size_t> GatheredPlay::encounter_at(const TickPlace& place) const {
  std::optional<std::size_t> found;
  const TickName tick{place.run, place.first};
  for (std::size_t i = 0; i < play.encounters.size() && play.encounters[i].first_tick <= tick; ++i) {
    const PlayedEncounter& encounter = play.encounters[i];
    if (encounter.first_tick.run == place.run && encounter.a == place.a && encounter.b == place.b) found = i;
  }
  return found;
}

std::string files_text(const std::string& first, std::size_t count) {
  const std::string name = fs::path(first).filename().string();
  return count == 1 ? name : fmt::format("{} and {} more", name, count - 1);
}

}  // namespace hitlens::app
