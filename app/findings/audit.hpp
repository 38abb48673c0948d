// What an audit found, in one file and in a whole run. Every writer works from these values alone.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "base/error.hpp"
#include "findings/baseline.hpp"
#include "findings/finding.hpp"
#include "io/json.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {

enum class FileKind : std::uint8_t { art, scene, level, recording };
inline constexpr std::array file_kinds{FileKind::art, FileKind::scene, FileKind::level, FileKind::recording};
/// As `files[].kind` spells it.
const char* name_of(FileKind kind);

/// One of a scene's expectations, whatever came of it. One that failed is a finding too.
struct RanCheck {
  std::string name;                 ///< "expect[0] sword x shield"
  std::optional<Diagnostic> error;  ///< Why it could not be tested.
  bool has_failed = false;          ///< Without a finding, a baseline accepts that or the rule is off.
};

/// How much of a page one file may take.
struct PictureLimits {
  std::size_t in_all = 200;
  std::size_t for_a_cause = 12;
  bool is_only_file = true;
};

/// What a feature says of a file besides its findings. Most art has none of it.
struct FileDetails {
  std::string extent;                ///< "600 ticks", "3 levels"
  std::string text;                  ///< Whole lines, for a run over this file alone.
  std::vector<std::string> guesses;  ///< For a run over several files, which counts those that are alike.
  Json keys = Json::object();        ///< Its own keys in JSON.
  std::string html;                  ///< Its own part of a page, such as a level's map.
  std::vector<RanCheck> checks;
  std::shared_ptr<const Evidence> evidence;  ///< What the feature tells the run besides. It is small.
  std::vector<std::string> changes;          ///< What was written on the way, a line each.
};

/// The audit of one file, of any kind.
struct FileAudit {
  FileKind kind = FileKind::art;
  std::string name;  ///< As reports show it.
  Findings findings;
  std::vector<Diagnostic> errors;    ///< What could not be read, or could not be tested.
  std::vector<Diagnostic> problems;  ///< The readers' warnings.
  bool is_whole = true;              ///< False after any error, and after some problems.
  bool judged_any = true;
  /// A sentence, when having judged nothing is a failure. It is none for a scene without expectations.
  std::string why_unjudged;
  std::shared_ptr<FileDetails> details;  ///< May be null.

  [[nodiscard]] const FileDetails& about() const;
  [[nodiscard]] bool passed() const {
    return is_whole && why_unjudged.empty() && counts_of(findings).warnings == 0;
  }
  void add_error(Diagnostic error);
};

/// A file's audit as its feature gives it, with what only the run still needs.
struct FreshAudit {
  FileAudit audit;
  std::vector<fs::path> inputs;  ///< All that it was read from, which no output may replace.
  AuditedParts parts;
  /// Runs once the baseline has taken the accepted findings out. With `pictures` it gives the findings
  /// theirs, and the details their HTML. It holds the file's content, and may be empty.
  std::function<void(FileAudit&, const PictureLimits* pictures, const SharedPaths&)> finish;
};

/// A finding, and the file that has it. Both belong to a Report.
struct FindingRef {
  const FileAudit* file;
  const Finding* finding;
};

/// The findings that one fix would mend.
struct CauseRow {
  std::string cause;
  std::vector<FindingRef> findings;  ///< The warnings first, and of those the worst. Never empty.
  Counts counts;
  std::size_t file_count = 0;

  /// The one that speaks for the row.
  [[nodiscard]] const Finding& first() const { return *findings[0].finding; }
  /// What the row says: the first one's message, or for a recording a sum-up of them all.
  [[nodiscard]] std::string summary() const;
};

/// The worst first: warnings before notes, then what a player feels most, and then the more frequent.
std::vector<CauseRow> cause_rows(std::span<const FileAudit> files);

/// What a baseline did in a run.
struct BaselineOutcome {
  std::int64_t accepted = 0;
  std::vector<BaselineEntry> mended;
  bool is_updated = false;  ///< The run's warnings went into it, so they do not fail the run.
};

/// An entry for a project file's `art` that would settle a cause.
struct Remedy {
  Json entry;
  std::string project_file;  ///< It may not exist yet.
};
using RemediesByCause = std::map<std::string, Remedy>;

/// A whole run of `audit`, `lint` or `check`.
struct Report {
  std::string command = "audit";
  std::string subject;         ///< The first path that was asked for.
  bool is_one_file = false;    ///< Just one file was named, so its own keys and details stand at the top.
  bool lists_notes = true;     ///< In text. Otherwise each rule's notes are summed up in a line.
  Json keys = Json::object();  ///< The command's own keys in JSON.
  std::vector<std::string> projects;  ///< The project files that were used.
  std::vector<FileAudit> files;
  // These two are about no one file of the run: a folder, a flag or a project file.
  std::vector<Diagnostic> errors;
  std::vector<Diagnostic> problems;
  std::optional<BaselineOutcome> baseline;
  RemediesByCause remedies;
  SharedPaths paths;

  [[nodiscard]] std::vector<CauseRow> rows() const { return cause_rows(files); }
  [[nodiscard]] Counts counts() const;
  [[nodiscard]] bool is_whole() const;
  [[nodiscard]] bool judged_any() const;
  [[nodiscard]] bool passed() const;
  /// Files that were judged at all.
  [[nodiscard]] std::int64_t judged_count() const;
  /// Files that could not be read whole, and the errors that are about no one file.
  [[nodiscard]] std::int64_t unread_count() const;
  /// Visits the run's errors and problems, and then each file's.
  void for_each_diagnostic(const std::function<void(const Diagnostic&, bool is_error)>& visit) const;
  /// "94 files: 3 warnings, 1 note", and what keeps it from being whole.
  [[nodiscard]] std::string summary() const;
};

/// The report of one file's audit, with no baseline, for a file that is to be shared.
Report report_of(FreshAudit fresh, const fs::path& file, bool with_pictures);

}  // namespace hitlens::app
