#include "level/rules/level_audit.hpp"

#include <fmt/format.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/rules/level_rules.hpp"
#include "level/seams.hpp"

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
  return group.is_shared || !level.is_ldtk ? cause : cause + " of level " + in_quotes(level.name);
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
  MapPlace place{level().name, level().is_ldtk, group.size, {}, group.way, solid->bounds()};
  place.spots.reserve(group.places.size());
  for (const FindingPlace& one : group.places) place.spots.push_back(one.at);
  Finding finding{.rule = &broken,
                  .severity = rules.severity(broken, broken.severity),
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

std::vector<PlaceGroup> find_lips_and_cracks(const LevelAudit& audit, Progress& progress) {
  constexpr double thinnest_crack = 0.1;  // Less is an editor's rounding, or where a curve touches an edge.
  Causes causes;
  for_each_seam(*audit.solid, progress, [&](const Seam& seam) {
    const FindingPlace place{seam.at, seam.first, seam.second};
    if (seam.kind == Seam::Kind::lip) causes.add(&rule::lip, seam.size, place);
    if (seam.kind != Seam::Kind::crack || seam.size < thinnest_crack) return;
    if (seam.first.placed == seam.second.placed && seam.first.layer->has_cells())
      return;  // A detail of one tile's shape.
    // A crack's parts differ in width where its sides slant, so the width does not tell causes apart.
    PlaceGroup& crack = causes.add(&rule::crack, 0, place);
    if (!seam.buried) crack.size = std::max(crack.size, std::round(seam.size * 100) / 100);
  });
  std::vector<PlaceGroup> findings = std::move(causes).finish();
  std::erase_if(findings, [](const PlaceGroup& finding) { return finding.size == 0; });  // Buried all along.
  for (PlaceGroup& finding : findings)
    finding.problem = fmt::format("a {} of {} px", finding.rule->name, number_text(finding.size));
  return findings;
}

/// A wall that is left out would hide every fault at it.
static std::vector<PlaceGroup> find_unjudged_lines(const Level& level, const Solids& solids) {
  PlaceGroup finding{
      .rule = &rule::not_judged,
      .subject = "lines",
      .problem = "an open polyline or a flat shape has no inside, so it was not judged; give it an area"};
  for (std::size_t i = 0; i < level.layers.size() && !solids.lines.empty(); ++i) {
    for (const Placed& placed : level.layers[i].placed) {
      if (solids.lines.contains({i, placed.stamp}))
        finding.places.push_back({pixel_rect(placed.at), {&level.layers[i], &placed}});
    }
  }
  if (finding.places.empty()) return {};
  return {std::move(finding)};
}

LevelAudit audit_level(const std::shared_ptr<const Level>& level, const Solids& solids,
                       const LevelAuditOptions& options, Progress& progress) {
  if (!solids.any) throw nothing_is_solid(*level, solids);
  LevelAudit audit{std::make_shared<const LevelMask>(level, solids.pixel_sources), solids.from};
  const auto runs = [&](const Rule* any) { return options.rules.runs(*any); };
  const auto take = [&](std::vector<PlaceGroup> found) {
    for (PlaceGroup& group : found) audit.add(std::move(group), options.rules);
  };
  if (auto actor = choose_start(audit, options)) {
    take(find_start_in_wall(audit, *actor));
    audit.exits = exits_of(audit.reachable.emplace(reachable_area(*audit.solid, *actor, progress)));
    if (runs(&rule::leak)) take(find_leaks(audit, *actor, options.closed));
    if (runs(&rule::tight_passage)) take(find_tight_passages(audit, *actor, progress));
  }
  if (runs(&rule::lip) || runs(&rule::crack)) take(find_lips_and_cracks(audit, progress));
  if (runs(&rule::invisible_wall)) take(find_invisible_walls(audit, level, solids, progress));
  if (runs(&rule::uncovered_art)) take(find_uncovered_art(audit, level, solids));
  take(find_unjudged_lines(*level, solids));
  return audit;
}

}  // namespace hitlens::app
