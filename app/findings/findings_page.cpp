// A run's findings as one page, from findings_page.mustache.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <tuple>

#include "base/key.hpp"
#include "base/text.hpp"
#include "findings/html.hpp"
#include "findings/page_pictures.hpp"
#include "findings/writers.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_table_rows = 1000;  ///< Of causes, of files and of problems.
constexpr std::size_t most_listed_findings = 5000;
constexpr std::size_t most_listed_for_a_cause = 200;
// A page about recordings is attached to bug reports, so their share of it is smaller.
constexpr std::size_t most_listed_in_play = 500;
constexpr std::size_t most_listed_for_a_cause_in_play = 50;
constexpr std::size_t most_recording_table_bytes = std::size_t{256} << 10;

std::string left_out_of(std::size_t shown, std::size_t all, const char* things) {
  return shown >= all
             ? ""
             : fmt::format("Left out: {} of {} {}, which --format json lists.", all - shown, all, things);
}

/// Turns a report into the values that the template shows.
class FindingsPage {
 public:
  explicit FindingsPage(const Report& report)
      : report_(report), rows_(report.rows()), pictures_(shown_rows()) {}

  [[nodiscard]] const PageClips& clips() const { return pictures_.clips(); }

  Json values() {
    Json page{{"notices", notices()}, {"rules", rule_tiles()}, {"sections", sections()}};
    page["causes_left_out"] = left_out_of(most_table_rows, rows_.size(), "causes");
    page["has_causes"] = !rows_.empty();
    add_files(page);
    add_problems(page);
    return page;
  }

 private:
  [[nodiscard]] std::span<const CauseRow> shown_rows() const {
    return std::span(rows_).first(std::min(rows_.size(), most_table_rows));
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

  [[nodiscard]] Json rule_summary(const Rule& rule) const {
    Counts counts;
    for (const CauseRow& row : rows_) {
      if (row.first().is(rule)) counts.add(row.counts);
    }
    Json values = rule_values(rule);
    values.update({{"total", counts.all()},
                   {"counts", counts.text()},
                   {"tone", counts.warnings > 0 ? "warn" : "muted"}});
    return values;
  }

  /// In the order of their worst rows. One with no row on the page has no link.
  [[nodiscard]] Json rule_tiles() const {
    Json tiles = Json::array();
    std::set<const Rule*> seen;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const Finding& first = rows_[i].first();
      if (!seen.insert(first.rule).second) continue;
      Json& tile = tiles.emplace_back(rule_summary(*first.rule));
      if (i < most_table_rows)
        tile["link"] =
            is_in_play(rows_[i]) ? anchor_of(rows_[i].findings[0].file->name, first) : first.rule->name;
    }
    return tiles;
  }

  /// What happened in play is one list, and each other rule has its own, in the order of their worst rows.
  Json sections() {
    Json all = Json::array();
    std::map<const Rule*, std::size_t> places;
    std::int64_t without_clip = 0;
    std::size_t position = 0;
    for (const CauseRow& row : shown_rows()) {
      const Rule* const rule = is_in_play(row) ? nullptr : row.first().rule;
      const auto [place, is_new] = places.try_emplace(rule, all.size());
      if (is_new) all.push_back(rule != nullptr ? rule_summary(*rule) : Json{{"in_play", true}});
      Json cause = cause_values(row, position++);
      if (rule == nullptr && cause["has_clip"] == false)
        all[place->second]["without_clip"] = counted(++without_clip, "cause");
      all[place->second]["causes"].push_back(std::move(cause));
    }
    return all;
  }

  static Json rule_values(const Rule& rule) {
    return {{"rule", rule.name}, {"finds", rule.finds}, {"why", rule.why}, {"fix", rule.fix}};
  }

  /// For one more finding of a row that lists that many. It takes the room.
  bool has_room_to_list(const CauseRow& row, std::size_t listed) {
    const bool in_play = is_in_play(row);
    std::size_t& all = in_play ? listed_in_play_ : listed_;
    const bool has_room = listed < (in_play ? most_listed_for_a_cause_in_play : most_listed_for_a_cause) &&
                          all < (in_play ? most_listed_in_play : most_listed_findings);
    all += has_room ? 1 : 0;
    return has_room;
  }

  Json cause_values(const CauseRow& row, std::size_t position) {
    constexpr std::size_t open_at_first = 5;
    constexpr int longest_message = 500;  // One about a false hit may name two files.
    bool has_clip = false;
    Json cards = Json::array();
    Json listed = Json::array();
    for (const auto& [file, finding] : row.findings) {
      const bool has_picture = pictures_.shows(*finding);
      const std::string clip = pictures_.clip_html(*finding);
      has_clip = has_clip || !clip.empty();
      if (!has_picture && !has_room_to_list(row, listed.size()) && finding != &row.first()) continue;
      (has_picture ? cards : listed)
          .push_back({{"file", report_.is_one_file ? "" : file->name},
                      {"place", cut_for_page(place_text(*finding))},
                      {"message", cut_for_page(full_message(*finding), longest_message)},
                      {"is_note", !finding->is_warning()},
                      {"picture", has_picture ? finding->picture : ""},
                      {"clip", clip}});
    }
    const auto remedy = report_.remedies.find(row.cause);
    return {{"id", anchor_of(row.findings[0].file->name, row.first())},
            {"cause", cut_for_page(is_in_play(row) ? row.summary() : row.cause)},
            {"own_rule", is_in_play(row) ? rule_values(*row.first().rule) : Json()},
            {"severity", name_of(row.first().severity)},
            {"tone", row.first().is_warning() ? "warn" : "muted"},
            {"count", counted(row.counts.all(), "finding") +
                          (row.file_count > 1 ? fmt::format(" in {} files", row.file_count) : "")},
            {"is_open", position < open_at_first || (has_clip && row.first().is_warning())},
            {"has_clip", has_clip},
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
    std::size_t recording_bytes = 0;
    std::size_t parts = 0;
    page["files"] = page["parts"] = Json::array();
    for (std::size_t i = 0; i < std::min(files.size(), most_table_rows); ++i) {
      const auto& [file, counts] = files[i];
      const std::string& html = file->about().html;
      parts += html.empty() ? 0 : 1;
      const bool is_recording = file->kind == FileKind::recording;
      std::size_t& used = is_recording ? recording_bytes : bytes;
      used += html.size();
      const bool shows_part =
          !html.empty() &&
          (used <= (is_recording ? most_recording_table_bytes : most_picture_bytes) || page["parts"].empty());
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
  PagePictures pictures_;
  std::size_t listed_ = 0;
  std::size_t listed_in_play_ = 0;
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
  FindingsPage page(report);
  const Json values = page.values();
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
  page.clips().write_shared_parts(out);
  write_page_end(out);
}

}  // namespace hitlens::app
