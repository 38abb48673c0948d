// Check results in the XML that CI systems read.
#pragma once

#include <iosfwd>

#include "scene/checks.hpp"

namespace hitlens::app {

/// The results of one scene file.
struct CheckedScene {
  std::string path;
  std::vector<CheckResult> results;  ///< A scene that cannot be read has one error.
};

std::size_t count_of(const std::vector<CheckedScene>& scenes, CheckResult::Status status);
void write_junit(std::ostream& out, const std::vector<CheckedScene>& scenes);

}  // namespace hitlens::app
