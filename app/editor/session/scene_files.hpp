// Opening and saving scenes. The functions turn failures into messages.
#pragma once

#include "editor/editor.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {

/// A scene as its files hold it now. Reading throws Error.
struct OpenedScene {
  explicit OpenedScene(const fs::path& file);
  /// Notes that the saved scene is this version of the files.
  void mark_as_origin(SceneOrigin& origin) const;

  ParseContext context;
  FileStamp version;  ///< From before the reading, so that a change during it is noticed.
  Scene scene;
};

/// Runs `then`, first asking what to do with unsaved changes.
void unless_work_is_lost(Editor& editor, const Continuation& then);

/// Drops the open scene or recording, with its history and its jobs, and shows `scene`.
void start_scene(Editor& editor, Scene scene, const fs::path& file);
void new_scene(Editor& editor);
/// Replaces the open scene, by a scene or a recording, without asking. A scene that cannot be read leaves the
/// open one as it is.
bool open_scene(Editor& editor, const fs::path& file);
/// Opens the scene among `files`, if any, and adds the rest as sprites at `at`.
void open_files(Editor& editor, const std::vector<fs::path>& files, std::optional<Vec2> at = {});
/// What the window starts with: `files`, else the last scene, else the demo; then any work to recover.
void open_at_start(Editor& editor, const std::vector<fs::path>& files);

bool save_to(Editor& editor, const fs::path& file);
/// Asks for a name when the scene has none. `then` runs only once the scene is saved.
void save(Editor& editor, const Continuation& then = nullptr);
bool has_unsaved_hitboxes(const Session& session);
/// Writes the edited hitbox files, and leaves the scene's own file as it is.
void save_hitboxes_only(Editor& editor);

/// Where the file picker starts.
fs::path working_folder(const Session& session);
void ask_to_open(const Session& session, Prompts& prompts);
void ask_to_add(const Session& session, Prompts& prompts);
void ask_to_save_as(const Session& session, Prompts& prompts, const Continuation& then = nullptr);
void ask_for_mask_asset(const Sprite& sprite, Prompts& prompts);
/// For the sprite's mask asset if that is what is missing, else for its art.
void ask_to_relink(const Session& session, Prompts& prompts, SpriteId sprite);

}  // namespace hitlens::app
