// Textures that are made when first drawn and dropped when no longer drawn.
#pragma once

#include <imgui.h>

#include <cstdint>
#include <unordered_map>

#include "assets/image.hpp"

namespace hitlens::app {

/// Folds values into one key.
template <class... Values>
constexpr std::uint64_t key_of(Values... values) {
  std::uint64_t key = 0;
  const auto mix = [&](std::uint64_t value) {
    key = (key + value + 0x9E3779B97F4A7C15U) * 0xBF58476D1CE4E5B9U;
    key = (key ^ (key >> 29)) * 0x94D049BB133111EBU;
    key ^= key >> 32;
  };
  (mix(static_cast<std::uint64_t>(values)), ...);
  return key;
}

class Textures {
 public:
  Textures() = default;
  Textures(const Textures&) = delete;
  Textures& operator=(const Textures&) = delete;
  ~Textures();

  /// The texture under `key`; `make` gives its Image when there is none yet. Sampling is nearest-neighbour.
  template <class Make>
  ImTextureID get(std::uint64_t key, Make make) {
    Entry& entry = entries_[key];
    if (entry.name == 0) upload(entry, make());
    entry.used = frame_;
    return entry.id;
  }
  /// Call after the frame is drawn.
  void end_frame();

 private:
  struct Entry {
    unsigned name = 0;
    ImTextureID id{};
    int used = 0;
  };
  static void upload(Entry& entry, const Image& image);

  std::unordered_map<std::uint64_t, Entry> entries_;
  int frame_ = 0;
};

}  // namespace hitlens::app
