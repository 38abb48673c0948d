#include "editor/session/session.hpp"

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

}  // namespace

Body Session::uncarried(const Body& body) const {
  if (carried_ == 0) return body;
  const Sprite& own = sprite(body.id);
  Body back = body.moved(pixel_for(own.position(), scene().rules.rounding) - body.at);
  back.position = own.position();
  back.move = own.move;
  return back;
}

std::uint64_t Session::unposed_revision() const { return key_of(document.revision(), assets_.generation()); }

/// Adds the sprites whose pose changed to `touched`.
void Session::update_snapshot(std::optional<SpriteIds>& touched) {
  const auto pose_of = [&](SpriteId id) {
    const auto found = poses_.find(id);
    return found != poses_.end() ? std::optional(found->second) : std::nullopt;
  };
  if (!touched) snapshot_ = snapshot_of(scene());
  // With `touched` no sprite came or went, so the snapshot still has the last evaluation's order.
  for (const SpriteId id : touched.value_or(SpriteIds())) {
    SnapshotBody& body = snapshot_.bodies[evaluation().order_of(id)] = snapshot_body(sprite(id));
    body.shown_frame = pose_of(id);
    carry_along_move(body, sprite(id), carried_);
  }
  if (!std::exchange(poses_changed_, false) && touched) return;
  auto own = scene().sprites.begin();
  for (SnapshotBody& body : snapshot_.bodies) {
    const bool moved = carry_along_move(body, *own++, carried_);
    const std::optional<int> pose = pose_of(body.id);
    if ((std::exchange(body.shown_frame, pose) != pose || moved) && touched) touched->push_back(body.id);
  }
}

void Session::refresh() {
  if (std::exchange(evaluated_revision_, unposed_revision()) == unposed_revision() && !poses_changed_) return;
  ++results_revision_;
  std::optional<SpriteIds> touched = document.take_touched();
  update_snapshot(touched);
  evaluator_.update(snapshot_, assets_, touched);
  if (!touched) std::erase_if(poses_, [&](const auto& pose) { return !evaluation().has(pose.first); });
}

void Session::commit(const std::string& label) {
  document.commit(label);
  refresh();
}

void Session::set_poses(Poses poses, double carried) {
  poses_changed_ = poses_changed_ || poses != poses_ || carried != carried_;
  carried_ = carried;
  poses_ = std::move(poses);
  refresh();
}

void Session::start(Scene scene, const fs::path& file) {
  assets_.clear();
  poses_.clear();
  carried_ = 0;
  document.reset(std::move(scene));
  origin = {file};
  refresh();
}

void Session::accept_own_hitbox_files() {
  if (!origin.file.empty() && !origin.disk.diverged())
    origin.disk = DiskWatch(origin.file, origin.disk.version, scene());
}

std::string Session::scene_name() const {
  return origin.file.empty() ? "untitled" : origin.file.filename().string();
}

}  // namespace hitlens::app
