#include "editor/editing/live_lint.hpp"

#include <algorithm>
#include <bit>
#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "art/rules/lint.hpp"
#include "editor/editor.hpp"
#include "project/remedies.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

namespace {

using LintReadings = std::vector<LintFindings::Reading>;

bool folder_holds(const fs::path& folder, const fs::path& inner) {
  return std::mismatch(folder.begin(), folder.end(), inner.begin(), inner.end()).first == folder.end();
}

/// A project file holds only for the art under it. So a new one goes beside the document if that is above all
/// of the art, and else into the deepest folder that is.
void add_remedies_to(Report& report, const ProjectFinder& projects, const fs::path& own_folder) {
  std::vector<LintedArt> art;
  std::optional<fs::path> folder;
  for (const FileAudit& file : report.files) {
    art.push_back({file.name, &file.findings});
    if (std::ranges::all_of(file.findings, [](const Finding& finding) { return finding.color_key.empty(); }))
      continue;
    if (!folder) folder = fs::path(file.name).parent_path();
    while (!folder_holds(*folder, file.name) && folder->has_relative_path()) folder = folder->parent_path();
  }
  if (!folder) return;
  if (!own_folder.empty() && folder_holds(own_folder, *folder)) folder = own_folder;
  report.remedies = color_key_remedies(art, projects, *folder, false);
}

Answer<Report> live_lint(const Workspace& workspace, const LintReadings& readings) {
  const std::set<Diagnostic> errors = errors_of_bodies(workspace.stage);
  // Within one generation of the art, an address stands for one asset.
  std::uint64_t key = key_of(workspace.stage.evaluation().art_generation, workspace.settings_revision());
  for (const auto& reading : readings)
    key = key_of(key, reading.sprite, std::bit_cast<std::uintptr_t>(reading.asset.get()), reading.threshold);
  for (const Diagnostic& error : errors) key = key_of(key, std::hash<std::string>()(error.text()));
  return workspace.analyses.ask({"Linting"}, key, [&] {
    return Plan{false,
                [readings, errors, rules = workspace.rules(), projects = workspace.editor.projects.finder(),
                 folder = workspace.file().parent_path()](Progress& progress) {
                  Report report{.errors{errors.begin(), errors.end()}};
                  for (const auto& reading : readings) {
                    progress.report(report.files.size(), readings.size());
                    report.files.push_back(
                        {.name = reading.ref.path,
                         .findings = lint_asset(*reading.asset, reading.ref, reading.threshold, rules),
                         .problems = reading.asset->warnings,
                         .is_whole = reading.asset->is_whole});
                  }
                  // With --no-project an entry would change nothing.
                  if (!projects.choice().none) add_remedies_to(report, projects, folder);
                  return report;
                }};
  });
}

}  // namespace

LintReadings readings_to_lint(const Stage& stage) {
  LintReadings readings;
  for (const SpriteId sprite : one_sprite_per_asset(stage.evaluation())) {
    const RasterSource& source = stage.body(sprite).raster->source;
    AssetRef ref = source.collision_ref();
    stage.assets().settings_of(ref).complete(ref);
    readings.push_back({sprite, source.collision_asset(), std::move(ref), source.threshold});
  }
  return readings;
}

FindingList LintFindings::list(const Workspace& workspace, std::uint64_t others_key,
                               const OtherAudits& others) {
  const LintReadings readings = readings_to_lint(workspace.stage);
  // Art that is still loading would be left out, and the list would pass for a clean one.
  const Answer<Report> lint =
      workspace.stage.assets().busy() ? Answer<Report>() : live_lint(workspace, readings);
  Answer<Listed> fresh{static_cast<const AnalysisStatus&>(lint)};
  if (lint) {
    fresh = workspace.analyses.ask({"Listing the findings"}, key_of(lint.key, others_key), [&] {
      SpriteIds sprites(readings.size());
      std::ranges::transform(readings, sprites.begin(), &Reading::sprite);
      return Plan{false, [art = lint.value, sprites, others](Progress&) {
                    Report report = *art;
                    if (others) std::ranges::move(others(), std::back_inserter(report.files));
                    return Listed{std::make_shared<const FoldedFindings>(std::move(report)), sprites};
                  }};
    });
  }
  if (fresh && std::exchange(listed_, fresh.value) != fresh.value) chosen_.reset();
  return last_list(fresh);
}

FindingList LintFindings::last_list(const AnalysisStatus& status) const {
  FindingList shown = finding_list(listed_ ? listed_->folded : nullptr, status,
                                   "Nothing was found that would collide in a surprising way.");
  if (shown.found) shown.current = chosen_;
  return shown;
}

const Finding* LintFindings::choose(std::size_t entry) {
  if (!listed_ || entry >= listed_->folded->entries.size()) return nullptr;
  chosen_ = entry;
  return &listed_->folded->finding(chosen());
}

std::set<Diagnostic> errors_of_bodies(const Stage& stage) {
  std::set<Diagnostic> errors;
  for (const Body& body : stage.evaluation().bodies) {
    if (body.raster->error) errors.insert(*body.raster->error);
  }
  return errors;
}

}  // namespace hitlens::app
