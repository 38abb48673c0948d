// Exporting into an asset's own hitbox file.
#pragma once

#include "art/hitboxes/export/export.hpp"
#include "art/hitboxes/hitbox_reader.hpp"

namespace hitlens::app {

/// Puts the shapes' groups into the hitbox file beside their asset, and keeps all else that it holds. A group
/// that is there already is an Error unless `replace` is set; it then keeps the frames that are not
/// exported, and those that this reading of the art lacks.
void save_beside_art(const AssetShapes& shapes, bool replace, HitboxReader& reader,
                     std::vector<Diagnostic>& warnings);

}  // namespace hitlens::app
