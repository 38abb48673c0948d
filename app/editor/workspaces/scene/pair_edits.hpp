// Remedies and checks for the selected pair. Each is one undo step.
#pragma once

#include "editor/workspaces/scene/scene_workspace.hpp"

namespace hitlens::app {

/// Moves to the nearest place that is free of the other sprite and of all the rest.
void resolve(Session& session, const ExplainedPair& pair);

void move_to_contact(Session& session, const ExplainedPair& pair);

/// Makes the pair's present result an expectation. It asks first if an earlier one for the same frames says
/// something else. When the timeline shows other frames than the scene's own, the expectation names them.
void pin_pair(SceneWorkspace& workspace, const ExplainedPair& pair);
/// `index` is a place in the scene's `expect`.
void remove_check(Session& session, int index);

}  // namespace hitlens::app
