// The overlap at every threshold, and each engine's verdict.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "base/text.hpp"
#include "editor/stage/pair_maps.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

void draw_alpha_plot(const Workspace& workspace, Ui& ui, const AlphaCurve& curve) {
  text(shortened(curve[1] > 0 ? fmt::format("Overlap by threshold, up to {}", curve[1])
                              : "No overlap at any threshold",
                 ImGui::GetContentRegionAvail().x),
       theme::muted);
  const float letters = ImGui::GetTextLineHeight();
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const Area area = take_area("plot", {room.x, room.y - letters - ui.px(2)});
  ui.mark("alpha plot");
  const auto x_of = [&](int threshold) {
    return area.min.x + area.size().x * static_cast<float>(threshold - 1) / 255;
  };
  const int pointed =
      std::clamp(1 + static_cast<int>(
                         std::clamp((ImGui::GetMousePos().x - area.min.x) / area.size().x, 0.0F, 1.0F) * 255),
                 1, 255);
  tip(fmt::format("At {}: {}.{}", pointed, counted(curve[pointed], "pixel"),
                  workspace.takes_threshold() ? " Click to set the threshold." : ""));
  const int in_use = workspace.pair().value().a.raster->source.threshold;
  if (ImGui::IsItemActive() && pointed != workspace.stage.evaluation().rules.own_threshold())
    ui.post([pointed](Workspace& w) { w.set_threshold(pointed); });
  ui.commit_when_released("Threshold");
  ImDrawList* list = ImGui::GetWindowDrawList();
  list->AddRectFilled(area.min, area.max, packed(theme::backdrop));
  for (int t = 1; t <= 255 && curve[t] > 0; ++t) {
    const float height = std::max(
        ui.px(2), area.size().y * 0.92F * static_cast<float>(curve[t]) / static_cast<float>(curve[1]));
    list->AddRectFilled({x_of(t), area.max.y - height}, {x_of(t + 1), area.max.y},
                        packed(palette::hit.with_alpha(170)));
  }
  std::map<int, const Engine*> marks;
  for (const Engine& engine : engines()) marks.emplace(engine.threshold, &engine);
  float free_from[2] = {};  // A name or a number that would run into the one before is left out.
  const auto write = [&](int row, ImVec2 at, Color color, const std::string& words) {
    const float end = at.x + ImGui::CalcTextSize(words.c_str()).x;
    if (at.x < free_from[row] || end > area.max.x) return;
    list->AddText(at, packed(color), words.c_str());
    free_from[row] = end + ui.px(2);
  };
  for (const auto& [threshold, engine] : marks) {
    const float x = x_of(threshold);
    list->AddRectFilled({x, area.min.y}, {x + 1, area.max.y}, packed(theme::muted));
    write(0, {x, area.max.y + 1}, theme::muted, std::to_string(threshold));
    if (threshold > 1)
      write(1, {x + ui.px(3), area.min.y}, theme::text, std::string(split(engine->name, ' ')[0]));
  }
  const float now = x_of(in_use);
  list->AddRectFilled({now, area.min.y}, {now + ui.px(2), area.max.y}, packed(theme::accent));
}

void draw_engine_row(const Workspace& workspace, Ui& ui, std::size_t index, const EngineResult& result,
                     bool wide) {
  const Engine& engine = engines()[index];
  ImGui::PushID(engine.id);
  ImGui::TableNextColumn();
  if (text_row(0, engine.name, workspace.view.compared_engine == index, theme::text,
               ImGui::GetContentRegionAvail().x)) {
    ui.post([index](Workspace& w) {
      w.view.compared_engine = w.view.compared_engine == index ? std::nullopt : std::optional(index);
    });
  }
  ui.mark(std::string("compare ") + engine.id);
  tip(fmt::format("{}\n\n{}\n\nClick to show the pixels that make the difference.", engine.models,
                  engine.leaves_out));
  ImGui::TableNextColumn();
  const std::string rule = fmt::format("{}, {}", engine.threshold, engine.rule);
  text(wide ? rule : std::to_string(engine.threshold), theme::muted);
  if (!wide) tip(rule);
  ImGui::TableNextColumn();
  text(result.verdict == Verdict::hit ? fmt::format("hit, {}", result.overlap_pixels) : "miss",
       result.verdict == Verdict::hit ? palette::hit : theme::text);
  ImGui::TableNextColumn();
  if (find_action(workspace, std::string("engine_") + engine.id) == nullptr) return ImGui::PopID();
  if (ImGui::SmallButton("Apply")) ui.post_action(std::string("engine_") + engine.id);
  ui.mark(std::string("apply ") + engine.id);
  tip(engine.model == Engine::Model::threshold
          ? "Give the scene this threshold."
          : "Give the scene the closest threshold and rounding. The canvas still places, scales and turns "
            "sprites in hitlens's way, so its verdict can differ from this one.");
  ImGui::PopID();
}

struct EnginesState {
  std::shared_ptr<const EngineComparison> shown;  ///< The last result stays while the next is worked out.
};

}  // namespace

void draw_engines(const Workspace& workspace, Ui& ui) {
  if (!workspace.pair()) return hint("Select a pair to see what each engine makes of it.");
  auto& shown = ui.state<EnginesState>().shown;
  const auto fresh = compare_engines(workspace.analyses, *workspace.pair());
  if (fresh) shown = fresh.value;
  if (fresh.gave_up() || !shown) return draw_why_absent(workspace, ui, fresh);
  const bool wide = ImGui::GetContentRegionAvail().x >= ui.px(660);
  ImGui::BeginChild("plot", {ImGui::GetContentRegionAvail().x * 0.38F, 0}, false,
                    ImGuiWindowFlags_NoScrollbar);
  draw_alpha_plot(workspace, ui, shown->curve);
  ImGui::EndChild();

  ImGui::SameLine();
  if (!ImGui::BeginTable("engines", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
  ImGui::TableSetupColumn("Engine", ImGuiTableColumnFlags_WidthStretch);
  for (const char* name :
       {wide ? "Solid from" : "Alpha", "Verdict", workspace.takes_threshold() ? "Preset" : ""})
    ImGui::TableSetupColumn(name, ImGuiTableColumnFlags_WidthFixed);
  ImGui::TableHeadersRow();
  for (std::size_t i = 0; i < engines().size(); ++i)
    draw_engine_row(workspace, ui, i, shown->results[i], wide);
  ImGui::EndTable();
}

}  // namespace hitlens::app
