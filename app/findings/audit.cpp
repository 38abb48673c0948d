#include "findings/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <tuple>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

std::string checks_summary(const Report& report) {
  std::int64_t scenes = 0;
  std::int64_t passed = 0;
  std::int64_t not_passed = 0;
  std::int64_t errors = 0;
  for (const FileAudit& file : report.files) {
    scenes += file.judged_any || !file.is_whole ? 1 : 0;
    for (const RanCheck& check : file.about().checks)
      (check.has_failed ? not_passed : passed) += check.error ? 0 : 1;
    errors += std::ssize(file.errors);
  }
  const std::int64_t failed = report.counts().all();
  const std::string waived =
      not_passed > failed ? fmt::format(" {} accepted or turned off,", not_passed - failed) : "";
  return fmt::format("{} in {}: {} passed, {} failed,{} {}", counted(passed + not_passed + errors, "check"),
                     counted(scenes, "scene"), passed, failed, waived,
                     counted(errors + std::ssize(report.errors), "error"));
}

/// "3 files of art, 1 level"
std::string kinds_text(const std::vector<FileAudit>& files) {
  std::string text;
  for (const FileKind kind : file_kinds) {
    const auto count = std::ranges::count(files, kind, &FileAudit::kind);
    if (count > 0)
      text += (text.empty() ? "" : ", ") +
              (kind == FileKind::art ? counted(count, "file") + " of art" : counted(count, name_of(kind)));
  }
  return text.empty() ? "0 files" : text;
}

std::string one_file_summary(const FileAudit& file, const std::string& counts) {
  const std::string& extent = file.about().extent;
  if (!file.why_unjudged.empty())
    return fmt::format("{}: {}{}", file.name, extent.empty() ? "" : extent + ". ", file.why_unjudged);
  return fmt::format("{}: {}{}", file.name, extent.empty() ? "" : extent + ", ", counts);
}

/// How bad a finding of a recording is. Any other has zeros.
std::pair<int, double> harm_of(const Finding& finding) {
  if (!finding.cause_words) return {};
  return {finding.cause_words->rank, finding.in_ticks().size.value_or(0)};
}

}  // namespace

const char* name_of(FileKind kind) {
  constexpr std::array names{"art", "scene", "level", "recording"};
  return names.at(static_cast<std::size_t>(kind));
}

const FileDetails& FileAudit::about() const {
  static const FileDetails none;
  return details ? *details : none;
}

void FileAudit::add_error(Diagnostic error) {
  errors.push_back(std::move(error));
  is_whole = false;
}

std::vector<CauseRow> cause_rows(std::span<const FileAudit> files) {
  std::vector<CauseRow> all;
  std::map<std::pair<std::string_view, std::string>, std::size_t> positions;
  for (const FileAudit& file : files) {
    for (const Finding& finding : file.findings) {
      const char* const fault =
          finding.cause_words && finding.rule->family != nullptr ? finding.rule->family : finding.rule->name;
      const auto [entry, is_new] = positions.try_emplace({fault, cause_in(file.name, finding)}, all.size());
      if (is_new) all.push_back({entry->first.second});
      CauseRow& row = all[entry->second];
      if (is_new || row.findings.back().file != &file) ++row.file_count;
      row.findings.push_back({&file, &finding});
      row.counts.add(finding);
    }
  }
  for (CauseRow& row : all) {
    if ((row.counts.warnings > 0 && row.counts.notes > 0) || row.first().cause_words) {
      std::ranges::stable_sort(row.findings, std::greater(), [](const FindingRef& ref) {
        return std::pair(ref.finding->is_warning(), harm_of(*ref.finding));
      });
    }
  }
  std::ranges::stable_sort(all, std::greater(), [](const CauseRow& row) {
    return std::tuple(row.counts.warnings > 0, harm_of(row.first()), row.counts.warnings, row.counts.all());
  });
  return all;
}

std::string CauseRow::summary() const {
  const CauseWords* const words = first().cause_words.get();
  if (words == nullptr) return full_message(first());
  std::map<std::pair<const FileAudit*, std::optional<std::size_t>>, std::int64_t> totals;
  for (const auto& [file, finding] : findings)
    totals[{file, finding->in_ticks().contact}] = finding->cause_words ? finding->cause_words->out_of : 0;
  std::int64_t total = 0;
  for (const auto& [contact, of_contact] : totals) total += of_contact;
  const std::int64_t count = counts.warnings > 0 ? counts.warnings : counts.notes;
  // A jump is no encounter, and a body may be stuck twice in one.
  const std::string share =
      count <= total ? fmt::format("{} of {}", count, counted(total, words->unit)) : counted(count, "time");
  return fmt::format("{}: {}{}", words->sentence(first().in_ticks().size, count > 1), share, words->where);
}

Counts Report::counts() const {
  Counts all;
  for (const FileAudit& file : files) all.add(counts_of(file.findings));
  return all;
}

bool Report::is_whole() const { return unread_count() == 0; }
bool Report::judged_any() const { return judged_count() > 0; }

bool Report::passed() const {
  return is_whole() && judged_any() && (counts().warnings == 0 || (baseline && baseline->is_updated)) &&
         std::ranges::all_of(files, [](const FileAudit& file) { return file.why_unjudged.empty(); });
}

std::int64_t Report::judged_count() const { return std::ranges::count(files, true, &FileAudit::judged_any); }

std::int64_t Report::unread_count() const {
  return std::ssize(errors) + std::ranges::count(files, false, &FileAudit::is_whole);
}

void Report::for_each_diagnostic(const std::function<void(const Diagnostic&, bool is_error)>& visit) const {
  const auto visit_all = [&](const auto& holder) {
    for (const Diagnostic& problem : holder.problems) visit(problem, false);
    for (const Diagnostic& error : holder.errors) visit(error, true);
  };
  visit_all(*this);
  for (const FileAudit& file : files) visit_all(file);
}

std::string Report::summary() const {
  if (command == "check") return checks_summary(*this);
  const std::string found = counts().text(baseline ? "new warning" : "warning");
  const bool is_of_one = is_one_file && command == "audit";
  std::string text =
      is_of_one ? one_file_summary(files[0], found)
                : (command == "audit" ? kinds_text(files) : counted(judged_count(), "file")) + ": " + found;
  if (is_of_one && !files[0].why_unjudged.empty()) return text;
  if (!is_whole())
    return fmt::format(
        "{}; {} could not be read, so the {} is not whole", text,
        is_of_one ? "a part of the input" : "all or part of " + counted(unread_count(), "file"), command);
  const auto unjudged =
      std::ranges::count_if(files, [](const FileAudit& file) { return !file.why_unjudged.empty(); });
  if (!judged_any()) return text + ". Nothing was judged.";
  return unjudged > 0 ? fmt::format("{}; in {} nothing was judged", text, counted(unjudged, "more file"))
                      : text;
}

Report report_of(FreshAudit fresh, const fs::path& file, bool with_pictures) {
  Report report{.is_one_file = true, .paths = SharedPaths({file.string()})};
  fresh.audit.name = report.subject = report.paths(file.string());
  const PictureLimits limits;
  if (fresh.finish) fresh.finish(fresh.audit, with_pictures ? &limits : nullptr, report.paths);
  report.files.push_back(std::move(fresh.audit));
  return report;
}

}  // namespace hitlens::app
