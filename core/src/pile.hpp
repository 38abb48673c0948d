// Searches bodies that lie too close together for a grid to tell them apart, such as a pool of idle bullets.
#pragma once

#include <span>
#include <vector>

#include "collider.hpp"
#include "layer_summary.hpp"

namespace hitlens::detail {

class PairFilter;

/// A binary tree over a list of boxes, with a summary of the layers at each node. The summaries are exact, so
/// a search enters two nodes only if they hold two bodies whose layers allow a collision. That is so for any
/// order of the list, which therefore need not be sorted.
class Pile {
 public:
  /// `boxes` must not be empty, and must outlive the searches.
  void build(std::span<const GridBox> boxes);

  /// A collider that stands for the whole pile. It points here, so the pile must not move after build().
  [[nodiscard]] const Collider& stand_in() const { return stand_in_; }

  // Each gives `filter` the pairs whose boxes intersect and whose layers allow a collision, once.
  void find_inside(PairFilter& filter) const { find_inside(nodes_[0], filter); }
  /// `other` is a body, or another pile's stand-in.
  void find_with(const Collider& other, PairFilter& filter) const;

 private:
  struct Node {
    std::span<const GridBox> boxes;
    const Node* halves = nullptr;  ///< Two nodes, or null for a leaf.
    Edges bounds{};
    LayerSummary layers;

    [[nodiscard]] bool may_hit(const Edges& box, const Collider& body) const {
      return meet(bounds, box) && layers.allows(body.layers);
    }
  };

  void fill(Node& node, std::span<const GridBox> boxes);
  static void find_inside(const Node& node, PairFilter& filter);
  static void find_between(const Node& a, const Node& b, PairFilter& filter);
  static void find_with_body(const Node& node, const Collider& body, PairFilter& filter);

  std::vector<Node> nodes_;  ///< The root is first.
  // NOLINTNEXTLINE(readability-redundant-member-init): the braces zero its traits.
  Collider stand_in_{};
};

}  // namespace hitlens::detail
