// What a recorder says that it could not record: a tick's `unjudged` and `lost`.
#pragma once

#include "recording/line_json.hpp"
#include "recording/test_places.hpp"
#include "recording/tick.hpp"

namespace hitlens::app {

void read_unjudged(LineValue value, const TestPlaces& places, LineWarnings& warnings, Tick& tick);
/// Each reason is a warning, and a loss.
void read_lost(LineValue value, LineWarnings& warnings, Tick& tick);

}  // namespace hitlens::app
