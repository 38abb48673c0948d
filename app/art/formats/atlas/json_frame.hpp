// One frame's entry in a JSON atlas.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "art/formats/atlas/atlas.hpp"

namespace hitlens::app {

/// The program that wrote the file, as far as it changes what the numbers mean.
enum class Packer : std::uint8_t {
  unnamed,
  aseprite,
  whole_size_in_trim,  ///< Its spriteSourceSize has the size of the whole frame, not of the trimmed part.
  other,
};

/// From the file's meta.app.
Packer packer_of(const std::optional<JsonValue>& app);

Point read_json_pair(const JsonValue& field, std::string_view first, std::string_view second);
Rect read_json_rect(const JsonValue& field);

/// Fills the region. Gives its corner in the sprite if it is a cell of Aseprite's split grid. Throws Error.
Point read_json_frame(Region& region, JsonObject entry, Packer packer);

}  // namespace hitlens::app
