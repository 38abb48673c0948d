// Which actor an audit uses, where it starts, and the rule start-in-wall.
#include <fmt/core.h>

#include "art/hitboxes/shape.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "io/path_patterns.hpp"
#include "level/level_queries.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

std::vector<LevelThing> start_markers(const LevelCase& job) {
  const std::string& name = job.options.start;
  std::vector<LevelThing> markers;
  if (trimmed(name).empty()) {
    for (const LevelSpot& spot : job.roles().spots()) {
      if (spot.role == LevelRole::start) markers.push_back(spot.thing);
    }
    // Beside a start that is known, a "start" is more likely that of a path.
    const auto is_guessed = [&](const LevelThing& marker) {
      return job.roles().of(marker).source == StampRole::Source::guess && !marker.stamp().is_players_body;
    };
    if (!std::ranges::all_of(markers, is_guessed)) std::erase_if(markers, is_guessed);
    return markers;
  }
  markers = need_objects_named(job.level(), name, "the start must be X,Y or an object");
  if (markers.size() == 1) return markers;
  const Rect first = markers[0].area();
  throw Error(job.level().file,
              fmt::format("{} objects are called {}; give the start as X,Y, such as {},{} for the first",
                          markers.size(), in_quotes(name), first.x, first.y));
}

std::optional<Mask> mask_of_marker(const LevelThing& marker) {
  const Stamp& stamp = marker.stamp();
  const Rect area = stamp.area;
  if (area.empty() || std::max(area.w, area.h) > Mask::max_side) return std::nullopt;
  const Mask body = stamp.is_players_body ? rasterize_within(stamp.whole, area) : Mask();
  return body.count() > 0 ? body : Mask(area.w, area.h, true);
}

/// Puts the actor on its starts, and finds those that are in a wall.
class StartPlacer {
 public:
  StartPlacer(const LevelCase& job, Actor& actor, std::vector<PlaceGroup>& in_walls)
      : job_(job),
        actor_(actor),
        in_walls_(in_walls),
        mask_(actor.mask.value_or(Mask(1, 1, true))),
        box_{0, 0, mask_.width(), mask_.height()} {}

  /// Each gives the position of the actor's tight box, before it is moved out of any wall.
  Point place_at(Point at) {
    if (overlaps(mask_, at, job_.walls)) report(at, {}, false);
    return add(at, {});
  }

  Point place_on(const LevelThing& marker) {
    const Rect area = marker.area();
    const Point at = standing_at({area.x + area.w / 2, area.y + area.h}, box_);
    if (!overlaps(mask_, at, job_.walls)) return add(at, marker);
    // Some games put the actor's middle or its corner on a marker.
    for (const Point other : {pixel_at(centre_of(area)) - Point{box_.w / 2, box_.h / 2}, area.origin()}) {
      if (!overlaps(mask_, other, job_.walls)) return add(other, marker);
    }
    const int side = job_.level().tile_size;
    const auto out =
        separation(mask_, at, job_.walls, Mover::sprite,
                   area.empty() ? std::max({side, box_.w, box_.h}) : std::max(box_.w, box_.h) / 2);
    const bool is_deep = is_deep_in_wall(pixel_at(centre_of(area)), area.empty() ? side / 4 : 1);
    // A marker is seldom placed to the pixel. The actor may be a little off it, so long as it is in the open.
    const bool is_marker_free =
        area.empty() ? !is_deep
                     : job_.walls.window(intersection(area, inflated(box_.moved(at), 512))).count() == 0;
    if (out && is_marker_free) return add(at + *out, marker);
    if (!actor_.mask && !is_deep) return add(at, marker);
    // An engine pushes a body out of a floor by itself, and a picture's size is seldom the player's.
    report(at, marker,
           !is_deep && ((actor_.is_guess && marker.stamp().image) || marker.stamp().is_players_body));
    return add(at, marker);
  }

 private:
  [[nodiscard]] bool is_deep_in_wall(Point point, int depth) const {
    const Rect around = inflated({point.x, point.y, 0, 0}, std::clamp(depth, 1, 64));
    return job_.walls.window(around).count() == area_of(around);
  }

  Point add(Point at, const LevelThing& marker) {
    actor_.starts.push_back({at + Point{box_.w / 2, box_.h}, marker});
    return at;
  }

  void report(Point at, const LevelThing& marker, bool is_note) {
    const Mask shared = overlap_mask(mask_, job_.walls.window(box_.moved(at), mask_, at), {}).mask;
    const Point out = separation(mask_, at, job_.walls, Mover::sprite).value();
    const LevelThing wall =
        job_.walls.piece_at(first_overlap(shared, shared, {}).value() + at).value_or(LevelMask::Piece{});
    const std::string problem =
        actor_.mask ? fmt::format("the actor starts with {} in a wall, and moving it by {} frees it",
                                  counted(shared.count(), "pixel"), point_text(out))
                    : fmt::format("the start lies in a wall, and moving it by {} frees it", point_text(out));
    in_walls_.push_back(
        {.rule = &rule::start_in_wall,
         .size = static_cast<double>(shared.count()),
         .subject = actor_.starts.empty() ? "the start" : marker.layer->describe(*marker.placed),
         .problem = problem,
         .places{{shared.bounds().moved(at), wall}},
         .is_note = is_note});
  }

  const LevelCase& job_;
  Actor& actor_;
  std::vector<PlaceGroup>& in_walls_;
  Mask mask_;  ///< One pixel when the actor's size is not known.
  Rect box_;
};

void say_what_is_lacking(const LevelCase& job, bool has_actor, bool has_start) {
  const char* lacking = has_actor ? "a start" : has_start ? "an actor" : "an actor and a start";
  if (!job.options.closed.empty() || (!trimmed(job.options.start).empty() && job.options.goals.empty()))
    throw Error(job.level().file, fmt::format("finding where the actor can go needs {}", lacking));
  job.audit.actor_guess = job.audit.actor_from =
      fmt::format("none, so {} did not run; they need {}",
                  has_start ? "leak and tight-passage" : "start-in-wall, leak and tight-passage", lacking);
}

void describe_actor(const LevelCase& job, Rect box, const LevelThing& marker) {
  LevelAudit& audit = job.audit;
  audit.actor = box;
  audit.actor_from = rect_text(box);
  if (marker.layer == nullptr) return;
  const bool is_guess =
      trimmed(job.options.start).empty() && job.roles().of(marker).source == StampRole::Source::guess;
  const std::string name = in_quotes(LevelSpot{LevelRole::start, marker}.name());
  audit.actor_from += fmt::format(", {} the object {}", is_guess ? "guessed from" : "from", name);
  if (is_guess)
    audit.actor_guess = fmt::format("{}, which starts at the object {}, by a guess", size_text(box), name);
}

}  // namespace

std::optional<Point> typed_position(const std::string& text) {
  const auto parts = split(text, ',');
  const auto x = parse_number(parts[0]);
  const auto y = parts.size() == 2 ? parse_number(parts[1]) : std::nullopt;
  if (!x || !y) return std::nullopt;
  if (std::max(std::abs(*x), std::abs(*y)) > limits::coordinate)
    throw Error("the start is beyond the limit of 2^24 pixels");
  return pixel_at({*x, *y});
}

std::vector<LevelThing> objects_named(const Level& level, const std::string& name) {
  const std::string wanted = case_folded(trimmed(name));
  std::vector<LevelThing> found;
  for (const auto key : {&Stamp::own_name, &Stamp::label, &Stamp::id}) {
    for (const LevelLayer& layer : level.layers) {
      if (layer.has_cells()) continue;
      for (const Placed& one : layer.placed) {
        if (!wanted.empty() && case_folded(layer.stamps[one.stamp].*key) == wanted)
          found.push_back({&layer, &one});
      }
    }
    if (!found.empty()) break;
  }
  return found;
}

std::vector<LevelThing> need_objects_named(const Level& level, const std::string& name,
                                           const std::string& wanted_as) {
  std::vector<LevelThing> found = objects_named(level, name);
  if (!found.empty()) return found;
  std::vector<std::string> names;
  for (const Marker& marker : level.markers) {
    if (!marker.title().empty()) names.push_back(marker.title());
  }
  throw Error(level.file,
              wanted_as + ", and there is no object " + in_quotes(name) + did_you_mean(name, names));
}

Actor choose_actor(const LevelCase& job, std::vector<PlaceGroup>& in_walls) {
  std::optional<Point> typed = typed_position(job.options.start);
  for (const auto& [name, at] : job.options.fixed_starts) {
    if (trimmed(job.options.start).empty() &&
        (name == job.level().name || name_fits_pattern(job.level().name, name)))
      typed = at;
  }
  const std::vector<LevelThing> markers = typed ? std::vector<LevelThing>() : start_markers(job);
  const std::optional<Mask> whole =
      job.options.actor || markers.empty() ? job.options.actor : mask_of_marker(markers[0]);
  if (whole && whole->count() == 0) throw Error("the actor has no solid pixel");
  Actor actor{.is_guess = !job.options.actor && !markers.empty() && !markers[0].stamp().is_players_body};
  if (whole) {
    const Rect tight = whole->bounds();
    actor.inset = tight.origin();
    actor.mask.emplace(tight.w, tight.h).draw(*whole, -tight.origin());
  }
  StartPlacer placer(job, actor, in_walls);
  std::optional<Point> first;
  if (typed) first = placer.place_at(*typed + actor.inset);
  for (const LevelThing& marker : markers) first = first.value_or(placer.place_on(marker));

  const bool has_way_in = job.roles().count(LevelRole::door) > 0 || !job.level().neighbours.empty();
  if (whole && first)
    describe_actor(job, Rect{0, 0, whole->width(), whole->height()}.moved(*first - actor.inset),
                   actor.starts[0].thing);
  else if (whole && has_way_in)
    job.audit.actor_from = size_text({0, 0, whole->width(), whole->height()}) +
                           ", which comes in by the doors and from the neighbours";
  else
    say_what_is_lacking(job, whole.has_value(), first.has_value());
  return actor;
}

}  // namespace hitlens::app
