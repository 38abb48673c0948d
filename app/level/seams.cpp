// A lip or a crack depends only on the shapes within a few pixels of it. So the level is cut into small
// windows around the tiles' corners, and the polygon work is done once for each different window. Of a
// polygon with many corners, a window sees only the stretch that is near.
#include "level/seams.hpp"

#include <list>
#include <map>
#include <memory>
#include <numbers>
#include <unordered_map>

#include "art/hitboxes/polygons.hpp"
#include "base/rects.hpp"
#include "level/edge_index.hpp"

namespace hitlens::app {
namespace {

constexpr double lowest_lip = 0.05;  ///< Less is the rounding in an editor's numbers.
constexpr double highest_lip = 2;
constexpr double crack_radius = 0.5005;  ///< Just over half, so that a gap of exactly 1 px closes.
constexpr double seam_slack = 1e-6;
/// How far a shape can change what the closing of cracks gives: polygon_offset() draws a sharp corner out to
/// 20 times the radius, in each of its two steps.
constexpr int closing_range = 21;

/// The unit step to the right of an edge, on the screen. That is where a polygon's inside is.
Vec2 right_of(Vec2 edge) { return Vec2{-edge.y, edge.x} * (1 / length(edge)); }

double degrees_between(Vec2 a, Vec2 b) { return std::atan2(cross(a, b), dot(a, b)) * 180 / std::numbers::pi; }

/// `run` is the least length of the edges on both sides.
bool is_lip(Vec2 before, Vec2 step, Vec2 after, int run) {
  constexpr double most_bend = 60;
  constexpr double least_turn = 37;
  const double in = degrees_between(before, step);
  const double out = degrees_between(step, after);
  return length(step) >= lowest_lip - seam_slack && length(step) <= highest_lip + seam_slack &&
         std::min(length(before), length(after)) >= run - seam_slack &&
         std::abs(degrees_between(before, after)) <= most_bend && in * out < 0 &&
         std::min(std::abs(in), std::abs(out)) >= least_turn;
}

template <class Visit>
void for_each_ring(const Shapes& polygons, Visit visit) {
  for (const Shape& polygon : polygons) {
    visit(polygon.points);
    for (const Ring& hole : polygon.holes) visit(hole);
  }
}

double distance_to_rings(Vec2 point, const Shapes& polygons) {
  double least = 1e9;
  for_each_ring(polygons, [&](const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i)
      least = std::min(least, distance_to_segment(point, ring[i], ring[(i + 1) % ring.size()]));
  });
  return least;
}

/// The width of the rectangle that has a polygon's area and perimeter.
double sliver_width(const Shape& polygon) {
  double area = 0;
  double perimeter = 0;
  for_each_ring({polygon}, [&](const Ring& ring) {
    area += signed_area(ring);
    for (std::size_t i = 0; i < ring.size(); ++i) perimeter += length(ring[(i + 1) % ring.size()] - ring[i]);
  });
  return (perimeter / 2 - std::sqrt(std::max(0.0, perimeter * perimeter / 4 - 4 * area))) / 2;
}

/// A seam from its window's corner, whose sides are places in the window's list of pieces.
struct WindowSeam {
  Seam::Kind kind = Seam::Kind::lip;
  double size = 0;
  Rect at;
  std::size_t first = 0;
  std::size_t second = 0;
  bool buried = false;
  Shapes patch;
  Rect whole;  ///< Around all of a crack, also outside the window.
  Vec2 facing;
  double gap = 0;
};

/// Finds the seams in one window.
class WindowSeams {
 public:
  /// Nothing further than `margin` from the window can make a lip in it.
  WindowSeams(std::vector<Shapes> pieces, Rect window, int lip_run, int margin)
      : pieces_(std::move(pieces)), window_(window), lip_run_(lip_run), margin_(margin) {}

  std::vector<WindowSeam> find() && {
    Shapes all;
    for (const Shapes& piece : pieces_) all.insert(all.end(), piece.begin(), piece.end());
    const Shapes joined = polygon_union(all);
    const Shapes closed = polygon_offset(polygon_offset(joined, crack_radius), -crack_radius);
    Shapes whole = joined;
    for (const Shape& crack : polygon_difference(closed, joined)) {
      if (sliver_width(crack) < seam_slack) continue;  // The rounding of the two offsets.
      if (!intersects(inflated(pixel_bounds({crack}), 1), inflated(window_, margin_))) continue;
      Shapes patch = polygon_intersection(polygon_offset({crack}, 0.25), closed);
      whole.insert(whole.end(), patch.begin(), patch.end());
      // The offsets' rounding leaves hairs on it along slanted edges, which would spoil its figures.
      const Shapes clean = polygon_union(without_straight_corners({crack}));
      add_crack(clean.size() == 1 ? clean[0] : crack, closed, std::move(patch));
    }
    const Shapes outlines =
        without_straight_corners(whole.size() > joined.size() ? polygon_union(whole) : joined);
    for_each_ring(outlines, [&](const Ring& ring) { add_lips(ring); });
    add_lips_across_gaps(outlines);
    for (auto& [seam, mouths] : mouths_) {
      found_[seam].buried =
          std::ranges::none_of(mouths, [&](Vec2 mouth) { return is_in_surface(mouth, outlines); });
    }
    return std::move(found_);
  }

 private:
  /// The topmost piece that holds a point, else the nearest.
  [[nodiscard]] std::size_t nearest_piece(Vec2 point) const {
    std::pair best{std::numeric_limits<double>::infinity(), std::size_t{0}};
    for (std::size_t i = 0; i < pieces_.size(); ++i) {
      const bool holds =
          std::ranges::any_of(pieces_[i], [&](const Shape& shape) { return shape.contains(point); });
      if (const double distance = holds ? 0 : distance_to_rings(point, pieces_[i]); distance <= best.first)
        best = {distance, i};
    }
    return best.second;
  }

  void add_crack(const Shape& crack, const Shapes& closed, Shapes patch) {
    const Shapes own = polygon_intersection({crack}, {Shape::of(window_)});
    if (own.empty()) return;
    WindowSeam seam{
        Seam::Kind::crack, sliver_width(crack),  pixel_bounds(without_straight_corners(own)), 0, 0, true,
        std::move(patch),  pixel_bounds({crack})};
    Vec2 longest;
    Vec2 side;
    for_each_ring(own, [&](const Ring& ring) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const Vec2 next = ring[(i + 1) % ring.size()];
        const Vec2 middle = (ring[i] + next) * 0.5;
        if (length(next - ring[i]) > length(longest))
          std::tie(longest, side) = std::pair(next - ring[i], middle);
        if (distance_to_rings(middle, closed) < 1e-3) mouths_[found_.size()].push_back(middle);
      }
    });
    // The crack lies to the right of its edges, and is at most a pixel wide.
    const Vec2 across = right_of(longest);
    seam.first = nearest_piece(side - across * 0.01);
    seam.second = nearest_piece(side + across * 1.01);
    found_.push_back(std::move(seam));
  }

  void add_lips(const Ring& ring) {
    for (std::size_t i = 0; i < ring.size(); ++i) {
      const auto corner = [&](std::size_t ahead) { return ring[(i + ahead) % ring.size()]; };
      const Vec2 before = corner(1) - corner(0);
      const Vec2 after = corner(3) - corner(2);
      const Vec2 middle = (corner(1) + corner(2)) * 0.5;
      if (!window_.contains(pixel_at(middle)) || !is_lip(before, corner(2) - corner(1), after, lip_run_))
        continue;
      const Vec2 half =
          (corner(2) - middle) * (1 - 1e-3);  // Just short of its ends, which may be the next pixels'.
      const Rect at = rect_between(middle - half, middle + half);
      found_.push_back({Seam::Kind::lip, length(corner(2) - corner(1)), at,
                        nearest_piece(corner(1) - before * (2 / length(before)) + right_of(before) * 0.01),
                        nearest_piece(corner(2) + after * (2 / length(after)) + right_of(after) * 0.01)});
      found_.back().facing = right_of(before) * -1;
    }
  }

  /// Whether a long edge runs on to both sides of a point, or on one side to a lip and beyond.
  [[nodiscard]] bool is_in_surface(Vec2 point, const Shapes& outlines) const {
    bool found = false;
    for_each_ring(outlines, [&](const Ring& ring) {
      for (std::size_t i = 0; i < ring.size() && !found; ++i) {
        const auto corner = [&](std::size_t ahead) { return ring[(i + ahead) % ring.size()]; };
        const bool is_on_edge = distance_to_segment(point, corner(0), corner(1)) < 0.01 &&
                                std::min(length(point - corner(0)), length(point - corner(1))) >= lip_run_;
        found = is_on_edge ||
                (distance_to_segment(point, corner(1), corner(2)) < 1.5 &&
                 is_lip(corner(1) - corner(0), corner(2) - corner(1), corner(3) - corner(2), lip_run_));
      }
    });
    return found;
  }

  /// A floor that ends, and another that begins just after it at nearly the same height.
  void add_lips_across_gaps(const Shapes& outlines) {
    std::vector<Vec2> ends;
    std::vector<Vec2> beginnings;
    for_each_ring(outlines, [&](const Ring& ring) {
      for (std::size_t i = 0; i < ring.size(); ++i) {
        const auto corner = [&](std::size_t ahead) { return ring[(i + ahead) % ring.size()]; };
        if (corner(1).y != corner(2).y || corner(2).x - corner(1).x < 2 * lip_run_) continue;
        // A gap goes down further than a lip does.
        if (corner(0).y > corner(1).y + 2 * highest_lip) beginnings.push_back(corner(1));
        if (corner(3).y > corner(2).y + 2 * highest_lip) ends.push_back(corner(2));
      }
    });
    for (const Vec2 end : ends) {
      for (const Vec2 next : beginnings) {
        const double height = std::abs(next.y - end.y);
        // From further apart, the window might not see both.
        const bool is_near = next.x > end.x && next.x - end.x < 2 * margin_ - 2;
        if (!is_near || height < lowest_lip - seam_slack || height > highest_lip + seam_slack ||
            !window_.contains(pixel_at((end + next) * 0.5)))
          continue;
        const Vec2 above{(end.x + next.x) / 2, std::min(end.y, next.y) - 0.01};
        if (std::ranges::any_of(outlines, [&](const Shape& shape) { return shape.contains(above); }))
          continue;
        const Rect at = pixel_bounds({{Shape::Kind::rect, {end, next}}});
        found_.push_back({.size = height,
                          .at = at,
                          .first = nearest_piece(end + Vec2{-1, 0.01}),
                          .second = nearest_piece(next + Vec2{1, 0.01}),
                          .facing{0, -1},
                          .gap = next.x - end.x});
      }
    }
  }

  std::vector<Shapes> pieces_;
  Rect window_;
  int lip_run_;
  int margin_;
  std::vector<WindowSeam> found_;
  std::map<std::size_t, std::vector<Vec2>> mouths_;  ///< Where each crack reaches the outline.
};

/// Goes through a level's windows.
class SeamSearch {
 public:
  SeamSearch(const LevelMask& solid, const std::function<void(const Seam&)>& visit)
      : solid_(solid), visit_(visit), side_(std::clamp(solid.level().tile_size, 16, 512)) {}

  void run(Progress& progress) {
    // Windows lie around the corners of the cells, where each sees as few tiles as can be.
    Point shift{side_ / 2, side_ / 2};
    const std::vector<LevelLayer>& layers = solid_.level().layers;
    if (const auto first = std::ranges::find_if(layers, &LevelLayer::has_cells); first != layers.end())
      shift = shift + first->offset;
    const Rect all = inflated(solid_.bounds(), 2).moved(-shift);
    const int block = 32 * side_;
    const Point corner = Point{floor_div(all.x, side_) * side_, floor_div(all.y, side_) * side_} + shift;
    const Rect area{corner.x, corner.y, (all.w / block + 2) * block, (all.h / block + 2) * block};
    solid_.for_each_block(area, block, margin_, [&](Rect part) {
      progress.report(part.y - area.y, area.h);
      std::vector<Near> near;
      solid_.for_each_piece(inflated(part, margin_),
                            [&](const LevelMask::Piece& piece) { near.push_back(near_of(piece)); });
      search(part, near);
    });
  }

 private:
  /// Where edges lie, for is_plain().
  struct Edges {
    bool upright = true;  ///< Every edge runs along an axis.
    std::vector<double> xs;
    std::vector<double> ys;

    /// Of the polygons' edges, those that meet an area.
    static Edges of(const Shapes& polygons, Rect area) {
      Edges edges;
      for_each_ring(polygons, [&](const Ring& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
          const Vec2 from = ring[i];
          const Vec2 to = ring[(i + 1) % ring.size()];
          if (!intersects(united(pixel_rect(pixel_at(from)), pixel_rect(pixel_at(to))), area)) continue;
          edges.upright = edges.upright && (from.x == to.x || from.y == to.y);
          if (from.x == to.x) edges.xs.push_back(from.x);
          if (from.y == to.y) edges.ys.push_back(from.y);
        }
      });
      return edges;
    }
    [[nodiscard]] bool empty() const { return upright && xs.empty() && ys.empty(); }
  };
  /// What tiles with the same shapes share.
  struct Form {
    int id = 0;
    Rect box;
    std::unique_ptr<const EdgeIndex> index;  ///< Only with many corners.
    Edges edges;                             ///< Only without an index.
  };
  struct Near {
    LevelMask::Piece piece;
    const Form* form = nullptr;
    const Edges* edges = nullptr;  ///< The form's, or those of them that are near the window.
  };

  Near near_of(const LevelMask::Piece& piece) {
    const Form*& known = by_address_[piece.cover->shapes.get()];
    if (known != nullptr) return {piece, known, &known->edges};
    const Shapes& shapes = *piece.cover->shapes;
    std::vector<Ring> rings;
    for (const Shape& shape : shapes) rings.push_back(shape.points);
    const auto [entry, is_new] =
        forms_.try_emplace(std::move(rings), Form{static_cast<int>(forms_.size()), pixel_bounds(shapes)});
    Form& form = entry->second;
    // The union settles once, from the whole outline, what is inside where that crosses or retraces itself.
    if (is_new && EdgeIndex::is_worthwhile(shapes))
      form.index = std::make_unique<EdgeIndex>(polygon_union(shapes));
    else if (is_new)
      form.edges = Edges::of(shapes, inflated(form.box, 1));
    known = &form;
    return {piece, known, &known->edges};
  }

  /// Leaves out the indexed pieces that have no edge near the window. When one of those covers the window, no
  /// seam is possible, and nothing is left. `kept` gets the edges that the result points to.
  [[nodiscard]] std::vector<Near> with_near_edges(Rect window, const std::vector<Near>& near,
                                                  std::list<Edges>& kept) const {
    std::vector<Near> pieces;
    pieces.reserve(near.size());
    for (const Near& one : near) {
      if (!one.form->index) {
        pieces.push_back(one);
        continue;
      }
      const Rect area = inflated(window, margin_ + closing_range).moved(-one.piece.placed->at);
      const Shapes part = one.form->index->around(area);
      const Edges& edges = kept.emplace_back(Edges::of(part, area));
      if (!edges.empty())
        pieces.push_back({one.piece, one.form, &edges});
      else if (std::ranges::any_of(part, [&](const Shape& shape) { return shape.contains(centre_of(area)); }))
        return {};
    }
    return pieces;
  }

  /// Upright edges that are in line or far apart can make no lip and no crack.
  static bool is_plain(const std::vector<Near>& near) {
    if (!std::ranges::all_of(near, [](const Near& one) { return one.edges->upright; })) return false;
    for (const auto& [edges, axis] : {std::pair{&Edges::xs, &Point::x}, {&Edges::ys, &Point::y}}) {
      std::vector<double> all;
      for (const Near& one : near) {
        for (const double edge : one.edges->*edges) all.push_back(edge + one.piece.placed->at.*axis);
      }
      std::ranges::sort(all);
      if (std::ranges::adjacent_find(all, [](double a, double b) {
            return a != b && b - a <= highest_lip + seam_slack;
          }) != all.end())
        return false;
    }
    return true;
  }

  void search(Rect window, const std::vector<Near>& near) {
    constexpr std::size_t most_objects =
        64;  // No two objects are alike, so smaller windows would save nothing.
    std::list<Edges> near_edges;
    const std::vector<Near> judged = with_near_edges(window, near, near_edges);
    if (is_plain(judged)) return;
    const auto is_cell = [](const Near& one) { return one.piece.layer->has_cells(); };
    if (window.w == side_ || (near.size() <= most_objects && std::ranges::none_of(near, is_cell)))
      return report(window, judged);
    const int half = window.w / 2;
    std::vector<Near> nearer;
    for (const Point corner : {Point{0, 0}, {half, 0}, {0, half}, {half, half}}) {
      const Rect quarter{window.x + corner.x, window.y + corner.y, half, half};
      nearer.clear();
      std::ranges::copy_if(near, std::back_inserter(nearer), [&](const Near& one) {
        return intersects(one.form->box.moved(one.piece.placed->at), inflated(quarter, margin_));
      });
      search(quarter, nearer);
    }
  }

  /// Indexed pieces are exact as far as `range` from the window.
  [[nodiscard]] std::vector<WindowSeam> find_within(Rect window, const std::vector<Near>& near,
                                                    int range) const {
    std::vector<Shapes> pieces;
    for (const Near& one : near) {
      const Point at = one.piece.placed->at;
      pieces.push_back(one.form->index
                           ? one.form->index->around(inflated(window, range + closing_range).moved(-at))
                           : *one.piece.cover->shapes);
      for (Shape& shape : pieces.back()) shape.move(vec_of(at - window.origin()));
    }
    return WindowSeams(std::move(pieces), {0, 0, window.w, window.h}, lip_run_, margin_).find();
  }

  /// A crack's width is its mean over its length, so one that runs on is followed further. `farthest` keeps a
  /// crack along a whole level from costing the whole level in each window.
  [[nodiscard]] std::vector<WindowSeam> find_seams(Rect window, const std::vector<Near>& near) const {
    constexpr int farthest = 1024;
    const bool is_exact =
        std::ranges::none_of(near, [](const Near& one) { return one.form->index != nullptr; });
    for (int range = margin_;; range = std::min(4 * range, farthest)) {
      std::vector<WindowSeam> seams = find_within(window, near, range);
      const Rect seen = inflated({0, 0, window.w, window.h}, range);
      const auto runs_on = [&](const WindowSeam& seam) { return united(seen, seam.whole) != seen; };
      if (is_exact || range == farthest || std::ranges::none_of(seams, runs_on)) return seams;
    }
  }

  void report(Rect window, const std::vector<Near>& near) {
    constexpr std::size_t most_remembered = 200'000;
    stop_if_cancelled();
    std::vector<int> key{window.w};
    for (const Near& one : near)
      key.insert(key.end(),
                 {one.form->id, one.piece.placed->at.x - window.x, one.piece.placed->at.y - window.y});
    if (seen_.size() > most_remembered) seen_.clear();
    const auto [entry, is_new] = seen_.try_emplace(std::move(key));
    if (is_new) entry->second = find_seams(window, near);
    for (const WindowSeam& seam : entry->second) {
      visit_({seam.kind, seam.size, seam.at.moved(window.origin()), seam.buried, seam.facing, seam.gap,
              near[seam.first].piece, near[seam.second].piece, &seam.patch, window.origin()});
    }
  }

  const LevelMask& solid_;
  const std::function<void(const Seam&)>& visit_;
  int side_;
  int lip_run_ = side_ / 4;    ///< A step between shorter edges is a detail of a shape, and not in a surface.
  int margin_ = lip_run_ + 2;  ///< With half a lip, and the closing's radius.
  std::map<std::vector<Ring>, Form> forms_;
  std::unordered_map<const Shapes*, const Form*> by_address_;
  std::map<std::vector<int>, std::vector<WindowSeam>> seen_;
};

Ring straightened_ring(const Ring& ring) {
  constexpr double tolerance = 1e-3;  // Far under any lip, and far over what the polygon work adds.
  const auto tidy = [](double value) { return std::round(value * 1e6) / 1e6; };
  const auto is_straight = [&](Vec2 before, Vec2 corner, Vec2 after) {
    // The last two are the tip of a spike that has no width.
    return std::min({distance_to_segment(corner, before, after), distance_to_segment(before, corner, after),
                     distance_to_segment(after, before, corner)}) < tolerance;
  };
  Ring kept;
  for (const Vec2 point : ring) {
    const Vec2 next{tidy(point.x), tidy(point.y)};
    while (kept.size() >= 2 && is_straight(kept[kept.size() - 2], kept.back(), next)) kept.pop_back();
    kept.push_back(next);
  }
  while (kept.size() >= 3) {  // Where the ring's two ends meet.
    if (is_straight(kept[kept.size() - 2], kept.back(), kept[0])) {
      kept.pop_back();
    } else if (is_straight(kept.back(), kept[0], kept[1])) {
      kept.erase(kept.begin());
    } else {
      std::rotate(kept.begin(), std::ranges::min_element(kept), kept.end());
      return kept;
    }
  }
  return {};
}

}  // namespace

void for_each_seam(const LevelMask& solid, Progress& progress,
                   const std::function<void(const Seam&)>& visit) {
  SeamSearch(solid, visit).run(progress);
}

Shapes without_straight_corners(Shapes polygons) {
  for (Shape& polygon : polygons) {
    polygon.points = straightened_ring(polygon.points);
    for (Ring& hole : polygon.holes) hole = straightened_ring(hole);
    std::erase(polygon.holes, Ring{});
  }
  std::erase_if(polygons, [](const Shape& polygon) { return polygon.points.empty(); });
  return polygons;
}

}  // namespace hitlens::app
