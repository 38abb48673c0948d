// Copying, pasting and mirroring shapes, and their figures.

#include <algorithm>
#include <iterator>
#include <numeric>
#include <optional>
#include <vector>

#include "art/hitboxes/frame_data.hpp"
#include "base/text.hpp"
#include "collision/animation.hpp"
#include "editor/editing/hitbox_commands.hpp"

namespace hitlens::app {
namespace {

template <class Change>
void change_each_point(Shape& shape, Change change) {
  std::ranges::for_each(shape.points, change);
  for (Ring& hole : shape.holes) std::ranges::for_each(hole, change);
}

/// A file with a figure past the limit could not be read again.
void clamp_to_shape_limit(Shape& shape) {
  change_each_point(shape, [](Vec2& p) {
    p = {std::clamp(p.x, -shape_limit, shape_limit), std::clamp(p.y, -shape_limit, shape_limit)};
  });
  shape.radius = std::clamp(shape.radius, 0.0, shape_limit);
}

/// Makes a rectangle's first point its top-left corner.
void sort_rect_corners(Shape& shape) {
  if (shape.kind != Shape::Kind::rect) return;
  Ring& p = shape.points;
  if (p[0].x > p[1].x) std::swap(p[0].x, p[1].x);
  if (p[0].y > p[1].y) std::swap(p[0].y, p[1].y);
}

Vec2 pivot_of_shown_frame(const HitboxTarget& target) {
  return target.asset().frames[target.raster->frame].pivot.value_or(Vec2{});
}

}  // namespace

std::vector<int> frames_to_edit(const SpriteRaster& raster) {
  std::vector<int> frames;
  std::vector<bool> seen(raster.source.asset->frames.size());
  for (const int frame : playlist_of(raster).frames) {
    if (!seen[frame]) frames.push_back(frame);
    seen[frame] = true;
  }
  if (frames.size() > 1 && seen[raster.frame]) return frames;
  frames.resize(seen.size());
  std::iota(frames.begin(), frames.end(), 0);
  return frames;
}

std::optional<int> neighbour_frame(const SpriteRaster& raster, int step) {
  const std::vector<int> frames = frames_to_edit(raster);
  const auto place = std::ranges::find(frames, raster.frame) - frames.begin() + step;
  return place >= 0 && place < std::ssize(frames) ? std::optional(frames[place]) : std::nullopt;
}

void copy_shapes(EditingWorkspace& workspace) {
  HitboxTool& tool = workspace.hitbox_tool;
  const HitboxTarget target = tool.target().value();
  const Shapes shapes = target.shapes(workspace.session.scene().rules);
  const auto selected = tool.selected_shape();
  workspace.editor.copied_shapes = {selected ? Shapes{shapes[*selected]} : shapes,
                                    pivot_of_shown_frame(target)};
  workspace.prompts.status = "Copied " + counted(std::ssize(workspace.editor.copied_shapes.shapes), "shape");
}

void paste_shapes(EditingWorkspace& workspace) {
  HitboxTool& tool = workspace.hitbox_tool;
  const HitboxTarget target = tool.target().value();
  Shapes shapes = target.shapes(workspace.session.scene().rules);
  for (Shape shape : workspace.editor.copied_shapes.shapes) {
    shape.move(vec_of(rounded(pivot_of_shown_frame(target) - workspace.editor.copied_shapes.pivot)));
    clamp_to_shape_limit(shape);
    shapes.push_back(std::move(shape));
  }
  set_shapes(workspace.session.document, target, shapes);
  tool.stop_previewing();
  tool.select_shape(workspace.editor.copied_shapes.shapes.size() == 1 ? std::optional(shapes.size() - 1)
                                                                      : std::nullopt);
  workspace.prompts.status = "Pasted " + counted(std::ssize(workspace.editor.copied_shapes.shapes), "shape");
  workspace.session.commit("Paste Shapes");
}

void copy_to_next_frame(EditingWorkspace& workspace) {
  const HitboxTarget target = workspace.hitbox_tool.target().value();
  const int next = neighbour_frame(*target.raster, 1).value();
  copy_to_frames(workspace.session, target, {next});
  workspace.timeline.show_frame(target.sprite, next);
}

void mirror_shapes(EditingWorkspace& workspace, MirrorLine line) {
  const HitboxTarget target = workspace.hitbox_tool.target().value();
  const Image& art = *target.raster->art;
  const bool level = line == MirrorLine::level;
  const double twice_line = line == MirrorLine::pivot ? 2 * target.raster->transform.pivot.x
                            : level                   ? art.h
                                                      : art.w;
  const auto selected = workspace.hitbox_tool.selected_shape();
  Shapes shapes = target.shapes(workspace.session.scene().rules);
  for (Shape& shape : selected ? std::span(shapes).subspan(*selected, 1) : std::span(shapes)) {
    change_each_point(shape, [&](Vec2& p) {
      double& along = level ? p.y : p.x;
      along = twice_line - along;
    });
    // Rings keep the way that they run.
    if (shape.kind == Shape::Kind::polygon) std::ranges::reverse(shape.points);
    for (Ring& hole : shape.holes) std::ranges::reverse(hole);
    sort_rect_corners(shape);
    clamp_to_shape_limit(shape);
  }
  set_shapes(workspace.session.document, target, shapes);
  workspace.session.commit("Mirror Shapes");
}

std::vector<ShapeFigure> figures_of_point(const Shape& shape, std::size_t point, const char* x,
                                          const char* y) {
  return {{x, shape.points[point].x, [point](Shape& s, double v) { s.points.at(point).x = v; }},
          {y, shape.points[point].y, [point](Shape& s, double v) { s.points.at(point).y = v; }}};
}

std::vector<ShapeFigure> figures_of_shape(const Shape& shape) {
  if (shape.round()) {
    std::vector<ShapeFigure> figures = figures_of_point(shape, 0, "x", "y");
    if (shape.kind == Shape::Kind::capsule)
      std::ranges::move(figures_of_point(shape, 1, "x2", "y2"), std::back_inserter(figures));
    figures.push_back({"r", shape.radius, [](Shape& s, double v) { s.radius = v; }});
    return figures;
  }
  const ShapeBounds box = shape_bounds({&shape, 1});
  std::vector<ShapeFigure> figures{{"x", box.left,
                                    [](Shape& s, double v) {
                                      s.move({v - shape_bounds({&s, 1}).left, 0});
                                    }},
                                   {"y", box.top, [](Shape& s, double v) {
                                      s.move({0, v - shape_bounds({&s, 1}).top});
                                    }}};
  if (shape.kind == Shape::Kind::rect) {
    figures.push_back({"w", box.right - box.left,
                       [](Shape& s, double v) { s.points[1].x = s.points[0].x + std::max(v, 0.0); }});
    figures.push_back({"h", box.bottom - box.top,
                       [](Shape& s, double v) { s.points[1].y = s.points[0].y + std::max(v, 0.0); }});
  }
  return figures;
}

void set_shape_figure(EditingWorkspace& workspace, const HitboxTarget& target, std::size_t index,
                      const ShapeFigure& figure) {
  Shapes shapes = target.shapes(workspace.session.scene().rules);
  if (index >= shapes.size() || !std::isfinite(figure.value)) return;
  sort_rect_corners(shapes[index]);
  // The bound of the mouse, which leaves a moved shape room to keep its size.
  figure.set(shapes[index], std::clamp(figure.value, -shape_limit / 2, shape_limit / 2));
  clamp_to_shape_limit(shapes[index]);
  set_shapes(workspace.session.document, target, shapes);
}

}  // namespace hitlens::app
