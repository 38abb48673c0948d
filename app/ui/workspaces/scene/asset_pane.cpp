// The scene's assets, with their animations and frames to drag onto the canvas.

#include <cstdint>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "art/art_layers.hpp"
#include "base/text.hpp"
#include "editor/workspaces/scene/add_art.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/keyed_list.hpp"
#include "ui/widgets.hpp"
#include "ui/workspaces/scene/scene_panes.hpp"

namespace hitlens::app {
namespace {

/// A file, or one of its animations or frames.
struct AssetRow {
  std::string label;
  const AssetRef* ref;
  std::shared_ptr<const Asset> asset;
  int frame = 0;  ///< The thumbnail's.
  enum class Kind : std::uint8_t { file, animation, frame } kind = Kind::file;
  std::string animation;

  [[nodiscard]] Appearance appearance() const {
    Appearance art{*ref};
    if (kind == Kind::animation) art.animation = animation;
    if (kind == Kind::frame) art.frame = asset->reference_to(frame);
    return art;
  }
};

struct AssetPaneState {
  std::string filter;
  std::set<AssetRef> refs;
  std::vector<AssetRow> rows;
  std::uint64_t listed = 0;
  int keyed_row = -1;  ///< The one that the arrow keys have reached.
};

void list_assets(const SceneWorkspace& workspace, AssetPaneState& state) {
  state.refs.clear();
  state.rows.clear();
  for (const Sprite& sprite : workspace.session.scene().sprites)
    if (workspace.session.assets().shown_by(sprite.appearance).asset)
      state.refs.insert(sprite.appearance.picture_ref());
  std::set<std::string>
      embedded;  // The audit and the replay each have a reference of their own to a picture.
  for (const AssetRef& ref : state.refs) {
    const auto asset = workspace.session.assets().get(ref).asset;
    if (!asset || (ref.embedded && !embedded.insert(ref.path).second)) continue;
    const std::string file = ref.embedded
                                 ? ref.embedded->name
                                 : fs::path(ref.path).filename().string() + layer_choice_note(ref.layers);
    const bool file_fits = contains_ignoring_case(file, state.filter);
    const auto fits = [&](const std::string& name) {
      return file_fits || contains_ignoring_case(name, state.filter);
    };
    const std::size_t first = state.rows.size();
    state.rows.push_back({file, &ref, asset});
    for (const Animation& animation : asset->animations) {
      if (fits(animation.name))
        state.rows.push_back(
            {animation.name, &ref, asset, animation.frames[0], AssetRow::Kind::animation, animation.name});
    }
    for (int i = 0; i < std::ssize(asset->frames) && asset->frames.size() > 1; ++i) {
      if (fits(asset->frames[i].name))
        state.rows.push_back({asset->frames[i].name, &ref, asset, i, AssetRow::Kind::frame});
    }
    if (!file_fits && state.rows.size() == first + 1) state.rows.pop_back();
  }
}

void add_in_view(Ui& ui, const AssetRow& row) {
  ui.post([art = row.appearance()](SceneWorkspace& w) { add_sprites(w, {art}, w.view.camera.centre); });
}

// A click leaves the keys with the canvas, where they nudge the sprite that it adds.
void draw_asset_row(Ui& ui, const AssetRow& row, int index, bool selected) {
  const float side = ui.px(28);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(index);
  if (ImGui::Selectable("##asset", selected, ImGuiSelectableFlags_AllowDoubleClick, {0, side}) &&
      ImGui::IsMouseDoubleClicked(0))
    add_in_view(ui, row);
  ImGui::PopID();
  ui.mark("asset " + row.label);
  ui.fonts.need(row.label);
  const auto& image = row.asset->frames[row.frame].image;
  tip(printable(row.label) + ", " + size_text(image->rect()) + "\nDrag it to the canvas, or double-click.");
  if (ImGui::BeginDragDropSource()) {
    ui.dragged_art = row.appearance();
    ImGui::SetDragDropPayload("art", nullptr, 0);
    text(printable(row.label));
    ImGui::EndDragDropSource();
  }
  const float indent = row.kind == AssetRow::Kind::file ? 0 : ui.px(14);
  const Area thumbnail{{start.x + indent, start.y}, {start.x + indent + side, start.y + side}};
  Painter(ui, thumbnail, camera_showing(image->rect(), thumbnail)).image(image);
  const bool animated = row.kind == AssetRow::Kind::animation;
  const std::string label =
      printable(row.label) +
      (animated ? ", " + counted(std::ssize(row.asset->animation(row.animation).frames), "frame") : "");
  ImGui::GetWindowDrawList()->AddText(
      {thumbnail.max.x + ui.px(8), start.y + (side - ImGui::GetTextLineHeight()) / 2},
      packed(animated                           ? theme::accent
             : row.kind == AssetRow::Kind::file ? theme::text
                                                : theme::muted),
      shortened(label, width - side - indent - ui.px(8)).c_str());
}

}  // namespace

void draw_asset_pane(const SceneWorkspace& workspace, Ui& ui) {
  auto& state = ui.state<AssetPaneState>();
  ImGui::AlignTextToFramePadding();
  bold(ui, "Assets");
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool filtered = ImGui::InputTextWithHint("##filter", "Filter", &state.filter);
  ui.mark("asset filter");
  if (filtered) state.keyed_row = -1;
  const std::uint64_t now = workspace.session.unposed_revision();
  if (filtered || (now != state.listed && !workspace.mouse.pressed())) {
    state.listed = now;
    list_assets(workspace, state);
  }
  if (state.rows.empty())
    return hint(state.filter.empty() ? "The frames and animations of the scene's art are listed here."
                                     : "Nothing has that in its name.");
  KeyedList list{.name = "assets", .count = static_cast<int>(state.rows.size())};
  list.is_selected = [&](int i) { return i == state.keyed_row; };
  list.go_to = [&](int i, bool) { state.keyed_row = i; };
  list.take = [&](int i) { add_in_view(ui, state.rows[i]); };
  list.draw_row = [&](int i) { draw_asset_row(ui, state.rows[i], i, list.is_selected(i)); };
  ImGui::BeginChild("assets");
  draw_keyed_list(ui, list);
  ImGui::EndChild();
}

}  // namespace hitlens::app
