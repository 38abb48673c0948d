// Uses the real window through injected SDL events.
#pragma once

#include "common/editor_helpers.hpp"
#include "common/fixtures.hpp"
#include "ui/application.hpp"

namespace hitlens::app {

class Driver {
 public:
  explicit Driver(const std::vector<fs::path>& files = {}, float scale = 1, const fs::path& preferences = {});

  /// Draws until all input is taken and the editor has nothing left to do.
  void settle();
  /// The middle of a widget that the window has drawn.
  [[nodiscard]] ImVec2 place(const std::string& name) const;
  [[nodiscard]] ImVec2 on_canvas(Vec2 world) const;

  void move(ImVec2 to);
  /// These two only queue their event.
  void point(ImVec2 to);
  void press(bool down, int button = SDL_BUTTON_LEFT);
  void click(ImVec2 at);
  void click(const std::string& name) { click(place(name)); }
  void drag(ImVec2 from, ImVec2 to, int button = SDL_BUTTON_LEFT);
  void drag_world(Vec2 from, Vec2 to) { drag(on_canvas(from), on_canvas(to)); }
  void wheel(int steps);
  void key(SDL_Keycode code, int modifiers = 0);
  /// The key goes down, is repeated by the system, and comes up.
  void hold(SDL_Keycode code, int repeats);
  void type(const std::string& text);
  void drop(const fs::path& file);
  Image screenshot();

  [[nodiscard]] Workspace& front() const { return editor.front(); }
  template <class Kind = SceneWorkspace>
  [[nodiscard]] Kind& tab() const {
    return front_as<Kind>(editor);
  }

  Application app;
  Editor& editor = app.editor;

 private:
  void push(SDL_Event event);

  ImVec2 mouse_;
};

}  // namespace hitlens::app
