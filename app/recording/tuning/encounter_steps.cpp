#include "recording/tuning/encounter_steps.hpp"

#include <algorithm>

#include "base/rects.hpp"
#include "recording/encounters/deepest_overlap.hpp"

namespace hitlens::app {
namespace {

/// How b moved from a since the test before, or nothing when that is not known.
std::optional<Vec2> relative_step(const SeenStep& step) {
  const TestedPair pair = step.moment.pair();
  if (!pair.has_moves() || pair.may_have_jumped()) return std::nullopt;
  return pair.b.step() - pair.a.step();
}

PlacedSprite moved_on(PlacedSprite placed, Vec2 by, Rounding rounding) {
  placed.at = placed.at + pixel_for(placed.sprite.position + by, rounding) -
              pixel_for(placed.sprite.position, rounding);
  placed.sprite.position = placed.sprite.position + by;
  return placed;
}

/// Carries the last step on in a straight line, until the pictures have passed each other.
void foresee(std::vector<SeenStep>& seen, Rounding rounding) {
  constexpr int most_foreseen = 120;
  const Moment last = seen.back().moment;
  const bool is_ahead = seen.back().is_ahead_of_picture;
  const TestedPair start = last.pair();
  const Vec2 closing = start.b.step() - start.a.step();
  PlacedSprite a = *start.a.now;
  PlacedSprite b = *start.b.now;
  for (int i = 1; i <= most_foreseen; ++i) {
    const PlacedSprite from_a = std::exchange(a, moved_on(a, start.a.step(), rounding));
    const PlacedSprite from_b = std::exchange(b, moved_on(b, start.b.step(), rounding));
    const TestedPair pair{{&a, &from_a}, {&b, &from_b}, start.ticks_a_step};
    const bool has_passed = !are_near(a, b, 0) && dot(middles_apart(pair), closing) < 0;
    const Touch touch = has_passed ? Touch::none : touch_of(pair);
    const bool met = touch == Touch::none && seen.back().touch == Touch::none && meets_between_tests(pair);
    if (has_passed && !met) return;
    seen.push_back({{pair, {last.tick.run, last.tick.number + i * start.ticks_a_step}, last.kind},
                    touch,
                    false,
                    met,
                    is_ahead,
                    true});
  }
}

void replace_what_follows_the_hit(std::vector<SeenStep>& seen, Rounding rounding) {
  auto last = std::ranges::find_if(seen, &SeenStep::hit);
  if (last == seen.end()) return;
  const std::optional<Vec2> motion = relative_step(*last);
  if (!motion || *motion == Vec2{}) return;
  const auto goes_on = [&](const SeenStep& next) {
    const std::optional<Vec2> step = relative_step(next);
    return step && is_same_motion(*step, *motion);
  };
  seen.erase(std::find_if_not(last + 1, seen.end(), goes_on), seen.end());
  foresee(seen, rounding);
}

/// As Encounter judges a first hit. `hit_ends_it` says that nothing is shown after a hit.
bool would_be_unfair(const std::vector<SeenStep>& seen, std::size_t position, double slack,
                     bool hit_ends_it) {
  const SeenStep& step = seen[position];
  if (step.touch != Touch::none || step.met_between_tests || step.is_on_corpse) return false;
  const std::int64_t most_early = unnoticed_ticks - (hit_ends_it && step.is_ahead_of_picture ? 1 : 0);
  const auto touches_in_time = [&](const SeenStep& other) {
    const std::int64_t early = other.moment.tick.number - step.moment.tick.number;
    return other.touch == Touch::firm && early >= -unnoticed_ticks && early <= (hit_ends_it ? 0 : most_early);
  };
  constexpr std::size_t around = 2 * unnoticed_ticks;  // A game may test a pair twice in a tick.
  const std::size_t first = position - std::min(position, around);
  if (std::ranges::any_of(std::span(seen).subspan(first, std::min(seen.size() - first, 2 * around + 1)),
                          touches_in_time))
    return false;
  // The boxes spare most of the measuring.
  const TestedPair pair = step.moment.pair();
  const auto is_within = [&](double pixels) {
    return are_near(*pair.a.now, *pair.b.now, static_cast<int>(std::min(std::ceil(pixels), 1e6)));
  };
  const double speed = length(relative_step(step).value_or(Vec2{}));
  if (!is_within(std::max(slack, unnoticed_ticks * speed + 1))) return true;
  const std::optional<Gap> nearest = gap_between(pair);
  if (!nearest) return true;
  if (nearest->distance <= slack) return false;
  if (nearest->distance > unnoticed_ticks * speed + 1) return true;
  const std::optional<Meeting> meeting = meeting_ahead(pair);
  return !meeting || meeting->ticks > most_early;
}

/// For a false hit. The role settles it where the user treats early and phantom hits alike.
bool has_rule_that_warns(const TestedPair& pair, const RuleSettings& rules) {
  const auto warns = [&](const Rule& broken) {
    return rules.runs(broken) && rules.severity(broken, Severity::warning) == Severity::warning;
  };
  return warns(rule::early_hit) == warns(rule::phantom_hit) ||
         warns(meeting_ahead(pair) ? rule::early_hit : rule::phantom_hit);
}

/// Finds the deepest overlap, or else the closest approach.
void measure_miss(const std::vector<SeenStep>& seen, double slack, PlayedEncounter& encounter) {
  std::vector<Moment> overlaps;
  std::vector<std::uint32_t> positions;
  for (std::uint32_t i = 0; i < seen.size(); ++i) {
    if (seen[i].touch != Touch::firm) continue;
    overlaps.push_back(seen[i].moment);
    positions.push_back(i);
  }
  if (overlaps.empty()) {
    const auto closest = std::ranges::min_element(seen, {}, [](const SeenStep& step) {
      return step.met_between_tests ? -1 : length(middles_apart(step.moment.pair()));
    });
    encounter.nearest = static_cast<std::uint32_t>(closest - seen.begin());
    return;
  }
  const DeepestOverlap deepest = deepest_of(overlaps);
  encounter.nearest = positions[static_cast<std::size_t>(deepest.moment - overlaps.data())];
  encounter.depth = static_cast<float>(deepest.depth.pixels());
  if (deepest.depth.pixels() > slack)
    encounter.miss_grade = deepest.depth.is_half_through ? Grade::half_through : Grade::plain;
}

/// A sprite mostly keeps its pose from one step to the next.
class LastPose {
 public:
  std::uint32_t of(const PlacedSprite& placed, ShownArtTable& shown) {
    const auto& sprite = placed.sprite.properties;
    if (std::exchange(sprite_, sprite.get()) != sprite.get())
      pose_ = shown.pose_for(sprite, placed.pixels->masks()->raster());
    return pose_;
  }

 private:
  const SpriteProperties* sprite_ = nullptr;
  std::uint32_t pose_ = 0;
};

}  // namespace

PlayedEncounter add_encounter_steps(std::vector<SeenStep> seen, double slack, const RuleSettings& rules,
                                    ShownArtTable& shown, Play& play) {
  const auto hit = std::ranges::find_if(seen, &SeenStep::hit);
  const bool hit_ends_it = hit == seen.end() || seen.back().moment.tick.number - hit->moment.tick.number <= 1;
  const auto hit_position = static_cast<std::size_t>(hit - seen.begin());
  replace_what_follows_the_hit(seen, play.recordings.back().runs.back()->rounding);
  // A death that comes after the hit may be its work.
  for (std::size_t i = hit_position + 1; i < seen.size(); ++i)
    seen[i].is_on_corpse = seen[hit_position].is_on_corpse;
  const TestedPair first = seen[0].moment.pair();
  PlayedEncounter encounter{.first_step = static_cast<std::uint32_t>(play.steps.size()),
                            .step_count = static_cast<std::uint32_t>(seen.size()),
                            .first_tick = seen[0].moment.tick,
                            .a = first.a.now->sprite.id,
                            .b = first.b.now->sprite.id,
                            .origin = vec_of(first.a.now->at)};
  LastPose pose_a;
  LastPose pose_b;
  for (std::size_t i = 0; i < seen.size(); ++i) {
    const TestedPair pair = seen[i].moment.pair();
    const Vec2 a = pair.a.now->sprite.position - encounter.origin;
    const Vec2 b = pair.b.now->sprite.position - encounter.origin;
    const std::int64_t ticks = seen[i].moment.tick.number - encounter.first_tick.number;
    play.steps.push_back(
        {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x), static_cast<float>(b.y),
         pose_a.of(*pair.a.now, shown), pose_b.of(*pair.b.now, shown),
         static_cast<std::int32_t>(std::min<std::int64_t>(ticks, INT32_MAX)),
         would_be_unfair(seen, i, slack, hit_ends_it) && has_rule_that_warns(pair, rules),
         seen[i].is_foreseen, seen[i].touch != Touch::none,
         i > 0 && seen[i].met_between_tests && !pair.may_have_jumped() && goes_through(pair, slack)});
    encounter.has_tunnel = encounter.has_tunnel || play.steps.back().is_tunnel;
    if (!seen[i].hit || encounter.recorded_hit >= 0) continue;
    encounter.recorded_hit = static_cast<std::int32_t>(i);
    encounter.faller = faller_of(pair);
  }
  measure_miss(seen, slack, encounter);
  return encounter;
}

}  // namespace hitlens::app
