#include "recording/tuning/approach_watcher.hpp"

#include <algorithm>

namespace hitlens::app {
namespace {

/// Whether nothing that a test depends on has changed.
bool repeats(const SeenStep& last, const Observation& seen) {
  const TestedPair pair = last.moment.pair();
  const auto offset = [](const TestedPair& of) {
    return of.b.now->sprite.position - of.a.now->sprite.position;
  };
  return last.hit == seen.hit && offset(pair) == offset(seen.pair) &&
         pair.a.now->sprite.properties == seen.pair.a.now->sprite.properties &&
         pair.b.now->sprite.properties == seen.pair.b.now->sprite.properties;
}

}  // namespace

void ApproachWatcher::see(const Observation& seen, const std::string& by, TickName tick,
                          SpriteTracks& tracks) {
  const PlacedSprite& a = *seen.pair.a.now;
  const PlacedSprite& b = *seen.pair.b.now;
  if (a.pixels->is_level() || b.pixels->is_level()) return;
  const bool meets = seen.hit || seen.touch == Touch::firm || seen.met_between_tests;
  if (!meets && !are_near(a, b, margin_)) return;
  if (std::exchange(run_, tick.run) != tick.run) end_all();
  Approach& approach = open_[{a.sprite.id, b.sprite.id}];
  approach.last_seen = ticks_;
  if (meets) approach.last_met = ticks_;
  std::size_t test = unclaimed;
  if (seen.is_claimed) {
    test = static_cast<std::size_t>(std::ranges::find(approach.tests, by) - approach.tests.begin());
    if (test == approach.tests.size()) approach.tests.push_back(by);
  }
  if (!approach.steps.empty() && approach.test_of_step.back() == test && repeats(approach.steps.back(), seen))
    return;
  // Two that stay together for longer, as a walker and its floor do, have long shown all that they will.
  constexpr std::size_t most_steps = 1000;
  const bool is_first_hit = seen.hit && approach.steps.size() >= most_steps && !approach.steps.back().hit &&
                            std::ranges::none_of(approach.steps, &SeenStep::hit);
  if (approach.steps.size() >= most_steps && !is_first_hit) return;
  if (approach.steps.empty() && seen.met_between_tests) {
    const TestedPair before{{seen.pair.a.from}, {seen.pair.b.from}};
    approach.steps.push_back({{before, {tick.run, tick.number - seen.pair.ticks_a_step}, seen.kind}});
    approach.test_of_step.push_back(test);
  }
  approach.steps.push_back(
      {{seen.pair, tick, seen.kind},
       seen.touch,
       seen.hit,
       seen.met_between_tests,
       seen.is_claimed && (is_ahead_of_picture(a, tracks) || is_ahead_of_picture(b, tracks)),
       false,
       has_died(a, tracks) || has_died(b, tracks)});
  approach.test_of_step.push_back(test);
}

void ApproachWatcher::end_tick(const Tick& tick, SpriteTracks& tracks) {
  auto& runs = play_.recordings.back().runs;
  if (runs.empty() || runs.back()->number != tick.run->number) runs.push_back(tick.run);
  shown_.see_sprites(tracks, tick.run->alpha_threshold);
  std::vector<GameId> gone = tick.gone;
  std::ranges::sort(gone);
  const auto has_ended = [&](IdPair ids, const Approach& approach) {
    if (std::ranges::binary_search(gone, ids.first) || std::ranges::binary_search(gone, ids.second))
      return true;
    if (ticks_ - approach.last_met.value_or(approach.last_seen) > longest_lull) return true;
    if (ticks_ - approach.last_seen < unnoticed_ticks) return false;
    // A game need not test a pair, or claim its misses, in every tick.
    SpriteTrack* const a = tracks.find(ids.first);
    SpriteTrack* const b = tracks.find(ids.second);
    const auto has_pixels = [&](SpriteTrack* track) {
      return track != nullptr && !track->now.sprite.properties->appearance.backdrop &&
             !tracks.pixels_of(*track).error();
    };
    return !has_pixels(a) || !has_pixels(b) || !are_near(a->now, b->now, margin_);
  };
  for (auto entry = open_.begin(); entry != open_.end();) {
    const bool ends = has_ended(entry->first, entry->second);
    if (ends) end(entry->second);
    entry = ends ? open_.erase(entry) : std::next(entry);
  }
  ++ticks_;
}

void ApproachWatcher::end_all() {
  for (auto& [ids, approach] : open_) end(approach);
  open_.clear();
}

/// Each test has an encounter of its own, and the misses that `complete` implies count for all of them.
void ApproachWatcher::end(Approach& approach) {
  stop_if_cancelled();
  if (approach.tests.size() <= 1)
    return add(std::move(approach.steps), approach.tests.empty() ? "" : approach.tests[0]);
  for (std::size_t test = 0; test < approach.tests.size(); ++test) {
    std::vector<SeenStep> steps;
    for (std::size_t i = 0; i < approach.steps.size(); ++i) {
      if (approach.test_of_step[i] == test || approach.test_of_step[i] == unclaimed)
        steps.push_back(approach.steps[i]);
    }
    add(std::move(steps), approach.tests[test]);
  }
}

void ApproachWatcher::add(std::vector<SeenStep> steps, const std::string& by) {
  constexpr std::size_t most_steps = 16'000'000;  // 512 MiB.
  is_cut_short_ = is_cut_short_ || play_.steps.size() > most_steps;
  if (steps.empty() || is_cut_short_) return;
  const TestedPair pair = steps.back().moment.pair();
  const ContactRef contact =
      contacts_.find(*pair.a.now->sprite.properties, *pair.b.now->sprite.properties, by);
  const ContactFacts& facts = contacts_[contact];
  if (facts.entry && !is_tunable(facts.entry->role.value_or(Role::none))) return;
  ClaimKind kind = ClaimKind::unknown;
  for (const SeenStep& step : steps) kind = std::max(kind, step.moment.kind);
  PlayedEncounter& encounter = play_.encounters.emplace_back(
      add_encounter_steps(std::move(steps), facts.tolerance(), rules_, shown_, play_));
  encounter.contact = static_cast<std::uint32_t>(contact.index);
  encounter.recording = static_cast<std::uint32_t>(play_.recordings.size() - 1);
  encounter.is_swapped = contact.is_swapped;
  encounter.kind = kind;
}

}  // namespace hitlens::app
