// What the Findings pane lists. It does not know what was audited, nor any rule.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "collision/pair_text.hpp"
#include "editor/analyses.hpp"
#include "findings/audit.hpp"
#include "recording/roles/role.hpp"

namespace hitlens::app {

/// A finding, or one spot of a finding that has several.
struct FindingEntry {
  std::size_t file = 0;     ///< In the report.
  std::size_t finding = 0;  ///< In that file.
  std::size_t spot = 0;
  std::size_t group = 0;
  std::size_t place_in_group = 0;
};

/// The entries that one fix would mend, which stand under one heading.
struct FindingGroup {
  const Rule* rule = nullptr;
  std::string cause;  ///< With the rule, it tells the group from all others, also in a later audit.
  Counts counts;
  std::size_t file_count = 0;
  std::vector<std::size_t> entries;  ///< Never empty.
  std::optional<Remedy> remedy;
  std::string summary;                ///< What its heading says.
  const ContactRole* role = nullptr;  ///< The one that applied, for two sprites of a recording.
  bool is_tunable = false;            ///< Other hitboxes could mend it, and the action "tune" seeks them.
};

/// The three cells of a row.
struct FindingText {
  std::string place;  ///< "tick 812"
  std::string subject;
  std::string message;
};

/// A report, folded by cause. It never changes, so a job may make it.
struct FoldedFindings {
  explicit FoldedFindings(Report audited);

  [[nodiscard]] const Finding& finding(const FindingEntry& entry) const {
    return report.files[entry.file].findings[entry.finding];
  }
  /// Only the rows that are in view are ever put into words.
  [[nodiscard]] FindingText text_of(const FindingEntry& entry) const;
  [[nodiscard]] FindingText text_of(const FindingGroup& group) const;

  Report report;
  std::vector<FindingEntry> entries;  ///< In the order of the files and of their findings.
  std::vector<FindingGroup> groups;   ///< The worst first.
  std::vector<Diagnostic> problems;   ///< The report's errors and problems.
  /// Of all its recordings' contacts, with findings or without. The most frequent come first.
  std::vector<const ContactRole*> roles;
};
using FoldedPtr = std::shared_ptr<const FoldedFindings>;

/// How one of a game's tests fared.
struct TestRow {
  std::string name;
  std::int64_t seen = 0;
  std::int64_t judged = 0;
  std::string wrong;       ///< "1 of 4 hits false (25%)"
  std::string not_judged;  ///< Why the others were not: a line for each reason, with how many.
};

/// An audit as far as it has come.
struct FindingList {
  enum class Tone : std::uint8_t { plain, clean, warning };

  FoldedPtr found;      ///< Null until there is a first result.
  std::string summary;  ///< "2 warnings and 1 note in 600 ticks"
  Tone tone = Tone::plain;
  std::string advice;  ///< Stands in place of the groups while there are none.
  std::vector<TestRow> tests;
  std::optional<std::size_t> current;  ///< The entry that the canvas shows.
  bool gave_up = false;                ///< The audit failed or was cancelled, and can be tried again.
  std::vector<Diagnostic> problems;    ///< Besides those of `found`.
};

/// The list of an analysis. `found` is its latest result, which stays while the next is worked out.
/// `if_clean` is the advice when nothing was found.
FindingList finding_list(const FoldedPtr& found, const AnalysisStatus& status, const std::string& if_clean);

/// The lines of the pane: each group's heading, then its remedy, and under an open one its role, the roles to
/// choose from, and its entries.
class FindingRows {
 public:
  struct Row {
    enum class Kind : std::uint8_t { heading, remedy, role, role_choice, entry };
    Kind kind = Kind::heading;
    std::size_t group = 0;
    std::size_t entry = 0;  ///< For any other kind, the group's first.
  };

  /// The cost follows the number of groups, not of findings. `found` must outlive this.
  FindingRows(const FoldedFindings& found, const std::function<bool(const FindingGroup&)>& is_open);

  [[nodiscard]] int count() const { return starts_.back(); }
  [[nodiscard]] Row at(int row) const;
  [[nodiscard]] int heading_of(std::size_t entry) const { return starts_[found_.entries[entry].group]; }
  /// An entry's own row, or its heading's while the group is folded.
  [[nodiscard]] int row_of(std::size_t entry) const;

 private:
  const FoldedFindings& found_;
  std::vector<int> starts_{0};  ///< The row of each heading, and then the count.
};

}  // namespace hitlens::app
