// The formats that CI systems read: JUnit, SARIF and GitHub's annotations.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <pugixml.hpp>

#include "base/text.hpp"
#include "findings/writers.hpp"
#include "io/installation.hpp"

namespace hitlens::app {
namespace {

/// All that is said of a row, for a reader who sees only this.
std::string row_message(const Report& report, const CauseRow& row) {
  const std::string place = place_text(row.first());
  std::string text = printable((place.empty() ? "" : place + ": ") + row.summary());
  for (const std::string& line : {worst_text(row), others_text(row), remedy_text(report, row)})
    text += line.empty() ? "" : "\n" + printable(line);
  return text;
}

/// The rows of one file alone. They point into `file`.
std::vector<CauseRow> rows_in(const FileAudit& file) { return cause_rows({&file, 1}); }

/// Builds the `testsuite` of one file, and counts its cases.
class JunitSuite {
 public:
  JunitSuite(pugi::xml_node all, const std::string& name)
      : node_(all.append_child("testsuite")), name_(printable(name)) {
    node_.append_attribute("name") = name_.c_str();
  }

  /// `outcome` is "failure", "error", "skipped" or "system-out"; null for a plain pass.
  void add(const std::string& name, const char* outcome = nullptr, const std::string& message = "") {
    pugi::xml_node test = node_.append_child("testcase");
    test.append_attribute("classname") = name_.c_str();
    test.append_attribute("name") = printable(name).c_str();
    if (outcome == nullptr) return;
    pugi::xml_node said = test.append_child(outcome);
    if (std::string_view(outcome) != "system-out") said.append_attribute("message") = message.c_str();
    said.text() = message.c_str();
  }
  [[nodiscard]] pugi::xml_node node() const { return node_; }

 private:
  pugi::xml_node node_;
  std::string name_;
};

void add_junit_totals(pugi::xml_node node) {
  for (const auto& [name, query] :
       {std::pair{"tests", ".//testcase"}, {"failures", ".//failure"}, {"errors", ".//error"}})
    node.append_attribute(name) = node.select_nodes(query).size();
}

const char* junit_outcome(const Report& report, const Finding& finding) {
  return finding.is_warning() && !(report.baseline && report.baseline->is_updated) ? "failure" : "system-out";
}

void add_junit_checks(JunitSuite& suite, const Report& report, const FileAudit& file) {
  const std::vector<RanCheck>& checks = file.about().checks;
  auto failed = file.findings.begin();  // They are in the checks' order.
  for (int i = 0; i < std::ssize(checks); ++i) {
    if (failed != file.findings.end() && std::get<CheckPlace>(failed->place).index == i) {
      suite.add(checks[i].name, junit_outcome(report, *failed), printable(report.paths(failed->message)));
      ++failed;
    } else if (const auto& error = checks[i].error) {
      suite.add(checks[i].name, "error", printable(report.paths(error->text())));
    } else if (checks[i].has_failed) {
      suite.add(checks[i].name, "skipped", "It fails, but the baseline accepts that, or the rule is off.");
    } else {
      suite.add(checks[i].name);
    }
  }
}

/// A case for each check, or else for each cause. A clean file has one that passes.
void add_junit_file(JunitSuite& suite, const Report& report, const FileAudit& file) {
  if (file.kind == FileKind::scene) {
    add_junit_checks(suite, report, file);
  } else {
    for (const CauseRow& row : rows_in(file))
      suite.add(fmt::format("{}: {}", row.first().rule->name, row.first().cause),
                junit_outcome(report, row.first()), row_message(report, row));
  }
  std::set<Diagnostic> of_checks;
  for (const RanCheck& check : file.about().checks) {
    if (check.error) of_checks.insert(*check.error);
  }
  std::string unread;
  for (const Diagnostic& fault : file.errors.empty() && !file.is_whole ? file.problems : file.errors) {
    if (!of_checks.contains(fault))
      unread += (unread.empty() ? "" : "\n") + printable(report.paths(fault.text()));
  }
  if (!unread.empty())
    suite.add(name_of(file.kind), "error", unread);
  else if (!file.why_unjudged.empty())
    suite.add(name_of(file.kind), "failure", file.why_unjudged);
  else if (suite.node().first_child().empty() && file.judged_any)
    suite.add(name_of(file.kind));
}

/// Replaces each byte for which `needs_escape` holds with % and its code.
std::string percent_escaped(std::string_view text, bool (*needs_escape)(char)) {
  std::string escaped;
  for (const char c : text)
    escaped += needs_escape(c) ? fmt::format("%{:02X}", static_cast<unsigned char>(c)) : std::string(1, c);
  return escaped;
}

std::string without_leading_dot(const std::string& path) {
  return path.starts_with("./") ? path.substr(2) : path;
}

Json sarif_location(const std::string& path, std::int64_t line) {
  const std::string uri = percent_escaped(without_leading_dot(path), [](char c) {
    const bool is_letter = (c | 32) >= 'a' && (c | 32) <= 'z';
    return !is_letter && (c < '0' || c > '9') && std::string_view("-._~/").find(c) == std::string_view::npos;
  });
  // GitHub shows no result that lacks a line, so a picture's findings stand on line 1.
  return {
      {"physicalLocation",
       {{"artifactLocation", {{"uri", uri}}}, {"region", {{"startLine", std::max<std::int64_t>(line, 1)}}}}}};
}

/// In a SARIF message, braces stand for arguments and brackets start a link.
Json sarif_message(std::string_view text) {
  std::string literal;
  for (const char c : text) {
    if (c == '{' || c == '}') literal += c;
    if (c == '[' || c == ']') literal += '\\';
    literal += c;
  }
  return {{"text", literal}};
}

Json sarif_rule(const Rule& rule) {
  return {{"id", rule.name},
          {"shortDescription", sarif_message(rule.finds)},
          {"fullDescription", sarif_message(rule.why)},
          {"help", sarif_message(rule.fix)}};
}

Json sarif_invocation(const Report& report) {
  Json notifications = Json::array();
  report.for_each_diagnostic([&](const Diagnostic& diagnostic, bool is_error) {
    Json notice{{"level", is_error ? "error" : "warning"},
                {"message", sarif_message(printable(report.paths(diagnostic.text())))}};
    if (!diagnostic.where.file.empty())
      notice["locations"].push_back(
          sarif_location(report.paths(diagnostic.where.file.generic_string()), diagnostic.where.line));
    notifications.push_back(std::move(notice));
  });
  return {{"executionSuccessful", report.is_whole() && report.judged_any()},
          {"toolExecutionNotifications", notifications}};
}

/// `level` is "error", "warning" or "notice".
void write_annotation(std::ostream& out, const char* level, const std::string& file, std::int64_t line,
                      const std::string& title, const std::string& message) {
  const auto property = [](const std::string& text) {
    return percent_escaped(printable(text), [](char c) { return c == '%' || c == ':' || c == ','; });
  };
  out << "::" << level << ' ';
  if (!file.empty()) out << "file=" << property(without_leading_dot(file)) << ',';
  if (line > 0) out << "line=" << line << ',';
  out << "title=" << property(title)
      << "::" << percent_escaped(message, [](char c) { return c == '%' || c == '\n'; }) << '\n';
}

}  // namespace

void write_findings_junit(std::ostream& out, const Report& report) {
  pugi::xml_document document;
  pugi::xml_node all = document.append_child("testsuites");
  all.append_attribute("name") = "hitlens";
  if (!report.errors.empty() || (report.is_whole() && !report.judged_any())) {
    JunitSuite suite(all, report.subject);
    for (const Diagnostic& error : report.errors)
      suite.add("input", "error", printable(report.paths(error.text())));
    if (report.errors.empty()) suite.add("input", "failure", "Nothing was judged.");
  }
  for (const FileAudit& file : report.files) {
    JunitSuite suite(all, file.name);
    add_junit_file(suite, report, file);
    if (suite.node().first_child().empty()) all.remove_child(suite.node());
  }
  for (const pugi::xml_node suite : all.children()) add_junit_totals(suite);
  add_junit_totals(all);
  document.save(out, "  ");
}

void write_findings_sarif(std::ostream& out, const Report& report) {
  std::vector<const Rule*> used;
  Json rules = Json::array();
  Json results = Json::array();
  for (const FileAudit& file : report.files) {
    for (const CauseRow& row : rows_in(file)) {
      const Finding& finding = row.first();
      const auto index = std::ranges::find(used, finding.rule) - used.begin();
      if (index == std::ssize(used)) rules.push_back(sarif_rule(*used.emplace_back(finding.rule)));
      results.push_back({{"ruleId", finding.rule->name},
                         {"ruleIndex", index},
                         {"level", name_of(finding.severity)},
                         {"message", sarif_message(row_message(report, row))},
                         {"locations", Json::array({sarif_location(file.name, 1)})},
                         {"partialFingerprints", {{"cause/v1", file.name + ": " + finding.cause}}},
                         {"occurrenceCount", row.counts.all()}});
    }
  }
  const Json driver{{"name", "hitlens"}, {"semanticVersion", program_version()}, {"rules", rules}};
  Json run{{"tool", {{"driver", driver}}},
           {"invocations", Json::array({sarif_invocation(report)})},
           {"results", results}};
  JsonWriter json(out);
  json.fields({{"$schema",
                "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
               {"version", "2.1.0"}});
  json.list("runs", 1, [&](std::size_t) { return std::move(run); });
  json.finish();
}

// GitHub shows only the first ten annotations of each level, so there is one for each cause, the worst first.
void write_findings_github(std::ostream& out, const Report& report) {
  const auto write_diagnostic = [&](const Diagnostic& diagnostic, const char* level) {
    write_annotation(out, level, report.paths(diagnostic.where.file.generic_string()), diagnostic.where.line,
                     "hitlens: input", printable(report.paths(diagnostic.text())));
  };
  report.for_each_diagnostic([&](const Diagnostic& diagnostic, bool is_error) {
    if (is_error) write_diagnostic(diagnostic, "error");
  });
  for (const CauseRow& row : report.rows()) {
    write_annotation(out, row.first().is_warning() ? "warning" : "notice", row.findings[0].file->name, 0,
                     std::string("hitlens: ") + row.first().rule->name, row_message(report, row));
  }
  report.for_each_diagnostic([&](const Diagnostic& diagnostic, bool is_error) {
    if (!is_error) write_diagnostic(diagnostic, "warning");
  });
  // The fixed start keeps a file's name from being read as a command.
  out << "hitlens: " << printable(report.summary()) << '\n';
}

}  // namespace hitlens::app
