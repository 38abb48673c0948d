// The warnings that a project has accepted, so that only new ones fail a run.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "findings/finding.hpp"
#include "io/files.hpp"
#include "io/json.hpp"

namespace hitlens::app {

/// One accepted warning: in one frame, at one place of a level, of one check, or of one cause in a game.
struct BaselineEntry {
  std::string path;  ///< From the baseline's folder.
  std::string rule;
  std::string frame;  ///< Its name, which outlasts repacking. Empty when the art has only one.
  std::string level;
  std::string about;              ///< Finding::fingerprint.
  std::optional<std::string> by;  ///< Only a recording's entry has it, and then it may be empty.
  Rect at;
  Rect bounds;  ///< MapPlace::solid_bounds.
};
using BaselineEntries = std::vector<BaselineEntry>;

Json json_of(const BaselineEntry& entry);

/// What a baseline must know of an audited file besides its findings.
struct AuditedParts {
  RuleList rules;                        ///< Those for its kind of file, whether they ran or not.
  std::set<std::string> frames;          ///< The names that its frames have now.
  std::set<std::string> skipped_levels;  ///< Their entries are neither used nor mended.
  bool is_whole = true;                  ///< Otherwise a warning that is gone may only be unread.
};

/// An entry of any recording that accepts a warning of this one.
struct BorrowedEntry {
  BaselineEntry entry;
  std::string by;  ///< The warning's test, which may be on another line than the entry's.

  [[nodiscard]] bool has_moved() const { return entry.by != by; }
};

/// How one file's warnings compare with the baseline.
struct BaselineVerdict {
  std::string path;
  std::int64_t accepted = 0;
  BaselineEntries
      present;  ///< What an update writes: every warning, and the entries that were not put to the test.
  BaselineEntries unanswered;  ///< The entries of this path that no warning of this file answers to.
  std::vector<BorrowedEntry> borrowed;
};

/// Whether an entry for a game's test still accepts that test on another line of its file.
enum class MovedTests : std::uint8_t { are_followed, are_new };

/// A baseline file as it was read. Any thread may use it.
class Baseline {
 public:
  /// Throws Error unless the file is a baseline. With `may_be_new` it may also be absent or empty.
  Baseline(const fs::path& file, bool may_be_new);

  /// Removes the accepted warnings from `findings`. Those of art must still be one for each frame.
  BaselineVerdict sift(const fs::path& audited, Findings& findings, const AuditedParts& parts,
                       const RuleSettings& settings, MovedTests moved_tests = MovedTests::are_followed) const;
  /// The verdicts on files that are no longer there. `was_run` says whether the run would have looked at a
  /// file with a rule.
  [[nodiscard]] std::vector<BaselineVerdict> deleted_files(
      const std::function<bool(const fs::path&, const std::string& rule)>& was_run) const;
  /// Writes the file with the entries of these verdicts' paths replaced.
  void save(const std::vector<BaselineVerdict>& verdicts) const;

 private:
  void read();
  [[nodiscard]] std::string entry_path(const fs::path& audited) const;

  fs::path file_;
  fs::path folder_;
  fs::path real_folder_;
  FileStamp stamp_;
  std::map<std::string, BaselineEntries> entries_;  ///< By path.
  /// Those of all recordings. They are about the game, so they hold for a playthrough of any name.
  BaselineEntries of_game_;
};

/// Whether an entry accepts a test of `verdict` as one that has moved, and another test in the same run. Only
/// one of the two can be the entry's.
bool shares_a_moved_test(const BaselineVerdict& verdict, const std::vector<BaselineVerdict>& all);

/// The entries that no warning of a whole run answers to.
BaselineEntries mended_entries(const std::vector<BaselineVerdict>& verdicts);

}  // namespace hitlens::app
