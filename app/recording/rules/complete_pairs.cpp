#include "recording/rules/complete_pairs.hpp"

#include <algorithm>
#include <numeric>

namespace hitlens::app {

CompletePairs::CompletePairs(const GameRun& run) {
  constexpr std::size_t meets_all = 0;  // The group of the layers that are paired with "*".
  groups_.resize(1);
  for (const auto& [a, b] : run.complete) {
    if (a == every_layer || b == every_layer) named_[a == every_layer ? b : a] = meets_all;
  }
  if (named_.contains(every_layer)) {
    named_.clear();
    unnamed_ = meets_all;
    rules_.emplace(meets_all, meets_all);
    return;
  }
  const bool has_wildcard = !named_.empty();
  const auto group_for = [&](const std::string& layer) {
    const auto [entry, is_new] = named_.try_emplace(layer, groups_.size());
    if (is_new) groups_.emplace_back();
    return entry->second;
  };
  for (const auto& [a, b] : run.complete) {
    if (a == every_layer || b == every_layer) continue;
    const std::size_t first = group_for(a);
    const std::size_t second = group_for(b);
    rules_.emplace(std::min(first, second), std::max(first, second));
  }
  if (!has_wildcard) return;
  unnamed_ = groups_.size();
  groups_.emplace_back();
  for (std::size_t group = 0; group < groups_.size(); ++group) rules_.emplace(meets_all, group);
}

std::optional<std::size_t> CompletePairs::group_of(const std::string& layer) const {
  const auto found = named_.find(layer);
  return found != named_.end() ? found->second : unnamed_;
}

void CompletePairs::clear() {
  for (Members& members : groups_) members.clear();
}

void CompletePairs::add(std::size_t group, Rect path, std::size_t sprite) {
  groups_[group].push_back({path, sprite});
}

bool CompletePairs::pairs_any() const {
  return std::ranges::any_of(rules_, [&](const auto& rule) {
    return !groups_[rule.first].empty() &&
           groups_[rule.second].size() > (rule.first == rule.second ? 1U : 0U);
  });
}

/// The scan runs along x, so in a tall world, where a column would all be compared, x and y change places.
void CompletePairs::sort_along_longer_side() {
  Point low{INT32_MAX, INT32_MAX};
  Point high{INT32_MIN, INT32_MIN};
  for (const Members& members : groups_) {
    for (const Member& member : members) {
      low = {std::min(low.x, member.path.x), std::min(low.y, member.path.y)};
      high = {std::max(high.x, member.path.x), std::max(high.y, member.path.y)};
    }
  }
  const bool tall = std::int64_t{high.y} - low.y > std::int64_t{high.x} - low.x;
  for (Members& members : groups_) {
    if (tall) {
      for (Member& m : members) m.path = {m.path.y, m.path.x, m.path.h, m.path.w};
    }
    sort_by_x(members, tall ? low.y : low.x, tall ? high.y : high.x);
  }
}

/// A comparison sort spends most of its time on branches that cannot be predicted. So the members are first
/// dealt into strips by their x, and each strip, which holds only a few, is sorted by itself.
void CompletePairs::sort_by_x(Members& members, int lowest, int highest) {
  const std::int64_t strips = std::ssize(members) / 2 + 1;
  const double strips_a_pixel = static_cast<double>(strips) / (static_cast<double>(highest) - lowest + 1);
  const auto strip_of = [&](const Member& member) {
    return static_cast<std::size_t>((static_cast<double>(member.path.x) - lowest) * strips_a_pixel);
  };
  strip_starts_.assign(strips + 1, 0);
  for (const Member& member : members) ++strip_starts_[strip_of(member)];
  std::partial_sum(strip_starts_.begin(), strip_starts_.end(), strip_starts_.begin());
  dealt_.resize(members.size());
  for (const Member& member : members) dealt_[--strip_starts_[strip_of(member)]] = member;
  members.swap(dealt_);
  for (std::int64_t strip = 0; strip < strips; ++strip) {
    std::sort(members.begin() + strip_starts_[strip], members.begin() + strip_starts_[strip + 1],
              [](const Member& p, const Member& q) { return p.path.x < q.path.x; });
  }
}

/// Meets those of the others, from `first` on, that start before the member ends.
bool CompletePairs::scan(const Member& member, const Members& others, std::size_t first, const Found& found) {
  const Rect own = member.path;
  for (std::size_t i = first; i < others.size() && others[i].path.x < own.x + own.w; ++i) {
    const Rect other = others[i].path;
    if (std::max(own.y, other.y) < std::min(own.y + own.h, other.y + other.h) &&
        !found(member.sprite, others[i].sprite))
      return false;
  }
  return true;
}

/// Of any two, the one that starts first finds the other.
bool CompletePairs::meet(const Members& a, const Members& b, const Found& found) {
  bool going = true;
  if (&a == &b) {
    for (std::size_t i = 0; going && i < a.size(); ++i) going = scan(a[i], a, i + 1, found);
    return going;
  }
  std::size_t i = 0;
  std::size_t j = 0;
  while (going && i < a.size() && j < b.size())
    going = a[i].path.x <= b[j].path.x ? scan(a[i++], b, j, found) : scan(b[j++], a, i, found);
  return going;
}

bool CompletePairs::for_each_near(const Found& found) {
  sort_along_longer_side();
  return std::ranges::all_of(
      rules_, [&](const auto& rule) { return meet(groups_[rule.first], groups_[rule.second], found); });
}

}  // namespace hitlens::app
