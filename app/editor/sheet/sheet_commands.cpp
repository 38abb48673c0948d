#include "editor/sheet/sheet_commands.hpp"

#include "art/hitboxes/unread_hitboxes.hpp"
#include "art/report/asset_cards.hpp"
#include "base/rects.hpp"
#include "editor/session/add_art.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/scene_files.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {
namespace {

AssetCard sheet_card(const SheetCell& cell, int threshold, std::size_t total, const fs::path& output,
                     const SharedPaths& paths, HitboxReader& reader, std::vector<std::string>& warnings) {
  AssetCard card;
  std::vector<fs::path> inputs{cell.path, hitbox_file_of(cell.path)};
  const auto failure = failure_of([&] {
    const AssetRef ref{cell.path};
    const auto asset = std::make_shared<const Asset>(load_asset(ref));
    inputs.insert(inputs.end(), asset->files.begin(), asset->files.end());
    std::vector<Diagnostic> about_reading;
    const Hitboxes saved = *reader.read(ref, about_reading);
    const std::vector<UnreadHitboxes> unread = all_unread_hitboxes(reader, saved, *asset, ref);
    if (!unread.empty() && unread[0].kind == UnreadHitboxes::Kind::lacking)
      warnings.push_back(unread[0].diagnostic().text());
    Inspection inspection = inspect_asset(cell.name, asset, ref, saved, threshold);
    if (auto& fault = inspection.hitbox_fault) fault = paths.shortened(*fault);
    card = asset_card(inspection, GroupColors(saved), total);
  });
  refuse_overwriting(output, inputs);
  return failure ? faulty_card(cell.name, paths(*failure)) : card;
}

void export_sheet(Editor& editor, const fs::path& file) {
  const ContactSheet& sheet = *editor.sheet();
  std::vector<SheetCell> cells;
  cells.reserve(sheet.cells().size());
  for (const SheetCell& cell : sheet.cells()) cells.push_back({cell.path, cell.name});
  const auto write = [cells, file, problems = sheet.problems(), title = sheet.root().filename().string(),
                      threshold = sheet.threshold(), paths = SharedPaths({sheet.root().string()}),
                      open = scene_inputs(editor.session)](Progress& progress) {
    refuse_overwriting(file, open);
    std::vector<AssetCard> cards;
    std::vector<std::string> warnings;
    HitboxReader reader;
    for (const SheetCell& cell : cells) {
      progress.report(cards.size(), cells.size());
      cards.push_back(sheet_card(cell, threshold, cells.size(), file, paths, reader, warnings));
    }
    for (const Diagnostic& problem : problems) cards.push_back(faulty_card("A folder", paths(problem)));
    write_file(file, [&](std::ostream& out) { write_assets_page(out, title, threshold, std::move(cards)); });
    return warnings;
  };
  start_export_with_progress(editor.jobs, editor.prompts, file, write);
}

}  // namespace

void hide_sheet(Editor& editor) {
  if (editor.sheet() != nullptr) editor.sheet()->showing = false;
}

bool sheet_keeps_keys(const Editor& editor, std::string_view keys) {
  static const std::set<std::string_view> of_the_window{
      "Ctrl+N", "Ctrl+O", "Ctrl+Shift+O", "Ctrl+B",       "Ctrl+I", "Ctrl+S",
      "Ctrl+E", "Ctrl+Q", "Ctrl+P",       "Ctrl+Shift+S", "F1"};
  return sheet_shows(editor) && !of_the_window.contains(keys);
}

void ask_to_open_folder(Editor& editor) {
  editor.prompts.file_request = {
      "Open Folder",
      FileRequest::Kind::folder,
      {{"All files", ""}},
      editor.sheet() != nullptr ? editor.sheet()->root() : working_folder(editor.session),
      "",
      [](Editor& e, const std::vector<fs::path>& folders, std::size_t) { e.open_sheet(folders); }};
}

void edit_sheet_cell(Editor& editor, std::size_t cell, const std::string& group) {
  const SheetCell& chosen = editor.sheet()->cells().at(cell);
  if (chosen.figures && !chosen.figures->thumbnail)
    return editor.prompts.tell("The file cannot be added", printable(chosen.figures->fault));
  editor.sheet()->leave_to_edit(cell);
  HitboxSettings settings = editor.tools.hitbox.settings();
  if (!group.empty()) settings.group = group;
  if (chosen.figures) {
    const auto& groups = chosen.figures->groups;
    const auto saved = std::ranges::find(groups, true, &SheetFigures::Group::saved);
    if (saved != groups.end() && std::ranges::count(groups, group, &SheetFigures::Group::name) == 0)
      settings.group = saved->name;
  }
  editor.tools.hitbox.set_settings(settings);
  for (const Sprite& sprite : editor.session.scene().sprites) {
    if (sprite.appearance.asset.path != chosen.path || sprite.hidden) continue;
    editor.selection.select(editor.session.evaluation(), {sprite.id});
    editor.view.camera.centre = centre_of(editor.session.body(sprite.id).box);
    return;
  }
  // Clear of the other sprites, so that nothing lies over it.
  const Rect taken = editor.session.evaluation().extent();
  const int width = chosen.figures ? chosen.figures->size.x : 0;
  editor.view.camera.centre = {taken.x + taken.w + 0.75 * width, centre_of(taken).y};
  add_sprites(editor, {{.asset{chosen.path}}}, editor.view.camera.centre);
}

void ask_to_export_sheet(Editor& editor) {
  const fs::path& root = editor.sheet()->root();
  editor.prompts.file_request = {
      "Export the Folder's Report",
      FileRequest::Kind::save,
      {{"Web page", ".html"}},
      root,
      root.filename().string() + "-hitboxes.html",
      [](Editor& e, const std::vector<fs::path>& files, std::size_t) { export_sheet(e, files[0]); }};
}

}  // namespace hitlens::app
