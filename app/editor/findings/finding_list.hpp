// What the Findings pane lists. It does not know what was audited.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "collision/pair_text.hpp"
#include "editor/prompts.hpp"

#include "base/error.hpp"

namespace hitlens::app {

/// Findings with one cause, which stand under one heading.
struct FindingGroup {
  std::string rule;
  bool warning = false;               ///< Otherwise they are notes.
  std::string subject;                ///< "player x rocks"
  std::string remark;                 ///< "game.py:372: 2 of 5 hits were false (40%)"
  std::string meaning;                ///< What the rule means.
  std::vector<std::size_t> findings;  ///< Indexes in the audit, rising. Never empty.
};

/// One finding in words.
struct FindingText {
  std::string place;  ///< "tick 812"
  std::string subject;
  std::string message;
};

/// An audit as far as it has come. Only the findings that are in view are ever put into words.
struct FindingList {
  enum class Tone : std::uint8_t { plain, clean, warning };

  std::uint64_t identity = 0;  ///< Changes when an index starts to mean another finding.
  std::string summary;         ///< "2 warnings and 1 note in 600 ticks"
  Tone tone = Tone::plain;
  float subject_width = 1;  ///< Against 2.6 for the message.
  std::string advice;       ///< Stands in place of the groups while there are none.
  std::vector<FindingGroup> groups;
  std::vector<Fact> tests;             ///< What was judged, each with how it fared.
  std::vector<Diagnostic> problems;    ///< What was wrong with the file.
  std::optional<std::size_t> current;  ///< The finding that the canvas shows.
  std::function<FindingText(std::size_t finding)> describe;
  void (*go_to)(Editor& editor, std::size_t finding) = nullptr;

  [[nodiscard]] std::optional<std::size_t> group_of(std::size_t finding) const;
};

/// The lines of the pane: each group's heading, and under an open one its findings.
class FindingRows {
 public:
  struct Row {
    std::size_t group = 0;
    std::optional<std::size_t> finding;  ///< None for the heading.
  };

  /// The cost follows the number of groups, not of findings. The list must outlive this.
  FindingRows(const FindingList& list, const std::function<bool(const FindingGroup&)>& is_open);

  [[nodiscard]] int count() const { return starts_.back(); }
  [[nodiscard]] Row at(int row) const;
  /// A finding's own row, or its heading's while the group is folded.
  [[nodiscard]] std::optional<int> row_of(std::size_t finding) const;

 private:
  const FindingList& list_;
  std::vector<int> starts_{0};  ///< The row of each heading, and then the count.
};

}  // namespace hitlens::app
