// Changes to which layers are tested against which. Each is one undo step.
#pragma once

#include "editor/editing/session.hpp"

namespace hitlens::app {

/// Whether the rules ask for a cell of the layer matrix: two layers, each with a collider.
bool is_tested(const TestRules& tests, const TestRule& cell);
/// Turns one cell on or off and leaves the others as they are, so a rule with "*" may become several.
void set_tested(Session& session, const TestRule& cell, bool tested);
/// Absent, every two sprites are tested.
void set_tests(Session& session, TestRules tests);
/// `index` is a place in the scene's `tests`.
void remove_test(Session& session, int index);

}  // namespace hitlens::app
