// What the canvas shows, and from where. Each tab has its own, and none of it is saved.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "editor/stage/camera.hpp"

namespace hitlens::app {

/// Which test's verdicts the canvas and the table show.
enum class TestMode : std::uint8_t { boxes, pixels, both };

/// World pixels that are pointed out until the results change.
struct Highlight {
  std::uint64_t results_revision = 0;
  Rect place;
};

/// The camera, and the switches for the overlays.
struct View {
  Camera camera;
  bool fit_pending = true;  ///< Fit the camera once the canvas knows its size and the art is loaded.
  double handle_reach = 8;  ///< How near a click must be to a handle, in screen pixels.

  TestMode mode = TestMode::both;
  bool boxes = true;
  bool tight_boxes = false;
  bool masks = false;
  bool intersection = true;
  bool overlap = true;
  bool pixel_grid = true;
  bool guides = true;  ///< The separation, the gap and the sweep of the selected pair.
  bool handles = true;
  bool contact_map = false;
  bool fairness = false;
  bool misfit = true;  ///< The pixels that the edited hitboxes miss and add.
  bool legend = true;
  bool hitbox_groups = true;            ///< Every group of every sprite.
  std::set<std::string> hidden_groups;  ///< Those that are switched off, by name.
  bool neighbour_shapes = false;        ///< The edited group in the frames before and after.
  bool onion_skin = false;
  bool solid_drag = false;
  std::optional<std::size_t> compared_engine;  ///< Whose difference the canvas shows.
  std::optional<Highlight> highlight;
  bool level_solid = true;
  bool level_reachable = true;  ///< Where the actor can go.
  bool level_findings = true;

  /// The handles' reach in world pixels.
  [[nodiscard]] double world_reach() const { return handle_reach / camera.zoom; }
};

}  // namespace hitlens::app
