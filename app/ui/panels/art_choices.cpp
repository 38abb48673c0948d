#include "ui/panels/art_choices.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "editor/analyses/live_unread_hitboxes.hpp"
#include "editor/session/art_edits.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

void draw_art_layer_row(Ui& ui, SpriteId id, const ArtLayer& layer, std::size_t index, bool is_the_mask) {
  constexpr const char* mask_label = "Mask";
  const std::string name = printable(layer.name);
  ui.fonts.need(name);
  ImGui::PushID(static_cast<int>(index));
  if (bool shown = layer.shown; ImGui::Checkbox("##shown", &shown))
    ui.post([=](Editor& e) { show_art_layer(e, id, index, shown); });
  ui.mark("art layer " + name);
  ImGui::SameLine();
  const float button_width = ImGui::CalcTextSize(mask_label).x + 2 * ImGui::GetStyle().FramePadding.x;
  text(shortened(name, ImGui::GetContentRegionAvail().x - button_width - ui.px(8)),
       layer.visible ? theme::text : theme::muted);
  tip(layer.visible ? name : name + ", hidden in the file");
  align_right(button_width);
  if (toggle_button(ui, mask_label, is_the_mask))
    ui.post([=](Editor& e) { is_the_mask ? reset_art_layers(e, id) : collide_by_art_layer(e, id, index); });
  ui.mark("mask layer " + name);
  tip("Only this layer collides, and the picture stays as the file shows it.");
  ImGui::PopID();
}

void draw_art_layer_list(Ui& ui, SpriteId id, const Appearance& appearance,
                         const std::vector<ArtLayer>& layers) {
  bool whole = appearance.masks_itself();
  if (whole || appearance.mask_asset.empty()) {
    if (ImGui::Checkbox("Keep the picture whole", &whole))
      ui.post([=](Editor& e) { keep_picture_whole(e, id, whole); });
    ui.mark("Keep the picture whole");
    tip("The ticks then choose only what collides.");
  }
  same_line_if_fits("As in the file");
  if (button(ui, "As in the file", appearance.asset.layers != LayerChoice{}))
    ui.post([id](Editor& e) { reset_art_layers(e, id); });
  ImGui::Separator();
  const bool one_is_the_mask =
      appearance.masks_itself() && std::ranges::count(layers, true, &ArtLayer::shown) == 1;
  clipped_rows(layers.size(), [&](std::size_t row) {
    const std::size_t index = layers.size() - 1 - row;  // The top layer first, as in a paint program.
    draw_art_layer_row(ui, id, layers[index], index, one_is_the_mask && layers[index].shown);
  });
}

struct LastUnreadHitboxes {
  std::shared_ptr<const UnreadOfSprite> answer;
};

std::string reading_label(const AssetRef& present, const AssetRef& reading) {
  if (reading.path != present.path) return "Use that file";
  if (reading.grid) return fmt::format("Cut into {} x {}", reading.grid->w, reading.grid->h);
  return reading.sequence ? "Read as a sequence" : "Read it whole";
}

}  // namespace

void draw_unread_hitboxes(const Editor& editor, Ui& ui) {
  const SpriteId id = editor.selection.ids()[0];
  const SpriteRaster& raster = *editor.session.body(id).raster;
  if (!raster.source.asset || editor.replay() != nullptr) return;
  // A drag or an open field changes the shapes in every frame. The last answer stands meanwhile, and while
  // the next is worked out, so that the pane holds still.
  std::shared_ptr<const UnreadOfSprite>& unread = ui.state<LastUnreadHitboxes>().answer;
  if (!editor.tools.pressed() && !editor.session.document.editing()) {
    if (const auto answer = live_unread_hitboxes(editor.analyses, editor.session.scene().rules, raster))
      unread = answer.value;
  }
  if (!unread || unread->asset != raster.source.asset || unread->lacking.empty()) return;
  const UnreadHitboxes& first = unread->lacking[0];
  ui.fonts.need(first.cause);
  wrapped("Saved hitboxes do not match: " + printable(first.cause) + ".", theme::warning);
  ui.mark("unread hitboxes");
  if (!first.reading) return action_button(editor, ui, "slice", "Choose the grid...");
  if (button(ui, reading_label(raster.source.appearance.asset, *first.reading)))
    ui.post([id, reading = *first.reading](Editor& e) { read_art_as(e, id, reading); });
}

void draw_sequence_choice(const Editor& editor, Ui& ui) {
  const SpriteId id = editor.selection.ids()[0];
  bool sequence = editor.session.sprite(id).appearance.asset.sequence;
  if (can_join_images(editor)) return action_button(editor, ui, "join_images", "Join as one animation");
  if (!sequence && !can_start_sequence(editor.session, id)) return;
  if (ImGui::Checkbox("Numbered images are its frames", &sequence))
    ui.post([=](Editor& e) { set_sequence(e, id, sequence); });
  ui.mark("Numbered images");
  tip("Reads the images beside it whose names differ only in the number, as one animation.");
}

void draw_art_layers(const Editor& editor, Ui& ui) {
  const SpriteId id = editor.selection.ids()[0];
  const Appearance& appearance = editor.session.sprite(id).appearance;
  const std::vector<ArtLayer>& layers = art_layers_of(editor.session, id);
  const bool has_choice = appearance.asset.layers != LayerChoice{};
  if (!has_choice && layers.size() < 2 && (layers.empty() || layers[0].visible)) return;
  const auto shown = std::ranges::count(layers, true, &ArtLayer::shown);
  const std::string summary =
      fmt::format("{} of {}{}", shown, layers.size(), appearance.masks_itself() ? ", as the mask" : "");
  form_row(ui, "Art layers");
  ImGui::SetNextWindowSizeConstraints({ui.px(290), 0}, {ui.px(290), ui.px(420)});
  const bool open = ImGui::BeginCombo("##art layers", summary.c_str());
  if (!open) return ui.mark("Art layers");
  draw_art_layer_list(ui, id, appearance, layers);
  ImGui::EndCombo();
}

}  // namespace hitlens::app
