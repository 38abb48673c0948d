#include "level/rules/level_audit.hpp"

#include <fmt/format.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/roles/role_words.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {

namespace {

/// The group's pieces point into the level, so that is kept with it.
struct LevelEvidence : Evidence {
  PlaceGroup group;
  std::shared_ptr<const LevelMask> solid;

  [[nodiscard]] std::string message_at(Rect spot) const override {
    return group.message(static_cast<std::size_t>(std::ranges::find(group.places, spot, &FindingPlace::at) -
                                                  group.places.begin()));
  }
};

/// It holds no position and no figure that an edit elsewhere would change.
std::string fingerprint_of(const PlaceGroup& group) {
  if (group.rule == &rule::lip || group.rule == &rule::tight_passage)
    return fmt::format("{} px at {}", number_text(group.size), group.subject);
  return group.subject;
}

std::string cause_of_group(const PlaceGroup& group, const Level& level) {
  const std::string cause = group.rule == &rule::leak
                                ? group.problem
                                : fmt::format("{}: {}", group.rule->name, fingerprint_of(group));
  return group.is_shared || !level.is_one_of_many ? cause : cause + " of " + level.place();
}

}  // namespace

const std::vector<std::string>& side_names() {
  static const std::vector<std::string> names{"left", "right", "top", "bottom"};
  return names;
}

std::string FindingPlace::where() const {
  if (piece.layer == nullptr) return "";
  if (other.layer == nullptr || other.placed == piece.placed) return piece.describe();
  return (piece.layer == other.layer ? piece.layer->describe(*piece.placed) : piece.describe()) + " and " +
         other.describe();
}

std::string PlaceGroup::message(std::size_t place) const {
  const std::string where = places[place].where();
  if (where.empty()) return problem;
  return fmt::format("{}; {} {}", problem, rule == &rule::leak ? "the opening is beside" : "see", where);
}

const PlaceGroup& places_of(const Finding& finding) {
  return dynamic_cast<const LevelEvidence&>(*finding.evidence).group;
}

void LevelAudit::add(PlaceGroup group, const RuleSettings& rules) {
  const Rule& broken = *group.rule;
  if (!rules.runs(broken)) return;
  MapPlace place{level().name, level().is_one_of_many, group.size, {}, group.way, solid->bounds()};
  place.spots.reserve(group.places.size());
  for (const FindingPlace& one : group.places) place.spots.push_back(one.at);
  Finding finding{.rule = &broken,
                  .severity = rules.severity(broken, group.is_note ? Severity::note : broken.severity),
                  .message = group.message(0),
                  .at = group.places[0].at,
                  .cause = cause_of_group(group, level()),
                  .cause_is_shared = group.is_shared,
                  .fingerprint = fingerprint_of(group),
                  .place = std::move(place)};
  auto evidence = std::make_shared<LevelEvidence>();
  evidence->group = std::move(group);
  evidence->solid = solid;
  finding.evidence = std::move(evidence);
  const auto order_of = [](const Finding& any) { return std::ranges::find(level_rules, any.rule); };
  const auto position = std::ranges::upper_bound(findings, order_of(finding), {}, order_of);
  findings.insert(position, std::move(finding));
}

std::string LevelAudit::exits_sentence() const {
  if (!reachable) return "";
  if (exits.empty()) return "It cannot leave the map.";
  std::vector<std::string> names(exits.size());
  std::ranges::transform(exits, names.begin(),
                         [](Side side) { return side_names()[static_cast<std::size_t>(side)]; });
  return fmt::format("It can leave by: {}.", fmt::join(names, ", "));
}

std::string LevelAudit::goals_sentence() const {
  if (goals.empty() || !goals[0].reached) return "";
  return fmt::format("Goals and doors within reach: {} of {}.",
                     std::ranges::count(goals, true, &AuditedGoal::reached), goals.size());
}

LevelAudit audit_level(const RolesPtr& roles, const LevelAuditOptions& options, Progress& progress) {
  if (!roles->any_collides()) throw nothing_is_solid(*roles);
  LevelAudit audit{roles, roles->colliding_mask()};
  const auto is_wall = [](const StampRole& own) { return own.role == LevelRole::solid && !own.may_not_stop; };
  LevelCase job{audit, options, progress, *roles->mask_where(is_wall)};
  const auto runs = [&](const Rule& any) { return options.rules.runs(any); };
  const auto take = [&](std::vector<PlaceGroup> found) {
    for (PlaceGroup& group : found) audit.add(std::move(group), options.rules);
  };
  audit.goals = goals_of(*roles, options.goals);
  std::vector<PlaceGroup> in_walls;
  const Actor actor = choose_actor(job, in_walls);
  take(std::move(in_walls));
  audit.reachable = sure_reach(job, actor);
  if (!audit.reachable && !options.closed.empty())
    throw Error(audit.level().file, "the actor fits nowhere near its start");
  const std::optional<ReachableArea> hopeful = hopeful_reach(job, actor);
  job.within_reach = hopeful ? &*hopeful : audit.reachable ? &*audit.reachable : nullptr;
  take(find_unreachable(job, actor));
  if (audit.reachable) {
    audit.exits = exits_of(*audit.reachable);
    if (runs(rule::leak)) take(find_leaks(job, actor));
    if (runs(rule::tight_passage)) take(find_tight_passages(job, actor));
  }
  if (runs(rule::lip) || runs(rule::crack)) take(find_lips_and_cracks(job, actor));
  if (runs(rule::invisible_wall)) take(find_invisible_walls(job));
  if (runs(rule::uncovered_art)) take(find_uncovered_art(job));
  if (runs(rule::not_judged)) take(find_unjudged_parts(job));
  return audit;
}

}  // namespace hitlens::app
