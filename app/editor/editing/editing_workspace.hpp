// What a scene and art share: sprites with a history, a timeline, and the hitbox tool.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/hitbox_tool.hpp"
#include "editor/editing/live_lint.hpp"
#include "editor/editing/timeline.hpp"
#include "editor/editor.hpp"
#include "editor/recovery.hpp"

namespace hitlens::app {

/// A workspace whose stage shows a Document. The scene's has all of the scene's sprites, and art's has the
/// one asset that is being looked at.
class EditingWorkspace : public Workspace {
 public:
  explicit EditingWorkspace(Editor& owner);

  Session session;
  Timeline timeline{session, selection};
  HitboxTool hitbox_tool{session, selection, view};
  std::optional<AssetRef>
      slicer;  ///< While the sheet slicer is open: the grid and the key that are being tried.

  /// The hitbox tool has the mouse and the keys for as long as its pane shows.
  [[nodiscard]] bool editing_hitboxes() const { return front_pane == Pane::hitboxes; }
  /// Whether the keys that move and delete act on a hitbox rather than on the sprite.
  [[nodiscard]] bool keys_go_to_shape() const { return editing_hitboxes() && hitbox_tool.selected_shape(); }
  /// Shows these frames, and the document's own elsewhere, and selects the sprites. Gives false when one is
  /// gone.
  bool show_and_select(const Poses& frames);
  /// Selects a sprite, shows the frame of a finding in its art, and zooms to the pixels.
  void show_art_finding(SpriteId sprite, const Finding& finding);

  [[nodiscard]] bool has_unsaved_hitboxes() const { return !session.document.hitboxes_to_save().empty(); }
  /// Writes the hitbox files and nothing else. Gives whether all were written.
  bool save_hitboxes();

  [[nodiscard]] std::uint64_t edit_revision() const override { return session.document.revision(); }
  [[nodiscard]] bool is_locked(SpriteId sprite) const override { return session.sprite(sprite).locked; }
  [[nodiscard]] bool takes_threshold() const override { return true; }
  void set_threshold(int threshold) override { session.document.edit().rules.set_threshold(threshold); }
  void commit(const std::string& label) override { session.commit(label); }
  void drop_edits() override { session.document.cancel(); }
  void run_for_key(bool held, const std::function<void()>& action) override {
    session.document.run_for_key(held, action);
  }
  void add_undo_step(const std::string& label, const std::function<void(bool)>& cross) override {
    session.document.add_step(label, cross);
  }
  void advance(double seconds) override { timeline.advance(1000 * seconds); }
  [[nodiscard]] bool moving() const override { return timeline.playing(); }
  std::optional<Diagnostic> keep_unsaved_work() override;
  void give_up_work() override;
  bool recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) override;

 protected:
  void update_stage() override { session.refresh(); }
  void follow_stage() override { hitbox_tool.follow_selection(); }
  /// Says in the work which file it is for.
  virtual void name_source(UnsavedWork& work) const = 0;

  /// Call after a save, so that a crash in the next moment does not offer work that is saved.
  void forget_work_if_saved() {
    if (!unsaved()) recovery_.forget();
  }

  mutable LintFindings lint_;

 private:
  Recovery recovery_;
};

/// "Saved WHAT", and where the files that it replaced are kept.
std::string saved_message(const std::string& what, const std::vector<fs::path>& originals);
/// What to do about a hitbox file that cannot be written. It follows the failure's own text.
inline constexpr const char* hitbox_save_advice =
    "\n\nHitboxes are saved beside their art. Use a copy of the art in a folder that you can write to, or "
    "keep them with Hitbox > Export Hitboxes.";

// Parts of the menus.

void add_history_actions(Actions& all, EditingWorkspace& workspace);
void add_animation_actions(Actions& all, EditingWorkspace& workspace);
void add_hitbox_actions(Actions& all, EditingWorkspace& workspace);
/// What Delete does while hitboxes are edited: it takes a draft's last corner, or the selected shape.
void delete_shape_or_corner(EditingWorkspace& workspace, const std::string& if_none);

}  // namespace hitlens::app
