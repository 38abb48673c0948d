// Art by itself: one file, or the contact sheet of a folder.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/editing_workspace.hpp"
#include "editor/workspaces/art/contact_sheet.hpp"
#include "project/project_audit.hpp"

namespace hitlens::app {

/// It shows one asset at a time, to edit its hitboxes, and no scene is changed by that. Only hitboxes are
/// saved: how the asset is read holds for this tab alone. A folder's tab goes to and fro between its sheet
/// and an asset.
class ArtWorkspace : public EditingWorkspace {
 public:
  /// `path` is a file or a folder.
  ArtWorkspace(Editor& owner, fs::path path);

  /// Null unless it is a folder's tab.
  [[nodiscard]] const ContactSheet* sheet() const { return sheet_.get(); }
  [[nodiscard]] const std::shared_ptr<ContactSheet>& sheet() { return sheet_; }
  [[nodiscard]] bool shows_sheet() const {
    return sheet_ && (wants_sheet_ || session.scene().sprites.empty());
  }
  /// Shows a cell's asset. The hitbox tool gets `group`, unless the asset has only others.
  void edit_cell(std::size_t cell, const std::string& group);

  [[nodiscard]] fs::path file() const override { return path_; }
  [[nodiscard]] std::string state_text() const override { return sheet_ ? "folder" : "art"; }
  [[nodiscard]] std::string summary() const override;
  [[nodiscard]] bool unsaved() const override;
  void save(const Continuation& then) override;
  [[nodiscard]] Panes panes() const override;
  [[nodiscard]] const Actions& actions() const override {
    return shows_sheet() ? sheet_actions_ : asset_actions_;
  }
  std::optional<Gesture> gesture_at(Vec2 world, Modifiers keys) override;
  [[nodiscard]] FindingList findings() const override;
  void go_to_finding(std::size_t entry) override;
  [[nodiscard]] std::vector<const Rule*> own_rules() const override;
  bool watch_files() override;
  [[nodiscard]] bool busy() const override { return Workspace::busy() || (sheet_ && sheet_->busy()); }
  [[nodiscard]] Jobs::Status progress() const override;
  void cancel_work() override;
  bool recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) override;

 private:
  void update_stage() override;
  bool take_results() override;
  [[nodiscard]] fs::path project_folder() const override { return sheet_ ? path_ : path_.parent_path(); }
  [[nodiscard]] ArtSettingsOf art_settings() const override;
  void name_source(UnsavedWork& work) const override { work.art = path_; }
  void show_asset(const std::string& asset);
  /// For the folder while the sheet shows, else for the asset as it is read here.
  [[nodiscard]] AuditRequest lint_request() const;
  [[nodiscard]] FindingList folder_findings() const;
  void add_file_actions(Actions& all);
  void add_asset_actions();
  void add_sheet_actions();

  fs::path path_;
  std::shared_ptr<ContactSheet> sheet_;  ///< A fit that outlasts the tab sees that it is gone.
  bool wants_sheet_ = true;
  std::optional<SpriteId> shown_sprite_;
  std::uint64_t sheet_projects_ = 0;  ///< The revisions that the sheet has seen.
  std::uint64_t sheet_hitboxes_ = 0;
  mutable FoldedPtr folder_findings_;  ///< The last, which stay while the next are worked out.
  mutable std::optional<std::size_t> chosen_finding_;
  Actions asset_actions_;
  Actions sheet_actions_;
};

}  // namespace hitlens::app
