// A scene: sprites that are dragged into each other, with their checks.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/editing_workspace.hpp"
#include "editor/stage/level_host.hpp"
#include "io/parse_context.hpp"
#include "scene/checks.hpp"

namespace hitlens::app {

/// A scene as its files hold it now. Reading throws Error.
struct OpenedScene {
  explicit OpenedScene(const fs::path& file);

  ParseContext context;
  FileStamp version;  ///< From before the reading, so that a change during it is noticed.
  Scene scene;
};

/// The file that a scene came from.
struct SceneOrigin {
  fs::path file;         ///< Empty for a new scene.
  bool is_demo = false;  ///< A shipped scene, which is never saved over.
  bool has_comments = false;
  FileStamp version;  ///< When the scene was read from it or saved to it.
  FileStamp seen;     ///< When it was last looked at.
};

/// The first and simplest job of the program: drag two sprites, and see why they hit.
class SceneWorkspace : public EditingWorkspace, public LevelHost {
 public:
  /// A blank one.
  explicit SceneWorkspace(Editor& owner);
  SceneWorkspace(Editor& owner, const OpenedScene& opened);

  SceneOrigin origin;

  /// The expectations, tested on the scene's own frames and places.
  [[nodiscard]] Answer<std::vector<CheckResult>> check_results() const;
  /// Selects a check's pair, shows the frames that it is about, and brings it into view.
  void go_to_check(const Check& check);

  // In scene_files.cpp. They turn failures into messages.

  /// Asks for a name when the scene has none, or is a demo.
  void save(const Continuation& then) override;
  void ask_to_save_as(const Continuation& then = nullptr);
  /// Writes the scene, and then its hitboxes. Gives whether all was written.
  bool save_to(const fs::path& target);
  /// Reloads the scene when its file changes, or asks when that would replace unsaved work.
  bool watch_files() override;
  bool recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) override;

  [[nodiscard]] fs::path file() const override { return origin.file; }
  [[nodiscard]] std::string state_text() const override;
  /// It also differs from its file when that was changed and not reloaded.
  [[nodiscard]] bool unsaved() const override {
    return session.document.unsaved() || origin.seen != origin.version;
  }
  [[nodiscard]] bool is_blank() const override;
  bool add_art(const std::vector<Appearance>& art, std::optional<Vec2> at) override;
  [[nodiscard]] Panes panes() const override;
  [[nodiscard]] const Actions& actions() const override { return actions_; }
  std::optional<Gesture> gesture_at(Vec2 world, Modifiers keys) override;
  [[nodiscard]] FindingList findings() const override;
  void go_to_finding(std::size_t entry) override;
  [[nodiscard]] std::vector<const Rule*> own_rules() const override;

 private:
  void follow_stage() override;
  [[nodiscard]] fs::path project_folder() const override;
  void name_source(UnsavedWork& work) const override;
  void apply_to_level(SpriteId sprite, const char* label,
                      const std::function<void(Appearance&)>& change) override;
  /// In scene_actions.cpp.
  void add_actions();
  void ask_to_export_own_findings();
  void take_as_origin(const OpenedScene& opened);
  void reload(const OpenedScene& opened);

  Actions actions_;
};

}  // namespace hitlens::app
