#include "editor/workspaces/art/art_workspace.hpp"

#include <utility>

#include "art/rules/lint.hpp"
#include "editor/common_actions.hpp"
#include "editor/editing/edits.hpp"
#include "editor/exports.hpp"
#include "editor/open.hpp"
#include "editor/workspaces/art/sheet_commands.hpp"
#include "project/project_files.hpp"

namespace hitlens::app {

ArtWorkspace::ArtWorkspace(Editor& owner, fs::path path)
    : EditingWorkspace(owner), path_(std::move(path)), sheet_projects_(owner.projects.revision()) {
  add_asset_actions();
  if (!is_folder(path_)) {
    show_asset(scene_path(path_));
    return;
  }
  sheet_ = std::make_shared<ContactSheet>(owner.executor, path_, owner.projects.finder());
  add_sheet_actions();
}

void ArtWorkspace::show_asset(const std::string& asset) {
  wants_sheet_ = false;
  front_pane = Pane::hitboxes;
  Document& document = session.document;
  if (!document.scene().sprites.empty() && document.scene().sprites[0].appearance.asset.path == asset) return;
  Scene scene{.sprites{{default_name({asset}), as_art(asset)}}};
  scene.rules.set_threshold(sheet_ ? sheet_->threshold() : std::nullopt);
  // Going to another asset is a step, so that Undo shows the asset whose edit it is about to take back.
  const bool is_first = !document.can_undo() && !document.can_redo();
  document.edit() = std::move(scene);
  document.load_new_hitboxes();
  is_first ? document.reset(document.scene()) : document.commit("Open Asset");
}

void ArtWorkspace::edit_cell(std::size_t cell, const std::string& group) {
  const SheetCell& chosen = sheet_->cells().at(cell);
  if (chosen.figures && !chosen.figures->thumbnail)
    return prompts.tell("The art cannot be opened", printable(chosen.figures->fault));
  HitboxSettings settings = hitbox_tool.settings();
  if (!group.empty()) settings.group = group;
  hitbox_tool.set_settings(settings);
  sheet_->watch_closely(cell);
  show_asset(chosen.path);
}

void ArtWorkspace::update_stage() {
  EditingWorkspace::update_stage();
  if (shows_sheet()) front_pane = Pane::findings;
  if (session.scene().sprites.empty()) return;
  const SpriteId sprite = session.scene().sprites[0].id;
  if (std::exchange(shown_sprite_, sprite) != sprite) view.fit_pending = true;
  if (selection.only() != sprite) select({sprite});
}

bool ArtWorkspace::take_results() {
  if (!sheet_) return false;
  if (std::exchange(sheet_projects_, editor.projects.revision()) != editor.projects.revision())
    sheet_->use_projects(editor.projects.finder());
  // Only while it shows, or each edit of an asset would read the asset again.
  if (shows_sheet() &&
      std::exchange(sheet_hitboxes_, editor.hitboxes.revision()) != editor.hitboxes.revision())
    sheet_->use_unsaved(editor.hitboxes.unsaved_files());
  return sheet_->poll();
}

bool ArtWorkspace::watch_files() {
  if (shows_sheet()) sheet_->watch();
  return false;  // What the sheet reads again comes in through poll().
}

ArtSettingsOf ArtWorkspace::art_settings() const { return editor.projects.art_settings_in({}); }

std::string ArtWorkspace::summary() const {
  if (shows_sheet()) return "Click, Ctrl+click or Shift+click to select. Double-click to edit.";
  return "Fit shapes in the Hitboxes tab, or choose a tool there and draw.";
}

bool ArtWorkspace::unsaved() const { return editor.hitboxes.has_edits(&session.document); }

void ArtWorkspace::save(const Continuation& then) {
  if (save_hitboxes() && then) then();
}

bool ArtWorkspace::recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) {
  if (work.art.empty()) return false;
  wants_sheet_ = false;
  front_pane = Pane::hitboxes;
  return EditingWorkspace::recover(work, slot);
}

Panes ArtWorkspace::panes() const {
  if (shows_sheet()) return {.middle = Pane::art_sheet, .is_middle_the_stage = false, .tabs{Pane::findings}};
  return {.toolbar = Pane::art_toolbar,
          .middle = Pane::art_canvas,
          .right{Pane::art_reading},
          .tabs{Pane::hitboxes, Pane::frame_data, Pane::findings},
          .dialogs{Pane::slicer}};
}

std::optional<Gesture> ArtWorkspace::gesture_at(Vec2 world, Modifiers keys) {
  return editing_hitboxes() ? hitbox_tool.press(world, keys) : std::nullopt;
}

Jobs::Status ArtWorkspace::progress() const {
  return sheet_ && sheet_->busy() ? Jobs::Status{"Reading the folder", sheet_->progress()}
                                  : Workspace::progress();
}

void ArtWorkspace::cancel_work() {
  Workspace::cancel_work();
  if (sheet_) sheet_->cancel();
}

AuditRequest ArtWorkspace::lint_request() const {
  AuditRequest request{.files{.paths{path_.string()}, .only_kind = FileKind::art}, .rules = rule_switches()};
  if (shows_sheet()) {
    request.threshold = sheet_->threshold();
    return request;
  }
  request.art = session.scene().sprites.at(0).appearance.asset;
  request.files.paths = {std::exchange(request.art.path, "")};
  request.threshold = session.scene().rules.own_threshold();
  return request;
}

FindingList ArtWorkspace::folder_findings() const {
  Answer<FoldedFindings> fresh;
  if (!sheet_->busy()) {  // The pictures come first.
    fresh = analyses.ask({"Linting the folder"}, key_of(sheet_->art_key(), settings_revision()), [&] {
      return Plan{false,
                  [request = lint_request(), choice = editor.projects.finder().choice()](Progress& progress) {
                    Report report = audit_files(request, ProjectFinder(choice), progress);
                    if (choice.none) report.remedies.clear();  // An entry would change nothing.
                    return FoldedFindings(std::move(report));
                  }};
    });
  }
  if (fresh && std::exchange(folder_findings_, fresh.value) != fresh.value) chosen_finding_.reset();
  FindingList list =
      finding_list(folder_findings_, fresh, "Nothing was found that would collide in a surprising way.");
  if (list.found) list.current = chosen_finding_;
  return list;
}

FindingList ArtWorkspace::findings() const { return shows_sheet() ? folder_findings() : lint_.list(*this); }

void ArtWorkspace::go_to_finding(std::size_t entry) {
  if (!shows_sheet()) {
    if (const Finding* finding = lint_.choose(entry)) show_art_finding(lint_.chosen_sprite(), *finding);
  } else if (folder_findings_ && entry < folder_findings_->entries.size()) {
    chosen_finding_ = entry;
    sheet_->point_out(scene_path(folder_findings_->report.files[folder_findings_->entries[entry].file].name));
  }
}

std::vector<const Rule*> ArtWorkspace::own_rules() const { return {art_rules().begin(), art_rules().end()}; }

void ArtWorkspace::add_file_actions(Actions& all) {
  ActionTable t(all, *this);
  add_opening_actions(all, *this);
  t.group("File");
  // Before Back to the Last Tab, which has the same keys for when there is no asset to go to.
  t.add(
      "toggle_sheet", "Contact Sheet", "Ctrl+B",
      [](ArtWorkspace& w) {
        w.wants_sheet_ = !w.wants_sheet_;
        w.front_pane = Pane::hitboxes;
      },
      [](const ArtWorkspace& w) { return w.sheet_ && !w.session.scene().sprites.empty(); },
      &ArtWorkspace::shows_sheet);
  t.add("save", "Save Hitboxes", "Ctrl+S", &ArtWorkspace::save_hitboxes, &ArtWorkspace::has_unsaved_hitboxes);
  t.add("export", "Export the Folder's Report...", "Ctrl+E", ask_to_export_sheet,
        [](const ArtWorkspace& w) { return w.sheet_ && !w.sheet_->cells().empty(); });
  t.add("export_audit", "Export Findings...", "",
        [](ArtWorkspace& w) { ask_to_export_audit(w, w.lint_request()); });
  t.add(
      "as_scene", "Use in a New Scene", "E",
      [](ArtWorkspace& w) {
        std::vector<Appearance> art;
        if (!w.shows_sheet()) art.push_back(w.session.scene().sprites.at(0).appearance);
        for (std::size_t i = 0; w.shows_sheet() && i < w.sheet_->cells().size(); ++i) {
          if (const SheetCell& cell = w.sheet_->cells()[i]; cell.selected) art.push_back(as_art(cell.path));
        }
        new_scene(w.editor).add_art(art, std::nullopt);
      },
      [](const ArtWorkspace& w) { return !w.shows_sheet() || w.sheet_->totals().selected > 0; });
  add_closing_actions(all, *this);
  add_history_actions(all, *this);
}

void ArtWorkspace::add_asset_actions() {
  Actions& all = asset_actions_;
  ActionTable t(all, *this);
  add_file_actions(all);
  t.group("Edit");
  // A held key would go on to a draft's other corners.
  t.add(
       "delete", "Delete Shape", "Delete Backspace",
       [](ArtWorkspace& w) { delete_shape_or_corner(w, "No shape is selected"); },
       &ArtWorkspace::editing_hitboxes)
      .repeats = [] { return false; };
  t.add("slice", "Slice Sheet or Key a Colour...", "",
        [](ArtWorkspace& w) { w.slicer = w.session.scene().sprites.at(0).appearance.picture_ref(); });
  add_nudge_actions(
      all, *this, [this](Point by) { hitbox_tool.nudge_shape(by); }, [this] { return keys_go_to_shape(); });
  add_body_view_actions(all, *this);
  t.group("View");
  t.add_switch("show_misfit", "Missed and Added Pixels", "", view.misfit);
  add_zoom_actions(all, *this);
  add_animation_actions(all, *this);
  add_hitbox_actions(all, *this);
  add_last_actions(all, *this);
}

void ArtWorkspace::add_sheet_actions() {
  add_file_actions(sheet_actions_);
  add_last_actions(sheet_actions_, *this);
}

}  // namespace hitlens::app
