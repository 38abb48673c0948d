// Sprites that are being edited, as the stage shows them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "collision/evaluate.hpp"
#include "editor/editing/document.hpp"
#include "editor/stage/stage.hpp"

namespace hitlens::app {

/// Frames to show in place of the scene's own.
using Poses = std::map<SpriteId, int>;

/// Turns the document, as the timeline poses it, into the stage's snapshot.
class Session {
 public:
  Session(Stage& stage, HitboxLibrary& library) : document(library), stage_(stage) {}

  Document document;

  [[nodiscard]] const Scene& scene() const { return document.scene(); }
  [[nodiscard]] const Sprite& sprite(SpriteId id) const { return document.sprite(id); }
  [[nodiscard]] AssetCache& assets() const { return stage_.assets(); }
  [[nodiscard]] const Poses& poses() const { return poses_; }
  /// How much of its move each sprite is shown to have made, from 0 to under 1.
  [[nodiscard]] double carried() const { return carried_; }
  /// One of the evaluation's bodies with the position and the move that the scene gives it.
  [[nodiscard]] Body uncarried(const Body& body) const;

  /// These two are as of the last refresh().
  [[nodiscard]] const Evaluation& evaluation() const { return stage_.evaluation(); }
  [[nodiscard]] const Body& body(SpriteId id) const { return evaluation().body(id); }
  /// Changes whenever the evaluation may have, except through the poses.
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
  /// Puts another scene in place of this one, as one undo step. Sprites of the same name stay selected. Any
  /// hitboxes that it has are edits, and the rest stay the library's.
  void replace(Scene scene, const std::string& label);

 private:
  void update_snapshot(std::optional<SpriteIds>& touched);
  /// What each posed sprite shows, as of the last evaluation.
  using ShownRasters = std::vector<std::pair<SpriteId, RasterPtr>>;
  [[nodiscard]] ShownRasters posed_rasters(const std::optional<SpriteIds>& touched) const;
  bool follow_poses(const ShownRasters& before);

  Stage& stage_;
  Poses poses_;
  Poses poses_of_deleted_;  ///< For when Undo brings their sprites back.
  double carried_ = 0;
  bool poses_changed_ = false;

  std::uint64_t evaluated_revision_ = 0;
};

}  // namespace hitlens::app
