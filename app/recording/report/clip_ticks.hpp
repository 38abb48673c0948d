// Reads the ticks around a moment of a recording again, for a clip.
#pragma once

#include <array>
#include <optional>

#include "recording/report/shown_pair.hpp"

namespace hitlens::app {

struct ClipTick {
  std::int64_t number = 0;
  /// From the bottom up. In the decisive tick the pair is among them as it was tested.
  std::vector<RecordedSprite> sprites;
  std::array<std::optional<std::size_t>, 2> places;  ///< Of the pair's two, among `sprites`.
  /// Each of the two with the game's shapes, which a recorder may give only in a claim.
  std::array<std::optional<RecordedSprite>, 2> with_shapes;
};

struct ClipTicks {
  std::vector<ClipTick> ticks;
  std::size_t decisive = 0;
};

/// It indexes the file only as far as it is asked to look.
class ClipTickReader {
 public:
  ClipTickReader(const fs::path& file, ArtSettingsOf project) : recording_(file, std::move(project)) {}

  /// A second before the pair's tick, and a fifth of one after. Throws Error when the file has changed.
  ClipTicks around(const ShownPair& shown);

 private:
  void index_past(TickName tick);

  Recording recording_;
};

}  // namespace hitlens::app
