// Telling, from shapes that were saved for a sheet's cells, how the sheet was cut.
#pragma once

#include <optional>
#include <string>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// The number in a frame's key, if the key is one that a grid gives its cells: "0", "1" and so on.
std::optional<int> cell_of_key(const std::string& key);

/// The grid on which the shapes of numbered frames lie best on the sheet's art. Nothing when none fits well,
/// or none fits clearly better than `present`. Only grids that fill the sheet evenly, with a margin and
/// a spacing of 2 pixels at most, are tried.
std::optional<Grid> likely_grid(const Hitboxes& saved, const Image& sheet, std::optional<Grid> present = {});

}  // namespace hitlens::app
