#include "editor/editing/editing_workspace.hpp"

#include "art/hitboxes/hitbox_merge.hpp"

namespace hitlens::app {

namespace {

/// The world pixels that show a rectangle of a body's frame.
Rect placed_rect(const Body& body, Rect in_frame) {
  constexpr double in = 0.01;  // Just inside the corners, which themselves belong to the next pixels.
  Rect place;
  for (const Vec2 corner :
       {Vec2{in, in}, {in_frame.w - in, in}, {in, in_frame.h - in}, {in_frame.w - in, in_frame.h - in}})
    place = united(
        place,
        pixel_rect(body.at + pixel_at(body.raster->placement.to_placed(vec_of(in_frame.origin()) + corner))));
  return place;
}

}  // namespace

EditingWorkspace::EditingWorkspace(Editor& owner)
    : Workspace(owner),
      session(stage, owner.hitboxes),
      recovery_(owner.preferences.folder(), owner.executor) {}

bool EditingWorkspace::show_and_select(const Poses& frames) {
  SpriteIds sprites;
  for (const auto& pose : frames) {
    if (!stage.evaluation().has(pose.first)) return false;
    sprites.push_back(pose.first);
  }
  timeline.stop();
  for (const auto& [sprite, frame] : frames) {
    if (stage.body(sprite).raster->frame != frame) timeline.show_frame(sprite, frame);
  }
  select(sprites);
  return true;
}

void EditingWorkspace::show_art_finding(SpriteId sprite, const Finding& finding) {
  if (!show_and_select({{sprite, finding.in_frames().frame}})) return;
  const Rect place = placed_rect(stage.body(sprite), finding.at);
  view.highlight = {stage.results_revision(), place};
  view.camera.fit(inflated(place, 8));
}

bool EditingWorkspace::save_hitboxes() {
  commit("Edit");
  HitboxSaveLog log;
  const auto failure = editor.hitboxes.save(session.document.hitboxes_to_save(), log);
  if (failure)
    prompts.tell("Not all hitboxes were saved", printable(*failure) + hitbox_save_advice);
  else
    prompts.status = saved_message("the hitboxes", log.originals);
  forget_work_if_saved();
  return !failure;
}

std::optional<Diagnostic> EditingWorkspace::keep_unsaved_work() {
  const Document& document = session.document;
  if (!unsaved() && !document.editing()) {
    recovery_.forget();
    return std::nullopt;
  }
  return recovery_.keep(key_of(document.revision(), editor.hitboxes.revision()), [&] {
    UnsavedWork work{document.scene()};
    work.scene.rules.hitboxes.clear();
    for (const std::string& asset : editor.hitboxes.edited_by(&document)) {
      work.scene.rules.hitboxes[asset] = editor.hitboxes.with_edits_of(&document, asset);
      work.hitboxes_before[asset] = editor.hitboxes.saved(asset);
    }
    name_source(work);
    return work;
  });
}

void EditingWorkspace::give_up_work() {
  editor.hitboxes.discard(&session.document);
  recovery_.forget();
}

bool EditingWorkspace::recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) {
  Scene scene = work.scene;
  // Only the edits are made again, so what other programs and other tabs have changed since the crash stays.
  for (auto& [asset, edited] : scene.rules.hitboxes) {
    const Shared<Hitboxes> now = editor.hitboxes.of(asset);
    const Shared<Hitboxes> before =
        work.hitboxes_before.contains(asset) ? work.hitboxes_before.at(asset) : editor.hitboxes.saved(asset);
    edited = Shared(merge_hitboxes(*before, *edited, *now).hitboxes);
    if (before != editor.hitboxes.saved(asset)) editor.hitboxes.mark_changed_by_another(asset);
  }
  session.replace(std::move(scene), "Recover");
  recovery_.adopt(slot);
  return true;
}

std::string saved_message(const std::string& what, const std::vector<fs::path>& originals) {
  std::string message = "Saved " + what;
  for (const fs::path& original : originals)
    message += "; the earlier version is kept as " + original.filename().string();
  return message;
}

}  // namespace hitlens::app
