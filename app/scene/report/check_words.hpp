// An expectation in plain words.
#pragma once

#include "scene/expectation.hpp"

namespace hitlens::app {

/// "ryo (frame 3) and ken should hit, and should overlap by at least 5 pixels."
std::string expectation_words(const Expectation& expectation);

}  // namespace hitlens::app
