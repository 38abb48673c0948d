// What `audit`, `lint` and `check` share: their flags, the run, and its output.
#pragma once

#include "cli/command.hpp"
#include "findings/writers.hpp"
#include "project/project_audit.hpp"

namespace hitlens::app {

struct FindingsOptions {
  std::vector<std::string> paths;
  std::vector<std::string> disabled;
  std::vector<std::string> enabled;
  std::vector<std::string> excluded;
  std::string baseline;
  bool updates_baseline = false;
  bool lists_notes = false;
  Output output;

  /// All but the paths.
  void add_options(CLI::App& parser);
  [[nodiscard]] const FindingsWriter& writer() const { return findings_writers()[output.chosen()]; }

  /// What these flags ask for. `kind` is that of every file, where it is known. Throws Error for a name that
  /// is no rule's, and for an output that must not be replaced.
  [[nodiscard]] AuditRequest request(std::optional<FileKind> kind, const Console& console) const;
  /// Prints the messages about the input, writes the report, and gives the exit status.
  [[nodiscard]] int finish(const Report& report, const Console& console) const;
};

/// With a progress bar on a terminal.
Report run_with_progress(const AuditRequest& request, const ProjectFinder& projects, const Console& console);

}  // namespace hitlens::app
