// The menus that a scene and art share.

#include <optional>
#include <string>
#include <tuple>

#include "base/text.hpp"
#include "editor/editing/hitbox_commands.hpp"

namespace hitlens::app {
namespace {

bool has_hitbox_target(const EditingWorkspace& w) { return w.hitbox_tool.target().has_value(); }
HitboxTarget hitbox_target(const EditingWorkspace& w) { return w.hitbox_tool.target().value(); }

}  // namespace

void delete_shape_or_corner(EditingWorkspace& workspace, const std::string& if_none) {
  if (!workspace.hitbox_tool.draft().empty()) return workspace.hitbox_tool.drop_last_corner();
  if (workspace.keys_go_to_shape()) return workspace.hitbox_tool.delete_shape();
  workspace.prompts.status = if_none;
}

void add_history_actions(Actions& all, EditingWorkspace& workspace) {
  ActionTable t(all, workspace);
  t.group("Edit");
  t.add(
      "undo", "Undo", "Ctrl+Z", [](EditingWorkspace& w) { cross_step(w, false); },
      [](const EditingWorkspace& w) { return w.session.document.can_undo(); });
  t.add(
      "redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", [](EditingWorkspace& w) { cross_step(w, true); },
      [](const EditingWorkspace& w) { return w.session.document.can_redo(); });
}

void add_animation_actions(Actions& all, EditingWorkspace& workspace) {
  ActionTable t(all, workspace);
  const auto posed = [](const EditingWorkspace& w) { return !w.session.poses().empty(); };
  t.group("Animation");
  t.add(
      "play", "Play or Pause", "Space", [](EditingWorkspace& w) { w.timeline.toggle_playing(); }, nullptr,
      [](const EditingWorkspace& w) { return w.timeline.playing(); });
  t.add("step_back", "Previous Frame", ",", [](EditingWorkspace& w) { w.timeline.step(-1); });
  t.add("step", "Next Frame", ".", [](EditingWorkspace& w) { w.timeline.step(1); });
  t.add(
      "stop", "Reset Frames", "Shift+Space", [](EditingWorkspace& w) { w.timeline.stop(); },
      [posed](const EditingWorkspace& w) { return posed(w) || w.session.carried() > 0; });
  t.group("Animation");
  t.add_switch("onion_skin", "Onion Skin", "N", workspace.view.onion_skin);
}

void add_hitbox_actions(Actions& all, EditingWorkspace& workspace) {
  ActionTable t(all, workspace);
  const auto has_saved_group = [](const EditingWorkspace& w) {
    if (!has_hitbox_target(w)) return false;
    const HitboxTarget target = hitbox_target(w);
    return w.session.scene().rules.hitboxes_of(target.asset_path())->groups.contains(target.group);
  };
  const auto has_shapes = [](const EditingWorkspace& w) {
    return has_hitbox_target(w) && !hitbox_target(w).shapes(w.session.scene().rules).empty();
  };
  t.group("Hitbox");
  t.add_switch("show_groups", "Show All Groups", "", workspace.view.hitbox_groups).submenu_after =
      Pane::shown_groups;
  t.add_switch("neighbour_shapes", "Onion Skin of Shapes", "", workspace.view.neighbour_shapes);
  t.group("Hitbox");
  t.add(
      "preview_fit", "Preview the Fit", "",
      [](EditingWorkspace& w) {
        HitboxSettings settings = w.hitbox_tool.settings();
        settings.previewing = !settings.previewing;
        w.hitbox_tool.set_settings(settings);
      },
      nullptr, [](const EditingWorkspace& w) { return w.hitbox_tool.settings().previewing; });
  t.add(
      "fit_frame", "Fit This Frame", "", [](EditingWorkspace& w) { apply_fit(w, false); }, has_hitbox_target);
  t.add(
      "fit_frames", "Fit All Frames", "", [](EditingWorkspace& w) { apply_fit(w, true); }, has_hitbox_target);
  t.group("Hitbox/Tool");
  using Drawing = std::optional<Shape::Kind>;
  for (const auto& [label, tool] : {std::pair<std::string, Drawing>{"Select", std::nullopt},
                                    {"Rect", Shape::Kind::rect},
                                    {"Circle", Shape::Kind::circle},
                                    {"Capsule", Shape::Kind::capsule},
                                    {"Polygon", Shape::Kind::polygon}}) {
    t.add(
        "tool_" + lower_case(label), label, "",
        [to = tool](EditingWorkspace& w) { w.hitbox_tool.start_drawing(to); }, nullptr,
        [is = tool](const EditingWorkspace& w) { return w.hitbox_tool.drawing() == is; });
  }
  t.group("Hitbox");
  t.add(
      "close_polygon", "Close Polygon", "Enter", [](EditingWorkspace& w) { w.hitbox_tool.close_polygon(); },
      [](const EditingWorkspace& w) { return has_hitbox_target(w) && w.hitbox_tool.draft().size() >= 3; });
  t.add("copy_shapes", "Copy Shapes", "Ctrl+C", copy_shapes,
        [has_shapes](const EditingWorkspace& w) { return w.editing_hitboxes() && has_shapes(w); });
  t.add("paste_shapes", "Paste Shapes", "Ctrl+V", paste_shapes, [](const EditingWorkspace& w) {
    return w.editing_hitboxes() && has_hitbox_target(w) && !w.editor.copied_shapes.shapes.empty();
  });
  t.add("copy_to_next", "Copy to Next Frame", "", copy_to_next_frame,
        [has_shapes](const EditingWorkspace& w) {
          return has_shapes(w) && neighbour_frame(*hitbox_target(w).raster, 1);
        });
  t.add(
      "copy_hitboxes", "Copy to All Frames", "",
      [](EditingWorkspace& w) { copy_to_all_frames(w.session, hitbox_target(w)); }, has_shapes);
  for (const auto& [id, label, line] :
       {std::tuple{"mirror_x", "Mirror Shapes Left to Right", MirrorLine::upright},
        {"mirror_y", "Mirror Shapes Top to Bottom", MirrorLine::level},
        {"mirror_pivot", "Mirror Shapes About the Pivot", MirrorLine::pivot}}) {
    t.add(
        id, label, "", [in = line](EditingWorkspace& w) { mirror_shapes(w, in); }, has_shapes);
  }
  t.add(
      "delete_group", "Delete Group", "",
      [](EditingWorkspace& w) { ask_to_delete_group(w, hitbox_target(w)); }, has_saved_group);
  t.group("Hitbox");
  t.add("import_shapes", "Import Hitboxes...", "", ask_to_import_shapes, has_hitbox_target);
  t.add("export_shapes", "Export Hitboxes...", "", ask_to_export_shapes, [](const EditingWorkspace& w) {
    return has_hitbox_target(w) &&
           !w.session.scene().rules.hitboxes_of(hitbox_target(w).asset_path())->groups.empty();
  });
}

}  // namespace hitlens::app
