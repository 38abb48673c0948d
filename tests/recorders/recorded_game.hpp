// What the tests of all the recorders share: running a game, and auditing what it wrote.
#pragma once

#include <string>
#include <vector>

#include "common/process.hpp"

namespace hitlens::app {

/// Whether a program of that name is on the PATH.
bool is_on_path(const std::string& program);

#define SKIP_WITHOUT_PROGRAM(program) \
  if (!is_on_path(program)) GTEST_SKIP() << (program) << " is absent; scripts/test installs it"

/// The command with HITLENS_RECORD set to `file`, or unset if that is empty. The game keeps the process's id,
/// so Process::kill reaches it. The command may start with more NAME=VALUE words.
std::vector<std::string> recording_to(const fs::path& file, const std::vector<std::string>& command);

inline CliResult run_recorded(const fs::path& file, const std::vector<std::string>& command) {
  return run_program(recording_to(file, command));
}

/// The whole lines of a recording. One that is not JSON throws.
std::vector<Json> recorded_lines(const fs::path& file);

/// Each run of a recording as its ticks' notes, joined.
std::vector<std::string> notes_by_run(const fs::path& file);

/// The JSON report of `hitlens audit`. The test fails if there is an error or a warning about the file.
Json audit_report(const fs::path& file, const std::vector<std::string>& options = {});

/// That report's findings as "rule a b", such as "tunnel 1 7", sorted.
std::vector<std::string> audited_findings(const fs::path& file, const std::vector<std::string>& options = {});

}  // namespace hitlens::app
