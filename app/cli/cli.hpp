// The command line.
#pragma once

#include <functional>
#include <iosfwd>
#include <string>
#include <vector>

#include "project/project_finder.hpp"

namespace hitlens::app {

/// What a command may reach outside itself.
struct Console {
  std::ostream& out;  ///< Results.
  std::ostream& err;  ///< Messages and progress.
  bool err_is_terminal = false;
  /// Runs the window on these files and gives its exit status.
  std::function<int(const std::vector<fs::path>&, const ProjectChoice&)> open_window;
};

/// Runs the program. `arguments` leaves out the program's name. Gives the exit status.
int run_cli(std::vector<std::string> arguments, const Console& console);

}  // namespace hitlens::app
