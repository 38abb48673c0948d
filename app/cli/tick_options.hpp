// How report, render and extract choose a tick of a recording.
#pragma once

#include <optional>

#include "cli/command.hpp"
#include "recording/tested_tick.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

struct TickOptions {
  std::optional<std::int64_t> tick;
  int run = 1;

  /// Adds --tick and --run, and gives the first.
  CLI::Option* add_options(CLI::App& parser);
  /// Throws Error when a tick was asked of a file that has none.
  void require_recording(const fs::path& file) const;
  /// A scene, or the chosen tick of a recording.
  [[nodiscard]] EvaluatedScene evaluate_file(const fs::path& file, const ProjectFinder& projects) const;
};

/// An option that takes a tick's number, in decimal.
CLI::Option* add_tick_option(CLI::App& parser, const std::string& name, std::optional<std::int64_t>& tick,
                             const std::string& description);

/// Throws as TickSearch::find() does.
TestedTick find_tested_tick(TickSearch& search, TickName name);
std::vector<Diagnostic> warnings_about_copies(const TestedTick& tested, const fs::path& file);

}  // namespace hitlens::app
