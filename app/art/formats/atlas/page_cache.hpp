// The decoded images of atlases.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "art/formats/image/image.hpp"

namespace hitlens::app {

/// Keeps decoded pages while assets load, so that an image which many atlases share is decoded once.
/// Any thread may call any function. Frames own their pixels, so it may be cleared at any time.
class PageCache {
 public:
  /// 256 MiB of pixels: four pages of 4096 x 4096.
  static constexpr std::size_t default_budget = std::size_t{256} << 20;
  using Decoder = std::function<Image(const fs::path&)>;

  /// Past `budget` bytes the least recently used pages go, but the one just decoded always stays.
  explicit PageCache(std::size_t budget = default_budget, Decoder decode = first_picture);

  /// The file's first picture, decoded again if the file has changed. A thread that asks during another's
  /// decoding waits for it. Failures are not kept: when that one throws, the waiting one decodes for itself.
  std::shared_ptr<const Image> get(const fs::path& file);
  void clear();
  /// How many decodings have succeeded. clear() does not reset it.
  [[nodiscard]] std::size_t decoded() const { return decoded_; }

 private:
  struct Slot;

  static Image first_picture(const fs::path& file);
  std::shared_ptr<Slot> slot_for(const fs::path& real_file);
  void count_in(const fs::path& real_file, const std::shared_ptr<Slot>& slot, std::size_t bytes);

  std::size_t budget_;
  Decoder decode_;
  std::atomic<std::size_t> decoded_ = 0;

  std::mutex mutex_;  ///< For the members below. Never held while decoding or waiting for a slot.
  std::map<fs::path, std::shared_ptr<Slot>> slots_;
  std::size_t bytes_ = 0;   ///< The sum over slots_.
  std::uint64_t uses_ = 0;  ///< The clock that orders uses.
};

}  // namespace hitlens::app
