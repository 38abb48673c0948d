// Hitboxes that come from a fit or a file, or go to one.

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

#include "art/hitboxes/defects.hpp"
#include "art/hitboxes/hitbox_merge.hpp"
#include "art/hitboxes/unread_hitboxes.hpp"
#include "collision/animation.hpp"
#include "editor/editing/hitbox_commands.hpp"
#include "editor/exports.hpp"

namespace hitlens::app {
namespace {

void keep_fit(EditingWorkspace& workspace, const HitboxTarget& target, HitboxGroup fitted,
              std::uint64_t number) {
  std::erase_if(fitted, [&](const auto& entry) {
    return !workspace.hitbox_tool.fit_order.take_frame(number, target, entry.first);
  });
  if (fitted.empty()) return;
  change_hitboxes(workspace.session.document, target.asset_path(), [&](Hitboxes& hitboxes) {
    HitboxGroup& group = group_to_edit(hitboxes, target);
    for (const auto& [frame, shapes] : fitted) group[frame] = shapes;
    std::erase_if(group, [](const auto& entry) { return entry.second.empty(); });
  });
  workspace.hitbox_tool.stop_previewing();
  workspace.session.commit("Fit Hitbox");
}

void take_imported_shapes(EditingWorkspace& workspace, const HitboxTarget& target, const Hitboxes& found,
                          const fs::path& file, const std::vector<Diagnostic>& warnings) {
  change_hitboxes(workspace.session.document, target.asset_path(), [&](Hitboxes& own) {
    for (const auto& [name, group] : found.groups) {
      HitboxGroup unseen = shapes_without_frames(own.groups[name], target.asset());
      own.groups[name] = group;
      own.groups[name].merge(unseen);
    }
  });
  HitboxSettings settings = workspace.hitbox_tool.settings();
  settings.group = found.groups.begin()->first;
  settings.previewing = false;
  workspace.hitbox_tool.set_settings(settings);
  workspace.prompts.status = "Imported " + counted(std::ssize(found.groups), "group") +
                             (warnings.empty() ? "" : ". " + warnings[0].text());
  workspace.session.commit("Import Hitboxes");
  const std::vector<Diagnostic> defects = defect_warnings(found, file);
  if (!defects.empty()) workspace.prompts.tell("Some imported shapes have defects", defects);
}

/// Asks first if that would replace or remove shapes.
void import_shapes(EditingWorkspace& workspace, const HitboxTarget& target, const fs::path& file) {
  ParseContext context{file};
  const Hitboxes found = import_hitboxes(context, target.asset());
  const Shared<Hitboxes> saved = workspace.session.scene().rules.hitboxes_of(target.asset_path());
  const std::vector<std::string> keys = hitbox_keys(target.asset());
  std::string losses;
  for (const auto& imported : found.groups) {
    const HitboxGroup& own = value_or_empty(saved->groups, imported.first);
    const auto frames = std::ranges::count_if(keys, [&](const std::string& key) {
      return own.contains(key) && own.at(key) != value_or_empty(imported.second, key);
    });
    if (frames > 0) losses += fmt::format("\n{} in {}", in_quotes(imported.first), counted(frames, "frame"));
  }
  const Continuation take = [&w = workspace, target, found, file, warnings = context.warnings] {
    take_imported_shapes(w, target, found, file, warnings);
  };
  if (losses.empty()) return take();
  workspace.prompts.questions.push_back(
      {"Replace the shapes?",
       "An imported group takes the place of the art's group of that name. These shapes would go:\n" + losses,
       {{"Replace", take}, {"Cancel", nullptr}}});
}

void export_shapes(EditingWorkspace& workspace, const HitboxTarget& target, const fs::path& file,
                   const ShapeFormat& format) {
  const RasterSource& source = target.raster->source;
  const HitboxSettings& settings = workspace.hitbox_tool.settings();
  AssetShapes shapes{.ref = source.appearance.asset,
                     .asset = source.asset,
                     .hitboxes = *workspace.session.scene().rules.hitboxes_of(target.asset_path()),
                     .frames = std::vector<int>(source.asset->frames.size())};
  std::iota(shapes.frames.begin(), shapes.frames.end(), 0);
  if (const Pivot& pivot = source.appearance.pivot; pivot.kind != Pivot::Kind::asset) {
    for (const Frame& frame : source.asset->frames) {
      const Vec2 centre{frame.image->w / 2.0, frame.image->h / 2.0};
      shapes.pivots.push_back(pivot.kind == Pivot::Kind::center ? centre : pivot.point);
    }
  }
  ShapeExport job{.threshold = source.threshold,
                  .pixels_per_metre = settings.pixels_per_metre,
                  .y_up = settings.y_up,
                  .file = file};
  start_export(workspace.editor, file, [job, shapes, format](Progress&) mutable {
    write_file(job.file, [&](std::ostream& out) { format.write_one(out, job, shapes); });
    for (const Diagnostic& defect : defect_warnings(shapes.hitboxes, shapes.ref.path))
      job.warnings.push_back(defect.text());
    HitboxReader reader;
    for (const auto& unread : all_unread_hitboxes(reader, shapes.hitboxes, *shapes.asset, shapes.ref))
      job.warnings.push_back(unread.diagnostic().text());
    return job.warnings;
  });
}

}  // namespace

void apply_fit(EditingWorkspace& workspace, bool all_frames) {
  const HitboxTarget target = workspace.hitbox_tool.target().value();
  const auto fit = [target, all_frames, recipe = workspace.hitbox_tool.settings().fit](Progress& progress) {
    const SpriteRaster& raster = *target.raster;
    const std::vector<int> frames = all_frames ? playlist_of(raster).frames : std::vector{raster.frame};
    HitboxGroup fitted;
    for (const int frame : frames) {
      progress.report(fitted.size(), frames.size());
      fitted[target.key_of_frame(frame)] = fit_for(raster, frame, recipe);
    }
    return fitted;
  };
  const std::uint64_t number = workspace.hitbox_tool.fit_order.start();
  workspace.jobs.start(
      Lane::analysis, "Fitting", fit, [&workspace, target, number](Outcome<HitboxGroup>& outcome) {
        if (const auto* failure = std::get_if<Failure>(&outcome))
          workspace.prompts.tell("The shapes cannot be fitted", printable(failure->diagnostic));
        if (const auto* fitted = std::get_if<HitboxGroup>(&outcome))
          workspace.jobs.edit_when_ready([&workspace, target, number, shapes = *fitted] {
            keep_fit(workspace, target, shapes, number);
          });
      });
}

void ask_to_import_shapes(EditingWorkspace& workspace) {
  workspace.prompts.file_request = {
      .title = "Import Slices, a Tiled Tileset or PhysicsEditor JSON",
      .types = {{"All files", ""}},
      .folder = fs::path(workspace.hitbox_tool.target().value().asset_path()).parent_path(),
      .then = [&w = workspace](const std::vector<fs::path>& files, std::size_t) {
        if (const auto target = w.hitbox_tool.target())
          w.prompts.attempt("The hitboxes cannot be imported", [&] { import_shapes(w, *target, files[0]); });
      }};
}

void ask_to_export_shapes(EditingWorkspace& workspace) {
  std::vector<FileRequest::Type> types;
  for (const ShapeFormat& format : shape_formats()) types.push_back({format.label, format.extension});
  workspace.prompts.file_request = {
      "Export Hitboxes",
      FileRequest::Kind::save,
      types,
      workspace.working_folder(),
      fs::path(workspace.hitbox_tool.target().value().asset_path()).stem().string() + "-shapes.json",
      [&w = workspace, types](const std::vector<fs::path>& files, std::size_t type) {
        if (const auto target = w.hitbox_tool.target())
          export_shapes(w, *target, files[0], shape_formats()[type_of_saved(types, files[0], type)]);
      }};
}

}  // namespace hitlens::app
