// What `hitlens init` guesses about a game.
#pragma once

#include "base/progress.hpp"
#include "findings/audit.hpp"

namespace hitlens::app {

/// A project file's first content.
struct FirstProject {
  Json document;
  std::string found;                   ///< What the folder holds, in a line.
  std::vector<std::string> look_over;  ///< Each guess with its reason, and what could not be guessed.
};

/// Audits the folder as if it had no project file. It writes nothing.
FirstProject guess_project(const fs::path& folder, Progress& progress);

}  // namespace hitlens::app
