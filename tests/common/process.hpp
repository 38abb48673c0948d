// Other programs, run without a shell.
#pragma once

#include <string>
#include <vector>

#include "common/fixtures.hpp"

namespace hitlens::app {

/// The built hitlens program.
std::string program_path();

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

inline CliResult run_program(const std::vector<std::string>& command) { return Process(command).wait(); }

/// Polls until `done`, for at most half a minute. Gives whether it came true.
bool eventually(const std::function<bool()>& done);

}  // namespace hitlens::app
