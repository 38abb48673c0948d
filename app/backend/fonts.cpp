#include "backend/fonts.hpp"

#include <cmath>

#include "backend/imgui_bridge.hpp"
#include "base/text.hpp"
#include "io/installation.hpp"
#include "os/os.hpp"

namespace hitlens::app {
namespace {

constexpr char32_t last_built_in = 0x17F;  // Latin, with the letters of most European languages.

}  // namespace

void Fonts::need(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    const char32_t c = next_character(text, at).value_or(0);
    if (c > last_built_in && c <= IM_UNICODE_CODEPOINT_MAX && extra_.insert(c).second) stale_ = true;
  }
}

ImFont* Fonts::load(bool bold, float size) {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  ImFontConfig config;
  config.SizePixels = size;
  ImFont* font = nullptr;
  for (const fs::path& file : os::font_files(bold, extra_, data_folder() / "fonts")) {
    config.MergeMode = font != nullptr;
    if (ImFont* added = atlas.AddFontFromFileTTF(file.string().c_str(), size, &config, ranges_.data()))
      font = added;
  }
  return font != nullptr ? font : atlas.AddFontDefault(&config);
}

void Fonts::update(float scale, float density) {
  const float size = std::round(16 * scale * density);
  if (!stale_ && size == size_) return;
  stale_ = false;
  size_ = size;
  ImGui::GetIO().Fonts->Clear();
  ranges_ = {0x20, last_built_in};
  for (const char32_t c : extra_) ranges_.insert(ranges_.end(), 2, static_cast<ImWchar>(c));
  ranges_.push_back(0);
  load(false, size);
  bold_ = load(true, size);
  bridge::fonts_changed(density);
}

}  // namespace hitlens::app
