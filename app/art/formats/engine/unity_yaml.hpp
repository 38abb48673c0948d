// The YAML that Unity writes.
#pragma once

#include <string>

#include "io/json.hpp"

namespace hitlens::app {

/// The first document as JSON in which every scalar is text, so that JsonValue can read it and name the place
/// of a fault. Aliases, which Unity never writes, are refused.
Json parse_unity_yaml(const std::string& text, ParseContext& context);

}  // namespace hitlens::app
