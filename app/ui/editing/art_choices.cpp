#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "editor/editing/art_edits.hpp"
#include "editor/editing/edits.hpp"
#include "editor/editing/live_shapes.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

void draw_art_layer_row(Ui& ui, SpriteId id, const ArtLayer& layer, std::size_t index, bool is_the_mask) {
  constexpr const char* mask_label = "Mask";
  const std::string name = printable(layer.name);
  ui.fonts.need(name);
  ImGui::PushID(static_cast<int>(index));
  if (bool shown = layer.shown; ImGui::Checkbox("##shown", &shown))
    ui.post([=](EditingWorkspace& w) { show_art_layer(w, id, index, shown); });
  ui.mark("art layer " + name);
  ImGui::SameLine();
  const float button_width = ImGui::CalcTextSize(mask_label).x + 2 * ImGui::GetStyle().FramePadding.x;
  text(shortened(name, ImGui::GetContentRegionAvail().x - button_width - ui.px(8)),
       layer.visible ? theme::text : theme::muted);
  tip(layer.visible ? name : name + ", hidden in the file");
  align_right(button_width);
  if (toggle_button(ui, mask_label, is_the_mask))
    ui.post([=](EditingWorkspace& w) {
      is_the_mask ? reset_art_layers(w, id) : collide_by_art_layer(w, id, index);
    });
  ui.mark("mask layer " + name);
  tip("Only this layer collides, and the picture stays as the file shows it.");
  ImGui::PopID();
}

void draw_art_layer_list(Ui& ui, SpriteId id, const Appearance& appearance,
                         const std::vector<ArtLayer>& layers) {
  bool whole = appearance.masks_itself();
  if (whole || appearance.mask_asset.empty()) {
    if (ImGui::Checkbox("Keep the picture whole", &whole))
      ui.post([=](EditingWorkspace& w) { keep_picture_whole(w, id, whole); });
    ui.mark("Keep the picture whole");
    tip("The ticks then choose only what collides.");
  }
  same_line_if_fits("As in the file");
  if (button(ui, "As in the file", appearance.asset.layers != LayerChoice{}))
    ui.post([id](EditingWorkspace& w) { reset_art_layers(w, id); });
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

void draw_unread_hitboxes(const EditingWorkspace& workspace, Ui& ui) {
  const SpriteId id = workspace.selection.ids()[0];
  const SpriteRaster& raster = *workspace.session.body(id).raster;
  if (!raster.source.asset) return;
  // A drag or an open field changes the shapes in every frame. The last answer stands meanwhile, and while
  // the next is worked out, so that the pane holds still.
  std::shared_ptr<const UnreadOfSprite>& unread = ui.state<LastUnreadHitboxes>().answer;
  if (!workspace.mouse.pressed() && !workspace.session.document.editing()) {
    if (const auto answer = live_unread_hitboxes(workspace.analyses, workspace.session.scene().rules, raster))
      unread = answer.value;
  }
  if (!unread || unread->asset != raster.source.asset || unread->lacking.empty()) return;
  const UnreadHitboxes& first = unread->lacking[0];
  ui.fonts.need(first.cause);
  wrapped("Saved hitboxes do not match: " + printable(first.cause) + ".", theme::warning);
  ui.mark("unread hitboxes");
  if (!first.reading) return action_button(workspace, ui, "slice", "Choose the grid...");
  if (button(ui, reading_label(raster.source.appearance.asset, *first.reading)))
    ui.post([id, reading = *first.reading](EditingWorkspace& w) { read_art_as(w, id, reading); });
}

void draw_sequence_choice(const EditingWorkspace& workspace, Ui& ui) {
  const SpriteId id = workspace.selection.ids()[0];
  bool sequence = workspace.session.sprite(id).appearance.asset.sequence;
  if (can_join_images(workspace)) return action_button(workspace, ui, "join_images", "Join as one animation");
  if (!sequence && !can_start_sequence(workspace.session, id)) return;
  if (ImGui::Checkbox("Numbered images are its frames", &sequence))
    ui.post([=](EditingWorkspace& w) { set_sequence(w, id, sequence); });
  ui.mark("Numbered images");
  tip("Reads the images beside it whose names differ only in the number, as one animation.");
}

void draw_art_layers(const EditingWorkspace& workspace, Ui& ui) {
  const SpriteId id = workspace.selection.ids()[0];
  const Appearance& appearance = workspace.session.sprite(id).appearance;
  const std::vector<ArtLayer>& layers = art_layers_of(workspace.session, id);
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

void draw_frame_choice(Ui& ui, const SpriteRaster& raster, void (*start_row)(Ui&, const char*)) {
  const bool names_one = raster.source.appearance.frame || raster.source.appearance.animation;
  if (!raster.source.asset || (raster.source.asset->frames.size() < 2 && !names_one)) return;
  const Asset& asset = *raster.source.asset;
  const auto change = [&](const std::optional<std::string>& animation, const std::optional<FrameRef>& frame,
                          bool sets_animation) {
    ui.post(
        [](EditingWorkspace& w) { w.session.drop_poses(w.selection.ids()); });  // They would hide the change.
    post_change(ui, [animation, frame, sets_animation, art = raster.source.appearance.asset](Sprite& s) {
      if (s.appearance.asset != art) return;
      if (sets_animation) s.appearance.animation = animation;
      s.appearance.frame = frame;
    });
  };
  std::vector<std::string> names{"None"};
  int chosen = 0;
  for (const Animation& animation : asset.animations) {
    if (raster.source.appearance.animation == animation.name) chosen = static_cast<int>(names.size());
    names.push_back(animation.name);
  }
  start_row(ui, "Animation");
  if (choose("##animation", chosen, names)) {
    change(chosen > 0 ? std::optional(names[chosen]) : std::nullopt, std::nullopt, true);
    post_commit(ui, "Animation");
  }
  int frame = raster.frame;
  start_row(ui, "Frame");
  if (ImGui::InputInt("##frame", &frame))
    change(std::nullopt, asset.reference_to(std::clamp(frame, 0, static_cast<int>(asset.frames.size()) - 1)),
           false);
  ui.mark("Frame");
  ui.commit_when_released("Frame");
  tip(printable(asset.frames[raster.frame].name));
}

void post_change(Ui& ui, std::function<void(Sprite&)> change) {
  ui.post(
      [apply = std::move(change)](EditingWorkspace& w) { change_selected(w.session, w.selection, apply); });
}

void post_commit(Ui& ui, const char* label) {
  ui.post([label](Workspace& w) { w.commit(label); });
}

void draw_threshold_slider(const EditingWorkspace& workspace, Ui& ui) {
  const std::optional<int> own = workspace.session.scene().rules.own_threshold();
  const Project* project = workspace.project();
  const bool by_project =
      !own && project != nullptr && std::ranges::any_of(project->art, [](const ArtEntry& entry) {
        return entry.settings.alpha_threshold.has_value();
      });
  ImGui::AlignTextToFramePadding();
  text("Threshold", theme::muted);
  ImGui::SameLine();
  ImGui::SetNextItemWidth(std::clamp(ImGui::GetWindowWidth() - ui.px(1080), ui.px(80), ui.px(200)));
  int threshold = own.value_or(1);
  if (ImGui::SliderInt("##threshold", &threshold, 1, 255, by_project ? "project's" : "%d",
                       ImGuiSliderFlags_AlwaysClamp))
    ui.post([threshold](Workspace& w) { w.set_threshold(threshold); });
  ui.commit_when_released("Threshold");
  ui.mark("threshold");
  tip("A pixel is solid when its alpha is at least this. It wins over the project file's. Ctrl+click to type "
      "a value.");
  ImGui::SameLine(0, ui.px(16));
}

}  // namespace hitlens::app
