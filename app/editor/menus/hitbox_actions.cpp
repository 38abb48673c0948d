// The Hitbox menu.
#include "base/text.hpp"
#include "editor/menus/action_table.hpp"
#include "editor/session/edits.hpp"
#include "editor/session/hitbox_arranging.hpp"
#include "editor/session/hitbox_exchange.hpp"
#include "editor/session/hitbox_groups.hpp"

namespace hitlens::app {
namespace {

bool has_hitbox_target(const Editor& e) { return e.tools.hitbox.target().has_value(); }
HitboxTarget hitbox_target(const Editor& e) { return e.tools.hitbox.target().value(); }

}  // namespace

void add_hitbox_actions(ActionTable& t) {
  const auto has_saved_group = [](const Editor& e) {
    if (!has_hitbox_target(e)) return false;
    const HitboxTarget target = hitbox_target(e);
    return e.session.scene().rules.hitboxes_of(target.asset_path())->groups.contains(target.group);
  };
  const auto has_shapes = [](const Editor& e) {
    return has_hitbox_target(e) && !hitbox_target(e).shapes(e.session.scene().rules).empty();
  };
  t.group("Hitbox");
  t.add_switch("show_groups", "Show All Groups", "", &View::hitbox_groups);
  t.add_switch("neighbour_shapes", "Onion Skin of Shapes", "", &View::neighbour_shapes);
  t.group("Hitbox");
  t.add(
      "preview_fit", "Preview the Fit", "",
      [](Editor& e) {
        HitboxSettings settings = e.tools.hitbox.settings();
        settings.previewing = !settings.previewing;
        e.tools.hitbox.set_settings(settings);
      },
      nullptr, [](const Editor& e) { return e.tools.hitbox.settings().previewing; });
  t.add(
      "fit_frame", "Fit This Frame", "", [](Editor& e) { apply_fit(e, false); }, has_hitbox_target);
  t.add(
      "fit_frames", "Fit All Frames", "", [](Editor& e) { apply_fit(e, true); }, has_hitbox_target);
  t.group("Hitbox/Tool");
  using Drawing = std::optional<Shape::Kind>;
  for (const auto& [label, tool] : {std::pair<std::string, Drawing>{"Select", std::nullopt},
                                    {"Rect", Shape::Kind::rect},
                                    {"Circle", Shape::Kind::circle},
                                    {"Capsule", Shape::Kind::capsule},
                                    {"Polygon", Shape::Kind::polygon}}) {
    t.add(
        "tool_" + lower_case(label), label, "", [to = tool](Editor& e) { e.tools.hitbox.start_drawing(to); },
        nullptr, [is = tool](const Editor& e) { return e.tools.hitbox.drawing() == is; });
  }
  t.group("Hitbox");
  t.add(
      "close_polygon", "Close Polygon", "Enter", [](Editor& e) { e.tools.hitbox.close_polygon(); },
      [](const Editor& e) { return has_hitbox_target(e) && e.tools.hitbox.draft().size() >= 3; });
  t.add("copy_shapes", "Copy Shapes", "Ctrl+C", copy_shapes,
        [has_shapes](const Editor& e) { return e.tools.editing_hitboxes() && has_shapes(e); });
  t.add("paste_shapes", "Paste Shapes", "Ctrl+V", paste_shapes, [](const Editor& e) {
    return e.tools.editing_hitboxes() && has_hitbox_target(e) && !e.tools.hitbox.copied.shapes.empty();
  });
  t.add("copy_to_next", "Copy to Next Frame", "", copy_to_next_frame, [has_shapes](const Editor& e) {
    return has_shapes(e) && neighbour_frame(*hitbox_target(e).raster, 1);
  });
  t.add(
      "copy_hitboxes", "Copy to All Frames", "",
      [](Editor& e) { copy_to_all_frames(e.session, hitbox_target(e)); }, has_shapes);
  for (const auto& [id, label, line] :
       {std::tuple{"mirror_x", "Mirror Shapes Left to Right", MirrorLine::upright},
        {"mirror_y", "Mirror Shapes Top to Bottom", MirrorLine::level},
        {"mirror_pivot", "Mirror Shapes About the Pivot", MirrorLine::pivot}}) {
    t.add(
        id, label, "", [in = line](Editor& e) { mirror_shapes(e, in); }, has_shapes);
  }
  t.add(
      "delete_group", "Delete Group", "", [](Editor& e) { ask_to_delete_group(e, hitbox_target(e)); },
      has_saved_group);
  t.group("Hitbox");
  t.add(
      "collider", "Collide by This Group", "",
      [](Editor& e) { toggle_collider(e.session, hitbox_target(e)); }, has_hitbox_target,
      [](const Editor& e) {
        return has_selection(e) && first_selected(e).appearance.collider == e.tools.hitbox.settings().group;
      });
  t.add(
      "collide_pixels", "Collide by Pixels", "",
      [](Editor& e) {
        change_selected(e.session, e.selection, [](Sprite& sprite) { sprite.appearance.collider.reset(); });
        e.session.commit("Collider");
      },
      has_editable);
  t.add_switch("show_fairness", "Fairness Map", "J", &View::fairness);
  t.group("Hitbox");
  t.add("import_shapes", "Import Hitboxes...", "", ask_to_import_shapes, has_hitbox_target);
  t.add("export_shapes", "Export Hitboxes...", "", ask_to_export_shapes, [](const Editor& e) {
    return has_hitbox_target(e) &&
           !e.session.scene().rules.hitboxes_of(hitbox_target(e).asset_path())->groups.empty();
  });
}

}  // namespace hitlens::app
