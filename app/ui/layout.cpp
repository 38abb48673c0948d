#include "ui/layout.hpp"

#include <imgui_internal.h>

#include "base/text.hpp"
#include "editor/sheet/sheet_commands.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "ui/panels/findings_pane.hpp"
#include "ui/panels/panels.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

using Sizes = std::map<std::string, float>;
using Panel = void (*)(const Editor&, Ui&);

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

void draw_bottom_tabs(const Editor& editor, Ui& ui) {
  if (!ImGui::BeginTabBar("tabs")) return;
  const bool audited = findings_tab_is_new(editor, ui);
  // In a level where nothing is solid, that is to be chosen first.
  const auto& solids = editor.level() ? editor.level()->body.raster->solids : nullptr;
  const Panel first_panel = solids && !solids->any ? draw_level_pane : draw_findings;
  for (const auto& [name, panel] : {std::pair<const char*, Panel>{"Findings", draw_findings},
                                    {"Level", draw_level_pane},
                                    {"Pairs", draw_pair_table},
                                    {"Layers", draw_layers},
                                    {"Engines", draw_engines},
                                    {"Timeline", draw_timeline},
                                    {"Frame Data", draw_frame_data},
                                    {"Hitboxes", draw_hitboxes},
                                    {"Checks", draw_checks},
                                    {"Lint", draw_lint}}) {
    if ((panel == draw_findings && !has_findings_tab(editor)) ||
        (panel == draw_level_pane && !editor.level()))
      continue;
    const bool called =
        panel == draw_hitboxes && editor.sheet() != nullptr && editor.sheet()->wants_hitbox_tab;
    if (called) ui.post([](Editor& e) { e.sheet()->wants_hitbox_tab = false; });
    ImGuiTabItemFlags flags = called ? ImGuiTabItemFlags_SetSelected : 0;
    // A tab that comes late would otherwise go last.
    if (panel == draw_findings || panel == draw_level_pane)
      flags =
          ImGuiTabItemFlags_Leading | (audited && panel == first_panel ? ImGuiTabItemFlags_SetSelected : 0);
    const bool shown = ImGui::BeginTabItem(name, nullptr, flags);
    ui.mark(name);
    if (!shown) continue;
    // The hitbox tool is in use for as long as its tab shows.
    if (const bool wanted = panel == draw_hitboxes; wanted != editor.tools.editing_hitboxes())
      ui.post([wanted](Editor& e) { e.tools.edit_hitboxes(wanted); });
    ImGui::BeginChild(name);
    panel(editor, ui);
    ImGui::EndChild();
    ImGui::EndTabItem();
  }
  ImGui::EndTabBar();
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

// A layout that cannot be read or kept is no reason to stop: every size is clamped to something usable.
void Layout::load(const fs::path& file) {
  static_cast<void>(failure_of([&] { ImGui::LoadIniSettingsFromMemory(read_file(file).c_str()); }));
}

void Layout::save() const {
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

void Layout::draw(Editor& editor, Ui& ui) {
  if (ImGui::BeginMainMenuBar()) {
    draw_menus(editor, ui);
    ImGui::EndMainMenuBar();
  }
  ui.run_posted(editor);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const ImVec2 padding = ImGui::GetStyle().WindowPadding;
  const float bar = ui.px(4);
  const float menu = ImGui::GetFrameHeight();
  const float top = 2 * menu + ui.px(10) + bar;
  const float bottom = screen.y - menu - ui.px(4) - bar;
  // In a narrow window the side panes give way to the middle, without forgetting their sizes.
  const float spare = sizes_["Left"] - least_left + sizes_["Right"] - least_right;
  const float room = screen.x / ui.scale - least_left - least_right - least_middle;
  const float kept = std::clamp(room / std::max(spare, 1.0F), 0.0F, 1.0F);
  const float left = ui.px(std::lerp(least_left, sizes_["Left"], kept));
  const float right = screen.x - ui.px(std::lerp(least_right, sizes_["Right"], kept));
  const float tabs = bottom - ui.px(sizes_["Bottom"]);
  const auto at_share = [&](const char* name) {
    return std::round(top + (bottom - top) * sizes_[name] / 100);
  };
  const float under_sprites = at_share("SpritesShare");
  const float under_pair = at_share("PairShare");

  const auto pane = [&](const char* name, Area area, Panel panel, ImVec2 inset, ImGuiWindowFlags flags = 0) {
    begin_pane(name, area, inset, flags);
    panel(editor, ui);
    ui.run_posted(editor);
    ImGui::End();
  };
  constexpr ImGuiWindowFlags fixed = ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;
  if (sheet_shows(editor)) {
    pane("sheet", {{0, menu}, {screen.x, bottom}}, draw_contact_sheet, padding, fixed);
    pane("status", {{0, bottom + bar}, screen}, draw_status_bar, {padding.x, ui.px(5)}, fixed);
    return;
  }
  pane("toolbar", {{0, menu}, {screen.x, top - bar}}, draw_toolbar, {padding.x, ui.px(4)}, fixed);
  // The replay bar comes before the canvas, so that the picture keeps up with the playhead.
  const bool replays = editor.replay() != nullptr;
  const float under_canvas = replays ? tabs - replay_bar_height(ui) - 2 * bar : tabs - bar;
  if (replays)
    pane("replay", {{left + bar, under_canvas + bar}, {right - bar, tabs - bar}}, draw_replay_bar,
         {padding.x, ui.px(5)}, fixed);
  // A window that is begun twice in a frame goes on where it ended.
  for (const Panel half : {take_canvas_input, draw_canvas})
    pane("canvas", {{left + bar, top}, {right - bar, std::max(under_canvas, top + 1)}}, half, {0, 0}, fixed);
  pane("sprites", {{0, top}, {left, under_sprites}}, draw_sprite_list, padding);
  pane("assets", {{0, under_sprites + bar}, {left, bottom}}, draw_asset_pane, padding);
  pane("tabs", {{left + bar, tabs}, {right - bar, bottom}}, draw_bottom_tabs, padding);
  pane("pair", {{right, top}, {screen.x, under_pair}}, draw_pair_panel, padding);
  pane("properties", {{right, under_pair + bar}, {screen.x, bottom}}, draw_properties, padding);
  pane("status", {{0, bottom + bar}, screen}, draw_status_bar, {padding.x, ui.px(5)}, fixed);

  const float unit = 1 / ui.scale;
  const float percent = 100 / std::max(bottom - top, 1.0F);
  splitter(ui, "Left", {{left, top}, {left + bar, bottom}}, unit, least_left, screen.x * unit * 0.35F);
  splitter(ui, "Right", {{right - bar, top}, {right, bottom}}, -unit, least_right, screen.x * unit * 0.45F);
  splitter(ui, "Bottom", {{left + bar, tabs - bar}, {right - bar, tabs}}, -unit, 80,
           (bottom - top) * unit * 0.75F);
  splitter(ui, "SpritesShare", {{0, under_sprites}, {left, under_sprites + bar}}, percent, 15, 85);
  splitter(ui, "PairShare", {{right, under_pair}, {screen.x, under_pair + bar}}, percent, 15, 90);
}

}  // namespace hitlens::app
