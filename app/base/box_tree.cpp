#include "base/box_tree.hpp"

#include "base/rects.hpp"

namespace hitlens::app {

BoxTree::BoxTree(std::vector<Item> items) : items_(std::move(items)), bounds_(items_.size()) {
  build(0, items_.size());
}

Rect BoxTree::build(std::size_t first, std::size_t end) {
  if (first == end) return {};
  Rect all;
  for (std::size_t i = first; i < end; ++i) all = united(all, pixel_rect(items_[i].box.origin()));
  const std::size_t middle = (first + end) / 2;
  const auto at = [&](std::size_t i) { return items_.begin() + static_cast<std::ptrdiff_t>(i); };
  std::nth_element(at(first), at(middle), at(end), [wide = all.w > all.h](const Item& p, const Item& q) {
    return wide ? p.box.x < q.box.x : p.box.y < q.box.y;
  });
  return bounds_[middle] = united(items_[middle].box, united(build(first, middle), build(middle + 1, end)));
}

void BoxTree::query(Rect box, const std::function<void(int)>& found) const {
  search_until(0, items_.size(), box, [&](int value) {
    found(value);
    return false;
  });
}

bool BoxTree::search_until(std::size_t first, std::size_t end, Rect box,
                           const std::function<bool(int)>& accepts) const {
  const std::size_t middle = (first + end) / 2;
  if (first == end || !intersects(bounds_[middle], box)) return false;
  return (intersects(items_[middle].box, box) && accepts(items_[middle].value)) ||
         search_until(first, middle, box, accepts) || search_until(middle + 1, end, box, accepts);
}

}  // namespace hitlens::app
