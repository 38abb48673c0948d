// A level's figures for `hitlens inspect`.
#pragma once

#include <iosfwd>

#include "art/report/asset_cards.hpp"
#include "io/json.hpp"
#include "level/level_file.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// One layer's art alone, at full opacity.
struct InspectedLayer {
  const LevelLayer* layer = nullptr;
  std::int64_t solid_pixels = 0;
  Rect tight_box;
};
struct InspectedLevel {
  std::shared_ptr<const LevelMask> solid;
  std::string solid_from;
  std::vector<InspectedLayer> layers;  ///< In the file's order.
};
/// The levels of one file, measured.
struct LevelInspection {
  std::string path;
  std::vector<InspectedLevel> levels;
};

LevelInspection inspect_levels(std::string path, const LevelFile& loaded,
                               const std::vector<std::string>& solid, int threshold);
Json inspection_json(const LevelInspection& inspection);
std::string inspection_text(const LevelInspection& inspection);
/// A row for each layer, which stands where a frame would.
std::string inspection_csv(const LevelInspection& inspection);
AssetCard asset_card(const LevelInspection& inspection);

}  // namespace hitlens::app
