// A run's findings as one page, from findings_page.mustache.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <tuple>

#include "base/key.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"
#include "findings/writers.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_table_rows = 1000;  ///< Of causes, of files and of problems.
constexpr std::size_t most_listed_findings = 5000;
constexpr std::size_t most_listed_for_a_cause = 200;
/// For the findings' pictures, and again for the files' own parts, such as maps.
constexpr std::size_t most_picture_bytes = std::size_t{6} << 20;

std::string left_out_of(std::size_t shown, std::size_t all, const char* things) {
  return shown >= all
             ? ""
             : fmt::format("Left out: {} of {} {}, which --format json lists.", all - shown, all, things);
}

/// Turns a report into the values that the template shows.
class FindingsPage {
 public:
  explicit FindingsPage(const Report& report) : report_(report), rows_(report.rows()) { choose_pictures(); }

  Json values() {
    Json page{{"notices", notices()}, {"rules", rule_sections()}};
    page["causes_left_out"] = left_out_of(most_table_rows, rows_.size(), "causes");
    page["has_causes"] = !rows_.empty();
    add_files(page);
    add_problems(page);
    return page;
  }

 private:
  /// Each cause gets one before any gets a second, but notes get only the room that warnings leave.
  void choose_pictures() {
    std::vector<std::pair<std::size_t, const Finding*>> ranked;
    for (const CauseRow& row : rows_) {
      std::size_t rank = 0;
      for (const FindingRef& ref : row.findings) {
        if (!ref.finding->picture.empty() && rank < PictureLimits().for_a_cause)
          ranked.emplace_back(rank++, ref.finding);
      }
    }
    std::ranges::stable_sort(
        ranked, {}, [](const auto& item) { return std::pair(!item.second->is_warning(), item.first); });
    std::size_t bytes = 0;
    for (const auto& [rank, finding] : ranked) {
      bytes += finding->picture.size();
      if (bytes <= most_picture_bytes) pictured_.insert(finding);
    }
  }

  [[nodiscard]] Json notices() const {
    Json all = Json::array();
    const auto add = [&](const char* tone, const std::string& text) {
      all.push_back({{"tone", tone}, {"text", text}});
    };
    if (!report_.is_whole())
      add("bad", "Some of the input could not be read, so this is not whole. See the problems below.");
    for (const FileAudit& file : report_.files) {
      if (!file.why_unjudged.empty() && all.size() < 10) add("warn", file.name + ": " + file.why_unjudged);
    }
    if (!report_.judged_any() && all.empty()) add("warn", "Nothing was judged.");
    if (rows_.empty() && report_.judged_any())
      add(report_.passed() ? "good" : "muted", report_.baseline ? "Nothing new was found in what was judged."
                                                                : "Nothing was found in what was judged.");
    if (const auto& baseline = report_.baseline)
      add("muted", fmt::format("The baseline accepts {}, and {} of its entries are mended.",
                               counted(baseline->accepted, "warning"), baseline->mended.size()));
    return all;
  }

  /// A section for each rule, in the order of their worst rows.
  Json rule_sections() {
    Json sections = Json::array();
    std::vector<const Rule*> rules;
    std::vector<Counts> counts;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Rule& rule = *rows_[i].first().rule;
      const auto index = static_cast<std::size_t>(std::ranges::find(rules, &rule) - rules.begin());
      if (index == rules.size()) {
        rules.push_back(&rule);
        counts.emplace_back();
        sections.push_back({{"rule", rule.name},
                            {"finds", rule.finds},
                            {"why", rule.why},
                            {"fix", rule.fix},
                            {"causes", Json::array()}});
      }
      counts[index].add(rows_[i].counts);
      if (i < most_table_rows) sections[index]["causes"].push_back(cause_values(rows_[i], i));
    }
    for (std::size_t i = 0; i < rules.size(); ++i) {
      sections[i].update({{"total", counts[i].all()},
                          {"counts", counts[i].text()},
                          {"tone", counts[i].warnings > 0 ? "warn" : "muted"}});
    }
    return sections;
  }

  Json cause_values(const CauseRow& row, std::size_t position) {
    constexpr std::size_t open_at_first = 5;
    Json cards = Json::array();
    Json listed = Json::array();
    for (const auto& [file, finding] : row.findings) {
      const bool has_picture = pictured_.contains(finding);
      const bool is_first = finding == &row.first();
      if (!has_picture && !is_first &&
          (listed.size() == most_listed_for_a_cause || listed_ >= most_listed_findings))
        continue;
      listed_ += has_picture ? 0 : 1;
      (has_picture ? cards : listed)
          .push_back({{"file", report_.is_one_file ? "" : file->name},
                      {"place", cut_for_page(place_text(*finding))},
                      {"message", cut_for_page(full_message(*finding))},
                      {"is_note", !finding->is_warning()},
                      {"picture", has_picture ? finding->picture : ""}});
    }
    const auto remedy = report_.remedies.find(row.cause);
    return {{"id", anchor_of(row.findings[0].file->name, row.first())},
            {"cause", cut_for_page(row.first().cause_words ? row.summary() : row.cause)},
            {"severity", name_of(row.first().severity)},
            {"tone", row.first().is_warning() ? "warn" : "muted"},
            {"count", counted(row.counts.all(), "finding") +
                          (row.file_count > 1 ? fmt::format(" in {} files", row.file_count) : "")},
            {"is_open", position < open_at_first},
            {"entry", remedy != report_.remedies.end() ? json_line(remedy->second.entry) : ""},
            {"entry_file", remedy != report_.remedies.end() ? remedy->second.project_file : ""},
            {"has_listed", !listed.empty()},
            {"left_out", left_out_of(cards.size() + listed.size(), row.findings.size(), "findings")},
            {"cards", cards},
            {"listed", listed}};
  }

  void add_files(Json& page) const {
    std::vector<std::pair<const FileAudit*, Counts>> files;
    files.reserve(report_.files.size());
    for (const FileAudit& file : report_.files) files.emplace_back(&file, counts_of(file.findings));
    std::ranges::stable_sort(files, std::greater(), [](const auto& item) {
      return std::tuple(!item.first->passed(), item.second.warnings, item.second.notes,
                        item.first->kind != FileKind::art);
    });
    std::size_t bytes = 0;
    std::size_t parts = 0;
    page["files"] = page["parts"] = Json::array();
    for (std::size_t i = 0; i < std::min(files.size(), most_table_rows); ++i) {
      const auto& [file, counts] = files[i];
      const std::string& html = file->about().html;
      parts += html.empty() ? 0 : 1;
      bytes += html.size();
      const bool shows_part = !html.empty() && (bytes <= most_picture_bytes || page["parts"].empty());
      const char* result = !file->is_whole    ? "ERROR"
                           : !file->passed()  ? "FAIL"
                           : file->judged_any ? "pass"
                                              : "nothing to judge";
      const Json row{{"name", file->name},
                     {"kind", name_of(file->kind)},
                     {"part", shows_part ? fmt::format("file{}", i + 1) : ""},
                     {"result", result},
                     {"tone", tone_of(result)},
                     {"warnings", counts.warnings},
                     {"notes", counts.notes}};
      page["files"].push_back(row);
      if (shows_part) page["parts"].emplace_back(row)["html"] = html;
    }
    page["has_several_files"] = !report_.is_one_file;
    page["files_left_out"] = left_out_of(most_table_rows, files.size(), "files");
    page["parts_left_out"] =
        parts > page["parts"].size()
            ? fmt::format("Left out: the maps and tables of {}. Audit one alone to see them.",
                          counted(static_cast<std::int64_t>(parts - page["parts"].size()), "file"))
            : "";
  }

  void add_problems(Json& page) const {
    std::size_t count = 0;
    Json& problems = page["problems"] = Json::array();
    report_.for_each_diagnostic([&](const Diagnostic& diagnostic, bool is_error) {
      if (++count <= most_table_rows)
        problems.push_back({{"tone", is_error ? "bad" : "warn"}, {"text", report_.paths(diagnostic.text())}});
    });
    page["has_problems"] = count > 0;
    page["problems_left_out"] =
        count > most_table_rows ? fmt::format("Left out: {} more.", count - most_table_rows) : "";
  }

  const Report& report_;
  std::vector<CauseRow> rows_;
  std::set<const Finding*> pictured_;
  std::size_t listed_ = 0;
};

}  // namespace

std::string anchor_of(const std::string& file_name, const Finding& finding) {
  std::uint64_t key = 0;
  for (const char c : finding.rule->name + cause_in(file_name, finding))
    key = key_of(key, static_cast<unsigned char>(c));
  return fmt::format("cause-{:x}", key);
}

std::vector<std::size_t> findings_to_picture(const Findings& findings, const PictureLimits& limits) {
  std::map<std::tuple<const Rule*, Severity, std::string_view>, std::size_t> seen;
  std::vector<std::tuple<std::size_t, bool, std::size_t>> ranks;
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const std::size_t rank = seen[{findings[i].rule, findings[i].severity, findings[i].cause}]++;
    if (rank < limits.for_a_cause) ranks.emplace_back(rank, !findings[i].is_warning(), i);
  }
  std::ranges::sort(ranks);
  std::vector<std::size_t> chosen(std::min(ranks.size(), limits.in_all));
  for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = std::get<2>(ranks[i]);
  return chosen;
}

void write_findings_html(std::ostream& out, const Report& report) {
  static const HtmlTemplate body(
#include "findings/findings_page.mustache.inc"
  );
  const Json values = FindingsPage(report).values();
  std::vector<PageLink> links;
  if (values["has_causes"].get<bool>()) links.push_back({"findings", "Findings"});
  if (!report.is_one_file) links.push_back({"files", "Files"});
  if (report.is_one_file && !values["parts"].empty()) links.push_back({"file1", "Details"});
  if (values["has_problems"].get<bool>()) links.push_back({"problems", "Problems"});
  const std::string project = report.projects.empty() ? "" : "Project: " + report.projects[0] + ". ";
  const std::string name = (full_path(report.subject) / "").parent_path().filename().string();
  write_page_start(out,
                   fmt::format("{} of {}",
                               report.command == "check"  ? "Checks"
                               : report.command == "lint" ? "Lint"
                                                          : "Audit",
                               name),
                   project + report.summary(), links);
  body.write(out, values);
  write_page_end(out);
}

}  // namespace hitlens::app
