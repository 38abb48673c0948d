#include "level/rules/level_file_audit.hpp"

#include "base/text.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

/// Audits one level after another, and remembers what went wrong.
class LevelSeries {
 public:
  LevelSeries(const LevelFile& loaded, const LevelAuditOptions& options)
      : loaded_(loaded), options_(options) {
    const auto has_start = [&](const auto& level) { return has_marker(*level, options.start); };
    is_start_in_any_ = !options.start.empty() && std::ranges::any_of(loaded.levels, has_start);
  }

  void add(const std::shared_ptr<const Level>& level, const Solids& solids, Progress& progress) {
    if (!solids.any) {
      problems_.push_back(nothing_is_solid(*level, solids).diagnostic());
      audits_.push_back({std::make_shared<const LevelMask>(level, solids.givings), solids.from, {}, "none"});
      return add_not_judged("nothing is solid, so the level was not judged; --solid names what is");
    }
    ++with_solids_;
    const LevelAuditOptions own = options_for(*level);
    try {
      audits_.push_back(audit_level(level, solids, own, progress));
    } catch (const Error& error) {
      if (is_typed_position(own.start)) throw;  // It was typed for this very level.
      start_errors_.push_back(error);
      LevelAuditOptions plain = own;
      plain.start.clear();
      plain.closed.clear();
      audits_.push_back(audit_level(level, solids, plain, progress));
      problems_.push_back(error.diagnostic().within({level->file, "level " + in_quotes(level->name)}));
      add_not_judged(
          "it has no actor or no one start, so where the actor can go was not judged; give it a start, or "
          "audit it with --level and --start");
    }
  }

  LevelFileAudit finish() && {
    // Then the fault lies in what was asked for, and not in one of the levels.
    if (with_solids_ > 0 && start_errors_.size() == with_solids_) throw Error(start_errors_[0]);
    LevelFileAudit audit = file_audit_of(loaded_, std::move(audits_));
    audit.problems.insert(audit.problems.end(), problems_.begin(), problems_.end());
    audit.judged_any = with_solids_ > 0;
    return audit;
  }

 private:
  /// A level that the given start is not meant for has its own guessed.
  [[nodiscard]] LevelAuditOptions options_for(const Level& level) const {
    LevelAuditOptions own = options_;
    const bool is_first = &level == loaded_.levels[0].get() && !follows_unread_level();
    const bool is_for_another =
        is_typed_position(own.start) ? !is_first : is_start_in_any_ && !has_marker(level, own.start);
    if (is_for_another) own.start.clear();
    return own;
  }

  [[nodiscard]] bool follows_unread_level() const {
    const Level& first = *loaded_.levels[0];
    return !first.unread_names.empty() && first.unread_names[0] == first.all_names[0];
  }

  void add_not_judged(std::string problem) {
    if (options_.disabled.contains(LevelRule::not_judged)) return;
    LevelAudit& audit = audits_.back();
    audit.findings.push_back(
        {.rule = LevelRule::not_judged, .problem = std::move(problem), .places{{audit.level().bounds}}});
    std::ranges::stable_sort(audit.findings, {}, &LevelFinding::rule);
  }

  const LevelFile& loaded_;
  const LevelAuditOptions& options_;
  bool is_start_in_any_ = false;
  std::size_t with_solids_ = 0;
  std::vector<LevelAudit> audits_;
  std::vector<Error> start_errors_;
  std::vector<Diagnostic> problems_;
};

}  // namespace

std::int64_t LevelFileAudit::warning_count() const {
  std::int64_t count = 0;
  for (const LevelAudit& level : levels) count += level.warning_count();
  return count;
}

std::int64_t LevelFileAudit::note_count() const {
  std::int64_t count = 0;
  for (const LevelAudit& level : levels) count += level.note_count();
  return count;
}

std::string LevelFileAudit::counts() const {
  return counted(warning_count(), "warning") + ", " + counted(note_count(), "note");
}

LevelFileAudit file_audit_of(const LevelFile& loaded, std::vector<LevelAudit> levels) {
  LevelFileAudit audit{std::move(levels), loaded.levels[0]->unread_names};
  for (const auto& level : loaded.levels)
    audit.problems.insert(audit.problems.end(), level->faults.begin(), level->faults.end());
  audit.is_whole = loaded.is_whole && audit.problems.empty();
  audit.problems.insert(audit.problems.end(), loaded.warnings.begin(), loaded.warnings.end());
  return audit;
}

LevelFileAudit audit_level_file(const LevelFile& loaded, const std::vector<std::string>& solid,
                                const LevelAuditOptions& options, Progress& progress) {
  LevelSeries series(loaded, options);
  for (const auto& level : loaded.levels) series.add(level, choose_solids(*level, solid), progress);
  return std::move(series).finish();
}

}  // namespace hitlens::app
