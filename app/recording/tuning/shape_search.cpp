#include "recording/tuning/shape_search.hpp"

#include <algorithm>
#include <climits>

#include "art/hitboxes/fit.hpp"
#include "recording/tuning/collider.hpp"

namespace hitlens::app {
namespace {

Outlines outlines_for(const Shapes& shapes) {
  Outlines outlines;
  for (const Shape& shape : convex_shapes(shapes)) {
    Ring ring = shape.outline();
    // Only the order of its edges' directions counts, and an edge of no length has none.
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    if (ring.size() > 1 && ring.front() == ring.back()) ring.pop_back();
    outlines.push_back(std::move(ring));
  }
  return outlines;
}

}  // namespace

void ShapeSearch::add_group(const ArtGroup& group, ShapeChoices choices) {
  Group& added = groups_.emplace_back(Group{group, std::move(choices)});
  choose(added, added.choices.first());
}

void ShapeSearch::choose(Group& group, ShapeChoice choice) {
  group.choice = choice;
  const Outlines outlines = outlines_for(group.choices.shapes(choice));
  for (const std::uint32_t art : group.arts) {
    of_art_[art] = {&group, outlines};
    const Vec2 shift = play_.arts[art].anchor - play_.arts[group.arts[0]].anchor;
    for (Ring& ring : of_art_[art].second) {
      for (Vec2& point : ring) point = point + shift;
    }
  }
}

const Outlines& ShapeSearch::outlines_of(std::uint32_t pose) {
  const Pose& shown = play_.poses[pose];
  if (of_art_[shown.art].first != nullptr) return of_art_[shown.art].second;
  const auto [known, is_new] = of_game_.try_emplace(pose);
  if (!is_new) return known->second;
  const Shapes shapes = play_.game_shapes(shown);
  constexpr int most_vertices = 16;
  return known->second = outlines_for(
             !shapes.empty() ? shapes
                             : fit_shapes(shown.upright->mask(),
                                          {.kind = FitKind::polygons, .most_vertices = most_vertices}));
}

double ShapeSearch::cost_of(const Group& group) {
  double cost = 0;
  double weight = 0;
  const auto may_outgrow = [](const Group* one) { return one != nullptr && one->choices.may_outgrow(); };
  for (LikelyPass& pass : passes_.all()) {
    const Group* const a = of_art_[play_.poses[pass.pose_a].art].first;
    const Group* const b = of_art_[play_.poses[pass.pose_b].art].first;
    if (a != &group && b != &group) continue;
    if (hurts_come_first_ && !may_outgrow(&group) && (may_outgrow(a) || may_outgrow(b))) continue;
    cost += pass.weight * pass.lanes.score(outlines_of(pass.pose_a), outlines_of(pass.pose_b)).cost;
    weight += pass.weight;
  }
  // One hitbox could shrink by as much as the other grows, at no cost. This keeps each on its own art.
  constexpr double strain_cost = 0.5;
  return cost + strain_cost * weight * group.choices.strain(group.choice);
}

bool ShapeSearch::take_steps(Group& group, int step) {
  stop_if_cancelled();
  const ShapeChoice start = group.choice;
  const double start_cost = cost_of(group);
  // Sums of sines differ in their last digits from one system to another, which must not decide.
  double least = start_cost - 1e-9;
  ShapeChoice best = start;
  for (const ShapeChoice& next : group.choices.neighbours(start, step)) {
    choose(group, next);
    if (const double cost = cost_of(group); cost < least)
      std::tie(least, best) = std::pair(cost - 1e-9, next);
  }
  choose(group, best);
  return best != start;
}

// The groups take turns, a step each, so that two which meet give way evenly.
void ShapeSearch::improve(int longest_step, Progress& progress) {
  int longest = 1;
  for (const Group& group : groups_)
    longest = std::max(longest, std::min(longest_step, group.choices.longest_step()));
  constexpr int most_rounds = 24;
  for (int step = longest; step > 0; step /= 2) {
    progress.report(static_cast<std::size_t>(longest - step), static_cast<std::size_t>(longest));
    bool has_moved = true;
    for (int round = 0; has_moved && round < most_rounds; ++round) {
      has_moved = false;
      for (Group& group : groups_)
        has_moved = (step <= group.choices.longest_step() && take_steps(group, step)) || has_moved;
    }
  }
}

void ShapeSearch::fit_hurts_first(Progress& progress) {
  if (std::ranges::none_of(groups_, &ShapeChoices::may_outgrow, &Group::choices)) return;
  hurts_come_first_ = true;
  improve(INT_MAX, progress);
  hurts_come_first_ = false;
}

void ShapeSearch::try_lopsided() {
  for (Group& group : groups_) {
    const ShapeChoices even_choices = group.choices;
    if (!group.choices.allow_lopsided()) continue;
    const ShapeChoice even = group.choice;
    const double even_cost = cost_of(group);
    for (int step = group.choices.longest_step(); step > 0;) step = take_steps(group, step) ? step : step / 2;
    // The game needs a second line for it, which must be worth a third of the cost.
    if (3 * cost_of(group) < 2 * even_cost) continue;
    group.choices = even_choices;
    choose(group, even);
  }
}

TunedHitboxes ShapeSearch::hitboxes() {
  TunedHitboxes hitboxes;
  for (Group& group : groups_)
    set_group_shapes(hitboxes, play_, group.arts, group.choices.shapes(group.choice));
  return hitboxes;
}

double ShapeSearch::fault_chance(std::uint32_t layer) {
  std::map<std::tuple<std::uint32_t, std::uint32_t, Role>, double> chances;
  for (LikelyPass& pass : passes_.all()) {
    const auto [a, b] = std::minmax(
        {play_.arts[play_.poses[pass.pose_a].art].layer, play_.arts[play_.poses[pass.pose_b].art].layer});
    if (!pass.is_stressed && (a == layer || b == layer))
      chances[{a, b, pass.role}] +=
          pass.weight * pass.lanes.score(outlines_of(pass.pose_a), outlines_of(pass.pose_b)).faults;
  }
  double worst = 0;
  for (const auto& [contact, chance] : chances) worst = std::max(worst, chance);
  return worst;
}

}  // namespace hitlens::app
