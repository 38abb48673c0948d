#include "level/level_queries.hpp"

#include <hitlens/contact_runs.hpp>
#include <queue>

#include "base/progress.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// All that the sprite's box covers from any of the positions.
Rect covered_from(const Mask& sprite, Rect positions) {
  return swept_by(positions, {0, 0, sprite.width(), sprite.height()});
}

/// Rectangles that are still to be searched, the nearest first.
class NearestFirst {
 public:
  /// Distances are from `origin`, and are the least between the two rectangles' pixels.
  NearestFirst(Rect origin, Rect all) : origin_(origin) { add(all); }

  /// The next whose squared distance is at most that.
  std::optional<Rect> next_within(double squared) {
    stop_if_cancelled();
    if (waiting_.empty() || static_cast<double>(waiting_.top().squared) > squared) return std::nullopt;
    const Rect area = waiting_.top().area;
    waiting_.pop();
    return area;
  }
  /// Puts an area back as two halves, unless it fits in a square of that side.
  bool split(Rect area, int side) {
    if (std::max(area.w, area.h) <= side) return false;
    const Point half = area.w > area.h ? Point{area.w / 2, 0} : Point{0, area.h / 2};
    add({area.x, area.y, half.x > 0 ? half.x : area.w, half.y > 0 ? half.y : area.h});
    add({area.x + half.x, area.y + half.y, area.w - half.x, area.h - half.y});
    return true;
  }

 private:
  struct Entry {
    std::int64_t squared = 0;
    Rect area;
    // The corner decides ties, so that every standard library gives the same order.
    bool operator<(const Entry& other) const {
      return std::tie(squared, area.y, area.x) > std::tie(other.squared, other.area.y, other.area.x);
    }
  };

  void add(Rect area) {
    const Point apart{std::max({0, area.x - (origin_.x + origin_.w - 1), origin_.x - (area.x + area.w - 1)}),
                      std::max({0, area.y - (origin_.y + origin_.h - 1), origin_.y - (area.y + area.h - 1)})};
    if (!area.empty()) waiting_.push({distance_squared(apart), area});
  }

  Rect origin_;
  std::priority_queue<Entry> waiting_;
};

/// The first hit among the steps from `first` to `last` of a path whose earlier steps are clear.
std::optional<Sweep> sweep_stretch(const Mask& sprite, Point at, const LevelMask& level, Point move,
                                   std::int64_t first, std::int64_t last) {
  const Rect area = covered_from(sprite, united(pixel_rect(at + sweep_position(move, first)),
                                                pixel_rect(at + sweep_position(move, last))));
  if (!level.may_have(area)) return std::nullopt;
  if (last - first >= position_block_side(sprite, 128)) {
    const std::int64_t middle = (first + last) / 2;
    const auto early = sweep_stretch(sprite, at, level, move, first, middle);
    return early ? early : sweep_stretch(sprite, at, level, move, middle + 1, last);
  }
  // The whole move, since a part of a path is not the path of its own move. A later hit on this window may
  // come after one outside it.
  auto hit = sweep(sprite, level.window(area), area.origin() - at, move);
  for (const LevelMask::LineSide& side : level.line_sides()) {
    const auto on_line = sweep(side.crossing(sprite), side.before->window(area), area.origin() - at, move);
    if (on_line && (!hit || path_length(on_line->first_hit) < path_length(hit->first_hit))) hit = on_line;
  }
  return hit && path_length(hit->first_hit) <= last ? hit : std::nullopt;
}

}  // namespace

int position_block_side(const Mask& sprite, int wanted) {
  const int longest = std::max(sprite.width(), sprite.height());
  return std::min(std::max(wanted, longest), Mask::max_side - longest + 1);
}

void for_each_blocked_run(const Mask& sprite, const LevelMask& level, Rect positions,
                          const std::function<void(int, int, int)>& visit) {
  const Rect area = covered_from(sprite, positions);
  const Rect all{0, 0, positions.w, positions.h};
  const auto is_near = [&](const LevelMask::LineSide& side) { return side.before->may_have(area); };
  if (std::ranges::none_of(level.line_sides(), is_near))
    return detail::for_each_contact_run(level.window(area), sprite, all, visit);
  // The runs of the walls and of the lines are joined in a mask, which a single pixel then goes over.
  Mask blocked(positions.w, positions.h);
  const auto add = [&](int y, int start, int end) { blocked.draw(Mask(end - start, 1, true), {start, y}); };
  detail::for_each_contact_run(level.window(area), sprite, all, add);
  for (const LevelMask::LineSide& side : level.line_sides())
    detail::for_each_contact_run(side.before->window(area), side.crossing(sprite), all, add);
  detail::for_each_contact_run(blocked, Mask(1, 1, true), all, visit);
}

std::optional<Point> separation(const Mask& sprite, Point at, const LevelMask& level, Mover mover,
                                int farthest) {
  const Rect solid = level.bounds();
  // Every position at which the boxes intersect, and a ring of free ones around those.
  const Rect all = inflated({solid.x - sprite.width(), solid.y - sprite.height(), solid.w + sprite.width(),
                             solid.h + sprite.height()},
                            1);
  if (!all.contains(at)) return Point{};
  std::optional<Point> best;
  const auto order = [](Point move) { return std::tuple(distance_squared(move), move.y, move.x); };
  const auto consider = [&](Rect free) {
    if (free.empty()) return;
    const Point move = nearest_in(free, at) - at;
    const Point own = mover == Mover::sprite ? move : -move;
    if (!best || order(own) < order(*best)) best = own;
  };
  const double limit = 1.0 * farthest * farthest;
  NearestFirst search(pixel_rect(at), all);
  while (const auto area = search.next_within(
             best ? std::min(limit, static_cast<double>(distance_squared(*best))) : limit)) {
    if (!level.may_have(covered_from(sprite, *area))) {
      consider(*area);
    } else if (!search.split(*area, position_block_side(sprite, 128))) {
      Point next;  // The first position that is not yet accounted for.
      const auto free_up_to = [&](Point end) {
        for (; next.y < end.y; next = {0, next.y + 1})
          consider({area->x + next.x, area->y + next.y, area->w - next.x, 1});
        consider({area->x + next.x, area->y + next.y, end.x - next.x, 1});
      };
      for_each_blocked_run(sprite, level, *area, [&](int y, int start, int end) {
        free_up_to({start, y});
        next.x = end;
      });
      free_up_to({0, area->h});
    }
  }
  return best && static_cast<double>(distance_squared(*best)) <= limit ? best : std::nullopt;
}

std::optional<Gap> gap(const Mask& sprite, Point at, const LevelMask& level, int farthest) {
  if (sprite.count() == 0) return std::nullopt;
  std::optional<Gap> best;
  // Pixels are squares, so their distance is that of their centres from a box one pixel larger.
  NearestFirst search(inflated(sprite.bounds().moved(at), 1), level.bounds());
  const auto limit = [&] { return std::pow(best ? best->distance : farthest, 2); };
  while (const auto area = search.next_within(limit())) {
    if (!level.may_have(*area) || search.split(*area, 128)) continue;
    Mask walls = level.window(*area);
    for (const LevelMask::LineSide& side : level.line_sides()) walls.draw(side.before->window(*area), {});
    const auto found = gap(sprite, walls, area->origin() - at);
    if (found && (best ? found->distance < best->distance : found->distance <= farthest))
      best = Gap{found->distance, found->pixel_a + at, found->pixel_b + at};
  }
  return best;
}

bool overlaps(const Mask& sprite, Point at, const LevelMask& level) {
  const Rect box = covered_from(sprite, pixel_rect(at));
  return level.may_have(box) && overlaps(sprite, level.window(box, sprite, at), {});
}

std::optional<Sweep> sweep(const Mask& sprite, Point at, const LevelMask& level, Point move) {
  auto hit = sweep_stretch(sprite, at, level, move, 0, path_length(move));
  if (hit && hit->last_free) hit->tunnels = !overlaps(sprite, at + move, level);
  return hit;
}

}  // namespace hitlens::app
