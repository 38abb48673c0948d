#include "recording/tuning/art_groups.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <set>

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// The share of what either covers that both cover.
double shared_share(std::int64_t both, std::int64_t one, std::int64_t other) {
  return both > 0 ? static_cast<double>(both) / static_cast<double>(one + other - both) : 0;
}

double shared_share(Rect a, Rect b) {
  return shared_share(area_of(intersection(a, b)), area_of(a), area_of(b));
}

Vec2 anchor_point(const SpriteRaster& frame, AnchorKind kind) {
  if (kind == AnchorKind::pivot) return frame.transform.pivot;
  return vec_of({frame.art->w / 2, kind == AnchorKind::centre ? frame.art->h / 2 : frame.art->h});
}

class ArtGrouper {
 public:
  ArtGrouper(Play& play, const std::vector<ArtChange>& changes)
      : play_(play), changes_(changes), animations_(play.arts.size()), was_met_(play.arts.size()) {
    std::iota(animations_.begin(), animations_.end(), 0U);
    for (const ArtChange& change : changes) join(change.from, change.to);
    if (play.engine == "pygame") find_turned_pictures();
    for (const EncounterStep& step : play.steps)
      was_met_[play.poses[step.pose_a].art] = was_met_[play.poses[step.pose_b].art] = 1;
  }

  void give_anchors() {
    // Phaser measures a body's offset from the frame's corner, wherever the origin is.
    if (play_.engine == "phaser") return;
    // A pygame picture has no pivot but its corner, so a change of size shows which point the game holds on
    // to.
    constexpr std::array kinds{AnchorKind::pivot, AnchorKind::centre, AnchorKind::bottom};
    std::map<std::uint32_t, std::array<int, kinds.size()>> votes;
    for (const ArtChange& change :
         play_.engine == "pygame" ? std::span(changes_) : std::span<const ArtChange>()) {
      for (std::size_t i = 0; i < kinds.size(); ++i) {
        const Vec2 moved = change.jump + anchor_point(frame_of(change.to), kinds.at(i)) -
                           anchor_point(frame_of(change.from), kinds.at(i));
        if (std::max(std::abs(moved.x), std::abs(moved.y)) <= 1) ++votes[animations_[change.to]].at(i);
      }
    }
    for (std::uint32_t i = 0; i < play_.arts.size(); ++i) {
      const auto& own = votes[animations_[i]];
      play_.arts[i].anchor_kind =
          kinds.at(static_cast<std::size_t>(std::ranges::max_element(own) - own.begin()));
      if (turned_.contains(animations_[i])) play_.arts[i].anchor_kind = AnchorKind::centre;
      play_.arts[i].anchor = anchor_point(frame_of(i), play_.arts[i].anchor_kind);
    }
  }

  void give_groups() {
    std::vector<std::uint32_t> order(play_.arts.size());
    std::iota(order.begin(), order.end(), 0U);
    std::ranges::stable_sort(order, std::greater(), [&](std::uint32_t art) {
      return std::pair(was_met_[art], play_.arts[art].sightings);
    });
    for (const std::uint32_t position : order) {
      ShownArt& art = play_.arts[position];
      const bool shows_nothing = std::ranges::all_of(
          art.poses, [&](std::uint32_t pose) { return play_.poses[pose].upright->tight.empty(); });
      if (art.name.empty() || shows_nothing) continue;
      ArtGroup& group = group_for(position, play_.layers[art.layer].groups);
      group.push_back(position);
      art.is_fitted =
          position == group[0] || was_met_[position] != 0 || likeness(position, group[0]) >= unlike;
    }
  }

 private:
  /// Two boxes that share less differ as standing and lying do.
  static constexpr double unlike = 0.4;

  void join(std::uint32_t art, std::uint32_t other) {
    const auto [low, high] = std::minmax({animations_[art], animations_[other]});
    if (low != high) std::ranges::replace(animations_, high, low);
  }

  /// pygame turns a sprite by making a new picture round the same centre. Those of one file then have many
  /// sizes, and nearly the same number of pixels.
  void find_turned_pictures() {
    std::map<std::pair<std::uint32_t, std::string>, std::vector<std::uint32_t>> by_file;
    for (std::uint32_t i = 0; i < play_.arts.size(); ++i)
      by_file[{play_.arts[i].layer, play_.arts[i].file}].push_back(i);
    std::vector<std::uint32_t> turned;
    for (auto& [file, arts] : by_file) {
      const std::int64_t pixels = frame_of(arts[arts.size() / 2]).solid.count();
      std::erase_if(arts, [&](std::uint32_t art) {
        return 12 * std::abs(frame_of(art).solid.count() - pixels) > pixels;
      });
      std::set<std::pair<int, int>> sizes;
      for (const std::uint32_t art : arts) sizes.emplace(frame_of(art).art->w, frame_of(art).art->h);
      constexpr std::size_t fewest_sizes = 6;
      if (sizes.size() < fewest_sizes) continue;
      for (const std::uint32_t art : arts) join(art, arts[0]);
      turned.push_back(arts[0]);
    }
    for (const std::uint32_t art : turned) turned_.insert(animations_[art]);
  }

  [[nodiscard]] const SpriteRaster& frame_of(std::uint32_t art) const {
    return *play_.pose_of(play_.arts[art]).upright;
  }
  [[nodiscard]] Point offset(std::uint32_t art, std::uint32_t other) const {
    return rounded(play_.arts[art].anchor - play_.arts[other].anchor);
  }
  [[nodiscard]] double likeness(std::uint32_t art, std::uint32_t other) const {
    return shared_share(frame_of(art).tight, frame_of(other).tight.moved(offset(art, other)));
  }

  /// For two pictures of one sprite. A game that already changes its shapes between them can easily go on to.
  [[nodiscard]] bool needs_own_hitbox(std::uint32_t art, std::uint32_t first) const {
    const Rect shapes = pixel_bounds(play_.arts[art].game_shapes);
    const Rect others = pixel_bounds(play_.arts[first].game_shapes).moved(offset(art, first));
    constexpr double alike = 0.6;
    const bool game_changes = !shapes.empty() && !others.empty() && shared_share(shapes, others) < alike;
    return was_met_[art] != 0 && !turned_.contains(animations_[art]) &&
           likeness(art, first) < (game_changes ? alike : unlike);
  }

  [[nodiscard]] bool is_nearly_the_same(std::uint32_t art, std::uint32_t other) const {
    constexpr double least_shared = 0.8;
    const Mask& a = frame_of(art).mask();
    const Mask& b = frame_of(other).mask();
    return play_.arts[art].anchor_kind == play_.arts[other].anchor_kind &&
           shared_share(overlap_area(a, b, offset(art, other)), a.count(), b.count()) >= least_shared;
  }

  ArtGroup& group_for(std::uint32_t art, std::vector<ArtGroup>& groups) const {
    const auto is_of_animation = [&](std::uint32_t other) { return animations_[other] == animations_[art]; };
    auto home = std::ranges::find_if(groups, [&](const ArtGroup& group) {
      const auto first = std::ranges::find_if(group, is_of_animation);
      return first != group.end() && !needs_own_hitbox(art, *first);
    });
    if (home == groups.end())
      home = std::ranges::find_if(groups,
                                  [&](const ArtGroup& group) { return is_nearly_the_same(art, group[0]); });
    if (home != groups.end()) return *home;
    constexpr std::size_t most_groups = 24;  // Nobody pastes more lines for one layer.
    if (groups.size() < most_groups) return groups.emplace_back();
    return *std::ranges::max_element(groups, {},
                                     [&](const ArtGroup& group) { return likeness(art, group[0]); });
  }

  Play& play_;
  const std::vector<ArtChange>& changes_;
  std::vector<std::uint32_t> animations_;  ///< For each art, the first of those that changes join it to.
  std::set<std::uint32_t> turned_;         ///< The animations that are one picture at many angles.
  std::vector<std::uint8_t> was_met_;      ///< Whether it was in an encounter.
};

}  // namespace

void group_art(Play& play, const std::vector<ArtChange>& changes) {
  ArtGrouper grouper(play, changes);
  grouper.give_anchors();
  grouper.give_groups();
}

}  // namespace hitlens::app
