#include "editor/editing/session.hpp"

#include <algorithm>
#include <utility>

#include "base/key.hpp"

namespace hitlens::app {
namespace {

/// Puts a body part of the way along its sprite's swept path, and leaves it the rest as its move, so that the
/// path still ends where it did. Gives whether that changed the body.
bool carry_along_move(SnapshotBody& body, const Sprite& sprite, double share) {
  const double positions = 1.0 + std::abs(sprite.move.x) + std::abs(sprite.move.y);
  const Point made = sweep_position(sprite.move, static_cast<std::int64_t>(share * positions));
  if (body.move == sprite.move - made) return false;
  body.move = sprite.move - made;
  body.position = sprite.position() + vec_of(made);
  return true;
}

/// Whether the two choose the same frames of the same art.
bool plays_the_same(const Appearance& a, const Appearance& b) {
  return a.asset.path == b.asset.path && a.asset.grid == b.asset.grid &&
         a.asset.sequence == b.asset.sequence && a.frame == b.frame && a.animation == b.animation;
}

}  // namespace

Body Session::uncarried(const Body& body) const {
  if (carried_ == 0) return body;
  const Sprite& own = sprite(body.id);
  Body back = body.moved(pixel_for(own.position(), scene().rules.rounding) - body.at);
  back.position = own.position();
  back.move = own.move;
  return back;
}

std::uint64_t Session::unposed_revision() const { return key_of(document.revision(), assets().generation()); }

/// Adds the sprites whose pose changed to `touched`.
void Session::update_snapshot(std::optional<SpriteIds>& touched) {
  const auto pose_of = [&](SpriteId id) {
    const auto found = poses_.find(id);
    return found != poses_.end() ? std::optional(found->second) : std::nullopt;
  };
  Snapshot& snapshot = stage_.snapshot();
  if (!touched) snapshot = snapshot_of(scene());
  // With `touched` no sprite came or went, so the snapshot still has the last evaluation's order.
  for (const SpriteId id : touched.value_or(SpriteIds())) {
    SnapshotBody& body = snapshot.bodies[evaluation().order_of(id)] = snapshot_body(sprite(id));
    body.shown_frame = pose_of(id);
    carry_along_move(body, sprite(id), carried_);
  }
  if (!std::exchange(poses_changed_, false) && touched) return;
  auto own = scene().sprites.begin();
  for (SnapshotBody& body : snapshot.bodies) {
    const bool moved = carry_along_move(body, *own++, carried_);
    const std::optional<int> pose = pose_of(body.id);
    if ((std::exchange(body.shown_frame, pose) != pose || moved) && touched) touched->push_back(body.id);
  }
}

Session::ShownRasters Session::posed_rasters(const std::optional<SpriteIds>& touched) const {
  ShownRasters rasters;
  const auto add = [&](SpriteId id) {
    if (poses_.contains(id) && evaluation().has(id)) rasters.emplace_back(id, body(id).raster);
  };
  if (touched && evaluation().art_generation == assets().generation()) {
    std::ranges::for_each(*touched, add);
  } else {
    for (const auto& pose : poses_) add(pose.first);
  }
  return rasters;
}

/// Gives whether the sprites must be posed again.
bool Session::follow_poses(const ShownRasters& before) {
  bool changed = false;
  for (const auto& [id, was] : before) {
    if (!evaluation().has(id)) {
      poses_of_deleted_.insert(poses_.extract(id));
      continue;
    }
    const RasterSource& now = body(id).raster->source;
    if (!plays_the_same(was->source.appearance, now.appearance)) {
      poses_.erase(id);  // It would hide the change.
      changed = true;
    } else if (was->has_frame() && now.asset && now.asset != was->source.asset &&
               poses_.at(id) == was->frame) {
      // Art that was loaded again may have the frame in another place.
      const std::string& name = was->source.asset->frames[was->frame].name;
      if (now.asset->frames[body(id).raster->frame].name == name) continue;
      const auto found = now.asset->find_frame(name);
      if (!found) continue;
      poses_[id] = *found;
      changed = true;
    }
  }
  std::erase_if(poses_of_deleted_, [&](const auto& pose) {
    if (!evaluation().has(pose.first)) return false;
    poses_.insert(pose);
    changed = true;
    return true;
  });
  return changed;
}

void Session::refresh() {
  document.follow_library();
  const bool is_same_content = std::exchange(evaluated_revision_, unposed_revision()) == unposed_revision();
  if (is_same_content && !poses_changed_) return;
  std::optional<SpriteIds> touched = document.take_touched();
  const ShownRasters before = posed_rasters(touched);
  update_snapshot(touched);
  stage_.evaluate(touched, is_same_content);
  poses_changed_ = follow_poses(before);
  if (!touched) std::erase_if(poses_, [&](const auto& pose) { return !evaluation().has(pose.first); });
  if (poses_changed_) refresh();
}

void Session::commit(const std::string& label) {
  document.commit(label);
  refresh();
}

void Session::set_poses(Poses poses, double carried) {
  poses_changed_ = poses_changed_ || poses != poses_ || carried != carried_;
  carried_ = carried;
  poses_ = std::move(poses);
  poses_of_deleted_.clear();
  refresh();
}

void Session::drop_poses(const SpriteIds& sprites) {
  Poses poses = poses_;
  for (const SpriteId id : sprites) poses.erase(id);
  set_poses(std::move(poses), carried_);
}

void Session::replace(Scene scene, const std::string& label) {
  commit("Edit");
  keep_ids(scene, this->scene());

  document.edit() = std::move(scene);
  document.load_new_hitboxes();
  commit(label);
}

}  // namespace hitlens::app
