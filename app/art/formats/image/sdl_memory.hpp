// A limit on the memory that SDL2_image takes, since it has no limit on a picture's size.
#pragma once

#include <cstddef>

namespace hitlens::app {

/// While it lives, SDL_malloc() fails on this thread for a larger block. SDL2_image asks for a picture's
/// pixels in one block before it decodes them, and gives up when it gets none.
class SdlBlockLimit {
 public:
  explicit SdlBlockLimit(std::size_t bytes);
  SdlBlockLimit(const SdlBlockLimit&) = delete;
  SdlBlockLimit& operator=(const SdlBlockLimit&) = delete;
  ~SdlBlockLimit();

  /// The size of the largest block that was refused, or 0.
  [[nodiscard]] std::size_t refused() const { return refused_; }

 private:
  static void* allocate(std::size_t bytes);
  static bool install() noexcept;
  static const bool installed;

  std::size_t most_;
  std::size_t refused_ = 0;
};

}  // namespace hitlens::app
