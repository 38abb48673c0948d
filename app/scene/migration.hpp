// Brings a scene of an older version up to the newest. No other code knows what an older one looked like.
#pragma once

#include <string_view>

#include "io/json.hpp"

namespace hitlens::app {

inline constexpr int scene_version = 2;

/// Ends the name of a user's own key that a later version gave a meaning: "layer" becomes "layer_v1".
inline constexpr std::string_view migrated_key_suffix = "_v1";

/// Changes a parsed scene so that it means in the newest version what it meant in its own, and warns of each
/// key that is renamed. Throws Error for another format or a newer version.
void migrate_scene(Json& document, ParseContext& context);

}  // namespace hitlens::app
