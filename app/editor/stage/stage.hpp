// The bodies that a workspace shows, with their art and their results.
#pragma once

#include <cstdint>
#include <optional>

#include "base/rects.hpp"
#include "collision/evaluate.hpp"

namespace hitlens::app {

/// Keeps the evaluation of a snapshot. It does not know what the snapshot was made from.
class Stage {
 public:
  explicit Stage(Executor& executor) : assets_(executor) {}

  /// Asking it for art changes nothing that could be saved, so those who only read the stage may do so too.
  [[nodiscard]] AssetCache& assets() const { return assets_; }
  [[nodiscard]] const Evaluation& evaluation() const { return evaluator_.result(); }
  [[nodiscard]] const Body& body(SpriteId id) const { return evaluation().body(id); }
  [[nodiscard]] std::size_t pairs_tested() const { return evaluator_.pairs_tested(); }
  /// Changes whenever the evaluation may have.
  [[nodiscard]] std::uint64_t results_revision() const { return results_revision_; }
  /// The same, but not when an animation only goes on to another frame.
  [[nodiscard]] std::uint64_t content_revision() const { return content_revision_; }

  /// Replaces the snapshot, and evaluates it.
  void show(Snapshot snapshot) {
    snapshot_ = std::move(snapshot);
    evaluate(std::nullopt);
  }
  /// To change a few bodies among many. Call evaluate() afterwards.
  Snapshot& snapshot() { return snapshot_; }
  /// `touched`, if given, are the only bodies that changed.
  void evaluate(const std::optional<SpriteIds>& touched, bool only_frames_changed = false) {
    evaluator_.update(snapshot_, assets_, touched);
    ++results_revision_;
    if (!only_frames_changed) ++content_revision_;
  }
  /// Evaluates again if art has been loaded since the last time.
  void follow_art() {
    if (evaluation().art_generation != assets_.generation()) evaluate(SpriteIds());
  }

 private:
  mutable AssetCache assets_;
  Snapshot snapshot_;
  Evaluator evaluator_;
  std::uint64_t results_revision_ = 0;
  std::uint64_t content_revision_ = 0;
};

}  // namespace hitlens::app
