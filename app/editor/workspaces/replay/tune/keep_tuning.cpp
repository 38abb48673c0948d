// Keep: saves the tuned hitboxes, and pins a moment that they change as a check.

#include <fmt/core.h>

#include <algorithm>
#include <ostream>

#include "editor/exports.hpp"
#include "editor/workspaces/replay/replay_commands.hpp"
#include "editor/workspaces/replay/tune/pinned_moment.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"
#include "recording/tuning/tuning_report.hpp"

namespace hitlens::app {
namespace {

constexpr const char* not_kept_title = "The hitboxes were not kept";

std::string kept_file_name(const fs::path& file) { return printable(file.filename().string()); }

std::string pinned_check_text(const PinnedMoment& pinned, const fs::path& file) {
  return fmt::format(
      "{} pins tick {}: {} must {} {}. It passes with the new shapes, and fails with the game's. Its "
      "pictures and both "
      "shapes are in a folder beside it.\n    hitlens check {}",
      kept_file_name(file), pinned.tick.number, printable(pinned.scene.sprites[0].name),
      pinned.expects_hit ? "hit" : "miss", printable(pinned.scene.sprites[1].name), kept_file_name(file));
}

}  // namespace

/// As it was when Keep was pressed.
struct Tuner::KeptWork {
  std::shared_ptr<const GatheredPlay> gathered;
  Proposal tuned;
  std::optional<PinnedMoment> pinned;
};

bool Tuner::is_free_to_write(const fs::path& file) const {
  std::error_code unknown;  // What cannot be looked at is asked about.
  if (file.empty() || fs::symlink_status(file, unknown).type() == fs::file_type::not_found) return true;
  const auto own = written_.find(file);
  return own != written_.end() && own->second == stamp_of(file);
}

void Tuner::keep(const Continuation& then) {
  Prompts& prompts = replay.prompts;
  if (!gathered_) {
    show(true);
    return prompts.tell(not_kept_title,
                        "The recording's encounters must be gathered first. Try again once they show.");
  }
  const auto work =
      std::make_shared<KeptWork>(KeptWork{gathered_, {.hitboxes = hitboxes_, .trial = tried_.trial}});
  if (!prompts.attempt(not_kept_title, [&] {
        work->pinned = pinned_moment(gathered_->play, hitboxes_, tried_.trial, encounter_);
      }))
    return;
  const auto files_numbered = [&](int number) {
    const std::string start = (replay.working_folder() / recording_stem(replay)).string();
    const std::string end = number > 1 ? fmt::format("-{}.json", number) : ".json";
    return KeptFiles{start + "-tuning" + end,
                     work->pinned ? fmt::format("{}-check-{}{}", start, work->pinned->tick.number, end) : ""};
  };
  const auto are_free = [&](const KeptFiles& files) {
    return is_free_to_write(files.tuning) && is_free_to_write(files.check);
  };
  const auto writing = [this, work, then](const KeptFiles& files) -> Continuation {
    return [this, work, then, files] { write_kept(*work, files, then); };
  };
  const KeptFiles first = files_numbered(1);
  constexpr int most_numbers = 1000;  // In a folder that cannot be read, no name is known to be free.
  int number = 1;
  while (number < most_numbers && !are_free(files_numbered(number))) ++number;
  const KeptFiles spare = files_numbered(number);
  // Once the user has chosen other names, those stay.
  if (number == 1 || written_.contains(spare.tuning)) return writing(spare)();
  std::string taken;
  for (const fs::path& file : {first.tuning, first.check}) {
    if (!is_free_to_write(file)) taken += printable(file.string()) + " is already there.\n";
  }
  prompts.questions.push_back(
      {"Replace the earlier files?",
       taken + "\nKeep Both writes " + kept_file_name(spare.tuning) + " instead.",
       {{"Keep Both", writing(spare)}, {"Replace", writing(first)}, {"Cancel", nullptr}}});
}

void Tuner::write_kept(const KeptWork& work, const KeptFiles& files, const Continuation& then) {
  Prompts& prompts = replay.prompts;
  const auto write = [&](const fs::path& file, const std::function<void()>& save) {
    check_scene_target(replay, file);
    save();
    written_[file] = stamp_of(file);
  };
  const auto save_tuning = [&] {
    write_file(files.tuning, [&](std::ostream& out) {
      write_tuning_json(out, work.gathered->play, work.tuned, SharedPaths({replay.file().string()}));
    });
  };
  if (!prompts.attempt(not_kept_title, [&] { write(files.tuning, save_tuning); })) return;
  kept_ = work.tuned.hitboxes;
  recovery_.forget();
  prompts.status = "Kept the hitboxes in " + files.tuning.string();
  const auto save_check = [&] { save_tick_scene(work.pinned->scene, files.check); };
  if (work.pinned &&
      !prompts.attempt("The hitboxes were kept in " + kept_file_name(files.tuning) + ", but no check was",
                       [&] { write(files.check, save_check); }))
    return;
  prompts.questions.push_back(
      {"Kept",
       fmt::format("In {}:\n\n{} has the hitboxes.\n    hitlens audit {} --try {}\n\n{}",
                   printable(files.tuning.parent_path().string()), kept_file_name(files.tuning),
                   printable(relative_name(replay.file(), files.tuning.parent_path())),
                   kept_file_name(files.tuning),
                   work.pinned ? pinned_check_text(*work.pinned, files.check)
                               : "No check was pinned, since these shapes mend no recorded moment."),
       {{"OK", then}}});
}

}  // namespace hitlens::app
