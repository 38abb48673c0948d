#include "editor/editor.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "editor/open.hpp"

namespace hitlens::app {

Editor::Editor(const fs::path& preferences_folder, const ProjectChoice& project)
    : preferences(preferences_folder), projects(project) {
  new_scene(*this);
}

Workspace* Editor::tab_of(const fs::path& file) const {
  const fs::path real = real_path(file);
  const auto found = std::ranges::find_if(
      by_use_, [&](const Workspace* tab) { return !tab->file().empty() && real_path(tab->file()) == real; });
  return found != by_use_.end() ? *found : nullptr;
}

std::string Editor::title() const { return front().name() + (front().unsaved() ? " *" : "") + " - hitlens"; }

void Editor::take_tab(std::unique_ptr<Workspace> tab) {
  // An open file picker may be that of the blank tab.
  Workspace* blank = tabs_.size() == 1 && front().is_blank() && !prompts.file_request ? &front() : nullptr;
  show_tab(*tabs_.emplace_back(std::move(tab)));
  if (blank != nullptr) close_tab(*blank);
}

void Editor::show_tab(Workspace& tab) {
  if (!by_use_.empty() && &front() != &tab) {
    front().mouse.release();
    front().commit("Edit");
    front().refresh();
    prompts.status.clear();
  }
  std::erase(by_use_, &tab);
  by_use_.push_back(&tab);
  tab.refresh();
}

void Editor::show_next_tab(int step) {
  const auto count = std::ssize(tabs_);
  const auto place = std::ranges::find(tabs_, &front(), &std::unique_ptr<Workspace>::get) - tabs_.begin();
  show_tab(*tabs_[(place + step + count) % count]);
}

void Editor::close_tab(Workspace& tab) {
  const auto place = std::ranges::find(tabs_, &tab, &std::unique_ptr<Workspace>::get);
  if (place == tabs_.end()) return;
  tab.mouse.cancel();
  tab.give_up_work();
  closed_.push_back(std::move(*place));
  tabs_.erase(place);
  if (&front() == &tab) prompts.status.clear();
  std::erase(by_use_, &tab);
  if (tabs_.empty()) new_scene(*this);
  front().refresh();
}

void Editor::ask_about_unsaved(Workspace& tab, const Continuation& if_saved,
                               const Continuation& if_discarded) {
  show_tab(tab);
  prompts.questions.push_back(
      {"Save the changes?",
       tab.name() + " has changes that are not saved.",
       {{"Save", [&tab, if_saved] { tab.save(if_saved); }}, {"Discard", if_discarded}, {"Cancel", nullptr}}});
}

void Editor::ask_to_close(Workspace& tab) {
  tab.commit("Edit");
  const Continuation close = [this, &tab] { close_tab(tab); };
  tab.unsaved() ? ask_about_unsaved(tab, close, close) : close();
}

void Editor::ask_to_quit() {
  front().commit("Edit");
  const auto unsaved =
      std::find_if(by_use_.rbegin(), by_use_.rend(), [](const Workspace* tab) { return tab->unsaved(); });
  if (unsaved != by_use_.rend()) {
    // A discarded tab closes at once, or saving another could write its hitbox edits after all.
    return ask_about_unsaved(
        **unsaved, [this] { ask_to_quit(); },
        [this, tab = *unsaved] {
          close_tab(*tab);
          ask_to_quit();
        });
  }
  quitting_at_ = tabs_key();
  exports.poll();  // One that has just failed must still be told.
  finish_quitting();
}

std::uint64_t Editor::tabs_key() const {
  std::uint64_t key = 0;
  for (const auto& tab : tabs_) key = key_of(key, tab->id, tab->unsaved());
  return key;
}

void Editor::finish_quitting() {
  if (!quitting_at_) return;
  if (quitting_at_ != tabs_key() || !prompts.questions.empty()) return quitting_at_.reset();
  if (exports.exporting()) return;
  for (const auto& tab : tabs_) tab->give_up_work();
  has_quit_ = true;
}

void Editor::answer(std::size_t choice) {
  const Continuation then = prompts.questions.front().choices.at(choice).then;
  prompts.questions.pop_front();
  if (then) then();
  front().refresh();
}

void Editor::choose_files(const std::vector<fs::path>& files, std::size_t type) {
  const auto request = std::exchange(prompts.file_request, std::nullopt);
  if (request && !files.empty()) request->then(files, type);
  front().refresh();
}

bool Editor::poll() {
  closed_.clear();
  bool changed = exports.poll();
  for (const auto& tab : tabs_) {
    // An idle tab in the background costs nothing, and catches up when it is shown.
    if (tab.get() == &front() || tab->busy()) changed = tab->poll() || changed;
  }
  finish_quitting();
  return changed;
}

bool Editor::watch_projects() {
  std::optional<fs::path> changed;
  if (const auto failure = failure_of([&] { changed = projects.watch(); })) {
    prompts.status = "The project's last settings are kept. " + failure->text();
    return true;
  }
  if (changed) prompts.status = changed->string() + " changed, so the project was read again";
  return changed.has_value();
}

bool Editor::watch_files() {
  bool changed = watch_projects();
  // A contact sheet's fit writes hitbox files, and tells the library of them when it ends.
  if (!exports.exporting()) changed = hitboxes.watch() || changed;
  front().stage.assets().watch();
  changed = front().watch_files() || changed;
  if (changed) front().refresh();
  for (const auto& tab : tabs_) {
    const auto failure = tab->keep_unsaved_work();
    if (failure) prompts.status = "Unsaved work is not kept for recovery. " + failure->text();
    changed = changed || failure.has_value();
  }
  return changed;
}

bool Editor::busy() const {
  return exports.busy() || std::ranges::any_of(tabs_, [](const auto& tab) { return tab->busy(); });
}

void Editor::finish_work() {
  const auto waits_for_release = [&] {
    return front().mouse.pressed() && !front().stage.assets().busy() && !front().jobs.status() &&
           !exports.busy();
  };
  for (poll(); busy() && !waits_for_release(); poll())
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void Editor::cancel_work() {
  exports.cancel();
  front().cancel_work();
}

}  // namespace hitlens::app
