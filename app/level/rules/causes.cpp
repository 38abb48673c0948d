// Gathering a rule's places by their cause.
#include "base/rects.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

/// `along` and `length` are the axis in which they are joined, and `across` and `width` the other.
void join_places(std::vector<FindingPlace>& places, int Rect::*along, int Rect::*length, int Rect::*across,
                 int Rect::*width) {
  std::ranges::stable_sort(
      places, {}, [&](const FindingPlace& p) { return std::tuple(p.at.*across, p.at.*width, p.at.*along); });
  std::size_t kept = 0;
  for (std::size_t i = 1; i < places.size(); ++i) {
    Rect& last = places[kept].at;
    const Rect next = places[i].at;
    if (next.*across == last.*across && next.*width == last.*width &&
        next.*along <= last.*along + last.*length)
      last = united(last, next);
    else
      places[++kept] = places[i];
  }
  places.resize(kept + 1);
}

const std::string& cause_name(const LevelThing& piece) {
  return piece.stamp().tile.empty() ? piece.stamp().name : piece.stamp().tile;
}

/// An IntGrid's cell and an object are the level's own.
bool is_tile(const LevelThing& piece) {
  return piece.layer != nullptr && piece.layer->has_cells() && piece.stamp().value == 0;
}

}  // namespace

int Causes::number_of(const LevelThing& piece) {
  if (piece.layer == nullptr) return -1;
  const auto [known, is_new] = by_stamp_.try_emplace(&piece.stamp());
  if (is_new)
    known->second = by_name_.try_emplace(cause_name(piece), static_cast<int>(by_name_.size())).first->second;
  return known->second;
}

PlaceGroup& Causes::add(const Rule* broken, double size, const FindingPlace& place) {
  const int first = number_of(place.piece);
  const int second = number_of(place.other);
  PlaceGroup& finding =
      findings_[{std::ranges::find(level_rules, broken) - level_rules.begin(), std::min(first, second),
                 std::max(first, second), std::llround(size * 100)}];
  if (finding.places.empty()) {
    finding = {broken, std::round(size * 100) / 100, first >= 0 ? cause_name(place.piece) : ""};
    if (second >= 0 && second != first) {
      // In the order of their names, so that the subject is the same wherever the first such place lies.
      const auto [one, other] = std::minmax(cause_name(place.piece), cause_name(place.other));
      finding.subject = first >= 0 ? one + " and " + other : cause_name(place.other);
    }
    finding.is_shared = is_tile(place.piece) && (second < 0 || is_tile(place.other));
  }
  finding.places.push_back(place);
  return finding;
}

std::vector<PlaceGroup> Causes::finish() && {
  const auto order = [](const FindingPlace& place) { return std::pair(place.at.y, place.at.x); };
  std::vector<PlaceGroup> all;
  for (auto& [cause, finding] : findings_) {
    join_places(finding.places, &Rect::y, &Rect::h, &Rect::x, &Rect::w);
    join_places(finding.places, &Rect::x, &Rect::w, &Rect::y, &Rect::h);
    std::ranges::stable_sort(finding.places, {}, order);
    all.push_back(std::move(finding));
  }
  std::ranges::stable_sort(all, {}, [&](const PlaceGroup& finding) { return order(finding.places[0]); });
  return all;
}

}  // namespace hitlens::app
