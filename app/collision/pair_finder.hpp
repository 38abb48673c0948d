// Which pairs are worth testing.
#pragma once

#include <functional>
#include <utility>

#include "base/box_tree.hpp"
#include "collision/evaluate.hpp"

namespace hitlens::app {

/// Finds the pairs that the rules ask for and that are near enough to touch. Its cost follows those pairs, so
/// sprites that are not tested against each other may pile up.
class PairFinder {
 public:
  /// `extent`, if given, says where a body can touch another, for an engine that places bodies in its own
  /// way.
  explicit PairFinder(const Evaluation& evaluation, std::function<Rect(const Body&)> extent = {})
      : evaluation_(evaluation), extent_(std::move(extent)) {}

  /// Nothing when there are more than the limit.
  [[nodiscard]] std::optional<std::vector<Candidate>> all() const;
  /// Adds those of the body at a place.
  void add_around(int place, std::vector<Candidate>& found) const;
  /// Nothing when one of the two has no such collider.
  [[nodiscard]] std::optional<Candidate> named(const NamedPair& pair) const;

  /// The order of an evaluation's pairs.
  [[nodiscard]] bool before(const Candidate& p, const Candidate& q) const;
  void sort_unique(std::vector<Candidate>& candidates) const;

 private:
  /// A body as one side of a rule takes it.
  struct Part {
    ColliderId collider{};
    Rect extent;  ///< Empty when it takes no part.
  };
  [[nodiscard]] Rect extent_of(const Body& body) const;
  [[nodiscard]] Part part_of(int place, const std::string& layer, const ColliderName& collider) const;
  [[nodiscard]] BoxTree side(const std::string& layer, const ColliderName& collider) const;
  [[nodiscard]] std::optional<std::vector<Candidate>> all_by_rules() const;

  const Evaluation& evaluation_;
  std::function<Rect(const Body&)> extent_;
};

}  // namespace hitlens::app
