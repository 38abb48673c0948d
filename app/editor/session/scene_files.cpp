#include "editor/session/scene_files.hpp"

#include "art/formats/formats.hpp"
#include "base/text.hpp"
#include "editor/file_previews.hpp"
#include "editor/replay/replay_commands.hpp"
#include "editor/session/add_art.hpp"
#include "editor/session/autosave.hpp"
#include "editor/session/edits.hpp"
#include "editor/sheet/sheet_commands.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "os/os.hpp"
#include "recording/tick_reader.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {
namespace {

using Paths = std::vector<fs::path>;

void add_files(Editor& editor, const Paths& files, std::optional<Vec2> at) {
  hide_sheet(editor);
  std::vector<Appearance> appearances;
  for (const fs::path& file : files) appearances.push_back({.asset{scene_path(file)}});
  add_sprites(editor, appearances, at.value_or(editor.view.camera.centre));
}

/// What the scene's own file would lose, comments or someone else's change, is copied first. Gives the
/// version that was written.
FileStamp write_scene(const Session& session, const fs::path& file, Paths& originals) {
  refuse_overwriting_recording(file);
  refuse_overwriting(file, input_files(session.evaluation()));
  const std::string text = scene_text(session.scene(), file);
  const SceneOrigin& origin = session.origin;
  const UpdateLock lock(file);
  const FileStamp found = stamp_of(file);
  std::error_code ignored;
  if (fs::equivalent(file, origin.file, ignored) && (origin.has_comments || found != origin.disk.version))
    originals.push_back(keep_original(file));
  if (!write_text_if_unchanged(file, found, text))
    throw Error(file, "another program changed it during the save; save again");
  return stamp_of(file);
}

/// Saves the edited hitboxes, and takes in what other programs had changed in their files.
std::optional<Diagnostic> write_hitboxes(Session& session, HitboxSaveLog& log) {
  auto failure = failure_of([&] { save_hitboxes(session.scene(), session.document.saved_rules(), log); });
  for (const auto& [path, written] : log.written) {
    if (written != session.scene().rules.hitbox_file(path))
      session.document.edit().rules.hitboxes[path] = written;
    session.document.note_hitbox_file(path, written);
  }
  session.commit("Reload");
  return failure;
}

constexpr const char* hitbox_remedy =
    "\n\nHitboxes are saved beside their art. Use a copy of the art in a folder that you can write to, or "
    "keep them with Hitbox > Export Hitboxes.";

std::string saved_message(const std::string& what, const Paths& originals) {
  std::string message = "Saved " + what;
  for (const fs::path& original : originals)
    message += "; the earlier version is kept as " + original.filename().string();
  return message;
}

/// In a scene of its own.
void open_level(Editor& editor, const fs::path& file) {
  unless_work_is_lost(editor, [file](Editor& e) {
    new_scene(e);
    add_files(e, {file}, {});
  });
}

}  // namespace

OpenedScene::OpenedScene(const fs::path& file)
    : context{full_path(file)}, version(stamp_of(context.file)), scene(read_scene(context)) {
  std::ranges::copy(load_hitboxes(scene), std::back_inserter(context.warnings));
}

void OpenedScene::mark_as_origin(SceneOrigin& origin) const {
  origin.disk = DiskWatch(context.file, version, scene);
  origin.has_comments = context.has_comments;
}

void unless_work_is_lost(Editor& editor, const Continuation& then) {
  editor.session.commit("Edit");
  if (!editor.session.unsaved()) return then(editor);
  editor.prompts.questions.push_back(
      {"Save the changes?",
       printable(editor.session.scene_name()) + " has changes that are not saved.",
       {{"Save", [then](Editor& e) { save(e, then); }}, {"Discard", then}, {"Cancel", nullptr}}});
}

void start_scene(Editor& editor, Scene scene, const fs::path& file) {
  hide_sheet(editor);
  editor.set_replay(nullptr);
  editor.tools.cancel();
  editor.jobs.forget_scene_work();
  editor.analyses.clear();
  editor.selection = {};
  editor.session.start(std::move(scene), file);
  editor.timeline.stop();
  editor.recovery.forget();
  editor.view.fit_pending = true;
  editor.view.level = {};
  editor.prompts.status.clear();
  editor.refresh();
}

void new_scene(Editor& editor) { start_scene(editor, {}, {}); }

bool open_scene(Editor& editor, const fs::path& file) {
  if (is_recording_file(file)) return open_recording(editor, file);
  std::optional<OpenedScene> opened;
  if (!editor.prompts.attempt("The scene cannot be opened", [&] {
        opened.emplace(file);
        start_scene(editor, opened->scene, opened->context.file);
        opened->mark_as_origin(editor.session.origin);
      }))
    return false;
  editor.session.origin.is_demo = is_demo_file(editor.session.origin.file);
  if (!editor.session.origin.is_demo) editor.preferences.remember_scene(editor.session.origin.file);
  std::string warnings;
  for (const Diagnostic& warning : opened->context.warnings) warnings += printable(warning) + "\n";
  if (!warnings.empty()) editor.prompts.tell("The scene opened with warnings", warnings);
  return true;
}

void open_files(Editor& editor, const Paths& files, std::optional<Vec2> at) {
  Paths scenes;
  Paths art;
  Paths folders;
  for (const fs::path& file : files) {
    if (std::error_code ignored; fs::is_directory(file, ignored)) {
      folders.push_back(file);
    } else {
      (is_recording_file(file) || is_scene_file(file) ? scenes : art).push_back(file);
    }
  }
  if (scenes.empty()) {
    if (!art.empty()) add_files(editor, art, at);
    if (!folders.empty()) editor.open_sheet(folders);
    return;
  }
  unless_work_is_lost(editor, [scenes, art, folders](Editor& e) {
    if (open_scene(e, scenes[0]) && !art.empty())
      add_files(e, art, centre_of(e.session.evaluation().extent()));
    if (!folders.empty()) e.open_sheet(folders);
    if (scenes.size() > 1)
      e.prompts.tell("One scene at a time", printable(scenes[1].string()) + " was not opened.");
  });
}

void open_at_start(Editor& editor, const Paths& files) {
  const Paths& recent = editor.preferences.recent_scenes();
  if (std::error_code ignored; files.empty()) {
    open_scene(editor, !recent.empty() && fs::exists(recent[0], ignored) ? recent[0] : demo_scene());
  } else {
    open_files(editor, files);
  }
  offer_recovery(editor);
}

bool save_to(Editor& editor, const fs::path& file) {
  Session& session = editor.session;
  Prompts& prompts = editor.prompts;
  session.commit("Edit");
  HitboxSaveLog log;
  FileStamp version;
  if (!prompts.attempt("The scene was not saved",
                       [&] { version = write_scene(session, file, log.originals); }))
    return false;
  const auto failure = write_hitboxes(session, log);
  session.origin = {.file = full_path(file), .disk = DiskWatch(full_path(file), version, session.scene())};
  editor.preferences.remember_scene(session.origin.file);
  prompts.status = saved_message(session.scene_name(), log.originals);
  if (failure) {
    prompts.tell("The scene was saved, but not all of its hitboxes",
                 printable(*failure) + hitbox_remedy +
                     " Until then, a sprite that collides by a new group is an error in the saved scene.");
    return false;
  }
  session.document.mark_saved();
  editor.recovery.forget();
  return true;
}

void save(Editor& editor, const Continuation& then) {
  if (editor.session.origin.file.empty() || editor.session.origin.is_demo)
    return ask_to_save_as(editor.session, editor.prompts, then);
  if (save_to(editor, editor.session.origin.file) && then) then(editor);
}

bool has_unsaved_hitboxes(const Session& session) {
  return session.document.unsaved() &&
         !edited_hitboxes(session.scene(), session.document.saved_rules()).empty();
}

void save_hitboxes_only(Editor& editor) {
  Session& session = editor.session;
  session.commit("Edit");
  HitboxSaveLog log;
  const auto failure = write_hitboxes(session, log);
  session.accept_own_hitbox_files();
  if (failure) {
    hide_sheet(editor);  // The remedy is in the scene's menus.
    return editor.prompts.tell("Not all hitboxes were saved", printable(*failure) + hitbox_remedy);
  }
  session.document.mark_hitboxes_saved();
  if (!session.unsaved()) editor.recovery.forget();
  editor.prompts.status = saved_message("the hitboxes", log.originals);
}

fs::path working_folder(const Session& session) {
  if (!session.origin.file.empty() && !session.origin.is_demo) return session.origin.file.parent_path();
  std::error_code ignored;
  fs::path current = fs::current_path(ignored);
  // A double click starts hitlens in its own folder, which is no place for the user's work.
  return fs::equivalent(current, os::program_file().parent_path(), ignored) ? os::user_home() : current;
}

void ask_to_open(const Session& session, Prompts& prompts) {
  prompts.file_request = {
      "Open Scene",
      FileRequest::Kind::open_one,
      {{"Scenes, recordings and levels", ".json .jsonl .tmx .tmj .ldtk"}, {"All files", ""}},
      working_folder(session),
      "",
      [](Editor& e, const Paths& files, std::size_t) {
        is_level_file(files[0]) ? open_level(e, files[0]) : open_files(e, files);
      }};
}

void ask_to_add(const Session& session, Prompts& prompts) {
  // Beside the last sprite's art, unless that came with hitlens.
  const std::string last =
      session.scene().sprites.empty() ? "" : session.scene().sprites.back().appearance.asset.path;
  const fs::path folder =
      last.empty() || is_demo_file(last) ? working_folder(session) : fs::path(last).parent_path();
  prompts.file_request = {"Add Sprites",
                          FileRequest::Kind::open_many,
                          art_file_types(),
                          folder,
                          "",
                          [](Editor& e, const Paths& files, std::size_t) { add_files(e, files, {}); }};
}

void ask_to_save_as(const Session& session, Prompts& prompts, const Continuation& then) {
  prompts.file_request = {"Save Scene As",
                          FileRequest::Kind::save,
                          {{"Scene", ".json"}},
                          working_folder(session),
                          session.origin.file.empty() ? "scene.json" : session.scene_name(),
                          [then](Editor& e, const Paths& files, std::size_t) {
                            if (save_to(e, files[0]) && then) then(e);
                          }};
}

void ask_for_mask_asset(const Sprite& sprite, Prompts& prompts) {
  const fs::path folder = fs::path(sprite.appearance.asset.path).parent_path();
  prompts.file_request = {
      "Choose the Pixels That Collide",
      FileRequest::Kind::open_one,
      art_file_types(),
      folder,
      "",
      [](Editor& e, const Paths& files, std::size_t) { set_mask_asset(e.session, e.selection, files[0]); }};
}

void ask_to_relink(const Session& session, Prompts& prompts, SpriteId sprite) {
  const RasterSource& source = session.body(sprite).raster->source;
  const bool mask_is_missing = source.asset && !source.mask_asset && !source.appearance.mask_asset.empty();
  const std::string old_path = mask_is_missing ? source.appearance.mask_asset : source.appearance.asset.path;
  prompts.file_request = {"Relink " + printable(fs::path(old_path).filename().string()),
                          FileRequest::Kind::open_one,
                          art_file_types(),
                          working_folder(session),
                          "",
                          [old_path](Editor& e, const Paths& files, std::size_t) {
                            relink(e.session, e.jobs, e.prompts, old_path, files[0]);
                          }};
}

}  // namespace hitlens::app
