// The custom properties that level editors put on layers, tiles and objects.
#pragma once

#include <map>
#include <string>

namespace hitlens::app {

/// Each value as text, by its name.
using Properties = std::map<std::string, std::string>;

/// `own`, and those of `defaults` that it lacks.
inline Properties with_defaults(Properties own, const Properties& defaults) {
  own.insert(defaults.begin(), defaults.end());
  return own;
}

}  // namespace hitlens::app
