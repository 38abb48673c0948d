// Hitboxes on the canvas.

#include <algorithm>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "art/hitboxes/own_hitboxes.hpp"
#include "art/report/group_colors.hpp"
#include "base/rects.hpp"
#include "editor/editing/hitbox_commands.hpp"
#include "editor/editing/live_frames.hpp"
#include "editor/editing/live_shapes.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/editing/editing_panes.hpp"

namespace hitlens::app {
namespace {

/// A ring in dashes of `dash` screen pixels. They run on over corners, as a circle's sides are shorter.
void paint_broken_ring(Painter& painter, const Body& body, const Ring& ring, Color color, double dash) {
  constexpr double most_dashes = 200;  // For one side, however far the view is zoomed in.
  double walked = 0;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Vec2 from = in_world(body, ring[i]);
    const Vec2 side = in_world(body, ring[(i + 1) % ring.size()]) - from;
    const double size = length(side) * painter.zoom();
    const double period = std::max(dash + 4, size / most_dashes);
    const double first = -std::fmod(walked, period);
    for (int n = 0; size > 0 && first + n * period < size; ++n) {
      const double start = std::max(first + n * period, 0.0);
      const double end = std::min(first + n * period + dash, size);
      if (start < end)
        painter.line(from + side * (start / size), from + side * (end / size), color, Line::solid, 1);
    }
    walked += size;
  }
}

/// The groups of the assets in view, each looked up once for a drawing of the canvas.
class ShownGroups {
 public:
  struct Group {
    std::string name;
    Color color;
    const HitboxGroup* frames;
  };

  explicit ShownGroups(const EditingWorkspace& workspace) : workspace_(workspace) {}

  /// Those that are switched on.
  const std::vector<Group>& of(const Body& body) {
    const RasterSource& source = body.raster->source;
    const auto [entry, is_new] = by_asset_.try_emplace(source.asset.get());
    if (!is_new) return entry->second;
    // The scene keeps the groups alive.
    const Shared<Hitboxes> saved = workspace_.session.scene().rules.hitboxes_of(source.appearance.asset.path);
    const GroupColors colors(*saved);
    for (const std::string& name : hitbox_group_names(*saved, source.asset)) {
      const HitboxGroup* frames = find_hitbox_group(*saved, source.asset, name);
      if (frames && !workspace_.view.hidden_groups.contains(name))
        entry->second.push_back({name, colors.of(name), frames});
    }
    return entry->second;
  }

 private:
  const EditingWorkspace& workspace_;
  std::unordered_map<const Asset*, std::vector<Group>> by_asset_;
};

/// The sprites whose groups are drawn. In a crowd, outlines would hide the art and slow the window, so it is
/// then only the selected ones.
std::vector<const Body*> bodies_to_outline(const EditingWorkspace& workspace, const Painter& painter,
                                           ShownGroups& groups) {
  constexpr std::size_t crowd = 250;
  constexpr double least_size = 12;  // On the screen. Below it, an outline is only a blot.
  std::vector<const Body*> bodies;
  const auto add = [&](const Body& body) {
    const int size = std::max(body.box.w, body.box.h);
    // Shapes may reach past the frame, so a sprite just out of view counts.
    if (body.active && size * painter.zoom() >= least_size && painter.sees(inflated(body.box, size)) &&
        body.raster->has_frame() && !groups.of(body).empty())
      bodies.push_back(&body);
    return bodies.size() <= crowd;
  };
  if (std::ranges::all_of(workspace.session.evaluation().bodies, add)) return bodies;
  bodies.clear();
  if (!std::ranges::all_of(workspace.selection.ids(),
                           [&](SpriteId id) { return add(workspace.session.body(id)); }))
    bodies.clear();
  return bodies;
}

/// Every group but the one that is being edited. Those that the scene tests have the bolder line.
void paint_groups(const EditingWorkspace& workspace, const std::optional<HitboxTarget>& edited,
                  Painter& painter) {
  ShownGroups groups(workspace);
  for (const Body* body : bodies_to_outline(workspace, painter, groups)) {
    const std::string& frame = hitbox_key(body->raster->source.asset, body->raster->frame);
    for (const ShownGroups::Group& group : groups.of(*body)) {
      const auto shapes = group.frames->find(frame);
      if (shapes == group.frames->end() ||
          (edited && edited->sprite == body->id && edited->group == group.name))
        continue;
      const bool tested = workspace.session.evaluation().find_body(body->id, group.name) != nullptr;
      if (!tested && !workspace.view.hitbox_groups) continue;
      paint_shapes(painter, *body, shapes->second, group.color, tested ? 1.5F : 1);
      painter.legend(group.name + " group", group.color);
    }
  }
}

/// The group in the frame before, in short dashes, and after, in long ones, at its place from the pivot.
void paint_neighbour_shapes(const EditingWorkspace& workspace, const HitboxTarget& target, Color color,
                            Painter& painter) {
  const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(target.asset_path());
  const HitboxGroup* group = find_hitbox_group(*saved, target.raster->source.asset, target.group);
  const Body& body = workspace.session.body(target.sprite);
  const std::vector<Frame>& frames = target.asset().frames;
  for (const int step : {-1, 1}) {
    const auto frame = neighbour_frame(*target.raster, step);
    if (!group || !frame || !group->contains(target.key_of_frame(*frame))) continue;
    for (Shape shape : group->at(target.key_of_frame(*frame))) {
      shape.move(vec_of(between_frames(frames[*frame], frames[target.raster->frame])));
      shape.holes.push_back(shape.outline());
      for (const Ring& ring : shape.holes) paint_broken_ring(painter, body, ring, color, step < 0 ? 3 : 9);
    }
    painter.legend(step < 0 ? "Frame before" : "Frame after", color,
                   step < 0 ? Painter::Swatch::dotted : Painter::Swatch::dashed);
  }
}

void paint_defects(Painter& painter, const Body& body, const std::vector<ShapeDefect>& defects) {
  for (const ShapeDefect& defect : defects) {
    painter.marker(in_world(body, defect.at), theme::warning, 0, 6.5F);
    painter.legend("Defect in a shape", theme::warning, Painter::Swatch::dot);
  }
}

void paint_edited(const EditingWorkspace& workspace, const HitboxTarget& target, Painter& painter) {
  const HitboxTool& tool = workspace.hitbox_tool;
  const Body& body = workspace.session.body(target.sprite);
  const auto measured =
      live_shapes(workspace.analyses, workspace.session.scene().rules, target, tool.settings());
  if (measured && !measured->shapes.empty()) {
    paint_misfit(workspace, painter, measured.key, measured->misfit, body.at);
    for (const Ring& piece : measured->convex)
      paint_ring(painter, body, piece, palette::white.with_alpha(70), 1);
  }
  if (tool.settings().previewing) {
    if (measured) paint_shapes(painter, body, measured->shapes, canvas_color::selection);
    painter.legend("Fit preview", canvas_color::selection);
    return;
  }
  const Shapes shapes = target.shapes(workspace.session.scene().rules);
  const Color color =
      GroupColors(*workspace.session.scene().rules.hitboxes_of(target.asset_path())).of(target.group);
  if (workspace.view.neighbour_shapes) paint_neighbour_shapes(workspace, target, color, painter);
  paint_shapes(painter, body, shapes, color, 2);
  painter.legend(target.group + " group", color);
  paint_ring(painter, body, tool.draft(), palette::white, 1.5F, false);
  if (measured) {
    for (const auto& entry : measured->defects) paint_defects(painter, body, entry.second);
  }
  paint_defects(painter, body, draft_defects(tool));
  const auto selected = tool.draft().empty() ? tool.selected_shape() : std::nullopt;
  for (const Vec2 handle : selected ? shape_handles(shapes[*selected]) : tool.draft())
    painter.marker(in_world(body, handle), palette::white, 4, 3.5F);
}

}  // namespace

void paint_hitboxes(const EditingWorkspace& workspace, Painter& painter) {
  const auto edited = workspace.editing_hitboxes() ? workspace.hitbox_tool.target() : std::nullopt;
  paint_groups(workspace, edited, painter);
  if (workspace.view.fairness) paint_fairness(workspace, painter);
  if (edited) paint_edited(workspace, *edited, painter);
}

void paint_onion_skin(const EditingWorkspace& workspace, Painter& painter) {
  if (!workspace.view.onion_skin) return;
  const SpriteIds sprites = workspace.timeline.sprites();
  for (int which = 0; which < std::ssize(sprites); ++which) {
    // The pair's own bodies, whose frames the timeline keeps in the same slots.
    const auto& pair = workspace.pair();
    const Body& body = pair ? (which == 0 ? pair->a : pair->b) : workspace.stage.body(sprites[which]);
    const auto animation = live_frames(workspace.analyses, body, which);
    if (!animation || animation->rasters.size() < 2 || !body.active) continue;
    const std::vector<int>& frames = animation->playlist.frames;
    std::size_t step = animation->playlist.step_at(static_cast<std::int64_t>(workspace.timeline.time_ms()));
    if (frames[step] != body.raster->frame)
      step = static_cast<std::size_t>(std::ranges::find(frames, body.raster->frame) - frames.begin());
    for (const std::size_t neighbour : {step + frames.size() - 1, step + 1})
      painter.art(showing(body, animation->rasters.at(frames[neighbour % frames.size()])), 70);
  }
}

}  // namespace hitlens::app
