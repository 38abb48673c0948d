// A level's audit as text and as JSON.
#include <fmt/core.h>

#include <ostream>

#include "base/text.hpp"
#include "level/report/level_reports.hpp"

namespace hitlens::app {
namespace {

Json level_finding_json(const Level& level, const LevelFinding& finding) {
  constexpr std::size_t most_places = 10'000;
  Json json{{"rule", name_of(finding.rule)}, {"severity", is_warning(finding.rule) ? "warning" : "note"},
            {"message", finding.message()},  {"at", json_of(finding.places[0].at)},
            {"size", json_of(finding.size)}, {"level", level.name}};
  if (finding.places.size() > 1) {
    json["place_count"] = finding.places.size();
    Json& places = json["places"];
    for (std::size_t i = 0; i < std::min(finding.places.size(), most_places); ++i)
      places.push_back(json_of(finding.places[i].at));
  }
  for (const Point corner : finding.way) json["way"].push_back(json_of(corner));
  return json;
}

/// The keys that the whole file has for its first level, and that `levels[]` has for each.
Json level_keys(const LevelAudit& audit) {
  Json exits = Json::array();
  for (const Side side : audit.exits) exits.push_back(side_names()[static_cast<std::size_t>(side)]);
  return {{"level", audit.level().name},
          {"solid_from", audit.solid_from},
          {"actor", json_of(audit.actor)},
          {"actor_from", audit.actor_from},
          {"exits", audit.reach ? exits : Json()}};
}

/// With `names_level`, each finding's line starts with the level's name.
void write_one_level_text(std::ostream& out, const std::string& file, const LevelAudit& audit,
                          bool names_level) {
  const Level& level = audit.level();
  for (const LevelFinding& finding : audit.findings) {
    out << printable(fmt::format("{}{}: {}: {} [{}]", names_level ? level.name + ", " : "",
                                 point_text(finding.places[0].at.origin()),
                                 is_warning(finding.rule) ? "warning" : "note", finding.message(),
                                 name_of(finding.rule)))
        << "\n";
  }
  out << (audit.findings.empty() ? "" : "\n") << "Solid: " << printable(audit.solid_from) << ".\n"
      << "Actor: " << printable(audit.actor_from) << "." << (audit.reach ? " " : "") << audit.exits_sentence()
      << "\n";
  if (!names_level && level.all_names.size() > 1)
    out << fmt::format("This is one of the project's {} levels.\n", level.all_names.size());
  out << printable(level_title(file, level)) << ": " << audit.counts();
}

}  // namespace

std::string level_title(const fs::path& file, const Level& level) {
  return file.string() + (level.is_ldtk ? ", level " + in_quotes(level.name) : "");
}

void write_level_audit_text(std::ostream& out, const fs::path& file, const LevelFileAudit& audit,
                            const SharedPaths& paths) {
  const std::string name = paths(file.string());
  const bool several = audit.levels.size() + audit.unread_levels.size() > 1;
  for (const LevelAudit& level : audit.levels) {
    write_one_level_text(out, name, level, several);
    if (several) out << "\n\n";
  }
  if (several)
    out << printable(name) << ": " << counted(std::ssize(audit.levels), "level") << ", " << audit.counts();
  if (!audit.unread_levels.empty()) {
    out << "; " << counted(std::ssize(audit.unread_levels), "more level")
        << " could not be read, so the audit is not whole";
  } else if (!audit.is_whole) {
    out << "; a part of " << (several ? "a" : "the") << " level could not be read, so the audit is not whole";
  }
  out << (audit.judged_any ? "\n" : ". Nothing was judged.\n");
}

void write_level_audit_json(std::ostream& out, const fs::path& file, const LevelFileAudit& audit,
                            const SharedPaths& paths) {
  JsonWriter json(out);
  json.fields({{"format", "hitlens-audit"},
               {"version", 1},
               {"path", paths(file.string())},
               {"passed", audit.passed()},
               {"warning_count", audit.warning_count()},
               {"note_count", audit.note_count()}});
  json.fields(level_keys(audit.levels[0]));
  json.list("levels", audit.levels.size(), [&](std::size_t i) {
    const LevelAudit& level = audit.levels[i];
    Json keys = level_keys(level);
    keys.update({{"passed", level.passed() && !level.solid->bounds().empty()},
                 {"warning_count", level.warning_count()},
                 {"note_count", level.note_count()}});
    return keys;
  });
  json.field("unread_levels", audit.unread_levels);
  json.open_list("findings");
  for (const LevelAudit& level : audit.levels) {
    for (const LevelFinding& finding : level.findings) json.item(level_finding_json(level.level(), finding));
  }
  json.close_list();
  json.list("input_warnings", audit.problems.size(),
            [&](std::size_t i) { return Json(paths(audit.problems[i])); });
  json.finish();
}

}  // namespace hitlens::app
