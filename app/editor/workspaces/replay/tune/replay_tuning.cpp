// The part of a replay that depends on its Tune view.

#include "editor/workspaces/replay/tune/tuner.hpp"

namespace hitlens::app {

std::string ReplayWorkspace::summary() const {
  if (!tuner_->shows()) return Workspace::summary();
  return tuner_->is_ready() ? "Drag the hitbox or its handles. Alt makes fine steps." : "";
}

bool ReplayWorkspace::unsaved() const { return tuner_->unsaved(); }

void ReplayWorkspace::save(const Continuation& then) {
  unsaved() ? tuner_->keep(then) : Workspace::save(then);
}

Panes ReplayWorkspace::panes() const {
  if (tuner_->shows()) {
    return {.toolbar = Pane::tune_toolbar,
            .middle = Pane::tune_canvas,
            .is_middle_the_stage = false,
            .middle_input = Pane::tune_input,
            .under_middle = Pane::tune_bar,
            .left{Pane::tune_layers, Pane::tune_encounters},
            .right{Pane::tune_result}};
  }
  return {.toolbar = Pane::replay_toolbar,
          .middle = Pane::replay_canvas,
          .under_middle = Pane::replay_bar,
          .left{Pane::replay_sprites},
          .right{Pane::pair, Pane::replay_sprite},
          .tabs{Pane::findings, Pane::pairs, Pane::engines}};
}

const Actions& ReplayWorkspace::actions() const { return tuner_->shows() ? tuner_->actions() : actions_; }

std::optional<Gesture> ReplayWorkspace::gesture_at(Vec2 world, Modifiers keys) {
  if (tuner_->shows()) return tuner_->gesture_at(world);
  return selecting_gesture(*this, world, keys, [this] {
    return Gesture{.drag = [this](Vec2, Modifiers) {
      prompts.status = "A recording cannot be changed. Press E to edit this tick as a scene.";
    }};
  });
}

void ReplayWorkspace::commit(const std::string& label) { tuner_->commit(label); }
void ReplayWorkspace::drop_edits() { tuner_->drop_edits(); }
std::optional<Diagnostic> ReplayWorkspace::keep_unsaved_work() { return tuner_->keep_unsaved_work(); }
void ReplayWorkspace::give_up_work() { tuner_->give_up_work(); }

bool ReplayWorkspace::recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) {
  return !work.tuning.empty() &&
         prompts.attempt("Unsaved work cannot be read", [&] { tuner_->recover(work, slot); });
}

}  // namespace hitlens::app
