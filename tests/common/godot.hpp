// The real Godot 3 and Godot 4.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "common/process.hpp"

namespace hitlens::app {

/// What scripts/common.sh unpacks from Debian's next release.
fs::path godot4_program();

#define SKIP_WITHOUT_GODOT(version)                    \
  if ((version) == 4 && !fs::exists(godot4_program())) \
  GTEST_SKIP() << godot4_program() << " is absent; scripts/test installs it on Debian"

enum class GodotView : std::uint8_t { headless, window };

/// Runs the project in `scratch`, with each frame one physics tick long. The command starts with `env`, and
/// the engine keeps the process's id unless it has a window.
std::vector<std::string> godot_command(int version, const Scratch& scratch,
                                       GodotView view = GodotView::headless);

/// Runs a script that extends SceneTree in an empty project in `scratch`. Gives the JSON that it prints after
/// "RESULT ". The test fails if Godot reports an error in a script or a scene.
Json godot_result(int version, Scratch& scratch, const std::string& script);

/// The JSON that follows "RESULT " on a line of the output. Throws Error if there is none.
Json printed_result(const CliResult& run);

}  // namespace hitlens::app
