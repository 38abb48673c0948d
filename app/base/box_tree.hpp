// Finding which of many rectangles meet another.
#pragma once

#include <functional>
#include <hitlens/geometry.hpp>
#include <vector>

namespace hitlens::app {

/// A tree of bounds. Its rectangles are never compared with one another, so a pile costs no more than a
/// spread.
class BoxTree {
 public:
  struct Item {
    Rect box;
    int value = 0;
  };

  BoxTree() = default;
  explicit BoxTree(std::vector<Item> items);

  [[nodiscard]] const std::vector<Item>& items() const { return items_; }
  /// Calls `found` with the value of each item that intersects `box`.
  void query(Rect box, const std::function<void(int)>& found) const;
  /// Whether `accepts` is true of the value of any item that intersects `box`. It stops at the first.
  [[nodiscard]] bool any(Rect box, const std::function<bool(int)>& accepts) const {
    return search_until(0, items_.size(), box, accepts);
  }

 private:
  bool search_until(std::size_t first, std::size_t end, Rect box,
                    const std::function<bool(int)>& accepts) const;
  Rect build(std::size_t first, std::size_t end);

  std::vector<Item> items_;  ///< The middle item of a range is its root, and the two halves are its branches.
  std::vector<Rect> bounds_;  ///< Of each root's whole range.
};

}  // namespace hitlens::app
