// A tick's `test_code`, read and written.
#pragma once

#include "io/json.hpp"
#include "recording/sprite_table.hpp"

namespace hitlens::app {

/// `known`, which may be null, and the entries of `value` after it.
std::shared_ptr<const TestCodes> with_test_code(std::shared_ptr<const TestCodes> known, LineValue value,
                                                const TestPlaces& places, LineWarnings& warnings);

Json json_of(const TestCode& code);

}  // namespace hitlens::app
