#include <iostream>

#include "cli/cli.hpp"
#include "os/os.hpp"
#include "ui/application.hpp"

namespace hitlens::app {
namespace {

int run_window_alone(const std::vector<fs::path>& files, const ProjectChoice& project) {
  os::leave_own_console();
  try {
    return run_window(files, project);
  } catch (const std::exception& failure) {
    os::tell_without_console(failure.what());
    throw;
  }
}

}  // namespace
}  // namespace hitlens::app

int main(int argc, char** argv) {
  namespace app = hitlens::app;
  std::vector<std::string> arguments = app::os::prepare_process(argc, argv);
  std::ios::sync_with_stdio(false);
  return app::run_cli(std::move(arguments),
                      {std::cout, std::cerr, app::os::stderr_is_terminal(), app::run_window_alone});
}
