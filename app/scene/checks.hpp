// A scene's expectations, tested.
#pragma once

#include "collision/animation.hpp"
#include "collision/evaluate.hpp"
#include "scene/expectation.hpp"

namespace hitlens::app {

/// An expectation with all that testing it needs, so that it can go to another thread.
struct Check {
  Expectation expectation;
  int index = 0;  ///< In the scene's `expect`.
  Body body_a;
  Body body_b;
  std::optional<Diagnostic> error;  ///< Why it cannot be tested.

  [[nodiscard]] std::string title() const;
  /// Its place in the scene, without the file.
  [[nodiscard]] Location location() const { return {{}, "expect[" + std::to_string(index) + "]"}; }
};

/// Finds each expectation's sprites. This is quick; the work is in run_check().
std::vector<Check> prepare_checks(const std::vector<Expectation>& expectations, const Evaluation& evaluation);

/// How one check ended.
struct CheckResult {
  enum class Status : std::uint8_t { passed, failed, error };
  Check check;  ///< Its bodies show the frames that were tested, or the first that failed.
  Status status = Status::passed;
  /// The expected beside the actual value for each failed condition, or the error.
  std::string message;
  /// On a failure: conditions that would pass. Absent when the frames disagree, so that none could.
  std::optional<std::vector<Condition>> accepted;
};

const char* status_label(CheckResult::Status status);
CheckResult run_check(const Check& check, Progress& progress);
std::vector<CheckResult> run_checks(const std::vector<Expectation>& expectations,
                                    const Evaluation& evaluation);

/// Conditions that hold for the two bodies as they are.
std::vector<Condition> present_conditions(const Body& a, const Body& b);

}  // namespace hitlens::app
