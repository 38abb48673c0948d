// Lists that many undo steps hold, most of them unchanged.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

namespace hitlens::app {

/// The bytes that some lists occupy together.
using ByteTally = std::shared_ptr<std::size_t>;

/// A list that never changes, kept in chunks which it shares with the list that it was made from.
/// `Traits::key(item)` hashes what tells an item from the others, and `Traits::bytes(item)` gives its size.
template <class Item, class Traits>
class SharedList {
 public:
  SharedList() = default;
  SharedList(std::span<const Item> items, const SharedList& earlier, const ByteTally& tally) {
    std::unordered_map<std::uint64_t, ChunkPtr> by_first_key;
    for (const ChunkPtr& chunk : earlier.chunks_) by_first_key[Traits::key(chunk->items.front())] = chunk;
    while (!items.empty()) {
      const std::span<const Item> part = items.first(chunk_length(items));
      items = items.subspan(part.size());
      const auto known = by_first_key.find(Traits::key(part.front()));
      const bool unchanged = known != by_first_key.end() && std::ranges::equal(known->second->items, part);
      chunks_.push_back(unchanged ? known->second : std::make_shared<const Chunk>(part, tally));
    }
  }

  [[nodiscard]] std::vector<Item> items() const {
    std::vector<Item> all;
    for (const ChunkPtr& chunk : chunks_) all.insert(all.end(), chunk->items.begin(), chunk->items.end());
    return all;
  }
  /// Apart from the chunks, which the tally counts.
  [[nodiscard]] std::size_t own_bytes() const { return chunks_.capacity() * sizeof(ChunkPtr); }

  /// Equal lists are cut at the same places, so they can be compared chunk by chunk.
  friend bool operator==(const SharedList& a, const SharedList& b) {
    return std::ranges::equal(a.chunks_, b.chunks_, [](const ChunkPtr& x, const ChunkPtr& y) {
      return x == y || x->items == y->items;
    });
  }

 private:
  /// It is in the tally for as long as any list holds it.
  struct Chunk {
    Chunk(std::span<const Item> part, ByteTally total)
        : items(part.begin(), part.end()), tally(std::move(total)) {
      for (const Item& item : items) bytes += Traits::bytes(item);
      *tally += bytes;
    }
    Chunk(const Chunk&) = delete;
    Chunk& operator=(const Chunk&) = delete;
    ~Chunk() { *tally -= bytes; }

    std::vector<Item> items;
    ByteTally tally;
    std::size_t bytes = sizeof(Chunk);
  };
  using ChunkPtr = std::shared_ptr<const Chunk>;

  /// The items' keys decide where chunks start, not their places, so that adding or removing an item changes
  /// one chunk and not all those after it. The usual length weighs copying a chunk against listing them all.
  static std::size_t chunk_length(std::span<const Item> items) {
    constexpr std::size_t usual = 64;
    std::size_t length = 1;
    while (length < std::min(items.size(), 8 * usual) && Traits::key(items[length]) % usual != 0) ++length;
    return length;
  }

  std::vector<ChunkPtr> chunks_;
};

}  // namespace hitlens::app
