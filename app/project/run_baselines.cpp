#include "project/run_baselines.hpp"

#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "project/rule_table.hpp"

namespace hitlens::app {
namespace {

/// Whether there are recordings, and all were judged whole.
bool was_play_judged(const Report& report) {
  const auto is_play = [](const FileAudit& file) { return file.kind == FileKind::recording; };
  return std::ranges::any_of(report.files, is_play) &&
         std::ranges::all_of(report.files, [&](const FileAudit& file) {
           return !is_play(file) || (file.is_whole && file.judged_any);
         });
}

void add_deleted_files(UsedBaseline& baseline, const RunBaselines::WouldHaveRun& would_have_run) {
  // A name that is not UTF-8 is saved as another, which only seems deleted.
  std::set<std::string> audited;
  for (const BaselineVerdict& verdict : baseline.verdicts) audited.insert(verdict.path);
  for (BaselineVerdict& verdict : baseline.file.deleted_files(would_have_run)) {
    if (!audited.contains(verdict.path)) baseline.verdicts.push_back(std::move(verdict));
  }
}

}  // namespace

UsedBaseline* RunBaselines::open_for(const Project* project) {
  const bool is_named = !request_.baseline.empty();
  if (!is_named && (project == nullptr || project->baseline.empty())) return nullptr;
  const fs::path file = is_named ? fs::path(request_.baseline) : project->baseline;
  const fs::path real = real_path(file);
  if (std::ranges::count(request_.outputs, real, real_path) > 0)
    throw Error(file, "is the baseline, so it is not overwritten; choose another output");
  if (!is_named && !request_.updates_baseline && stamp_of(file) == FileStamp{}) {
    awaiting_.push_back(project);
    return nullptr;
  }
  if (!by_real_path_.contains(real))
    by_real_path_.emplace(real, UsedBaseline{{file, request_.updates_baseline}});
  return &by_real_path_.at(real);
}

void RunBaselines::settle(Report& report, bool updates, const WouldHaveRun& would_have_run) {
  for (const Project* project : awaiting_) {
    if (report.counts().warnings > 0)
      report.problems.push_back(
          {{project->file, "baseline"},
           in_quotes(relative_name(project->baseline, project->folder)) +
               " is not there yet; --update-baseline makes it, and accepts today's warnings"});
  }
  if (empty()) return;
  // Recordings are seldom committed, so one that is absent says nothing of its game unless another was
  // played.
  const auto was_run = [&, has_play = was_play_judged(report)](const fs::path& file,
                                                               const std::string& rule) {
    const bool is_of_play =
        extension_of(file) == ".jsonl" && find_rule(rules_for(FileKind::recording), rule) != nullptr;
    return (has_play || !is_of_play) && would_have_run(file, rule);
  };
  BaselineOutcome& outcome = report.baseline.emplace();
  outcome.is_updated = updates;
  for (auto& [path, baseline] : by_real_path_) {
    add_deleted_files(baseline, was_run);
    for (const BaselineVerdict& verdict : baseline.verdicts) outcome.accepted += verdict.accepted;
    for (BaselineEntry& entry : mended_entries(baseline.verdicts)) outcome.mended.push_back(std::move(entry));
    if (updates) baseline.file.save(baseline.verdicts);
  }
}

}  // namespace hitlens::app
