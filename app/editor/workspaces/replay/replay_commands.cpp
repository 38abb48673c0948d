#include "editor/workspaces/replay/replay_commands.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "base/rects.hpp"
#include "editor/exports.hpp"
#include "editor/open.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

std::string recording_stem(const ReplayWorkspace& replay) {
  const fs::path stem = replay.recording().file().stem();
  return (extension_of(stem) == ".hitlens" ? stem.stem() : stem).string();
}

void go_to_typed_tick(ReplayWorkspace& replay, std::string_view typed) {
  if (replay.tick() == nullptr) return;
  const auto parts = split(typed, ':');
  const auto run = parts.size() == 2 ? parse_number(parts[0]) : replay.tick()->run->number;
  const auto number = parse_number(parts.back());
  if (!run || !number || parts.size() > 2) {
    replay.prompts.status =
        in_quotes(typed) + " is no tick. Type a number, or a run and a number as in 2:812.";
    return;
  }
  constexpr double far = 9e18;  // Just within 64 bits.
  const TickName wanted{static_cast<int>(std::clamp(*run, 0.0, 1e9)),
                        static_cast<std::int64_t>(std::clamp(*number, -far, far))};
  const Recording& recording = replay.recording();
  std::size_t index = recording.index_at(wanted).value_or(0);
  // A number before a run's first tick means that tick, not the end of the run before.
  if (recording.name_of(index).run < wanted.run && index + 1 < recording.tick_count()) ++index;
  replay.prompts.status =
      recording.name_of(index) == wanted
          ? ""
          : fmt::format("There is no tick {}{}", trimmed(typed), replay.feed().indexing() ? " so far" : "");
  replay.seek(index);
}

void go_to_hit(ReplayWorkspace& replay, int direction) {
  const std::optional<GameId> subject = replay.subject();
  const auto index = replay.recording().next_hit(replay.index(), direction, subject);
  if (!index) {
    replay.prompts.status = fmt::format("The game claims no {} hit{}", direction > 0 ? "later" : "earlier",
                                        subject ? fmt::format(" of sprite #{}", *subject) : "");
    return;
  }
  replay.seek(*index);
  const Evaluation& evaluation = replay.stage.evaluation();
  for (const GameClaim& claim : replay.tick()->claims) {
    const bool second = subject == claim.b.id;
    const SpriteId one = sprite_id_of(second ? claim.b.id : claim.a.id);
    const SpriteId other = sprite_id_of(second ? claim.a.id : claim.b.id);
    if (!claim.hit || (subject && !second && subject != claim.a.id)) continue;
    if (!evaluation.has(one) || !evaluation.has(other)) continue;
    // The pair is explained, but the selection stays, so that the next jump seeks the same.
    replay.selection.select_only_pair(evaluation, one, other);
    if (subject) replay.selection.select(evaluation, {one});
    const Rect box = evaluation.body(one).box;
    if (!intersects(replay.view.camera.visible(), box)) replay.view.camera.centre = centre_of(box);
    replay.prompts.status = fmt::format("{} said that {} hit {}", claim.by.empty() ? "The game" : claim.by,
                                        claim.a.label(), claim.b.label());
    return;
  }
}

void ask_to_edit_tick(ReplayWorkspace& replay) {
  if (replay.tick() == nullptr) return;
  replay.set_playing(false);
  // By their places in the drawing order, since the scene's sprites get new ids.
  std::vector<int> selected;
  for (const SpriteId id : replay.selection.ids()) selected.push_back(replay.stage.evaluation().order_of(id));
  const auto save_and_open = [&replay, scene = replay.tick_scene(), selected](
                                 const std::vector<fs::path>& files, std::size_t) {
    const bool saved = replay.prompts.attempt("The scene was not saved", [&] {
      check_scene_target(replay, files[0]);
      save_tick_scene(scene, full_path(files[0]));
    });
    Workspace* opened = saved ? open_path(replay.editor, files[0]) : nullptr;
    if (opened == nullptr) return;
    SpriteIds ids;
    ids.reserve(selected.size());
    for (const int place : selected) ids.push_back(opened->stage.evaluation().bodies.at(place).id);
    opened->select(ids);
    opened->view.camera = replay.view.camera;
    opened->view.fit_pending = false;
    replay.prompts.status = "The tick is now a scene. The recording is still open in its own tab.";
  };
  replay.prompts.file_request = {
      "Save the Tick as a Scene, to Edit It",
      FileRequest::Kind::save,
      {{"Scene", ".json"}},
      replay.working_folder(),
      fmt::format("{}-tick-{}.json", recording_stem(replay), replay.tick()->number),
      save_and_open};
}

void ask_to_save_range(ReplayWorkspace& replay) {
  if (!replay.range) return;
  const Recording& recording = replay.recording();
  const TickRange range = *replay.range;
  const auto save_range = [&editor = replay.editor, recording, range](const std::vector<fs::path>& files,
                                                                      std::size_t) {
    start_export(editor, files[0], [recording, range, file = files[0]](Progress& progress) {
      save_ticks(recording, range.first, range.last, file, progress);
      return std::vector<std::string>();
    });
  };
  replay.prompts.file_request = {
      "Save the Range as a Recording",
      FileRequest::Kind::save,
      {{"Recording", ".jsonl"}},
      replay.working_folder(),
      fmt::format("{}-{}-{}.hitlens.jsonl", recording_stem(replay), recording.name_of(range.first).number,
                  recording.name_of(range.last).number),
      save_range};
}

}  // namespace hitlens::app
