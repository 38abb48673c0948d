#include "backend/textures.hpp"

#include <utility>

#include "backend/imgui_bridge.hpp"
#include "backend/opengl.hpp"

namespace hitlens::app {

Textures::Textures() = default;

Textures::~Textures() {
  for (const auto& [key, entry] : entries_) {
    if (entry.name != 0) gl_->DeleteTextures(1, &entry.name);
  }
}

void Textures::upload(Entry& entry, const Image& image) {
  if (!gl_) gl_ = std::make_unique<OpenGl>();
  largest_side_ = std::max({largest_side_, image.w, image.h});
  gl_->GenTextures(1, &entry.name);
  entry.id = bridge::texture_id(entry.name);
  gl_->BindTexture(GL_TEXTURE_2D, entry.name);
  gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  gl_->TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  gl_->PixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  gl_->TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, image.w, image.h, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                  image.pixels.data());
}

std::optional<ImTextureID> Textures::find(std::uint64_t key) {
  const auto found = entries_.find(key);
  if (found == entries_.end()) return std::nullopt;
  found->second.used = frame_;
  return found->second.id;
}

bool Textures::must_wait(std::uint64_t key) {
  constexpr std::chrono::milliseconds budget(8);  // Half of a frame at 60 Hz.
  const bool waits = spent_ >= budget && !entries_.contains(key);
  is_any_waiting_ = is_any_waiting_ || waits;
  return waits;
}

void Textures::end_frame() {
  spent_ = {};
  was_any_waiting_ = std::exchange(is_any_waiting_, false);
  constexpr int frames_kept = 16;  // Long enough that panning to and fro does not make textures again.
  if (++frame_ % frames_kept != 0) return;
  std::erase_if(object_keys_, [](const auto& item) { return item.first.expired(); });
  std::erase_if(entries_, [&](const auto& item) {
    const bool unused = frame_ - item.second.used > frames_kept;
    if (unused && item.second.name != 0) gl_->DeleteTextures(1, &item.second.name);
    return unused;
  });
}

}  // namespace hitlens::app
