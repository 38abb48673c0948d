// The few Dear ImGui calls that differ between 1.86 and current versions. No other file asks which it is.
#pragma once

#include <SDL.h>
#include <imgui.h>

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

/// Call between frames, after the font atlas was refilled.
void fonts_changed();
void push_font(ImFont* font);
ImTextureID texture_id(unsigned gl_texture);

}  // namespace hitlens::app::bridge
