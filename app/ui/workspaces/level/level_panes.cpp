#include "ui/workspaces/level/level_panes.hpp"

#include "ui/canvas/overlays.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {

void draw_level_toolbar(const LevelWorkspace& workspace, Ui& ui) {
  button_group(workspace, ui, "Show",
               {{"show_solid", "Solid"},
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
  own.over_sprites = [&](Painter& painter) { paint_level_findings(workspace, painter); };
  draw_canvas(workspace, ui, own);
}

}  // namespace hitlens::app
