#include "recording/tuning/proposal.hpp"

#include <algorithm>
#include <climits>

#include "art/hitboxes/shape.hpp"
#include "base/text.hpp"
#include "recording/tuning/shape_search.hpp"

namespace hitlens::app {
namespace {

bool has_contact(const Play& play, const PlayLayer& layer, const std::function<bool(Role)>& is_of_role) {
  return std::ranges::any_of(play.contacts, [&](const ContactRole& role) {
    return (role.contact.a == layer.name || role.contact.b == layer.name) && is_of_role(role.role);
  });
}

/// The layers that the user asked about.
std::vector<bool> asked_layers(const Play& play, const std::vector<std::string>& only) {
  std::vector<bool> asked(play.layers.size());
  std::vector<std::string> names;
  // Where the game tested nothing that came near, there is only the art to go by.
  const bool has_contacts = std::ranges::any_of(play.layers, [&](const PlayLayer& layer) {
    return has_contact(play, layer, [](Role) { return true; });
  });
  for (const PlayLayer& layer : play.layers) {
    asked[names.size()] = only.empty() && (!has_contacts || has_contact(play, layer, [](Role) { return true; }));
    names.push_back(layer.name);
  }
  for (const std::string& name : only) {
    const auto is_meant = [&](const std::string& layer) {
      return play.find_layer(name) != nullptr ? layer == name : !name.empty() && names_layer(name, layer);
    };
    if (std::ranges::none_of(names, is_meant))
      throw Error({}, "--only", "no sprites are on a layer " + in_quotes(name) + did_you_mean(name, names));
    for (std::size_t i = 0; i < names.size(); ++i) asked[i] = asked[i] || is_meant(names[i]);
  }
  return asked;
}

/// Whether what the game tests is known, and not just taken to be the pixels.
bool has_known_shapes(const Play& play, const PlayLayer& layer) {
  return layer.tested_as == ClaimKind::pixels || std::ranges::any_of(layer.groups, [&](const ArtGroup& group) {
           return std::ranges::any_of(group, [&](std::uint32_t art) { return !play.game_shapes(play.pose_of(play.arts[art])).empty(); });
         });
}

/// Whether the game's shapes lie on the art wherever that hurts, and cover it wherever it rewards. Then no
/// fault is this layer's, and a hurtbox that is small on purpose stays so.
bool is_blameless(const Play& play, const PlayLayer& layer) {
  const bool hurts = has_contact(play, layer, [](Role role) { return role == Role::hurts || role == Role::none; });
  const bool rewards = has_contact(play, layer, [](Role role) { return role == Role::rewards; });
  const auto is_fair = [&](std::uint32_t position) {
    const Pose& pose = play.poses[position];
    const Shapes shapes = play.game_shapes(pose);
    if (shapes.empty() || pose.upright->exact) return layer.tested_as == ClaimKind::pixels;
    const Misfit misfit = misfit_of(shapes, pose.upright->mask());
    // A fringe of one pixel is within the slack.
    const auto is_thin = [](const PlacedMask& wrong) { return shrunk(wrong.mask, 1).count() == 0; };
    return hurts ? is_thin(misfit.added) : !rewards || is_thin(misfit.missed);
  };
  return std::ranges::all_of(layer.groups, [&](const ArtGroup& group) {
    return std::ranges::all_of(group, [&](std::uint32_t art) {
      std::vector<std::uint32_t> poses = play.arts[art].poses;
      std::ranges::sort(poses);
      return std::all_of(poses.begin(), std::unique(poses.begin(), poses.end()), is_fair);
    });
  });
}

/// The pairs of layers that have a warning.
std::set<std::pair<std::uint32_t, std::uint32_t>> layers_at_fault(const Play& play) {
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const PlayedEncounter& encounter : play.encounters) {
    if (encounter.warnings == FaultCounts{}) continue;
    const EncounterStep& step = play.steps_of(encounter)[encounter.nearest];
    const std::uint32_t a = play.arts[play.poses[step.pose_a].art].layer;
    const std::uint32_t b = play.arts[play.poses[step.pose_b].art].layer;
    pairs.insert({{a, b}, {b, a}});
  }
  return pairs;
}

std::vector<LayerVerdict> judge_layers(const Play& play, const std::vector<bool>& asked, const std::vector<bool>& wanted,
                                       LikelyPasses& passes) {
  ShapeSearch as_it_is(play, passes);
  const auto at_fault = layers_at_fault(play);
  std::vector<bool> blameless(play.layers.size());
  for (std::size_t i = 0; i < blameless.size(); ++i) blameless[i] = wanted[i] && is_blameless(play, play.layers[i]);
  const auto is_fair = [&](std::uint32_t position) {
    const PlayLayer& layer = play.layers[position];
    bool has_warning = false;
    bool can_blame_other = true;
    for (auto pair = at_fault.lower_bound({position, 0}); pair != at_fault.end() && pair->first == position; ++pair) {
      has_warning = true;
      can_blame_other = can_blame_other && wanted[pair->second] && !blameless[pair->second];
    }
    if (has_warning) return blameless[position] && can_blame_other;
    if (layer.encounters < fewest_encounters) return false;
    constexpr std::int64_t enough_to_trust = 20;  // Without the game's shapes, only its record speaks for it.
    constexpr double rare = 0.01;
    if (!has_known_shapes(play, layer)) return layer.encounters >= enough_to_trust;
    return blameless[position] || as_it_is.fault_chance(position) < rare;
  };
  std::vector<LayerVerdict> verdicts;
  for (std::uint32_t i = 0; i < play.layers.size(); ++i) {
    if (!asked[i]) continue;
    verdicts.push_back({i, !wanted[i]                                       ? LayerVerdict::Kind::not_tunable
                           : is_fair(i)                                     ? LayerVerdict::Kind::already_fair
                           : play.layers[i].encounters < fewest_encounters ? LayerVerdict::Kind::by_art_alone
                                                                            : LayerVerdict::Kind::tuned});
  }
  return verdicts;
}

ShapeChoices choices_for(const Play& play, const ArtGroup& group, TuneFit fit) {
  const ShownArt& art = play.arts[group[0]];
  const PlayLayer& layer = play.layers[art.layer];
  // In these engines the body that is hurt is mostly the one that stands on the floor.
  const bool stands = (play.engine.starts_with("godot") || play.engine.starts_with("phaser")) && !art.game_shapes.empty() &&
                      has_contact(play, layer, [](Role role) { return role == Role::solid; });
  std::optional<double> bottom;
  for (const Shape& shape : stands ? art.game_shapes : Shapes()) {
    for (const Vec2 point : shape.points) bottom = std::max(bottom.value_or(point.y), point.y + shape.radius);
  }
  return {play, group, fit, has_contact(play, layer, [](Role role) { return role == Role::rewards; }), bottom};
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
  for (const auto& [encounter, hit] : faults) passes.stress(*encounter, hit >= 0 ? static_cast<std::size_t>(hit) : encounter->nearest);
  return !faults.empty();
}

}  // namespace

Proposal propose(const Play& play, const ProposalOptions& options, Progress& progress) {
  const std::vector<bool> asked = asked_layers(play, options.only);
  std::vector<bool> wanted = asked;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    const PlayLayer& layer = play.layers[i];
    wanted[i] = asked[i] && !layer.groups.empty() && is_tunable(layer.role);
  }
  LikelyPasses passes(play, wanted);
  Proposal proposal{.layers = judge_layers(play, asked, wanted, passes)};
  ShapeSearch search(play, passes);
  for (const LayerVerdict& verdict : proposal.layers) {
    if (verdict.kind != LayerVerdict::Kind::tuned && verdict.kind != LayerVerdict::Kind::by_art_alone) continue;
    for (const ArtGroup& group : play.layers[verdict.layer].groups) search.add_group(group, choices_for(play, group, options.fit));
  }
  search.improve(INT_MAX, progress);
  search.try_lopsided();
  proposal.hitboxes = search.hitboxes();
  proposal.trial = try_hitboxes(play, proposal.hitboxes);
  const auto faults_of = [](const Trial& trial) { return trial.after.false_hits + trial.after.missed_hits; };
  constexpr int most_rounds = 4;
  Trial last = proposal.trial;
  for (int round = 0; round < most_rounds && stress_faults(play, last, passes); ++round) {
    search.improve(2, progress);
    last = try_hitboxes(play, search.hitboxes());
    if (faults_of(last) < faults_of(proposal.trial)) proposal = {search.hitboxes(), proposal.layers, last};
  }
  return proposal;
}

}  // namespace hitlens::app
