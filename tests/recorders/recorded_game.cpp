#include "recorders/recorded_game.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace hitlens::app {

bool is_on_path(const std::string& program) {
  return run_program({"sh", "-c", "command -v \"$0\"", program}).status == 0;
}

std::vector<std::string> recording_to(const fs::path& file, const std::vector<std::string>& command) {
  std::vector<std::string> words{"env", "-u", "HITLENS_RECORD"};
  if (!file.empty()) words.push_back("HITLENS_RECORD=" + file.string());
  words.insert(words.end(), command.begin(), command.end());
  return words;
}

std::vector<Json> recorded_lines(const fs::path& file) {
  const std::string text = read_file(file);
  std::vector<Json> lines;
  std::size_t start = 0;
  for (std::size_t end = text.find('\n'); end != std::string::npos; end = text.find('\n', start)) {
    lines.push_back(Json::parse(text.substr(start, end - start)));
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

Json audit_report(const fs::path& file, const std::vector<std::string>& options) {
  std::vector<std::string> arguments{"audit", file.string(), "--format", "json"};
  arguments.insert(arguments.end(), options.begin(), options.end());
  const CliResult result = cli(arguments);
  EXPECT_LE(result.status, 1);
  EXPECT_EQ(result.err, "");
  Json report = result.json();
  EXPECT_EQ(report.value("warnings", Json::array()), Json::array());
  return report;
}

std::vector<std::string> audited_findings(const fs::path& file, const std::vector<std::string>& options) {
  const Json report = audit_report(file, options);
  std::vector<std::string> findings;
  for (const Json& finding : report.at("findings")) {
    findings.push_back(fmt::format("{} {} {}", finding.at("rule").get<std::string>(), finding.at("a").dump(),
                                   finding.at("b").dump()));
  }
  std::ranges::sort(findings);
  return findings;
}

}  // namespace hitlens::app
