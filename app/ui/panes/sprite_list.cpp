// The sprites, topmost first.

#include <imgui_internal.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "editor/stage/queries.hpp"
#include "ui/canvas/canvas_colors.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

struct SpriteListState {
  std::optional<SpriteId> anchor;    ///< Where a Shift+click range starts.
  std::optional<SpriteId> revealed;  ///< The selected sprite that the list last scrolled to.
  std::string query;
  bool typing = false;
  std::vector<int> found;  ///< The places of the sprites that are listed, while there is a query.
  std::tuple<std::string, std::uint64_t, std::size_t> found_for;
  int sprites = 0;  ///< In the scene.

  [[nodiscard]] int rows() const { return query.empty() ? sprites : static_cast<int>(found.size()); }
  [[nodiscard]] int place_at(int row) const { return query.empty() ? sprites - 1 - row : found[row]; }
  [[nodiscard]] std::optional<int> row_of(const Evaluation& evaluation, std::optional<SpriteId> id) const {
    if (!id || !evaluation.has(*id)) return std::nullopt;
    const int place = evaluation.order_of(*id);
    if (query.empty()) return sprites - 1 - place;
    const auto at = std::ranges::find(found, place);
    return at == found.end() ? std::nullopt : std::optional(static_cast<int>(at - found.begin()));
  }
};

/// A range takes only the rows that the search has left.
void choose_sprite_row(const Workspace& workspace, Ui& ui, int row, bool range, bool adding) {
  auto& state = ui.state<SpriteListState>();
  const auto id_at = [&](int at) { return workspace.stage.evaluation().bodies[state.place_at(at)].id; };
  SpriteIds chosen = adding ? workspace.selection.ids() : SpriteIds{};
  if (range) {
    const int from = state.row_of(workspace.stage.evaluation(), state.anchor).value_or(state.rows() - 1);
    for (int i = std::min(from, row); i <= std::max(from, row); ++i) chosen.push_back(id_at(i));
  } else {
    if (std::erase(chosen, id_at(row)) == 0) chosen.push_back(id_at(row));
    state.anchor = state.revealed = id_at(row);
  }
  ui.post([chosen](Workspace& w) { w.selection.select(w.stage.evaluation(), chosen); });
}

void draw_sprite_thumbnail(Ui& ui, Area area, const Body& body) {
  Painter painter(ui, area, camera_showing(body.box, area));
  painter.art(body);
  if (body.raster->is_only_shapes() && body.raster->exact)
    paint_shapes(painter, body, body.raster->exact->shapes(), canvas_color::collider, 1);
}

void draw_sprite_row(const Workspace& workspace, Ui& ui, int row, float end_width,
                     const std::function<void(SpriteId)>& end_of_row) {
  const int index = ui.state<SpriteListState>().place_at(row);
  ImGui::PushID(index);
  const Body& body = workspace.stage.evaluation().bodies[index];
  const Area thumbnail = take_area("art", {ui.px(22), ImGui::GetTextLineHeight()});
  draw_sprite_thumbnail(ui, thumbnail, body);
  ImGui::SameLine();
  const Color color = body.raster->error                  ? theme::error
                      : body.raster->source.load_error    ? theme::warning
                      : body.hidden || body.is_backdrop() ? theme::muted
                                                          : theme::text;
  if (text_row(0, workspace.stage.evaluation().name(body.id), workspace.selection.contains(body.id), color,
               std::max(1.0F, ImGui::GetContentRegionAvail().x - end_width))) {
    choose_sprite_row(workspace, ui, row, ImGui::GetIO().KeyShift, ImGui::GetIO().KeyCtrl);
    if (ImGui::IsMouseDoubleClicked(0)) ui.post_action("rename");
  }
  note_list_row(ui, row);
  ui.mark("sprite " + std::to_string(index));
  if (end_of_row) end_of_row(body.id);
  ImGui::PopID();
}

/// Not again during a drag, which changes no name and must stay quick among many sprites.
void update_sprite_search(const Workspace& workspace, SpriteListState& state) {
  const Evaluation& evaluation = workspace.stage.evaluation();
  state.sprites = static_cast<int>(evaluation.bodies.size());
  const std::tuple wanted{
      state.query,
      workspace.mouse.pressed() ? std::get<1>(state.found_for) : workspace.stage.content_revision(),
      evaluation.bodies.size()};
  if (std::exchange(state.found_for, wanted) != wanted && !state.query.empty())
    state.found = search_sprites(evaluation, state.query);
}

void draw_sprite_search(const Workspace& workspace, Ui& ui, SpriteListState& state) {
  if (ui.keys == "Ctrl+F" && !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::InputTextWithHint("##search", "Search name, layer, asset", &state.query,
                           ImGuiInputTextFlags_AutoSelectAll);
  ui.mark("sprite search");
  if (!state.typing) tip("Search (Ctrl+F). Enter selects all that is found, and Down goes to the list.");
  ui.fonts.need(state.query);
  // Enter and Escape have already ended the typing.
  const std::string keys = std::exchange(state.typing, ImGui::IsItemActive()) ? ui.keys : "";
  if (keys == "Escape") state.query.clear();
  update_sprite_search(workspace, state);
  if (keys == "Down" || keys == "Tab") {
    ImGui::ClearActiveID();
    ImGui::NavMoveRequestCancel();
    send_key_to_list(ui, "sprites", "Home");
  } else if (keys == "Enter" && !state.query.empty()) {
    SpriteIds all;
    for (const int place : state.found) all.push_back(workspace.stage.evaluation().bodies[place].id);
    ui.post([all](Workspace& w) { w.selection.select(w.stage.evaluation(), all); });
  }
}

void draw_sprite_rows(const Workspace& workspace, Ui& ui, SpriteListState& state,
                      const std::function<void(int)>& draw_row) {
  KeyedList list{.name = "sprites", .count = state.rows()};
  if (const auto only = workspace.selection.only(); std::exchange(state.revealed, only) != only && only) {
    list.reveal = state.row_of(workspace.stage.evaluation(), only);
    state.anchor = only;
  }
  list.draw_row = draw_row;
  list.is_selected = [&](int row) {
    return workspace.selection.contains(workspace.stage.evaluation().bodies[state.place_at(row)].id);
  };
  list.go_to = [&](int row, bool extend) { choose_sprite_row(workspace, ui, row, extend, false); };
  list.open_menu = [&](int row, ImVec2 at) {
    if (!list.is_selected(row)) list.go_to(row, false);
    open_sprite_menu(workspace, ui, at);
  };
  draw_keyed_list(ui, list);
}

}  // namespace

void draw_sprite_list(const Workspace& workspace, Ui& ui, const char* if_empty, float end_width,
                      const std::function<void(SpriteId)>& end_of_row) {
  auto& state = ui.state<SpriteListState>();
  ImGui::AlignTextToFramePadding();
  bold(ui, state.query.empty() || state.sprites == 0 ? "Sprites" : std::to_string(state.rows()) + " found");
  if (can_run(workspace, "add"))
    align_right(ImGui::CalcTextSize("Add...").x + 2 * ImGui::GetStyle().FramePadding.x);
  action_button(workspace, ui, "add", "Add...");
  if (workspace.stage.evaluation().bodies.empty()) {
    state = {};
    return hint(if_empty);
  }
  draw_sprite_search(workspace, ui, state);
  if (state.rows() == 0) return hint("No sprite has that in its name, layer or asset.");
  ImGui::BeginChild("sprites");
  ImGui::Dummy({0, 0});
  draw_sprite_rows(workspace, ui, state,
                   [&](int row) { draw_sprite_row(workspace, ui, row, end_width, end_of_row); });
  ImGui::EndChild();
}

}  // namespace hitlens::app
