// What an audit of a recording could not hold against the pixels.
#pragma once

#include <map>
#include <set>

#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// A note about a whole test or layer, which is its `subject`.
Finding coverage_finding(const Rule& broken, const std::string& subject, TickPlace place,
                         std::string message);

/// Sums it up by test and by layer, so that a recording of any length gives a few findings.
class AuditCoverage {
 public:
  /// `by` is the test's name in the audit's table.
  void add_unjudged(TickName tick, const std::string& by, const CountedTests& tests);
  /// For a hit that another test's miss took back, though the recording does not say that it was the finer.
  void add_overruled(TickName tick, const std::string& by, const std::string& overruled_by);
  /// For the sprites of a tick in which too many jumped to look along each one's way.
  void add_unswept_crowd(TickName tick);

  /// Expects a sprite, in some tick, on each layer that the run's `complete` names.
  void expect_layers(TickName first_tick, const GameRun& run);
  void see_layer(const std::string& layer);
  /// For a layer that is a named one but for letter case. `message` says so.
  void add_layer_slip(TickName tick, const std::string& layer, const std::string& message);

  [[nodiscard]] Findings findings() const;

 private:
  /// What one cause has come to so far.
  struct Sum {
    TickName first;
    std::int64_t last_tick = 0;
    std::int64_t hits = 0;
    std::int64_t misses = 0;
    std::string detail;
  };
  struct ExpectedLayer {
    TickName tick;
    bool is_in_range = false;  ///< The run is a saved range, which may well lack a layer.
  };

  Sum& sum_for(const Rule* broken, const std::string& subject, TickName tick);
  [[nodiscard]] std::optional<Finding> missing_layer(const std::string& layer, ExpectedLayer expected) const;

  std::map<std::pair<std::size_t, std::string>, Sum> sums_;  ///< By the rule's position in recording_rules.
  std::map<std::string, ExpectedLayer> expected_layers_;
  std::set<std::string> seen_layers_;
};

}  // namespace hitlens::app
