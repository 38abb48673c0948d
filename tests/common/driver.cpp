#include "common/driver.hpp"

namespace hitlens::app {

Driver::Driver(const std::vector<fs::path>& files, float scale, const fs::path& preferences)
    : app(preferences, scale) {
  open_at_start(editor, files);
  settle();
}

void Driver::settle() {
  for (int quiet = 0; quiet < 3;
       quiet = app.window.wait(0) || editor.busy() || app.ui.textures.is_filling() ? 0 : quiet + 1) {
    editor.finish_work();
    app.build_frame();
    app.present();
  }
}

ImVec2 Driver::place(const std::string& name) const {
  const auto found = app.ui.places.find(name);
  if (found == app.ui.places.end()) throw Error("the window has not drawn " + name);
  return found->second.middle();
}

ImVec2 Driver::on_canvas(Vec2 world) const {
  const ImVec2 corner = app.ui.places.at("canvas").min;
  const Vec2 view = front().view.camera.to_view(world);
  return {corner.x + static_cast<float>(view.x), corner.y + static_cast<float>(view.y)};
}

void Driver::push(SDL_Event event) {
  // Every input event keeps its window in the same place.
  if (event.type != SDL_DROPFILE) event.window.windowID = app.window.id();
  app.window.inject(event);
}

void Driver::point(ImVec2 to) {
  mouse_ = to;
  push({.motion{.type = SDL_MOUSEMOTION, .x = static_cast<int>(to.x), .y = static_cast<int>(to.y)}});
}

void Driver::move(ImVec2 to) {
  point(to);
  settle();
}

void Driver::press(bool down, int button) {
  push({.button{.type = down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                .button = static_cast<Uint8>(button),
                .x = static_cast<int>(mouse_.x),
                .y = static_cast<int>(mouse_.y)}});
}

void Driver::click(ImVec2 at) {
  move(at);
  press(true);
  press(false);
  settle();
}

void Driver::drag(ImVec2 from, ImVec2 to, int button) {
  move(from);
  press(true, button);
  move({(from.x + to.x) / 2, (from.y + to.y) / 2});
  move(to);
  press(false, button);
  settle();
}

void Driver::wheel(int steps) {
  push({.wheel{.type = SDL_MOUSEWHEEL, .y = steps, .preciseY = static_cast<float>(steps)}});
  settle();
}

void Driver::key(SDL_Keycode code, int modifiers) {
  push({.key{.type = SDL_KEYDOWN,
             .keysym{SDL_GetScancodeFromKey(code), code, static_cast<Uint16>(modifiers)}}});
  push({.key{.type = SDL_KEYUP, .keysym{SDL_GetScancodeFromKey(code), code}}});
  settle();
}

void Driver::hold(SDL_Keycode code, int repeats) {
  const SDL_Keysym key{SDL_GetScancodeFromKey(code), code};
  for (int i = 0; i <= repeats; ++i)
    push({.key{.type = SDL_KEYDOWN, .repeat = i > 0 ? Uint8{1} : Uint8{0}, .keysym = key}});
  push({.key{.type = SDL_KEYUP, .keysym = key}});
  settle();
}

void Driver::type(const std::string& text) {
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = std::min(at + 24, text.size());
    while (end < text.size() && (text[end] & 0xC0) == 0x80) ++end;
    SDL_Event event{.text{.type = SDL_TEXTINPUT}};
    at += text.copy(event.text.text, end - at, at);
    push(event);
  }
  settle();
}

void Driver::drop(const fs::path& file) {
  push({.drop{.type = SDL_DROPFILE, .file = SDL_strdup(file.c_str())}});
  settle();
}

Image Driver::screenshot() {
  Image image;
  app.build_frame();
  app.present(&image);
  return image;
}

}  // namespace hitlens::app
