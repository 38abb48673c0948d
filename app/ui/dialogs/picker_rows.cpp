#include "ui/dialogs/picker_rows.hpp"

#include <cmath>
#include <string>
#include <utility>

#include "backend/imgui_bridge.hpp"
#include "ui/widgets.hpp"

namespace hitlens::app {
namespace {

constexpr const char* preview_label = "Reading thumbnails";

void draw_preview_picture(Ui& ui, const std::shared_ptr<const FilePreview>& preview, ImVec2 corner,
                          float side) {
  const Image& picture = preview->picture;
  if (picture.pixels.empty()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // A mid grey, on which both dark and light art shows.
  list.AddRectFilled(corner, {corner.x + side, corner.y + side}, packed(rgb(0x4A505C)), ui.px(2));
  const float fit = side / static_cast<float>(std::max(picture.w, picture.h));
  const float zoom = fit >= 1 ? std::floor(fit) : fit;
  const ImVec2 size{static_cast<float>(picture.w) * zoom, static_cast<float>(picture.h) * zoom};
  const ImVec2 min{std::floor(corner.x + (side - size.x) / 2), std::floor(corner.y + (side - size.y) / 2)};
  bridge::add_crisp_image(list, ui.textures.get(ui.textures.key_for(preview), [&] { return picture; }), min,
                          {min.x + size.x, min.y + size.y}, IM_COL32_WHITE);
}

void draw_folder_icon(Ui& ui, ImVec2 corner) {
  const auto at = [&](float x, float y) { return ImVec2{corner.x + ui.px(x), corner.y + ui.px(y)}; };
  ImGui::GetWindowDrawList()->AddRectFilled(at(5, 7), at(15, 13), packed(theme::accent), ui.px(2));
  ImGui::GetWindowDrawList()->AddRectFilled(at(5, 10), at(27, 25), packed(theme::accent), ui.px(2));
}

}  // namespace

std::shared_ptr<const FilePreview> PickerRows::preview(const Workspace& workspace, int row,
                                                       const fs::path& file) {
  if (const auto known = previews_.find(row); known != previews_.end()) return known->second;
  constexpr int slots = 64;  // More than the rows in view, so that no two of those share one.
  asked_.insert(row % slots);
  const auto answer = workspace.analyses.ask({preview_label, row % slots}, key_of(listing_, row), [&] {
    return Plan{false, [file](Progress& progress) { return preview_file(file, progress); }};
  });
  if (!answer) return nullptr;
  constexpr std::size_t most_kept = 2048;  // 32 MiB at most.
  if (previews_.size() == most_kept) previews_.clear();
  return previews_[row] = answer.value;
}

void PickerRows::drop_unseen(const Workspace& workspace) {
  for (const int slot : asked_before_) {
    if (asked_.contains(slot)) continue;
    // A new question takes the place of the slot's job.
    workspace.analyses.ask({preview_label, slot}, 0, [] {
      return Plan{true, [](Progress&) { return FilePreview(); }};
    });
  }
  asked_before_ = std::exchange(asked_, {});
}

bool PickerRows::draw(const Workspace& workspace, Ui& ui, int row, const fs::path& file, bool is_folder,
                      bool chosen) {
  const float side = ui.px(32);
  const ImVec2 start = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushID(row);
  const bool clicked = ImGui::Selectable(
      "##row", chosen, ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups,
      {0, side});
  ImGui::PopID();
  if (!ImGui::IsItemVisible()) return clicked;  // The first row is drawn to be measured, wherever it is.
  ImDrawList* list = ImGui::GetWindowDrawList();
  const float text_y = std::floor(start.y + (side - ImGui::GetTextLineHeight()) / 2);
  float words_width = 0;
  if (is_folder) {
    draw_folder_icon(ui, start);
  } else if (const auto shown = preview(workspace, row, file)) {
    draw_preview_picture(ui, shown, start, side);
    words_width = ImGui::CalcTextSize(shown->words.c_str()).x;
    list->AddText({start.x + width - words_width, text_y},
                  packed(shown->failure.empty() ? theme::muted : theme::warning), shown->words.c_str());
    if (!shown->failure.empty()) tip(shown->failure);
  }
  const float indent = side + ui.px(8);
  const std::string name = shortened(printable(file.filename().string()) + (is_folder ? "/" : ""),
                                     width - indent - words_width - ui.px(8));
  list->AddText({start.x + indent, text_y}, packed(is_folder ? theme::accent : theme::text), name.c_str());
  return clicked;
}

}  // namespace hitlens::app
