// The sprites, topmost first.
#include <imgui_internal.h>

#include <cstring>
#include "editor/session/edits.hpp"
#include "editor/sprite_queries.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/context_menu.hpp"
#include "ui/keyed_list.hpp"
#include "ui/panels/panels.hpp"

#include "ui/widgets.hpp"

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

/// An eye for `hidden`, a padlock for `locked`.
void flag_button(Ui& ui, const Sprite& sprite, bool Sprite::*flag) {
  const bool eye = flag == &Sprite::hidden;
  const bool set = sprite.*flag;
  ImGui::SameLine(0, ui.px(eye ? 6 : 2));
  if (ImGui::InvisibleButton(eye ? "eye" : "lock", {ui.px(18), ImGui::GetTextLineHeight()}))
    ui.post([id = sprite.id, flag](Editor& e) { toggle_flag(e.session, {id}, flag); });
  tip(eye ? (set ? "Show" : "Hide, and leave out of collisions") : (set ? "Unlock" : "Lock"));
  const ImVec2 c = Area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()}.middle();
  const ImU32 ink =
      packed(set ? theme::warning : theme::muted.with_alpha(ImGui::IsItemHovered() ? 255 : 140));
  const float u = ui.scale;
  ImDrawList* list = ImGui::GetWindowDrawList();
  if (eye) {
    for (const float bulge : {-5.5F, 5.5F}) {
      list->AddBezierCubic({c.x - 7 * u, c.y}, {c.x - 3 * u, c.y + bulge * u}, {c.x + 3 * u, c.y + bulge * u},
                           {c.x + 7 * u, c.y}, ink, 1.2F * u);
    }
    list->AddCircleFilled(c, 2 * u, ink);
    if (set) list->AddLine({c.x - 6 * u, c.y + 5 * u}, {c.x + 5 * u, c.y - 6 * u}, ink, 1.4F * u);
  } else {
    const float lift = set ? 0 : 3 * u;
    list->AddRectFilled({c.x - 5 * u, c.y - u}, {c.x + 5 * u, c.y + 6 * u}, ink, u);
    list->AddBezierCubic({c.x - 3 * u, c.y - u}, {c.x - 3.5F * u, c.y - 8 * u}, {c.x + 3.5F * u, c.y - 8 * u},
                         {c.x + 3 * u, c.y - u - lift}, ink, 1.4F * u);
  }
}

/// A range takes only the rows that the search has left.
void choose_sprite_row(const Editor& editor, Ui& ui, int row, bool range, bool adding) {
  auto& state = ui.state<SpriteListState>();
  const auto id_at = [&](int at) { return editor.session.scene().sprites[state.place_at(at)].id; };
  SpriteIds chosen = adding ? editor.selection.ids() : SpriteIds{};
  if (range) {
    const int from = state.row_of(editor.session.evaluation(), state.anchor).value_or(state.rows() - 1);
    for (int i = std::min(from, row); i <= std::max(from, row); ++i) chosen.push_back(id_at(i));
  } else {
    if (std::erase(chosen, id_at(row)) == 0) chosen.push_back(id_at(row));
    state.anchor = state.revealed = id_at(row);
  }
  ui.post([chosen](Editor& e) { e.selection.select(e.session.evaluation(), chosen); });
}

/// Gives a sprite the place of another in the drawing order.
void drop_sprite(Editor& e, SpriteId dragged, SpriteId target) {
  const Evaluation& evaluation = e.session.evaluation();
  if (!evaluation.has(dragged)) return;
  e.selection.select(evaluation, {dragged});
  reorder_selection(e.session, e.selection, evaluation.order_of(target) - evaluation.order_of(dragged));
}

void draw_sprite_row(const Editor& editor, Ui& ui, int row) {
  const int index = ui.state<SpriteListState>().place_at(row);
  ImGui::PushID(index);
  const Sprite& sprite = editor.session.scene().sprites[index];
  const Body& body = editor.session.body(sprite.id);
  const Area thumbnail = take_area("art", {ui.px(22), ImGui::GetTextLineHeight()});
  Painter(ui, thumbnail, camera_showing(body.box, thumbnail)).art(body);
  ImGui::SameLine();
  const Color color = body.raster->error               ? theme::error
                      : body.raster->source.load_error ? theme::warning
                      : sprite.hidden                  ? theme::muted
                                                       : theme::text;
  if (text_row(0, sprite.name, editor.selection.contains(sprite.id), color,
               std::max(1.0F, ImGui::GetContentRegionAvail().x - ui.px(44)))) {
    choose_sprite_row(editor, ui, row, ImGui::GetIO().KeyShift, ImGui::GetIO().KeyCtrl);
    if (ImGui::IsMouseDoubleClicked(0)) ui.post_action("rename");
  }
  note_list_row(ui, row);
  ui.mark("sprite " + std::to_string(index));
  if (ImGui::BeginDragDropSource()) {
    ImGui::SetDragDropPayload("sprite", &sprite.id, sizeof sprite.id);
    text(sprite.name);
    ImGui::EndDragDropSource();
  }
  if (ImGui::BeginDragDropTarget()) {
    if (const ImGuiPayload* payload = ImGui::AcceptDragDropPayload("sprite")) {
      SpriteId dragged{};
      std::memcpy(&dragged, payload->Data, sizeof dragged);  // The payload may not be aligned.
      ui.post([dragged, target = sprite.id](Editor& e) { drop_sprite(e, dragged, target); });
    }
    ImGui::EndDragDropTarget();
  }
  flag_button(ui, sprite, &Sprite::hidden);
  flag_button(ui, sprite, &Sprite::locked);
  ImGui::PopID();
}

/// Not again during a drag, which changes no name and must stay quick among many sprites.
void update_sprite_search(const Document& document, SpriteListState& state) {
  state.sprites = static_cast<int>(document.scene().sprites.size());
  const std::tuple wanted{state.query,
                          document.editing() ? std::get<1>(state.found_for) : document.revision(),
                          document.scene().sprites.size()};
  if (std::exchange(state.found_for, wanted) != wanted && !state.query.empty())
    state.found = search_sprites(document.scene(), state.query);
}

void draw_sprite_search(const Editor& editor, Ui& ui, SpriteListState& state) {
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
  update_sprite_search(editor.session.document, state);
  if (keys == "Down" || keys == "Tab") {
    ImGui::ClearActiveID();
    ImGui::NavMoveRequestCancel();
    send_key_to_list(ui, "sprites", "Home");
  } else if (keys == "Enter" && !state.query.empty()) {
    SpriteIds all;
    for (const int place : state.found) all.push_back(editor.session.scene().sprites[place].id);
    ui.post([all](Editor& e) { e.selection.select(e.session.evaluation(), all); });
  }
}

void draw_sprite_rows(const Editor& editor, Ui& ui, SpriteListState& state) {
  KeyedList list{.name = "sprites", .count = state.rows()};
  if (const auto only = editor.selection.only(); std::exchange(state.revealed, only) != only && only) {
    list.reveal = state.row_of(editor.session.evaluation(), only);
    state.anchor = only;
  }
  list.draw_row = [&](int row) { draw_sprite_row(editor, ui, row); };
  list.is_selected = [&](int row) {
    return editor.selection.contains(editor.session.scene().sprites[state.place_at(row)].id);
  };
  list.go_to = [&](int row, bool extend) { choose_sprite_row(editor, ui, row, extend, false); };
  list.open_menu = [&](int row, ImVec2 at) {
    if (!list.is_selected(row)) list.go_to(row, false);
    open_sprite_menu(ui, at);
  };
  draw_keyed_list(ui, list);
}

}  // namespace

void draw_sprite_list(const Editor& editor, Ui& ui) {
  auto& state = ui.state<SpriteListState>();
  ImGui::AlignTextToFramePadding();
  bold(ui, state.query.empty() || state.sprites == 0 ? "Sprites" : std::to_string(state.rows()) + " found");
  align_right(ImGui::CalcTextSize("Add...").x + 2 * ImGui::GetStyle().FramePadding.x);
  action_button(editor, ui, "add", "Add...");
  if (editor.session.scene().sprites.empty()) {
    state = {};
    return hint("Add an image, or drop one on the window.");
  }
  draw_sprite_search(editor, ui, state);
  if (state.rows() == 0) return hint("No sprite has that in its name, layer or asset.");
  ImGui::BeginChild("sprites");
  ImGui::Dummy({0, 0});
  draw_sprite_rows(editor, ui, state);
  ImGui::EndChild();
}

}  // namespace hitlens::app
