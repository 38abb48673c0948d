// Drawing and reshaping the selected sprite's hitboxes.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/hitbox_edits.hpp"
#include "editor/stage/mouse.hpp"
#include "editor/stage/selection.hpp"
#include "editor/stage/shape_handles.hpp"
#include "editor/stage/view.hpp"

namespace hitlens::app {

/// What the user has chosen in the Hitboxes pane.
struct HitboxSettings {
  std::string group = "hit";
  bool previewing = false;  ///< The canvas shows the fit instead of the group.
  FitRecipe fit;
  double pixels_per_metre = 32;
  bool y_up = false;

  friend bool operator==(const HitboxSettings&, const HitboxSettings&) = default;
};

/// Fits run in the background and may end in any order. For each frame, the one that was asked for last wins.
class FitOrder {
 public:
  /// The number of a fit that starts now.
  std::uint64_t start() { return ++started_; }
  /// Notes that a fit writes a frame, unless a later one has. Gives whether it may.
  bool take_frame(std::uint64_t fit, const HitboxTarget& target, const std::string& frame) {
    std::uint64_t& latest = written_[target.asset_path()][target.group][frame];
    latest = std::max(latest, fit);
    return latest == fit;
  }

 private:
  std::uint64_t started_ = 0;
  std::map<std::string, std::map<std::string, std::map<std::string, std::uint64_t>>> written_;
};

/// Edits one group of the selected sprite, in the frame that is shown. Points snap to pixel corners, or with
/// Alt to quarters of a pixel.
class HitboxTool {
 public:
  HitboxTool(Session& session, const Selection& selection, const View& view)
      : session_(session), selection_(selection), view_(view) {}

  /// Nothing when the press is on no shape, and draws none.
  std::optional<Gesture> press(Vec2 world, Modifiers keys);

  [[nodiscard]] const HitboxSettings& settings() const { return settings_; }
  void set_settings(const HitboxSettings& settings);
  void stop_previewing() { settings_.previewing = false; }
  /// What it edits. Nothing unless exactly one sprite is selected and has a picture, its hitbox file (if any)
  /// could be read, and the group has a name that can be saved.
  [[nodiscard]] std::optional<HitboxTarget> target() const;
  /// Call when the selection may have changed.
  void follow_selection();

  /// The kind of shape that a press draws. With none, a press selects and reshapes.
  [[nodiscard]] std::optional<Shape::Kind> drawing() const { return drawing_; }
  void start_drawing(std::optional<Shape::Kind> kind);
  /// The corners of a polygon that is not closed yet.
  [[nodiscard]] const Ring& draft() const { return draft_; }
  /// Needs a draft.
  void drop_last_corner() { draft_.pop_back(); }
  /// Its place among the target's shapes.
  [[nodiscard]] std::optional<std::size_t> selected_shape() const;
  void select_shape(std::optional<std::size_t> index) { shape_ = index; }

  FitOrder fit_order;

  // Each is one undo step. The last two need a selected shape.
  void close_polygon();
  void nudge_shape(Point by);
  void delete_shape();

 private:
  struct FrameSpace;

  Gesture shape_drag(const char* label, const FrameSpace& space, const Shapes& shapes, std::size_t index,
                     const std::function<void(Shape&, Vec2)>& change);
  Gesture draw(const FrameSpace& space, Vec2 world, Modifiers keys, Shapes shapes);
  std::optional<Gesture> reshape(const FrameSpace& space, Vec2 world, Modifiers keys, Shapes shapes,
                                 std::size_t index);

  Session& session_;
  const Selection& selection_;
  const View& view_;
  HitboxSettings settings_;
  std::optional<SpriteId> sprite_;  ///< The one that `shape_` and `draft_` belong to.
  bool had_art_ = false;
  std::optional<Shape::Kind> drawing_;
  std::optional<std::size_t> shape_;
  Ring draft_;
};

}  // namespace hitlens::app
