// The menus of the Tune view.

#include <tuple>

#include "editor/common_actions.hpp"
#include "editor/text_clipboard.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {
namespace {

void ask_to_open_tuning(Tuner& tuner) {
  const auto open = [&tuner](const std::vector<fs::path>& files, std::size_t) {
    tuner.replay.prompts.attempt("The tuning cannot be opened", [&] { tuner.open(files[0]); });
  };
  tuner.replay.prompts.file_request = {"Open a Tuning",
                                       FileRequest::Kind::open_one,
                                       {{"Tuning", ".json"}},
                                       tuner.replay.working_folder(),
                                       "",
                                       open};
}

void copy_tuned_code(Tuner& tuner) {
  Prompts& prompts = tuner.replay.prompts;
  const std::string code =
      paste_text(tuner.gathered()->play, tuner.hitboxes(), SharedPaths({tuner.replay.file().string()}));
  if (prompts.attempt("The lines were not copied", [&] { text_clipboard().write(code); }))
    prompts.status = "Copied the lines to paste";
}

void show_encounter_in_replay(Tuner& tuner) {
  const PlayedEncounter& encounter = tuner.gathered()->play.encounters[tuner.encounter().value()];
  tuner.show(false);
  tuner.replay.go_to_pair(tuner.ways().before.tick, encounter.a, encounter.b);
}

void add_proposal_actions(ActionTable<Tuner>& t) {
  t.group("Tune");
  t.add(
       "propose", "Propose Hitboxes", "P", [](Tuner& w) { w.propose(false); }, &Tuner::is_ready)
      .repeats = [] { return false; };
  t.add(
       "propose_layer", "Propose for This Layer Only", "Shift+P", [](Tuner& w) { w.propose(true); },
       &Tuner::is_ready)
      .repeats = [] { return false; };
  t.group("Tune/Fit");
  for (const auto& [label, kind] : {std::pair{"A Box", TuneFit::box},
                                    {"A Circle", TuneFit::circle},
                                    {"A Capsule", TuneFit::capsule},
                                    {"Polygons", TuneFit::polygons}}) {
    t.add(
        "tune_" + tune_fit_names().at(static_cast<std::size_t>(kind)), label, "",
        [fit = kind](Tuner& w) { w.fit = fit; }, nullptr,
        [fit = kind](const Tuner& w) { return w.fit == fit; });
  }
  t.group("Tune");
  t.add("restore_shape", "Restore the Game's Shape", "Delete Backspace", &Tuner::restore_game_shapes,
        [](const Tuner& w) { return w.is_ready() && w.tuned_shapes(w.target()) != nullptr; });
  t.add("copy_code", "Copy the Lines to Paste", "Ctrl+C", copy_tuned_code,
        [](const Tuner& w) { return !w.lines().blocks.empty(); });
}

void add_encounter_actions(ActionTable<Tuner>& t) {
  t.group("Tune");
  for (const auto& [id, label, keys, direction] :
       {std::tuple{"previous_encounter", "Previous Encounter", "[ PageUp", -1},
        {"next_encounter", "Next Encounter", "] PageDown", 1}}) {
    t.add(
        id, label, keys, [to = direction](Tuner& w) { w.show_encounter(w.next_encounter(to).value()); },
        [to = direction](const Tuner& w) { return w.is_ready() && w.next_encounter(to); });
  }
  t.add("show_in_replay", "Show the Encounter in the Replay", "R", show_encounter_in_replay,
        [](const Tuner& w) { return w.encounter().has_value(); });
}

}  // namespace

Actions tune_actions(Tuner& tuner) {
  Actions all;
  ActionTable t(all, tuner);
  ReplayWorkspace& replay = tuner.replay;
  add_opening_actions(all, replay);
  t.group("File");
  t.add("open_tuning", "Open a Tuning...", "", ask_to_open_tuning, &Tuner::is_ready);
  t.add(
       "save", "Keep the Hitboxes and Pin a Check", "Ctrl+S", [](Tuner& w) { w.keep(nullptr); },
       [](const Tuner& w) { return !w.hitboxes().empty(); })
      .repeats = [] { return false; };
  add_closing_actions(all, replay);
  add_shared_replay_actions(all, replay);
  add_nudge_actions(
      all, replay, [&tuner](Point by) { tuner.nudge(by); }, [&tuner] { return tuner.is_ready(); });
  add_proposal_actions(t);
  add_encounter_actions(t);
  add_last_actions(all, replay);
  return all;
}

}  // namespace hitlens::app
