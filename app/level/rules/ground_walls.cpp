// Invisible walls in a map that is drawn all over, such as one that is seen from above. There is art
// everywhere, so what gives a wall away is that it looks like the cells which are nearly always free.
#include <hitlens/overlap.hpp>
#include <unordered_map>

#include "base/key.hpp"
#include "base/limits.hpp"
#include "level/roles/role_guess.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

/// A level cut into the cells of one layer, each with how it looks and how much of it is solid.
class GroundGrid {
 public:
  GroundGrid(const LevelCase& job, const LevelLayer& layer) : job_(job), tile_(layer.grid.tile) {
    const Rect map = job.level().bounds;
    corner_ = layer.offset + Point{floor_div(map.x - layer.offset.x, tile_.x) * tile_.x,
                                   floor_div(map.y - layer.offset.y, tile_.y) * tile_.y};
    size_ = {0, 0, (map.x + map.w - corner_.x) / tile_.x, (map.y + map.h - corner_.y) / tile_.y};
    if (area_of(size_) > limits::level_tiles || std::max(tile_.x, tile_.y) > 512) size_ = {};
    cells_.resize(static_cast<std::size_t>(area_of(size_)));
    for (const LevelLayer& other : job.level().layers) add_layer(other);
    measure_walls();
    for_each_cell(size_, [&](Point cell) {
      const Cell& own = at(cell);
      if (own.look != 0 && own.fill != Fill::part)
        ++(own.fill == Fill::free ? uses_[own.look].free : uses_[own.look].solid);
    });
  }

  /// The patches of wall that look like open ground. Each has cells that share edges.
  [[nodiscard]] std::vector<std::vector<Point>> patches() {
    std::vector<std::vector<Point>> found;
    for_each_cell(size_, [&](Point first) {
      std::vector<Point> patch;
      const auto take = [&](Point cell) {
        if (size_.contains(cell) && looks_open(cell) && !std::exchange(at(cell).is_taken, true))
          patch.push_back(cell);
      };
      take(first);
      for (std::size_t done = 0; done < patch.size();) {
        const Point cell = patch[done++];
        for (const Point step : steps) take(cell + step);
      }
      if (!patch.empty()) found.push_back(std::move(patch));
    });
    return found;
  }

  /// Designers close off the map's rim, and whole stretches, on purpose. A slip is small, and stands in the
  /// open.
  [[nodiscard]] bool is_slip(const std::vector<Point>& patch) {
    constexpr std::size_t most_cells = 4;
    if (patch.size() > most_cells) return false;
    int free_sides = 0;
    int other_sides = 0;
    for (const Point cell : patch) {
      if (!inflated(size_, -1).contains(cell) || at(cell).has_object) return false;
      for (const Point step : steps) {
        const bool is_open =
            at(cell + step).fill != Fill::solid && job_.may_touch(inflated(box_of(cell + step), -2));
        if (std::ranges::count(patch, cell + step) == 0) ++(is_open ? free_sides : other_sides);
      }
    }
    return free_sides >= 3 * other_sides;
  }

  [[nodiscard]] Rect box_of(Point cell) const {
    return {corner_.x + cell.x * tile_.x, corner_.y + cell.y * tile_.y, tile_.x, tile_.y};
  }

 private:
  enum class Fill : std::uint8_t { free, part, solid };
  struct Cell {
    std::uint64_t look = 0;  ///< The same for cells that show the same art. 0 for none.
    Fill fill = Fill::free;
    bool has_object = false;  ///< The game may draw something there.
    bool is_taken = false;
  };
  struct Uses {
    int free = 0;
    int solid = 0;
  };
  static constexpr std::array<Point, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

  Cell& at(Point cell) { return cells_[static_cast<std::size_t>(cell.y) * size_.w + cell.x]; }

  template <class Visit>
  static void for_each_cell(Rect cells, Visit visit) {
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) visit(Point{x, y});
    }
  }

  [[nodiscard]] Rect cells_under(Rect box) const {
    const auto cell_at = [&](Point pixel) {
      return pixel_rect({floor_div(pixel.x - corner_.x, tile_.x), floor_div(pixel.y - corner_.y, tile_.y)});
    };
    return box.empty() ? Rect{}
                       : intersection(size_, united(cell_at(box.origin()),
                                                    cell_at(box.origin() + Point{box.w - 1, box.h - 1})));
  }

  void add_layer(const LevelLayer& layer) {
    const bool is_seen = layer.shown && !layer.has_no_fixed_place && !is_marker_layer(job_.level(), layer);
    for (const Placed& one : layer.placed) {
      stop_if_cancelled();
      const Stamp& stamp = layer.stamps[one.stamp];
      const StampRole& own = job_.roles().of(layer, one.stamp);
      if (!stamp.id.empty() && (own.role != LevelRole::solid || own.may_not_stop)) {
        // A zone over a large part of the map draws nothing.
        const Rect cells = cells_under(stamp.box.moved(one.at));
        if (area_of(cells) <= 16) for_each_cell(cells, [&](Point cell) { at(cell).has_object = true; });
      }
      if (!is_seen || !stamp.image) continue;
      for_each_cell(cells_under(stamp.art_box.moved(one.at)), [&](Point cell) {
        const Point from = box_of(cell).origin() - one.at;
        at(cell).look = key_of(at(cell).look, reinterpret_cast<std::uintptr_t>(stamp.image.get()),
                               stamp.part.x, stamp.part.y, from.x, from.y);
      });
    }
  }

  void measure_walls() {
    job_.audit.solid->for_each_block(
        swept_by(box_of({}), {0, 0, (size_.w - 1) * tile_.x + 1, (size_.h - 1) * tile_.y + 1}), 1024, 0,
        [&](Rect block) {
          const Rect cells = cells_under(block);
          const Rect area =
              united(box_of(cells.origin()), box_of(cells.origin() + Point{cells.w - 1, cells.h - 1}));
          const Mask solid = job_.audit.solid->window(area);
          const Mask whole(tile_.x, tile_.y, true);
          for_each_cell(cells, [&](Point cell) {
            const std::int64_t count = overlap_area(solid, whole, box_of(cell).origin() - area.origin());
            at(cell).fill = 4 * count >= 3 * whole.count() ? Fill::solid
                            : 4 * count <= whole.count()   ? Fill::free
                                                           : Fill::part;
          });
        });
  }

  [[nodiscard]] bool looks_open(Point cell) {
    constexpr int least_free = 8;  // Fewer say little about a look.
    const Cell& own = at(cell);
    if (own.fill != Fill::solid || own.look == 0) return false;
    const Uses uses = uses_.at(own.look);
    return uses.free >= least_free && uses.free >= 9 * uses.solid;
  }

  const LevelCase& job_;
  Point tile_;
  Point corner_;
  Rect size_;  ///< In cells.
  std::vector<Cell> cells_;
  std::unordered_map<std::uint64_t, Uses> uses_;
};

}  // namespace

std::vector<std::vector<FindingPlace>> walls_on_ground(
    const LevelCase& job, const std::function<bool(const LevelThing&)>& lacks_art) {
  const std::vector<LevelLayer>& layers = job.level().layers;
  const auto has_bare_wall = [&](const LevelLayer& layer) {
    return std::ranges::any_of(layer.placed, [&](const Placed& one) {
      return job.roles().of(layer, one.stamp).role == LevelRole::solid && lacks_art({&layer, &one});
    });
  };
  const auto ground = std::ranges::find_if(layers, [](const LevelLayer& layer) {
    return layer.has_cells() && layer.shown && !layer.has_no_fixed_place && !layer.placed.empty();
  });
  if (ground == layers.end() || ground->grid.kind != MapGrid::Kind::orthogonal ||
      std::ranges::none_of(layers, has_bare_wall))
    return {};
  GroundGrid grid(job, *ground);
  std::vector<std::vector<FindingPlace>> found;
  for (const std::vector<Point>& patch : grid.patches()) {
    if (!grid.is_slip(patch)) continue;
    Rect around;
    for (const Point cell : patch)
      around = united(around, inflated(grid.box_of(cell), job.level().tile_size / 2));
    std::vector<FindingPlace> places;
    for (const Point cell : patch) {
      const auto wall = job.walls.piece_at(pixel_at(centre_of(grid.box_of(cell))));
      // A box that goes on over other cells was drawn around something.
      if (wall && lacks_art(*wall) && united(around, wall->area()) == around)
        places.push_back({grid.box_of(cell), *wall});
    }
    if (!places.empty()) found.push_back(std::move(places));
  }
  return found;
}

}  // namespace hitlens::app
