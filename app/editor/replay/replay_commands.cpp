#include "editor/replay/replay_commands.hpp"

#include <fmt/core.h>

#include "base/rects.hpp"
#include "editor/replay/recording_feed.hpp"
#include "editor/replay/replay.hpp"
#include "editor/session/exports.hpp"
#include "editor/session/scene_files.hpp"
#include "io/files.hpp"
#include "io/installation.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {
namespace {

/// "game" for "game.hitlens.jsonl".
std::string recording_stem(const Replay& replay) {
  const fs::path stem = replay.recording().file().stem();
  return (extension_of(stem) == ".hitlens" ? stem.stem() : stem).string();
}

/// The selected sprites by their place in the scene, which saving keeps.
struct SelectedPlaces {
  explicit SelectedPlaces(const Editor& editor) {
    for (const SpriteId id : editor.selection.ids())
      places.push_back(editor.session.evaluation().order_of(id));
  }
  void select(Editor& editor) const {
    SpriteIds ids;
    for (const int place : places) ids.push_back(editor.session.scene().sprites.at(place).id);
    editor.selection.select(editor.session.evaluation(), ids);
  }

  std::vector<int> places;
};

}  // namespace

bool open_recording(Editor& editor, const fs::path& file) {
  const fs::path path = full_path(file);
  if (!editor.prompts.attempt("The recording cannot be opened", [&] {
        Recording opened = RecordingFeed::first_piece(path);
        start_scene(editor, {}, path);
        editor.set_replay(std::make_shared<Replay>(editor, std::move(opened)));
      }))
    return false;
  editor.session.origin.is_demo = is_demo_file(path);
  if (!editor.session.origin.is_demo) editor.preferences.remember_scene(path);
  editor.replay()->poll();
  editor.refresh();
  return true;
}

void refuse_overwriting_recording(const fs::path& file) {
  if (std::error_code ignored; fs::is_regular_file(file, ignored) && is_recording_file(file))
    throw Error(file, "is a recording; choose another name");
}

std::optional<Rect> opening_view(const Editor& editor) {
  if (editor.session.assets().busy()) return std::nullopt;
  const Rect extent = editor.session.evaluation().extent();
  if (editor.replay() == nullptr) return extent;
  const Tick* tick = editor.replay()->tick();
  if (tick != nullptr && tick->camera) return tick->camera;
  return extent.empty() ? std::nullopt : std::optional(extent);  // A game may start with no sprites.
}

void go_to_typed_tick(Editor& editor, std::string_view typed) {
  Replay& replay = *editor.replay();
  if (replay.tick() == nullptr) return;
  const auto parts = split(typed, ':');
  const auto run = parts.size() == 2 ? parse_number(parts[0]) : replay.tick()->run->number;
  const auto number = parse_number(parts.back());
  if (!run || !number || parts.size() > 2) {
    editor.prompts.status =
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
  editor.prompts.status =
      recording.name_of(index) == wanted
          ? ""
          : fmt::format("There is no tick {}{}", trimmed(typed), replay.feed().indexing() ? " so far" : "");
  replay.seek(index);
}

void go_to_hit(Editor& editor, int direction) {
  Replay& replay = *editor.replay();
  const std::optional<GameId> subject = replay.subject();
  const auto index = replay.recording().next_hit(replay.index(), direction, subject);
  if (!index) {
    editor.prompts.status = fmt::format("The game claims no {} hit{}", direction > 0 ? "later" : "earlier",
                                        subject ? fmt::format(" of sprite #{}", *subject) : "");
    return;
  }
  replay.seek(*index);
  const Evaluation& evaluation = editor.session.evaluation();
  for (const GameClaim& claim : replay.tick()->claims) {
    const bool second = subject == claim.b.id;
    const SpriteId one = sprite_id_of(second ? claim.b.id : claim.a.id);
    const SpriteId other = sprite_id_of(second ? claim.a.id : claim.b.id);
    if (!claim.hit || (subject && !second && subject != claim.a.id)) continue;
    if (!evaluation.has(one) || !evaluation.has(other)) continue;
    // The pair is explained, but the selection stays, so that the next jump seeks the same.
    editor.selection.select_pair(evaluation, one, other);
    editor.selection.select(evaluation, subject ? SpriteIds{one} : SpriteIds{});
    const Rect box = evaluation.body(one).box;
    if (!intersects(editor.view.camera.visible(), box)) editor.view.camera.centre = centre_of(box);
    editor.prompts.status = fmt::format("{} said that {} hit {}", claim.by.empty() ? "The game" : claim.by,
                                        claim.a.label(), claim.b.label());
    return;
  }
}

void ask_to_edit_tick(Editor& editor) {
  Replay& replay = *editor.replay();
  if (replay.tick() == nullptr) return;
  replay.set_playing(false);
  const auto save_and_open = [scene = editor.session.scene(), selected = SelectedPlaces(editor),
                              inputs = scene_inputs(editor.session)](
                                 Editor& e, const std::vector<fs::path>& files, std::size_t) {
    const bool saved = e.prompts.attempt("The scene was not saved", [&] {
      refuse_overwriting_recording(files[0]);
      refuse_overwriting(files[0], inputs);
      save_tick_scene(scene, full_path(files[0]));
    });
    if (!saved || !open_scene(e, files[0])) return;
    selected.select(e);
    e.view.fit_pending = false;
    e.prompts.status = "The tick is now a scene. The recording is under File > Open Recent.";
  };
  editor.prompts.file_request = {
      "Save the Tick as a Scene, to Edit It",
      FileRequest::Kind::save,
      {{"Scene", ".json"}},
      working_folder(editor.session),
      fmt::format("{}-tick-{}.json", recording_stem(replay), replay.tick()->number),
      save_and_open};
}

void ask_to_save_range(Editor& editor) {
  const Replay& replay = *editor.replay();
  if (!replay.range) return;
  const Recording& recording = replay.recording();
  const TickRange range = *replay.range;
  const auto save_range = [recording, range](Editor& e, const std::vector<fs::path>& files, std::size_t) {
    start_export_with_progress(e.jobs, e.prompts, files[0],
                               [recording, range, file = files[0]](Progress& progress) {
                                 refuse_overwriting(file, {recording.file()});
                                 save_ticks(recording, range.first, range.last, file, progress);
                                 return std::vector<std::string>();
                               });
  };
  editor.prompts.file_request = {
      "Save the Range as a Recording",
      FileRequest::Kind::save,
      {{"Recording", ".jsonl"}},
      working_folder(editor.session),
      fmt::format("{}-{}-{}.hitlens.jsonl", recording_stem(replay), recording.name_of(range.first).number,
                  recording.name_of(range.last).number),
      save_range};
}

}  // namespace hitlens::app
