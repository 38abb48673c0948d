// The SDL window, its OpenGL context and its input.
#pragma once

#include <deque>
#include <memory>
#include <string>
#include <vector>

#include "art/formats/image/image.hpp"
#include "backend/imgui_bridge.hpp"

namespace hitlens::app {

struct OpenGl;

/// What happened in one frame that Dear ImGui does not handle.
struct FrameInput {
  std::string keys;          ///< A key that went down, as the action table spells it: "Ctrl+S".
  bool key_is_held = false;  ///< The system repeats it.
  std::vector<fs::path> dropped;
  bool close = false;
};

/// Owns the system's window, and hands its events to Dear ImGui frame by frame.
class Window {
 public:
  /// The size is in interface units. A scale of 0 follows the display. Throws Error without a display.
  Window(int width, int height, float scale);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Sleeps until there is input or the time is up. Gives whether input is waiting.
  bool wait(int milliseconds);
  /// Queues an event as if SDL had sent it. SDL_PushEvent cannot carry text where SDL2 runs on SDL3.
  void inject(const SDL_Event& event) { queue_.push_back(event); }
  FrameInput begin_frame();
  /// Draws what ImGui::Render() made. With `capture`, also copies the picture there.
  void present(Image* capture = nullptr);

  void set_title(const std::string& title);
  /// Screen coordinates to an interface unit.
  [[nodiscard]] float scale() const;
  /// Framebuffer pixels to a screen coordinate.
  [[nodiscard]] float density() const;
  [[nodiscard]] Uint32 id() const { return SDL_GetWindowID(window_); }

 private:
  void take(const SDL_Event& event, FrameInput& input);

  float forced_scale_;
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
  std::unique_ptr<const OpenGl> gl_;
  std::deque<SDL_Event> queue_;
  bridge::InputState state_;
};

/// The user's folder for layout and recent files, or an empty path when there can be none.
fs::path preferences_folder();

}  // namespace hitlens::app
