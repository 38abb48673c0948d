#include "project/project_finder.hpp"

#include <algorithm>
#include <list>
#include <mutex>
#include <unordered_map>

#include "os/paths.hpp"

namespace hitlens::app {

struct ProjectFinder::State {
  /// `folder` is a full path. A project that is found from a relative path gets a relative name.
  const Project* search(const fs::path& folder, bool is_relative) {
    if (const auto known = by_folder.find(folder.string()); known != by_folder.end()) return known->second;
    const fs::path file = os::joined(folder, project_file_name);
    const Project* project = nullptr;
    // A link to nothing counts, so that it is reported. In a folder that cannot be searched there is none.
    if (std::error_code unknown; fs::exists(fs::symlink_status(file, unknown)))
      project = &projects.emplace_back(
          read_project(is_relative ? fs::path(relative_name(file, full_path("."))) : file));
    else if (folder.has_relative_path())
      project = search(folder.parent_path(), is_relative);
    return by_folder[folder.string()] = project;
  }

  ProjectChoice choice;
  std::mutex mutex;  ///< Guards the rest.
  std::list<Project> projects;
  std::unordered_map<std::string, const Project*> by_folder;  ///< Both as they were given and as full paths.
};

ProjectFinder::ProjectFinder(const ProjectChoice& choice) : state_(std::make_shared<State>()) {
  state_->choice = choice;
  if (choice.file.empty()) return;
  const fs::path file =
      is_folder(choice.file) ? os::joined(choice.file, project_file_name) : fs::path(choice.file);
  read_file(file, 0);
  state_->projects.push_back(read_project(file));
}

const Project* ProjectFinder::in_folder(const fs::path& folder) const {
  if (state_->choice.none) return nullptr;
  if (!state_->choice.file.empty()) return &state_->projects.front();
  const std::scoped_lock lock(state_->mutex);
  if (const auto known = state_->by_folder.find(folder.string()); known != state_->by_folder.end())
    return known->second;
  // Adding a slash and taking the parent drops a slash that is at the end.
  const fs::path whole = (full_path(folder.empty() ? "." : folder) / "").parent_path();
  return state_->by_folder[folder.string()] = state_->search(whole, !os::is_absolute(folder.string()));
}

ArtSettings ProjectFinder::settings_of(const fs::path& art_file) const {
  const Project* project = above(art_file);
  const ArtSettings* settings = project != nullptr ? project->settings_of(art_file) : nullptr;
  ArtSettings all = settings != nullptr ? *settings : ArtSettings();
  if (project != nullptr) all.level_roles = project->level_roles;
  return all;
}

ArtSettingsOf ProjectFinder::art_settings_in(const fs::path& document) const {
  return [finder = *this, own = document.empty() ? nullptr : above(document)](const std::string& path) {
    const ArtSettings* settings = own != nullptr ? own->settings_of(path) : nullptr;
    ArtSettings all = finder.settings_of(path);
    if (settings != nullptr) all = {settings->color_key, settings->alpha_threshold, all.level_roles};
    if (own != nullptr && own->level_roles) all.level_roles = own->level_roles;
    return all;
  };
}

std::vector<const Project*> ProjectFinder::found() const {
  const std::scoped_lock lock(state_->mutex);
  std::vector<const Project*> all;
  for (const Project& project : state_->projects) {
    // One file is found twice when a link leads to its folder.
    const auto is_same = [&](const Project* other) {
      return real_path(other->folder) == real_path(project.folder);
    };
    if (std::ranges::none_of(all, is_same)) all.push_back(&project);
  }
  std::ranges::sort(all, {}, &Project::folder);
  return all;
}

const ProjectChoice& ProjectFinder::choice() const { return state_->choice; }

}  // namespace hitlens::app
