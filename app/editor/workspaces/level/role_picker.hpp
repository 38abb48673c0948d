// The things of a level that the user has picked, in order to give them a role.
#pragma once

#include "editor/stage/mouse.hpp"
#include "level/roles/kinds.hpp"

namespace hitlens::app {

/// What is picked is the entry that a choice of role would write. So it holds through a reload, and the
/// canvas and the palette can show exactly what that entry will change.
class RolePicker {
 public:
  /// `project_folder` is where the entry's paths start.
  void follow(const RolesPtr& roles, fs::path project_folder);

  /// Null until the level is read.
  [[nodiscard]] const RolesPtr& roles() const { return roles_; }
  [[nodiscard]] const std::vector<ThingKind>& kinds() const { return kinds_; }

  /// Picks what has a role there, else the topmost, and on a second click what lies under that. Gives whether
  /// anything is there. `reach` is how far from a point or a line the click may be.
  bool pick_at(Point pixel, int reach, Modifiers keys);
  /// With Ctrl a tile joins those that are picked, and with Shift all the ids up to it do.
  void pick_kind(const LevelLayer& layer, int stamp, Modifiers keys);
  void pick_layer(const LevelLayer& layer);
  void pick_thing(const LevelThing& thing, Modifiers keys = {});
  void choose_scope(std::size_t scope);
  /// Ids and ranges. Text that is none changes nothing.
  void set_tiles(const std::string& tiles);
  void clear();

  [[nodiscard]] bool has_pick() const { return !scopes_.empty(); }
  [[nodiscard]] const std::string& title() const { return title_; }
  [[nodiscard]] const std::vector<RoleScope>& scopes() const { return scopes_; }
  [[nodiscard]] std::size_t scope() const { return scope_; }
  [[nodiscard]] const Json& keys() const { return scopes_.at(scope_).keys; }
  [[nodiscard]] bool holds(const LevelLayer& layer, int stamp) const;
  /// How many of the level's things are picked.
  [[nodiscard]] std::int64_t count() const { return count_; }
  /// What they all are. Null when they differ, or none is in this level.
  [[nodiscard]] const StampRole* common_role() const { return common_; }
  [[nodiscard]] bool has_entry() const { return has_entry_; }
  /// How many other things lie where the click was.
  [[nodiscard]] std::size_t others_there() const { return others_there_; }

 private:
  void measure();

  RolesPtr roles_;
  fs::path project_folder_;
  std::vector<ThingKind> kinds_;
  std::vector<RoleScope> scopes_;
  std::size_t scope_ = 0;
  std::string title_;
  int last_tile_ = 0;
  std::string last_clicked_;  ///< The thing, in words.
  std::size_t others_there_ = 0;
  std::vector<std::vector<bool>> held_;  ///< By layer and stamp.
  std::int64_t count_ = 0;
  const StampRole* common_ = nullptr;
  bool has_entry_ = false;
};

}  // namespace hitlens::app
