// What background jobs learn about an open recording.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/finding_list.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// A tick that starts a run or has a note.
struct Landmark {
  std::size_t index = 0;
  bool starts_run = false;
  std::string text;
};

/// Indexes and audits a recording in two jobs, which hand over what they have as they go, and keeps up with
/// the file. For the window's thread.
class RecordingFeed {
 public:
  /// Indexes just enough to show the start at once. Throws Error.
  RecordingFeed(Jobs& jobs, const fs::path& file, RecordingAuditOptions options);
  RecordingFeed(const RecordingFeed&) = delete;
  RecordingFeed& operator=(const RecordingFeed&) = delete;
  ~RecordingFeed() { forget_jobs(); }

  [[nodiscard]] const Recording& recording() const { return recording_; }
  [[nodiscard]] const RecordingAudit& audit() const { return judged_.audit; }
  /// Its findings and then its coverage, by cause. Null until the audit has something.
  [[nodiscard]] const FoldedPtr& folded() const { return judged_.folded; }
  /// By their index, as far as the audit has come.
  [[nodiscard]] const std::vector<Landmark>& landmarks() const { return judged_.landmarks; }
  /// As far as the audit has come.
  [[nodiscard]] const TestedLayers& tested_layers() const { return judged_.tested_layers; }
  /// A warning for each name in the project's `contacts` that the ticks so far do not have.
  [[nodiscard]] const std::vector<Diagnostic>& unmatched_roles() const { return judged_.unmatched_roles; }
  /// Whether the audit that shows is by earlier options, and a new one is under way.
  [[nodiscard]] bool is_outdated() const { return judged_.options_revision != options_revision_; }
  /// Changes with the audit.
  [[nodiscard]] std::uint64_t audit_revision() const { return audit_revision_; }
  /// How often it has read the file from its start.
  [[nodiscard]] std::uint64_t times_begun() const { return times_begun_; }
  [[nodiscard]] std::size_t ticks_judged() const { return judged_.ticks; }
  [[nodiscard]] bool indexing() const { return indexing_ || (has_more_ && !stopped_); }
  [[nodiscard]] bool complete() const;
  /// Whether the index has reached the file's end at some time, so that what comes now is new play.
  [[nodiscard]] bool caught_up() const { return caught_up_; }
  /// Whether the file grew a moment ago.
  [[nodiscard]] bool growing() const;
  /// Whether a job was cancelled or failed. Nothing more is read until retry().
  [[nodiscard]] bool stopped() const { return stopped_; }
  /// What is wrong with the file, its lines and its art.
  [[nodiscard]] const std::vector<Diagnostic>& warnings() const { return warnings_; }

  struct News {
    bool replaced = false;  ///< The file was written anew, and all that was known of it is void.
    bool index = false;
    bool audit = false;
  };
  /// Takes in what the jobs have handed over, and starts those that are needed.
  News poll();
  /// Looks at the file. Gives whether it changed.
  bool watch();
  void retry();
  /// Starts over as for a file that was replaced, since the art may differ.
  void read_again_with(RecordingAuditOptions options);
  /// For other rules or roles. The index stays, and so does the audit until the new one has come as far.
  void audit_again_with(RecordingAuditOptions options);

 private:
  struct Judged {
    RecordingAudit audit;
    std::vector<Landmark> landmarks;
    TestedLayers tested_layers;
    std::size_t ticks = 0;
    std::uint64_t options_revision = 0;
    FoldedPtr folded;
    std::vector<Diagnostic> unmatched_roles;
  };
  struct LatestResults;
  struct RunningAudit;

  void forget_jobs();
  [[nodiscard]] bool is_news(const Judged& judged) const;
  void begin(Recording opened);
  void start_indexing();
  void start_auditing();
  bool ended_well(const Outcome<bool>& outcome);
  void gather_warnings();

  Jobs& jobs_;
  RecordingAuditOptions options_;
  std::uint64_t options_revision_ = 0;
  Recording recording_;
  Judged judged_;
  std::uint64_t audit_revision_ = 0;
  std::uint64_t times_begun_ = 0;
  std::shared_ptr<LatestResults> latest_;
  std::shared_ptr<RunningAudit> running_audit_;  ///< Only the audit's job uses it.
  std::vector<Diagnostic> warnings_;
  std::optional<Diagnostic> trouble_;  ///< With the file as a whole.
  FileStamp seen_;
  std::chrono::steady_clock::time_point growing_until_;
  bool has_more_ = true;  ///< The file may hold more than the index has, or than its job will get.
  bool indexing_ = false;
  bool auditing_ = false;
  bool caught_up_ = false;
  bool stopped_ = false;
  bool replaced_ = false;
};

}  // namespace hitlens::app
