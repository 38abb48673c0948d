#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "base/text.hpp"
#include "collision/pair_text.hpp"
#include "recording/report/audit_report.hpp"

namespace hitlens::app {
namespace {

std::string wrong_claims_text(std::int64_t wrong, std::int64_t all) {
  if (wrong == 0) return "0";
  return fmt::format("{} ({}%)", wrong,
                     number_text(100.0 * static_cast<double>(wrong) / static_cast<double>(all), 1));
}

std::string test_tallies_text(const std::vector<TestTally>& tests) {
  // Most recordings have neither, and then the two columns would only be in the way.
  const bool any_left_out =
      std::ranges::any_of(tests, [](const TestTally& test) { return test.overruled + test.not_judged > 0; });
  std::vector<std::vector<std::string>> rows{{"Test", "Hits", "False hits", "Misses", "False misses"}};
  if (any_left_out) rows[0].insert(rows[0].end(), {"Overruled", "Not judged"});
  for (const TestTally& test : tests) {
    rows.push_back({test.by.empty() ? "(unnamed)" : test.by, std::to_string(test.hits),
                    wrong_claims_text(test.false_hits, test.hits), std::to_string(test.misses),
                    wrong_claims_text(test.false_misses, test.misses)});
    if (any_left_out)
      rows.back().insert(rows.back().end(),
                         {std::to_string(test.overruled), std::to_string(test.not_judged)});
  }
  return aligned(rows, "");
}

void write_finding_line(std::ostream& out, const auto& finding, const std::string& sprites) {
  out << printable(fmt::format("{}{}: {}: {} [{}]", finding_ticks_text(finding), sprites,
                               finding.warning ? "warning" : "note", finding.message, name_of(finding.rule)))
      << "\n";
}

}  // namespace

std::string ticks_text(TickName first, std::int64_t last) {
  const std::string run = first.run > 1 ? fmt::format("run {}, ", first.run) : "";
  if (last == first.number) return fmt::format("{}tick {}", run, last);
  return fmt::format("{}ticks {} to {}", run, first.number, last);
}

void write_recording_audit_text(std::ostream& out, const fs::path& file, const RecordingAudit& audit,
                                const SharedPaths& paths) {
  for (const TickFinding& finding : audit.findings)
    write_finding_line(out, finding,
                       fmt::format(", {} x {}", finding.pair.a.label(), finding.pair.b.label()));
  for (const CoverageFinding& finding : audit.coverage) write_finding_line(out, finding, "");
  if (audit.findings_left_out > 0)
    out << fmt::format("Counted, but too many to list: {}.\n",
                       counted(audit.findings_left_out, "more finding"));
  if (!audit.findings.empty() || !audit.coverage.empty()) out << "\n";
  if (!audit.tests.empty()) out << test_tallies_text(audit.tests) << "\n";
  out << fmt::format("{}: {}", printable(paths(file.string())), counted(audit.ticks, "tick"));
  if (audit.judged_any) {
    out << fmt::format(
        ", {}, {}{}\n", counted(audit.warning_count, "warning"), counted(audit.note_count, "note"),
        audit.is_whole ? "" : "; a part of the recording could not be read, so the audit is not whole");
  } else {
    out << ". " << audit.why_unjudged() << "\n";
  }
}

}  // namespace hitlens::app
