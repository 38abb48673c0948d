// The part of a level's tab that writes what the game means: the roles, the actor and the closed sides.
#include <fmt/format.h>

#include "art/formats/formats.hpp"
#include "editor/workspaces/level/level_workspace.hpp"
#include "io/installation.hpp"
#include "os/os.hpp"
#include "project/project.hpp"

namespace hitlens::app {

bool LevelWorkspace::saves_to_project() const {
  return !is_demo_file(file_) && !editor.projects.finder().choice().none;
}

/// A new one goes to the top of the game, so that it holds for the levels in other folders too.
fs::path LevelWorkspace::project_file() const {
  if (const Project* own = project()) return full_path(own->file);
  if (!new_project_folder_.empty()) return new_project_folder_ / project_file_name;
  new_project_folder_ = file_.parent_path();
  for (fs::path folder = file_.parent_path(); folder.has_relative_path() && folder != os::user_home();
       folder = folder.parent_path()) {
    if (!is_on_disk(folder / "project.godot") && !is_on_disk(folder / ".git")) continue;
    new_project_folder_ = folder;
    break;
  }
  return new_project_folder_ / project_file_name;
}

ArtSettingsOf LevelWorkspace::art_settings() const {
  if (setup_.own_roles.empty()) return Workspace::art_settings();
  const auto entries = std::make_shared<LevelRoleEntries>();
  for (const Json& entry : setup_.own_roles)
    entries->list.push_back(read_level_role_entry(entry, project_file().parent_path()));
  return [entries](const std::string& /*path*/) { return ArtSettings{.level_roles = entries}; };
}

void LevelWorkspace::change_setting(const std::string& label, const std::string& key, const std::string& what,
                                    const std::function<void(Json&)>& change) {
  const auto edit = [key, change, values = std::make_shared<std::pair<Json, Json>>()](Json& document,
                                                                                      bool forward) {
    auto& [before, after] = *values;
    Json value = level_setting(document, key);
    if (forward) {
      before = value;
      change(value);
      after = value;
    } else if (value != after) {
      throw Error(fmt::format("levels.{} has been edited since, and would lose that", key));
    }
    set_level_setting(document, key, forward ? after : before);
  };
  edit_project_file(project_file(), label,
                    {edit, "Saved " + what + " in", "Took " + what + " out of", false});
}

void LevelWorkspace::give_role(const Json& settings) {
  if (!picker.has_pick()) return;
  Json entry = picker.keys();
  entry.update(settings);
  const auto put = [entry](Json& entries) {
    if (!entries.is_array()) entries = entries.is_null() ? Json::array() : Json::array({entries});
    put_role_entry(entries, entry);
  };
  if (saves_to_project()) return change_setting("Set Role", "roles", "the role", put);
  Json entries = setup_.own_roles;
  put(entries);
  setup_.own_roles = entries.get<std::vector<Json>>();
  prompts.status = "The role holds in this tab only, since no project file can be written here";
  commit("Set Role");
}

void LevelWorkspace::save_actor(const Json& actor) {
  change_setting("Actor", "actor", "the actor", [actor](Json& value) { value = actor; });
}

void LevelWorkspace::forget_actor() {
  LevelHost::forget_actor();
  setup_.probe_art.clear();
  if (saves_to_project() && project() != nullptr && project()->levels.actor) save_actor(nullptr);
}

void LevelWorkspace::save_choices() {
  if (!saves_to_project()) return;
  // They are taken first, so that the undo step holds them only in the project file.
  const auto size = std::exchange(choices.actor_size, std::nullopt);
  const auto closed = std::exchange(choices.closed, std::nullopt);
  if (size) {
    setup_.probe_art.clear();
    save_actor(fmt::format("{}x{}", size->x, size->y));
  }
  if (!closed) return;
  Json names;
  for (const Side side : *closed) names.push_back(side_names()[static_cast<std::size_t>(side)]);
  change_setting("Closed Sides", "closed", "the closed sides", [names](Json& value) { value = names; });
}

}  // namespace hitlens::app
