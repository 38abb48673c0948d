// One run of `audit`, `lint` or `check`: every file, on all cores, under its project and the baseline.
#pragma once

#include "level/level_file_audit.hpp"
#include "project/project_files.hpp"
#include "recording/tuning/tuned_hitboxes.hpp"

namespace hitlens::app {

/// What a run was asked for. Each choice wins over the project file.
struct AuditRequest {
  FileSelection files;
  RuleSettings rules;
  std::string baseline;
  bool updates_baseline = false;

  AssetRef art;  ///< How art is read. It has no path.
  std::optional<int> threshold;
  std::string level;  ///< Only this level of an LDtk project.
  LevelFileOptions levels;
  std::optional<double> slack;
  std::optional<double> max_step;
  std::optional<TriedTuning> tuning;
  bool updates_checks = false;

  SharedPaths paths;              ///< How the report names files.
  bool with_pictures = false;     ///< For a page.
  bool for_scripts = false;       ///< As in ArtAuditOptions.
  bool keeps_checks = false;      ///< A failed check keeps its CheckEvidence, and with that its pixels.
  std::vector<fs::path> outputs;  ///< None of them may be a baseline.
  /// Gets the files that each audit was read from, on any thread. An Error from it ends the run.
  std::function<void(const std::vector<fs::path>&)> guard_inputs;
};

/// A file that cannot be read does not stop the rest. Throws Error for what concerns the whole run, such as a
/// baseline that is damaged.
Report audit_files(const AuditRequest& request, const ProjectFinder& projects, Progress& progress);

}  // namespace hitlens::app
