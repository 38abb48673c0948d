#include "level/rules/level_audit.hpp"

#include <fmt/format.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/rules/level_rules.hpp"
#include "level/seams.hpp"

namespace hitlens::app {

const std::vector<std::string>& level_rule_names() {
  static const std::vector<std::string> names{"lip",  "crack",      "invisible-wall", "start-in-wall",
                                              "leak", "not-judged", "tight-passage",  "uncovered-art"};
  return names;
}

const char* level_rule_meaning(LevelRule rule) {
  constexpr const char* meanings[] = {
      "A step of at most 2 px in a surface, on which a sliding body catches. Line the two shapes up.",
      "A gap of at most 1 px between shapes, into which a corner or a ray can slip. Extend a shape to close "
      "it.",
      "Collision that the actor can touch where no art shows. Shrink the shape, or draw the wall.",
      "The actor overlaps the level where it starts. Move the start.",
      "The actor can get out by a side that should be closed. Close the opening.",
      "A part of the level, or a rule that was asked for, could not be judged. The finding says what it "
      "needs.",
      "The actor fits in a place that it cannot get to, and a slightly smaller one can. Widen the way, if it "
      "is meant to be one.",
      "Art on a solid layer that has no collision. Give the tile a shape, if it is meant to be solid."};
  return meanings[static_cast<std::size_t>(rule)];
}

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

std::string LevelFinding::message(std::size_t place) const {
  const std::string where = places[place].where();
  if (where.empty()) return problem;
  return fmt::format("{}; {} {}", problem, rule == LevelRule::leak ? "the opening is beside" : "see", where);
}

std::string LevelFinding::message() const {
  return message(0) + (places.size() > 1 ? ", and " + counted(std::ssize(places) - 1, "more place") : "");
}

std::int64_t LevelAudit::warning_count() const {
  return std::ranges::count_if(findings,
                               [](const LevelFinding& finding) { return is_warning(finding.rule); });
}

std::string LevelAudit::counts() const {
  return counted(warning_count(), "warning") + ", " + counted(note_count(), "note");
}

std::string LevelAudit::exits_sentence() const {
  if (!reach) return "";
  if (exits.empty()) return "It cannot leave the map.";
  std::vector<std::string> names(exits.size());
  std::ranges::transform(exits, names.begin(),
                         [](Side side) { return side_names()[static_cast<std::size_t>(side)]; });
  return fmt::format("It can leave by: {}.", fmt::join(names, ", "));
}

std::vector<LevelFinding> find_lips_and_cracks(const LevelAudit& audit, Progress& progress) {
  constexpr double thinnest_crack = 0.1;  // Less is an editor's rounding, or where a curve touches an edge.
  Causes causes;
  for_each_seam(*audit.solid, progress, [&](const Seam& seam) {
    const FindingPlace place{seam.at, seam.first, seam.second};
    if (seam.kind == Seam::Kind::lip) causes.add(LevelRule::lip, seam.size, place);
    if (seam.kind != Seam::Kind::crack || seam.size < thinnest_crack) return;
    if (seam.first.placed == seam.second.placed && seam.first.layer->has_cells())
      return;  // A detail of one tile's shape.
    // A crack's parts differ in width where its sides slant, so the width does not tell causes apart.
    LevelFinding& crack = causes.add(LevelRule::crack, 0, place);
    if (!seam.buried) crack.size = std::max(crack.size, std::round(seam.size * 100) / 100);
  });
  std::vector<LevelFinding> findings = std::move(causes).finish();
  std::erase_if(findings,
                [](const LevelFinding& finding) { return finding.size == 0; });  // Buried all along.
  for (LevelFinding& finding : findings)
    finding.problem = fmt::format("a {} of {} px", name_of(finding.rule), number_text(finding.size));
  return findings;
}

/// A wall that is left out would hide every fault at it.
static std::vector<LevelFinding> find_unjudged_lines(const Level& level, const Solids& solids) {
  LevelFinding finding{
      .rule = LevelRule::not_judged,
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
  LevelAudit audit{std::make_shared<const LevelMask>(level, solids.givings), solids.from};
  const auto runs = [&](LevelRule rule) { return !options.disabled.contains(rule); };
  const auto take = [&](std::vector<LevelFinding> found) {
    for (LevelFinding& finding : found) {
      if (runs(finding.rule)) audit.findings.push_back(std::move(finding));
    }
  };
  if (auto actor = choose_start(audit, options)) {
    take(find_start_in_wall(audit, *actor));
    audit.exits = exits_of(audit.reach.emplace(reach_of(*audit.solid, *actor, progress)));
    if (runs(LevelRule::leak)) take(find_leaks(audit, *actor, options.closed));
    if (runs(LevelRule::tight_passage)) take(find_tight_passages(audit, *actor, progress));
  }
  if (runs(LevelRule::lip) || runs(LevelRule::crack)) take(find_lips_and_cracks(audit, progress));
  if (runs(LevelRule::invisible_wall)) take(find_invisible_walls(audit, level, solids, progress));
  if (runs(LevelRule::uncovered_art)) take(find_uncovered_art(audit, level, solids));
  take(find_unjudged_lines(*level, solids));
  std::ranges::stable_sort(audit.findings, {}, &LevelFinding::rule);
  return audit;
}

}  // namespace hitlens::app
