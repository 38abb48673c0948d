#include "recording/tuning/proposal.hpp"

#include <algorithm>
#include <climits>

#include "recording/tuning/shape_search.hpp"

namespace hitlens::app {
namespace {

ShapeChoices choices_for(const Play& play, const ArtGroup& group, TuneFit fit) {
  const ShownArt& art = play.arts[group[0]];
  const PlayLayer& layer = play.layers[art.layer];
  // In these engines the body that is hurt is mostly the one that stands on the floor.
  const bool stands = (play.engine.starts_with("godot") || play.engine.starts_with("phaser")) &&
                      !art.game_shapes.empty() && has_role(play, layer, Role::solid);
  std::optional<double> bottom;
  for (const Shape& shape : stands ? art.game_shapes : Shapes()) {
    for (const Vec2 point : shape.points) bottom = std::max(bottom.value_or(point.y), point.y + shape.radius);
  }
  // One that both hurts and rewards stays on its art, and what it is meant to hit grows.
  return {play, group, fit, has_role(play, layer, Role::rewards) && !can_hurt(play, layer), bottom};
}

/// Makes some of the encounters that are still faults count for more, and gives whether there were any.
bool stress_faults(const Play& play, const Trial& trial, LikelyPasses& passes) {
  std::vector<std::pair<const PlayedEncounter*, std::int32_t>> faults;
  auto change = trial.changes.begin();
  for (std::uint32_t i = 0; i < play.encounters.size(); ++i) {
    const PlayedEncounter& encounter = play.encounters[i];
    const bool has_changed = change != trial.changes.end() && change->encounter == i;
    const Ending ending = has_changed ? change->becomes : encounter.recorded;
    const std::int32_t hit = has_changed ? (change++)->hit : encounter.recorded_hit;
    if (ending == Ending::false_hit || ending == Ending::missed_hit) faults.emplace_back(&encounter, hit);
  }
  // In a long recording a few are always left, and they are no reason to give up the many.
  constexpr std::size_t most_stressed = 16;
  if (faults.size() > most_stressed) return false;
  for (const auto& [encounter, hit] : faults)
    passes.stress(*encounter, hit >= 0 ? static_cast<std::size_t>(hit) : encounter->nearest);
  return !faults.empty();
}

}  // namespace

Proposal propose(const Play& play, const ProposalOptions& options, Progress& progress) {
  Proposal proposal{.layers = first_verdicts(play, options.only)};
  std::vector<bool> wanted(play.layers.size());
  for (const LayerVerdict& verdict : proposal.layers) wanted[verdict.layer] = verdict.gets_hitbox();
  LikelyPasses passes(play, wanted);
  settle_verdicts(proposal.layers, play, passes);
  ShapeSearch search(play, passes);
  for (const LayerVerdict& verdict : proposal.layers) {
    if (!verdict.gets_hitbox()) continue;
    for (const ArtGroup& group : play.layers[verdict.layer].groups)
      search.add_group(group, choices_for(play, group, options.fit));
  }
  search.fit_hurts_first(progress);
  search.improve(INT_MAX, progress);
  search.try_lopsided();
  const auto accept = [&](const Trial& trial) {
    proposal.hitboxes = search.hitboxes();
    proposal.trial = trial;
    for (LayerVerdict& verdict : proposal.layers) {
      if (verdict.gets_hitbox()) verdict.risk_after = search.fault_chance(verdict.layer);
    }
  };
  const auto faults_of = [](const Trial& trial) { return trial.after.false_hits + trial.after.missed_hits; };
  Trial last = try_hitboxes(play, search.hitboxes());
  accept(last);
  constexpr int most_rounds = 4;
  for (int round = 0; round < most_rounds && stress_faults(play, last, passes); ++round) {
    search.improve(2, progress);
    last = try_hitboxes(play, search.hitboxes());
    if (faults_of(last) < faults_of(proposal.trial)) accept(last);
  }
  return proposal;
}

}  // namespace hitlens::app
