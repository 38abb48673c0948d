// The selected pair, and why it has its verdict.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "collision/pair_text.hpp"
#include "editor/analyses.hpp"
#include "editor/stage/selection.hpp"

namespace hitlens::app {

/// The figures of a pair that may take long.
struct Explanation {
  PairDetail detail;
  std::optional<Vec2> normal;  ///< For a hit; a's way out.
  std::int64_t safe_step = 0;  ///< When the sweep tunnels.
};

/// All that the panes and the overlays say about the selected pair.
struct ExplainedPair {
  Body a;  ///< The earlier sprite.
  Body b;
  std::string name_a;
  std::string name_b;
  /// Whether remedies move b. They never move a level; else the selected one, else the first that is not
  /// locked.
  bool b_moves = false;
  bool mover_is_locked = false;
  PairDetail detail;  ///< Only its quick part until `explanation` is there.
  Answer<Explanation> explanation;

  [[nodiscard]] const Body& mover() const { return b_moves ? b : a; }
  [[nodiscard]] const Body& other() const { return b_moves ? a : b; }
  /// When only b moves, the sweep is told as b's.
  [[nodiscard]] PairNames names() const { return {name_a, name_b, b_moves, a.move == Point{}}; }
  /// Changes whenever a result for the two bodies may.
  [[nodiscard]] std::uint64_t key() const;
  [[nodiscard]] std::string sentence() const;
  [[nodiscard]] bool can_resolve() const { return detail.separation && !mover_is_locked; }
  [[nodiscard]] bool can_move_to_contact() const {
    return detail.gap && detail.gap->distance > 0 && !mover_is_locked;
  }
  /// The mover's way to the nearest place that is free of the other and of all the rest. It needs
  /// can_resolve().
  [[nodiscard]] Point resolving_move(const Evaluation& evaluation) const;
};

/// Nothing when no pair is selected.
std::optional<ExplainedPair> explain_pair(Analyses& analyses, const Evaluation& evaluation,
                                          const Selection& selection,
                                          const std::function<bool(SpriteId)>& is_locked);

}  // namespace hitlens::app
