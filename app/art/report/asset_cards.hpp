// The assets' part of an HTML report: every frame with its hitboxes, the frame data and the lint's findings.
#pragma once

#include "art/report/group_colors.hpp"
#include "art/report/inspect.hpp"
#include "art/report/svg.hpp"

namespace hitlens::app {

/// One asset as markup, with what it is ranked by. It holds no pixels, so thousands fit in memory.
struct AssetCard {
  std::string html;
  bool faulty = false;  ///< The art or its hitbox file could not be read.
  /// On its worst frame: the pixels that the closest group misses and adds, over the solid pixels. Only the
  /// closest counts, because an attack's box is not meant to follow the art. Absent without hitboxes.
  std::optional<double> error;
  int warnings = 0;
  int threshold = 1;
  std::size_t frames = 0;
  Legend legend;
};

/// The error of the frame's closest group; see AssetCard::error.
std::optional<double> frame_error(const InspectedFrame& frame);

/// `assets` is how many the page will have: the more, the smaller its pictures of large frames.
AssetCard asset_card(const Inspection& inspection, const GroupColors& colors, std::size_t assets);
/// For a file that could not be read.
AssetCard faulty_card(const std::string& path, const std::string& message);

/// The "Assets" section, with the worst first.
void write_asset_cards(std::ostream& out, std::vector<AssetCard> cards);
/// A whole page with only that section.
void write_assets_page(std::ostream& out, const std::string& title, int threshold,
                       std::vector<AssetCard> cards);

}  // namespace hitlens::app
