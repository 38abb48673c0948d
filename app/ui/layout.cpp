#include "ui/layout.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "base/text.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

using Sizes = std::map<std::string, float>;
constexpr ImGuiWindowFlags no_scrolling = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

constexpr float least_left = 140;
constexpr float least_right = 260;
constexpr float least_middle = 520;

void begin_pane(const char* name, Area area, ImVec2 padding, ImGuiWindowFlags flags = 0) {
  ImGui::SetNextWindowPos(area.min);
  ImGui::SetNextWindowSize(area.size());
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr,
               flags | ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                   ImGuiWindowFlags_NoSavedSettings | ImGuiWindowFlags_NoBringToFrontOnFocus |
                   ImGuiWindowFlags_NoFocusOnAppearing);
  ImGui::PopStyleVar();
}

/// Draws into a window of its own, and then runs what was posted.
void draw_in_window(Workspace& workspace, Ui& ui, const std::string& name, Area area, ImVec2 padding,
                    ImGuiWindowFlags flags, const std::function<void(const Workspace&, Ui&)>& draw) {
  begin_pane(name.c_str(), area, padding, flags);
  ImGui::PushID(static_cast<int>(workspace.id));  // So that each tab keeps its own scrolling and fields.
  draw(workspace, ui);
  ImGui::PopID();
  ui.run_posted(workspace);
  ImGui::End();
}

auto drawing(Pane pane) {
  return [pane](const Workspace& workspace, Ui& ui) { draw_pane(pane, workspace, ui); };
}

void draw_bottom_tabs(const Workspace& workspace, Ui& ui, const std::vector<Pane>& panes) {
  struct ShownPane {
    std::optional<Pane> pane;
  };
  if (panes.size() == 1) return draw_pane(panes[0], workspace, ui);
  if (!ImGui::BeginTabBar("tabs")) return;
  // Dear ImGui takes a frame to go to the pane that the workspace asks for. Any other change is a click.
  std::optional<Pane>& shown = ui.state<ShownPane>().pane;
  const bool is_settled =
      shown == workspace.front_pane || std::ranges::count(panes, workspace.front_pane) == 0;
  for (const Pane pane : panes) {
    const bool is_wanted = pane == workspace.front_pane;
    const bool is_open = ImGui::BeginTabItem(title_of(pane), nullptr,
                                             is_wanted && !is_settled ? ImGuiTabItemFlags_SetSelected : 0);
    ui.mark(title_of(pane));
    if (!is_open) continue;
    shown = pane;
    if (is_settled && !is_wanted) ui.post([pane](Workspace& w) { w.front_pane = pane; });
    ImGui::BeginChild(title_of(pane));
    draw_pane(pane, workspace, ui);
    ImGui::EndChild();
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
}

/// The menus, the documents' tabs and the toolbar. Gives where the rest starts.
float draw_top_rows(Workspace& workspace, Ui& ui, std::optional<Pane> toolbar) {
  if (ImGui::BeginMainMenuBar()) {
    draw_menus(workspace, ui);
    ImGui::EndMainMenuBar();
  }
  ui.run_posted(workspace);
  const float width = ImGui::GetIO().DisplaySize.x;
  const float row = ImGui::GetFrameHeight();
  float top = row;
  // One document needs no tab, so the first start shows only its two sprites.
  if (workspace.editor.tabs().size() > 1) {
    draw_in_window(workspace, ui, "documents", {{0, top}, {width, top + row + ui.px(4)}}, {0, 0},
                   no_scrolling | ImGuiWindowFlags_NoBackground, draw_document_tabs);
    top += row + ui.px(4);
  }
  if (!toolbar) return top;
  draw_in_window(workspace, ui, "toolbar", {{0, top}, {width, top + row + ui.px(10)}},
                 {ImGui::GetStyle().WindowPadding.x, ui.px(4)}, no_scrolling, drawing(*toolbar));
  return top + row + ui.px(14);
}

void draw_middle(Workspace& workspace, Ui& ui, const Panes& panes, Area area) {
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const float foot = area.max.y;
  const float top = foot - 2 * ImGui::GetFrameHeightWithSpacing() - ui.px(36);
  area.max.y = std::max(panes.under_middle ? top - ui.px(4) : foot, area.min.y + 1);
  if (panes.middle_input)
    draw_in_window(workspace, ui, "middle", area, padding, no_scrolling, drawing(*panes.middle_input));
  // This comes before the canvas, so that the picture keeps up with a playhead.
  if (panes.under_middle)
    draw_in_window(workspace, ui, "under the middle", {{area.min.x, top}, {area.max.x, foot}},
                   {padding.x, ui.px(5)}, no_scrolling, drawing(*panes.under_middle));
  ui.hovered_pixel.reset();
  // A window that is begun twice in a frame goes on where it ended.
  if (panes.is_middle_the_stage)
    draw_in_window(workspace, ui, "middle", area, {0, 0}, no_scrolling, take_canvas_input);
  draw_in_window(workspace, ui, "middle", area, panes.is_middle_the_stage ? ImVec2{} : padding, no_scrolling,
                 drawing(panes.middle));
}

}  // namespace

Layout::Layout(const fs::path& preferences_folder)
    : user_file_(preferences_folder.empty() ? "" : preferences_folder / "imgui.ini") {
  ImGuiSettingsHandler handler;
  handler.TypeName = "Hitlens";
  handler.TypeHash = ImHashStr(handler.TypeName);
  handler.UserData = &sizes_;
  handler.ReadOpenFn = [](ImGuiContext*, ImGuiSettingsHandler* self, const char*) { return self->UserData; };
  handler.ReadLineFn = [](ImGuiContext*, ImGuiSettingsHandler*, void* sizes, const char* line) {
    const auto parts = split(line, '=');
    const auto value = parts.size() == 2 ? parse_number(parts[1]) : std::nullopt;
    if (value)
      (*static_cast<Sizes*>(sizes))[std::string(parts[0])] = static_cast<float>(std::clamp(*value, 0.0, 1e4));
  };
  handler.WriteAllFn = [](ImGuiContext*, ImGuiSettingsHandler* self, ImGuiTextBuffer* out) {
    out->append("[Hitlens][Layout]\n");
    for (const auto& [name, size] : *static_cast<Sizes*>(self->UserData))
      out->append((name + "=" + number_text(size, 1) + "\n").c_str());
  };
  ImGui::GetCurrentContext()->SettingsHandlers.push_back(handler);
  load(data_folder() / "imgui.ini");
  load(user_file_);
}

// A layout that cannot be read is no reason to stop: every size is clamped to something usable.
void Layout::load(const fs::path& file) {
  static_cast<void>(failure_of([&] { ImGui::LoadIniSettingsFromMemory(read_file(file).c_str()); }));
}

void Layout::save() const {
  // If it cannot be written, the next start has the earlier sizes.
  if (!user_file_.empty())
    static_cast<void>(failure_of([&] { write_file(user_file_, ImGui::SaveIniSettingsToMemory()); }));
}

void Layout::reset() {
  load(data_folder() / "imgui.ini");
  save();
}

void Layout::splitter(Ui& ui, const char* name, Area area, float per_pixel, float lowest, float highest) {
  const bool upright = area.size().y > area.size().x;
  begin_pane(name, area, {0, 0}, ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoScrollbar);
  ImGui::InvisibleButton("bar", {std::max(area.size().x, 1.0F), std::max(area.size().y, 1.0F)});
  ui.mark(name);
  if (ImGui::IsItemHovered() || ImGui::IsItemActive()) {
    ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
    ImGui::GetWindowDrawList()->AddRectFilled(area.min, area.max, packed(theme::accent));
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(0, 1)) {
    const ImVec2 mouse = ImGui::GetMousePos();
    sizes_[name] += (upright ? mouse.x - area.middle().x : mouse.y - area.middle().y) * per_pixel;
  }
  sizes_[name] = std::clamp(sizes_[name], lowest, std::max(lowest, highest));
  if (ImGui::IsItemDeactivated()) save();
  ImGui::End();
}

void Layout::draw_side(Workspace& workspace, Ui& ui, const std::vector<Pane>& panes, Area area,
                       const char* share) {
  const float bar = ui.px(4);
  const float split = std::round(area.min.y + area.size().y * sizes_[share] / 100);
  for (std::size_t i = 0; i < panes.size(); ++i) {
    const Area own{{area.min.x, i == 0 ? area.min.y : split + bar},
                   {area.max.x, i + 1 == panes.size() ? area.max.y : split}};
    draw_in_window(workspace, ui, fmt::format("pane {}", static_cast<int>(panes[i])), own,
                   ImGui::GetStyle().WindowPadding, 0, drawing(panes[i]));
  }
  if (panes.size() > 1)
    splitter(ui, share, {{area.min.x, split}, {area.max.x, split + bar}}, 100 / std::max(area.size().y, 1.0F),
             15, 90);
}

void Layout::draw(Workspace& workspace, Ui& ui) {
  const Panes panes = workspace.panes();
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const float bar = ui.px(4);
  const float top = draw_top_rows(workspace, ui, panes.toolbar);
  const float bottom = screen.y - ImGui::GetFrameHeight() - ui.px(4) - bar;
  // In a narrow window the side panes give way to the middle, without forgetting their sizes.
  const float spare = sizes_["Left"] - least_left + sizes_["Right"] - least_right;
  const float room = screen.x / ui.scale - least_left - least_right - least_middle;
  const float kept = std::clamp(room / std::max(spare, 1.0F), 0.0F, 1.0F);
  const float left = panes.left.empty() ? -bar : ui.px(std::lerp(least_left, sizes_["Left"], kept));
  const float right =
      screen.x - (panes.right.empty() ? -bar : ui.px(std::lerp(least_right, sizes_["Right"], kept)));
  const float tabs = bottom - (panes.tabs.empty() ? -bar : ui.px(sizes_["Bottom"]));

  draw_middle(workspace, ui, panes, {{left + bar, top}, {right - bar, tabs - bar}});
  draw_side(workspace, ui, panes.left, {{0, top}, {left, bottom}}, "SpritesShare");
  if (!panes.tabs.empty())
    draw_in_window(workspace, ui, "tabs", {{left + bar, tabs}, {right - bar, bottom}}, padding, 0,
                   [&](const Workspace& shown, Ui&) { draw_bottom_tabs(shown, ui, panes.tabs); });
  draw_side(workspace, ui, panes.right, {{right, top}, {screen.x, bottom}}, "PairShare");
  draw_in_window(workspace, ui, "status", {{0, bottom + bar}, screen}, {padding.x, ui.px(5)}, no_scrolling,
                 draw_status_bar);

  const float unit = 1 / ui.scale;
  if (!panes.left.empty())
    splitter(ui, "Left", {{left, top}, {left + bar, bottom}}, unit, least_left, screen.x * unit * 0.35F);
  if (!panes.right.empty())
    splitter(ui, "Right", {{right - bar, top}, {right, bottom}}, -unit, least_right, screen.x * unit * 0.45F);
  if (!panes.tabs.empty())
    splitter(ui, "Bottom", {{left + bar, tabs - bar}, {right - bar, tabs}}, -unit, 80,
             (bottom - top) * unit * 0.75F);
  for (const Pane dialog : panes.dialogs) {
    draw_pane(dialog, workspace, ui);
    ui.run_posted(workspace);
  }
}

}  // namespace hitlens::app
