// One shape as a hitbox file writes it.
#pragma once

#include "base/shape.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {

/// Throws Error.
Shape read_shape(JsonObject fields);

}  // namespace hitlens::app
