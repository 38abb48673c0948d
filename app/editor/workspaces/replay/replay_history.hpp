// The undo steps of a replay.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

namespace hitlens::app {

/// A replay has no document to keep versions of, so each step knows how to take itself back.
class ReplayHistory {
 public:
  struct Step {
    std::string label;
    std::function<void(bool forward)> cross;
  };

  /// For a change that has been made. The steps that were undone go.
  void add(Step step) {
    steps_.resize(position_++);
    steps_.push_back(std::move(step));
  }
  [[nodiscard]] bool can_cross(bool forward) const {
    return forward ? position_ < steps_.size() : position_ > 0;
  }
  /// Moves over the next or the last step, and gives it. The caller carries it out.
  Step take(bool forward) { return steps_.at(forward ? position_++ : --position_); }

 private:
  std::vector<Step> steps_;
  std::size_t position_ = 0;
};

}  // namespace hitlens::app
