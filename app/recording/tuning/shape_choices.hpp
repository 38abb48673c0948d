// The shapes that a group of art may get, and the steps that lead from one to its neighbours.
#pragma once

#include <array>
#include <map>

#include "recording/tuning/play.hpp"

namespace hitlens::app {

enum class TuneFit : std::uint8_t { box, circle, capsule, polygons };
/// As given to --fit, in the order of TuneFit.
const std::vector<std::string>& tune_fit_names();

/// The left, top, right and bottom of a shape's box, in the frame pixels of the group's first art. Polygons
/// follow the art, and only the first number counts: how far inside it they lie.
using ShapeChoice = std::array<double, 4>;

class ShapeChoices {
 public:
  /// `may_outgrow` lets a shape reach past the art. `bottom` pins the lower edge of a box or a capsule.
  ShapeChoices(const Play& play, const ArtGroup& group, TuneFit fit, bool may_outgrow,
               std::optional<double> bottom);

  /// The nearest to what most of the group's frames cover.
  [[nodiscard]] ShapeChoice first() const { return first_; }
  /// The longest step that is worth trying, in frame pixels. It is a power of two.
  [[nodiscard]] int longest_step() const;
  [[nodiscard]] std::vector<ShapeChoice> neighbours(ShapeChoice of, int step) const;
  const Shapes& shapes(ShapeChoice choice);
  /// How far a choice is from the first, as a share of its size, squared.
  [[nodiscard]] double strain(ShapeChoice choice) const;

  [[nodiscard]] bool may_outgrow() const { return may_outgrow_; }

  /// While the art is shown both ways round, each choice is its own mirror image until this is called. Gives
  /// whether that allows any more.
  bool allow_lopsided() { return std::exchange(mirror_, std::nullopt).has_value(); }

 private:
  [[nodiscard]] bool allows(ShapeChoice choice) const;
  [[nodiscard]] ShapeChoice first_box(const Mask& common) const;
  [[nodiscard]] Shapes polygons(double inset) const;

  TuneFit fit_;
  bool may_outgrow_;
  std::optional<double> bottom_;
  std::optional<double> mirror_;  ///< The x of the line that the art is flipped about.
  Rect bounds_;                   ///< Around the solid pixels of all frames.
  Mask common_;                   ///< What most frames cover, within those bounds.
  ShapeChoice first_{};
  std::map<ShapeChoice, Shapes> made_;
};

/// Whether a pose shows its art as in a mirror.
inline bool is_mirrored(const Pose& pose) { return cross(pose.to_placed.x, pose.to_placed.y) < 0; }

}  // namespace hitlens::app
