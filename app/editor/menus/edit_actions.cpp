// The Edit menu.
#include "base/limits.hpp"
#include "base/text.hpp"
#include "editor/menus/action_table.hpp"
#include "editor/session/art_edits.hpp"
#include "editor/session/edits.hpp"
#include "editor/session/hitbox_groups.hpp"
#include "editor/session/scene_files.hpp"
#include "editor/session/sprite_clipboard.hpp"

namespace hitlens::app {

static bool has_editable_art(const Editor& e) {
  return has_editable(e) && std::ranges::none_of(e.session.evaluation().levels,
                                                 [&](SpriteId id) { return e.selection.contains(id); });
}

/// While hitboxes are edited it never reaches a sprite: a click that just misses a shape selects one.
static void delete_by_key(Editor& e) {
  if (!e.tools.editing_hitboxes()) return delete_selection(e.session, e.selection, e.prompts);
  if (!e.tools.hitbox.draft().empty()) return e.tools.hitbox.drop_last_corner();
  if (e.tools.keys_go_to_shape()) return e.tools.hitbox.delete_shape();
  e.prompts.status = "No shape is selected. To remove the sprite, use Edit > Delete Sprites";
}

void add_edit_actions(ActionTable& t) {
  t.group("Edit");
  t.add(
      "undo", "Undo", "Ctrl+Z", [](Editor& e) { cross_step(e, undo); },
      [](const Editor& e) { return e.session.document.can_undo(); });
  t.add(
      "redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", [](Editor& e) { cross_step(e, redo); },
      [](const Editor& e) { return e.session.document.can_redo(); });
  t.group("Edit");
  // While hitboxes are being edited, the clipboard's keys are for shapes.
  t.add(
      "cut_sprites", "Cut", "Ctrl+X", [](Editor& e) { cut_sprites(e.session, e.selection, e.prompts); },
      [](const Editor& e) { return !e.tools.editing_hitboxes() && has_editable(e); });
  t.add(
      "copy_sprites", "Copy", "Ctrl+C", [](Editor& e) { copy_sprites(e.session, e.selection, e.prompts); },
      [](const Editor& e) { return !e.tools.editing_hitboxes() && has_selection(e); });
  t.add(
      "paste_sprites", "Paste", "Ctrl+V", [](Editor& e) { paste_sprites(e); },
      [](const Editor& e) { return !e.tools.editing_hitboxes(); });
  t.group("Edit");
  t.add("select_all", "Select All", "Ctrl+A", [](Editor& e) {
    SpriteIds all;
    for (const Sprite& sprite : e.session.scene().sprites) all.push_back(sprite.id);
    e.selection.select(e.session.evaluation(), all);
  });
  t.add(
      "select_pair", "Select Both of the Pair", "",
      [](Editor& e) {
        const ExplainedPair& pair = e.pair().value();
        e.selection.select(e.session.evaluation(), {pair.a.id, pair.b.id});
        e.selection.hold_colliders(pair.a, pair.b);
      },
      [](const Editor& e) { return e.pair().has_value(); });
  t.add(
      "select_none", "Select None", "Escape",
      [](Editor& e) { e.selection.select(e.session.evaluation(), {}); }, has_selection);
  t.group("Edit");
  t.add(
      "duplicate", "Duplicate", "Ctrl+D",
      [](Editor& e) { duplicate_selection(e.session, e.selection, e.prompts); }, has_selection);
  t.add("delete", "Delete", "Delete Backspace", delete_by_key, has_editable);
  t.add(
      "delete_sprites", "Delete Sprites", "",
      [](Editor& e) { delete_selection(e.session, e.selection, e.prompts); }, has_editable);
  t.add("rename", "Rename", "F2", window_does(WindowRequest::rename),
        [](const Editor& e) { return e.selection.only().has_value(); });
  for (const auto& [id, label, key, flag] :
       {std::tuple{"hide", "Hide", "H", &Sprite::hidden}, {"lock", "Lock", "L", &Sprite::locked}}) {
    t.add(
        id, label, key, [which = flag](Editor& e) { toggle_flag(e.session, e.selection.ids(), which); },
        has_selection,
        [which = flag](const Editor& e) { return has_selection(e) && first_selected(e).*which; });
  }
  t.group("Edit");
  t.add(
      "slice", "Slice Sheet or Key a Colour...", "",
      [](Editor& e) { e.prompts.slicer = first_selected(e).appearance.picture_ref(); }, has_editable_art);
  t.add(
      "mask_asset", "Choose Mask Asset...", "",
      [](Editor& e) { ask_for_mask_asset(first_selected(e), e.prompts); }, has_editable_art);
  t.add("join_images", "Join Numbered Images", "", join_images, can_join_images);
  t.add(
      "relink", "Relink Asset...", "",
      [](Editor& e) { ask_to_relink(e.session, e.prompts, first_selected(e).id); }, has_selection);

  t.group("Edit/Arrange");
  constexpr int all_the_way = limits::sprites;
  for (const auto& [id, label, key, steps] : {std::tuple{"to_front", "Bring to Front", "Home", all_the_way},
                                              {"raise", "Bring Forward", "PageUp", 1},
                                              {"lower", "Send Backward", "PageDown", -1},
                                              {"to_back", "Send to Back", "End", -all_the_way}}) {
    t.add(
        id, label, key, [by = steps](Editor& e) { reorder_selection(e.session, e.selection, by); },
        has_selection);
  }
  for (const int distance : {1, 10}) {
    t.group("Edit/Nudge");
    for (const auto& [name, x, y] :
         {std::tuple<std::string, int, int>{"Left", -1, 0}, {"Right", 1, 0}, {"Up", 0, -1}, {"Down", 0, 1}}) {
      t.add(
          "nudge_" + lower_case(name) + std::to_string(distance),
          "Nudge " + name + " " + std::to_string(distance) + " px", (distance == 10 ? "Shift+" : "") + name,
          [by = Point{x * distance, y * distance}](Editor& e) {
            e.tools.keys_go_to_shape() ? e.tools.hitbox.nudge_shape(by) : nudge(e.session, e.selection, by);
          },
          has_editable);
    }
  }
}

}  // namespace hitlens::app
