// Keeps an audit's faults, within limits however long the recording is.
#pragma once

#include <map>
#include <tuple>

#include "recording/rules/fault.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// A role is guessed from the whole recording, so the faults become findings only at its end.
class FaultList {
 public:
  explicit FaultList(std::int64_t most_kept) : most_kept_(most_kept) {}

  void add(const Fault& fault, const Moment& moment, const std::string& by,
           const std::shared_ptr<const GameRun>& run);
  /// Gives the audit its findings and their counts, by the roles that it has.
  void judge(const RuleSettings& rules, RecordingAudit& audit) &&;

 private:
  /// The faults that every role treats alike and words alike.
  struct Group {
    Fault example;
    std::int64_t count = 0;
    std::vector<Finding> drafts;
    double worst = 0;
    bool has_extra_worst = false;  ///< The last draft is past the limit, and a worse one takes its place.
  };
  /// The contact, the rule's position, the grade, the side that moves, whether it has a size, the wall's art,
  /// and the contact that it repeats.
  using GroupKey = std::tuple<std::size_t, std::size_t, Grade, std::optional<std::size_t>, bool, std::string,
                              std::optional<std::size_t>>;

  std::int64_t most_kept_;
  std::map<GroupKey, Group> groups_;
  std::int64_t slight_kept_ = 0;
  std::int64_t others_kept_ = 0;
};

}  // namespace hitlens::app
