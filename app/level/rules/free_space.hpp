// Every position at which an actor fits in a level.
#pragma once

#include <map>

#include "base/progress.hpp"
#include "level/level_mask.hpp"

namespace hitlens::app {

/// What stops only a fall.
struct Platforms {
  const LevelMask* one_way = nullptr;  ///< Null for none.
  const LevelMask* ladders = nullptr;  ///< They lead down through a platform.
};
/// The lowest row of an actor's pixels, which is what lands on a platform.
PlacedMask feet_of(const Mask& actor);
/// From the row under the feet down, where a ladder lets the actor through a platform. A ladder may end just
/// under its platform, so it is a tile long.
Mask ladder_reach(const Mask& actor, const Level& level);

/// The positions of an actor's top-left corner, as rectangles that are called rooms here. Rows that are alike
/// share their rooms, so the cost follows the level's outline and not its area. A region is rooms that
/// connect by their edges.
class FreeSpace {
 public:
  /// Only `positions` are tried.
  FreeSpace(const LevelMask& solid, const Mask& actor, Rect positions, Progress& progress,
            Platforms platforms = {});

  [[nodiscard]] Rect positions() const { return positions_; }
  [[nodiscard]] int room_count() const { return static_cast<int>(rooms_.size()); }
  [[nodiscard]] Rect rect_of(int room) const;
  [[nodiscard]] int region_of(int room) const { return rooms_[room].region; }
  [[nodiscard]] std::optional<int> room_at(Point position) const;
  /// The free position that is nearest to one, if any lies within `range` along both axes.
  [[nodiscard]] std::optional<Point> nearest_to(Point position, int range) const;
  /// For each room, whether the actor gets there from any of the positions, which must be free.
  [[nodiscard]] std::vector<bool> reached_from(const std::vector<Point>& starts) const;
  /// Visits the rooms that meet an area.
  template <class Visit>
  void for_each_room(Rect area, Visit visit) const {
    auto band = std::ranges::upper_bound(bands_, area.y, {}, &Band::bottom);
    for (; band != bands_.end() && band->top < area.y + area.h; ++band)
      for_each_in_band(*band, area.x, area.x + area.w, visit);
  }
  /// Visits those above and below a room that share an edge with it.
  template <class Visit>
  void for_each_neighbour(int room, Visit visit) const {
    const Room own = rooms_[room];
    for (const auto& [band, first] : {std::pair{own.band - 1, own.above}, {own.band + 1, own.below}}) {
      for (int next = first;
           next < room_count() && rooms_[next].band == band && rooms_[next].left < own.right; ++next)
        visit(next);
    }
  }
  /// Calls `visit(neighbour, entries)` for each way that no platform closes, with the positions where it
  /// comes in.
  template <class Visit>
  void for_each_way_from(int room, Visit visit) const {
    const Room own = rooms_[room];
    for_each_neighbour(room, [&](int next) {
      const Band& band = bands_[rooms_[next].band];
      const bool is_down = rooms_[next].band > own.band;
      int left = std::max(own.left, rooms_[next].left);
      const int right = std::min(own.right, rooms_[next].right);
      const auto open_up_to = [&](int end) {
        if (end > left) visit(next, Rect{left, is_down ? band.top : band.bottom - 1, end - left, 1});
      };
      if (const Runs* floor = is_down ? bands_[own.band].floor : nullptr) {
        auto run = std::ranges::upper_bound(*floor, left, {}, &Runs::value_type::second);
        for (; run != floor->end() && run->first < right; left = run++->second) open_up_to(run->first);
      }
      open_up_to(right);
    });
  }

 private:
  using Runs = std::vector<std::pair<int, int>>;
  struct Room {
    int left = 0;
    int right = 0;  ///< One past the last position.
    int band = 0;
    int region = -1;
    /// In the bands above and below, the first room that does not end before this one begins.
    int above = 0;
    int below = 0;
  };
  /// Rows that have the same rooms.
  struct Band {
    int top = 0;
    int bottom = 0;
    int first = 0;  ///< In `rooms_`.
    int end = 0;
    const Runs* floor = nullptr;  ///< Where the actor stands on a platform in them.
  };

  template <class Visit>
  void for_each_in_band(const Band& band, int left, int right, Visit& visit) const {
    const auto end = rooms_.begin() + band.end;
    auto room = std::ranges::upper_bound(rooms_.begin() + band.first, end, left, {}, &Room::right);
    for (; room != end && room->left < right; ++room) visit(static_cast<int>(room - rooms_.begin()));
  }
  /// Adds the rows down to `bottom`, in each of which these runs are blocked.
  void add_rows(int bottom, const Runs& blocked);
  void add_band(int bottom, const Runs& blocked, const Runs* floor);
  void find_floors(const Mask& actor, Platforms platforms);
  void link_rooms();
  void find_regions();

  Rect positions_;
  std::vector<Band> bands_;
  std::vector<Room> rooms_;
  std::shared_ptr<std::map<int, Runs>> floors_ =
      std::make_shared<std::map<int, Runs>>();  ///< By row. Copies share them.
};

/// Short ways from some positions to all the rooms that they lead to. They ignore gravity.
class Routes {
 public:
  /// `starts` must be free. `space` must outlive this.
  Routes(const FreeSpace& space, const std::vector<Point>& starts);

  /// Infinite for a room that cannot be reached.
  [[nodiscard]] double distance_to(int room) const { return steps_[room].distance; }
  /// The room before it on the way, or -1.
  [[nodiscard]] int room_before(int room) const { return steps_[room].from; }
  /// Where the way comes into a room.
  [[nodiscard]] Point entry_of(int room) const { return steps_[room].entry; }
  /// Where it leaves the room before.
  [[nodiscard]] Point exit_towards(int room) const;
  /// The corners of the way to a position in a room, from the start.
  [[nodiscard]] std::vector<Point> way_to(int room, Point goal) const;

 private:
  struct Step {
    double distance = std::numeric_limits<double>::infinity();
    Point entry;
    int from = -1;
  };

  const FreeSpace& space_;
  std::vector<Step> steps_;
};

}  // namespace hitlens::app
