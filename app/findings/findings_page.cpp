// A run's findings as one page, from findings_page.mustache.
#include <fmt/core.h>

#include <algorithm>
#include <ostream>
#include <tuple>

#include "base/key.hpp"
#include "base/text.hpp"
#include "findings/clips.hpp"
#include "findings/html.hpp"
#include "findings/writers.hpp"

namespace hitlens::app {
namespace {

constexpr std::size_t most_table_rows = 1000;  ///< Of causes, of files and of problems.
constexpr std::size_t most_listed_findings = 5000;
constexpr std::size_t most_listed_for_a_cause = 200;
/// For the findings' pictures, and again for the files' own parts, such as maps.
constexpr std::size_t most_picture_bytes = std::size_t{6} << 20;
// A page about recordings is attached to bug reports, so their share of it is smaller.
constexpr std::size_t most_listed_in_play = 500;
constexpr std::size_t most_listed_for_a_cause_in_play = 50;
constexpr std::size_t most_recording_table_bytes = std::size_t{256} << 10;

/// Whether it is about two sprites of a recording.
bool is_in_play(const CauseRow& row) { return row.first().cause_words != nullptr; }

/// Of the worst finding that has one, or null.
const Finding* finding_with_clip(const CauseRow& row) {
  const auto found =
      std::ranges::find_if(row.findings, [](FindingRef ref) { return ref.finding->clip != nullptr; });
  return found == row.findings.end() ? nullptr : found->finding;
}

std::string left_out_of(std::size_t shown, std::size_t all, const char* things) {
  return shown >= all
             ? ""
             : fmt::format("Left out: {} of {} {}, which --format json lists.", all - shown, all, things);
}

/// Turns a report into the values that the template shows.
class FindingsPage {
 public:
  explicit FindingsPage(const Report& report) : report_(report), rows_(report.rows()) {
    choose_pictures();
    choose_clips();
  }

  [[nodiscard]] const PageClips& clips() const { return clips_; }

  Json values() {
    Json page{{"notices", notices()}};
    add_causes(page);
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
      const std::size_t most = is_in_play(row) ? most_stills_for_a_cause : PictureLimits().for_a_cause;
      std::size_t rank = 0;
      for (const FindingRef& ref : row.findings) {
        if (!ref.finding->picture.empty() && rank < most) ranked.emplace_back(rank++, ref.finding);
      }
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& item) {
      // A clip needs its still picture, so that of a note comes before a warning's second.
      return std::pair(!item.second->is_warning() && !(item.second->clip && item.first == 0), item.first);
    });
    std::size_t bytes = 0;
    std::size_t bytes_in_play = 0;
    for (const auto& [rank, finding] : ranked) {
      const bool is_still = finding->cause_words != nullptr;
      std::size_t& used = is_still ? bytes_in_play : bytes;
      used += finding->picture.size();
      if (used <= (is_still ? most_still_bytes : most_picture_bytes)) pictured_.insert(finding);
    }
  }

  void choose_clips() {
    std::vector<const Clip*> wanted;
    for (std::size_t i = 0; i < std::min(rows_.size(), most_table_rows); ++i) {
      const Finding* const finding = finding_with_clip(rows_[i]);
      if (finding != nullptr && pictured_.contains(finding)) wanted.push_back(finding->clip.get());
    }
    clips_ = PageClips(wanted);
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

  /// What happened in play is one list, worst first. Each other rule has a section, in the order of their
  /// worst rows.
  void add_causes(Json& page) {
    Json sections = Json::array();
    Json in_play = Json::array();
    std::vector<const Rule*> rules;
    std::vector<Counts> counts;
    std::size_t without_clip = 0;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      const CauseRow& row = rows_[i];
      const Rule& rule = *row.first().rule;
      const auto index = static_cast<std::size_t>(std::ranges::find(rules, &rule) - rules.begin());
      if (index == rules.size()) {
        rules.push_back(&rule);
        counts.emplace_back();
        sections.push_back(rule_values(rule));
        sections.back()["causes"] = Json::array();
        sections.back()["link"] =
            is_in_play(row) ? anchor_of(row.findings[0].file->name, row.first()) : rule.name;
      }
      counts[index].add(row.counts);
      if (i >= most_table_rows) continue;
      const Json& cause =
          (is_in_play(row) ? in_play : sections[index]["causes"]).emplace_back(cause_values(row, i));
      without_clip += is_in_play(row) && !cause["has_clip"].get<bool>() ? 1 : 0;
    }
    page["sections"] = Json::array();
    if (!in_play.empty()) {
      page["sections"].push_back(
          {{"in_play", true},
           {"without_clip",
            without_clip > 0 ? counted(static_cast<std::int64_t>(without_clip), "cause") : ""},
           {"causes", std::move(in_play)}});
    }
    for (std::size_t i = 0; i < rules.size(); ++i) {
      Json& section = sections[i];
      section.update({{"total", counts[i].all()},
                      {"counts", counts[i].text()},
                      {"tone", counts[i].warnings > 0 ? "warn" : "muted"}});
      // A section with a warning comes before a list that has only notes.
      const bool leads = counts[i].warnings > 0 && !page["sections"].empty() &&
                         page["sections"].back().contains("in_play") &&
                         page["sections"].back()["causes"][0]["tone"] != "warn";
      if (section["link"] == rules[i]->name)
        page["sections"].insert(page["sections"].end() - (leads ? 1 : 0), section);
      section.erase("causes");
    }
    page["rules"] = std::move(sections);
  }

  static Json rule_values(const Rule& rule) {
    return {{"rule", rule.name}, {"finds", rule.finds}, {"why", rule.why}, {"fix", rule.fix}};
  }

  /// Counts it, if there is.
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
    const Finding* const filmed = finding_with_clip(row);
    const std::string clip = filmed != nullptr ? clips_.html_of(filmed->clip.get()) : "";
    Json cards = Json::array();
    Json listed = Json::array();
    for (const auto& [file, finding] : row.findings) {
      const bool has_picture = pictured_.contains(finding);
      if (!has_picture && !has_room_to_list(row, listed.size()) && finding != &row.first()) continue;
      (has_picture ? cards : listed)
          .push_back({{"file", report_.is_one_file ? "" : file->name},
                      {"place", cut_for_page(place_text(*finding))},
                      {"message", cut_for_page(full_message(*finding))},
                      {"is_note", !finding->is_warning()},
                      {"picture", has_picture ? finding->picture : ""},
                      {"clip", finding == filmed ? clip : ""}});
    }
    const auto remedy = report_.remedies.find(row.cause);
    return {{"id", anchor_of(row.findings[0].file->name, row.first())},
            {"cause", cut_for_page(is_in_play(row) ? row.summary() : row.cause)},
            {"own_rule", is_in_play(row) ? rule_values(*row.first().rule) : Json()},
            {"severity", name_of(row.first().severity)},
            {"tone", row.first().is_warning() ? "warn" : "muted"},
            {"count", counted(row.counts.all(), "finding") +
                          (row.file_count > 1 ? fmt::format(" in {} files", row.file_count) : "")},
            {"is_open", position < open_at_first || (!clip.empty() && row.first().is_warning())},
            {"has_clip", !clip.empty()},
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
  std::set<const Finding*> pictured_;
  PageClips clips_;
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
