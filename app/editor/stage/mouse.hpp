// What the mouse does on the canvas. Points are in world coordinates.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "base/vec.hpp"
#include "collision/snapshot.hpp"

namespace hitlens::app {

class Workspace;

struct Modifiers {
  bool shift = false;
  bool ctrl = false;
  bool alt = false;

  /// Whether a click adds to the selection.
  [[nodiscard]] bool adding() const { return shift || ctrl; }
};

/// What a press of the mouse button goes on to do. All that it edits becomes one undo step.
struct Gesture {
  std::string label;                                ///< Of that step.
  std::function<void(Vec2 world, Modifiers)> drag;  ///< May be null.
  std::function<void()> click;                      ///< Runs when the button is released without a drag.
  bool shows_band = false;                          ///< The canvas draws a rubber band to the cursor.
  double dead_zone = 3;                             ///< Screen pixels that a click may wobble.
};

/// Asks a workspace what a press does, and carries that out until the button comes up.
class Mouse {
 public:
  explicit Mouse(Workspace& workspace) : workspace_(workspace) {}

  void press(Vec2 world, Modifiers keys = {});
  void move(Vec2 world, Modifiers keys = {});
  void release();
  /// Ends the press, and puts back what it changed.
  void cancel();
  [[nodiscard]] bool pressed() const { return press_.has_value(); }
  /// The rubber band, while there is one.
  [[nodiscard]] std::optional<Rect> band() const;

 private:
  struct Press {
    Gesture gesture;
    Vec2 start;
    std::optional<Vec2> dragged_to;  ///< Absent while it may still be a click.
  };

  Workspace& workspace_;
  std::optional<Press> press_;
};

/// The sprite that a click takes: the topmost with a solid pixel there, else the topmost whose box is
/// there. Hidden and locked sprites let clicks through.
std::optional<SpriteId> pick(const Workspace& workspace, Point pixel);

/// A press on a sprite selects it, and `drag` then gives what a drag does. A press elsewhere starts a rubber
/// band.
Gesture selecting_gesture(Workspace& workspace, Vec2 world, Modifiers keys,
                          const std::function<Gesture()>& drag);

}  // namespace hitlens::app
