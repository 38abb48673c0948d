// The sprite frames of Cocos2d, in its formats 0 to 3.
#pragma once

#include "art/formats/atlas/atlas.hpp"
#include "art/formats/atlas/plist.hpp"

namespace hitlens::app {

/// Whether a property list has sprite frames, unlike an Info.plist or a particle system.
bool is_plist_atlas(const PlistValue& top);
/// The image, as the file writes it. Empty when it names none.
std::string plist_page(const PlistValue& top);
/// Aliases are frames of their own, after all the others.
AtlasPlan read_plist_atlas(const PlistValue& top, ParseContext& context);

/// Adds a copy of a region to its plan, and gives it. `copied` counts the corners of the meshes in all the
/// copies, which a few bytes could otherwise multiply without end.
Region& copy_region(AtlasPlan& plan, std::size_t index, std::int64_t& copied, const fs::path& file);

}  // namespace hitlens::app
