#include "editor/workspaces/replay/replay_workspace.hpp"

#include <algorithm>
#include <utility>

#include "base/rects.hpp"
#include "editor/workspaces/replay/recording_findings.hpp"

namespace hitlens::app {
namespace {

void extend_trail(std::deque<TrailStep>& trail, const Tick& tick) {
  if (trail.size() == ReplayWorkspace::trail_length) trail.pop_front();
  TrailStep& step = trail.emplace_back(TrailStep{tick.number});
  step.positions.reserve(tick.sprites.size());
  for (const RecordedSprite& sprite : tick.sprites) step.positions.emplace_back(sprite.id, sprite.position);
  std::ranges::sort(step.positions, {}, &std::pair<GameId, Vec2>::first);
}

/// The game's time from one tick to the next in the file. A long silence is cut short.
double seconds_between(TickName from, TickName to, double hz) {
  constexpr double longest = 1;
  const double ticks =
      from.run == to.run ? static_cast<double>(to.number) - static_cast<double>(from.number) : 1;
  return std::min(ticks / hz, longest);
}

}  // namespace

ReplayWorkspace::ReplayWorkspace(Editor& owner, const fs::path& recording_file)
    : Workspace(owner),
      file_(recording_file),
      feed_(jobs, recording_file, audit_options()),
      fed_settings_(settings_revision()),
      actions_(replay_actions(*this)) {
  ReplayWorkspace::take_results();
}

RecordingAuditOptions ReplayWorkspace::audit_options() const {
  // By the file's path, since this is also called while the workspace is being made.
  const Project* own = editor.projects.in_folder(file_.parent_path());
  return {.rules = own != nullptr ? own->rules.overridden_by(rule_switches()) : rule_switches(),
          .art = editor.projects.finder().art_settings_in(file_)};
}

Panes ReplayWorkspace::panes() const {
  return {.toolbar = Pane::replay_toolbar,
          .middle = Pane::replay_canvas,
          .under_middle = Pane::replay_bar,
          .left{Pane::replay_sprites},
          .right{Pane::pair, Pane::replay_sprite},
          .tabs{Pane::findings, Pane::pairs, Pane::engines}};
}

std::optional<Rect> ReplayWorkspace::opening_view() const {
  if (stage.assets().busy()) return std::nullopt;
  if (tick_ && tick_->camera) return tick_->camera;
  const Rect extent = stage.evaluation().extent();
  return extent.empty() ? std::nullopt : std::optional(extent);  // A game may start with no sprites.
}

std::optional<Gesture> ReplayWorkspace::gesture_at(Vec2 world, Modifiers keys) {
  return selecting_gesture(*this, world, keys, [this] {
    return Gesture{.drag = [this](Vec2, Modifiers) {
      prompts.status = "A recording cannot be changed. Press E to edit this tick as a scene.";
    }};
  });
}

void ReplayWorkspace::retry_work() {
  Workspace::retry_work();
  feed_.retry();
}

FindingList ReplayWorkspace::findings() const {
  // A live file always has a few ticks more to judge, so the stage of its audit would flicker.
  const AuditProgress reached = feed_.stopped()                        ? AuditProgress::stopped
                                : audit_complete() && !feed_.growing() ? AuditProgress::complete
                                                                       : AuditProgress::working;
  FindingList list = list_recording_audit(audit(), reached, feed_.warnings());
  list.found = feed_.folded();
  list.current = current_finding_;
  return list;
}

void ReplayWorkspace::go_to_finding(std::size_t entry) {
  if (entry < audit().findings.size()) return go_to(entry);
  const std::size_t uncovered = entry - audit().findings.size();
  if (uncovered >= audit().coverage.size()) return;
  if (const auto place = recording().index_at(first_tick(audit().coverage[uncovered]))) seek(*place);
}

std::vector<const Rule*> ReplayWorkspace::own_rules() const {
  return {recording_rules.begin(), recording_rules.end()};
}

Scene ReplayWorkspace::tick_scene() const {
  if (!tick_) return {};
  return scene_of_tick(
      *tick_, current_finding_ ? std::optional(pair_of(audit().findings[*current_finding_])) : std::nullopt);
}

bool ReplayWorkspace::held() const { return mouse.pressed() || prompts.waiting_for_user(); }

void ReplayWorkspace::read(std::size_t index) {
  if (tick_ && index == index_) return;
  // Taken out, so that a failure leaves no reader at an unknown place.
  std::optional<TickReader> reader = std::exchange(reader_, std::nullopt);
  std::size_t next = index_ + 1;
  if (!reader || index < next || index - next >= trail_length) {
    next = index - std::min(index, trail_length - 1);
    reader = recording().reader_at(next);
    trail_.clear();
  }
  for (int run = tick_ ? tick_->run->number : 0; next <= index; ++next) {
    const Tick* tick = reader->next();
    if (tick == nullptr) throw Error(recording().file(), "changed while it was read");
    if (std::exchange(run, tick->run->number) != tick->run->number) trail_.clear();
    extend_trail(trail_, *tick);
    if (next == index) tick_ = *tick;
  }
  index_ = index;
  reader_ = std::move(reader);
}

bool ReplayWorkspace::show(std::size_t index, std::optional<std::size_t> finding) {
  if (const auto failure = failure_of([&] { read(index); })) {
    prompts.status = "That tick cannot be shown. " + failure->text();
    playing_ = at_end_ = false;
    return false;
  }
  current_finding_ = finding;
  at_end_ = !finding && index + 1 == recording().tick_count();
  find_tick_findings();
  show_snapshot();
  move_view();
  return true;
}

// Art that arrived a frame late would flicker as a placeholder. A file may be huge, so it is waited for only
// during play.
void ReplayWorkspace::load_art(const Snapshot& snapshot) {
  constexpr std::int64_t most_pixels = 16 << 20;
  constexpr std::int64_t overhead = 16 << 10;  // So that at most about a thousand small pictures stay.
  AssetCache& assets = stage.assets();
  if (loaded_pixels_ > most_pixels) {
    assets.drop_unused_embedded();
    loaded_pixels_ = 0;
  }
  for (const SnapshotBody& sprite : snapshot.bodies) {
    const AssetRef& ref = sprite.appearance.asset;
    const std::uint64_t before = assets.generation();
    if (ref.embedded || playing_) assets.load_now(sprite.appearance);
    if (!ref.embedded || assets.generation() == before) continue;
    loaded_pixels_ += overhead;
    if (const auto& asset = assets.shown_by(sprite.appearance).asset) {
      for (const Frame& frame : asset->frames) loaded_pixels_ += area_of(frame.image->rect());
    }
  }
}

void ReplayWorkspace::show_snapshot() {
  Snapshot snapshot = snapshot_of(tick_scene());
  load_art(snapshot);
  if (selection.ids() != left_selection_) wanted_selection_ = selection.ids();
  mouse.cancel();
  stage.show(std::move(snapshot));
  selection.follow(stage.evaluation());
  if (selection.ids().size() < wanted_selection_.size()) select(wanted_selection_);
  left_selection_ = selection.ids();
  refresh();
}

std::optional<GameId> ReplayWorkspace::subject() const {
  const SpriteIds& selected = selection.ids();
  const SpriteIds& ids = selected == left_selection_ ? wanted_selection_ : selected;
  return ids.empty() ? std::nullopt : std::optional(game_id_of(ids[0]));
}

void ReplayWorkspace::follow(Follow what) {
  follow_ = what;
  if (what == Follow::camera && tick_ && tick_->camera) view.camera.fit(*tick_->camera, 0);
  move_view();
}

void ReplayWorkspace::move_view() {
  Camera& camera = view.camera;
  if (follow_ == Follow::camera && tick_ && tick_->camera) camera.centre = centre_of(*tick_->camera);
  const auto sprite = follow_ == Follow::sprite ? subject() : std::nullopt;
  const Evaluation& evaluation = stage.evaluation();
  if (sprite && evaluation.has(sprite_id_of(*sprite)))
    camera.centre = centre_of(evaluation.body(sprite_id_of(*sprite)).box);
}

void ReplayWorkspace::seek(std::size_t index) {
  playing_ = false;
  const std::size_t count = recording().tick_count();
  if (count > 0) show(std::min(index, count - 1));
}

void ReplayWorkspace::set_playing(bool playing) {
  if (playing && index_ + 1 == recording().tick_count() && !feed_.indexing() && !feed_.growing()) seek(0);
  playing_ = playing && tick_;
  seconds_ahead_ = 0;
  if (!playing) at_end_ = false;
}

void ReplayWorkspace::advance(double seconds) {
  // Each frame, so that live play looks smooth. If the file was replaced, the shown tick must go at once.
  if (feed_.growing() && feed_.watch()) poll();
  if (!playing_ || !tick_ || held()) return;
  seconds_ahead_ += seconds * speed;
  const std::size_t count = recording().tick_count();
  std::size_t to = index_;
  for (; to + 1 < count; ++to) {
    const double step = seconds_between(recording().name_of(to), recording().name_of(to + 1), tick_->run->hz);
    if (seconds_ahead_ < step) break;
    seconds_ahead_ -= step;
  }
  if (to != index_) show(to);
  if (to + 1 < count) return;
  seconds_ahead_ = 0;
  if (!feed_.indexing() && !feed_.growing()) playing_ = false;
}

void ReplayWorkspace::start_over() {
  reader_.reset();
  tick_.reset();
  index_ = 0;
  trail_.clear();
  current_finding_.reset();
  tick_findings_.clear();
  if (!resume_at_) range.reset();
  playing_ = false;
  show_snapshot();
  if (!resume_at_) prompts.status = "The recording was written anew";
}

bool ReplayWorkspace::take_results() {
  if (std::exchange(fed_settings_, settings_revision()) != settings_revision()) {
    resume_at_ = index_;
    feed_.read_again_with(audit_options());
  }
  // While the file is first read, its last known tick is not yet its end.
  const bool live = feed_.caught_up();
  const RecordingFeed::News news = feed_.poll();
  if (news.replaced) start_over();
  if (news.audit) find_tick_findings();
  const std::size_t count = recording().tick_count();
  const bool keeps_up = live && (at_end_ || (!tick_ && !news.replaced));
  if (resume_at_) {
    if (count > *resume_at_ || !feed_.indexing()) seek(*std::exchange(resume_at_, std::nullopt));
  } else if (!tick_ && count > 0 && news.index) {
    show(keeps_up ? count - 1 : 0);
  } else if (index_ + 1 < count && !keeps_up) {
    at_end_ = false;
  } else if (index_ + 1 < count && at_end_ && !held()) {
    show(count - 1);
  }
  return news.index || news.audit;
}

namespace {

/// The two sprites with their paths, but no more of a large one than is near the spot.
Rect place_of_finding(const Body& a, const Body& b, Rect spot) {
  constexpr int near = 128;
  const Rect both = united(united(a.box, a.box.moved(a.move)), united(b.box, b.box.moved(b.move)));
  const Rect part = intersection(both, inflated(spot, near));
  return spot.empty() || part.empty() ? both : part;
}

}  // namespace

void ReplayWorkspace::find_tick_findings() {
  tick_findings_.clear();
  if (!tick_) return;
  const TickName now{tick_->run->number, tick_->number};
  const Findings& found = audit().findings;
  for (std::size_t i = 0; i < found.size() && first_tick(found[i]) <= now; ++i) {
    if (first_tick(found[i]).run == now.run && found[i].in_ticks().last >= now.number)
      tick_findings_.push_back(i);
  }
}

std::optional<std::size_t> ReplayWorkspace::next_finding(int direction) const {
  if (!tick_) return std::nullopt;
  const Findings& found = audit().findings;
  // With none staged, those that start at the shown tick are still ahead.
  const auto ahead =
      std::ranges::lower_bound(found, TickName{tick_->run->number, tick_->number}, {}, first_tick);
  const std::size_t here = current_finding_.value_or(static_cast<std::size_t>(ahead - found.begin()));
  if (direction < 0) return here > 0 ? std::optional(here - 1) : std::nullopt;
  const std::size_t next = current_finding_ ? here + 1 : here;
  return next < found.size() ? std::optional(next) : std::nullopt;
}

void ReplayWorkspace::go_to(std::size_t finding) {
  if (finding >= audit().findings.size()) return;
  const Finding& found = audit().findings[finding];
  const auto index = recording().index_at(first_tick(found));
  playing_ = false;
  if (!index || !show(*index, finding)) return;
  const Evaluation& evaluation = stage.evaluation();
  const SpriteId a = sprite_id_of(pair_of(found).a.id);
  const SpriteId b = sprite_id_of(pair_of(found).b.id);
  if (!evaluation.has(a) || !evaluation.has(b)) return;
  // Art from a file may still be loading, and the view needs its size.
  for (const SpriteId sprite : {a, b}) stage.assets().load_now(stage.body(sprite).raster->source.appearance);
  refresh();
  selection.select(evaluation, {a, b});
  constexpr double closest = 12;  // Any closer, and nothing around a small pair would show.
  Camera& camera = view.camera;
  camera.fit(place_of_finding(evaluation.body(a), evaluation.body(b), found.at), 5 * view.handle_reach);
  camera.zoom = std::min(camera.zoom, closest);
  view.fit_pending = false;
  refresh();
}

}  // namespace hitlens::app
