// A scene's toolbar, canvas and list of sprites.

#include "ui/workspaces/scene/scene_panes.hpp"

#include <cstring>

#include "editor/editing/edits.hpp"
#include "editor/workspaces/scene/sprite_clipboard.hpp"
#include "editor/workspaces/scene/sprite_drags.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/context_menu.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {

namespace {

void paint_handles(const SceneWorkspace& workspace, Painter& painter) {
  for (const Handle& handle : handles_of(workspace)) {
    if (handle.at != handle.from)
      painter.line(handle.from, handle.at, canvas_color::selection.with_alpha(130), Line::solid, 1);
    painter.marker(handle.at, canvas_color::selection,
                   handle.kind == Handle::Kind::scale  ? 4
                   : handle.kind == Handle::Kind::move ? 3
                                                       : 0);
    if (handle.kind == Handle::Kind::pivot) painter.marker(handle.at, theme::backdrop, 0, 0.2F);
  }
}

/// An eye for `hidden`, a padlock for `locked`.
void flag_button(Ui& ui, const Sprite& sprite, bool Sprite::*flag) {
  const bool eye = flag == &Sprite::hidden;
  const bool set = sprite.*flag;
  ImGui::SameLine(0, ui.px(eye ? 6 : 2));
  if (ImGui::InvisibleButton(eye ? "eye" : "lock", {ui.px(18), ImGui::GetTextLineHeight()}))
    ui.post([id = sprite.id, flag](SceneWorkspace& w) { toggle_flag(w.session, {id}, flag); });
  tip(eye ? (set ? "Show" : "Hide, and leave out of collisions") : (set ? "Unlock" : "Lock"));
  const ImVec2 c = Area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}.middle();
  const ImU32 ink =
      packed(set ? theme::warning : theme::muted.with_alpha(ImGui::IsItemHovered() ? 255 : 140));
  const float u = ui.scale;
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (eye) {
    for (const float bulge : {-5.5F, 5.5F}) {
      list->AddBezierCubic({c.x - 7 * u, c.y}, {c.x - 3 * u, c.y + bulge * u}, {c.x + 3 * u, c.y + bulge * u},
                           {c.x + 7 * u, c.y}, ink, 1.2F * u);
    }
    list->AddCircleFilled(c, 2 * u, ink);
    if (set) list->AddLine({c.x - 6 * u, c.y + 5 * u}, {c.x + 5 * u, c.y - 6 * u}, ink, 1.4F * u);
  } else {
    const float lift = set ? 0 : 3 * u;
    list->AddRectFilled({c.x - 5 * u, c.y - u}, {c.x + 5 * u, c.y + 6 * u}, ink, u);
    list->AddBezierCubic({c.x - 3 * u, c.y - u}, {c.x - 3.5F * u, c.y - 8 * u}, {c.x + 3.5F * u, c.y - 8 * u},
                         {c.x + 3 * u, c.y - u - lift}, ink, 1.4F * u);
  }
}

/// Gives a sprite the place of another in the drawing order.
void drop_sprite(SceneWorkspace& w, SpriteId dragged, SpriteId target) {
  const Evaluation& evaluation = w.stage.evaluation();
  if (!evaluation.has(dragged)) return;
  w.selection.select(evaluation, {dragged});
  reorder_selection(w.session, w.selection, evaluation.order_of(target) - evaluation.order_of(dragged));
}

/// The row is the last item. It can be dragged to another place in the order.
void draw_end_of_row(Ui& ui, const Sprite& sprite) {
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload("sprite", &sprite.id, sizeof sprite.id);
    text(sprite.name);
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload("sprite")) {
      SpriteId dragged{};
      std::memcpy(&dragged, payload->Data, sizeof dragged);  // The payload may not be aligned.
      ui.post([dragged, target = sprite.id](SceneWorkspace& w) { drop_sprite(w, dragged, target); });
    }
    ImGui::EndDragDropTarget();
  }
  flag_button(ui, sprite, &Sprite::hidden);
  flag_button(ui, sprite, &Sprite::locked);
}

}  // namespace

void draw_scene_toolbar(const SceneWorkspace& workspace, Ui& ui) {
  draw_test_choice(workspace, ui);
  draw_threshold_slider(workspace, ui);
  button_group(workspace, ui, "Show",
               {{"show_boxes", "Boxes"},
                {"show_tight", "Tight"},
                {"show_masks", "Masks"},
                {"show_intersection", "Intersection"},
                {"show_overlap", "Overlap"},
                {"show_contact_map", "Contact map"}},
               ui.px(205));
  button_group(workspace, ui, "Drag", {{"solid_drag", "Solid"}});
  draw_zoom(workspace, ui);
}

void draw_scene_canvas(const SceneWorkspace& workspace, Ui& ui) {
  if (const auto at = ground_menu_place(ui))
    set_context_entry(ui, "paste_sprites", "Paste Here",
                      command_for([at](SceneWorkspace& w) { paste_sprites(w, at); }));
  const bool editing = workspace.editing_hitboxes();
  OwnOverlays own{.has_pair_guides = !editing};
  own.under_sprites = [&](Painter& painter) { paint_onion_skin(workspace, painter); };
  own.over_level = [&](Painter& painter, const Body& body) {
    paint_level_reachable(workspace, painter, body);
  };
  own.over_sprites = [&](Painter& painter) { paint_level_findings(workspace, painter); };
  // Overlapping pixels go on top of the hitboxes, but not of the handles of those that are being edited.
  if (!editing) own.under_contacts = [&](Painter& painter) { paint_hitboxes(workspace, painter); };
  own.on_top = [&](Painter& painter) {
    editing ? paint_hitboxes(workspace, painter) : paint_handles(workspace, painter);
    if (workspace.session.scene().sprites.empty())
      painter.label(workspace.view.camera.centre, {0.5F, 0.5F},
                    "Drop images here, or choose File > Add Sprites", theme::muted);
  };
  draw_canvas(workspace, ui, own);
}

void draw_scene_sprites(const SceneWorkspace& workspace, Ui& ui) {
  draw_sprite_list(workspace, ui, "Add an image, or drop one on the window.", ui.px(44), [&](SpriteId id) {
    // By its place, since finding it by its id would index every sprite after each edit.
    draw_end_of_row(ui, workspace.session.scene().sprites[workspace.stage.evaluation().order_of(id)]);
  });
}

}  // namespace hitlens::app
