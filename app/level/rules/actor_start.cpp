// Which actor an audit uses, and where it starts.
#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/level_queries.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

std::optional<Point> typed_position(const std::string& text) {
  const auto parts = split(text, ',');
  const auto x = parse_number(parts[0]);
  const auto y = parts.size() == 2 ? parse_number(parts[1]) : std::nullopt;
  if (!x || !y) return std::nullopt;
  if (std::max(std::abs(*x), std::abs(*y)) > limits::coordinate)
    throw Error("the start is beyond the limit of 2^24 pixels");
  return pixel_at({*x, *y});
}

/// The ways in which a name can mean an object, the surest first.
std::vector<std::function<bool(const Marker&)>> ways_to_name(const std::string& name) {
  const std::string wanted = case_folded(trimmed(name));
  return {[=](const Marker& m) { return case_folded(m.name) == wanted; },
          [=](const Marker& m) { return case_folded(m.label) == wanted; },
          [=](const Marker& m) { return m.id > 0 && std::to_string(m.id) == wanted; }};
}

const Marker& named_marker(const Level& level, const std::string& name) {
  for (const auto& fits : ways_to_name(name)) {
    const auto found = std::ranges::find_if(level.markers, fits);
    if (found == level.markers.end()) continue;
    const auto count = std::ranges::count_if(level.markers, fits);
    if (count == 1) return *found;
    throw Error(level.file,
                fmt::format("{} objects are called {}; give the start as X,Y, such as {},{} for the first",
                            count, in_quotes(name), found->box.x, found->box.y));
  }
  std::vector<std::string> names;
  for (const Marker& marker : level.markers) {
    if (!marker.title().empty()) names.push_back(marker.title());
  }
  throw Error(level.file, "the start must be X,Y or an object, and there is no object " + in_quotes(name) +
                              did_you_mean(name, names));
}

/// Games put the actor's middle, its feet or its corner on a point. So unless the point itself is inside a
/// wall, a guessed one only says roughly where the actor starts.
Point start_around(const LevelMask& solid, const Mask& actor, Point point) {
  const Point at = point - Point{actor.width() / 2, actor.height() / 2};
  const Rect around = inflated({point.x, point.y, 0, 0}, 1);
  if (solid.window(around).count() == area_of(around)) return at;
  return at + separation(actor, at, solid, Mover::sprite).value_or(Point{});
}

}  // namespace

bool is_typed_position(const std::string& start) { return typed_position(start).has_value(); }

bool has_marker(const Level& level, const std::string& name) {
  return std::ranges::any_of(ways_to_name(name),
                             [&](const auto& fits) { return std::ranges::any_of(level.markers, fits); });
}

std::optional<ActorStart> choose_start(LevelAudit& audit, const LevelAuditOptions& options) {
  const Level& level = audit.level();
  const bool guesses = trimmed(options.start).empty();
  std::optional<Point> at = typed_position(options.start);
  const Marker* marker = at || guesses ? nullptr : &named_marker(level, options.start);
  if (guesses && level.likely_start) marker = &level.markers[*level.likely_start];
  std::optional<Mask> actor = options.actor;
  if (!actor && marker != nullptr && !marker->box.empty() &&
      std::max(marker->box.w, marker->box.h) <= Mask::max_side)
    actor = Mask(marker->box.w, marker->box.h, true);
  if (!actor || (!at && marker == nullptr)) {
    const char* lacking = actor ? "a start" : at || marker != nullptr ? "an actor" : "an actor and a start";
    if (!options.closed.empty() || !guesses)
      throw Error(level.file, fmt::format("finding where the actor can go needs {}", lacking));
    audit.actor_from =
        fmt::format("none, so start-in-wall, leak and tight-passage did not run; they need {}", lacking);
    audit.actor_guess = audit.actor_from;
    return std::nullopt;
  }
  if (actor->count() == 0) throw Error("the actor has no solid pixel");
  if (marker != nullptr)
    at = guesses && marker->box.empty() ? start_around(*audit.solid, *actor, marker->box.origin())
                                        : marker->box.origin();
  audit.actor = {at.value().x, at.value().y, actor->width(), actor->height()};
  audit.actor_from = rect_text(*audit.actor);
  if (marker != nullptr)
    audit.actor_from +=
        fmt::format(", {} the object {}", guesses ? "guessed from" : "from", in_quotes(marker->title()));
  if (marker != nullptr && guesses)
    audit.actor_guess = fmt::format("{}, which starts at the object {}, by a guess", size_text(*audit.actor),
                                    in_quotes(marker->title()));

  const Rect tight = actor->bounds();
  ActorStart start{Mask(tight.w, tight.h), audit.actor->origin() + tight.origin(), tight.origin()};
  start.mask.draw(*actor, -tight.origin());
  return start;
}

}  // namespace hitlens::app
