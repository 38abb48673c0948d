// The Level tab: which level of a file, its layers, and what is solid in each.
#include "base/text.hpp"
#include "editor/level/level_commands.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

using LayerPart = LayerSolidity::Part;

void draw_level_choices(const Editor& editor, Ui& ui, const AuditedLevel& audited) {
  const SpriteId id = audited.body.id;
  const Evaluation& evaluation = editor.session.evaluation();
  if (evaluation.levels.size() > 1) {
    std::vector<std::string> names(evaluation.levels.size());
    std::ranges::transform(evaluation.levels, names.begin(),
                           [&](SpriteId one) { return evaluation.name(one); });
    auto chosen = static_cast<int>(std::ranges::find(evaluation.levels, id) - evaluation.levels.begin());
    ImGui::SetNextItemWidth(ui.px(130));
    if (choose("##sprite", chosen, names))
      ui.post([to = evaluation.levels[chosen]](Editor& e) { e.view.level.level = to; });
    tip("The scene has several levels. This tab and the Findings tab are about this one.");
    ImGui::SameLine();
  }
  if (const std::vector<std::string>& names = audited.level->all_names; names.size() > 1) {
    auto chosen = static_cast<int>(std::ranges::find(names, audited.level->name) - names.begin());
    ImGui::SetNextItemWidth(ui.px(190));
    if (choose("##level", chosen, names)) {
      ui.post([id, name = names[chosen]](Editor& e) {
        change_level(e, id, "Choose Level", [name](Appearance& level) { level.level = name; });
        e.jobs.edit_when_ready([&e] { e.view.fit_pending = true; });
      });
    }
    ui.mark("Which level");
    ImGui::SameLine();
  }
  const Appearance& appearance = audited.body.raster->source.appearance;
  int by_art = appearance.by_pixels ? 1 : 0;
  ImGui::SetNextItemWidth(ui.px(200));
  if (choose("##collider", by_art, {"Collides by what is solid", "Collides by its tiles' pixels"})) {
    ui.post([id, by_art](Editor& e) {
      change_level(e, id, "Collider", [by_art](Appearance& level) {
        std::tie(level.by_pixels, level.collider) = std::pair(by_art == 1, std::nullopt);
      });
    });
  }
  ui.mark("Level collider");
  same_line_if_fits("Guess Again");
  if (button(ui, "Guess Again", !appearance.solid.empty()))
    ui.post([id](Editor& e) {
      change_level(e, id, "Guess What Is Solid", [](Appearance& level) { level.solid.clear(); });
    });
  same_line_if_fits("Export Outlines...");
  action_button(editor, ui, "export_outlines", "Export Outlines...");
}

void draw_grid_values(Ui& ui, const LevelLayer& layer, std::size_t index, const LayerSolidity& solidity) {
  const auto is_solid = [&](int value) {
    return solidity.part == LayerPart::all || std::ranges::count(solidity.values, value) > 0;
  };
  for (const GridValue& value : layer.values) {
    const std::string name = printable(value.name.empty() ? std::to_string(value.value) : value.name);
    if (&value != layer.values.data()) same_line_if_fits(name + "      ");
    ImGui::PushID(value.value);
    if (bool solid = is_solid(value.value); ImGui::Checkbox("##value", &solid)) {
      LayerSolidity changed{LayerPart::values};
      for (const GridValue& other : layer.values) {
        if (&other == &value ? solid : is_solid(other.value)) changed.values.push_back(other.value);
      }
      ui.post([=](Editor& e) { set_layer_solidity(e, index, changed); });
    }
    ui.mark("solid " + layer.name + "=" + name);
    ImGui::PopID();
    ImGui::SameLine(0, ui.px(4));
    text(name);
  }
}

void draw_layer_solidity(Ui& ui, const LevelLayer& layer, std::size_t index, const LayerSolidity& solidity) {
  if (layer.kind == LevelLayer::Kind::image) return;
  if (layer.kind == LevelLayer::Kind::int_grid) return draw_grid_values(ui, layer, index, solidity);
  for (const auto& [part, label, meaning] :
       {std::tuple{LayerPart::none, "None", "Nothing on this layer collides."},
        {LayerPart::marked, "Marked",
         "What has collision shapes, or a property or a class that says that it is solid."},
        {LayerPart::all, "All",
         "Everything on this layer: by its collision shapes if it has any, and else whole."}}) {
    if (part != LayerPart::none) ImGui::SameLine(0, ui.px(3));
    if (toggle_button(ui, label, solidity.part == part))
      ui.post([index, to = part](Editor& e) { set_layer_solidity(e, index, {to}); });
    ui.mark("solid " + layer.name + " " + label);
    tip(meaning);
  }
}

void draw_level_layers(Ui& ui, const Level& level, const Solids* solids) {
  if (!ImGui::BeginTable("level layers", 3)) return;
  ImGui::TableSetupColumn("Shown", ImGuiTableColumnFlags_WidthStretch, 1);
  ImGui::TableSetupColumn("Kind", ImGuiTableColumnFlags_WidthFixed, ui.px(80));
  ImGui::TableSetupColumn("Solid", ImGuiTableColumnFlags_WidthStretch, 1.2F);
  ImGui::TableHeadersRow();
  for (std::size_t index = level.layers.size(); index-- > 0;) {  // The top layer first, as in the editors.
    const LevelLayer& layer = level.layers[index];
    const std::string name = printable(layer.name);
    ui.fonts.need(name);
    ImGui::PushID(static_cast<int>(index));
    ImGui::TableNextColumn();
    if (bool shown = layer.shown; ImGui::Checkbox("##shown", &shown))
      ui.post([=](Editor& e) { show_level_layer(e, index, shown); });
    ui.mark("show " + layer.name);
    ImGui::SameLine();
    text(shortened(name, ImGui::GetContentRegionAvail().x), layer.visible ? theme::text : theme::muted);
    tip(name + (layer.visible ? "" : ", hidden in the file") +
        (layer.has_no_fixed_place ? ", with parallax or repeats" : ""));
    ImGui::TableNextColumn();
    text(layer.kind_name(), theme::muted);
    ImGui::TableNextColumn();
    if (solids != nullptr) draw_layer_solidity(ui, layer, index, solids->layers[index]);
    ImGui::PopID();
  }
  ImGui::EndTable();
}

}  // namespace

void draw_level_pane(const Editor& editor, Ui& ui) {
  if (!editor.level()) return;
  const AuditedLevel& audited = *editor.level();
  const SpriteRaster& raster = *audited.body.raster;
  draw_level_choices(editor, ui, audited);
  if (raster.error) wrapped(printable(*raster.error), theme::error);
  if (raster.solids) {
    const std::string sentence = "Solid: " + printable(raster.solids->from) + ".";
    ui.fonts.need(sentence);
    wrapped(sentence, raster.solids->any ? theme::muted : theme::warning);
  }
  for (const Diagnostic& fault : audited.level->faults) wrapped(printable(fault), theme::warning);
  draw_level_layers(ui, *audited.level, raster.solids.get());
}

}  // namespace hitlens::app
