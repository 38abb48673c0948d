// The time and the memory that one run of hitlens takes.
#pragma once

#include "base/text.hpp"
#include "common/process.hpp"

namespace hitlens::app::bench {

struct ProgramCost {
  CliResult result;
  double seconds = 0;
  double peak_mib = 0;
};

/// Throws Error when the program refuses its input.
inline ProgramCost cost_of_program(std::vector<std::string> arguments) {
  const Scratch scratch;
  arguments.insert(arguments.begin(),
                   {"/usr/bin/time", "-q", "-f", "%e %M", "-o", scratch / "cost", program_path()});
  CliResult result = run_program(arguments);
  if (result.status > 1) throw Error(result.err);
  const std::string cost = read_file(scratch / "cost");
  const auto figures = split(trimmed(cost), ' ');
  return {std::move(result), parse_number(figures.at(0)).value(), parse_number(figures.at(1)).value() / 1024};
}

}  // namespace hitlens::app::bench
