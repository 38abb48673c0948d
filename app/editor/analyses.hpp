// Results that the window asks for, which are worked out once and kept.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>

#include "editor/jobs.hpp"

namespace hitlens::app {

/// How an analysis stands.
struct AnalysisStatus {
  enum class State : std::uint8_t { working, ready, failed, cancelled };
  State state = State::working;
  std::string failure;
  std::uint64_t key = 0;  ///< Differs whenever the value may.

  [[nodiscard]] bool gave_up() const { return state == State::failed || state == State::cancelled; }
  /// Why there is no value, for the user.
  [[nodiscard]] std::string why_absent() const;
};

/// An analysis's value, which is null unless it is ready.
template <class Value>
struct Answer : AnalysisStatus {
  std::shared_ptr<const Value> value;

  explicit operator bool() const { return value != nullptr; }
  const Value& operator*() const { return *value; }
  const Value* operator->() const { return value.get(); }
};

/// One kind of analysis. Only its latest value is kept.
struct Topic {
  std::string label;  ///< For the status bar: "Running checks".
  int slot = 0;       ///< For a kind that is wanted for two things at once.

  friend auto operator<=>(const Topic&, const Topic&) = default;
};

/// Remembers the latest answer on each topic, and starts a job when a question is new.
class Analyses {
 public:
  explicit Analyses(Jobs& jobs) : jobs_(jobs) {}

  /// The answer for `key`, which must change whenever the value may. Only for a new key is `plan()` called.
  /// It gives a Plan, whose work replaces what the topic had running.
  template <class MakePlan>
  auto ask(const Topic& topic, std::uint64_t key, MakePlan plan) {
    using Value = std::invoke_result_t<decltype(plan().work)&, Progress&>;
    const auto [entry, is_new] = answers_.try_emplace(topic);
    Kept& kept = entry->second;
    if (is_new || kept.key != key) {
      jobs_.forget(&kept);
      kept = {{.key = key}};
      auto [quick, work] = plan();
      const auto keep = [&kept](Outcome<Value>& outcome) { take(outcome, kept); };
      if (Progress unwatched; quick) {
        Outcome<Value> outcome = outcome_of(work, unwatched);
        keep(outcome);
      } else {
        jobs_.start(Lane::analysis, topic.label, std::move(work), keep, &kept);
      }
    }
    return Answer<Value>{kept, std::static_pointer_cast<const Value>(kept.value)};
  }

  [[nodiscard]] bool any_gave_up() const;
  /// Forgets those that failed or were cancelled, so that asking again runs them again.
  void retry();
  void clear();

 private:
  struct Kept : AnalysisStatus {
    std::shared_ptr<const void> value;  ///< A topic is always asked for one type.
  };

  template <class Value>
  static void take(Outcome<Value>& outcome, Kept& kept) {
    using State = AnalysisStatus::State;
    kept.state = State::cancelled;
    if (const auto* failure = std::get_if<Failure>(&outcome))
      std::tie(kept.state, kept.failure) = std::pair(State::failed, failure->diagnostic.text());
    if (auto* value = std::get_if<Value>(&outcome)) {
      kept.state = State::ready;
      kept.value = std::make_shared<Value>(std::move(*value));
    }
  }

  Jobs& jobs_;
  std::map<Topic, Kept> answers_;
};

/// How to work an answer out.
template <class Work>
struct Plan {
  /// Whether it takes about a millisecond at most. It is then done at once, so that it keeps up with a drag.
  bool quick = false;
  Work work;  ///< Takes a Progress, owns what it reads, and gives the value.
};
template <class Work>
Plan(bool, Work) -> Plan<Work>;

}  // namespace hitlens::app
