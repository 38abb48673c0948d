#include "editor/session/document.hpp"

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

void Document::restore() {
  anything_may_change();
  scene_ = steps_[position_].scene.scene();
  // Undo takes back the user's edits, and not a hitbox file that was only found later.
  if (!found_later_.empty()) {
    for (const Sprite& sprite : scene_.sprites) {
      if (const auto found = found_later_.find(sprite.appearance.asset.path); found != found_later_.end())
        scene_.rules.hitboxes.insert(*found);
    }
  }
  gather_hitboxes(scene_);
  committed_hitboxes_ = scene_.rules.hitboxes;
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
  const HitboxesByAsset known = scene_.rules.hitboxes;
  load_hitboxes(edit());
  for (const auto& [path, hitboxes] : scene_.rules.hitboxes) {
    if (known.contains(path)) continue;
    // Not one that this window wrote, and whose drawing has been undone since.
    if (!saved_rules_.hitboxes.contains(path)) found_later_[path] = hitboxes;
    note_hitbox_file(path, hitboxes);
  }
}

void Document::commit(const std::string& label) {
  if (!std::exchange(editing_, false)) return;
  ++revision_;
  if (gather_hitboxes(scene_)) anything_may_change();
  StoredScene stored(scene_, steps_[position_].scene, committed_hitboxes_, shared_bytes_);
  if (stored == steps_[position_].scene) return;
  committed_hitboxes_ = scene_.rules.hitboxes;
  unsaved_ = stored != saved_;
  if (!joining_ || steps_[position_].serial != key_step_ || position_ == 0) ++position_;
  steps_.resize(position_);
  if (stored == steps_.back().scene) {  // A held key has taken back its own change, which leaves no step.
    --position_;
    return;
  }
  steps_.push_back({label, std::move(stored), ++last_serial_});
  for (; position_ > 1 && history_bytes() > budget_; --position_) steps_.pop_front();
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

std::string Document::undo() {
  commit("Edit");
  if (!can_undo()) return {};
  --position_;
  restore();
  return steps_[position_ + 1].label;
}

std::string Document::redo() {
  commit("Edit");
  if (!can_redo()) return {};
  ++position_;
  restore();
  return steps_[position_].label;
}

std::size_t Document::history_bytes() const {
  std::size_t total = *shared_bytes_;
  for (const Step& step : steps_) total += step.scene.own_bytes();
  return total;
}

void Document::reset(Scene scene) {
  anything_may_change();
  scene_ = std::move(scene);
  gather_hitboxes(scene_);
  found_later_.clear();
  steps_ = {{"", StoredScene(scene_, {}, {}, shared_bytes_), ++last_serial_}};
  position_ = 0;
  committed_hitboxes_ = scene_.rules.hitboxes;
  editing_ = false;
  mark_saved();
}

void Document::mark_saved() {
  commit("Edit");
  saved_ = steps_[position_].scene;
  saved_rules_ = scene_.rules;
  unsaved_ = false;
}

void Document::mark_hitboxes_saved() {
  commit("Edit");
  Scene saved = saved_.scene();
  saved_rules_.hitboxes = scene_.rules.hitboxes;
  // Art that came later is no part of the saved scene.
  for (const auto& file : hitbox_files_of(scene_.rules, saved.sprites)) {
    const std::string& path = file.first;
    saved.rules.hitboxes.erase(path);
    if (scene_.rules.hitboxes.contains(path)) saved.rules.hitboxes[path] = scene_.rules.hitboxes.at(path);
  }
  saved_ = StoredScene(saved, steps_[position_].scene, committed_hitboxes_, shared_bytes_);
  unsaved_ = steps_[position_].scene != saved_;
}

bool Document::is_as_saved(Scene read) const {
  const Scene saved = saved_.scene();
  keep_ids(read, saved);
  return read == saved;
}

}  // namespace hitlens::app
