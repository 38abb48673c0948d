#include "art/formats/atlas/page_cache.hpp"

#include <utility>

#include "art/formats/image/codecs.hpp"
#include "io/files.hpp"

namespace hitlens::app {

/// One version of one file. Each thread that asks shares it, so it outlives being dropped from the cache.
struct PageCache::Slot {
  // Under the cache's mutex.
  FileStamp stamp;
  std::uint64_t last_use = 0;
  std::size_t bytes = 0;  ///< 0 until it is decoded.

  std::mutex decoding;  ///< Guards `image`. An exception releases it, and leaves `image` null for the next.
  std::shared_ptr<const Image> image;
};

PageCache::PageCache(std::size_t budget, Decoder decode) : budget_(budget), decode_(std::move(decode)) {}

Image PageCache::first_picture(const fs::path& file) { return std::move(read_image(file)[0].image); }

std::shared_ptr<const Image> PageCache::get(const fs::path& file) {
  const fs::path real_file = real_path(file);
  const std::shared_ptr<Slot> slot = slot_for(real_file);
  const std::scoped_lock lock(slot->decoding);
  if (!slot->image) {
    slot->image = std::make_shared<Image>(decode_(file));  // Errors name the file as the caller did.
    ++decoded_;
    count_in(real_file, slot, slot->image->pixels.size() * sizeof(Color));
  }
  return slot->image;
}

void PageCache::clear() {
  const std::scoped_lock lock(mutex_);
  slots_.clear();
  bytes_ = 0;
}

std::shared_ptr<PageCache::Slot> PageCache::slot_for(const fs::path& real_file) {
  // Taken before the file is read, so that a change during the decoding makes the slot out of date.
  const FileStamp stamp = stamp_of(real_file);
  auto fresh = std::make_shared<Slot>();
  fresh->stamp = stamp;
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Slot>& slot = slots_.try_emplace(real_file, fresh).first->second;
  if (slot->stamp != stamp) {
    bytes_ -= slot->bytes;
    slot = std::move(fresh);
  }
  slot->last_use = ++uses_;
  return slot;
}

void PageCache::count_in(const fs::path& real_file, const std::shared_ptr<Slot>& slot, std::size_t bytes) {
  const std::scoped_lock lock(mutex_);
  const auto kept = slots_.find(real_file);
  if (kept == slots_.end() || kept->second != slot) return;  // Cleared or replaced meanwhile.
  slot->bytes = bytes;
  slot->last_use = ++uses_;
  bytes_ += bytes;
  // While the sum is more than this page, there is another decoded one, and it is older.
  while (bytes_ > budget_ && bytes_ > bytes) {
    auto oldest = kept;
    for (auto other = slots_.begin(); other != slots_.end(); ++other) {
      if (other->second->bytes > 0 && other->second->last_use < oldest->second->last_use) oldest = other;
    }
    bytes_ -= oldest->second->bytes;
    slots_.erase(oldest);
  }
}

}  // namespace hitlens::app
