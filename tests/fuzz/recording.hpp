// The fuzz target for recordings.
#pragma once

#include <cstdlib>
#include <fstream>

#include "collision/asset_cache.hpp"
#include "recording/recording.hpp"

namespace hitlens::app {

/// An index that is built in small steps must give the same ticks as one pass does.
inline void fuzz_recording(const std::string& bytes, const fs::path& file) {
  std::ofstream(file, std::ios::binary) << bytes;
  Progress progress;
  Recording recording(file);
  while (recording.on_disk() == Recording::OnDisk::longer) recording = recording.read_on(progress, 700);
  TickReader reader(file);
  std::size_t index = 0;
  for (; const Tick* tick = reader.next(); ++index) {
    if (recording.name_of(index) != TickName{tick->run->number, tick->number}) std::abort();
    if (index > 4) continue;  // Seeking to each would be quadratic.
    TickReader sought = recording.reader_at(index);
    const Tick& same = *sought.next();
    if (same.sprites.size() != tick->sprites.size() || same.claims.size() != tick->claims.size())
      std::abort();
    if (same.sprites.empty()) continue;
    if (const Appearance& top = same.sprites.back().properties->appearance; top.tile_map)
      AssetCache().shown_by(top);
    if (const auto& image = same.sprites.front().properties->appearance.asset.embedded)
      static_cast<void>(failure_of(image->bytes));
  }
  if (index != recording.tick_count()) std::abort();
}

}  // namespace hitlens::app
