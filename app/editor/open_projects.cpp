#include "editor/open_projects.hpp"

#include <algorithm>

#include "os/paths.hpp"

namespace hitlens::app {

OpenProjects::OpenProjects(const ProjectChoice& choice) : finder_(choice) {
  for (const Project* project : finder_.found()) watch_file(project->file);
}

void OpenProjects::watch_file(const fs::path& file) {
  if (!stamps_.contains(file)) stamps_[file] = stamp_of(file);
}

void OpenProjects::watch_upwards_from(const fs::path& folder) {
  if (finder_.choice().none || !finder_.choice().file.empty()) return;
  for (fs::path at = folder; !at.empty() && watched_folders_.insert(at.string()).second;
       at = at.parent_path())
    watch_file(os::joined(at, project_file_name));
}

const Project* OpenProjects::in_folder(const fs::path& folder) {
  if (folder.empty() && finder_.choice().file.empty()) return nullptr;
  watch_upwards_from(folder);
  return finder_.in_folder(folder);
}

ArtSettingsOf OpenProjects::art_settings_in(const fs::path& document) {
  watch_upwards_from(document.parent_path());
  return [this, settings = finder_.art_settings_in(document)](const std::string& path) {
    watch_upwards_from(fs::path(path).parent_path());
    return settings(path);
  };
}

std::optional<fs::path> OpenProjects::watch() {
  // A job may have found more, in the folders under a contact sheet.
  for (const Project* project : finder_.found()) {
    watch_file(project->file);
    for (const fs::path& actor : project->actor_files) watch_file(actor);
  }
  std::optional<fs::path> changed = changed_file();
  if (changed) read_again(true);
  return changed;
}

std::optional<fs::path> OpenProjects::changed_file() const {
  const auto changed =
      std::ranges::find_if(stamps_, [](const auto& seen) { return stamp_of(seen.first) != seen.second; });
  return changed != stamps_.end() ? std::optional(changed->first) : std::nullopt;
}

std::optional<fs::path> OpenProjects::edit(const fs::path& file, const std::function<void(Json&)>& change,
                                           bool changes_art) {
  // What another program has just saved is read along with the edit.
  const bool art_may_differ = changes_art || changed_file();
  std::optional<fs::path> original = edit_project(file, change);
  read_again(art_may_differ);
  return original;
}

void OpenProjects::read_again(bool art_may_differ) {
  for (auto& [file, stamp] : stamps_) stamp = stamp_of(file);
  finder_ = ProjectFinder(finder_.choice());
  ++revision_;
  if (art_may_differ) ++art_revision_;
}

}  // namespace hitlens::app
