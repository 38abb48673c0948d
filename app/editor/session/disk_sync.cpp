#include "editor/session/disk_sync.hpp"

#include "editor/replay/recording_feed.hpp"
#include "editor/replay/replay.hpp"
#include "editor/session/scene_files.hpp"
#include "editor/sheet/contact_sheet.hpp"

namespace hitlens::app {
namespace {

void reload(Session& session, Prompts& prompts, const OpenedScene& opened) {
  replace_scene(session, opened.scene, "Reload");
  session.document.mark_saved();
  opened.mark_as_origin(session.origin);
  prompts.status = opened.context.warnings.empty() ? "Reloaded " + session.scene_name()
                                                   : opened.context.warnings[0].text();
}

void ask_to_reload(Prompts& prompts, const fs::path& changed,
                   const std::shared_ptr<const OpenedScene>& opened) {
  prompts.questions.push_back(
      {"The scene changed on disk",
       printable(changed.filename().string()) +
           " was changed by another program, and this window has changes that are not saved.\n\n"
           "After Reload, Undo brings yours back. After Keep Mine, a save keeps the other version as a "
           ".orig file.",
       {{"Reload", [opened](Editor& e) { reload(e.session, e.prompts, *opened); }}, {"Keep Mine", nullptr}}});
}

}  // namespace

void replace_scene(Session& session, Scene scene, const std::string& label) {
  session.commit("Edit");
  keep_ids(scene, session.scene());
  session.document.edit() = std::move(scene);
  session.document.load_new_hitboxes();  // Recovered work has only those that were edited.
  session.commit(label);
}

bool sync_with_disk(Editor& editor) {
  Session& session = editor.session;
  Prompts& prompts = editor.prompts;
  session.assets().watch();
  if (ContactSheet* sheet = editor.sheet()) {
    sheet->watch();
    if (!sheet->fit_under_way.expired()) return false;  // The scene takes in a fit's files when it ends.
  }
  if (Replay* replay = editor.replay()) return replay->feed().watch();
  if (editor.tools.pressed() || prompts.waiting_for_user()) return false;
  const auto changed = session.origin.disk.next_change();
  if (!changed) return false;
  std::shared_ptr<const OpenedScene> opened;
  if (const auto failure = failure_of([&] { opened = std::make_shared<OpenedScene>(session.origin.file); })) {
    prompts.status = "The open scene is kept. " + failure->text();
  } else if (session.document.is_as_saved(opened->scene)) {
    if (session.origin.disk.diverged()) prompts.status.clear();
    opened->mark_as_origin(session.origin);
  } else if (!session.document.unsaved() && !session.document.editing()) {
    reload(session, prompts, *opened);
    editor.refresh();
  } else {
    ask_to_reload(prompts, *changed, opened);
  }
  return true;
}

}  // namespace hitlens::app
