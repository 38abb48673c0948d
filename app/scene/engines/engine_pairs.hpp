// An engine's verdicts in a scene's report.
#pragma once

#include <string>

#include "scene/engines/engines.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

/// Gives the scene's pairs the engine's verdicts, and adds the tested pairs that hit only there.
/// Throws Error when there are too many pairs.
void judge_in_engine(EvaluatedScene& evaluated, const Engine& engine);

// These need a scene that was judged.
bool engine_hit(const EvaluatedScene& evaluated, const Pair& pair);
/// "In pygame"
std::string engine_heading(const EvaluatedScene& evaluated);
/// "HIT" or "miss"
const char* engine_label(const EvaluatedScene& evaluated, const Pair& pair);
/// Sentences: how many pairs hit there and how many differ, and what the preset leaves out.
std::string engine_summary(const EvaluatedScene& evaluated);

}  // namespace hitlens::app
