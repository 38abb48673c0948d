// A scene's file: saving it, and following what other programs do to it.

#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "editor/exports.hpp"
#include "editor/workspaces/scene/scene_workspace.hpp"
#include "io/installation.hpp"
#include "io/text_file.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

namespace {

/// What the scene's own file would lose, comments or someone else's change, is copied first. Gives the
/// version that was written.
FileStamp write_scene(const SceneWorkspace& workspace, const fs::path& file,
                      std::vector<fs::path>& originals) {
  check_scene_target(workspace, file);
  const std::string text = scene_text(workspace.session.scene(), file);
  const SceneOrigin& origin = workspace.origin;
  const UpdateLock lock(file);
  const FileStamp found = stamp_of(file);
  std::error_code absent;  // Then they are not the same file, and there is nothing to keep.
  if (fs::equivalent(file, origin.file, absent) && (origin.has_comments || found != origin.version))
    originals.push_back(keep_original(file));
  if (!write_text_if_unchanged(file, found, text))
    throw Error(file, "another program changed it during the save; save again");
  return stamp_of(file);
}

}  // namespace

OpenedScene::OpenedScene(const fs::path& file)
    : context{full_path(file)}, version(stamp_of(context.file)), scene(read_scene(context)) {
  std::ranges::copy(load_hitboxes(scene), std::back_inserter(context.warnings));
}

void SceneWorkspace::take_as_origin(const OpenedScene& opened) {
  origin = {opened.context.file, is_demo_file(opened.context.file), opened.context.has_comments,
            opened.version, opened.version};
}

bool SceneWorkspace::save_to(const fs::path& target) {
  commit("Edit");
  HitboxSaveLog log;
  FileStamp version;
  if (!prompts.attempt("The scene was not saved",
                       [&] { version = write_scene(*this, target, log.originals); }))
    return false;
  const auto failure = editor.hitboxes.save(session.document.hitboxes_to_save(), log);
  origin = {.file = full_path(target), .version = version, .seen = version};
  session.document.mark_saved();
  forget_work_if_saved();
  editor.preferences.remember_scene(origin.file);
  prompts.status = saved_message(name(), log.originals);
  if (failure)
    prompts.tell("The scene was saved, but not all of its hitboxes",
                 printable(*failure) + hitbox_save_advice +
                     " Until then, a sprite that collides by a new group is an error in the saved scene.");
  return !failure;
}

void SceneWorkspace::save(const Continuation& then) {
  if (origin.file.empty() || origin.is_demo) return ask_to_save_as(then);
  if (save_to(origin.file) && then) then();
}

void SceneWorkspace::ask_to_save_as(const Continuation& then) {
  prompts.file_request = {"Save Scene As",
                          FileRequest::Kind::save,
                          {{"Scene", ".json"}},
                          working_folder(),
                          origin.file.empty() ? "scene.json" : origin.file.filename().string(),
                          [this, then](const std::vector<fs::path>& files, std::size_t) {
                            if (save_to(files[0]) && then) then();
                          }};
}

void SceneWorkspace::reload(const OpenedScene& opened) {
  Scene scene = opened.scene;
  scene.rules.hitboxes.clear();  // The library follows those files, and has the edits to them.
  session.replace(std::move(scene), "Reload");
  session.document.mark_saved();
  take_as_origin(opened);
  prompts.status = opened.context.warnings.empty() ? "Reloaded " + name() : opened.context.warnings[0].text();
}

bool SceneWorkspace::watch_files() {
  if (origin.file.empty() || mouse.pressed() || slicer || prompts.waiting_for_user()) return false;
  const bool had_diverged = origin.seen != origin.version;
  if (const FileStamp now = stamp_of(origin.file); std::exchange(origin.seen, now) == now) return false;
  std::shared_ptr<const OpenedScene> opened;
  if (const auto failure = failure_of([&] { opened = std::make_shared<OpenedScene>(origin.file); })) {
    prompts.status = "The open scene is kept. " + failure->text();
  } else if (session.document.is_as_saved(opened->scene)) {
    if (had_diverged) prompts.status.clear();
    take_as_origin(*opened);
  } else if (!session.document.has_unsaved_scene() && !session.document.editing()) {
    reload(*opened);
  } else {
    prompts.questions.push_back(
        {"The scene changed on disk",
         name() +
             " was changed by another program, and this tab has changes that are not saved.\n\n"
             "After Reload, Undo brings yours back. After Keep Mine, a save keeps the other version as a "
             ".orig file.",
         {{"Reload", [this, opened] { reload(*opened); }}, {"Keep Mine", nullptr}}});
  }
  return true;
}

void SceneWorkspace::name_source(UnsavedWork& work) const {
  work.file = origin.file;
  work.version = origin.version;
}

bool SceneWorkspace::recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) {
  if (!work.tuning.empty()) return false;
  // While another tab has the file, this work is untitled, so that neither saves over the other.
  if (const Workspace* tab = work.file.empty() ? this : editor.tab_of(work.file);
      tab == nullptr || tab == this) {
    origin.file = work.file;
    origin.version = work.version;
    origin.seen = stamp_of(work.file);
  }
  return EditingWorkspace::recover(work, slot);
}

}  // namespace hitlens::app
