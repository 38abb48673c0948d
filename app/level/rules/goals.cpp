// The rule unreachable.
#include <fmt/core.h>

#include "base/text.hpp"
#include "level/roles/role_words.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

Rect spot_of(const LevelThing& thing) {
  const Rect area = thing.area();
  return {area.x, area.y, std::max(area.w, 1), std::max(area.h, 1)};
}

/// The starts that lead to no goal, no door and no neighbour. The others mark those that they lead to in
/// `met`.
std::vector<ActorStart> stranded_starts(const LevelCase& job, const Actor& actor, std::vector<bool>& met) {
  constexpr std::size_t most_starts = 16;  // Each costs a flight over the whole level.
  const ReachableArea& area = *job.within_reach;
  std::vector<ActorStart> stranded;
  for (std::size_t i = 0; i < std::min({actor.starts.size(), area.starts.size(), most_starts}); ++i) {
    const std::vector<bool> reached = area.space.reached_from({area.starts[i]});
    bool leads_on = false;
    for (std::size_t k = 0; k < met.size(); ++k) {
      if (std::ranges::none_of(area.rooms_at(target_of(job, job.audit.goals[k].spot.thing)),
                               [&](int room) { return reached[room]; }))
        continue;
      met[k] = leads_on = true;
    }
    for (const Side side : {Side::left, Side::right, Side::top, Side::bottom}) {
      for (const Rect join : joins_in(job.level(), area, side))
        area.space.for_each_room(join, [&](int room) { leads_on = leads_on || reached[room]; });
    }
    if (!leads_on) stranded.push_back(actor.starts[i]);
  }
  return stranded;
}

/// A door is a start, so it always leads to itself. But it is of no use in a cell that the actor can hardly
/// move in.
bool is_walled_in(const LevelCase& job, Rect door) {
  const ReachableArea& area = *job.within_reach;
  const Rect cell = inflated(door, 2 * job.level().tile_size + std::max(area.box.w, area.box.h));
  std::vector<int> rooms = area.rooms_at(door);
  std::erase_if(rooms, [&](int room) { return !area.reached[room]; });
  std::set<int> seen(rooms.begin(), rooms.end());
  for (std::size_t i = 0; i < rooms.size(); ++i) {
    if (united(cell, area.space.rect_of(rooms[i])) != cell) return false;
    area.space.for_each_neighbour(rooms[i], [&](int next) {
      if (seen.insert(next).second) rooms.push_back(next);
    });
  }
  // A level may be that small.
  return std::ranges::none_of(job.audit.goals, [&](const AuditedGoal& other) {
    const Rect target = target_of(job, other.spot.thing);
    return target != door && intersects(target, cell) &&
           std::ranges::any_of(area.rooms_at(target), [&](int room) { return seen.contains(room); });
  });
}

PlaceGroup stranded_finding(const ActorStart& start) {
  const bool is_typed = start.thing.layer == nullptr;
  return {.rule = &rule::unreachable,
          .size = 1,
          .subject = is_typed ? "the start" : start.thing.layer->describe(*start.thing.placed),
          .problem = "the start leads to none of the level's doors and goals",
          .places{{is_typed ? pixel_rect(start.feet - Point{0, 1}) : spot_of(start.thing), start.thing}}};
}

}  // namespace

std::vector<AuditedGoal> goals_of(const LevelRoles& roles, const std::vector<std::string>& names) {
  std::vector<AuditedGoal> goals;
  std::set<const Placed*> named;
  for (const std::string& name : names) {
    for (const LevelThing& thing : need_objects_named(roles.level(), name, "a goal must be an object")) {
      if (named.insert(thing.placed).second) goals.push_back({{LevelRole::goal, thing}});
    }
  }
  for (const LevelSpot& spot : roles.spots()) {
    if (spot.role == LevelRole::door ? !named.contains(spot.thing.placed)
                                     : spot.role == LevelRole::goal && names.empty())
      goals.push_back({spot});
  }
  return goals;
}

std::vector<PlaceGroup> find_unreachable(const LevelCase& job, const Actor& actor) {
  std::vector<AuditedGoal>& goals = job.audit.goals;
  if (job.within_reach == nullptr && !job.options.goals.empty())
    throw Error(job.level().file, "finding whether a goal can be reached needs a start");
  if (job.within_reach == nullptr || goals.empty()) return {};
  std::vector<bool> met(goals.size());
  const std::vector<ActorStart> stranded = stranded_starts(job, actor, met);
  std::map<std::string, PlaceGroup> by_kind;
  for (std::size_t k = 0; k < goals.size(); ++k) {
    const LevelSpot& spot = goals[k].spot;
    const Rect target = target_of(job, spot.thing);
    const bool is_lone_door = spot.role == LevelRole::door && !met[k] && stranded.empty() && goals.size() > 1;
    const bool is_covered = job.within_reach->covers(target) && !(is_lone_door && is_walled_in(job, target));
    // A door leads to itself, which is no comfort to a player who starts where none can be reached.
    goals[k].reached = is_covered && (spot.role != LevelRole::door || stranded.empty() || met[k]);
    if (is_covered) continue;
    const std::string kind = kind_text(*spot.thing.layer, spot.thing.stamp());
    PlaceGroup& group = by_kind.try_emplace(kind, PlaceGroup{&rule::unreachable, 0, kind}).first->second;
    group.problem = fmt::format(
        "no start or door leads to the {} {}", name_of(spot.role),
        in_quotes(group.places.empty() ? spot.name() : LevelSpot{spot.role, group.places[0].piece}.name()));
    group.size += 1;
    group.places.push_back({spot_of(spot.thing), spot.thing});
  }
  std::vector<PlaceGroup> findings;
  // Where the one start is shut in, the goals that it misses say so already.
  const bool is_said =
      actor.starts.size() == 1 && by_kind.size() == 1 &&
      std::ranges::all_of(goals, [](const AuditedGoal& goal) { return goal.spot.role == LevelRole::goal; });
  for (const ActorStart& start : is_said ? std::vector<ActorStart>() : stranded)
    findings.push_back(stranded_finding(start));
  for (auto& [kind, group] : by_kind) {
    // A guessed door may be scenery, and a hoard that is walled in is as a rule a secret.
    constexpr std::size_t most_slips = 3;
    const StampRole& own = job.roles().of(group.places[0].piece);
    const bool is_guess = own.source == StampRole::Source::guess && job.options.goals.empty();
    group.is_note =
        is_guess && (own.role == LevelRole::door || (stranded.empty() && group.places.size() > most_slips));
    findings.push_back(std::move(group));
  }
  return findings;
}

}  // namespace hitlens::app
