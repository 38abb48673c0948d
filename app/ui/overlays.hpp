// What the canvas draws.
#pragma once

#include "ui/painter.hpp"

namespace hitlens::app {

/// The sprites with their boxes, masks and contacts.
void paint_scene(Editor& editor, Painter& painter);

}  // namespace hitlens::app
