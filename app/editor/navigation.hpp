// Going to what a row of a list stands for.
#pragma once

#include "editor/analyses/live_lint.hpp"
#include "editor/editor.hpp"
#include "scene/checks.hpp"

namespace hitlens::app {

/// Selects a pair, and pans to it if it is out of view.
void go_to_pair(const Evaluation& evaluation, Selection& selection, Camera& camera, const Pair& pair);
/// Selects a check's pair, shows the frames that it is about, and brings it into view.
void go_to_check(Editor& editor, const Check& check);
/// Selects the finding's sprite, shows its frame, and zooms to the pixels.
void go_to_finding(Editor& editor, const SpriteFinding& found);

}  // namespace hitlens::app
