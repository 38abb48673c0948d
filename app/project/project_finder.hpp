// Which project file holds for a path.
#pragma once

#include <memory>
#include <vector>

#include "project/project.hpp"

namespace hitlens::app {

/// What --project and --no-project say.
struct ProjectChoice {
  std::string file;
  bool none = false;
};

/// Reads each project file once, when it is first needed. Copies share what was read, and any thread may use
/// one. To see a file's changes, make a new finder.
class ProjectFinder {
 public:
  /// Throws Error when the choice names a file that cannot be opened.
  explicit ProjectFinder(const ProjectChoice& choice = {});

  /// The nearest project file from a folder upwards, or null. It lasts as long as the finder.
  [[nodiscard]] const Project* in_folder(const fs::path& folder) const;
  /// The same from the folder that holds a file or a folder.
  [[nodiscard]] const Project* above(const fs::path& path) const { return in_folder(path.parent_path()); }

  /// How art is read. Where it has no project, or no entry, the settings are empty.
  [[nodiscard]] ArtSettings settings_of(const fs::path& art_file) const;
  /// For the art of a scene or a recording. That file's project comes first, and then the art's own. An empty
  /// path stands for a scene that has no file yet.
  [[nodiscard]] ArtSettingsOf art_settings_in(const fs::path& document) const;

  /// All that were found so far, by their names.
  [[nodiscard]] std::vector<const Project*> found() const;
  [[nodiscard]] const ProjectChoice& choice() const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace hitlens::app
