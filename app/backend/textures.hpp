// Textures that are made when first drawn and dropped when no longer drawn.
#pragma once

#include <imgui.h>

#include <chrono>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "art/formats/image/image.hpp"
#include "base/key.hpp"

namespace hitlens::app {

struct OpenGl;

/// The cache of OpenGL textures, by keys that the caller chooses.
class Textures {
 public:
  Textures();
  Textures(const Textures&) = delete;
  Textures& operator=(const Textures&) = delete;
  ~Textures();

  /// The texture under `key`; `make` gives its Image when there is none yet. Sampling is nearest-neighbour.
  template <class Make>
  ImTextureID get(std::uint64_t key, Make make) {
    Entry& entry = entries_[key];
    if (entry.name == 0) {
      const auto start = std::chrono::steady_clock::now();
      upload(entry, make());
      spent_ += std::chrono::steady_clock::now() - start;
    }
    entry.used = frame_;
    return entry.id;
  }
  /// The texture under `key`, if it has been made.
  std::optional<ImTextureID> find(std::uint64_t key);
  /// Whether a texture is yet to be made, and this frame has spent its time on others.
  bool must_wait(std::uint64_t key);
  /// Whether any had to wait in the last frame, so that another must be drawn.
  [[nodiscard]] bool is_filling() const { return was_any_waiting_; }
  /// A key that stays the same while the object lives, and is never used for another.
  std::uint64_t key_for(const std::shared_ptr<const void>& object) {
    const auto [entry, is_new] = object_keys_.try_emplace(object);
    if (is_new) entry->second = key_of(++objects_seen_, 'o');
    return entry->second;
  }
  /// Call after the frame is drawn.
  void end_frame();
  /// Of any texture made so far.
  [[nodiscard]] int largest_side() const { return largest_side_; }

 private:
  struct Entry {
    unsigned name = 0;
    ImTextureID id{};
    int used = 0;
  };
  void upload(Entry& entry, const Image& image);

  std::unique_ptr<const OpenGl> gl_;  ///< Made with the first texture.
  std::unordered_map<std::uint64_t, Entry> entries_;
  std::map<std::weak_ptr<const void>, std::uint64_t, std::owner_less<>> object_keys_;
  std::uint64_t objects_seen_ = 0;
  int frame_ = 0;
  int largest_side_ = 0;
  std::chrono::steady_clock::duration spent_{};  ///< On making textures, in this frame.
  bool is_any_waiting_ = false;
  bool was_any_waiting_ = false;
};

}  // namespace hitlens::app
