// The part of an audit for the layers in `complete`, where no claim means a miss.
#pragma once

#include "collision/test_rules.hpp"
#include "recording/rules/audit_coverage.hpp"
#include "recording/rules/complete_pairs.hpp"
#include "recording/rules/tested_sides.hpp"

namespace hitlens::app {

/// Finds the pairs of such layers that came near in a tick, and has each judged once.
class UnclaimedPairs {
 public:
  using Judge = std::function<void(const TestedPair&)>;

  UnclaimedPairs(TestedSides& sides, AuditLog& log, AuditCoverage& coverage)
      : sides_(sides), log_(log), coverage_(coverage) {}

  void start_run(const Tick& first);
  /// Whether the run has no `complete` pair.
  [[nodiscard]] bool empty() const { return complete_.empty(); }
  /// Notes the layers that are new in this tick, so that a name which fits none can be told.
  void see_layers(SpriteTracks& tracks);
  void judge(SpriteTracks& tracks, const Judge& judge_pair);

 private:
  struct Member {
    TestedSide side;
    std::size_t group = 0;
    Rect path;  ///< Holds its pixels throughout its step, even if that is a jump.
  };

  void gather(SpriteTracks& tracks);
  void judge_near(const Judge& judge_pair);
  void judge_jumps(const Judge& judge_pair);
  [[nodiscard]] TestedPair pair_of(std::size_t i, std::size_t j) const;

  TestedSides& sides_;
  AuditLog& log_;
  AuditCoverage& coverage_;
  CompletePairs complete_;
  NamedLayers named_layers_;
  // These last for a tick, and are members only to keep their room.
  std::vector<Member> members_;
  std::vector<std::size_t> jumpers_;  ///< Places in `members_`.
};

}  // namespace hitlens::app
