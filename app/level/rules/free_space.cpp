#include "level/rules/free_space.hpp"

#include <queue>

#include "base/rects.hpp"
#include "level/level_queries.hpp"

namespace hitlens::app {

FreeSpace::FreeSpace(const LevelMask& solid, const Mask& actor, Rect positions, Progress& progress)
    : positions_(positions) {
  std::vector<Runs> rows;  // Of the row of blocks that is being gone through.
  int top = positions.y;
  const auto flush = [&] {
    for (const Runs& row : rows) add_rows(++top, row);
    rows.clear();
  };
  solid.for_each_block(positions, position_block_side(actor, 512), std::max(actor.width(), actor.height()),
                       [&](Rect block) {
                         progress.report(block.y - positions.y, positions.h);
                         if (block.y != top) {
                           flush();
                           add_rows(top = block.y, {});
                         }
                         rows.resize(block.h);
                         for_each_blocked_run(actor, solid, block, [&](int y, int start, int end) {
                           rows[y].emplace_back(block.x + start, block.x + end);
                         });
                       });
  flush();
  add_rows(positions.y + positions.h, {});
  find_regions();
}

void FreeSpace::add_rows(int bottom, const Runs& blocked) {
  const int top = bands_.empty() ? positions_.y : bands_.back().bottom;
  if (bottom <= top) return;
  const int first = room_count();
  int left = positions_.x;
  const auto free_up_to = [&](int right) {
    if (right > left) rooms_.push_back({left, right, static_cast<int>(bands_.size())});
  };
  for (const auto& [start, end] : blocked) {
    free_up_to(start);
    left = end;
  }
  free_up_to(positions_.x + positions_.w);
  const auto same = [](const Room& a, const Room& b) { return a.left == b.left && a.right == b.right; };
  const auto added = rooms_.begin() + first;
  if (!bands_.empty() && std::equal(rooms_.begin() + bands_.back().first, added, added, rooms_.end(), same)) {
    rooms_.resize(first);
    bands_.back().bottom = bottom;
  } else {
    bands_.push_back({top, bottom, first, room_count()});
  }
}

void FreeSpace::find_regions() {
  std::vector<int> waiting;
  for (int first = 0; first < room_count(); ++first) {
    const auto take = [&](int room) {
      if (rooms_[room].region >= 0) return;
      rooms_[room].region = first;
      waiting.push_back(room);
    };
    for (take(first); !waiting.empty();) {
      stop_if_cancelled();
      const int room = waiting.back();
      waiting.pop_back();
      for_each_neighbour(room, take);
    }
  }
}

Rect FreeSpace::rect_of(int room) const {
  const Room& one = rooms_[room];
  const Band& band = bands_[one.band];
  return {one.left, band.top, one.right - one.left, band.bottom - band.top};
}

std::optional<int> FreeSpace::room_at(Point position) const {
  std::optional<int> found;
  for_each_room({position.x, position.y, 1, 1}, [&](int room) { found = room; });
  return found;
}

// Dijkstra's search, in which each room is entered at the point nearest to where the one before was.
Routes::Routes(const FreeSpace& space, Point start) : space_(space), steps_(space.room_count()) {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  const int first = space.room_at(start).value();
  steps_[first] = {0, start};
  waiting.emplace(0, first);
  while (!waiting.empty()) {
    stop_if_cancelled();
    const Entry next = waiting.top();
    waiting.pop();
    const Step here = steps_[next.second];
    if (next.first > here.distance) continue;
    space.for_each_neighbour(next.second, [&](int room) {
      const Point entry = nearest_in(space.rect_of(room), here.entry);
      const double distance = here.distance + length(vec_of(entry - here.entry));
      if (distance >= steps_[room].distance) return;
      steps_[room] = {distance, entry, next.second};
      waiting.emplace(distance, room);
    });
  }
}

Point Routes::exit_towards(int room) const {
  return nearest_in(space_.rect_of(room_before(room)), entry_of(room));
}

std::vector<Point> Routes::way_to(int room, Point goal) const {
  std::vector<Point> way{goal};
  const auto add = [&](Point p) {
    // A corner on a straight line is left out.
    if (way.size() > 1 &&
        distance_to_segment(vec_of(way.back()), vec_of(way[way.size() - 2]), vec_of(p)) < 1e-9)
      way.pop_back();
    if (p != way.back()) way.push_back(p);
  };
  for (; room >= 0; room = room_before(room)) {
    add(entry_of(room));
    if (room_before(room) >= 0) add(exit_towards(room));
  }
  std::ranges::reverse(way);
  return way;
}

}  // namespace hitlens::app
