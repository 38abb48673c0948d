// What the statements that a hit runs say of its meaning.
#pragma once

#include "recording/tick.hpp"

namespace hitlens::app {

/// Each text is the first statement of its kind, with the layers for `a` and `b`. It is empty if there is
/// none.
struct HitEffects {
  int statements = 0;
  std::optional<bool> is_heard;  ///< These two are the entry's own.
  std::optional<bool> blocks;
  std::array<std::string, 2> harms;    ///< One side loses health, or dies.
  std::array<std::string, 2> removes;  ///< One side is taken out of the game.
  std::array<std::string, 2> wounds;   ///< The same as harm, but never death, which may be that of a bomb.
  std::string costs;                   ///< The same as harm, where it is not said whose it is.
  std::string ends;                    ///< The game is over, or starts again.
  std::string gains;
  std::string wins;
  std::string stops;  ///< One is put against the other's edge, or its step is taken back.
  bool stops_sideways = false;
  std::array<std::string, 2> pushes;  ///< One side is moved from where it is, as when its step is undone.
  bool may_hide_more = false;      ///< It calls a function, or raises a flag, that says nothing by its name.
  std::array<bool, 2> places{};    ///< One side is given another place, by a step or not.
  bool may_leave = false;          ///< It leaves its loop or function, which may be the game.
  bool only_draws = false;         ///< As it does for a sign that offers a shop.
  std::array<bool, 2> may_cost{};  ///< Something falls, by whatever name, that may be one side's.
  std::array<bool, 2> asks{};      ///< What it does hangs on the kind or the state of one side.

  /// Whether a hit is known to run something.
  [[nodiscard]] bool are_read() const { return statements > 0; }
  /// Whether a hit costs a life, or ends the game.
  [[nodiscard]] bool has_stakes() const { return !costs.empty() || !ends.empty(); }
  /// Whether a hit may do more to one side than move it.
  [[nodiscard]] bool does_more_to(std::size_t side) const {
    return has_stakes() || may_cost.at(side) || !harms.at(side).empty() || !gains.empty() ||
           !removes[0].empty() || !removes[1].empty();
  }
  /// The statement that keeps one side out of the other, if a hit does nothing graver.
  [[nodiscard]] const std::string& barrier_to(std::size_t side) const {
    return stops.empty() && !does_more_to(side) ? pushes.at(side) : stops;
  }
  void swap_sides() {
    harms[0].swap(harms[1]);
    wounds[0].swap(wounds[1]);
    removes[0].swap(removes[1]);
    pushes[0].swap(pushes[1]);
    std::swap(may_cost[0], may_cost[1]);
    std::swap(asks[0], asks[1]);
    std::swap(places[0], places[1]);
  }
};

HitEffects effects_of(const TestCode& code);

}  // namespace hitlens::app
