#include "scene/checks.hpp"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "art/hitboxes/own_hitboxes.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

using Figure = Condition::Figure;

/// The value of a figure. A hit has no gap, and neither has an empty mask.
using Measured = std::optional<Condition::Value>;

Measured measure(Figure figure, const Body& a, const Body& b) {
  if (a.is_level() && b.is_level()) throw Error("two levels are not tested against each other");
  const Pair pair = test_pair(a, b);
  switch (figure) {
    case Figure::hit: return pair.verdict == Verdict::hit;
    case Figure::verdict: return pair.verdict;
    case Figure::overlap_pixels: return static_cast<double>(pair.overlap_pixels);
    case Figure::tunnels: return pair.path_hits && sweep(a, b, a.move - b.move).value().tunnels;
    case Figure::exact_hit:
      if (!a.raster->exact || !b.raster->exact)
        throw Error("exact_hit needs two hitbox groups; name them in collider_a and collider_b");
      return hit_exactly(a, b);
    case Figure::gap: break;
  }
  const auto nearest = pair.verdict != Verdict::hit ? gap(a, b) : std::nullopt;
  return nearest ? Measured(std::round(nearest->distance * 1e6) / 1e6) : std::nullopt;
}

bool holds(const Condition& condition, const Measured& actual) {
  const double* number = actual ? std::get_if<double>(&*actual) : nullptr;
  if (number == nullptr) return actual == condition.expected;
  const bool is_gap = condition.figure == Figure::gap;
  if (const auto* expected = std::get_if<double>(&condition.expected)) {
    const double slack = is_gap ? 0.005 : 0;  // A gap is shown, and so written, to two places.
    return *number >= *expected - slack && *number <= *expected + slack;
  }
  const auto& range = std::get<Range>(condition.expected);
  const double slack = is_gap ? 5e-7 : 0;  // A gap is measured to six places.
  return *number >= range.min.value_or(0) - slack && *number <= range.max.value_or(*number) + slack;
}

std::string value_text(const Measured& value) {
  if (!value) return "none";
  if (const auto* truth = std::get_if<bool>(&*value)) return *truth ? "true" : "false";
  if (const auto* verdict = std::get_if<Verdict>(&*value)) return verdict_key(*verdict);
  if (const auto* number = std::get_if<double>(&*value)) return number_text(*number, 6);
  const auto [min, max] = std::get<Range>(*value);
  if (!max) return "at least " + number_text(min.value_or(0), 6);
  return (min ? number_text(*min, 6) + " to " : "at most ") + number_text(*max, 6);
}

/// What one condition's figure was over all the combinations of frames.
struct Observation {
  Condition condition;
  bool failed = false;
  Measured first;        ///< The first value that there was.
  bool differs = false;  ///< Whether it was another, or absent, in any combination.
  bool absent = false;
  Range range;  ///< Of a number.

  void add(const Measured& value) {
    absent = absent || !value;
    if (!first) first = value;
    differs = differs || absent || value != first;
    if (const double* number = value ? std::get_if<double>(&*value) : nullptr)
      range = {std::min(range.min.value_or(*number), *number),
               std::max(range.max.value_or(*number), *number)};
  }
};

/// The conditions, with each failed one replaced by what was seen. `hit` is absent when the frames differ in
/// it.
std::optional<std::vector<Condition>> accepted_conditions(const std::vector<Observation>& observations,
                                                          std::optional<bool> hit) {
  std::vector<Condition> conditions;
  for (const Observation& seen : observations) {
    if (!seen.failed) {
      conditions.push_back(seen.condition);
    } else if (seen.first) {  // A gap that was never measured is left out.
      if (seen.differs && (seen.absent || !seen.range.min)) return std::nullopt;
      conditions.push_back(
          {seen.condition.figure, seen.differs ? Condition::Value(seen.range) : *seen.first});
    }
  }
  if (conditions.empty() && !hit) return std::nullopt;
  if (conditions.empty()) conditions.push_back({Figure::hit, *hit});
  return conditions;
}

/// A body that has lost what it collides by misses everything, which would pass for a right result.
void require_something_to_test(const SpriteRaster& raster) {
  if (const auto lack = raster.lack_of_solids()) throw Error(*lack);
  const RasterSource& source = raster.source;
  if (!raster.lacks_shapes() || !source.appearance.collider) return;
  const auto group = source.hitboxes->groups.find(*source.appearance.collider);
  if (group == source.hitboxes->groups.end()) return;
  if (const auto stale = stale_frames(group->first, group->second, *source.asset))
    throw Error(hitbox_file_of(source.appearance.asset.path),
                "the tested frame has no shapes, and " + *stale);
}

/// The body with each frame that the check is about, whichever the timeline shows.
std::vector<Body> tested_frames(const Body& body, const std::optional<FrameRef>& named, bool all_frames,
                                Progress& progress) {
  const SpriteRaster& raster = *body.raster;
  const Body own = showing_frame(body, raster.frame_index(named));
  std::map<int, RasterPtr> rasters;
  if (all_frames && !named) rasters = rasters_of(*own.raster, progress).rasters;
  rasters.try_emplace(own.raster->frame, own.raster);  // Its own frame may lie outside its animation.
  std::vector<Body> bodies;
  bool is_vetted = false;  // Looking for stale frames reads them all, so it is done once.
  for (const auto& [frame, other] : rasters) {
    if (!other->usable()) throw Error(other->why_unusable());
    if ((other->roles || other->lacks_shapes()) && !std::exchange(is_vetted, true))
      require_something_to_test(*other);
    bodies.push_back(showing(body, other));
  }
  return bodies;
}

void test_conditions(CheckResult& result, Progress& progress) {
  Check& check = result.check;
  const Expectation& expectation = check.expectation;
  const auto frames_a = tested_frames(check.body_a, expectation.frame_a, expectation.all_frames, progress);
  const auto frames_b = tested_frames(check.body_b, expectation.frame_b, expectation.all_frames, progress);
  if (frames_a.size() == 1) check.body_a = frames_a[0];
  if (frames_b.size() == 1) check.body_b = frames_b[0];
  std::vector<Observation> observations;
  observations.reserve(expectation.conditions.size());
  for (const Condition& condition : expectation.conditions) observations.push_back({condition});
  std::set<bool> hits;
  for (std::size_t i = 0; i < frames_a.size() * frames_b.size(); ++i) {
    progress.report(i, frames_a.size() * frames_b.size());
    const Body& a = frames_a[i / frames_b.size()];
    const Body& b = frames_b[i % frames_b.size()];
    hits.insert(test_pair(a, b).verdict == Verdict::hit);
    for (Observation& seen : observations) {
      const Measured actual = measure(seen.condition.figure, a, b);
      seen.add(actual);
      if (holds(seen.condition, actual) || std::exchange(seen.failed, true)) continue;  // Each is told once.
      if (result.message.empty()) std::tie(check.body_a, check.body_b) = std::pair(a, b);
      result.message +=
          fmt::format("{}{}: expected {}, actual {}", result.message.empty() ? "" : "; ",
                      seen.condition.key(), value_text(seen.condition.expected), value_text(actual));
      if (expectation.all_frames || expectation.frame_a || expectation.frame_b)
        result.message += fmt::format(" (frames {} and {})", a.raster->frame, b.raster->frame);
    }
  }
  if (result.message.empty()) return;
  result.status = CheckResult::Status::failed;
  result.accepted =
      accepted_conditions(observations, hits.size() == 1 ? std::optional(*hits.begin()) : std::nullopt);
}

/// The sprite with the collider that an expectation names.
Body with_collider(const Evaluation& evaluation, const Body& own, const ColliderName& collider) {
  if (const Body* body = evaluation.find_body(own.id, collider)) {
    if (!body->raster->usable()) throw Error(body->raster->why_unusable());
    return *body;
  }
  const std::string& path = own.raster->source.appearance.asset.path;
  // This throws, with the nearest name, unless the evaluation only ran out of ids for colliders.
  static_cast<void>(need_hitbox_group(*evaluation.rules.hitboxes_of(path), own.raster->source.asset,
                                      collider.value(), hitbox_file_of(path)));
  throw Error("the scene names more colliders than the limit of 65,535");
}

}  // namespace

std::string Check::title() const {
  const auto side = [](const std::string& name, const ColliderName& collider) {
    return printable(collider ? name + " (" + *collider + ")" : name);
  };
  return side(expectation.a, expectation.collider_a) + " x " + side(expectation.b, expectation.collider_b);
}

std::vector<Check> prepare_checks(const std::vector<Expectation>& expectations,
                                  const Evaluation& evaluation) {
  std::vector<Check> checks;
  if (expectations.empty()) return checks;
  std::unordered_map<std::string_view, const Body*> by_name(evaluation.bodies.size());
  for (std::size_t i = 0; i < evaluation.bodies.size(); ++i)
    by_name[evaluation.names()[i]] = &evaluation.bodies[i];
  int suggestions_left = 20;  // Each reads every name, which would be quadratic with thousands of wrong ones.
  const auto body_named = [&](const std::string& name) {
    if (!by_name.contains(name)) {
      throw Error("there is no sprite " + in_quotes(name) +
                  (suggestions_left-- > 0 ? did_you_mean(name, evaluation.names()) : ""));
    }
    const Body& body = *by_name.at(name);
    if (body.active) return body;
    throw Error(in_quotes(name) + (body.hidden          ? " is hidden, so it takes no part in collisions"
                                   : body.is_backdrop() ? " is a backdrop, so it takes no part in collisions"
                                                        : " has no picture"));
  };
  for (const Expectation& expectation : expectations) {
    Check check{expectation, static_cast<int>(checks.size())};
    const auto failure = failure_of([&] {
      check.body_a = body_named(expectation.a);
      check.body_b = body_named(expectation.b);
      if (check.body_a.id == check.body_b.id) throw Error("it names the same sprite twice");
      if (expectation.fault) throw Error(*expectation.fault);
      check.body_a = with_collider(evaluation, check.body_a, expectation.collider_a);
      check.body_b = with_collider(evaluation, check.body_b, expectation.collider_b);
    });
    if (failure) check.error = failure->within(check.location());
    checks.push_back(std::move(check));
  }
  return checks;
}

const char* status_label(CheckResult::Status status) {
  constexpr const char* labels[] = {"pass", "FAIL", "ERROR"};
  return labels[static_cast<int>(status)];
}

CheckResult run_check(const Check& check, Progress& progress) {
  if (check.error) return {check, CheckResult::Status::error, printable(*check.error)};
  CheckResult result{check};
  const auto failure = failure_of([&] { test_conditions(result, progress); });
  if (!failure) return result;
  return {check, CheckResult::Status::error, printable(failure->within(check.location()))};
}

std::vector<CheckResult> run_checks(const std::vector<Expectation>& expectations,
                                    const Evaluation& evaluation) {
  std::vector<CheckResult> results;
  Progress unwatched;
  for (const Check& check : prepare_checks(expectations, evaluation)) {
    stop_if_cancelled();
    results.push_back(run_check(check, unwatched));
  }
  return results;
}

std::vector<Condition> present_conditions(const Body& a, const Body& b) {
  const auto as_it_is = [&](Figure figure) { return Condition{figure, measure(figure, a, b).value()}; };
  std::vector<Condition> conditions{as_it_is(Figure::verdict)};
  if (const Measured nearest = measure(Figure::gap, a, b)) {
    conditions.push_back({Figure::gap, std::round(std::get<double>(*nearest) * 100) / 100});
  } else {
    conditions.push_back(as_it_is(Figure::overlap_pixels));
  }
  if (a.move != b.move) conditions.push_back(as_it_is(Figure::tunnels));
  if (a.raster->exact && b.raster->exact) conditions.push_back(as_it_is(Figure::exact_hit));
  return conditions;
}

}  // namespace hitlens::app
