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

/// A device that acts as /dev/`name`, which is "null" or "full". Root could replace the system's own, and a
/// faulty recorder would, so root gets one in `scratch`. Empty if that disk allows no devices.
fs::path harmless_device(const Scratch& scratch, const std::string& name);

#define SKIP_WITHOUT_DEVICE(device) \
  if ((device).empty()) GTEST_SKIP() << "the folder for temporary files allows no devices"

/// The whole lines of a recording, without blank ones. One that is not JSON throws.
std::vector<Json> recorded_lines(const fs::path& file);

/// Each run of a recording as its ticks' notes, joined.
std::vector<std::string> notes_by_run(const fs::path& file);

/// The sums of all the ticks' `unjudged` that have hits, as "by: hits, why", sorted.
std::vector<std::string> unjudged_hits(const fs::path& file);

/// The distinct reasons in the ticks' `lost`, sorted.
std::vector<std::string> lost_reasons(const fs::path& file);

/// The JSON report of `hitlens audit`. The test fails if there is an error or a warning about the file.
Json audit_report(const fs::path& file, const std::vector<std::string>& options = {});

/// That report's findings as "rule a b", such as "tunnel 1 7", sorted.
std::vector<std::string> audited_findings(const fs::path& file, const std::vector<std::string>& options = {});

/// The same for a recording that says that it lost something. The test fails unless the audit exits with 2.
std::vector<std::string> findings_despite_losses(const fs::path& file);

}  // namespace hitlens::app
