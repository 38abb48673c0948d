// The rule invisible-wall. Nearly every game has unseen barriers on purpose, and boxes that are a little too
// large. So only what looks like a slip is a warning, and the rest are notes.
#include <fmt/core.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/level_queries.hpp"
#include "level/roles/role_guess.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

using LevelPiece = LevelMask::Piece;

constexpr int visible_alpha = 128;

bool has_visible_pixel(const Stamp& stamp) {
  const Rect part = stamp.image ? stamp.part : Rect{};
  for (int y = part.y; y < part.y + part.h; ++y) {
    for (int x = part.x; x < part.x + part.w; ++x) {
      if (stamp.image->at(x, y).a >= visible_alpha) return true;
    }
  }
  return false;
}

/// A plain shape along the map's border is there to keep the player in, and is invisible on purpose.
bool is_border_wall(const Level& level, const LevelPiece& piece) {
  const Rect box = piece.layer->box_of(*piece.placed);
  const Rect map = level.bounds;
  const bool is_side =
      box.h >= map.h / 2 && (box.x <= map.x || box.x + box.w >= map.x + map.w) && box.h > box.w;
  const bool is_lid =
      box.w >= map.w / 2 && (box.y <= map.y || box.y + box.h >= map.y + map.h) && box.w > box.h;
  return !piece.layer->has_cells() && !piece.stamp().image && (is_side || is_lid);
}

/// A wall that the player can touch where no art shows.
struct BareWall {
  FindingPlace place;
  double depth = 0;  ///< From its edge to the nearest art. 0 when it was not measured.
  bool may_be_slip = false;
  bool is_blank_tile = false;  ///< It lies among the art, and has none.
};

/// Finds the collision's edges that are far from `art`. Collision that is `coarse`, such as a whole cell,
/// gets twice the tolerance.
class BareEdges {
 public:
  BareEdges(const LevelCase& job, const LevelMask& art, bool coarse)
      : job_(job),
        art_(art),
        tolerance_(std::max(3, job.level().tile_size / (coarse ? 2 : 4))),
        least_length_(job.level().tile_size * (coarse ? 3 : 2) / 4) {}

  /// Adds each piece that is `judged` and has enough of them.
  void find(const std::function<bool(const LevelPiece&)>& judged, bool has_own_art,
            std::vector<BareWall>& walls) {
    const Rect map = job_.level().bounds;
    job_.walls.for_each_block(map, 512, 0, [&](Rect block) {
      job_.progress.report(block.y - map.y, map.h);
      std::optional<Mask> bare;
      job_.walls.for_each_piece(block, [&](const LevelPiece& piece) {
        if (!judged(piece)) return;
        if (!bare) bare = bare_pixels(block);
        take_pixels(piece, *bare, block);
      });
    });
    std::unordered_map<const Stamp*, int> measured;
    for (const auto& [order, edge] : edges_) {
      if (edge.length < least_length_) continue;
      const bool is_cell = edge.piece.layer->has_cells();
      const Rect whole = pixel_bounds(*edge.piece.cover->shapes).moved(edge.piece.placed->at);
      constexpr int most_measured = 16;  // The places of one tile are much alike.
      const double depth = ++measured[&edge.piece.stamp()] <= most_measured ? depth_of(edge) : 0;
      const bool is_bare =
          is_cell ? !has_art_in(whole) : depth >= job_.level().tile_size || !has_art_in(whole);
      const Rect at = is_cell ? whole : edge.box;
      walls.push_back(
          {{at, edge.piece}, depth, is_bare && (has_own_art || !fences_ground(at)), has_own_art && is_cell});
    }
  }

  /// Art is looked for this far from a wall.
  static constexpr int farthest = 256;

 private:
  struct Edge {
    LevelPiece piece;
    int length = 0;
    Rect box;
    Point first;
    Point last;
  };

  /// A large piece is judged by its middle.
  static Rect workable(Rect box) {
    return intersection(box, inflated(pixel_rect(pixel_at(centre_of(box))), 1024));
  }

  /// A neighbour's fringe of grass does not count.
  [[nodiscard]] bool has_art_in(Rect box) const {
    return 20 * art_.window(workable(box)).count() > area_of(workable(box));
  }

  /// Seen from above, the void around a room is kept off by walls that lie beside its floor.
  [[nodiscard]] bool fences_ground(Rect box) const {
    const Rect around = inflated(workable(box), 2);
    Mask ground = art_.window(around);
    ground.erase(job_.audit.solid->window(around), {});
    return ground.count() >= 2 * std::int64_t{job_.level().tile_size};
  }

  /// The solid pixels of a block that have a free neighbour in the map, and no art near.
  [[nodiscard]] Mask bare_pixels(Rect block) const {
    Mask bare = job_.walls.window(block);
    const Rect around = intersection(inflated(block, 1), job_.level().bounds);
    Mask free = job_.walls.window(around);
    free.invert();
    Mask inner = bare;
    for (const Point step : {Point{1, 0}, {-1, 0}, {0, 1}, {0, -1}})
      inner.erase(free, around.origin() - block.origin() + step);
    bare.erase(inner, {});
    if (bare.count() == 0) return bare;
    const int range = std::min(tolerance_, farthest);
    const Mask art = art_.window(inflated(block, range));
    // A few shifted copies clear nearly every block, and cost far less than growing the art.
    const int slant = range * 7 / 10;
    for (const Point step : {Point{0, 0},
                             {range, 0},
                             {-range, 0},
                             {0, range},
                             {0, -range},
                             {slant, slant},
                             {slant, -slant},
                             {-slant, slant},
                             {-slant, -slant}})
      bare.erase(art, step - Point{range, range});
    if (bare.count() > 0) bare.erase(grown(art, range), {-2 * range, -2 * range});
    return bare;
  }

  void take_pixels(const LevelPiece& piece, const Mask& bare, Rect block) {
    const Rect area = intersection(piece.layer->box_of(*piece.placed), block);
    if (!overlaps(bare, area.moved(-block.origin()))) return;
    const Mask own = overlap_mask(job_.walls.window(piece, area), bare, block.origin() - area.origin()).mask;
    const Rect tight = own.bounds();
    for (int y = tight.y; y < tight.y + tight.h; ++y) {
      for (int x = tight.x; x < tight.x + tight.w; ++x) {
        const Point pixel = area.origin() + Point{x, y};
        if (!own.get({x, y}) || !job_.may_touch(pixel_rect(pixel))) continue;
        Edge& edge = edges_.try_emplace({piece.layer, piece.placed}, Edge{piece, 0, {}, pixel}).first->second;
        edge = {piece, edge.length + 1, united(edge.box, pixel_rect(pixel)), edge.first, pixel};
      }
    }
  }

  [[nodiscard]] double depth_of(const Edge& edge) const {
    double depth = 0;
    for (const Point pixel : {edge.first, edge.last}) {
      const auto nearest = gap(Mask(1, 1, true), pixel, art_, farthest);
      depth = std::max(depth, nearest ? std::round(length(vec_of(nearest->pixel_b - pixel))) : farthest);
    }
    return std::min<double>(depth, farthest);
  }

  const LevelCase& job_;
  const LevelMask& art_;
  int tolerance_;
  int least_length_;
  std::map<std::pair<const LevelLayer*, const Placed*>, Edge>
      edges_;  ///< Both point into lists, so this is the file's order.
};

/// A map that is only a tile or two thick has no rim to speak of.
bool is_at_rim(const Level& level, Rect box) {
  const Rect map = level.bounds;
  const int near = level.tile_size / 2;
  const auto along = [&](int first, int length, int map_first, int map_length) {
    return map_length > 2 * level.tile_size &&
           (first < map_first + near || first + length > map_first + map_length - near);
  };
  return along(box.x, box.w, map.x, map.w) || along(box.y, box.h, map.y, map.h);
}

/// Walls that touch are one patch. One that reaches the map's rim is there to keep the player in. Gives how
/// many others there are.
int rule_out_barriers(const Level& level, std::vector<BareWall>& walls) {
  std::vector<BoxTree::Item> boxes;
  for (int i = 0; i < std::ssize(walls); ++i) {
    if (walls[i].may_be_slip) boxes.push_back({walls[i].place.at, i});
  }
  const BoxTree tree(boxes);
  std::vector<bool> taken(walls.size());
  int patches = 0;
  for (const BoxTree::Item& first : boxes) {
    std::vector<int> patch;
    const auto take = [&](int wall) {
      if (!taken[wall]) patch.push_back(wall);
      taken[wall] = true;
    };
    take(first.value);
    for (std::size_t done = 0; done < patch.size();)
      tree.query(inflated(walls[patch[done++]].place.at, 1), take);
    const auto at_rim = [&](int wall) { return is_at_rim(level, walls[wall].place.at); };
    const bool is_barrier = std::ranges::any_of(patch, at_rim);
    for (const int wall : patch) walls[wall].may_be_slip = !is_barrier;
    patches += !patch.empty() && !is_barrier ? 1 : 0;
  }
  return patches;
}

/// The layers that collision with no art of its own is held against. A picture may be the whole level's art.
/// But where nearly every wall has a tile on it, the pictures behind those tiles are the sky.
std::set<const LevelLayer*> layers_that_show_walls(const LevelCase& job) {
  const Level& level = job.level();
  std::set<const LevelLayer*> shown;
  std::vector<const LevelLayer*> behind;
  std::vector<const LevelLayer*> tiled;
  for (const LevelLayer& layer : level.layers) {
    if (!layer.shown || layer.has_no_fixed_place || is_marker_layer(level, layer)) continue;
    shown.insert(&layer);
    if (layer.has_cells() && !layer.placed.empty()) tiled.push_back(&layer);
    if (layer.kind == LevelLayer::Kind::image && tiled.empty()) behind.push_back(&layer);
  }
  if (behind.empty()) return shown;
  std::int64_t walls = 0;
  std::int64_t bare = 0;
  job.walls.for_each_piece(level.bounds, [&](const LevelPiece& piece) {
    const auto has_tile = [&](const LevelLayer* layer) {
      return layer->any_in(piece.area(), [&](const Placed& one) {
        return layer->stamps[one.stamp].image && intersects(layer->box_of(one), piece.area());
      });
    };
    ++walls;
    bare += std::ranges::any_of(tiled, has_tile) ? 0 : 1;
  });
  for (const LevelLayer* layer : behind) {
    if (5 * bare <= walls) shown.erase(layer);
  }
  return shown;
}

std::vector<PlaceGroup> findings_of(const std::vector<BareWall>& walls, int patches) {
  constexpr int most_slips = 3;  // More in one level are its style, or things that the game draws by itself.
  // Many kinds of blank tile are the empty corners of props that were stamped as rectangles.
  std::set<const Stamp*> blanks;
  for (const BareWall& wall : walls) {
    if (wall.may_be_slip && wall.is_blank_tile) blanks.insert(&wall.place.piece.stamp());
  }
  std::vector<PlaceGroup> findings;
  for (const bool are_slips : {true, false}) {
    Causes causes;
    for (const BareWall& wall : walls) {
      if ((wall.may_be_slip && (wall.is_blank_tile ? std::ssize(blanks) : patches) <= most_slips) !=
          are_slips)
        continue;
      PlaceGroup& finding = causes.add(&rule::invisible_wall, 0, wall.place);
      finding.size = std::max(finding.size, wall.depth);
      finding.is_note = !are_slips;
      // A marker tile says nothing of why it was put there.
      finding.is_shared = finding.is_shared && (wall.is_blank_tile || !are_slips);
    }
    std::ranges::move(std::move(causes).finish(), std::back_inserter(findings));
  }
  for (PlaceGroup& finding : findings) {
    finding.problem = finding.size == 0
                          ? "an invisible wall on open ground"
                          : fmt::format("an invisible wall {}{} px deep",
                                        finding.size < BareEdges::farthest ? "" : "at least ", finding.size);
  }
  return findings;
}

}  // namespace

std::vector<PlaceGroup> find_invisible_walls(const LevelCase& job) {
  const std::shared_ptr<const Level>& level = job.roles().shared_level();
  std::set<const LevelLayer*> with_art;
  for (const LevelLayer& layer : level->layers) {
    if (is_shown_and_solid(job.roles(), layer) &&
        std::ranges::any_of(layer.stamps, [](const Stamp& stamp) { return stamp.image != nullptr; }))
      with_art.insert(&layer);
  }
  // A backdrop would hide every fault, so a wall is held against the solid layers' art alone. But collision
  // that has no art of its own, such as a rectangle or a hidden layer, is meant to lie over the other
  // layers'.
  const auto has_own_art = [&](const LevelThing& piece) {
    return with_art.contains(piece.layer) && (piece.layer->has_cells() || piece.stamp().image);
  };
  // A lamp post blocks the whole cell that it stands in, and a prop its box. So those get a wider tolerance,
  // which a blank tile does not.
  std::unordered_map<const Stamp*, bool> drawn;
  const auto is_coarse = [&](const LevelPiece& piece) {
    if (piece.layer->has_cells() ? !piece.stamp().shapes.empty() : !piece.stamp().image) return false;
    const auto [known, is_new] = drawn.try_emplace(&piece.stamp());
    if (is_new)
      known->second = !has_own_art(piece) || piece.stamp().value > 0 || has_visible_pixel(piece.stamp());
    return known->second;
  };
  const std::set<const LevelLayer*> shown = layers_that_show_walls(job);
  std::vector<BareWall> walls;
  for (const bool own : {true, false}) {
    const LevelMask art(
        level, [&](const LevelLayer& layer) { return (own ? with_art : shown).contains(&layer); },
        visible_alpha, LevelMask::Opacity::full);
    if (art.bounds().empty()) continue;  // A level that is not drawn yet.
    for (const bool coarse : {false, true}) {
      const auto judged = [&](const LevelPiece& piece) {
        return has_own_art(piece) == own && is_coarse(piece) == coarse &&
               piece.stamp().fill != missing_tile_fill && !piece.stamp().is_drawn_by_game &&
               !is_border_wall(*level, piece);
      };
      BareEdges(job, art, coarse).find(judged, own, walls);
    }
  }
  int patches = rule_out_barriers(*level, walls);
  const auto lacks_art = [&](const LevelThing& piece) {
    return !has_own_art(piece) && !piece.stamp().is_drawn_by_game;
  };
  for (const std::vector<FindingPlace>& patch : walls_on_ground(job, lacks_art)) {
    ++patches;
    for (const FindingPlace& place : patch) walls.push_back({place, 0, true});
  }
  return findings_of(walls, patches);
}

}  // namespace hitlens::app
