#include "editor/workspaces/replay/replay_workspace.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <tuple>
#include <utility>

#include "base/rects.hpp"
#include "editor/workspaces/replay/recording_findings.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"
#include "recording/tested_tick.hpp"

namespace hitlens::app {
namespace {

/// As large as fits. Whole zooms keep pixel art even, so one is taken if it gives up little.
double zoom_of_game_view(Rect game, Vec2 room) {
  constexpr double margin = 2;  // For the frame around it.
  constexpr double least_share = 0.8;
  const double fits = std::clamp(std::min((room.x - 2 * margin) / game.w, (room.y - 2 * margin) / game.h),
                                 Camera::min_zoom, Camera::max_zoom);
  return std::floor(fits) >= least_share * fits ? std::floor(fits) : fits;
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
      fed_art_(owner.projects.art_revision()),
      tuner_(std::make_unique<Tuner>(*this)),
      actions_(replay_actions(*this)) {
  selection.always_has_pair = false;  // Its labels and guides would lie over the game, unasked.
  ReplayWorkspace::take_results();
}

ReplayWorkspace::~ReplayWorkspace() = default;

RecordingAuditOptions ReplayWorkspace::audit_options() const {
  // By the file's path, since this is also called while the workspace is being made.
  const Project* own = editor.projects.in_folder(file_.parent_path());
  return {.rules = own != nullptr ? own->rules.overridden_by(rule_switches()) : rule_switches(),
          .roles = own != nullptr ? own->contacts : RoleEntries(),
          .art = editor.projects.finder().art_settings_in(file_)};
}

std::optional<Rect> ReplayWorkspace::opening_view() const {
  if (stage.assets().busy()) return std::nullopt;
  if (tick_ && tick_->camera) return tick_->camera;
  const Rect extent = stage.evaluation().extent();
  return extent.empty() ? std::nullopt : std::optional(extent);  // A game may start with no sprites.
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
  if (feed_.is_outdated() && !feed_.stopped()) list.summary = "Auditing again with the new settings...";
  // Until the end, a later tick may still have the name.
  if (reached == AuditProgress::complete)
    std::ranges::copy(feed_.unmatched_roles(), std::back_inserter(list.problems));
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

std::optional<PairAsTested> ReplayWorkspace::staged_pair() const {
  if (!current_finding_) return std::nullopt;
  const Finding& found = audit().findings[*current_finding_];
  const PairAsTested& pair = pair_of(found);
  // Only a miss has moves that were made. An early hit's are where the two might have gone.
  return is_about_a_miss(found.rule) ? pair : PairAsTested{pair.a, pair.b};
}

const RecordedSprite& ReplayWorkspace::staged_sprite(SpriteId sprite) const {
  const GameId wanted = game_id_of(sprite);
  if (current_finding_) {
    const PairAsTested& two = pair_of(audit().findings[*current_finding_]);
    if (wanted == two.a.id || wanted == two.b.id) return wanted == two.a.id ? two.a : two.b;
  }
  const std::vector<RecordedSprite>& sprites = tick_.value().sprites;
  const auto found = std::ranges::find(sprites, wanted, &RecordedSprite::id);
  require(found != sprites.end(), "the sprite is on the stage");
  return *found;
}

Scene ReplayWorkspace::tick_scene() const {
  if (!tick_) return {};
  if (const std::optional<PairAsTested> pair = staged_pair()) return scene_of_tick(*tick_, pair);
  AssetCache assets;  // The editor's own may not have the art of a sprite that only a claim shows.
  return scene_of_tested_tick(tick_as_tested(*tick_, nullptr), assets);
}

bool ReplayWorkspace::held() const { return mouse.pressed() || prompts.waiting_for_user(); }

void ReplayWorkspace::read(std::size_t index) {
  if (tick_ && reader_ && index == index_) return;
  trailed_.reset();
  // Taken out, so that a failure leaves no reader at an unknown place.
  std::optional<TickReader> reader = std::exchange(reader_, std::nullopt);
  std::size_t next = index_ + 1;
  if (!reader || index < next || index - next >= trail_length_) {
    next = index - std::min(index, trail_length_ - 1);
    reader = recording().reader_at(next);
    trail_.clear();
  }
  for (int run = tick_ ? tick_->run->number : 0; next <= index; ++next) {
    const Tick* tick = reader->next();
    if (tick == nullptr) throw Error(recording().file(), "changed while it was read");
    if (std::exchange(run, tick->run->number) != tick->run->number) trail_.clear();
    if (trail_.size() == trail_length_) trail_.pop_front();
    trail_.emplace_back(*tick);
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
  staged_place_ = finding ? std::optional(audit().findings[*finding].in_ticks()) : std::nullopt;
  at_end_ = !finding && index + 1 == recording().tick_count();
  find_tick_findings();
  show_snapshot();
  follow_sprite();
  return true;
}

void ReplayWorkspace::load_art_now(const Appearance& appearance) {
  constexpr std::int64_t overhead = 64 << 10;  // So that at most about a thousand small pictures stay.
  AssetCache& assets = stage.assets();
  const std::uint64_t before = assets.generation();
  assets.load_now(appearance);
  if (!appearance.asset.embedded || assets.generation() == before) return;
  loaded_bytes_ += overhead;
  const CachedAsset& loaded = assets.shown_by(appearance);
  if (loaded.level_file) loaded_bytes_ += bytes_held_by(*loaded.level_file->levels[0]);
  if (!loaded.asset) return;
  for (const Frame& frame : loaded.asset->frames) loaded_bytes_ += 4 * area_of(frame.image->rect());
}

// Art that arrived a frame late would flicker as a placeholder. A file may be huge, so it is waited for only
// during play.
void ReplayWorkspace::load_art(const Snapshot& snapshot) {
  constexpr std::int64_t most_bytes = 64 << 20;
  if (loaded_bytes_ > most_bytes) {
    stage.assets().drop_unused_embedded();
    loaded_bytes_ = 0;
  }
  for (const SnapshotBody& sprite : snapshot.bodies) {
    if (sprite.appearance.asset.embedded || playing_) load_art_now(sprite.appearance);
  }
}

void ReplayWorkspace::show_snapshot() {
  staged_rules_ = feed_.tested_layers().rules().size();
  Snapshot snapshot =
      tick_ ? snapshot_of_tick(*tick_, staged_pair(), feed_.tested_layers(), untested_is_backdrop_)
            : Snapshot{};
  load_art(snapshot);
  if (selection.ids() != left_selection_) wanted_selection_ = selection.ids();
  if (!tuner_->shows()) mouse.cancel();
  stage.show(std::move(snapshot));
  selection.follow(stage.evaluation());
  if (selection.ids().size() < wanted_selection_.size()) select(wanted_selection_);
  left_selection_ = selection.ids();
  refresh();
}

void ReplayWorkspace::set_untested_is_backdrop(bool is_backdrop) {
  untested_is_backdrop_ = is_backdrop;
  show_snapshot();
}

const SpriteIds& ReplayWorkspace::subjects() const {
  return selection.ids() == left_selection_ ? wanted_selection_ : selection.ids();
}

std::optional<GameId> ReplayWorkspace::subject() const {
  const SpriteIds& ids = subjects();
  if (ids.empty()) return std::nullopt;
  const SpriteIds& levels = stage.evaluation().levels;
  const auto sprite =
      std::ranges::find_if(ids, [&](SpriteId one) { return std::ranges::count(levels, one) == 0; });
  return game_id_of(sprite != ids.end() ? *sprite : ids[0]);
}

void ReplayWorkspace::set_trail_length(std::size_t ticks) {
  trail_length_ = ticks;
  reader_.reset();  // So that the ticks before the shown one are read again.
  if (tick_) show(index_, current_finding_);
}

void ReplayWorkspace::update_trail_hitboxes() {
  constexpr std::size_t most_sprites = 16;  // More trails would hide the art.
  const std::size_t count = shows_trails && tick_ ? std::min(subjects().size(), most_sprites) : 0;
  const SpriteIds wanted(subjects().begin(), subjects().begin() + static_cast<std::ptrdiff_t>(count));
  if (std::exchange(trailed_, wanted) == wanted) return;
  trail_hitboxes_.clear();
  const auto art_of = [this](const Appearance& appearance) -> const Asset* {
    if (appearance.tile_map) return nullptr;
    load_art_now(appearance);
    return stage.assets().shown_by(appearance).asset.get();
  };
  for (const SpriteId sprite : wanted)
    std::ranges::move(past_hitboxes(trail_, game_id_of(sprite), tick_->run->rounding, art_of),
                      std::back_inserter(trail_hitboxes_));
}

void ReplayWorkspace::follow(Follow what) {
  follow_ = what;
  game_view_.reset();
  follow_camera();
  follow_sprite();
}

void ReplayWorkspace::follow_sprite() {
  const auto sprite = follow_ == Follow::sprite ? subject() : std::nullopt;
  const Evaluation& evaluation = stage.evaluation();
  if (sprite && evaluation.has(sprite_id_of(*sprite)))
    view.camera.centre = centre_of(evaluation.body(sprite_id_of(*sprite)).box);
}

void ReplayWorkspace::follow_camera() {
  Camera& camera = view.camera;
  const std::optional<Camera> before = std::exchange(game_view_, std::nullopt);
  if (before && camera.centre != before->centre) follow_ = Follow::nothing;
  if (follow_ != Follow::camera || !tick_ || !tick_->camera) return;
  game_view_ = {centre_of(*tick_->camera), zoom_of_game_view(*tick_->camera, camera.size)};
  camera.centre = game_view_->centre;
  if (!before || camera.zoom == before->zoom) camera.zoom = game_view_->zoom;
  view.fit_pending = false;
}

void ReplayWorkspace::follow_stage() {
  follow_camera();
  update_trail_hitboxes();
  tuner_->follow();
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
  trailed_.reset();
  current_finding_.reset();
  staged_place_.reset();
  tick_findings_.clear();
  if (!resume_at_) range.reset();
  playing_ = false;
  show_snapshot();
  if (!resume_at_) prompts.status = "The recording was written anew";
}

void ReplayWorkspace::cross_step(bool forward) {
  const ReplayHistory::Step step = history.take(forward);
  prompts.status = (forward ? "Redo " : "Undo ") + step.label;
  step.cross(forward);
}

void ReplayWorkspace::follow_settings() {
  if (std::exchange(fed_settings_, settings_revision()) == settings_revision()) return;
  const std::uint64_t art = editor.projects.art_revision();
  if (std::exchange(fed_art_, art) == art) return feed_.audit_again_with(audit_options());
  resume_at_ = index_;
  feed_.read_again_with(audit_options());
}

// Findings come and go with the roles, and a guess may change with each tick that is judged.
void ReplayWorkspace::follow_audit() {
  find_tick_findings();
  if (!staged_place_) return;
  const auto key = [](const TickPlace& place) { return std::tie(place.first, place.a, place.b, place.by); };
  const auto same = std::ranges::find_if(tick_findings_, [&](std::size_t index) {
    return key(audit().findings[index].in_ticks()) == key(*staged_place_);
  });
  const bool was_staged = current_finding_.has_value();
  current_finding_ = same != tick_findings_.end() ? std::optional(*same) : std::nullopt;
  if (was_staged != current_finding_.has_value()) show_snapshot();
}

bool ReplayWorkspace::take_results() {
  follow_settings();
  // While the file is first read, its last known tick is not yet its end.
  const bool live = feed_.caught_up();
  const RecordingFeed::News news = feed_.poll();
  if (news.replaced) start_over();
  if (news.audit) follow_audit();
  if (tick_ && staged_rules_ != feed_.tested_layers().rules().size() && !held()) show_snapshot();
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
  if (!are_sprites(a, b) && !spot.empty()) {
    constexpr int surroundings = 24;  // A tile or two.
    const Body& sprite = a.is_level() ? b : a;
    const Rect path = united(sprite.box, sprite.box.moved(sprite.move));
    return inflated(united(intersection(path, inflated(spot, near)), spot), surroundings);
  }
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
  if (index && show(*index, finding)) select_and_fit(pair_of(found).a.id, pair_of(found).b.id, found.at);
}

void ReplayWorkspace::go_to_pair(TickName at, GameId first, GameId second) {
  seek(recording().index_at(at).value_or(0));
  const auto about_pair = std::ranges::find_if(tick_findings_, [&](std::size_t index) {
    const TickPlace& place = audit().findings[index].in_ticks();
    return place.a == first && place.b == second && place.first == at.number;
  });
  about_pair != tick_findings_.end() ? go_to(*about_pair) : select_and_fit(first, second, {});
}

void ReplayWorkspace::select_and_fit(GameId first, GameId second, Rect spot) {
  const Evaluation& evaluation = stage.evaluation();
  const SpriteId a = sprite_id_of(first);
  const SpriteId b = sprite_id_of(second);
  if (!evaluation.has(a) || !evaluation.has(b)) return;
  // Art from a file may still be loading, and the view needs its size.
  for (const SpriteId sprite : {a, b}) stage.assets().load_now(stage.body(sprite).raster->source.appearance);
  refresh();
  selection.select(evaluation, {a, b});
  constexpr double closest = 12;  // Any closer, and nothing around a small pair would show.
  Camera& camera = view.camera;
  camera.fit(place_of_finding(evaluation.body(a), evaluation.body(b), spot), 5 * view.handle_reach);
  camera.zoom = std::min(camera.zoom, closest);
  view.fit_pending = false;
  refresh();
}

}  // namespace hitlens::app
