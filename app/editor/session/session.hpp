// The open scene, with its art and its results.
#pragma once

#include <map>

#include "collision/evaluate.hpp"
#include "editor/session/disk_watch.hpp"
#include "editor/session/document.hpp"

namespace hitlens::app {

/// The file that the open scene came from.
struct SceneOrigin {
  fs::path file;         ///< Empty for a new scene.
  bool is_demo = false;  ///< A shipped scene, which is never saved over.
  bool has_comments = false;
  DiskWatch disk;
};

/// Frames to show in place of the scene's own.
using Poses = std::map<SpriteId, int>;

/// Turns the document, as the timeline poses it, into a snapshot, and keeps that snapshot's evaluation.
class Session {
 public:
  explicit Session(Executor& executor) : assets_(executor) {}

  Document document;
  SceneOrigin origin;

  [[nodiscard]] const Scene& scene() const { return document.scene(); }
  [[nodiscard]] const Sprite& sprite(SpriteId id) const { return document.sprite(id); }
  /// Asking it for art changes nothing that could be saved, so those who only read the session may do so too.
  [[nodiscard]] AssetCache& assets() const { return assets_; }
  [[nodiscard]] const Poses& poses() const { return poses_; }
  /// How much of its move each sprite is shown to have made, from 0 to under 1.
  [[nodiscard]] double carried() const { return carried_; }
  /// One of the evaluation's bodies with the position and the move that the scene gives it.
  [[nodiscard]] Body uncarried(const Body& body) const;

  /// These two are as of the last refresh().
  [[nodiscard]] const Evaluation& evaluation() const { return evaluator_.result(); }
  [[nodiscard]] const Body& body(SpriteId id) const { return evaluation().body(id); }
  [[nodiscard]] std::size_t pairs_tested() const { return evaluator_.pairs_tested(); }
  /// Changes whenever the evaluation may have.
  [[nodiscard]] std::uint64_t results_revision() const { return results_revision_; }
  /// The same, but for what the poses change.
  [[nodiscard]] std::uint64_t unposed_revision() const;

  /// Brings the evaluation up to date. It costs nothing when it is. A pose outlasts every edit, undo and
  /// reload but one that gives its sprite another frame, animation or art.
  void refresh();
  // Each of these refreshes.
  /// Makes one undo step of the edits since the last.
  void commit(const std::string& label);
  void set_poses(Poses poses, double carried = 0);
  /// These sprites go back to their own frames.
  void drop_poses(const SpriteIds& sprites);
  /// Replaces the scene, its history and its art.
  void start(Scene scene, const fs::path& file);

  [[nodiscard]] std::string scene_name() const;
  /// Whether the scene differs from its file: it was edited, or the file was changed and not reloaded.
  [[nodiscard]] bool unsaved() const { return document.unsaved() || origin.disk.diverged(); }
  /// After hitlens itself has written hitbox files: that is no other program's change, to be reloaded.
  void accept_own_hitbox_files();

 private:
  void update_snapshot(std::optional<SpriteIds>& touched);
  /// What each posed sprite shows, as of the last evaluation.
  using ShownRasters = std::vector<std::pair<SpriteId, RasterPtr>>;
  [[nodiscard]] ShownRasters posed_rasters(const std::optional<SpriteIds>& touched) const;
  bool follow_poses(const ShownRasters& before);

  mutable AssetCache assets_;
  Poses poses_;
  Poses poses_of_deleted_;  ///< For when Undo brings their sprites back.
  double carried_ = 0;
  bool poses_changed_ = false;
  Snapshot snapshot_;
  Evaluator evaluator_;
  std::uint64_t evaluated_revision_ = 0;
  std::uint64_t results_revision_ = 0;
};

}  // namespace hitlens::app
