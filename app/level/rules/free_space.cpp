#include "level/rules/free_space.hpp"

#include <hitlens/contact_runs.hpp>
#include <queue>

#include "base/rects.hpp"
#include "level/level_queries.hpp"

namespace hitlens::app {

PlacedMask feet_of(const Mask& actor) {
  const Rect tight = actor.bounds();
  PlacedMask feet{Mask(actor.width(), 1), {0, tight.y + tight.h - 1}};
  feet.mask.draw(actor, -feet.origin);
  return feet;
}

Mask ladder_reach(const Mask& actor, const Level& level) {
  return {actor.width(), std::min(level.tile_size, 512) + 1, true};
}

FreeSpace::FreeSpace(const LevelMask& solid, const Mask& actor, Rect positions, Progress& progress,
                     Platforms platforms)
    : positions_(positions) {
  if (platforms.one_way != nullptr) find_floors(actor, platforms);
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
  link_rooms();
  find_regions();
}

void FreeSpace::find_floors(const Mask& actor, Platforms platforms) {
  const PlacedMask feet = feet_of(actor);
  const Mask legs = ladder_reach(actor, platforms.one_way->level());
  const Point below = feet.origin + Point{0, 1};
  platforms.one_way->for_each_block(
      positions_.moved(below), position_block_side(feet.mask, 512), actor.width(), [&](Rect block) {
        Mask stands(block.w, block.h);
        for_each_blocked_run(feet.mask, *platforms.one_way, block, [&](int y, int start, int end) {
          stands.draw(Mask(end - start, 1, true), {start, y});
        });
        if (platforms.ladders != nullptr &&
            platforms.ladders->may_have(inflated(block, std::max(legs.width(), legs.height()))))
          for_each_blocked_run(legs, *platforms.ladders, block, [&](int y, int start, int end) {
            stands.erase(Mask(end - start, 1, true), {start, y});
          });
        detail::for_each_contact_run(
            stands, Mask(1, 1, true), {0, 0, block.w, block.h}, [&](int y, int start, int end) {
              (*floors_)[block.y + y - below.y].emplace_back(block.x + start, block.x + end);
            });
      });
}

void FreeSpace::add_rows(int bottom, const Runs& blocked) {
  const int top = bands_.empty() ? positions_.y : bands_.back().bottom;
  for (auto floor = floors_->lower_bound(top); floor != floors_->end() && floor->first < bottom; ++floor) {
    add_band(floor->first, blocked, nullptr);
    add_band(floor->first + 1, blocked, &floor->second);
  }
  add_band(bottom, blocked, nullptr);
}

void FreeSpace::add_band(int bottom, const Runs& blocked, const Runs* floor) {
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
  const Runs* floor_above = bands_.empty() ? nullptr : bands_.back().floor;
  const bool same_floor =
      floor == floor_above || (floor != nullptr && floor_above != nullptr && *floor == *floor_above);
  if (!bands_.empty() && same_floor &&
      std::equal(rooms_.begin() + bands_.back().first, added, added, rooms_.end(), same)) {
    rooms_.resize(first);
    bands_.back().bottom = bottom;
  } else {
    bands_.push_back({top, bottom, first, room_count(), floor});
  }
}

void FreeSpace::link_rooms() {
  const auto link = [&](const Band& own, const Band& other, int Room::*to) {
    int next = other.first;
    for (int room = own.first; room < own.end; ++room) {
      while (next < other.end && rooms_[next].right <= rooms_[room].left) ++next;
      rooms_[room].*to = next;
    }
  };
  for (std::size_t i = 1; i < bands_.size(); ++i) {
    link(bands_[i], bands_[i - 1], &Room::above);
    link(bands_[i - 1], bands_[i], &Room::below);
  }
}

// Union-find, from the top down, which reads the rooms in their order. A region is named after its first
// room.
void FreeSpace::find_regions() {
  const auto first_of = [&](int room) {
    while (rooms_[room].region != room) {
      rooms_[room].region = rooms_[rooms_[room].region].region;
      room = rooms_[room].region;
    }
    return room;
  };
  for (int room = 0; room < room_count(); ++room) {
    stop_if_cancelled();
    rooms_[room].region = room;
    for_each_neighbour(room, [&](int other) {
      if (other > room) return;
      const int own = first_of(room);
      const int theirs = first_of(other);
      rooms_[std::max(own, theirs)].region = std::min(own, theirs);
    });
  }
  for (Room& room : rooms_) room.region = rooms_[room.region].region;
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

std::optional<Point> FreeSpace::nearest_to(Point position, int range) const {
  std::optional<Point> nearest;
  const Rect near = inflated(pixel_rect(position), range);
  for_each_room(near, [&](int room) {
    const Point free = nearest_in(rect_of(room), position);
    if (!nearest || distance_squared(free - position) < distance_squared(*nearest - position)) nearest = free;
  });
  return nearest;
}

std::vector<bool> FreeSpace::reached_from(const std::vector<Point>& starts) const {
  std::vector<bool> reached(rooms_.size());
  std::vector<int> waiting;
  const auto take = [&](int room, Rect /*entries*/) {
    if (!reached[room]) waiting.push_back(room);
    reached[room] = true;
  };
  for (const Point start : starts) take(room_at(start).value(), {});
  while (!waiting.empty()) {
    stop_if_cancelled();
    const int room = waiting.back();
    waiting.pop_back();
    for_each_way_from(room, take);
  }
  return reached;
}

// Dijkstra's search, in which each room is entered at the point nearest to where the one before was.
Routes::Routes(const FreeSpace& space, const std::vector<Point>& starts)
    : space_(space), steps_(space.room_count()) {
  using Entry = std::pair<double, int>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> waiting;
  for (const Point start : starts) {
    const int first = space.room_at(start).value();
    if (steps_[first].distance == 0) continue;
    steps_[first] = {0, start};
    waiting.emplace(0, first);
  }
  while (!waiting.empty()) {
    stop_if_cancelled();
    const Entry next = waiting.top();
    waiting.pop();
    const Step here = steps_[next.second];
    if (next.first > here.distance) continue;
    space.for_each_way_from(next.second, [&](int room, Rect entries) {
      const Point entry = nearest_in(entries, here.entry);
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
