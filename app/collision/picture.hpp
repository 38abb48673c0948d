// Pictures of a scene and of a pair, for reports.
#pragma once

#include "art/formats/image/image.hpp"
#include "collision/evaluate.hpp"

namespace hitlens::app {

/// The zoom at which `view` is about `side` pixels long: a whole number, or a fraction for a larger view.
double zoom_to_fit(Rect view, int side);
/// All that the scene shows, with a margin.
Rect scene_view(const Evaluation& evaluation);
/// A close-up of where two sprites meet or come nearest, about `side` pixels long.
Image draw_pair(const Body& a, const Body& b, const PairDetail& detail, int side);
Image draw_scene(const Evaluation& evaluation, Rect view, double zoom);

/// The colour of the hitbox group that a body collides with.
Color collider_color(const Body& body);

}  // namespace hitlens::app
