// A level in reports: its figures for `hitlens inspect`, and its pictures.
#pragma once

#include "art/report/asset_cards.hpp"
#include "findings/audit.hpp"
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
  RolesPtr roles;
  std::shared_ptr<const LevelMask> solid;  ///< With the one-way platforms.
  std::vector<InspectedLayer> layers;      ///< In the file's order.
};
/// The levels of one file, measured.
struct LevelInspection {
  std::string path;
  std::vector<InspectedLevel> levels;
};

LevelInspection inspect_levels(std::string path, const LevelFile& loaded, const RoleChoices& choices,
                               int threshold);
Json inspection_json(const LevelInspection& inspection);
std::string inspection_text(const LevelInspection& inspection);
/// A row for each layer, which stands where a frame would.
std::string inspection_csv(const LevelInspection& inspection);
AssetCard asset_card(const LevelInspection& inspection);

/// Gives each finding its close-up, and the file a map of each level with the findings marked on it.
void illustrate_levels(const std::vector<LevelAudit>& levels, FileAudit& file, const PictureLimits& limits);

/// The art, with the collision over it, and the other roles and where the actor can go if those are not null.
/// A view that is over `side` pixels long is shrunk to that or less.
Image draw_level_view(const LevelMask& solid, const LevelRoles* roles, const ReachableArea* reachable,
                      Rect view, int side);

}  // namespace hitlens::app
