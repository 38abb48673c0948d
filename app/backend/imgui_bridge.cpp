#include "backend/imgui_bridge.hpp"

#include <imgui_impl_opengl3.h>
#if IMGUI_VERSION_NUM >= 18930
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <bit>
#include <cstdint>

namespace hitlens::app::bridge {

void start(SDL_Window* window, SDL_GLContext context) {
  IMGUI_CHECKVERSION();
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplSDL2_InitForOpenGL(window, context);
  ImGui_ImplOpenGL3_Init(nullptr);  // It knows which GLSL the system has.
}

void stop() {
  ImGui_ImplOpenGL3_Shutdown();
  ImGui_ImplSDL2_Shutdown();
  ImGui::DestroyContext();
}

void feed(const SDL_Event& event) { ImGui_ImplSDL2_ProcessEvent(&event); }

void new_frame(const InputState& input) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  // The back ends also poll the devices, which runs ahead of the queued events. The events decide.
  ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
  io.AddMousePosEvent(input.mouse.x, input.mouse.y);
#else
  io.MousePos = input.mouse;
  for (int i = 0; i < 3; ++i) io.MouseDown[i] = input.buttons[i];
  io.KeyShift = (input.modifiers & KMOD_SHIFT) != 0;
  io.KeyCtrl = (input.modifiers & KMOD_CTRL) != 0;
  io.KeyAlt = (input.modifiers & KMOD_ALT) != 0;
#endif
  ImGui::NewFrame();
}

void draw() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }

void fonts_changed(float density) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::GetStyle().FontScaleMain = 1 / density;
  ImGui::GetStyle().FontSizeBase = ImGui::GetIO().Fonts->Fonts[0]->LegacySize;
#else
  ImGui::GetIO().FontGlobalScale = 1 / density;
  // Only the texture is made again: after its buffers are destroyed, the 1.86 back end never draws again.
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
#endif
}

void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
  ImGui::PushFont(font, font->LegacySize);
#else
  ImGui::PushFont(font);
#endif
}

ImTextureID texture_id(unsigned gl_texture) {
#if IMGUI_VERSION_NUM >= 19140
  return gl_texture;
#else
  return std::bit_cast<ImTextureID>(std::uintptr_t{gl_texture});
#endif
}

void add_crisp_image(ImDrawList& list, ImTextureID texture, ImVec2 min, ImVec2 max, ImU32 tint) {
  add_crisp_quad(list, texture, {min, {max.x, min.y}, max, {min.x, max.y}}, {0, 0}, {1, 1}, tint);
}

void add_crisp_quad(ImDrawList& list, ImTextureID texture, const std::array<ImVec2, 4>& corners,
                    ImVec2 uv_min, ImVec2 uv_max, ImU32 tint) {
#if IMGUI_VERSION_NUM >= 19280  // The back end's sampler overrides the texture's own filter.
  list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
#endif
  list.AddImageQuad(texture, corners[0], corners[1], corners[2], corners[3], uv_min, {uv_max.x, uv_min.y},
                    uv_max, {uv_min.x, uv_max.y}, tint);
#if IMGUI_VERSION_NUM >= 19280
  list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear, nullptr);
#endif
}

}  // namespace hitlens::app::bridge
