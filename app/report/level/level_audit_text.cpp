// A level's audit as text and as JSON.
#include <fmt/core.h>

#include <ostream>

#include "analysis/pair_text.hpp"
#include "base/text.hpp"
#include "report/level/level_reports.hpp"

namespace hitlens::app {
namespace {

Json level_finding_json(const LevelFinding& finding) {
  constexpr std::size_t most_places = 10'000;
  Json json{{"rule", name_of(finding.rule)},
            {"severity", is_warning(finding.rule) ? "warning" : "note"},
            {"message", finding.message()},
            {"at", json_of(finding.places[0].at)},
            {"size", json_of(finding.size)}};
  if (finding.places.size() > 1) {
    json["place_count"] = finding.places.size();
    Json& places = json["places"];
    for (std::size_t i = 0; i < std::min(finding.places.size(), most_places); ++i)
      places.push_back(json_of(finding.places[i].at));
  }
  for (const Point corner : finding.way) json["way"].push_back(json_of(corner));
  return json;
}

}  // namespace

std::string level_title(const fs::path& file, const Level& level) {
  return file.string() + (level.is_ldtk ? ", level " + in_quotes(level.name) : "");
}

void write_level_audit_text(std::ostream& out, const fs::path& file, const LevelAudit& audit) {
  for (const LevelFinding& finding : audit.findings) {
    out << printable(fmt::format("{}: {}: {} [{}]", point_text(finding.places[0].at.origin()),
                                 is_warning(finding.rule) ? "warning" : "note", finding.message(),
                                 name_of(finding.rule)))
        << "\n";
  }
  const Level& level = audit.level();
  out << (audit.findings.empty() ? "" : "\n") << "Solid: " << printable(audit.solid_from) << ".\n"
      << "Actor: " << printable(audit.actor_from) << "." << (audit.reach ? " " : "") << audit.exits_sentence()
      << "\n";
  if (level.all_names.size() > 1)
    out << fmt::format("The project has {} levels, and --level chooses one.\n", level.all_names.size());
  out << printable(level_title(file, level)) << ": " << audit.counts()
      << (level.faults.empty() ? "" : "; a part of the level could not be read, so the audit is not whole")
      << "\n";
}

void write_level_audit_json(std::ostream& out, const fs::path& file, const LevelAudit& audit,
                            const std::vector<std::string>& warnings) {
  Json exits = Json::array();
  for (const Side side : audit.exits) exits.push_back(side_names()[static_cast<std::size_t>(side)]);
  JsonWriter json(out);
  json.fields({{"format", "hitlens-audit"},
               {"version", 1},
               {"path", file.string()},
               {"passed", audit.passed()},
               {"warning_count", audit.warning_count()},
               {"note_count", audit.note_count()},
               {"level", audit.level().name},
               {"solid_from", audit.solid_from},
               {"actor", json_of(audit.actor)},
               {"actor_from", audit.actor_from},
               {"exits", audit.reach ? exits : Json()}});
  json.list("findings", audit.findings.size(),
            [&](std::size_t i) { return level_finding_json(audit.findings[i]); });
  std::vector<std::string> problems = audit.level().faults;
  problems.insert(problems.end(), warnings.begin(), warnings.end());
  json.list("input_warnings", problems.size(), [&](std::size_t i) { return Json(problems[i]); });
  json.finish();
}

}  // namespace hitlens::app
