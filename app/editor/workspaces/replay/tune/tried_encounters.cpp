#include "editor/workspaces/replay/tune/tried_encounters.hpp"

#include <algorithm>
#include <array>

namespace hitlens::app {
namespace {

/// Calls `visit(position, was, becomes, has_changed)` for each encounter.
template <class Visit>
void for_each_tried(const GatheredPlay& gathered, const Trial& trial, const Visit& visit) {
  auto change = trial.changes.begin();
  for (std::uint32_t i = 0; i < gathered.endings.size(); ++i) {
    const Ending was = gathered.endings[i];
    const bool has_changed = change != trial.changes.end() && change->encounter == i;
    visit(i, was, has_changed ? (change++)->becomes : was, has_changed);
  }
}

int gravity_of(Ending ending) {
  if (is_fault(ending)) return ending == Ending::false_hit ? 4 : 3;
  return ending == Ending::hit ? 2 : ending == Ending::graze ? 1 : 0;
}

}  // namespace

TriedEncounters::TriedEncounters(const GatheredPlay& gathered, const TunedHitboxes& hitboxes)
    : trial(try_hitboxes(gathered.play, hitboxes)) {
  std::array<std::vector<std::uint32_t>, 4> kinds;
  for_each_tried(gathered, trial, [&](std::uint32_t encounter, Ending was, Ending becomes, bool has_changed) {
    if (is_fault(was) || is_fault(becomes))
      kinds.at(was == Ending::false_hit ? 0 : 1).push_back(encounter);
    else if (has_changed)
      kinds.at(was != becomes ? 2 : 3).push_back(encounter);
  });
  for (const auto& kind : kinds) listed.insert(listed.end(), kind.begin(), kind.end());
}

ChangedEncounter TriedEncounters::of(const Play& play, std::size_t encounter) const {
  const auto change = std::ranges::lower_bound(trial.changes, encounter, {}, &ChangedEncounter::encounter);
  if (change != trial.changes.end() && change->encounter == encounter) return *change;
  const PlayedEncounter& same = play.encounters[encounter];
  return {static_cast<std::uint32_t>(encounter), same.recorded_hit,
          static_cast<std::uint32_t>(decisive_step(same, same.recorded_hit)), same.recorded, same.recorded};
}

std::size_t tune_column_of(const GatheredPlay& gathered, std::size_t encounter, std::size_t width) {
  return gathered.tick_indexes[encounter] * width / std::max<std::size_t>(gathered.tick_count, 1);
}

std::vector<TuneColumn> tune_columns(const GatheredPlay& gathered, const Trial& trial, std::size_t width) {
  std::vector<TuneColumn> columns(width);
  if (width == 0) return columns;
  for_each_tried(gathered, trial, [&](std::uint32_t encounter, Ending was, Ending becomes, bool) {
    if (was == Ending::clear && becomes == Ending::clear) return;
    TuneColumn& column = columns[tune_column_of(gathered, encounter, width)];
    if (std::max(gravity_of(was), gravity_of(becomes)) >
        std::max(gravity_of(column.was), gravity_of(column.becomes)))
      column.encounter = encounter;
    if (gravity_of(was) > gravity_of(column.was)) column.was = was;
    if (gravity_of(becomes) > gravity_of(column.becomes)) column.becomes = becomes;
  });
  return columns;
}

}  // namespace hitlens::app
