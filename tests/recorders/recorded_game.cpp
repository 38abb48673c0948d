#include "recorders/recorded_game.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <map>
#include <set>

namespace hitlens::app {

namespace {

std::vector<std::string> findings_in(const Json& report) {
  std::vector<std::string> findings;
  for (const Json& finding : report.at("findings")) {
    findings.push_back(fmt::format("{} {} {}", finding.at("rule").get<std::string>(), finding.at("a").dump(),
                                   finding.at("b").dump()));
  }
  std::ranges::sort(findings);
  return findings;
}

}  // namespace

bool is_on_path(const std::string& program) {
  return run_program({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

std::vector<std::string> recording_to(const fs::path& file, const std::vector<std::string>& command) {
  std::vector<std::string> words{"env", "-u", "HITLENS_RECORD"};
  if (!file.empty()) words.push_back("HITLENS_RECORD=" + file.string());
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

fs::path harmless_device(const Scratch& scratch, const std::string& name) {
  fs::path real = fs::path("/dev") / name;
  if (geteuid() != 0) return real;
  const fs::path own = scratch / name;
  struct stat info {};
  const bool made = stat(real.c_str(), &info) == 0 && mknod(own.c_str(), info.st_mode, info.st_rdev) == 0;
  return made && std::ofstream(own) ? own : fs::path();
}

std::vector<Json> recorded_lines(const fs::path& file) {
  const std::string text = read_file(file);
  std::vector<Json> lines;
  std::size_t start = 0;
  for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', start)) {
    if (end > start) lines.push_back(Json::parse(text.substr(start, end - start)));
    start = end + 1;
  }
  return lines;
}

std::vector<std::string> notes_by_run(const fs::path& file) {
  std::vector<std::string> runs;
  for (const Json& line : recorded_lines(file)) {
    if (line.contains("format")) runs.emplace_back();
    if (line.contains("note")) runs.at(runs.size() - 1) += line.at("note").get<std::string>();
  }
  return runs;
}

std::vector<std::string> unjudged_hits(const fs::path& file) {
  std::map<std::pair<std::string, std::string>, int> hits;
  for (const Json& line : recorded_lines(file)) {
    for (const Json& test : line.value("unjudged", Json::array()))
      hits[{test.at("by").get<std::string>(), test.at("why").get<std::string>()}] +=
          test.at("hits").get<int>();
  }
  std::vector<std::string> sums;
  for (const auto& [test, count] : hits) {
    if (count > 0) sums.push_back(fmt::format("{}: {}, {}", test.first, count, test.second));
  }
  return sums;
}

std::vector<std::string> lost_reasons(const fs::path& file) {
  std::set<std::string> reasons;
  for (const Json& line : recorded_lines(file))
    for (const Json& reason : line.value("lost", Json::array())) reasons.insert(reason.get<std::string>());
  return {reasons.begin(), reasons.end()};
}

std::vector<std::string> findings_despite_losses(const fs::path& file) {
  const CliResult result = cli({"audit", file.string(), "--format", "json"});
  EXPECT_EQ(result.status, 2);
  return findings_in(result.json());
}

Json audit_report(const fs::path& file, const std::vector<std::string>& options) {
  // With no role, the pixels alone decide, so a finding shows just what the recorder wrote.
  Scratch scratch;
  const TestPath project = scratch.text("hitlens.json", R"({"contacts": [{"a": "*", "role": "none"}]})");
  std::vector<std::string> arguments{"audit", file.string(), "--format",
                                     "json",  "--project",   project.string()};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const CliResult result = cli(arguments);
  EXPECT_LE(result.status, 1);
  EXPECT_EQ(result.err, "");
  Json report = result.json();
  EXPECT_EQ(report.value("warnings", Json::array()), Json::array());
  return report;
}

std::vector<std::string> audited_findings(const fs::path& file, const std::vector<std::string>& options) {
  return findings_in(audit_report(file, options));
}

}  // namespace hitlens::app
