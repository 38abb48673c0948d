#include "collision/reach.hpp"

#include <fmt/core.h>

namespace hitlens::app {
namespace {

/// The last solid pixel of each row, going towards one side.
struct LeadingEdge {
  int top = 0;                           ///< The first row's y from the pivot.
  std::vector<std::optional<int>> rows;  ///< How far towards that side of the pivot each pixel lies.
};

LeadingEdge leading_edge(const SpriteRaster& raster, int side) {
  const Rect tight = raster.tight;
  LeadingEdge edge{raster.box.y + tight.y};
  for (int y = tight.y; y < tight.y + tight.h; ++y) {
    const auto solid_within = [&](int depth) {
      return overlaps(raster.mask(), Rect{side > 0 ? tight.x + tight.w - depth : tight.x, y, depth, 1});
    };
    std::optional<int>& row = edge.rows.emplace_back();
    if (!solid_within(tight.w)) continue;
    int clear = 0;
    for (int solid = tight.w; solid - clear > 1;) {
      const int middle = (clear + solid) / 2;
      (solid_within(middle) ? solid : clear) = middle;
    }
    row = side * (raster.box.x + (side > 0 ? tight.x + tight.w - 1 - clear : tight.x + clear));
  }
  return edge;
}

/// As two sprites move apart, their last contact is between the leading pixels of some row. So only those
/// pixels matter. `drop` is the target's pivot below the striker's.
std::optional<int> last_touch(const LeadingEdge& striker, const LeadingEdge& target, int drop) {
  std::optional<int> furthest;
  const std::int64_t shift = std::int64_t{target.top} + drop - striker.top;
  const auto end = std::min<std::int64_t>(std::ssize(striker.rows), std::ssize(target.rows) + shift);
  for (auto y = std::max<std::int64_t>(0, shift); y < end; ++y) {
    const std::optional<int>& ours = striker.rows[y];
    const std::optional<int>& theirs = target.rows[y - shift];
    if (ours && theirs) furthest = std::max(furthest, std::optional(*ours + *theirs));
  }
  return furthest;
}

/// By the frames and not the pivots, which may lie in a corner. When they are level, the art is taken to face
/// right unless it is mirrored.
int side_of_target(const Body& striker, const AnimationRasters& striker_frames, const Body& target,
                   const AnimationRasters& target_frames) {
  const auto middle = [](const Body& body, const AnimationRasters& frames) {
    return body.at.x + centre_of(frames.rasters.at(frames.playlist.frames[0])->placement.box()).x;
  };
  const double apart = middle(target, target_frames) - middle(striker, striker_frames);
  if (apart != 0) return apart > 0 ? 1 : -1;
  const Transform& transform = striker.raster->transform;
  return transform.flip_x != (transform.scale.x < 0) ? -1 : 1;
}

std::map<int, LeadingEdge> leading_edges(const Body& body, const AnimationRasters& frames, int side) {
  std::map<int, LeadingEdge> edges;
  for (const auto& [frame, raster] : frames.rasters) {
    stop_if_cancelled();
    edges[frame] = !body.hidden && raster->collides() ? leading_edge(*raster, side) : LeadingEdge{};
  }
  return edges;
}

}  // namespace

Reach measure_reach(const Body& striker, const AnimationRasters& striker_frames, const Body& target,
                    const AnimationRasters& target_frames, Progress& progress) {
  if (!are_sprites(striker, target)) throw Error("a reach is measured between two sprites, not with a level");
  Reach found{side_of_target(striker, striker_frames, target, target_frames)};
  found.striker_collider = striker.collider();
  found.target_collider = target.collider();
  const Point apart = target.at - striker.at;
  found.distance = found.side * apart.x;
  const auto our_edges = leading_edges(striker, striker_frames, found.side);
  const auto their_edges = leading_edges(target, target_frames, -found.side);
  const Playlist& ours = striker_frames.playlist;
  const Playlist& theirs = target_frames.playlist;
  for (std::size_t i = 0; i < ours.frames.size(); ++i) {
    progress.report(i, ours.frames.size());
    const LeadingEdge& edge = our_edges.at(ours.frames[i]);
    StepReach& step = found.steps.emplace_back(StepReach{!edge.rows.empty()});
    if (!step.active) continue;
    const SpriteRaster& a = *striker_frames.rasters.at(ours.frames[i]);
    std::int64_t time = i > 0 ? ours.ends_ms[i - 1] : 0;
    // After one round of the target's frames there is nothing new to see.
    for (std::size_t seen = 0; seen < theirs.frames.size() && time < ours.ends_ms[i]; ++seen) {
      const std::size_t shown = theirs.step_at(time);
      const SpriteRaster& b = *target_frames.rasters.at(theirs.frames[shown]);
      const auto reach = last_touch(edge, their_edges.at(theirs.frames[shown]), apart.y);
      step.reach = std::max(step.reach, reach);
      if (reach && !step.connects_ms && overlaps(a.mask(), b.mask(), apart + b.box.origin() - a.box.origin()))
        step.connects_ms = time;
      time += theirs.ends_ms[shown] - time % theirs.length_ms();
    }
    if (step.connects_ms && !found.first_connecting) found.first_connecting = i;
  }
  return found;
}

std::string reach_title(const Evaluation& evaluation, const Body& striker, const Body& target) {
  return fmt::format("{}'s {} against {}'s {}", evaluation.name(striker.id), striker.collider(),
                     evaluation.name(target.id), target.collider());
}

}  // namespace hitlens::app
