// A recording's audit as the Findings pane lists it.
#pragma once

#include "editor/findings/finding_list.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

class Replay;

enum class AuditStage : std::uint8_t { working, stopped, complete };

/// Keeps a list in step with an audit that grows. Each finding is sorted into its group only once.
class RecordingFindings {
 public:
  /// Costs nothing while the replay's audit stays the same. The list lasts until the editor next changes.
  const FindingList& of(const Replay& replay);
  /// `problems` are the file's.
  const FindingList& of(const RecordingAudit& audit, AuditStage stage,
                        const std::vector<Diagnostic>& problems);

 private:
  /// In the order of the list: warnings first.
  struct Cause {
    bool note = false;
    std::size_t rule = 0;  ///< Its place in recording_rules.
    std::string layer_a;
    std::string layer_b;
    std::string by;
    bool is_coverage = false;

    friend auto operator<=>(const Cause&, const Cause&) = default;
  };
  void group_new_findings(const Findings& findings);
  void regroup_coverage(const Findings& findings);
  FindingGroup& group_for(Cause cause, std::string subject);
  void describe_tests(const std::vector<TestTally>& tests);

  FindingList list_;
  std::vector<Cause> causes_;  ///< One for each of the list's groups, sorted.
  std::size_t grouped_ = 0;
  /// Of the last finding that was grouped. Another audit, even of the same file, has other properties.
  std::shared_ptr<const SpriteProperties> last_properties_;
  bool had_undecided_ = false;         ///< Some that were grouped may have changed their rule since.
  std::optional<std::uint64_t> seen_;  ///< A key for the state of the replay that the list shows.
};

}  // namespace hitlens::app
