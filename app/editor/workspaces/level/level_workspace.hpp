// A level: its collision, its audit, and a probe to drag through it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "editor/editor.hpp"
#include "editor/stage/level_host.hpp"
#include "editor/workspaces/level/role_picker.hpp"

namespace hitlens::app {

/// It never writes to the level. What the user says of the game goes into the project file at once. The probe
/// has the actor's shape, and is always selected, so the pair is always the probe and the level.
class LevelWorkspace : public Workspace, public LevelHost {
 public:
  /// `probe_art` is the path of art that is the actor, or empty.
  LevelWorkspace(Editor& owner, fs::path level_file, LevelChoices first_choices = {},
                 std::string probe_art = {});

  RolePicker picker;

  [[nodiscard]] SpriteId probe() const { return probe_id_; }
  /// `settings` are an entry's keys from `role` on, for what is picked. With none, the guess holds again.
  void give_role(const Json& settings);
  /// Picks it, and brings it into view.
  void go_to_thing(const LevelThing& thing);
  void forget_actor() override;
  [[nodiscard]] bool saves_to_project() const override;

  [[nodiscard]] fs::path file() const override { return file_; }
  [[nodiscard]] std::string state_text() const override { return "level"; }
  [[nodiscard]] std::string summary() const override;
  /// One file of art becomes the actor.
  bool add_art(const std::vector<Appearance>& art, std::optional<Vec2> at) override;
  [[nodiscard]] Panes panes() const override;
  [[nodiscard]] const Actions& actions() const override { return actions_; }
  std::optional<Gesture> gesture_at(Vec2 world, Modifiers keys) override;
  [[nodiscard]] bool is_locked(SpriteId sprite) const override { return sprite != probe_id_; }
  void commit(const std::string& label) override;
  void drop_edits() override { restore(); }
  void run_for_key(bool held, const std::function<void()>& action) override;
  void add_undo_step(const std::string& label, const std::function<void(bool)>& cross) override;
  [[nodiscard]] FindingList findings() const override;
  void go_to_finding(std::size_t entry) override;
  [[nodiscard]] std::vector<const Rule*> own_rules() const override;

 private:
  /// All that the user can change, apart from the choices.
  struct Setup {
    Appearance level;
    std::string probe_art;
    std::optional<Point> probe_at;  ///< Of its pivot, once the user has moved it.
    std::vector<Json> own_roles;    ///< Entries, where no project file can be written.
    friend bool operator==(const Setup&, const Setup&) = default;
  };
  /// These are small, so the history keeps each whole.
  struct Step {
    std::string label;
    Setup setup;
    LevelChoices choices;
    std::function<void(bool)> cross;  ///< For a change to the project file. May be null.
  };

  void update_stage() override;
  void follow_stage() override;
  void apply_to_level(SpriteId sprite, const char* label,
                      const std::function<void(Appearance&)>& change) override;
  [[nodiscard]] ArtSettingsOf art_settings() const override;
  [[nodiscard]] fs::path project_file() const;
  /// Changes the value of a key of `levels`, as an undo step.
  void change_setting(const std::string& label, const std::string& key, const std::string& what,
                      const std::function<void(Json&)>& change);
  void save_actor(const Json& actor);
  void save_choices();
  void add_actions();
  void add_probe_actions();
  [[nodiscard]] bool has_probe() const { return stage.evaluation().has(probe_id_); }
  [[nodiscard]] bool is_probe_art() const { return !setup_.probe_art.empty() && !choices.actor_size; }
  [[nodiscard]] Appearance probe_appearance(const Level& shown, Rect start);
  void show_bodies();
  void move_probe(Point by, const std::string& label);
  void cross_step(bool forward);
  void restore();
  void ask_to_export_own_audit();
  void open_as_scene();

  fs::path file_;
  mutable fs::path new_project_folder_;  ///< Once it has been looked for.
  SpriteId level_id_ = new_sprite_id();
  SpriteId probe_id_ = new_sprite_id();
  Setup setup_;
  std::vector<Step> steps_;
  std::size_t position_ = 0;
  bool joins_last_step_ = false;
  /// What the stage's snapshot was made from: the setup, and a key for all else.
  std::optional<std::pair<Setup, std::uint64_t>> shown_;
  std::pair<std::uint64_t, AssetRef>
      probe_picture_;  ///< Of a probe that is no art, with a key for its shape.
  Actions actions_;
};

}  // namespace hitlens::app
