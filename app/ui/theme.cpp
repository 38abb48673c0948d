#include "ui/theme.hpp"

#include <initializer_list>

namespace hitlens::app {

void apply_theme(float scale) {
  ImGuiStyle& style = ImGui::GetStyle();
  style = ImGuiStyle();
  ImGui::StyleColorsDark(&style);
  style.WindowPadding = {10, 8};
  style.FramePadding = {7, 3};
  style.ItemSpacing = {8, 5};
  style.CellPadding = {5, 2};
  style.ScrollbarSize = 11;
  style.GrabMinSize = 9;
  style.WindowBorderSize = 0;
  style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = 4;
  style.ScaleAllSizes(scale);
  style.WindowMinSize = {1, 1};

  const auto set = [&](Color color, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(packed(color));
  };
  set(theme::text, {ImGuiCol_Text});
  set(theme::muted, {ImGuiCol_TextDisabled});
  set(theme::panel, {ImGuiCol_WindowBg, ImGuiCol_MenuBarBg, ImGuiCol_Tab, ImGuiCol_TabUnfocused});
  set(rgb(0x21252D), {ImGuiCol_PopupBg, ImGuiCol_TableHeaderBg});
  set(rgb(0x2C313C), {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive,
                      ImGuiCol_TableBorderLight});
  set(rgb(0x39404E), {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_Border, ImGuiCol_Separator,
                      ImGuiCol_TableBorderStrong, ImGuiCol_ScrollbarGrab});
  set(theme::accent.with_alpha(45), {ImGuiCol_HeaderHovered, ImGuiCol_TabHovered});
  set(theme::accent.with_alpha(80), {ImGuiCol_Header, ImGuiCol_FrameBgActive, ImGuiCol_TabActive,
                                     ImGuiCol_TabUnfocusedActive, ImGuiCol_TextSelectedBg});
  set(theme::accent.with_alpha(130),
      {ImGuiCol_HeaderActive, ImGuiCol_ButtonActive, ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
  set(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive, ImGuiCol_DragDropTarget});
  set(Color{}, {ImGuiCol_ScrollbarBg});
  set(Color{255, 255, 255, 6}, {ImGuiCol_TableRowBgAlt});
  set(Color{0, 0, 0, 140}, {ImGuiCol_ModalWindowDimBg});
}

}  // namespace hitlens::app
