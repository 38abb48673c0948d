#include "editor/workspaces/art/sheet_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

#include "art/hitboxes/export/beside_art.hpp"
#include "art/hitboxes/fit_frames.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "art/report/asset_cards.hpp"
#include "base/rects.hpp"
#include "editor/exports.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {
namespace {

AssetCard sheet_card(const SheetCell& cell, const SheetReading& reading, std::size_t total,
                     const fs::path& output, const SharedPaths& paths, HitboxReader& reader,
                     std::vector<std::string>& warnings) {
  AssetCard card;
  std::vector<fs::path> inputs{cell.path, hitbox_file_of(cell.path)};
  const auto failure = failure_of([&] {
    const AssetRef ref = reading.ref_of(cell.path);
    const auto asset = std::make_shared<const Asset>(load_asset(ref));
    inputs.insert(inputs.end(), asset->files.begin(), asset->files.end());
    const Hitboxes saved = *reading.hitboxes_of(ref, reader);
    const std::vector<UnreadHitboxes> unread = all_unread_hitboxes(reader, saved, *asset, ref);
    if (!unread.empty() && unread[0].kind == UnreadHitboxes::Kind::lacking)
      warnings.push_back(unread[0].diagnostic().text());
    Inspection inspection = inspect_asset(cell.name, asset, ref, saved, reading.threshold_of(cell.path));
    if (auto& fault = inspection.hitbox_fault) fault = paths.shortened(*fault);
    card = asset_card(inspection, GroupColors(saved), total);
  });
  refuse_overwriting(output, inputs);
  return failure ? faulty_card(cell.name, paths(*failure)) : card;
}

void export_sheet(ArtWorkspace& workspace, const fs::path& file) {
  const ContactSheet& sheet = *workspace.sheet();
  std::vector<SheetCell> cells;
  cells.reserve(sheet.cells().size());
  for (const SheetCell& cell : sheet.cells()) cells.push_back({cell.path, cell.name});
  const auto write = [cells, file, problems = sheet.problems(), title = sheet.root().filename().string(),
                      reading = sheet.reading(),
                      paths = SharedPaths({sheet.root().string()})](Progress& progress) {
    std::vector<AssetCard> cards;
    std::vector<std::string> warnings;
    HitboxReader reader;
    for (const SheetCell& cell : cells) {
      progress.report(cards.size(), cells.size());
      cards.push_back(sheet_card(cell, reading, cells.size(), file, paths, reader, warnings));
    }
    for (const Diagnostic& problem : problems) cards.push_back(faulty_card("A folder", paths(problem)));
    write_file(file, [&](std::ostream& out) {
      write_assets_page(out, title, reading.threshold_of(cells.empty() ? "" : cells[0].path),
                        std::move(cards));
    });
    return warnings;
  };
  start_export(workspace.editor, file, write);
}

}  // namespace

void ask_to_export_sheet(ArtWorkspace& workspace) {
  const fs::path& root = workspace.sheet()->root();
  workspace.prompts.file_request = {
      "Export the Folder's Report",
      FileRequest::Kind::save,
      {{"Web page", ".html"}},
      root,
      root.filename().string() + "-hitboxes.html",
      [&w = workspace](const std::vector<fs::path>& files, std::size_t) { export_sheet(w, files[0]); }};
}

namespace {

struct SheetFitTarget {
  std::string path;
  bool has_group = false;  ///< As far as the user was told. No other asset's group is ever replaced.
};

/// What the job did, which a cancelled one must tell too. The window reads it only after the job has ended.
struct SheetFitLog {
  std::vector<std::string> written;
  int kept = 0;
  int failed = 0;
  std::vector<Diagnostic> messages;
};

void fit_sheet_target(const SheetFitTarget& target, const SheetFit& fit, const SheetReading& reading,
                      bool replace, HitboxReader& reader, SheetFitLog& log) {
  std::vector<Diagnostic> about_reading;  // The cell tells of them.
  const bool may_replace = replace && target.has_group;
  if (!may_replace &&
      (target.has_group || reader.read({target.path}, about_reading)->groups.contains(fit.group))) {
    ++log.kept;
    return;
  }
  AssetShapes shapes{.ref = reading.ref_of(target.path)};
  shapes.asset = std::make_shared<Asset>(load_asset(shapes.ref));
  shapes.frames.resize(shapes.asset->frames.size());
  std::iota(shapes.frames.begin(), shapes.frames.end(), 0);
  shapes.hitboxes.groups[fit.group] =
      fit_frames(*shapes.asset, shapes.frames, reading.threshold_of(target.path), fit.options, fit.combine,
                 shapes.warnings);
  save_beside_art(shapes, may_replace, reader, log.messages);
  log.written.push_back(target.path);
  for (const std::string& warning : shapes.warnings) log.messages.push_back({{target.path}, warning});
}

void tell_of_sheet_fit(Prompts& prompts, const SheetFitLog& log, const std::string& group, bool finished) {
  prompts.status = fmt::format("{} {} for {}", finished ? "Saved" : "Stopped after saving", in_quotes(group),
                               counted(std::ssize(log.written), "asset"));
  if (log.kept > 0) prompts.status += fmt::format("; {} kept their own", log.kept);
  if (log.failed > 0) prompts.status += fmt::format("; {} failed", log.failed);
  if (log.messages.empty()) return;
  std::string lines = prompts.status + ".\n\n";
  for (const Diagnostic& message : log.messages) lines += printable(message) + "\n";
  prompts.tell(log.failed > 0 ? "Not all were fitted" : "Fitted with warnings", lines);
}

void start_sheet_fit(ArtWorkspace& workspace, const std::vector<SheetFitTarget>& targets, const SheetFit& fit,
                     bool replace) {
  const auto log = std::make_shared<SheetFitLog>();
  workspace.sheet()->fit_under_way = log;
  const auto work = [targets, fit, replace, log, reading = workspace.sheet()->reading()](Progress& progress) {
    HitboxReader reader;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      progress.report(i, targets.size());
      if (auto failure =
              failure_of([&] { fit_sheet_target(targets[i], fit, reading, replace, reader, *log); })) {
        log->messages.insert(log->messages.begin() + log->failed, std::move(*failure));  // Before warnings.
        ++log->failed;
      }
    }
    return true;
  };
  // On the lane of the exports, so that a report asked for next has the new shapes, and quitting waits.
  workspace.editor.exports.start(Lane::exporting, "Fitting " + counted(std::ssize(targets), "asset"), work,
                                 [&editor = workspace.editor, sheet = std::weak_ptr(workspace.sheet()), log,
                                  group = fit.group](Outcome<bool>& outcome) {
                                   editor.hitboxes.take_written_group(log->written, group);
                                   if (const auto open = sheet.lock()) open->reread(log->written);
                                   tell_of_sheet_fit(editor.prompts, *log, group,
                                                     std::holds_alternative<bool>(outcome));
                                 });
}

}  // namespace

void fit_sheet_selection(ArtWorkspace& workspace, const SheetFit& fit) {
  if (fit.group.empty() || fit.group == "pixels") {
    return workspace.prompts.tell(
        "The group needs a name",
        "Type one, such as hurt. It cannot be \"pixels\", which means the art's own pixels.");
  }
  const auto is_the_group = [&](const auto& group) { return group.saved && group.name == fit.group; };
  std::vector<SheetFitTarget> targets;
  for (const SheetCell& cell : workspace.sheet()->cells()) {
    if (!cell.selected) continue;
    const bool in_a_tab =
        value_or_empty(workspace.editor.hitboxes.files(), cell.path)->groups.contains(fit.group);
    targets.push_back(
        {cell.path, in_a_tab || (cell.figures && std::ranges::any_of(cell.figures->groups, is_the_group))});
  }
  if (targets.empty()) return;
  const auto taken = std::ranges::count(targets, true, &SheetFitTarget::has_group);
  if (taken == 0) return start_sheet_fit(workspace, targets, fit, false);
  const auto run = [&](bool replace) -> Continuation {
    return [&w = workspace, targets, fit, replace] { start_sheet_fit(w, targets, fit, replace); };
  };
  workspace.prompts.questions.push_back(
      {"Replace the group?",
       fmt::format(
           "The group {} is already in {} of {} selected. Replace writes over its shapes in the hitbox "
           "files, and Undo does not bring those back. Other groups stay as they are.",
           in_quotes(fit.group), taken, counted(std::ssize(targets), "asset")),
       {{"Keep Those", run(false)}, {"Replace", run(true)}, {"Cancel", nullptr}}});
}

}  // namespace hitlens::app
