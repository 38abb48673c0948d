#include "editor/open.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <memory>
#include <set>
#include <string>

#include "art/formats/formats.hpp"
#include "editor/editing/edits.hpp"
#include "editor/file_previews.hpp"
#include "editor/workspaces/art/art_workspace.hpp"
#include "editor/workspaces/level/level_workspace.hpp"
#include "editor/workspaces/replay/replay_workspace.hpp"
#include "editor/workspaces/scene/scene_workspace.hpp"
#include "io/installation.hpp"
#include "level/formats/unread_levels.hpp"
#include "level/level_file.hpp"
#include "project/project_files.hpp"
#include "recording/tick_reader.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

namespace {

using RecoverySlots = std::vector<std::shared_ptr<RecoverySlot>>;

/// What is none of the others counts as art, whose readers then say what is wrong with it.
FileKind kind_to_open(const fs::path& path) {
  if (is_folder(path)) return FileKind::art;
  if (is_level_file(path) || unread_level_kind(path) != nullptr) return FileKind::level;
  if (is_recording_file(path)) return FileKind::recording;
  return is_scene_file(path) ? FileKind::scene : FileKind::art;
}

/// Throws Error.
std::unique_ptr<Workspace> workspace_for(Editor& editor, const fs::path& path, FileKind kind) {
  if (!is_folder(path)) read_file(path, 0);  // So that a file which is not there gets a message, and no tab.
  if (kind == FileKind::scene) return std::make_unique<SceneWorkspace>(editor, OpenedScene(path));
  if (kind == FileKind::level && !is_level_file(path))
    load_levels({path.string()});  // It says what the file is.
  if (kind == FileKind::level) return std::make_unique<LevelWorkspace>(editor, path);
  if (kind == FileKind::recording) return std::make_unique<ReplayWorkspace>(editor, path);
  return std::make_unique<ArtWorkspace>(editor, path);
}

bool is_art_to_add(const fs::path& path) {
  return !is_folder(path) && path.filename() != project_file_name && kind_to_open(path) == FileKind::art;
}

/// `takers` are offered the art before the documents among the files are.
void open_with_art(Editor& editor, const std::vector<fs::path>& files, std::vector<Workspace*> takers,
                   std::optional<Vec2> at) {
  std::vector<Appearance> art;
  for (const fs::path& file : files) {
    if (is_art_to_add(file))
      art.push_back({.asset{scene_path(file)}});
    else if (Workspace* opened = open_path(editor, file))
      takers.push_back(opened);
  }
  if (art.empty()) return;
  for (Workspace* taker : takers) {
    if (taker->add_art(art, at)) return editor.show_tab(*taker);
  }
  if (art.size() == 1)
    open_path(editor, art[0].asset.path);
  else
    new_scene(editor).add_art(art, std::nullopt);
}

void recover_in_a_tab(Editor& editor, const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) {
  const fs::path& source = work.art.empty() ? work.file : work.art;
  Workspace* tab = stamp_of(source) != FileStamp{} ? open_path(editor, source) : nullptr;
  // Two windows may have left work on one file, and the second must not take the place of the first.
  const bool is_taken = tab != nullptr && !tab->unsaved() && tab->recover(work, slot);
  if (!is_taken && !work.tuning.empty()) {
    return editor.prompts.tell(
        "The tuned hitboxes were not recovered",
        printable(source.string()) +
            " cannot be opened, or has other changes already. The next start offers them again.");
  }
  if (!is_taken) new_scene(editor).recover(work, slot);
  editor.prompts.status = "Recovered the unsaved changes";
}

std::string recovery_text(const UnsavedWork& work, const RecoverySlot& slot) {
  const std::time_t kept_at = stamp_of(slot.file()).modified_ns / 1'000'000'000;
  std::string what =
      fmt::format("{} ({})", work.file.empty() ? "an untitled scene" : printable(work.file.string()),
                  counted(std::ssize(work.scene.sprites), "sprite"));
  if (!work.art.empty()) what = "the hitboxes of " + printable(work.art.string());
  if (!work.tuning.empty()) what = "the hitboxes tuned on " + printable(work.file.string());
  return fmt::format("hitlens did not close properly. It kept the changes to {} as of {:%Y-%m-%d %H:%M}.{}",
                     what, fmt::localtime(kept_at),
                     stamp_of(work.file) != work.version ? " The file itself has changed since." : "");
}

/// Asks about the first, and then about the rest.
void offer_slots(Editor& editor, RecoverySlots slots) {
  if (slots.empty()) return;
  const std::shared_ptr<RecoverySlot> slot = slots.front();
  slots.erase(slots.begin());
  const auto choice = [&](const char* label, const Continuation& act) {
    return Question::Choice{label, [&editor, act, slots] {
                              act();
                              offer_slots(editor, slots);
                            }};
  };
  const Question::Choice later = choice("Later", [] {});
  const Question::Choice discard = choice("Discard", [slot] { slot->remove(); });
  const auto work = std::make_shared<UnsavedWork>();
  if (const auto failure = failure_of([&] { *work = slot->read(); })) {
    // Enter and Escape both take the harmless choice.
    editor.prompts.questions.push_back(
        {"Unsaved work cannot be recovered", printable(*failure), {later, discard}, 0});
    return;
  }
  const Question::Choice take =
      choice("Recover", [&editor, slot, work] { recover_in_a_tab(editor, *work, slot); });
  editor.prompts.questions.push_back(
      {"Recover unsaved work?", recovery_text(*work, *slot), {take, discard, later}});
}

}  // namespace

Workspace& new_scene(Editor& editor) { return editor.add_tab(std::make_unique<SceneWorkspace>(editor)); }

Workspace* open_path(Editor& editor, const fs::path& path) {
  const fs::path whole = (full_path(path) / "").parent_path();  // Without a slash at the end.
  if (whole.filename() == project_file_name) return open_path(editor, whole.parent_path());
  if (Workspace* open = editor.tab_of(whole)) {
    editor.show_tab(*open);
    return open;
  }
  const FileKind kind = kind_to_open(whole);
  std::unique_ptr<Workspace> opened;
  if (!editor.prompts.attempt(fmt::format("The {} cannot be opened", name_of(kind)),
                              [&] { opened = workspace_for(editor, whole, kind); }))
    return nullptr;
  if (kind != FileKind::art && !is_demo_file(whole)) editor.preferences.remember_scene(whole);
  return &editor.add_tab(std::move(opened));
}

void open_files(Editor& editor, const std::vector<fs::path>& files) {
  open_with_art(editor, files, {}, std::nullopt);
}

void drop_files(Editor& editor, const std::vector<fs::path>& files, std::optional<Vec2> at) {
  if (!std::ranges::all_of(files, is_art_to_add)) return open_files(editor, files);
  open_with_art(editor, files, {&editor.front()}, at);
}

void open_at_start(Editor& editor, const std::vector<fs::path>& files) {
  const std::vector<fs::path> recent = editor.preferences.recent_scenes();
  if (files.empty())
    open_path(editor, !recent.empty() && stamp_of(recent[0]) != FileStamp{} ? recent[0] : demo_scene());
  else
    open_files(editor, files);
  offer_recovery(editor);
}

void offer_recovery(Editor& editor) { offer_slots(editor, abandoned_work(editor.preferences.folder())); }

void open_demo_level(Editor& editor) {
  const fs::path file = data_folder() / "assets/levels/keep.tmx";
  if (Workspace* open = editor.tab_of(file)) return editor.show_tab(*open);
  const LevelChoices all_closed{.closed = std::set{Side::left, Side::right, Side::top, Side::bottom}};
  editor.add_tab(std::make_unique<LevelWorkspace>(editor, file, all_closed,
                                                  scene_path(data_folder() / "assets/sprites/explorer.png")));
}

void ask_to_open(Editor& editor) {
  std::vector<FileRequest::Type> types{
      {"Scenes, recordings and levels", ".json .jsonl .tmx .tmj .world .ldtk .tscn"},
      art_file_types().front(),
      {"All files", ""}};
  types.insert(types.begin(), {"All that hitlens opens", types[0].extension + " " + types[1].extension});
  editor.prompts.file_request = {
      "Open", FileRequest::Kind::open_many,
      types,  editor.front().working_folder(),
      "",     [&editor](const std::vector<fs::path>& files, std::size_t) { open_files(editor, files); }};
}

void ask_to_open_folder(Editor& editor) {
  editor.prompts.file_request = {
      "Open Folder",
      FileRequest::Kind::folder,
      {{"All files", ""}},
      editor.front().working_folder(),
      "",
      [&editor](const std::vector<fs::path>& folders, std::size_t) { open_files(editor, folders); }};
}

}  // namespace hitlens::app
