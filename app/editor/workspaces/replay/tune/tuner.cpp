#include "editor/workspaces/replay/tune/tuner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "base/key.hpp"
#include "editor/stage/shape_handles.hpp"
#include "editor/workspaces/replay/tune/hitbox_drag.hpp"
#include "recording/tuning/likely_passes.hpp"
#include "recording/tuning/tuning_report.hpp"

namespace hitlens::app {
namespace {

TunedHitboxes hitboxes_of_layer(TunedHitboxes all, const std::string& layer) {
  std::erase_if(all, [&](const TunedHitbox& hitbox) { return hitbox.layer != layer; });
  return all;
}

}  // namespace

Tuner::Tuner(ReplayWorkspace& owner)
    : replay(owner),
      recovery_(owner.editor.preferences.folder(), owner.editor.executor),
      actions_(tune_actions(*this)) {}

Tuner::~Tuner() { replay.jobs.forget(this); }

void Tuner::show(bool shows) {
  if (std::exchange(shows_, shows) == shows || !shows) return;
  replay.set_playing(false);
  if (const auto finding = replay.current_finding())
    wanted_finding_ = replay.audit().findings[*finding].in_ticks();
}

void Tuner::follow() {
  if (!shows_ || replay.mouse.pressed()) return;
  const RecordingFeed& feed = replay.feed();
  // While the game still writes, the play that was gathered first stays.
  if (!feed.indexing() && !(play_key_ && feed.growing()))
    play_key_ = key_of(replay.settings_revision(), feed.times_begun(), feed.recording().tick_count());
  if (!play_key_) return;
  const auto answer = replay.analyses.ask({"Gathering the encounters"}, *play_key_, [&] {
    return Plan{false, [recording = feed.recording(), options = replay.audit_options()](Progress& progress) {
                  return GatheredPlay(recording, options, progress);
                }};
  });
  gathering_ = answer;
  if (!answer) return;
  if (answer.value != gathered_) take_play(answer.value);
  go_to_wanted_finding();
}

void Tuner::take_play(std::shared_ptr<const GatheredPlay> gathered) {
  const auto name_of_target = [](const GatheredPlay& in, const TuneTarget& of) {
    return std::pair(in.play.layers[of.layer].name, in.play.arts[of.arts[0]].name);
  };
  const auto chosen = is_ready() ? std::optional(name_of_target(*gathered_, target())) : std::nullopt;
  gathered_ = std::move(gathered);
  const std::vector<TuneTarget>& targets = gathered_->targets;
  const auto same = std::ranges::find_if(
      targets, [&](const TuneTarget& one) { return name_of_target(*gathered_, one) == chosen; });
  encounter_.reset();
  ways_.clear();
  verdicts_.clear();
  set_hitboxes(hitboxes_);
  if (is_ready()) choose_target(same != targets.end() ? static_cast<std::size_t>(same - targets.begin()) : 0);
}

void Tuner::go_to_wanted_finding() {
  const std::optional<TickPlace> place = std::exchange(wanted_finding_, std::nullopt);
  if (!place || !is_ready()) return;
  if (const auto found = gathered_->encounter_at(*place)) return show_encounter(*found);
  replay.prompts.status =
      "No hitbox is tuned for that finding: it is about a level, or its role is not hurts or rewards";
}

const Pose& Tuner::pose() const { return gathered_->play.pose_of(gathered_->play.arts[target().arts[0]]); }

void Tuner::choose_target(std::size_t index) {
  target_ = index;
  const std::vector<PlayedEncounter>& all = gathered_->play.encounters;
  const auto has_target = [&](std::size_t one) {
    return std::ranges::count(gathered_->targets_in(all[one]), index) > 0;
  };
  if (encounter_ && has_target(*encounter_)) return;
  const auto listed = std::ranges::find_if(tried_.listed, has_target);
  encounter_ = listed != tried_.listed.end() ? std::optional<std::size_t>(*listed) : std::nullopt;
  // With no fault and no change, a hit shows most, and then a graze.
  for (std::size_t i = 0; listed == tried_.listed.end() && i < all.size(); ++i) {
    if (has_target(i) && (!encounter_ || all[i].recorded > all[*encounter_].recorded)) encounter_ = i;
  }
  show_ways();
}

void Tuner::show_encounter(std::size_t encounter) {
  encounter_ = encounter;
  const auto sides = gathered_->targets_in(gathered_->play.encounters.at(encounter));
  const std::size_t worse = std::min(sides[0], sides[1]);
  if (std::ranges::count(sides, target_) == 0 && worse < gathered_->targets.size()) target_ = worse;
  show_ways();
}

void Tuner::show_ways() {
  if (encounter_) ways_.show(gathered_->play, hitboxes_, tried_.of(gathered_->play, *encounter_));
}

std::optional<std::size_t> Tuner::listed_place() const {
  const auto found = encounter_ ? std::ranges::find(tried_.listed, *encounter_) : tried_.listed.end();
  return found != tried_.listed.end() ? std::optional(static_cast<std::size_t>(found - tried_.listed.begin()))
                                      : std::nullopt;
}

std::optional<std::size_t> Tuner::next_encounter(int direction) const {
  const std::optional<std::size_t> place = listed_place();
  const std::ptrdiff_t next = place ? static_cast<std::ptrdiff_t>(*place) + direction : 0;
  if (next < 0 || next >= std::ssize(tried_.listed)) return std::nullopt;
  return tried_.listed[static_cast<std::size_t>(next)];
}

const Shapes* Tuner::tuned_shapes(const TuneTarget& of) const {
  return gathered_->play.tuned_shapes(hitboxes_, gathered_->play.arts[of.arts[0]]);
}

Shapes Tuner::edited_shapes() const {
  if (const Shapes* tuned = tuned_shapes(target())) return *tuned;
  Shapes own = gathered_->play.game_shapes(pose());
  if (own.empty()) own.push_back(Shape::of(pose().upright->tight));
  return own;
}

std::string Tuner::layer_remark() const {
  const PlayLayer& layer = gathered_->play.layers[target().layer];
  const auto verdict = verdicts_.find(layer.name);
  if (verdict != verdicts_.end() && verdict->second.second == hitboxes_of_layer(hitboxes_, layer.name))
    return verdict->second.first;
  if (layer.encounters >= fewest_encounters) return "";
  return fmt::format(
      "{} has too few encounters: {} of the {} that it takes. So the counts say little, and Propose goes by "
      "the art alone. "
      "Record more play.",
      layer.name, layer.encounters, fewest_encounters);
}

std::string Tuner::sentence() const {
  return hitboxes_.empty() ? "" : "This " + trial_text(tried_.trial) + ".";
}

void Tuner::set_hitboxes(TunedHitboxes hitboxes) {
  hitboxes_ = std::move(hitboxes);
  ++revision_;
  if (!gathered_) return;
  tried_ = TriedEncounters(*gathered_, hitboxes_);
  lines_ = paste_lines(gathered_->play, hitboxes_);
  show_ways();
}

TunedHitboxes Tuner::with_target_shapes(const Shapes& shapes) const {
  TunedHitboxes changed = hitboxes_;
  set_group_shapes(changed, gathered_->play, target().arts, shapes);
  return changed;
}

std::optional<Gesture> Tuner::gesture_at(Vec2 in_frame) {
  if (!is_ready()) return std::nullopt;
  const HitboxDrag drag = hitbox_drag_at(edited_shapes(), in_frame, replay.view.handle_reach / camera.zoom);
  if (!drag) return std::nullopt;
  const auto move = [this, drag, in_frame, last = Vec2{}](Vec2 to, Modifiers keys) mutable {
    const Vec2 by = snapped_in_frame(to - in_frame, keys.alt);
    if (std::exchange(last, by) != by) set_hitboxes(by == Vec2{} ? committed_ : with_target_shapes(drag(by)));
  };
  // It moves by whole pixels, which takes up a click's wobble.
  return Gesture{.label = "Reshape Hitbox", .drag = move, .dead_zone = 0};
}

void Tuner::commit(const std::string& label) {
  if (hitboxes_ == committed_) return;
  const auto cross = [this, before = std::exchange(committed_, hitboxes_), after = hitboxes_](bool forward) {
    committed_ = forward ? after : before;
    set_hitboxes(committed_);
    shows_ = true;  // Or nothing would show what was undone.
  };
  replay.add_undo_step(label, cross);
}

void Tuner::drop_edits() {
  if (hitboxes_ != committed_) set_hitboxes(committed_);
}

void Tuner::replace_hitboxes(TunedHitboxes hitboxes, const std::string& label) {
  set_hitboxes(std::move(hitboxes));
  commit(label);
}

void Tuner::open(const fs::path& file) {
  ParseContext context{file};
  const TunedHitboxes read = read_tuning_file(context);
  require_known_names(read, gathered_->play, file);
  replace_hitboxes(kept_ = read, "Open Tuning");
  if (!context.warnings.empty()) replay.prompts.tell("The tuning was opened with warnings", context.warnings);
}

void Tuner::nudge(Point by) {
  Shapes shapes = edited_shapes();
  for (Shape& shape : shapes) move_within_limits(shape, vec_of(by));
  replace_hitboxes(with_target_shapes(shapes), "Move Hitbox");
}

void Tuner::restore_game_shapes() {
  // The entries of a target are those that take any shapes that it is given.
  TunedHitboxes rest = with_target_shapes({});
  const std::string& layer = gathered_->play.layers[target().layer].name;
  std::erase_if(rest,
                [&](const TunedHitbox& hitbox) { return hitbox.layer == layer && hitbox.shapes.empty(); });
  replace_hitboxes(std::move(rest), "Restore the Game's Shape");
}

void Tuner::propose(bool only_this_layer) {
  ProposalOptions options{fit};
  if (only_this_layer) options.only = {gathered_->play.layers[target().layer].name};
  const auto finish = [this, of = gathered_](Outcome<Proposal>& outcome) {
    if (const auto* failure = std::get_if<Failure>(&outcome))
      replay.prompts.tell("No hitboxes were proposed", printable(failure->diagnostic));
    if (auto* proposal = std::get_if<Proposal>(&outcome))
      replay.jobs.edit_when_ready([this, of, done = std::move(*proposal)] { take_proposal(of, done); });
  };
  replay.jobs.forget(this);
  replay.jobs.start(
      Lane::analysis, "Proposing hitboxes",
      [of = gathered_, options](Progress& progress) { return app::propose(of->play, options, progress); },
      finish, this);
}

void Tuner::take_proposal(const std::shared_ptr<const GatheredPlay>& of, const Proposal& proposal) {
  TunedHitboxes merged = hitboxes_;
  for (const LayerVerdict& verdict : proposal.layers) {
    const std::string& layer = of->play.layers[verdict.layer].name;
    std::erase_if(merged, [&](const TunedHitbox& hitbox) { return hitbox.layer == layer; });
    verdicts_[layer] = {layer + " " + verdict_text(of->play, proposal, verdict),
                        hitboxes_of_layer(proposal.hitboxes, layer)};
  }
  std::ranges::copy(proposal.hitboxes, std::back_inserter(merged));
  replace_hitboxes(std::move(merged), "Propose");
  replay.prompts.status = proposal.hitboxes.empty() ? proposal_text(proposal) : "Proposed new hitboxes";
}

std::optional<Diagnostic> Tuner::keep_unsaved_work() {
  if (!unsaved()) {
    recovery_.forget();
    return std::nullopt;
  }
  return recovery_.keep(revision_, [&] {
    Json document{{"format", tuning_format}, {"version", 1}, {"hitboxes", Json::array()}};
    for (const TunedHitbox& hitbox : hitboxes_) document["hitboxes"].push_back(json_of(hitbox));
    return UnsavedWork{
        .file = replay.file(), .version = stamp_of(replay.file()), .tuning = compact_json(document)};
  });
}

void Tuner::recover(const UnsavedWork& work, const std::shared_ptr<RecoverySlot>& slot) {
  ParseContext context{slot->file()};
  replace_hitboxes(read_tuning(parse_json(work.tuning, context), context), "Recover");
  recovery_.adopt(slot);
  show(true);
}

}  // namespace hitlens::app
