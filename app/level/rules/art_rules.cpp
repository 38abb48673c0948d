// The rules that hold a level's collision against its art: invisible-wall and uncovered-art.
#include <fmt/core.h>

#include "base/rects.hpp"
#include "base/text.hpp"
#include "level/level_queries.hpp"
#include "level/rules/level_rules.hpp"

namespace hitlens::app {
namespace {

using LevelPiece = LevelMask::Piece;

bool is_shown_and_solid(const Level& level, const Solids& solids, const LevelLayer& layer) {
  return layer.shown && solids.layers[&layer - level.layers.data()].part != LayerSolidity::Part::none;
}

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

/// Finds the collision's edges that are far from `art`. Collision that is `coarse`, such as a whole cell,
/// gets twice the tolerance.
class BareEdges {
 public:
  BareEdges(const LevelAudit& audit, const LevelMask& art, bool coarse)
      : audit_(audit),
        art_(art),
        tolerance_(std::max(3, audit.level().tile_size / (coarse ? 2 : 4))),
        least_length_(audit.level().tile_size * (coarse ? 3 : 2) / 4) {}

  /// Adds a place for each piece that is `judged` and has enough of them.
  void find(const std::function<bool(const LevelPiece&)>& judged, Causes& causes, Progress& progress) {
    const Rect map = audit_.level().bounds;
    audit_.solid->for_each_block(map, 512, 0, [&](Rect block) {
      progress.report(block.y - map.y, map.h);
      std::optional<Mask> bare;
      audit_.solid->for_each_piece(block, [&](const LevelPiece& piece) {
        if (!judged(piece)) return;
        if (!bare) bare = bare_pixels(block);
        take_pixels(piece, *bare, block);
      });
    });
    for (const auto& [order, edge] : edges_) {
      if (edge.length < least_length_) continue;
      const Rect at = edge.piece.layer->has_cells()
                          ? pixel_bounds(*edge.piece.shapes).moved(edge.piece.placed->at)
                          : edge.box;
      PlaceGroup& finding = causes.add(&rule::invisible_wall, 0, {at, edge.piece});
      constexpr std::size_t most_measured = 16;  // The places of one tile are much alike.
      if (finding.places.size() <= most_measured) finding.size = std::max(finding.size, depth_of(edge));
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

  /// The solid pixels of a block that have a free neighbour in the map, and no art near.
  [[nodiscard]] Mask bare_pixels(Rect block) const {
    Mask bare = audit_.solid->window(block);
    const Rect around = intersection(inflated(block, 1), audit_.level().bounds);
    Mask free = audit_.solid->window(around);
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
    const Mask own =
        overlap_mask(audit_.solid->window(piece, area), bare, block.origin() - area.origin()).mask;
    const Rect tight = own.bounds();
    for (int y = tight.y; y < tight.y + tight.h; ++y) {
      for (int x = tight.x; x < tight.x + tight.w; ++x) {
        const Point pixel = area.origin() + Point{x, y};
        if (!own.get({x, y}) || (audit_.reachable && !audit_.reachable->touches(pixel))) continue;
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

  const LevelAudit& audit_;
  const LevelMask& art_;
  int tolerance_;
  int least_length_;
  std::map<std::pair<const LevelLayer*, const Placed*>, Edge>
      edges_;  ///< Both point into lists, so this is the file's order.
};

}  // namespace

std::vector<PlaceGroup> find_invisible_walls(const LevelAudit& audit,
                                             const std::shared_ptr<const Level>& level, const Solids& solids,
                                             Progress& progress) {
  std::set<const LevelLayer*> with_art;
  for (const LevelLayer& layer : level->layers) {
    if (is_shown_and_solid(*level, solids, layer) &&
        std::ranges::any_of(layer.stamps, [](const Stamp& stamp) { return stamp.image != nullptr; }))
      with_art.insert(&layer);
  }
  // A backdrop would hide every fault, so a wall is held against the solid layers' art alone. But collision
  // that has no art of its own, such as a rectangle or a hidden layer, is meant to lie over the other
  // layers'.
  const auto has_own_art = [&](const LevelPiece& piece) {
    return with_art.contains(piece.layer) && (piece.layer->has_cells() || piece.stamp().image);
  };
  // A lamp post blocks the whole cell that it stands in, and a prop its box. So those get a wider tolerance,
  // which a blank tile does not.
  std::unordered_map<const Stamp*, bool> drawn;
  const auto is_coarse = [&](const LevelPiece& piece) {
    if (piece.layer->has_cells() ? piece.shapes != &piece.stamp().whole : !piece.stamp().image) return false;
    const auto [known, is_new] = drawn.try_emplace(&piece.stamp());
    if (is_new)
      known->second = !has_own_art(piece) || piece.stamp().value > 0 || has_visible_pixel(piece.stamp());
    return known->second;
  };
  Causes causes;
  for (const bool own : {true, false}) {
    const LevelMask art(
        level,
        [&](const LevelLayer& layer) {
          return own ? with_art.contains(&layer) : layer.shown && !layer.has_no_fixed_place;
        },
        visible_alpha, LevelMask::Opacity::full);
    if (art.bounds().empty()) continue;  // A level that is not drawn yet.
    for (const bool coarse : {false, true}) {
      const auto judged = [&](const LevelPiece& piece) {
        return has_own_art(piece) == own && is_coarse(piece) == coarse &&
               piece.stamp().fill != missing_tile_fill && !is_border_wall(*level, piece);
      };
      BareEdges(audit, art, coarse).find(judged, causes, progress);
    }
  }
  std::vector<PlaceGroup> findings = std::move(causes).finish();
  for (PlaceGroup& finding : findings)
    finding.problem = fmt::format("an invisible wall {}{} px deep",
                                  finding.size < BareEdges::farthest ? "" : "at least ", finding.size);
  return findings;
}

std::vector<PlaceGroup> find_uncovered_art(const LevelAudit& audit, const std::shared_ptr<const Level>& level,
                                           const Solids& solids) {
  const LevelMask art(
      level, [&](const LevelLayer& layer) { return is_shown_and_solid(*level, solids, layer); }, 1,
      LevelMask::Opacity::full);
  Causes causes;
  art.for_each_piece(art.bounds(), [&](const LevelPiece& piece) {
    stop_if_cancelled();
    // A tile that has a shape is as its designer fitted it.
    if (solids.pixel_sources[piece.layer - level->layers.data()][piece.placed->stamp] != PixelSource::none)
      return;
    const Rect box = intersection(piece.stamp().art_box.moved(piece.placed->at), art.bounds());
    const Rect area = intersection(box, {box.x, box.y, Mask::max_side, Mask::max_side});
    Mask uncovered = art.window(piece, area);
    uncovered.erase(audit.solid->window(area), {});
    if (uncovered.count() > 0)
      causes.add(&rule::uncovered_art, 0, {uncovered.bounds().moved(area.origin()), piece}).size +=
          static_cast<double>(uncovered.count());
  });
  std::vector<PlaceGroup> findings = std::move(causes).finish();
  for (PlaceGroup& finding : findings)
    finding.problem = counted(std::llround(finding.size), "pixel") + " of art without collision";
  return findings;
}

}  // namespace hitlens::app
