#include "io/json.hpp"
#include "recording/report/audit_report.hpp"

namespace hitlens::app {
namespace {

Json test_name_json(const std::string& by) { return by.empty() ? Json() : Json(by); }

Json tick_finding_json(const TickFinding& finding) {
  // Key by key, which for tens of thousands of findings is much quicker than a braced list.
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(11);
  json["rule"] = name_of(finding.rule);
  json["severity"] = finding.warning ? "warning" : "note";
  json["message"] = finding.message;
  json["at"] = json_of(finding.at);
  json["run"] = finding.tick.run;
  json["tick"] = finding.tick.number;
  json["last_tick"] = finding.last_tick;
  json["a"] = finding.pair.a.id;
  json["b"] = finding.pair.b.id;
  json["by"] = test_name_json(finding.by);
  json["gap"] = json_of(finding.gap);
  return json;
}

/// It has every key that a pair's finding has.
Json coverage_finding_json(const CoverageFinding& finding) {
  return {{"rule", name_of(finding.rule)},
          {"severity", finding.warning ? "warning" : "note"},
          {"message", finding.message},
          {"at", nullptr},
          {"run", finding.tick.run},
          {"tick", finding.tick.number},
          {"last_tick", finding.last_tick},
          {"a", nullptr},
          {"b", nullptr},
          {"by", test_name_json(finding.by)},
          {"gap", nullptr}};
}

/// Both kinds in one list, by their first tick.
void write_findings_json(JsonWriter& json, const RecordingAudit& audit) {
  json.open_list("findings");
  auto next = audit.coverage.begin();
  for (const TickFinding& finding : audit.findings) {
    for (; next != audit.coverage.end() && next->tick < finding.tick; ++next)
      json.item(coverage_finding_json(*next));
    json.item(tick_finding_json(finding));
  }
  for (; next != audit.coverage.end(); ++next) json.item(coverage_finding_json(*next));
  json.close_list();
}

Json test_tally_json(const TestTally& test) {
  return {{"by", test_name_json(test.by)},     {"hits", test.hits},
          {"false_hits", test.false_hits},     {"misses", test.misses},
          {"false_misses", test.false_misses}, {"overruled", test.overruled},
          {"not_judged", test.not_judged}};
}

}  // namespace

void write_recording_audit_json(std::ostream& out, const fs::path& file, const RecordingAudit& audit,
                                const SharedPaths& paths) {
  JsonWriter json(out);
  json.fields({{"format", "hitlens-audit"},
               {"version", 1},
               {"path", paths(file.string())},
               {"passed", audit.passed()},
               {"warning_count", audit.warning_count},
               {"note_count", audit.note_count},
               {"ticks", audit.ticks},
               {"has_claims", audit.has_claims},
               {"not_judged", audit.judged_any ? Json() : Json(audit.why_unjudged())}});
  write_findings_json(json, audit);
  json.list("tests", audit.tests.size(), [&](std::size_t i) { return test_tally_json(audit.tests[i]); });
  json.list("input_warnings", audit.warnings.size(),
            [&](std::size_t i) { return Json(paths(audit.warnings[i])); });
  json.finish();
}

}  // namespace hitlens::app
