#include <unistd.h>

#include <csignal>
#include <iostream>

#include "cli/cli.hpp"
#include "ui/application.hpp"

int main(int argc, char** argv) {
  std::ios::sync_with_stdio(false);
  // Past a file size limit a write must fail with a message, not end the program.
  std::signal(SIGXFSZ, SIG_IGN);
  const hitlens::app::Console console{std::cout, std::cerr, isatty(STDERR_FILENO) != 0,
                                      hitlens::app::run_window};
  return hitlens::app::run_cli({argv + 1, argv + argc}, console);
}
