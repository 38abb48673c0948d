// The places in a game that claims name.
#pragma once

#include <string>

#include "base/error.hpp"

namespace hitlens::app {

/// A compiler or a stack trace may give a test's place as an absolute path, which reports and saved ranges
/// must not pass on.
class TestPlaces {
 public:
  /// `folder` is the recording's.
  explicit TestPlaces(const fs::path& folder);

  /// "src/game.c:12" for a file under the folder, and "game.c:12" for any other. Any other text stays as it
  /// is.
  [[nodiscard]] std::string shortened(std::string by) const;

 private:
  std::string folder_;  ///< With a slash at its end.
};

}  // namespace hitlens::app
