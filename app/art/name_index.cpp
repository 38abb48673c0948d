#include "art/name_index.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace hitlens::app {

NameIndex::Names::Names(std::vector<std::string> names) : names_(std::move(names)) {
  positions_.reserve(names_.size());
  for (int i = 0; i < std::ssize(names_); ++i) positions_.try_emplace(names_[i], i);
}

std::optional<int> NameIndex::Names::find(std::string_view name) const {
  const auto found = positions_.find(name);
  return found != positions_.end() ? std::optional(found->second) : std::nullopt;
}

std::string NameIndex::Names::suggestion(const std::string& wrong) {
  // The window asks about the same name at every evaluation, which must not use up the searches.
  if (const auto known = searched_.find(wrong); known != searched_.end()) return known->second;
  // A full search compares every name. A list gets 100,000 comparisons, which is 1,000 typos among 100
  // frames, and 8 searches however long it is. Either costs less than reading a scene that needs more.
  constexpr std::size_t comparisons = 100'000;
  constexpr std::size_t fewest_searches = 8;
  if (searched_.size() >= fewest_searches && searched_.size() * names_.size() >= comparisons)
    return suggestion_from_neighbours(wrong);
  return searched_[wrong] = did_you_mean(wrong, names_);
}

/// Thousands of names are wrong when all have one fault, usually a missing or an extra ending. The right
/// name then sorts next to the wrong one.
std::string NameIndex::Names::suggestion_from_neighbours(const std::string& wrong) {
  if (sorted_.empty()) {
    sorted_.assign(names_.begin(), names_.end());
    std::ranges::sort(sorted_);
  }
  const auto after = std::ranges::lower_bound(sorted_, std::string_view(wrong));
  std::vector<std::string> neighbours;
  if (after != sorted_.end()) neighbours.emplace_back(*after);
  if (after != sorted_.begin()) neighbours.emplace_back(*(after - 1));
  constexpr std::size_t most_edits = 5;  // An ending such as ".webp". A neighbour further off is chance.
  const auto nearest = nearest_name(wrong, neighbours, most_edits);
  return nearest ? did_you_mean(wrong, {*nearest}) : "";
}

}  // namespace hitlens::app
