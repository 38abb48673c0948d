// The few Dear ImGui calls that differ between 1.86 and current versions. No other file asks which it is.
#pragma once

#include <SDL.h>
#include <imgui.h>

#include <array>

namespace hitlens::app::bridge {

/// The input as of the events that Dear ImGui has been given.
struct InputState {
  ImVec2 mouse{-FLT_MAX, -FLT_MAX};
  bool buttons[3] = {};  ///< Left, right, middle.
  Uint16 modifiers = 0;
};

void start(SDL_Window* window, SDL_GLContext context);
void stop();
void feed(const SDL_Event& event);
void new_frame(const InputState& input);
void draw();

/// Call between frames, after the font atlas was refilled for this many pixels a point.
void fonts_changed(float density);
void push_font(ImFont* font);
ImTextureID texture_id(unsigned gl_texture);
/// Draws a whole texture with nearest-neighbour sampling.
void add_crisp_image(ImDrawList& list, ImTextureID texture, ImVec2 min, ImVec2 max, ImU32 tint);
/// The same for a part of it, whose corners go clockwise from its top left to any four points.
void add_crisp_quad(ImDrawList& list, ImTextureID texture, const std::array<ImVec2, 4>& corners,
                    ImVec2 uv_min, ImVec2 uv_max, ImU32 tint);

}  // namespace hitlens::app::bridge
