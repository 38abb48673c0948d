// The scene's JSON file. docs/scenes.md describes it.
#pragma once

#include <string>

#include "io/json.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// Throws Error. Assets are not opened, so a scene with a missing image still reads.
Scene read_scene(ParseContext& context);
Scene parse_scene(std::string text, ParseContext& context);

/// The bytes of a scene saved as `file`, with asset paths relative to it unless they were absolute.
std::string scene_text(const Scene& scene, const fs::path& file);
void save_scene(const Scene& scene, const fs::path& file);

/// A sprite as a scene holds it. Keys at their default are left out, but for the position. Paths are written
/// from `folder`.
Json sprite_json(const Sprite& sprite, const fs::path& folder);

/// Whether a file is meant as a scene rather than as art. Broken JSON that is no atlas counts as one.
bool is_scene_file(const fs::path& file);

}  // namespace hitlens::app
