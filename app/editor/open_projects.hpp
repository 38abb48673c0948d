// The project files that hold for what is open.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "io/files.hpp"
#include "project/project_finder.hpp"

namespace hitlens::app {

/// The one owner of the project files, which every workspace reads. It notices when one changes, appears or
/// goes. For the window's thread; a job takes a copy of finder().
class OpenProjects {
 public:
  /// Throws Error when the choice names a file that cannot be opened.
  explicit OpenProjects(const ProjectChoice& choice);

  [[nodiscard]] const ProjectFinder& finder() const { return finder_; }
  /// Changes whenever the files were read again.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The same, but not for an edit that leaves the reading of art as it was.
  [[nodiscard]] std::uint64_t art_revision() const { return art_revision_; }
  /// As the finder's, and from then on the folders are watched. The project lasts until revision() changes.
  const Project* in_folder(const fs::path& folder);
  ArtSettingsOf art_settings_in(const fs::path& document);

  /// Call a few times a second. Gives a file that changed, once all were read again. Throws Error when the
  /// file that --project names is gone, and its last content then holds.
  std::optional<fs::path> watch();
  /// Changes or makes a project file, and reads it again. Gives the copy that keeps its comments, if one was
  /// needed. Throws Error.
  std::optional<fs::path> edit(const fs::path& file, const std::function<void(Json&)>& change,
                               bool changes_art = true);

 private:
  void watch_upwards_from(const fs::path& folder);
  void watch_file(const fs::path& file);
  [[nodiscard]] std::optional<fs::path> changed_file() const;
  void read_again(bool art_may_differ);

  ProjectFinder finder_;
  std::uint64_t revision_ = 0;
  std::uint64_t art_revision_ = 0;
  std::set<std::string> watched_folders_;
  std::map<fs::path, FileStamp> stamps_;  ///< Also of the places where a project file could appear.
};

}  // namespace hitlens::app
