#include "editor/replay/replay.hpp"

#include "base/rects.hpp"
#include "editor/replay/recording_feed.hpp"

namespace hitlens::app {
namespace {

void extend_trail(std::deque<TrailStep>& trail, const Tick& tick) {
  if (trail.size() == Replay::trail_length) trail.pop_front();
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

Replay::Replay(Editor& editor, Recording opened)
    : editor_(editor),
      feed_(std::make_unique<RecordingFeed>(editor.jobs, std::move(opened))),
      staged_revision_(editor.session.document.revision()) {}

Replay::~Replay() = default;

const Recording& Replay::recording() const { return feed_->recording(); }
const RecordingAudit& Replay::audit() const { return feed_->audit(); }
std::uint64_t Replay::audit_revision() const { return feed_->audit_revision(); }
bool Replay::audit_complete() const { return feed_->complete(); }
bool Replay::moving() const { return playing_ || feed_->growing(); }
bool Replay::held() const { return editor_.tools.pressed() || editor_.prompts.waiting_for_user(); }

void Replay::read(std::size_t index) {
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

bool Replay::show(std::size_t index, std::optional<std::size_t> finding) {
  if (const auto failure = failure_of([&] { read(index); })) {
    editor_.prompts.status = "That tick cannot be shown. " + failure->text();
    playing_ = at_end_ = false;
    return false;
  }
  current_finding_ = finding;
  at_end_ = !finding && index + 1 == recording().tick_count();
  find_tick_findings();
  stage();
  move_view();
  return true;
}

// Art that arrived a frame late would flicker as a placeholder. A file may be huge, so it is waited for only
// during play.
void Replay::load_art(const Scene& scene) {
  constexpr std::int64_t most_pixels = 16 << 20;
  constexpr std::int64_t overhead = 16 << 10;  // So that at most about a thousand small pictures stay.
  AssetCache& assets = editor_.session.assets();
  if (loaded_pixels_ > most_pixels) {
    assets.drop_unused_embedded();
    loaded_pixels_ = 0;
  }
  for (const Sprite& sprite : scene.sprites) {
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

void Replay::stage() {
  Session& session = editor_.session;
  Selection& selection = editor_.selection;
  const auto pair =
      current_finding_ ? std::optional(pair_of(audit().findings[*current_finding_])) : std::nullopt;
  Scene scene = tick_ ? scene_of_tick(*tick_, pair) : Scene();
  load_art(scene);
  if (selection.ids() != left_selection_) wanted_selection_ = selection.ids();
  editor_.tools.cancel();
  session.document.reset(std::move(scene));
  staged_revision_ = session.document.revision();
  editor_.refresh();
  editor_.timeline.stop();
  if (selection.ids().size() < wanted_selection_.size())
    selection.select(session.evaluation(), wanted_selection_);
  left_selection_ = selection.ids();
}

void Replay::refuse_edits() {
  if (editor_.session.document.revision() == staged_revision_) return;
  stage();
  wanted_selection_ = left_selection_;  // The edit may have selected sprites of its own making.
  editor_.prompts.status = "A recording cannot be changed. Press E to edit this tick as a scene.";
}

std::optional<GameId> Replay::subject() const {
  const SpriteIds& selected = editor_.selection.ids();
  const SpriteIds& ids = selected == left_selection_ ? wanted_selection_ : selected;
  return ids.empty() ? std::nullopt : std::optional(game_id_of(ids[0]));
}

void Replay::follow(Follow what) {
  follow_ = what;
  if (what == Follow::camera && tick_ && tick_->camera) editor_.view.camera.fit(*tick_->camera, 0);
  move_view();
}

void Replay::move_view() {
  Camera& camera = editor_.view.camera;
  if (follow_ == Follow::camera && tick_ && tick_->camera) camera.centre = centre_of(*tick_->camera);
  const auto sprite = follow_ == Follow::sprite ? subject() : std::nullopt;
  const Evaluation& evaluation = editor_.session.evaluation();
  if (sprite && evaluation.has(sprite_id_of(*sprite)))
    camera.centre = centre_of(evaluation.body(sprite_id_of(*sprite)).box);
}

void Replay::seek(std::size_t index) {
  playing_ = false;
  const std::size_t count = recording().tick_count();
  if (count > 0) show(std::min(index, count - 1));
}

void Replay::set_playing(bool playing) {
  if (playing && index_ + 1 == recording().tick_count() && !feed_->indexing() && !feed_->growing()) seek(0);
  playing_ = playing && tick_;
  seconds_ahead_ = 0;
  if (!playing) at_end_ = false;
}

void Replay::advance(double seconds) {
  // Each frame, so that live play looks smooth. If the file was replaced, the shown tick must go at once.
  if (feed_->growing() && feed_->watch()) poll();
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
  if (!feed_->indexing() && !feed_->growing()) playing_ = false;
}

void Replay::start_over() {
  reader_.reset();
  tick_.reset();
  index_ = 0;
  trail_.clear();
  current_finding_.reset();
  tick_findings_.clear();
  range.reset();
  playing_ = false;
  stage();
  editor_.prompts.status = "The recording was written anew";
}

bool Replay::poll() {
  // While the file is first read, its last known tick is not yet its end.
  const bool live = feed_->caught_up();
  const RecordingFeed::News news = feed_->poll();
  if (news.replaced) start_over();
  if (news.audit) find_tick_findings();
  const std::size_t count = recording().tick_count();
  const bool follows = live && (at_end_ || (!tick_ && !news.replaced));
  if (!tick_ && count > 0 && news.index) {
    show(follows ? count - 1 : 0);
  } else if (index_ + 1 < count && !follows) {
    at_end_ = false;
  } else if (index_ + 1 < count && at_end_ && !held()) {
    show(count - 1);
  }
  return news.index || news.audit;
}

}  // namespace hitlens::app
