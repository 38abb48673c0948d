// The selected sprite's settings. With several selected, a change goes to all of them.

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "editor/editing/edits.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/panes/panes.hpp"
#include "ui/workspaces/scene/scene_panes.hpp"

namespace hitlens::app {
namespace {

struct NameState {
  std::string typed;
  std::optional<SpriteId> owner;  ///< The sprite being renamed, which a click elsewhere may deselect.
};

struct MixedFieldsState {
  std::set<std::string_view> labels;
};

void draw_mixed_dot(Ui& ui, ImVec2 centre) {
  ImGui::GetWindowDrawList()->AddCircleFilled(centre, ui.px(3), packed(theme::warning));
}

/// Starts a row of the form, with a dot if the selected sprites differ in it.
void field_row(Ui& ui, const char* label) {
  form_row(ui, label);
  if (!ui.state<MixedFieldsState>().labels.contains(label)) return;
  const ImVec2 field = ImGui::GetCursorScreenPos();
  draw_mixed_dot(ui, {field.x - ui.px(7), field.y + ImGui::GetFrameHeight() / 2});
  ui.mark(std::string("mixed ") + label);
}

/// Says what the dots mean, at the end of the line.
void draw_mixed_legend(Ui& ui) {
  constexpr const char* meaning = "values differ";
  align_right(ImGui::CalcTextSize(meaning).x);
  text(meaning, theme::muted);
  tip("Such a field shows the value of the sprite that is furthest back. A change goes to all of them.");
  const Area words{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  draw_mixed_dot(ui, {words.min.x - ui.px(8), words.middle().y});
}

/// Editing one of two numbers leaves each sprite its own value of the other.
Vec2 with_edited_axes(Vec2 own, Vec2 shown, Vec2 edited) {
  return {edited.x == shown.x ? own.x : edited.x, edited.y == shown.y ? own.y : edited.y};
}

/// Two numbers on one row. `changed` gets them after each edit.
void drag_two(Ui& ui, const char* label, Vec2 value, float step, double limit,
              const std::function<void(Vec2)>& changed) {
  double both[2] = {value.x, value.y};
  const double lowest = -limit;
  field_row(ui, label);
  ImGui::PushID(label);
  const bool edited = ImGui::DragScalarN("##two", ImGuiDataType_Double, both, 2, step, &lowest, &limit,
                                         "%.10g", ImGuiSliderFlags_AlwaysClamp);
  ImGui::PopID();
  ui.mark(label);
  // A drag moves in whole steps; a typed value is taken as it is.
  const double steps_a_unit = std::round(1 / step);
  const auto tidy = [&](double now, double old) {
    return ImGui::GetIO().WantTextInput || now == old ? now : std::round(now * steps_a_unit) / steps_a_unit;
  };
  if (edited && std::isfinite(both[0]) && std::isfinite(both[1]))
    changed({tidy(both[0], value.x), tidy(both[1], value.y)});
  ui.commit_when_released(label);
}

/// A typed name is applied once its field is left, also when that is because the field is no longer shown.
void draw_name(const SceneWorkspace& workspace, Ui& ui) {
  auto& state = ui.state<NameState>();
  const auto sprite = workspace.selection.only();
  bool active = false;
  if (sprite) {
    if (!state.owner) state.typed = workspace.session.sprite(*sprite).name;
    field_row(ui, "Name");
    if (workspace.prompts.window_request == WindowRequest::rename) {
      ui.post(clear_window_request);
      ImGui::SetKeyboardFocusHere();
    }
    ImGui::InputText("##name", &state.typed, ImGuiInputTextFlags_AutoSelectAll);
    ui.fonts.need(state.typed);
    active = ImGui::IsItemActive();
  }
  if (active && !state.owner) state.owner = sprite;
  if (active || !state.owner) return;
  ui.post([id = *std::exchange(state.owner, std::nullopt), name = state.typed](SceneWorkspace& w) {
    if (w.session.evaluation().has(id)) rename_sprite(w.session, w.prompts, id, name);
  });
}

struct LayerFieldState {
  std::string typed;
  std::string before;  ///< What Escape goes back to.
  SpriteIds owners;    ///< The sprites that were selected when the typing began.
};

/// As with the name, what was typed is applied once the field is left.
void draw_layer_field(const SceneWorkspace& workspace, Ui& ui) {
  auto& state = ui.state<LayerFieldState>();
  bool active = false;
  if (!workspace.selection.empty()) {
    const std::string& first = workspace.session.sprite(workspace.selection.ids()[0]).layer;
    const bool alike = std::ranges::all_of(workspace.selection.ids(), [&](SpriteId id) {
      return workspace.session.evaluation().layer(id) == first;
    });
    if (state.owners.empty()) state.typed = alike ? first : "";
    field_row(ui, "Layer");
    const std::string shown = state.typed;
    if (ImGui::InputTextWithHint("##layer", alike ? default_layer : "several", &state.typed,
                                 ImGuiInputTextFlags_AutoSelectAll) &&
        state.owners.empty()) {
      state.owners = editable_selection(workspace.session, workspace.selection);
      state.before = shown;
    }
    ui.mark("Layer");
    ui.fonts.need(state.typed);
    active = ImGui::IsItemActive();
  }
  if (!active && state.typed == state.before) state.owners.clear();
  if (active || state.owners.empty()) return;
  ui.post([ids = std::exchange(state.owners, {}), layer = state.typed](SceneWorkspace& w) {
    for (const SpriteId id : ids) {
      if (w.session.evaluation().has(id))
        w.session.document.edit_sprite(id).layer = layer.empty() ? default_layer : layer;
    }
    w.session.commit("Layer");
  });
}

void draw_threshold(Ui& ui, const Sprite& sprite) {
  int threshold = sprite.appearance.alpha_threshold.value_or(0);
  field_row(ui, "Threshold");
  if (ImGui::SliderInt("##own", &threshold, 0, 255, threshold == 0 ? "the scene's" : "%d",
                       ImGuiSliderFlags_AlwaysClamp)) {
    post_change(ui, [=](Sprite& s) {
      s.appearance.alpha_threshold = threshold > 0 ? std::optional(threshold) : std::nullopt;
    });
  }
  ui.commit_when_released("Threshold");
}

void draw_transform(Ui& ui, const Sprite& sprite, const SpriteRaster& raster) {
  const auto change = [&](auto Appearance::*field, const auto& value) {
    post_change(ui, [=](Sprite& s) { s.appearance.*field = value; });
  };
  double rotation = sprite.appearance.rotation;
  field_row(ui, "Rotation");
  ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x - ui.px(116));
  if (ImGui::DragScalar("##rotation", ImGuiDataType_Double, &rotation, 1, nullptr, nullptr, "%.10g\u00B0") &&
      std::abs(rotation) < 1e9) {
    change(&Appearance::rotation, ImGui::GetIO().WantTextInput ? rotation : std::round(rotation));
  }
  ui.mark("Rotation");
  ui.commit_when_released("Rotate");
  for (const auto& [label, flip] :
       {std::pair{"Flip X", &Appearance::flip_x}, {"Flip Y", &Appearance::flip_y}}) {
    ImGui::SameLine(0, ui.px(5));
    const bool pressed = toggle_button(ui, label, sprite.appearance.*flip);
    if (ui.state<MixedFieldsState>().labels.contains(label))
      draw_mixed_dot(ui, {ImGui::GetItemRectMax().x - ui.px(3), ImGui::GetItemRectMin().y + ui.px(3)});
    if (!pressed) continue;
    change(flip, !(sprite.appearance.*flip));
    post_commit(ui, "Flip");
  }
  drag_two(ui, "Scale", sprite.appearance.scale, 0.01F, limits::image_side, [&](Vec2 scale) {
    const bool flat = scale.x == 0 || scale.y == 0;
    ui.post([flat](SceneWorkspace& w) { w.prompts.status = flat ? "A scale cannot be 0" : ""; });
    if (flat) return;
    post_change(ui, [scale, shown = sprite.appearance.scale](Sprite& s) {
      s.appearance.scale = with_edited_axes(s.appearance.scale, shown, scale);
    });
  });

  int kind = static_cast<int>(sprite.appearance.pivot.kind);
  field_row(ui, "Pivot");
  if (choose("##pivot", kind, {"The asset's", "Centre", "A point"})) {
    change(&Appearance::pivot,
           Pivot{static_cast<Pivot::Kind>(kind), kind == 2 ? raster.transform.pivot : Vec2{}});
    post_commit(ui, "Pivot");
  }
  if (kind == static_cast<int>(Pivot::Kind::point)) {
    drag_two(ui, "Pivot at", raster.transform.pivot, 0.5F, limits::coordinate, [&](Vec2 point) {
      change(&Appearance::pivot, Pivot{Pivot::Kind::point, point});
    });
  }
  drag_two(ui, "Move", vec_of(sprite.move), 1, limits::coordinate, [&](Vec2 move) {
    post_change(ui, [move, shown = vec_of(sprite.move)](Sprite& s) {
      s.move = rounded(with_edited_axes(vec_of(s.move), shown, move));
    });
  });
}

void draw_sprite_form(const SceneWorkspace& workspace, Ui& ui) {
  const Sprite& sprite = workspace.session.sprite(workspace.selection.ids()[0]);
  const auto raster = workspace.session.body(workspace.selection.ids()[0]).raster;
  if (raster->error) {
    ui.fonts.need(raster->error->text());
    wrapped(printable(*raster->error), theme::error);
    if (raster->source.load_error) action_button(workspace, ui, "relink", "Relink...");
    if (sprite.appearance.collider) action_button(workspace, ui, "collide_pixels", "Collide by Pixels");
  }
  if (raster->usable() && raster->source.load_error)
    wrapped("Showing the last good picture. " + printable(*raster->source.load_error), theme::warning);
  ImGui::BeginDisabled(editable_selection(workspace.session, workspace.selection).empty());
  const bool is_level = raster->source.level_file != nullptr;
  if (!is_level) {
    draw_unread_hitboxes(workspace, ui);
    draw_art_layers(workspace, ui);
    draw_sequence_choice(workspace, ui);
    draw_frame_choice(ui, *raster, field_row);
  }
  drag_two(ui, "Position", sprite.position(), 1, limits::coordinate, [&](Vec2 at) {
    post_change(ui, [by = at - sprite.position()](Sprite& s) { put_sprite(s, s.position() + by); });
  });
  if (raster->solid.level() == nullptr) draw_transform(ui, sprite, *raster);
  if (!raster->roles) draw_threshold(ui, sprite);
  ImGui::EndDisabled();
  field_row(ui, "Asset");
  text(shortened(printable(fs::path(sprite.appearance.asset.path).filename().string()),
                 ImGui::GetContentRegionAvail().x));
  tip(printable(sprite.appearance.asset.path));
  if (is_level)
    return hint("A level of " + size_text(raster->box) +
                " pixels. The Level tab has its actor, its layers, and what is solid.");
  field_row(ui, "Mask");
  text(size_text(raster->box) + ", " + counted(raster->mask().count(), "solid pixel"));
  action_button(workspace, ui, "slice", "Slice or key...");
  ImGui::SameLine();
  if (sprite.appearance.mask_asset.empty()) {
    action_button(workspace, ui, "mask_asset", "Mask asset...");
  } else {
    if (button(ui, "Drop mask asset"))
      ui.post([](SceneWorkspace& w) { set_mask_asset(w.session, w.selection, {}); });
    tip(printable(sprite.appearance.mask_asset));
  }
  if (raster->source.asset && !raster->source.asset->warnings.empty())
    wrapped(printable(raster->source.asset->warnings[0]), theme::warning);
}

}  // namespace

void draw_properties(const SceneWorkspace& workspace, Ui& ui) {
  const auto count = std::ssize(workspace.selection.ids());
  bold(ui, count > 1 ? counted(count, "sprite") : "Sprite");
  auto& mixed = ui.state<MixedFieldsState>().labels;
  mixed = mixed_fields(workspace.session, workspace.selection);
  if (!mixed.empty()) draw_mixed_legend(ui);
  draw_name(workspace, ui);
  draw_layer_field(workspace, ui);
  if (workspace.selection.empty())
    return hint(
        "Click a sprite to edit it. Drag to move it, scroll to zoom, and drag with the right button to pan.");
  draw_sprite_form(workspace, ui);
}

}  // namespace hitlens::app
