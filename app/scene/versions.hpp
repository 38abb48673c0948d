// Keys that came with version 2 of the scene format. In a file of version 1 they are the user's own.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <string_view>

#include "io/json_value.hpp"

namespace hitlens::app {

inline constexpr int newest_scene_version = 2;

inline constexpr std::array<std::string_view, 1> version_2_scene_keys{"tests"};
inline constexpr std::array<std::string_view, 6> version_2_sprite_keys{
    "layer", "show_layers", "hide_layers", "sequence", "level", "solid"};
inline constexpr std::array<std::string_view, 5> version_2_expectation_keys{
    "frame_a", "frame_b", "collider_a", "collider_b", "exact_hit"};

/// The value of such a key. In a file of version 1 it is nothing, and a warning names the remedy.
std::optional<JsonValue> find_version_2_key(JsonObject& object, std::string_view key, int version);

/// Before a user's own keys are saved as version 2: those that it would give a meaning get "_v1" appended.
Json with_own_keys_renamed(const Json& own, std::span<const std::string_view> version_2_keys);

}  // namespace hitlens::app
