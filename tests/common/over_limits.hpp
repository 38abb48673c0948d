// One input past each limit, for the tests and the benchmark.
#pragma once

#include "common/fixtures.hpp"

namespace hitlens::app {

struct OverLimitCase {
  std::string name;
  std::string command;  ///< The subcommand that reads the file.
  std::string cause;    ///< Part of the message.
  std::function<fs::path(Scratch&)> make;
};
const std::vector<OverLimitCase>& over_limit_cases();

/// Runs the built program with 1 GiB of address space.
CliResult run_capped(const std::vector<std::string>& arguments);

}  // namespace hitlens::app
