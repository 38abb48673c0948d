#include "editor/editor.hpp"

#include <chrono>
#include <thread>

#include "editor/replay/recording_feed.hpp"
#include "editor/replay/replay.hpp"
#include "editor/session/lost_art.hpp"
#include "editor/sheet/contact_sheet.hpp"

namespace hitlens::app {

std::string Editor::title() const {
  return printable(session.scene_name()) + (session.unsaved() ? " *" : "") + " - hitlens";
}

void Editor::open_sheet(const std::vector<fs::path>& folders) {
  auto opened = std::make_shared<ContactSheet>(executor_, folders, session.scene().rules.alpha_threshold);
  if (sheet_) opened->fit_under_way = sheet_->fit_under_way;
  sheet_ = std::move(opened);
  tools.release();
  prompts.status.clear();
}

bool Editor::busy() const { return session.assets().busy() || jobs.busy() || (sheet_ && sheet_->busy()); }

void Editor::refresh() {
  if (replay_) replay_->refuse_edits();
  session.refresh();
  if (std::exchange(followed_revision_, session.results_revision()) != session.results_revision())
    selection.follow(session.evaluation());
  tools.hitbox.follow_selection();
  pair_ = explain_pair(analyses, session, selection);
  level_ = replay_ ? std::nullopt
                   : audit_scene_level(analyses, session.evaluation(), view.level, std::move(level_),
                                       tools.pressed());
}

bool Editor::poll() {
  const std::uint64_t before = session.results_revision();
  const std::uint64_t art_before = session.assets().generation();
  session.assets().poll();
  bool changed = jobs.poll();
  if (sheet_ && sheet_->poll()) changed = true;
  if (replay_ && replay_->poll()) changed = true;
  refresh();
  if (session.assets().generation() != art_before) notice_lost_art(session.evaluation(), prompts.status);
  if (!session.assets().busy() && !tools.pressed() && jobs.run_waiting_edits()) {
    changed = true;
    refresh();
  }
  finish_quitting();
  return changed || session.results_revision() != before;
}

void Editor::finish_work() {
  const auto waits_for_release = [&] {
    return tools.pressed() && !session.assets().busy() && !jobs.status();
  };
  for (poll(); busy() && !waits_for_release(); poll())
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

void Editor::cancel_work() {
  session.assets().cancel();
  jobs.cancel();
  if (sheet_) sheet_->cancel();
}

void Editor::retry_work() {
  session.assets().retry();
  analyses.retry();
  if (replay_) replay_->feed().retry();
}

void Editor::answer(std::size_t choice) {
  const Continuation then = prompts.questions.front().choices.at(choice).then;
  prompts.questions.pop_front();
  if (then) then(*this);
  refresh();
}

void Editor::choose_files(const std::vector<fs::path>& files, std::size_t type) {
  const auto request = std::exchange(prompts.file_request, std::nullopt);
  if (request && !files.empty()) request->then(*this, files, type);
  refresh();
}

void Editor::quit() {
  quitting_at_ = session.document.revision();
  jobs.poll();  // An export that has just failed must still be told.
  finish_quitting();
}

void Editor::finish_quitting() {
  if (quitting_at_ != session.document.revision() || !prompts.questions.empty()) quitting_at_.reset();
  if (!quitting_at_ || jobs.exporting()) return;
  recovery.forget();
  has_quit_ = true;
}

}  // namespace hitlens::app
