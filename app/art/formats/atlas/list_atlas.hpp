// The list of Sprite Sheet Packer: a line "name = x y width height" for each frame. It names no image.
#pragma once

#include <string_view>

#include "art/formats/atlas/atlas.hpp"

namespace hitlens::app {

/// Whether most of the first lines have that form.
bool is_list_atlas(std::string_view text);
AtlasPlan read_list_atlas(std::string_view text, ParseContext& context);

}  // namespace hitlens::app
