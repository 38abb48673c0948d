// The contact sheet: a folder's assets with their hitboxes, and the controls that fit many at once.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backend/imgui_bridge.hpp"
#include "editor/workspaces/art/sheet_commands.hpp"
#include "ui/editing/editing_panes.hpp"
#include "ui/keyed_list.hpp"
#include "ui/widgets.hpp"
#include "ui/workspaces/art/art_panes.hpp"

namespace hitlens::app {
namespace {

struct SheetPaneState {
  SheetFit fit;
  std::optional<int> threshold;  ///< While its slider is held.
  bool to_top = false;
  std::size_t last_chosen = 0;  ///< The cell that the arrow keys start from, while it is selected.
};

void post_sheet_selection(Ui& ui, bool (*wanted)(const SheetCell&)) {
  ui.post([wanted](ArtWorkspace& w) { w.sheet()->select_if(wanted); });
}
bool any_sheet_cell(const SheetCell& /*cell*/) { return true; }
bool no_sheet_cell(const SheetCell& /*cell*/) { return false; }

void draw_sheet_search(const ContactSheet& sheet, Ui& ui, SheetPaneState& state) {
  ImGui::SetNextItemWidth(ui.px(220));
  if (ui.keys == "Ctrl+F") ImGui::SetKeyboardFocusHere();
  std::string search = sheet.search();
  if (ImGui::InputTextWithHint("##search", "Search paths and groups", &search)) {
    ui.post([search](ArtWorkspace& w) { w.sheet()->set_search(search); });
    state.to_top = true;
  }
  ui.mark("sheet search");
  ui.fonts.need(search);
  next_in_row(ui.px(190));
  if (int order = static_cast<int>(sheet.order());
      choose("##order", order,
             {"By name", "Greatest error first", "Most vertices first", "Most findings first",
              "Has none first"})) {
    ui.post([order](ArtWorkspace& w) { w.sheet()->set_order(static_cast<SheetOrder>(order)); });
    state.to_top = true;
  }
  ui.mark("sheet order");
  same_line_if_fits("Select All");
  if (button(ui, "Select All")) post_sheet_selection(ui, any_sheet_cell);
  tip("All that the search finds. Ctrl+A");
  same_line_if_fits("Select Those with None");
  if (button(ui, "Select Those with None")) post_sheet_selection(ui, has_no_hitboxes);
  tip("The assets that have no hitboxes yet.");
  same_line_if_fits("Rescan");
  if (button(ui, "Rescan")) ui.post([](ArtWorkspace& w) { w.sheet()->rescan(); });
  tip("Looks for files that were added or removed, and reads those that are not read yet.");
  same_line_if_fits("Export Report...");
  if (button(ui, "Export Report...", !sheet.cells().empty())) ui.post(ask_to_export_sheet);
  tip("One web page with every frame of every asset in the folder. Ctrl+E");
}

/// Continues the line of the search.
void draw_sheet_extras(const ArtWorkspace& workspace, Ui& ui) {
  action_row(workspace, ui, {{"as_scene", "Use in a New Scene"}});
  if (!workspace.unsaved()) return;
  same_line_if_fits("Save Hitboxes");
  if (toggle_button(ui, "Save Hitboxes", true)) ui.post_action("save");
  ui.mark("sheet save");
  tip("The sheet shows hitbox edits that are not saved yet. Ctrl+S");
}

void draw_sheet_fit(const ContactSheet& sheet, Ui& ui, SheetPaneState& state) {
  SheetFit& fit = state.fit;
  ImGui::AlignTextToFramePadding();
  text("Group", theme::muted);
  next_in_row(ui.px(110));
  ImGui::InputTextWithHint("##group", "such as hurt", &fit.group);
  ui.mark("sheet group");
  ui.fonts.need(fit.group);
  next_in_row(ui.px(120));
  draw_fit_choices(ui, fit.options, fit.combine);

  next_in_row(ui.px(130));
  int threshold = state.threshold.value_or(sheet.threshold().value_or(1));
  const bool is_unset = !state.threshold && !sheet.threshold();
  if (ImGui::SliderInt("##threshold", &threshold, 1, 255, is_unset ? "own thresholds" : "threshold %d",
                       ImGuiSliderFlags_AlwaysClamp))
    state.threshold = threshold;
  if (!ImGui::IsItemActive() && std::exchange(state.threshold, std::nullopt))
    ui.post([threshold](ArtWorkspace& w) { w.sheet()->set_threshold(threshold); });
  tip("A pixel is solid when its alpha is at least this: for the fit, the figures and the report. Until you "
      "set it, each asset has the project's, or 1.");

  const int selected = sheet.totals().selected;
  const std::string label = (selected > 0 ? "Fit and Save " + counted(selected, "Asset") : "Fit and Save");
  same_line_if_fits(label);
  ImGui::BeginDisabled(selected == 0 || !sheet.fit_under_way.expired());
  if (toggle_button(ui, label, selected > 0))
    ui.post([fit](ArtWorkspace& w) { fit_sheet_selection(w, fit); });
  ImGui::EndDisabled();
  ui.mark("sheet fit");
  tip(selected > 0 ? "Fits every frame, and writes the hitbox file beside each asset."
                   : "Select some assets first.");
}

/// The folder, its totals, and the legend for as far as the line has room.
void draw_sheet_totals(const ContactSheet& sheet, Ui& ui) {
  const ContactSheet::Totals& totals = sheet.totals();
  const std::string folder = printable(sheet.root().filename().string());
  ui.fonts.need(folder);
  bold(ui, shortened(folder, ui.px(220)));
  tip(printable(sheet.root().string()));
  const auto add = [&](const std::string& words, Color color) {
    const float end = ImGui::GetItemRectMax().x + ui.px(28) + ImGui::CalcTextSize(words.c_str()).x;
    if (end > ImGui::GetWindowWidth()) return;
    ui.fonts.need(words);
    ImGui::SameLine(0, ui.px(14));
    text(words, color);
  };
  const std::string found = sheet.search().empty() ? "" : fmt::format("{} found of ", sheet.listed().size());
  add(found + counted(std::ssize(sheet.cells()), "asset"), theme::muted);
  if (totals.bare > 0) add(fmt::format("{} without hitboxes", totals.bare), theme::muted);
  if (totals.unread > 0) add(fmt::format("{} not read yet", totals.unread), theme::muted);
  if (totals.faulty > 0) {
    add(counted(totals.faulty, "bad file"), theme::error);
    tip("Sort by the greatest error to see them first.");
  }
  if (!sheet.problems().empty() && !sheet.cells().empty()) {
    add(counted(std::ssize(sheet.problems()), "unreadable folder"), theme::error);
    std::string lines;
    for (const Diagnostic& problem : sheet.problems()) lines += printable(problem) + "\n";
    tip(lines);
  }
  if (!totals.groups.empty()) add("Groups:", theme::muted);
  for (const auto& [name, color] : totals.groups) add(printable(name), color);
}

void paint_sheet_picture(Ui& ui, const SheetFigures& figures, Area room) {
  const ShapeBounds& extent = figures.extent;
  double zoom =
      std::min(room.size().x / (extent.right - extent.left), room.size().y / (extent.bottom - extent.top));
  if (zoom > 2) zoom = std::floor(zoom);  // Keeps the pixels of small art even.
  const auto at = [&](Vec2 p) {
    return ImVec2{room.middle().x + static_cast<float>((p.x - (extent.left + extent.right) / 2) * zoom),
                  room.middle().y + static_cast<float>((p.y - (extent.top + extent.bottom) / 2) * zoom)};
  };
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImTextureID texture =
      ui.textures.get(ui.textures.key_for(figures.thumbnail), [&] { return *figures.thumbnail; });
  bridge::add_crisp_image(list, texture, at({}), at(vec_of(figures.size)), IM_COL32_WHITE);
  for (const SheetFigures::Group& group : figures.groups) {
    for (const Ring& ring : group.outlines) {
      // Points within a pixel of the last add nothing, and a large terrain has very many.
      ImVec2 last = at(ring.empty() ? Vec2{} : ring.back());
      for (const Vec2 point : ring) {
        const ImVec2 next = at(point);
        if (std::abs(next.x - last.x) < 1 && std::abs(next.y - last.y) < 1) continue;
        list.AddLine(std::exchange(last, next), next, packed(group.color), 1.5F * ui.scale);
      }
    }
  }
}

/// The line under a cell's name. It has room for the error and one more figure: the one that is sorted by.
std::pair<std::string, Color> sheet_caption(const SheetCell& cell, SheetOrder order) {
  if (!cell.figures) return {"not read yet", theme::muted};
  const SheetFigures& figures = *cell.figures;
  if (!figures.fault.empty()) return {figures.thumbnail ? "bad hitbox file" : "cannot be read", theme::error};
  if (!figures.unread.empty()) return {"shapes not shown", theme::warning};
  if (order == SheetOrder::findings)
    return {counted(figures.findings, "finding"), figures.findings > 0 ? theme::warning : theme::muted};
  if (!figures.error) return {"no hitboxes", theme::muted};
  // The report's badge turns to a warning at the same share.
  return {fmt::format("{}% off, {} vertices", number_text(100 * *figures.error, 0), figures.vertices),
          *figures.error > 0.25 ? theme::warning : theme::good};
}

std::string sheet_tooltip(const SheetCell& cell) {
  if (!cell.figures) return cell.name;
  const SheetFigures& figures = *cell.figures;
  if (!figures.fault.empty()) return printable(figures.fault);
  if (!figures.unread.empty())
    return printable(cell.name + ": " + figures.unread) +
           ".\nDouble-click it, and see the pane at the right.";
  std::string lines = fmt::format("{}\n{} x {}, {}", cell.name, figures.size.x, figures.size.y,
                                  counted(figures.frames, "frame"));
  for (const SheetFigures::Group& group : figures.groups)
    lines += (&group == figures.groups.data() ? "\nGroups: " : ", ") + printable(group.name);
  if (figures.error) {
    lines += fmt::format("\nError {}%: the pixels missed and added on the worst frame, over its solid pixels",
                         number_text(100 * *figures.error, 1));
  }
  if (figures.findings > 0)
    lines += "\n" + counted(figures.findings, "lint finding") + ": " + printable(figures.first_finding);
  return lines + "\nDouble-click to edit its hitboxes.";
}

/// Cuts out the middle, since the names in a folder tend to differ at their ends.
std::string with_both_ends(const std::string& words, float width) {
  if (ImGui::CalcTextSize(words.c_str()).x <= width) return words;
  std::size_t tail = 0;
  while (tail < words.size() && ImGui::CalcTextSize(words.c_str() + tail).x > width * 0.55F)
    next_character(words, tail);
  return shortened(words, width - ImGui::CalcTextSize(words.c_str() + tail).x) + words.substr(tail);
}

void choose_sheet_cell(Ui& ui, std::size_t cell, bool adding, bool range) {
  ui.state<SheetPaneState>().last_chosen = cell;
  ui.post([=](ArtWorkspace& w) { w.sheet()->click(cell, adding, range); });
}

bool sheet_has_keys() {
  return !ImGui::GetIO().WantTextInput && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

/// An arrow key selects the next cell that way, or the first if none is selected. Gives that cell's row.
std::optional<int> take_sheet_arrow(const ContactSheet& sheet, Ui& ui, int columns) {
  const std::vector<std::size_t>& listed = sheet.listed();
  for (const auto& [key, step] : {std::pair{"Left", -1}, {"Right", 1}, {"Up", -columns}, {"Down", columns}}) {
    const bool range = ui.keys == std::string("Shift+") + key;
    if ((ui.keys != key && !range) || !sheet_has_keys()) continue;
    const auto from = std::ranges::find(listed, ui.state<SheetPaneState>().last_chosen);
    const bool started = from != listed.end() && sheet.cells()[*from].selected;
    const auto to =
        started ? std::clamp<std::ptrdiff_t>(from - listed.begin() + step, 0, std::ssize(listed) - 1) : 0;
    choose_sheet_cell(ui, listed[to], false, range && started);
    return static_cast<int>(to / columns);
  }
  return std::nullopt;
}

void draw_sheet_cell(const ContactSheet& sheet, Ui& ui, std::size_t index, ImVec2 size) {
  const SheetCell& cell = sheet.cells()[index];
  ImGui::PushID(static_cast<int>(index));
  ImGui::InvisibleButton("cell", size);
  ImGui::PopID();
  ui.mark("cell " + cell.name);
  const Area area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
  const bool hovered = ImGui::IsItemHovered();
  if (ImGui::IsItemClicked()) {
    const bool adding = ImGui::GetIO().KeyCtrl;
    const bool range = ImGui::GetIO().KeyShift;
    choose_sheet_cell(ui, index, adding, range);
    if (ImGui::IsMouseDoubleClicked(0) && !adding && !range)
      ui.post([index, group = ui.state<SheetPaneState>().fit.group](ArtWorkspace& w) {
        w.edit_cell(index, group);
      });
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Color back = cell.selected ? theme::accent.with_alpha(60) : theme::text.with_alpha(hovered ? 34 : 18);
  list.AddRectFilled(area.min, area.max, packed(back), ui.px(4));
  if (cell.selected) list.AddRect(area.min, area.max, packed(theme::accent), ui.px(4));
  const float inset = ui.px(6);
  const float line = ImGui::GetTextLineHeight();
  const float words_top = area.max.y - 3 * line - inset;
  if (cell.figures && cell.figures->thumbnail) {
    paint_sheet_picture(ui, *cell.figures,
                        {{area.min.x + inset, area.min.y + inset}, {area.max.x - inset, words_top - inset}});
  }
  const auto write = [&](float row, const std::string& words, Color color) {
    list.AddText({area.min.x + inset, words_top + row * line}, packed(color),
                 with_both_ends(words, size.x - 2 * inset).c_str());
  };
  ui.fonts.need(cell.name);
  const fs::path name = cell.name;
  write(0, name.filename().string(), theme::text);
  if (name.has_parent_path()) write(1, name.parent_path().string() + "/", theme::muted);
  auto [caption, color] = sheet_caption(cell, sheet.order());
  if (caption.ends_with("vertices") && ImGui::CalcTextSize(caption.c_str()).x > size.x - 2 * inset)
    caption.replace(caption.rfind("vertices"), std::string::npos, "v.");
  write(name.has_parent_path() ? 2.0F : 1.0F, caption, color);
  if (hovered) tip(sheet_tooltip(cell));
}

void draw_sheet_grid(const ContactSheet& sheet, Ui& ui) {
  const std::vector<std::size_t>& listed = sheet.listed();
  if (listed.empty()) {
    if (!sheet.cells().empty()) return hint("Nothing fits the search.");
    if (sheet.busy()) return hint("Looking for art...");
    for (const Diagnostic& problem : sheet.problems()) wrapped(printable(problem), theme::warning);
    return hint("Rescan, or drop another folder here.");
  }
  const float gap = ui.px(6);
  const float width = ImGui::GetContentRegionAvail().x + gap;
  const float columns = std::max(1.0F, std::floor(width / ui.px(150)));
  const ImVec2 size{std::max(1.0F, std::floor(width / columns) - gap),
                    ui.px(114) + 3 * ImGui::GetTextLineHeight()};
  const auto in_a_row = static_cast<std::size_t>(columns);
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2{gap, gap});
  const auto rows = static_cast<int>((listed.size() + in_a_row - 1) / in_a_row);
  std::optional<int> reveal = take_sheet_arrow(sheet, ui, static_cast<int>(columns));
  if (sheet.cell_to_reveal) {
    reveal = static_cast<int>((std::ranges::find(listed, *sheet.cell_to_reveal) - listed.begin()) /
                              static_cast<int>(columns));
    ui.post([](ArtWorkspace& w) { w.sheet()->cell_to_reveal.reset(); });
  }
  revealing_rows(rows, reveal, [&](int row) {
    const std::size_t first = static_cast<std::size_t>(row) * in_a_row;
    for (std::size_t i = first; i < std::min(first + in_a_row, listed.size()); ++i) {
      if (i > first) ImGui::SameLine();
      draw_sheet_cell(sheet, ui, listed[i], size);
    }
  });
  ImGui::PopStyleVar();
}

void take_sheet_keys(const ContactSheet& sheet, Ui& ui, const std::string& group) {
  if (!sheet_has_keys()) return;
  if (ui.keys == "Ctrl+A") post_sheet_selection(ui, any_sheet_cell);
  if (ui.keys == "Escape") post_sheet_selection(ui, no_sheet_cell);
  if (ui.keys == "Enter" && sheet.totals().selected == 1) {
    const auto cell = std::ranges::find(sheet.cells(), true, &SheetCell::selected) - sheet.cells().begin();
    ui.post([cell, group](ArtWorkspace& w) { w.edit_cell(static_cast<std::size_t>(cell), group); });
    ui.keys.clear();
  }
  const float page = ImGui::GetWindowHeight() * 0.9F;
  if (ui.keys == "PageDown") ImGui::SetScrollY(ImGui::GetScrollY() + page);
  if (ui.keys == "PageUp") ImGui::SetScrollY(ImGui::GetScrollY() - page);
  if (ui.keys == "Home") ImGui::SetScrollY(0);
  if (ui.keys == "End") ImGui::SetScrollY(ImGui::GetScrollMaxY());
}

}  // namespace

void draw_contact_sheet(const ArtWorkspace& workspace, Ui& ui) {
  const ContactSheet& sheet = *workspace.sheet();
  auto& state = ui.state<SheetPaneState>();

  draw_sheet_search(sheet, ui, state);
  draw_sheet_extras(workspace, ui);
  draw_sheet_fit(sheet, ui, state);
  draw_sheet_totals(sheet, ui);
  ImGui::BeginChild("cells", {0, 0}, false, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  if (std::exchange(state.to_top, false)) ImGui::SetScrollY(0);
  take_sheet_keys(sheet, ui, state.fit.group);
  draw_sheet_grid(sheet, ui);
  ImGui::EndChild();
  ui.mark("sheet cells");
}

}  // namespace hitlens::app
