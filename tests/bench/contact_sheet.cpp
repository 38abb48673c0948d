// Scrolling the contact sheet of a large folder.

#include <fmt/core.h>

#include <fstream>

#include "art/hitboxes/fit.hpp"
#include "bench/harness.hpp"
#include "bench/shared_window.hpp"

namespace hitlens::app::bench {
namespace {

/// The most that the process has had in memory since the peak was last reset, in MiB.
long peak_resident_mib() {
  std::ifstream status("/proc/self/status");
  long kib = 0;
  for (std::string word; status >> word;) {
    if (word == "VmHWM:") status >> kib;
  }
  return kib / 1024;
}

/// Copies of a disc that is larger than its thumbnail, each with a hitbox file.
void write_sheet_sprites(Scratch& scratch, int count) {
  Image disc(96, 96);
  for (int y = 0; y < disc.h; ++y) {
    for (int x = 0; x < disc.w; ++x)
      disc.at(x, y) = std::hypot(x - 48, y - 48) < 44 ? rgb(0x708060) : Color{};
  }
  const std::string png = encode_png(disc);
  fs::create_directories(scratch / "art");
  const Shapes shapes = fit_shapes(disc.mask(1), {});
  for (int i = 0; i < count; ++i) {
    const std::string file = (scratch / fmt::format("art/{:05}.png", i)).string();
    std::ofstream(file, std::ios::binary) << png;
    Hitboxes hitboxes;
    hitboxes.groups["hurt"][fs::path(file).stem().string()] = shapes;
    std::ofstream(hitbox_file_of(file)) << hitbox_text(hitboxes);
  }
}

/// A page in each frame, so that nearly every picture is a new texture. As for a drag, OpenGL's drawing is
/// left out.
Sides scroll_sheet(int count) {
  Scratch scratch;
  write_sheet_sprites(scratch, count);
  Driver& window = window_with({});
  std::ofstream("/proc/self/clear_refs") << "5";  // Forgets the peak of the earlier rows.
  open_path(window.editor, scratch / "art");
  window.settle();
  const ContactSheet& sheet = *window.tab<ArtWorkspace>().sheet();
  if (std::ssize(sheet.listed()) != count || sheet.totals().bare + sheet.totals().faulty > 0)
    throw Error("the sheet does not show every sprite with its hitboxes");
  const auto frame_after = [&window](SDL_Keycode code) {
    SDL_Event event{.key{.type = SDL_KEYDOWN, .keysym{SDL_GetScancodeFromKey(code), code}}};
    SDL_PushEvent(&event);  // The window takes one key event in a frame, so the key stays down.
    window.app.build_frame();
    window.app.ui.textures.end_frame();
  };
  const std::string last = "cell " + sheet.cells().back().name;
  int frames = 0;
  for (; !window.app.ui.places.contains(last); ++frames) {
    if (frames > count) throw Error("the sheet does not scroll");
    frame_after(SDLK_PAGEDOWN);
  }
  return {frames,
          [=] {
            frame_after(SDLK_HOME);
            for (int i = 1; i < frames; ++i) frame_after(SDLK_PAGEDOWN);
            return static_cast<std::uint64_t>(frames);
          },
          nullptr, nullptr,
          fmt::format("{} frames to the end; peak memory {} MiB", frames, peak_resident_mib())};
}

}  // namespace

void add_contact_sheet_benchmarks() {
  measure(
      "contact sheet of 10000, scrolling", [] { return scroll_sheet(10000); }, 0, true);
}

}  // namespace hitlens::app::bench
