// A level's audit in the Findings pane.
#include "base/rects.hpp"
#include "base/text.hpp"
#include "editor/level/level_commands.hpp"

namespace hitlens::app {

FindingList level_findings(const AuditedLevel& audited) {
  FindingList list{.subject_width = 2, .problems = audited.level->faults, .go_to = go_to_level_finding};
  const std::vector<Diagnostic>& warnings = audited.body.raster->source.level_file->warnings;
  list.problems.insert(list.problems.end(), warnings.begin(), warnings.end());
  if (!audited.listed) {
    const auto& solids = audited.body.raster->solids;
    list.summary = audited.standing.gave_up() ? "Not audited" : "Auditing...";
    list.tone = audited.standing.gave_up() ? FindingList::Tone::warning : FindingList::Tone::plain;
    list.advice = solids && !solids->any
                      ? "Nothing in this level is solid yet. Choose what is in the Level tab."
                      : audited.standing.excuse();
    return list;
  }
  const LevelAudit& audit = audited.listed->audit;
  list.identity = audited.listed->key;
  list.summary = counts_of(audit.findings).text() + ". " + audit.exits_sentence();
  list.tone = audit.passed() && audited.body.raster->source.level_file->is_whole ? FindingList::Tone::clean
                                                                                 : FindingList::Tone::warning;
  list.advice = audit.reachable
                    ? "No fault was found."
                    : "No fault was found in the shapes. With an actor and a start, leaks and tight "
                      "passages are looked for too.";
  for (std::size_t i = 0; i < audited.listed->entries.size(); ++i) {
    const ListedAudit::Entry entry = audited.listed->entries[i];
    const PlaceGroup& finding = places_of(audit.findings[entry.finding]);
    if (entry.place == 0)
      list.groups.push_back({finding.rule->name, audit.findings[entry.finding].is_warning(), finding.problem,
                             finding.places.size() > 1 ? finding.subject : finding.places[0].where(),
                             finding.rule->finds});
    list.groups.back().findings.push_back(i);
  }
  list.describe = [listed = audited.listed](std::size_t i) {
    const ListedAudit::Entry entry = listed->entries[i];
    const PlaceGroup& finding = places_of(listed->audit.findings[entry.finding]);
    return FindingText{"at " + point_text(listed->rect_of(entry).origin()), finding.problem,
                       finding.places[entry.place].where()};
  };
  return list;
}

void go_to_level_finding(Editor& editor, std::size_t entry) {
  const std::optional<AuditedLevel>& audited = editor.level();
  if (!audited || !audited->listed || entry >= audited->listed->entries.size()) return;
  const ListedAudit& listed = *audited->listed;
  const PlaceGroup& finding = places_of(listed.audit.findings[listed.entries[entry].finding]);
  Rect place = listed.rect_of(listed.entries[entry]);
  for (const Point corner : finding.way) place = united(place, pixel_rect(corner));
  // A lip may be under a pixel, so it is shown from closer than the rest.
  const int margin =
      finding.rule == &rule::lip || finding.rule == &rule::crack ? 10 : 2 * audited->level->tile_size;
  editor.view.level.current = {entry, listed.key};
  editor.view.camera.fit(inflated(place, margin).moved(audited->body.at));
}

}  // namespace hitlens::app
