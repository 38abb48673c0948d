#include "editor/workspaces/art/sheet_cell.hpp"

#include <algorithm>
#include <map>

#include "art/hitboxes/unread_hitboxes.hpp"
#include "art/report/asset_cards.hpp"
#include "art/report/thumbnail.hpp"
#include "art/rules/lint.hpp"

namespace hitlens::app {
namespace {

/// Every group of the asset, with the outlines that it has on the frame `pictured`.
void take_sheet_groups(SheetFigures& figures, const Inspection& inspection, const Hitboxes& saved,
                       std::size_t pictured) {
  std::map<std::string, std::vector<Ring>> outlines;
  for (const auto& entry : saved.groups) outlines.try_emplace(entry.first);
  for (const auto& frame : inspection.hitboxes) {
    for (const FrameHitbox& hitbox : frame) {
      outlines.try_emplace(hitbox.group);
      figures.vertices += static_cast<std::int64_t>(vertex_count(hitbox.shapes));
    }
  }
  for (const FrameHitbox& hitbox : inspection.hitboxes[pictured]) {
    const ShapeBounds own = shape_bounds(hitbox.shapes);
    ShapeBounds& all = figures.extent;
    all = {std::min(all.left, own.left), std::min(all.top, own.top), std::max(all.right, own.right),
           std::max(all.bottom, own.bottom)};
    std::vector<Ring>& rings = outlines[hitbox.group];
    for (const Shape& shape : hitbox.shapes) {
      rings.push_back(shape.outline());
      rings.insert(rings.end(), shape.holes.begin(), shape.holes.end());
    }
  }
  const GroupColors colors(saved);
  for (auto& [name, rings] : outlines)
    figures.groups.push_back({name, colors.of(name), saved.groups.contains(name), std::move(rings)});
}

void measure_sheet_asset(SheetFigures& figures, const std::string& path, const SheetReading& reading,
                         int thumbnail_side, HitboxReader& reader) {
  const AssetRef ref = reading.ref_of(path);
  const int threshold = reading.threshold_of(path);
  const auto asset = std::make_shared<const Asset>(load_asset(ref));
  const Hitboxes saved = *reading.hitboxes_of(ref, reader);
  const std::vector<UnreadHitboxes> unread = all_unread_hitboxes(reader, saved, *asset, ref);
  if (!unread.empty() && unread[0].kind == UnreadHitboxes::Kind::lacking) figures.unread = unread[0].cause;
  for (const auto& image : other_images_in(ref.path, saved)) figures.other_images.push_back(image.second);
  const Inspection inspection = inspect_asset(ref.path, asset, ref, saved, threshold);
  if (inspection.hitbox_fault) figures.fault = inspection.hitbox_fault->text();
  figures.frames = static_cast<int>(asset->frames.size());

  // A blank frame would say nothing about the asset.
  const auto rank = [&](std::size_t i) {
    return std::pair(inspection.hitboxes[i].size(), inspection.frames[i].solid_pixels > 0);
  };
  std::size_t pictured = 0;
  for (std::size_t i = 0; i < asset->frames.size(); ++i) {
    figures.error = std::max(figures.error, frame_error(inspection.frames[i]));
    if (rank(i) > rank(pictured)) pictured = i;
  }
  const Image& image = *asset->frames[pictured].image;
  figures.size = {image.w, image.h};
  figures.extent = {0, 0, 1.0 * image.w, 1.0 * image.h};
  figures.thumbnail = std::make_shared<const Image>(shrunk_to_fit(image, thumbnail_side));
  take_sheet_groups(figures, inspection, saved, pictured);

  const Project* project = reading.projects.above(path);
  const Findings findings =
      lint_asset(*asset, ref, threshold, project != nullptr ? project->rules : RuleSettings());
  figures.findings = static_cast<int>(findings.size());
  const auto gravest = std::ranges::max_element(findings, {}, &Finding::is_warning);  // The first of equals.
  if (gravest != findings.end()) figures.first_finding = full_message(*gravest);
}

}  // namespace

AssetRef SheetReading::ref_of(const std::string& path) const {
  AssetRef ref{path};
  projects.settings_of(path).complete(ref);
  return ref;
}

int SheetReading::threshold_of(const std::string& path) const {
  return projects.settings_of(path).threshold_unless(threshold);
}

Shared<Hitboxes> SheetReading::hitboxes_of(const AssetRef& ref, HitboxReader& reader) const {
  std::vector<Diagnostic>
      warnings;  // A cell has no room for them. They show when a scene with the art opens.
  if (unsaved.empty()) return reader.read(ref, warnings);
  HitboxesByAsset files = unsaved;
  const HitboxSources on_disk = reader.sources_of(ref, warnings);
  files.insert(on_disk.files().begin(), on_disk.files().end());
  return SeriesIndex(files).sources_of(ref).gathered();
}

SheetFigures read_sheet_figures(const std::string& path, const SheetReading& reading, int thumbnail_side,
                                HitboxReader& reader) {
  SheetFigures figures;
  const auto note = [&](const fs::path& file) { figures.versions.emplace_back(file, stamp_of(file)); };
  note(path);
  note(hitbox_file_of(path));
  for (const std::string& other : reader.other_sources({path})) note(hitbox_file_of(other));
  if (const auto failure =
          failure_of([&] { measure_sheet_asset(figures, path, reading, thumbnail_side, reader); }))
    figures.fault = failure->text();
  return figures;
}

}  // namespace hitlens::app
