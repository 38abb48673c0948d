// What hitlens remembers between runs, in the user's preferences folder.
#pragma once

#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// The list of recent scenes, recordings and levels.
class Preferences {
 public:
  /// With an empty folder nothing is read or kept.
  explicit Preferences(fs::path folder);

  [[nodiscard]] const fs::path& folder() const { return folder_; }
  /// The newest first.
  [[nodiscard]] const std::vector<fs::path>& recent_scenes() const { return recent_; }
  void remember_scene(const fs::path& file);

 private:
  void read_recent();

  fs::path folder_;
  std::vector<fs::path> recent_;
};

}  // namespace hitlens::app
