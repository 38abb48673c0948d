#include "backend/window.hpp"

#include <algorithm>
#include <cmath>

#include "art/formats/image/codecs.hpp"
#include "backend/opengl.hpp"
#include "io/installation.hpp"

namespace hitlens::app {
namespace {

float display_scale(int display) {
  float dpi = 96;
  if (SDL_GetDisplayDPI(display, nullptr, &dpi, nullptr) != 0) return 1;
  SDL_Rect bounds{};
  SDL_GetDisplayBounds(display, &bounds);
  // A small, dense screen must still hold the whole interface.
  const float most = std::max(1.0F, std::floor(static_cast<float>(bounds.h) / 720 * 4) / 4);
  // In quarters, rounded down unless the next is within a sixteenth.
  return std::clamp(std::floor(dpi / 96 * 4 + 0.25F) / 4, 1.0F, most);
}

std::string key_text(const SDL_Keysym& key) {
  // On a layout without Latin letters, shortcuts go by the key's place.
  const bool by_place = key.sym > 127 && (key.sym & SDLK_SCANCODE_MASK) == 0;
  std::string name = by_place ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym);
  if (name.starts_with("Keypad ")) name.erase(0, 7);
  if (name == "Return") name = "Enter";
  return std::string((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? "Ctrl+" : "") +
         ((key.mod & KMOD_ALT) != 0 ? "Alt+" : "") + ((key.mod & KMOD_SHIFT) != 0 ? "Shift+" : "") + name;
}

/// A window without its icon is still a window, so a failure here is ignored.
void set_icon(SDL_Window* window) {
  Image icon;
  if (failure_of([&] { icon = read_image(data_folder() / "assets/hitlens.svg")[0].image; })) return;
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels.data(), icon.w, icon.h, 32,
                                                            icon.w * 4, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window, surface);
  SDL_FreeSurface(surface);
}

bool is_transition(const SDL_Event& event) {
  return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_KEYDOWN ||
         event.type == SDL_KEYUP;
}

}  // namespace

Window::Window(int width, int height, float scale) : forced_scale_(scale) {
  const auto failure = [](const std::string& cause) {
    SDL_Quit();
    return Error("the window cannot be opened: " + cause + ". The subcommands need no display; see --help");
  };
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) throw failure(SDL_GetError());
  const std::string driver = SDL_GetCurrentVideoDriver();
  // SDL falls back to these by itself, and nobody would ever see the window.
  if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr)
    throw failure("there is no display");

  const float factor = scale > 0 ? scale : display_scale(0);
  const auto scaled = [&](int size) { return static_cast<int>(static_cast<float>(size) * factor); };
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, HITLENS_CORE_OPENGL ? 2 : 0);
  if constexpr (HITLENS_CORE_OPENGL)
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  window_ =
      SDL_CreateWindow("hitlens", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, scaled(width),
                       scaled(height), SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
  if (window_ != nullptr) context_ = SDL_GL_CreateContext(window_);
  if (context_ == nullptr) throw failure(std::string("OpenGL 3 is not available (") + SDL_GetError() + ")");
  gl_ = std::make_unique<OpenGl>();
  SDL_SetWindowMinimumSize(window_, scaled(900), scaled(540));
  set_icon(window_);
  SDL_GL_SetSwapInterval(1);
  bridge::start(window_, context_);
}

Window::~Window() {
  bridge::stop();
  SDL_GL_DeleteContext(context_);
  SDL_DestroyWindow(window_);
  SDL_Quit();
}

bool Window::wait(int milliseconds) {
  SDL_Event event;
  if (queue_.empty() && milliseconds > 0 && SDL_WaitEventTimeout(&event, milliseconds) != 0)
    queue_.push_back(event);
  while (SDL_PollEvent(&event) != 0) queue_.push_back(event);
  return !queue_.empty();
}

void Window::take(const SDL_Event& event, FrameInput& input) {
  bridge::feed(event);
  switch (event.type) {
    case SDL_MOUSEMOTION:
      state_.mouse = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
      state_.mouse = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
      if (event.button.button <= SDL_BUTTON_RIGHT) {
        const int index = event.button.button == SDL_BUTTON_LEFT    ? 0
                          : event.button.button == SDL_BUTTON_RIGHT ? 1
                                                                    : 2;
        state_.buttons[index] = event.type == SDL_MOUSEBUTTONDOWN;
      }
      break;
    case SDL_KEYDOWN:
      input.keys = key_text(event.key.keysym);
      input.key_is_held = event.key.repeat != 0;
      [[fallthrough]];
    case SDL_KEYUP: state_.modifiers = event.key.keysym.mod; break;
    case SDL_DROPFILE:
      input.dropped.emplace_back(event.drop.file);
      SDL_free(event.drop.file);
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && std::ranges::count(state_.buttons, true) == 0)
        state_.mouse = {-FLT_MAX, -FLT_MAX};
      break;
    case SDL_QUIT: input.close = true; break;
    default: break;
  }
}

// Dear ImGui 1.86 sees only the state at each frame, so a quick click or tap would be lost. A frame
// therefore gets either one press or release, or everything up to the next one.
FrameInput Window::begin_frame() {
  wait(0);
  FrameInput input;
  for (bool first = true; !queue_.empty(); first = false) {
    const SDL_Event event = queue_.front();
    if (is_transition(event) && !first) break;
    queue_.pop_front();
    take(event, input);
    if (is_transition(event)) break;
  }
  bridge::new_frame(state_);
  return input;
}

void Window::present(Image* capture) {
  int w = 0;
  int h = 0;
  SDL_GL_GetDrawableSize(window_, &w, &h);
  gl_->Viewport(0, 0, w, h);
  gl_->ClearColor(0.055F, 0.06F, 0.075F, 1);
  gl_->Clear(GL_COLOR_BUFFER_BIT);
  bridge::draw();
  if (capture != nullptr) {
    *capture = Image(w, h);
    for (int y = 0; y < h; ++y)
      gl_->ReadPixels(0, h - 1 - y, w, 1, GL_RGBA, GL_UNSIGNED_BYTE, &capture->at(0, y));
    for (Color& pixel : capture->pixels) pixel.a = 255;
  }
  SDL_GL_SwapWindow(window_);
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(window_)) SDL_SetWindowTitle(window_, title.c_str());
}

float Window::density() const {
  int points = 0;
  int pixels = 0;
  SDL_GetWindowSize(window_, &points, nullptr);
  SDL_GL_GetDrawableSize(window_, &pixels, nullptr);
  return points > 0 && pixels > points
             ? std::round(static_cast<float>(pixels) / static_cast<float>(points) * 4) / 4
             : 1;
}

float Window::scale() const {
  if (forced_scale_ > 0) return forced_scale_;
  return density() > 1 ? 1 : display_scale(SDL_GetWindowDisplayIndex(window_));
}

fs::path preferences_folder() {
  char* folder = SDL_GetPrefPath("", "hitlens");
  fs::path path = folder != nullptr ? folder : "";
  SDL_free(folder);
  return path;
}

}  // namespace hitlens::app
