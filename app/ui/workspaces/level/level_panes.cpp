#include "ui/workspaces/level/level_panes.hpp"

#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

/// Frames all that a choice of role would change.
void paint_picked(const RolePicker& picker, Painter& painter) {
  constexpr int most_frames = 3000;  // More are specks, and slow to draw.
  if (!picker.has_pick() || !picker.roles() || picker.roles()->level().tile_size * painter.zoom() < 3) return;
  int frames = 0;
  for (const LevelLayer& layer : picker.roles()->level().layers) {
    layer.for_each_in(painter.visible(), [&](const Placed& one) {
      if (!picker.holds(layer, one.stamp) || ++frames > most_frames) return;
      const Rect area = LevelThing{&layer, &one}.area();
      painter.fill(area, canvas_color::selection.with_alpha(60));
      painter.outline(area.empty() ? inflated(area, 2) : area, canvas_color::selection.with_alpha(200));
    });
  }
  if (frames > 0) painter.legend("Picked", canvas_color::selection, Painter::Swatch::light);
}

}  // namespace

void draw_level_toolbar(const LevelWorkspace& workspace, Ui& ui) {
  button_group(workspace, ui, "Show",
               {{"show_solid", "Roles"},
                {"show_reach", "Where the actor can go"},
                {"show_level_findings", "Findings"},
                {"show_contact_map", "Contact map"}},
               ui.px(205));
  button_group(workspace, ui, "Probe", {{"solid_drag", "Stops at walls"}});
  draw_zoom(workspace, ui);
}

void draw_level_canvas(const LevelWorkspace& workspace, Ui& ui) {
  OwnOverlays own;
  own.over_level = [&](Painter& painter, const Body& body) {
    paint_level_reachable(workspace, painter, body);
  };
  own.over_sprites = [&](Painter& painter) {
    paint_picked(workspace.picker, painter);
    paint_level_findings(workspace, painter);
  };
  draw_canvas(workspace, ui, own);
}

}  // namespace hitlens::app
