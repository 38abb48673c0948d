// Turns the mouse over the canvas into the tools' presses and drags.

#include <optional>

#include "ui/canvas/overlays.hpp"
#include "ui/context_menu.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

struct CanvasState {
  Area area;
  std::optional<Vec2> ground_menu_at;  ///< In the frame in which that menu opens.
  Vec2 last_world;  ///< A drag goes on when this changes, also by a zoom under a still mouse.
};

Vec2 in_view(ImVec2 screen, Area area) { return {screen.x - area.min.x, screen.y - area.min.y}; }

void use_mouse(const Workspace& workspace, Ui& ui, const Camera& camera) {
  const ImGuiIO& io = ImGui::GetIO();
  auto& state = ui.state<CanvasState>();
  const bool hovered = ImGui::IsItemHovered();
  ui.hovered_pixel.reset();
  if (ImGui::IsMousePosValid() && (hovered || ImGui::IsItemActive())) {
    const Vec2 world = camera.to_world(in_view(io.MousePos, state.area) + Vec2{0.5, 0.5});
    const Modifiers keys{io.KeyShift, io.KeyCtrl, io.KeyAlt};
    if (hovered && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      ui.post([world, keys](Workspace& w) { w.mouse.press(world, keys); });
    } else if (world != state.last_world && workspace.mouse.pressed()) {
      ui.post([world, keys](Workspace& w) { w.mouse.move(world, keys); });
    }
    state.last_world = world;
    ui.hovered_pixel = pixel_at(world);
  }
  if (workspace.mouse.pressed() && !ImGui::IsMouseDown(ImGuiMouseButton_Left))
    ui.post([](Workspace& w) { w.mouse.release(); });
}

}  // namespace

Area take_drag_area(const Workspace& workspace, Ui& ui, const char* name, ImVec2 size,
                    const std::function<Camera(Area)>& camera_for) {
  const Area area = ui.state<CanvasState>().area = take_area(name, size);
  ui.mark(name);
  use_mouse(workspace, ui, camera_for(area));
  return area;
}

void take_canvas_input(const Workspace& workspace, Ui& ui) {
  Camera camera = workspace.view.camera;
  const Area area = take_drag_area(workspace, ui, "canvas", ImGui::GetContentRegionAvail(), [&](Area taken) {
    navigate(ui, camera, taken);
    const auto opening = workspace.view.fit_pending ? workspace.opening_view() : std::nullopt;
    const bool fits = opening.has_value();
    if (fits) camera.fit(*opening, ui.px(28));
    ui.post([camera, fits](Workspace& w) {
      w.view.camera = camera;
      if (fits) w.view.fit_pending = false;
    });
    return camera;
  });
  const Vec2 pointed = camera.to_world(in_view(ImGui::GetMousePos(), area) + Vec2{0.5, 0.5});
  ui.state<CanvasState>().ground_menu_at =
      offer_canvas_menu(workspace, ui, pointed) ? std::optional(pointed) : std::nullopt;
  if (!ImGui::BeginDragDropTarget()) return;
  if (ImGui::AcceptDragDropPayload("art") != nullptr)
    ui.post([art = ui.dragged_art, at = camera.to_world(in_view(ImGui::GetMousePos(), area))](Workspace& w) {
      w.add_art({art}, at);
    });
  ImGui::EndDragDropTarget();
}

std::optional<Vec2> ground_menu_place(Ui& ui) { return ui.state<CanvasState>().ground_menu_at; }

void draw_canvas(const Workspace& workspace, Ui& ui, const OwnOverlays& own) {
  Painter painter(ui, ui.state<CanvasState>().area, workspace.view.camera);
  paint_stage(workspace, painter, own);
  painter.draw_legend(workspace.view.legend);
}

}  // namespace hitlens::app
