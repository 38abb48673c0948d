#include "editor/editing/document.hpp"

#include "editor/editing/hitbox_commands.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

std::size_t Document::place_of(SpriteId id) const {
  if (places_.empty()) {
    for (std::size_t i = 0; i < scene_.sprites.size(); ++i) places_[scene_.sprites[i].id] = i;
  }
  const auto found = places_.find(id);
  require(found != places_.end(), "a sprite is in the scene");
  return found->second;
}

void Document::anything_may_change() {
  touched_.reset();
  if (!places_.empty()) places_.clear();  // Clearing goes through all buckets, even when they are empty.
  ++revision_;
}

void Document::copy_from_library() {
  library_revision_ = library_.revision();
  HitboxesByAsset files;
  if (!library_.files().empty()) files = hitbox_files_of({.hitboxes = library_.files()}, scene_.sprites);
  std::erase_if(files, [&](const auto& file) { return !library_.files().contains(file.first); });
  const bool changed = files != scene_.rules.hitboxes;
  committed_hitboxes_ = scene_.rules.hitboxes = std::move(files);
  if (gather_hitboxes(scene_) || changed) anything_may_change();
}

void Document::follow_library() {
  if (!editing_ && library_revision_ != library_.revision()) copy_from_library();
}

void Document::restore() {
  anything_may_change();
  scene_ = steps_[position_].scene.scene();
  copy_from_library();
  editing_ = false;
  unsaved_ = steps_[position_].scene != saved_;
}

Sprite& Document::edit_sprite(SpriteId id) {
  if (touched_) touched_->push_back(id);
  editing_ = true;
  ++revision_;
  return scene_.sprites[place_of(id)];
}

Scene& Document::edit() {
  anything_may_change();
  editing_ = true;
  return scene_;
}

void Document::load_new_hitboxes() {
  Scene read{{.hitboxes = library_.files()}, std::move(edit().sprites)};
  load_hitboxes(read);
  library_.take_in(read);
  scene_.sprites = std::move(read.sprites);
}

HitboxChanges Document::hitbox_changes() const {
  HitboxChanges changes;
  for (const auto& [asset, now] : scene_.rules.hitboxes) {
    const auto known = committed_hitboxes_.find(asset);
    const Shared<Hitboxes> before = known != committed_hitboxes_.end() ? known->second : library_.of(asset);
    if (before != now) changes.add(asset, *before, *now);
  }
  return changes;
}

void Document::push(Step step) {
  step.serial = ++last_serial_;
  step.bytes = step.scene.own_bytes() + step.hitboxes.bytes();
  steps_.resize(++position_);
  steps_.push_back(std::move(step));
  for (; position_ > 1 && history_bytes() > budget_; --position_) steps_.pop_front();
}

void Document::commit(const std::string& label) {
  if (!std::exchange(editing_, false)) return;
  ++revision_;
  Step step{label, StoredScene(scene_, steps_[position_].scene, shared_bytes_), hitbox_changes()};
  library_.apply(this, step.hitboxes);
  copy_from_library();
  const auto changes_nothing = [&] { return step.scene == steps_[position_].scene && step.hitboxes.empty(); };
  if (changes_nothing()) return;
  unsaved_ = step.scene != saved_;
  if (joining_ && steps_[position_].serial == key_step_ && position_ > 0) {
    steps_[position_].hitboxes.add(step.hitboxes);
    step.hitboxes = std::move(steps_[position_].hitboxes);
    steps_.resize(position_--);
    if (changes_nothing()) return;  // A held key has taken back its own change.
  }
  push(std::move(step));
}

void Document::add_step(const std::string& label, std::function<void(bool)> cross) {
  commit("Edit");
  push({.label = label, .scene = steps_[position_].scene, .cross = std::move(cross)});
}

void Document::cancel() {
  if (editing_) restore();
}

void Document::run_for_key(bool held, const std::function<void()>& action) {
  if (!held) key_step_ = 0;
  const std::uint64_t before = last_serial_;
  joining_ = true;
  action();
  joining_ = false;
  if (last_serial_ != before) key_step_ = last_serial_;
}

std::string Document::cross_step(const Step& step, bool forward) {
  const bool is_whole = forward ? library_.redo(this, step.hitboxes) : library_.undo(this, step.hitboxes);
  restore();
  if (step.cross) step.cross(forward);
  return (forward ? "Redo " : "Undo ") + step.label +
         (is_whole ? "" : "; the shapes that were changed elsewhere since then stay");
}

std::string Document::undo() {
  commit("Edit");
  return can_undo() ? cross_step(steps_[position_--], false) : "";
}

std::string Document::redo() {
  commit("Edit");
  return can_redo() ? cross_step(steps_[++position_], true) : "";
}

std::size_t Document::history_bytes() const {
  std::size_t total = *shared_bytes_;
  for (const Step& step : steps_) total += step.bytes;
  return total;
}

void Document::reset(Scene scene) {
  anything_may_change();
  scene_ = std::move(scene);
  library_.take_in(scene_);
  copy_from_library();
  steps_ = {{.scene = StoredScene(scene_, {}, shared_bytes_), .serial = ++last_serial_}};
  position_ = 0;
  editing_ = false;
  mark_saved();
}

void Document::mark_saved() {
  commit("Edit");
  saved_ = steps_[position_].scene;

  unsaved_ = false;
}

std::set<std::string> Document::hitboxes_to_save() const {
  std::set<std::string> assets = library_.edited_by(this);
  for (const auto& unsaved : library_.unsaved_files()) {
    if (scene_.rules.hitboxes.contains(unsaved.first)) assets.insert(unsaved.first);
  }
  return assets;
}

bool Document::is_as_saved(Scene read) const {
  const Scene saved = saved_.scene();
  keep_ids(read, saved);
  read.rules.hitboxes.clear();
  return read == saved;
}

}  // namespace hitlens::app
