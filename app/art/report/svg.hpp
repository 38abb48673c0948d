// Hitboxes as SVG, which stays sharp at any size and can be switched off in the page.
#pragma once

#include <functional>
#include <set>

#include "art/hitboxes/frame_data.hpp"

namespace hitlens::app {

/// The `d` of a path. `place` is as below.
std::string svg_path(const Shape& shape, const std::function<Vec2(Vec2)>& place = nullptr);

/// A group's shapes in a CSS colour. `place` takes a point of the frame to the picture; without it they stay
/// in frame pixels. With `error`, each shape has a tooltip.
std::string svg_group(const FrameHitbox& hitbox, const std::string& color,
                      const std::function<Vec2(Vec2)>& place = nullptr, const HitboxError* error = nullptr);

/// Groups' names, each with a CSS colour. A name comes twice when two files colour it differently.
using Legend = std::set<std::pair<std::string, std::string>>;
/// A switch for each group, which shows and hides its shapes. Empty for an empty legend.
std::string legend_html(const Legend& legend);

}  // namespace hitlens::app
