#include "editor/workspace.hpp"

#include <fmt/format.h>

#include <utility>

#include "collision/pair_text.hpp"
#include "editor/editor.hpp"
#include "editor/stage/queries.hpp"
#include "io/installation.hpp"
#include "os/os.hpp"
#include "project/project_files.hpp"

namespace hitlens::app {

namespace {

std::uint64_t new_tab_id() {
  static std::uint64_t last = 0;
  return ++last;
}

}  // namespace

Workspace::Workspace(Editor& owner)
    : editor(owner), prompts(owner.prompts), id(new_tab_id()), stage(owner.executor), jobs(owner.executor) {}

std::string Workspace::name() const {
  return file().empty() ? "untitled" : printable(file().filename().string());
}

std::string Workspace::summary() const { return summary_text(stage.evaluation()); }

void Workspace::save(const Continuation& then) {
  if (then) then();
}

fs::path Workspace::working_folder() const {
  if (!file().empty() && !is_demo_file(file())) return is_folder(file()) ? file() : file().parent_path();
  std::error_code unknown;  // The path is then empty, and the picker says that it cannot read the folder.
  fs::path current = fs::current_path(unknown);
  // A double click starts hitlens in its own folder, which is no place for the user's work.
  return fs::equivalent(current, os::program_file().parent_path(), unknown) ? os::user_home() : current;
}

std::optional<Rect> Workspace::opening_view() const {
  return stage.assets().busy() ? std::nullopt : std::optional(stage.evaluation().extent());
}

const Project* Workspace::project() const { return editor.projects.in_folder(project_folder()); }

ArtSettingsOf Workspace::art_settings() const { return editor.projects.art_settings_in(file()); }

RuleSettings Workspace::rules() const {
  const Project* own = project();
  return own != nullptr ? own->rules.overridden_by(rule_switches_) : rule_switches_;
}

void Workspace::switch_rule(const Rule& rule, bool on) {
  rule_switches_.set(rule.name, on ? RuleSettings::Choice::on : RuleSettings::Choice::off);
  ++switch_count_;
}

std::uint64_t Workspace::settings_revision() const {
  return key_of(editor.projects.revision(), switch_count_);
}

void Workspace::edit_project_file(const fs::path& project_file, const std::string& label,
                                  const ProjectEdit& edit) {
  const auto write = [this, project_file, edit](bool forward) {
    return prompts.attempt("The project file was not changed", [&] {
      if (is_demo_file(project_file))
        throw Error(project_file, "would lie among the demos, which are never changed");
      if (editor.projects.finder().choice().none)
        throw Error(project_file, "would not be read, since hitlens was started with --no-project");

      const auto original = editor.projects.edit(
          project_file, [&](Json& document) { edit.change(document, forward); }, edit.changes_art);
      prompts.status = fmt::format("{} {}", forward ? edit.done : edit.undone, project_file.string());
      if (original) prompts.status += "; its comments are kept in " + original->filename().string();
    });
  };
  if (write(true)) add_undo_step(label, write);
}

void Workspace::apply_remedy(const fs::path& project_file, const Json& entry) {
  const auto change = [written = std::make_shared<const Json>(entry)](Json& document, bool forward) {
    (forward ? add_art_entry : remove_art_entry)(document, *written);
  };
  edit_project_file(project_file, std::string("Add to ") + project_file_name,
                    {change, "Added the entry to", "Took the entry out of"});
}

void Workspace::refresh() {
  if (std::pair now(editor.projects.revision(), file()); art_settings_for_ != now) {
    art_settings_for_ = std::move(now);
    stage.assets().use_project(art_settings());
  }
  update_stage();
  if (std::exchange(followed_results_, stage.results_revision()) != stage.results_revision())
    selection.follow(stage.evaluation());
  pair_ = explain_pair(analyses, stage.evaluation(), selection,
                       [this](SpriteId sprite) { return is_locked(sprite); });
  follow_stage();
}

bool Workspace::poll() {
  const std::uint64_t before = stage.results_revision();
  const std::uint64_t art_before = stage.assets().generation();
  stage.assets().poll();
  bool changed = jobs.poll();
  changed = take_results() || changed;
  refresh();
  if (stage.assets().generation() != art_before) notice_lost_art(stage.evaluation(), prompts.status);
  if (!stage.assets().busy() && !mouse.pressed() && jobs.run_waiting_edits()) {
    changed = true;
    refresh();
  }
  return changed || stage.results_revision() != before;
}

Jobs::Status Workspace::progress() const {
  return jobs.status().value_or(Jobs::Status{"Loading art", stage.assets().progress()});
}

void Workspace::cancel_work() {
  stage.assets().cancel();
  jobs.cancel();
}

void Workspace::retry_work() {
  stage.assets().retry();
  analyses.retry();
}

}  // namespace hitlens::app
