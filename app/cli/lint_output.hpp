// What `hitlens lint` prints.
#pragma once

#include <map>
#include <optional>

#include "art/rules/lint_baseline.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {

/// What came of one file.
struct LintedFile {
  Findings findings;
  std::vector<std::string> frame_names;  ///< One for each finding; empty for a plain image.
  std::vector<Diagnostic> warnings;      ///< The reader's.
  bool is_whole = true;                  ///< As Asset::is_whole.
  std::optional<BaselineVerdict> verdict;
};

/// Writes findings as they come, as text or JSON, and counts them.
class LintOutput {
 public:
  struct Style {
    bool json = false;
    bool lists_notes = false;  ///< In text. JSON always does.
    int threshold = 1;
    bool has_baseline = false;
    bool updates_baseline = false;
    SharedPaths paths;
  };

  LintOutput(std::ostream& out, Style style);

  void add_file(const fs::path& path, const LintedFile& file);
  /// For a file or a folder that could not be read.
  void add_failure(const Diagnostic& message);
  void add_verdict(const BaselineVerdict& verdict);
  /// Call it once, last.
  void finish();

  [[nodiscard]] bool is_whole() const { return unread_ == 0; }
  [[nodiscard]] bool judged_any() const { return files_ > 0; }
  /// Warnings that go into the baseline are accepted.
  [[nodiscard]] bool passed() const {
    return is_whole() && judged_any() && (warnings_ == 0 || style_.updates_baseline);
  }

 private:
  struct RuleNotes {
    int count = 0;
    int files = 0;
    int last_file = -1;
    std::string first_line;
  };

  void keep_input_warning(const Diagnostic& message);
  void finish_json();
  void finish_text();

  std::ostream& out_;
  Style style_;
  std::optional<JsonWriter> json_;
  std::map<std::string, RuleNotes> unlisted_notes_;
  std::vector<std::pair<std::string, AcceptedWarning>> mended_;
  std::vector<std::string> input_warnings_;
  int files_ = 0;
  int unread_ = 0;  ///< Files and folders, wholly or in part.
  int warnings_ = 0;
  int notes_ = 0;
  int known_ = 0;
};

}  // namespace hitlens::app
