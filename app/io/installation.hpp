// What this copy of the program is, and where its own files are.
#pragma once

#include <string>

#include "base/error.hpp"

namespace hitlens::app {

const char* program_version();

/// The folder that holds `assets` and the default `imgui.ini`, found from the program's own place.
fs::path data_folder();
/// Whether a file is one of the demos that come with hitlens.
bool is_demo_file(const fs::path& file);
inline fs::path demo_scene(const std::string& name = "demo") {
  return data_folder() / "assets" / "scenes" / (name + ".json");
}

}  // namespace hitlens::app
