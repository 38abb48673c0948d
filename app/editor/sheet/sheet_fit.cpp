// Fitting many assets at once.
#include <fmt/core.h>

#include <numeric>

#include "art/hitboxes/export/beside_art.hpp"
#include "art/hitboxes/fit_frames.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "editor/sheet/sheet_commands.hpp"

namespace hitlens::app {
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

void fit_sheet_target(const SheetFitTarget& target, const SheetFit& fit, int threshold, bool replace,
                      HitboxReader& reader, SheetFitLog& log) {
  std::vector<Diagnostic> about_reading;  // The cell tells of them.
  const bool may_replace = replace && target.has_group;
  if (!may_replace &&
      (target.has_group || reader.read({target.path}, about_reading)->groups.contains(fit.group))) {
    ++log.kept;
    return;
  }
  AssetShapes shapes{.ref{target.path}};
  shapes.asset = std::make_shared<Asset>(load_asset(shapes.ref));
  shapes.frames.resize(shapes.asset->frames.size());
  std::iota(shapes.frames.begin(), shapes.frames.end(), 0);
  shapes.hitboxes.groups[fit.group] =
      fit_frames(*shapes.asset, shapes.frames, threshold, fit.options, fit.combine, shapes.warnings);
  save_beside_art(shapes, may_replace, reader, log.messages);
  log.written.push_back(target.path);
  for (const std::string& warning : shapes.warnings) log.messages.push_back({{target.path}, warning});
}

/// Puts the new group into the scene's copy of each file, so that the scene shows it and a save keeps it.
/// The scene's unsaved edits to other groups stay.
void take_fit_into_scene(Session& session, const std::vector<std::string>& written,
                         const std::string& group) {
  session.commit("Edit");
  const bool was_saved = !session.document.unsaved();
  std::set<std::string> used;
  for (const Sprite& sprite : session.scene().sprites) used.insert(sprite.appearance.asset.path);
  for (const auto& entry : session.scene().rules.hitboxes) used.insert(entry.first);
  std::set<std::string> files;
  HitboxReader reader;
  for (const std::string& path : written) {
    if (used.contains(path)) files.insert(path);
    for (const std::string& other : reader.other_sources({path})) {
      if (used.contains(other)) files.insert(other);
    }
  }
  const std::set<std::string_view> fitted(written.begin(), written.end());
  bool any = false;
  for (const std::string& path : files) {
    ParseContext context{hitbox_file_of(path)};
    const Hitboxes on_disk = read_hitbox_file(context);
    if (!on_disk.groups.contains(group)) continue;
    Hitboxes merged = merge_hitboxes(*session.document.saved_rules().hitbox_file(path),
                                     *session.scene().rules.hitbox_file(path), on_disk)
                          .hitboxes;
    if (fitted.contains(path)) {
      for (const auto& [frame, shapes] : on_disk.groups.at(group)) merged.groups[group][frame] = shapes;
    }
    session.document.edit().rules.hitboxes[path] = Shared<Hitboxes>(std::move(merged));
    session.document.note_hitbox_file(path, Shared<Hitboxes>(on_disk));
    any = true;
  }
  if (!session.scene().sprites.empty()) {
    // A sequence gains the files that its other images have just got.
    const std::size_t known = session.scene().rules.hitboxes.size();
    session.document.load_new_hitboxes();
    any = any || session.scene().rules.hitboxes.size() != known;
  }
  session.commit("Fit");
  if (!any) return;
  if (was_saved) session.document.mark_saved();
  session.accept_own_hitbox_files();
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

void start_sheet_fit(Editor& editor, const std::vector<SheetFitTarget>& targets, const SheetFit& fit,
                     bool replace) {
  const auto log = std::make_shared<SheetFitLog>();
  editor.sheet()->fit_under_way = log;
  const auto work = [targets, fit, replace, log,
                     threshold = editor.sheet()->threshold()](Progress& progress) {
    HitboxReader reader;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      progress.report(i, targets.size());
      if (auto failure =
              failure_of([&] { fit_sheet_target(targets[i], fit, threshold, replace, reader, *log); })) {
        log->messages.insert(log->messages.begin() + log->failed, std::move(*failure));  // Before warnings.
        ++log->failed;
      }
    }
    return true;
  };
  // On the lane of the exports, so that a report asked for next has the new shapes, and quitting waits.
  editor.jobs.start(Lane::exporting, "Fitting " + counted(std::ssize(targets), "asset"), work,
                    [&editor, log, group = fit.group](Outcome<bool>& outcome) {
                      editor.sheet()->reread(log->written);
                      tell_of_sheet_fit(editor.prompts, *log, group, std::holds_alternative<bool>(outcome));
                      editor.tools.release();
                      take_fit_into_scene(editor.session, log->written, group);
                    });
}

}  // namespace

void fit_sheet_selection(Editor& editor, const SheetFit& fit) {
  if (fit.group.empty() || fit.group == "pixels") {
    return editor.prompts.tell(
        "The group needs a name",
        "Type one, such as hurt. It cannot be \"pixels\", which means the art's own pixels.");
  }
  const auto is_the_group = [&](const auto& group) { return group.saved && group.name == fit.group; };
  std::vector<SheetFitTarget> targets;
  for (const SheetCell& cell : editor.sheet()->cells()) {
    if (!cell.selected) continue;
    const bool in_scene = editor.session.scene().rules.hitboxes_of(cell.path)->groups.contains(fit.group);
    targets.push_back(
        {cell.path, in_scene || (cell.figures && std::ranges::any_of(cell.figures->groups, is_the_group))});
  }
  if (targets.empty()) return;
  const auto taken = std::ranges::count(targets, true, &SheetFitTarget::has_group);
  if (taken == 0) return start_sheet_fit(editor, targets, fit, false);
  const auto run = [&](bool replace) -> Continuation {
    return [targets, fit, replace](Editor& e) { start_sheet_fit(e, targets, fit, replace); };
  };
  editor.prompts.questions.push_back(
      {"Replace the group?",
       fmt::format(
           "The group {} is already in {} of {} selected. Replace writes over its shapes in the hitbox "
           "files, and Undo does not bring those back. Other groups stay as they are.",
           in_quotes(fit.group), taken, counted(std::ssize(targets), "asset")),
       {{"Keep Those", run(false)}, {"Replace", run(true)}, {"Cancel", nullptr}}});
}

}  // namespace hitlens::app
