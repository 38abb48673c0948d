// A scene's menus.

#include <algorithm>
#include <string>
#include <tuple>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "editor/common_actions.hpp"
#include "editor/editing/art_edits.hpp"
#include "editor/editing/edits.hpp"
#include "editor/exports.hpp"
#include "editor/workspaces/scene/add_art.hpp"
#include "editor/workspaces/scene/pair_edits.hpp"
#include "editor/workspaces/scene/sprite_clipboard.hpp"
#include "scene/engines/engines.hpp"

namespace hitlens::app {

namespace {

bool has_editable(const SceneWorkspace& w) {
  return std::ranges::any_of(w.selection.ids(), [&](SpriteId id) { return !w.is_locked(id); });
}

const Sprite& first_selected(const SceneWorkspace& w) { return w.session.sprite(w.selection.ids().at(0)); }

bool has_editable_art(const SceneWorkspace& w) {
  return has_editable(w) && std::ranges::none_of(w.session.evaluation().levels,
                                                 [&](SpriteId id) { return w.selection.contains(id); });
}

/// While hitboxes are edited it never reaches a sprite: a click that just misses a shape selects one.
void delete_by_key(SceneWorkspace& w) {
  if (!w.editing_hitboxes()) return delete_selection(w.session, w.selection, w.prompts);
  delete_shape_or_corner(w, "No shape is selected. To remove the sprite, use Edit > Delete Sprites");
}

void toggle_backdrop(SceneWorkspace& w) {
  const bool is_backdrop = !first_selected(w).appearance.backdrop;
  for (const SpriteId id : w.selection.ids()) {
    if (!w.is_locked(id)) w.session.document.edit_sprite(id).appearance.backdrop = is_backdrop;
  }
  w.commit("Backdrop");
}

void add_selection_actions(Actions& all, SceneWorkspace& workspace) {
  ActionTable t(all, workspace);
  t.group("Edit");
  // While hitboxes are being edited, the clipboard's keys are for shapes.
  t.add(
      "cut_sprites", "Cut", "Ctrl+X",
      [](SceneWorkspace& w) { cut_sprites(w.session, w.selection, w.prompts); },
      [](const SceneWorkspace& w) { return !w.editing_hitboxes() && has_editable(w); });
  t.add(
      "copy_sprites", "Copy", "Ctrl+C",
      [](SceneWorkspace& w) { copy_sprites(w.session, w.selection, w.prompts); },
      [](const SceneWorkspace& w) { return !w.editing_hitboxes() && has_selection(w); });
  t.add(
      "paste_sprites", "Paste", "Ctrl+V", [](SceneWorkspace& w) { paste_sprites(w); },
      [](const SceneWorkspace& w) { return !w.editing_hitboxes(); });
  t.group("Edit");
  t.add("select_all", "Select All", "Ctrl+A", [](SceneWorkspace& w) {
    SpriteIds ids;
    for (const Sprite& sprite : w.session.scene().sprites) ids.push_back(sprite.id);
    w.select(ids);
  });
  t.add(
      "select_pair", "Select Both of the Pair", "",
      [](SceneWorkspace& w) {
        const ExplainedPair& pair = w.pair().value();
        w.selection.select(w.session.evaluation(), {pair.a.id, pair.b.id});
        w.selection.hold_colliders(pair.a, pair.b);
      },
      [](const SceneWorkspace& w) { return w.pair().has_value(); });
  t.add(
      "select_none", "Select None", "Escape",
      [](SceneWorkspace& w) { w.selection.select(w.session.evaluation(), {}); }, has_selection);
}

void add_sprite_actions(Actions& all, SceneWorkspace& workspace) {
  ActionTable t(all, workspace);
  t.group("Edit");
  t.add(
      "duplicate", "Duplicate", "Ctrl+D",
      [](SceneWorkspace& w) { duplicate_selection(w.session, w.selection, w.prompts); }, has_selection);
  // A held key would go on to a draft's other corners, or say that no shape is selected.
  t.add("delete", "Delete", "Delete Backspace", delete_by_key, has_editable).repeats = [&workspace] {
    return !workspace.editing_hitboxes();
  };
  t.add(
      "delete_sprites", "Delete Sprites", "",
      [](SceneWorkspace& w) { delete_selection(w.session, w.selection, w.prompts); }, has_editable);
  t.add("rename", "Rename", "F2", window_does(WindowRequest::rename),
        [](const SceneWorkspace& w) { return w.selection.only().has_value(); });
  for (const auto& [id, label, key, flag] :
       {std::tuple{"hide", "Hide", "H", &Sprite::hidden}, {"lock", "Lock", "L", &Sprite::locked}}) {
    t.add(
        id, label, key,
        [which = flag](SceneWorkspace& w) { toggle_flag(w.session, w.selection.ids(), which); },
        has_selection,
        [which = flag](const SceneWorkspace& w) { return has_selection(w) && first_selected(w).*which; });
  }
  t.add("backdrop", "Backdrop", "", toggle_backdrop, has_editable,
        [](const SceneWorkspace& w) { return has_selection(w) && first_selected(w).appearance.backdrop; });
  t.group("Edit");
  t.add(
      "slice", "Slice Sheet or Key a Colour...", "",
      [](SceneWorkspace& w) { w.slicer = first_selected(w).appearance.picture_ref(); }, has_editable_art);
  t.add(
      "mask_asset", "Choose Mask Asset...", "",
      [](SceneWorkspace& w) { ask_for_mask_asset(w, first_selected(w)); }, has_editable_art);
  t.add("join_images", "Join Numbered Images", "", join_images, can_join_images);
  t.add(
      "relink", "Relink Asset...", "", [](SceneWorkspace& w) { ask_to_relink(w, first_selected(w).id); },
      has_selection);

  t.group("Edit/Arrange");
  constexpr int all_the_way = limits::sprites;
  for (const auto& [id, label, key, steps] : {std::tuple{"to_front", "Bring to Front", "Home", all_the_way},
                                              {"raise", "Bring Forward", "PageUp", 1},
                                              {"lower", "Send Backward", "PageDown", -1},
                                              {"to_back", "Send to Back", "End", -all_the_way}}) {
    t.add(
        id, label, key, [by = steps](SceneWorkspace& w) { reorder_selection(w.session, w.selection, by); },
        has_selection);
  }
  add_nudge_actions(
      all, workspace,
      [&w = workspace](Point by) {
        w.keys_go_to_shape() ? w.hitbox_tool.nudge_shape(by) : nudge(w.session, w.selection, by);
      },
      [&workspace] { return has_editable(workspace); });
}

void add_collision_actions(Actions& all, SceneWorkspace& workspace) {
  ActionTable t(all, workspace);
  t.group("Collision");
  t.add(
      "resolve", "Resolve", "R", [](SceneWorkspace& w) { resolve(w.session, *w.pair()); },
      [](const SceneWorkspace& w) { return w.pair() && w.pair()->can_resolve(); });
  t.add(
      "contact", "Move to Contact", "C", [](SceneWorkspace& w) { move_to_contact(w.session, *w.pair()); },
      [](const SceneWorkspace& w) { return w.pair() && w.pair()->can_move_to_contact(); });
  t.add(
      "pin", "Pin as a Check", "P", [](SceneWorkspace& w) { pin_pair(w, *w.pair()); },
      [](const SceneWorkspace& w) { return w.pair() && w.pair()->a.active && w.pair()->b.active; });
  t.add_switch("solid_drag", "Solid Drag", "S", workspace.view.solid_drag);
  t.add(
      "project_threshold", "Leave the Threshold to the Project", "",
      [](SceneWorkspace& w) {
        w.session.document.edit().rules.set_threshold(std::nullopt);
        w.commit("Threshold");
      },
      [](const SceneWorkspace& w) { return w.session.scene().rules.own_threshold().has_value(); });
  t.group("Collision/Engine Preset");
  for (const Engine& engine : engines()) {
    t.add(std::string("engine_") + engine.id, engine.name, "", [&engine](SceneWorkspace& w) {
      apply_engine(w.session.document.edit(), engine);
      w.session.commit("Engine Preset");
    });
  }
  t.group("Collision/Rounding");
  for (const auto& [label, rounding] : {std::pair{"Floor", Rounding::floor},
                                        {"Truncate Toward Zero", Rounding::truncate},
                                        {"Nearest", Rounding::nearest}}) {
    t.add(
        "round_" + rounding_names()[static_cast<int>(rounding)], label, "",
        [to = rounding](SceneWorkspace& w) {
          w.session.document.edit().rules.rounding = to;
          w.session.commit("Rounding");
        },
        nullptr, [is = rounding](const SceneWorkspace& w) { return w.session.scene().rules.rounding == is; });
  }
}

void add_collider_actions(Actions& all, SceneWorkspace& workspace) {
  ActionTable t(all, workspace);
  t.group("Hitbox");
  t.add(
      "collider", "Collide by This Group", "",
      [](SceneWorkspace& w) { toggle_collider(w.session, w.hitbox_tool.target().value()); },
      [](const SceneWorkspace& w) { return w.hitbox_tool.target().has_value(); },
      [](const SceneWorkspace& w) {
        return has_selection(w) && first_selected(w).appearance.collider == w.hitbox_tool.settings().group;
      });
  t.add(
      "collide_pixels", "Collide by Pixels", "",
      [](SceneWorkspace& w) {
        change_selected(w.session, w.selection, [](Sprite& sprite) { sprite.appearance.collider.reset(); });
        w.session.commit("Collider");
      },
      has_editable);
  t.add_switch("show_fairness", "Fairness Map", "J", workspace.view.fairness);
}

}  // namespace

void SceneWorkspace::add_actions() {
  ActionTable t(actions_, *this);
  add_opening_actions(actions_, *this);
  t.group("File");
  t.add("add", "Add Sprites or a Level...", "Ctrl+I", ask_to_add);
  t.group("File");
  t.add("save", "Save", "Ctrl+S", [](SceneWorkspace& w) { w.save(nullptr); });
  t.add("save_as", "Save As...", "Ctrl+Shift+S", [](SceneWorkspace& w) { w.ask_to_save_as(); });
  t.add("save_hitboxes", "Save Hitboxes Only", "", &SceneWorkspace::save_hitboxes,
        &SceneWorkspace::has_unsaved_hitboxes);
  t.add("export", "Export Report...", "Ctrl+E",
        [](SceneWorkspace& w) { ask_to_export_report(w, w.session.scene()); });
  t.add(
      "export_audit", "Export Findings...", "", &SceneWorkspace::ask_to_export_own_findings,
      [](const SceneWorkspace& w) { return !w.stage.assets().busy() && (!w.level() || w.level()->listed); });
  add_outlines_action(actions_);
  add_closing_actions(actions_, *this);

  add_history_actions(actions_, *this);
  add_selection_actions(actions_, *this);
  add_sprite_actions(actions_, *this);

  add_pair_view_actions(actions_, *this);
  add_body_view_actions(actions_, *this);
  t.group("View");
  t.add_switch("show_misfit", "Missed and Added Pixels", "", view.misfit);
  t.add_switch("show_handles", "Handles", "V", view.handles);
  add_level_view_actions(actions_);
  add_zoom_actions(actions_, *this);

  add_collision_actions(actions_, *this);
  add_animation_actions(actions_, *this);
  t.group("Animation");
  t.add(
      "keep_frames", "Keep These Frames in the Scene", "",
      [](SceneWorkspace& w) { w.timeline.keep_shown_frames(); },
      [](const SceneWorkspace& w) { return !w.session.poses().empty(); });
  add_hitbox_actions(actions_, *this);
  add_collider_actions(actions_, *this);
  add_last_actions(actions_, *this);
}

}  // namespace hitlens::app
