// The cells of a Tiled layer, in any of their encodings.
#pragma once

#include "art/formats/tiled/tiled_element.hpp"

namespace hitlens::app {

/// A rectangle of a layer's cells: the whole layer, or a chunk of an infinite one.
struct TiledChunk {
  Rect cells;
  TiledElement holder;  ///< The element or the object that has the data.
};

/// A chunk's gids, row by row. Where the data is faulty, they end early or `fault` says that there were more.
struct TiledGids {
  std::vector<std::uint32_t> gids;
  std::string fault;
};

std::vector<TiledChunk> tiled_chunks(const TiledElement& layer, Point map_size);
/// Throws OverLimit for data that unpacks to more than the chunk's size.
TiledGids tiled_gids(const TiledElement& layer, const TiledChunk& chunk);

}  // namespace hitlens::app
