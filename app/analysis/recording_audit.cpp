// Works out what the game said of each pair in a tick. tick_rules.cpp says whether it was right.
#include "analysis/recording_audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <span>

#include "analysis/audit_log.hpp"
#include "analysis/complete_pairs.hpp"
#include "analysis/roles.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"
#include "base/vec.hpp"

namespace hitlens::app {
namespace {

using IdPair = std::pair<GameId, GameId>;

IdPair claimed_ids(const GameClaim* claim) { return {claim->a.id, claim->b.id}; }
std::pair<Vec2, Vec2> claimed_places(const GameClaim* claim) {
  return {claim->a.position, claim->b.position};
}

}  // namespace

struct RecordingAuditor::State {
  State(fs::path path, RecordingAuditOptions options) : file(std::move(path)), log(std::move(options)) {}

  void judge(const Tick& next) {
    if (!run || run->number != next.run->number) start_run(next.run);
    line = next.line;
    ticks_a_step = next.number - std::exchange(number, next.number);
    lost_hits_before = next.follows_lost_tick || lost_hits_now;
    lost_hits_now = next.has_nameless_claims;
    if (!next.claims.empty() || !next.unread_claims.empty() || lost_hits_now || !complete.empty())
      log.audit().has_claims = true;
    tracks.advance(next);
    log.start_tick(next);
    judge_claims(next);
    // A claim that could not be read may have been a hit.
    if (!next.unread_claims.empty()) {
      hit_now.insert(hit_now.end(), next.unread_claims.begin(), next.unread_claims.end());
      std::ranges::sort(hit_now);
    }
    if (!complete.empty() && !lost_hits_now) judge_unclaimed();
    end_tick(next);
  }

  void start_run(std::shared_ptr<const GameRun> next) {
    run = std::move(next);
    tracks.start_run(*run);
    log.start_run();
    complete = CompletePairs(*run);
    complete_layers = {};
    for (const auto& [a, b] : run->complete) {
      complete_layers.add(a);
      complete_layers.add(b);
    }
    hit_before.clear();
  }

  void end_tick(const Tick& tick) {
    std::vector<GameId> gone = tick.gone;
    std::ranges::sort(gone);
    log.end_tick(gone);
    hit_before.swap(hit_now);
    hit_now.clear();
    std::erase_if(hit_before, [&](IdPair ids) {
      return std::ranges::binary_search(gone, ids.first) || std::ranges::binary_search(gone, ids.second);
    });
    for (const std::string& warning : tracks.maker().take_warnings()) log.warn(warning);
    for (fs::path& path : tracks.maker().take_files()) log.audit().art_files.insert(std::move(path));
  }

  void warn_at_line(const std::string& cause) {
    log.warn(cause, fmt::format("{}: line {}: ", file.string(), line));
  }

  bool has_pixels(Stance& stance) {
    const std::string& error = tracks.pixels_of(stance).error();
    if (error.empty()) return true;
    log.warn(fmt::format("and any sprite that shows the art {} in the same way are not judged: {}",
                         in_quotes(stance.sprite.costume->art), error),
             fmt::format("{}: line {}: {} ", file.string(), line, stance.sprite.label()));
    return false;
  }

  /// `from` is dropped when no sweep may start there.
  TestedSide side_of(const Stance& now, std::optional<Stance>& from) {
    if (!from) return {&now};
    const Vec2 step = now.sprite.position - from->sprite.position;
    const bool sweeps = dot(step, step) <= run->max_step * run->max_step &&
                        (!from->sprite.costume->hidden || now.sprite.costume->hidden) && has_pixels(*from);
    return {&now, sweeps ? &*from : nullptr};
  }

  /// Where a sprite was a tick before the game tested it.
  std::optional<Stance> origin_of(const RecordedSprite& tested) {
    const SpriteTrack* const track = tracks.find(tested.id);
    if (track == nullptr || !track->before) return std::nullopt;
    const RecordedSprite& before = track->before->sprite;
    // A game that tests first and moves afterwards tests each sprite where the previous tick left it.
    if (track->two_before && tested.position == before.position &&
        tested.position != track->now.sprite.position)
      return tracks.stance_of({tested.id, *track->two_before, before.costume});
    if (track->before->pixels) return track->before;
    return tracks.stance_of(before);
  }

  /// A game that saw the collision, now or a tick before, did not let it slip through.
  std::optional<TickRule> judge_missed(const TestedPair& pair) {
    const std::optional<TickRule> broken = judge_miss(pair);
    const IdPair ids{pair.a.now->sprite.id, pair.b.now->sprite.id};
    const bool was_seen =
        broken == TickRule::tunnel && (lost_hits_before || std::ranges::binary_search(hit_now, ids) ||
                                       std::ranges::binary_search(hit_before, ids));
    return was_seen ? std::nullopt : broken;
  }

  void judge_claims(const Tick& tick) {
    claims.clear();
    for (const GameClaim& claim : tick.claims) {
      if (claim.a.id != claim.b.id) claims.push_back(&claim);
    }
    std::ranges::stable_sort(claims, {}, claimed_ids);
    for (auto first = claims.begin(); first != claims.end();) {
      stop_if_cancelled();
      const IdPair ids = claimed_ids(*first);
      const auto end =
          std::find_if(first, claims.end(), [&](auto* claim) { return claimed_ids(claim) != ids; });
      judge_hits({first, end});
      judge_misses({first, end});
      first = end;
    }
  }

  /// The claims are all those of one pair, in the game's order.
  void judge_hits(std::span<const GameClaim* const> of_pair) {
    missed_places.clear();
    for (const GameClaim* claim : of_pair) {
      if (!claim->hit) missed_places.push_back(claimed_places(claim));
    }
    std::ranges::sort(missed_places);
    for (const GameClaim* claim : of_pair) {
      if (!claim->hit || std::ranges::binary_search(missed_places, claimed_places(claim))) continue;
      hit_now.push_back(claimed_ids(claim));
      Stance a = tracks.stance_of(claim->a);
      Stance b = tracks.stance_of(claim->b);
      if (!has_pixels(a) || !has_pixels(b)) continue;
      std::optional<Stance> from_a = origin_of(claim->a);
      std::optional<Stance> from_b = origin_of(claim->b);
      const TestedPair pair{side_of(a, from_a), side_of(b, from_b), ticks_a_step};
      record(*claim, pair, judge_hit(pair, log.options().slack));
    }
  }

  /// A game that tests a pair several times in a tick, as it moves along one axis and then the other, is
  /// followed from each test to the next.
  void judge_misses(std::span<const GameClaim* const> of_pair) {
    if (std::ranges::all_of(of_pair, &GameClaim::hit)) return;
    std::optional<Stance> from_a;
    std::optional<Stance> from_b;
    for (const GameClaim* claim : of_pair) {
      if (claim->hit || claim->a.costume->hidden || claim->b.costume->hidden) continue;
      Stance a = tracks.stance_of(claim->a);
      Stance b = tracks.stance_of(claim->b);
      if (!has_pixels(a) || !has_pixels(b)) continue;
      if (!from_a) from_a = origin_of(claim->a);
      if (!from_b) from_b = origin_of(claim->b);
      const TestedPair pair{side_of(a, from_a), side_of(b, from_b)};
      record(*claim, pair, judge_missed(pair));
      from_a = std::move(a);
      from_b = std::move(b);
    }
  }

  void record(const GameClaim& claim, const TestedPair& pair, std::optional<TickRule> broken) {
    log.audit().judged_any = true;
    log.count(claim, broken);
    if (broken) log.add(*broken, pair, &claim.by);
  }

  void gather_complete() {
    complete.clear();
    sides.clear();
    for (SpriteTrack& track : tracks.all()) {
      const Costume& costume = *track.now.sprite.costume;
      if (!track.before || track.before->sprite.costume->layer != costume.layer) {
        if (const auto slip = complete_layers.slip_in(costume.layer)) warn_at_line(*slip);
      }
      const auto group = costume.hidden ? std::nullopt : complete.group_of(costume.layer);
      if (!group) continue;
      const Rect reach = tracks.pixels_of(track).reach();
      if (!has_pixels(track.now)) continue;
      const TestedSide side = side_of(track.now, track.before);
      const Rect path =
          united(reach.moved(track.now.at), side.from != nullptr ? reach.moved(side.from->at) : Rect{});
      complete.add(*group, path, sides.size());
      sides.push_back(side);
    }
  }

  void judge_unclaimed() {
    gather_complete();
    log.audit().judged_any = log.audit().judged_any || complete.pairs_any();
    constexpr int most_pairs = 1'000'000;  // Each may become a finding that is remembered for a tick.
    int pairs = 0;
    const bool whole = complete.for_each_near([&](std::size_t i, std::size_t j) {
      stop_if_cancelled();
      if (sides[i].now->sprite.id > sides[j].now->sprite.id) std::swap(i, j);
      const TestedPair pair{sides[i], sides[j]};
      const IdPair ids{pair.a.now->sprite.id, pair.b.now->sprite.id};
      if (std::ranges::binary_search(claims, ids, {}, claimed_ids) ||
          std::ranges::binary_search(hit_now, ids))
        return true;
      if (const auto broken = judge_missed(pair)) log.add(*broken, pair, nullptr);
      return ++pairs <= most_pairs;
    });
    if (!whole)
      warn_at_line("over 1,000,000 pairs of `complete` layers meet in a tick; the rest are not judged");
  }

  fs::path file;
  AuditLog log;
  std::shared_ptr<const GameRun> run;
  std::int64_t line = 0;
  std::int64_t number = 0;
  std::int64_t ticks_a_step = 1;
  // Whether this tick, or the one before, may have had hits that could not be read.
  bool lost_hits_now = false;
  bool lost_hits_before = false;
  SpriteTracks tracks;
  CompletePairs complete;
  NamedLayers complete_layers;
  std::vector<IdPair> hit_now;  ///< Sorted, and without first filters.
  std::vector<IdPair> hit_before;
  // These last for a tick, and are members only to keep their room.
  std::vector<const GameClaim*> claims;  ///< Sorted by their ids.
  std::vector<std::pair<Vec2, Vec2>> missed_places;
  std::vector<TestedSide> sides;
};

RecordingAuditor::RecordingAuditor(const fs::path& file, RecordingAuditOptions options)
    : state_(std::make_unique<State>(file, std::move(options))) {}
RecordingAuditor::RecordingAuditor(RecordingAuditor&& other) noexcept = default;
RecordingAuditor& RecordingAuditor::operator=(RecordingAuditor&& other) noexcept = default;
RecordingAuditor::~RecordingAuditor() = default;

void RecordingAuditor::judge(const Tick& tick) { state_->judge(tick); }

const RecordingAudit& RecordingAuditor::result() const { return state_->log.audit(); }

std::string RecordingAudit::why_unjudged() const {
  if (judged_any) return "";
  if (!has_claims)
    return "The recording has no claims, so nothing was judged. The game must record its hits or misses.";
  return "Nothing was judged: no claim, and no pair of layers in `complete`, had two sprites with pixels to "
         "test.";
}

RecordingAudit audit_recording(const fs::path& file, const RecordingAuditOptions& options,
                               Progress& progress) {
  TickReader reader(file);
  RecordingAuditor auditor(file, options);
  const std::size_t size = reader.file_size();
  while (const Tick* tick = reader.next()) {
    progress.report(std::min(reader.bytes_read(), size), size);
    // A pass would vouch for claims that may not have been understood.
    if (const auto& misfit = tick->run->misfit) throw Error(file, *misfit);
    auditor.judge(*tick);
  }
  RecordingAudit audit = auditor.result();
  for (fs::path& art : reader.art_files()) audit.art_files.insert(std::move(art));
  const std::vector<std::string> about_lines = reader.warnings();
  audit.warnings.insert(audit.warnings.begin(), about_lines.begin(), about_lines.end());
  return audit;
}

}  // namespace hitlens::app
