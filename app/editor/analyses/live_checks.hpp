// The scene's expectations, tested as it is edited.
#pragma once

#include "editor/analyses/analyses.hpp"
#include "editor/session/session.hpp"
#include "scene/checks.hpp"

namespace hitlens::app {

Answer<std::vector<CheckResult>> live_checks(Analyses& analyses, const Session& session);

}  // namespace hitlens::app
