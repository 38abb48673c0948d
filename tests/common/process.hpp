// Other programs, run without a shell.
#pragma once

#include <string>
#include <vector>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// The built hitlens program.
std::string program_path();

/// Runs a program to its end.
CliResult run_program(const std::vector<std::string>& command);
/// Runs the built hitlens program with `folder` as its current one.
CliResult run_hitlens_in(const fs::path& folder, std::vector<std::string> arguments);

#ifndef _WIN32
/// Whether Python's jsonschema finds that the files fit `docs/schemas/NAME.schema.json`.
testing::AssertionResult fits_schema(const std::string& name, const std::vector<std::string>& files);

/// A running program, which is killed at the latest when this is destroyed.
class Process {
 public:
  explicit Process(const std::vector<std::string>& command);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process() { kill(); }

  CliResult wait();
  void kill();
  [[nodiscard]] int pid() const { return pid_; }

 private:
  Scratch logs_;
  int pid_ = -1;
};
#endif

/// Polls until `done`, for at most half a minute. Gives whether it came true.
bool eventually(const std::function<bool()>& done);

}  // namespace hitlens::app
