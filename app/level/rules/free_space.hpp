// Every position at which an actor fits in a level.
#pragma once

#include "base/progress.hpp"
#include "level/level_mask.hpp"

namespace hitlens::app {

/// The positions of an actor's top-left corner, as rectangles that are called rooms here. Rows that are alike
/// share their rooms, so the cost follows the level's outline and not its area. A region is rooms that
/// connect by their edges.
class FreeSpace {
 public:
  /// Only `positions` are tried.
  FreeSpace(const LevelMask& solid, const Mask& actor, Rect positions, Progress& progress);

  [[nodiscard]] Rect positions() const { return positions_; }
  [[nodiscard]] int room_count() const { return static_cast<int>(rooms_.size()); }
  [[nodiscard]] Rect rect_of(int room) const;
  [[nodiscard]] int region_of(int room) const { return rooms_[room].region; }
  [[nodiscard]] std::optional<int> room_at(Point position) const;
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
    for (const int band : {own.band - 1, own.band + 1}) {
      if (band >= 0 && band < std::ssize(bands_)) for_each_in_band(bands_[band], own.left, own.right, visit);
    }
  }

 private:
  struct Room {
    int left = 0;
    int right = 0;  ///< One past the last position.
    int band = 0;
    int region = -1;
  };
  /// Rows that have the same rooms.
  struct Band {
    int top = 0;
    int bottom = 0;
    int first = 0;  ///< In `rooms_`.
    int end = 0;
  };
  using Runs = std::vector<std::pair<int, int>>;

  template <class Visit>
  void for_each_in_band(const Band& band, int left, int right, Visit& visit) const {
    const auto end = rooms_.begin() + band.end;
    auto room = std::ranges::upper_bound(rooms_.begin() + band.first, end, left, {}, &Room::right);
    for (; room != end && room->left < right; ++room) visit(static_cast<int>(room - rooms_.begin()));
  }
  /// Adds the rows down to `bottom`, in each of which these runs are blocked.
  void add_rows(int bottom, const Runs& blocked);
  void find_regions();

  Rect positions_;
  std::vector<Band> bands_;
  std::vector<Room> rooms_;
};

/// Short ways from one position to all the rooms of its region. They ignore gravity.
class Routes {
 public:
  /// `start` must be free. `space` must outlive this.
  Routes(const FreeSpace& space, Point start);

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
