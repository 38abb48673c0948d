#include "editor/session/autosave.hpp"

#include <fmt/chrono.h>

#include "base/text.hpp"
#include "editor/session/disk_sync.hpp"
#include "editor/session/scene_files.hpp"

namespace hitlens::app {
namespace {

using Slots = std::vector<std::shared_ptr<RecoverySlot>>;

void recover(Editor& editor, UnsavedWork work, const std::shared_ptr<RecoverySlot>& slot) {
  std::error_code ignored;
  if (!fs::exists(work.file, ignored) || !open_scene(editor, work.file)) new_scene(editor);
  editor.session.origin.file = work.file;
  editor.session.origin.disk.version = work.version;
  replace_scene(editor.session, std::move(work.scene), "Recover");
  // So that a save makes the recovered edits, and keeps what others have written since the crash.
  for (const auto& [path, before] : work.hitboxes_before)
    editor.session.document.note_hitbox_file(path, before);
  editor.recovery.adopt(slot);
  editor.prompts.status = "Recovered the unsaved changes";
}

/// Asks about the first, and then about the rest.
void offer(Editor& editor, Slots slots) {
  if (slots.empty()) return;
  const std::shared_ptr<RecoverySlot> slot = slots.front();
  slots.erase(slots.begin());
  const Question::Choice later{"Later", [slots](Editor& e) { offer(e, slots); }};
  const Question::Choice discard{"Discard", [slot, slots](Editor& e) {
                                   slot->remove();
                                   offer(e, slots);
                                 }};
  const auto work = std::make_shared<UnsavedWork>();
  if (const auto failure = failure_of([&] { *work = slot->read(); })) {
    // Enter and Escape both take the harmless choice.
    editor.prompts.questions.push_back(
        {"Unsaved work cannot be recovered", printable(*failure), {later, discard}, 0});
    return;
  }
  const std::time_t kept_at = stamp_of(slot->file()).modified_ns / 1'000'000'000;
  const std::string text =
      fmt::format("hitlens did not close properly. It kept the changes to {} ({}) as of {:%Y-%m-%d %H:%M}.{}",
                  work->file.empty() ? "an untitled scene" : printable(work->file.string()),
                  counted(std::ssize(work->scene.sprites), "sprite"), fmt::localtime(kept_at),
                  stamp_of(work->file) != work->version ? " The file itself has changed since." : "");
  const Question::Choice take{"Recover", [slot, work](Editor& e) {
                                unless_work_is_lost(
                                    e, [slot, work](Editor& ready) { recover(ready, *work, slot); });
                              }};
  editor.prompts.questions.push_back({"Recover unsaved work?", text, {take, discard, later}});
}

}  // namespace

bool autosave(const Session& session, Recovery& recovery, Prompts& prompts) {
  if (!session.unsaved() && !session.document.editing()) {
    recovery.forget();
    return false;
  }
  const auto failure = recovery.keep(session.document, session.origin.file, session.origin.disk.version);
  if (failure) prompts.status = "Unsaved work is not kept for recovery. " + failure->text();
  return failure.has_value();
}

void offer_recovery(Editor& editor) { offer(editor, editor.recovery.abandoned()); }

}  // namespace hitlens::app
