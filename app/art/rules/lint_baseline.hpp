// The warnings that a project has accepted, so that only new ones fail its lint.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "art/rules/lint.hpp"
#include "io/json.hpp"

namespace hitlens::app {

/// One warning in one frame, as a baseline keeps it.
struct AcceptedWarning {
  std::string rule;
  std::string frame;  ///< Its name, which outlasts repacking. Empty when the file has only one.
  Rect at;
};
using AcceptedWarnings = std::vector<AcceptedWarning>;
/// By the path of the art from the baseline's folder.
using WarningsByPath = std::map<std::string, AcceptedWarnings>;

Json accepted_json(const std::string& path, const AcceptedWarning& warning);

/// How one file's findings compare with the baseline.
struct BaselineVerdict {
  std::string path;          ///< As the baseline writes it.
  int known = 0;             ///< The warnings that the baseline has.
  AcceptedWarnings mended;   ///< Entries that no warning answers to any more.
  AcceptedWarnings present;  ///< What an update writes: all warnings, and the entries of disabled rules.
};

/// A baseline file as it was read. Any thread may use it.
class LintBaseline {
 public:
  /// Throws Error unless the file is a baseline. With `may_be_new` it may also be absent or empty.
  LintBaseline(const fs::path& file, bool may_be_new);

  /// Removes the accepted warnings from `findings`, which are those of lint_each_frame() for `art`.
  BaselineVerdict sift(const fs::path& art, const Asset& asset, Findings& findings,
                       const std::set<std::string>& disabled) const;
  /// The verdicts on the files that are no longer there, among those that `in_scope` picks.
  [[nodiscard]] std::vector<BaselineVerdict> deleted_files(
      const std::function<bool(const fs::path&)>& in_scope, const std::set<std::string>& disabled) const;
  /// Writes the file with the entries of the paths in `changes` replaced.
  void save(WarningsByPath changes) const;

 private:
  void read();
  [[nodiscard]] std::string name_of(const fs::path& art) const;

  fs::path file_;
  fs::path folder_;
  FileStamp stamp_;
  WarningsByPath entries_;
};

}  // namespace hitlens::app
