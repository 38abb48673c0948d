// Works out what the game said of each pair in a tick. Its encounters say whether it was right.
#include "recording/rules/recording_audit.hpp"

#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "recording/encounters/encounters.hpp"
#include "recording/rules/audit_watcher.hpp"
#include "recording/rules/unclaimed_pairs.hpp"
#include "recording/ticks_ahead.hpp"

namespace hitlens::app {
namespace {

using IdPair = std::pair<GameId, GameId>;

IdPair claimed_ids(const GameClaim* claim) { return {claim->a.id, claim->b.id}; }
std::pair<Vec2, Vec2> claimed_places(const GameClaim* claim) {
  return {claim->a.position, claim->b.position};
}

}  // namespace

struct RecordingAuditor::State {
  State(const fs::path& file, RecordingAuditOptions options)
      : log(std::move(options)), sides(file, tracks, log) {}

  void judge(const Tick& next) {
    if (!run || run->number != next.run->number) start_run(next);
    sides.start_tick(next);
    lost_hits_before = next.follows_lost_tick || lost_hits_now;
    lost_hits_now = next.has_nameless_claims;
    if (!next.claims.empty() || !next.unjudged.empty() || lost_hits_now || !unclaimed.empty())
      log.audit().has_claims = true;
    tracks.advance(next);
    encounters.settle_jumps();
    if (next.number > run->audit_to.value_or(next.number)) return;
    log.start_tick(next);
    for (const CountedTests& tests : next.unjudged) add_unjudged(tests);
    for (const CountedTests& tests : next.clear) log.tally(tests.by).clear += tests.misses;
    if (!unclaimed.empty()) unclaimed.see_layers(tracks);
    judge_claims(next);
    // A claim that could not be read may have been a hit.
    if (!next.unread_claims.empty()) {
      hit_now.insert(hit_now.end(), next.unread_claims.begin(), next.unread_claims.end());
      std::ranges::sort(hit_now);
    }
    if (!unclaimed.empty() && !lost_hits_now)
      unclaimed.judge(tracks, [this](const TestedPair& pair) { judge_unclaimed(pair); });
    end_tick(next);
  }

  /// `ending` is the log, or a copy of it.
  [[nodiscard]] RecordingAudit result(AuditLog& ending) const {
    encounters.end_all(ending);
    ending.audit().layers = tracks.kinds();
    return std::move(ending).ended(coverage.findings());
  }

  void start_run(const Tick& first) {
    encounters.end_run();
    run = first.run;
    tracks.start_run(*run);
    unclaimed.start_run(first);
    hit_before.clear();
  }

  void end_tick(const Tick& tick) {
    std::vector<GameId> gone = tick.gone;
    std::ranges::sort(gone);
    encounters.end_tick(tick, gone);
    if (log.options().watcher != nullptr) log.options().watcher->end_tick(tick, tracks);
    hit_before.swap(hit_now);
    hit_now.clear();
    std::erase_if(hit_before, [&](IdPair ids) {
      return std::ranges::binary_search(gone, ids.first) || std::ranges::binary_search(gone, ids.second);
    });
    for (const Diagnostic& warning : tracks.maker().take_warnings()) log.warn(warning, warning.text());
    for (fs::path& path : tracks.maker().take_files()) log.audit().art_files.insert(std::move(path));
    if (!tracks.maker().all_art_is_whole()) log.audit().is_whole = false;
  }

  void add_unjudged(const CountedTests& tests) {
    if (log.leads_in()) return;
    TestTally& tally = log.tally(tests.by);
    tally.not_judged += tests.hits + tests.misses;
    constexpr std::size_t most_reasons = 10;  // A recorder may put a counter into one.
    auto& reasons = tally.not_judged_by_reason;
    const std::string why = tests.why.empty() ? "the recorder gave no reason" : tests.why;
    if (tests.hits + tests.misses > 0)
      reasons[reasons.size() < most_reasons || reasons.contains(why) ? why : "other reasons"] +=
          tests.hits + tests.misses;
    coverage.add_unjudged(log.tick(), tally.by, tests);
  }

  /// Counts the claim as not judged when either sprite has no pixels.
  bool can_judge(const GameClaim& claim, PlacedSprite& a, PlacedSprite& b) {
    const bool has_backdrop =
        a.sprite.properties->appearance.backdrop || b.sprite.properties->appearance.backdrop;
    if (!has_backdrop && sides.has_pixels(a) && sides.has_pixels(b)) return true;
    add_unjudged({claim.by, claim.hit ? 1 : 0, claim.hit ? 0 : 1,
                  has_backdrop ? "a sprite is a backdrop" : "a sprite's art could not be read"});
    return false;
  }

  /// What the pixels say to a miss. It has no contact yet.
  [[nodiscard]] Observation observe_miss(const TestedPair& pair) const {
    Observation seen{.pair = pair, .touch = touch_of(pair)};
    if (seen.touch != Touch::none || !meets_between_tests(pair)) return seen;
    // A game that saw the collision, now or a tick before, did not let it slip through.
    const IdPair ids{pair.a.now->sprite.id, pair.b.now->sprite.id};
    seen.met_between_tests = !lost_hits_before && !std::ranges::binary_search(hit_now, ids) &&
                             !std::ranges::binary_search(hit_before, ids);
    return seen;
  }

  /// Whether the game found the pair in this tick, pushed one of the two back, and then made this test. The
  /// art of two sprites whose boxes are side by side often overlaps.
  [[nodiscard]] bool follows_push_back(const GameClaim& miss) const {
    return miss.kind != ClaimKind::pixels && standing_hit != nullptr && !tested_alike(miss, *standing_hit);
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

  /// Counts a hit that one of `misses` takes back.
  bool is_first_filter(const GameClaim& hit) {
    const GameClaim* overruling = nullptr;
    const auto places = claimed_places(&hit);
    for (auto at = std::ranges::lower_bound(misses, places, {}, claimed_places);
         at != misses.end() && claimed_places(*at) == places; ++at) {
      const GameClaim* const miss = *at;
      if (!overrules(*miss, hit)) continue;
      overruling = miss;
      if (miss->kind != ClaimKind::unknown || miss->by == hit.by) break;
    }
    if (overruling == nullptr) return false;
    TestTally& tally = log.tally(hit.by);
    ++tally.overruled;
    if (overruling->kind == ClaimKind::unknown && overruling->by != hit.by && !log.leads_in())
      coverage.add_overruled(log.tick(), tally.by, overruling->by);
    return true;
  }

  /// The claims are all those of one pair, in the game's order.
  void judge_hits(std::span<const GameClaim* const> of_pair) {
    misses.clear();
    standing_hit = nullptr;
    for (const GameClaim* claim : of_pair) {
      if (!claim->hit) misses.push_back(claim);
    }
    // Repeats go, so that a loop which tests one pair many times does not make the search quadratic.
    const auto key = [](const GameClaim* miss) {
      return std::tie(miss->a.position, miss->b.position, miss->kind, miss->by);
    };
    std::ranges::sort(misses, {}, key);
    misses.erase(
        std::unique(misses.begin(), misses.end(), [&](auto* a, auto* b) { return key(a) == key(b); }),
        misses.end());
    for (const GameClaim* claim : of_pair) {
      if (!claim->hit || is_first_filter(*claim)) continue;
      hit_now.push_back(claimed_ids(claim));
      standing_hit = claim;
      PlacedSprite a = tracks.place(claim->a);
      PlacedSprite b = tracks.place(claim->b);
      if (!can_judge(*claim, a, b)) continue;
      for (PlacedSprite* side : {&a, &b}) {
        const Appearance& appearance = side->sprite.properties->appearance;
        if (appearance.tile_map) side->pixels = tracks.maker().make_for_hit(appearance);
      }
      std::optional<PlacedSprite> from_a = sides.origin_of(claim->a);
      std::optional<PlacedSprite> from_b = sides.origin_of(claim->b);
      const TestedPair pair{sides.side_of(a, from_a), sides.side_of(b, from_b), tracks.ticks_a_step()};
      record(*claim, {.pair = pair, .hit = true, .touch = touch_of(pair)});
    }
  }

  /// A game that tests a pair several times in a tick, as it moves along one axis and then the other, is
  /// followed from each test to the next.
  void judge_misses(std::span<const GameClaim* const> of_pair) {
    if (std::ranges::all_of(of_pair, &GameClaim::hit)) return;
    std::optional<PlacedSprite> from_a;
    std::optional<PlacedSprite> from_b;
    for (const GameClaim* claim : of_pair) {
      if (claim->hit) continue;
      if (claim->a.properties->hidden || claim->b.properties->hidden) {
        ++log.tally(claim->by).misses;  // What is hidden cannot be seen to touch, so the miss is right.
        continue;
      }
      PlacedSprite a = tracks.place(claim->a);
      PlacedSprite b = tracks.place(claim->b);
      if (!can_judge(*claim, a, b)) continue;
      if (!from_a) from_a = sides.origin_of(claim->a);
      if (!from_b) from_b = sides.origin_of(claim->b);
      const TestedPair pair{sides.side_of(a, from_a), sides.side_of(b, from_b), tracks.ticks_a_step()};
      record(*claim, follows_push_back(*claim) ? Observation{pair} : observe_miss(pair));
      from_a = std::move(a);
      from_b = std::move(b);
    }
  }

  /// The table of tests counts each claim that the pixels do not bear out, whatever the role makes of it.
  bool is_false(const Observation& seen) {
    if (!seen.hit)
      return seen.touch == Touch::firm || (seen.met_between_tests && !seen.pair.may_have_jumped());
    if (seen.touch != Touch::none) return false;
    const std::optional<double> slack = log.contacts()[seen.contact].given_slack;
    const std::optional<Gap> nearest = slack ? gap_between(seen.pair) : std::nullopt;
    return !nearest || nearest->distance > *slack;
  }

  void record(const GameClaim& claim, Observation seen) {
    log.note_judged();
    TestTally& tally = log.tally(claim.by);
    seen.kind = claim.kind;
    seen.contact = log.contacts().find(*claim.a.properties, *claim.b.properties, tally.by);
    ++(claim.hit ? tally.hits : tally.misses);
    if (is_false(seen)) ++(claim.hit ? tally.false_hits : tally.false_misses);
    show_watcher(seen, tally.by);
    encounters.see(seen);
  }

  void show_watcher(const Observation& seen, const std::string& by) {
    AuditWatcher* const watcher = log.options().watcher;
    if (watcher != nullptr && !log.leads_in()) watcher->see(seen, by, log.tick(), tracks);
  }

  /// For two sprites of `complete` layers, unless the game made a claim about them.
  void judge_unclaimed(const TestedPair& pair) {
    const IdPair ids{pair.a.now->sprite.id, pair.b.now->sprite.id};
    if (std::ranges::binary_search(claims, ids, {}, claimed_ids) || std::ranges::binary_search(hit_now, ids))
      return;
    // A game that draws before it moves shows a hit one tick after it claimed it.
    const bool shows_earlier_hit =
        std::ranges::binary_search(hit_before, ids) &&
        (tracks.is_drawn_late(*tracks.find(ids.first)) || tracks.is_drawn_late(*tracks.find(ids.second)));
    if (shows_earlier_hit) return;
    Observation seen = observe_miss({pair.a, pair.b, tracks.ticks_a_step()});
    seen.is_claimed = false;
    show_watcher(seen, "");
    if (seen.touch != Touch::firm && !seen.met_between_tests) return;
    seen.contact = log.contacts().find(*pair.a.now->sprite.properties, *pair.b.now->sprite.properties, "");
    encounters.see(seen);
  }

  AuditLog log;
  AuditCoverage coverage;
  std::shared_ptr<const GameRun> run;
  // Whether this tick, or the one before, may have had hits that could not be read.
  bool lost_hits_now = false;
  bool lost_hits_before = false;
  SpriteTracks tracks;
  TestedSides sides;
  UnclaimedPairs unclaimed{sides, log, coverage};
  Encounters encounters{tracks, log};
  std::vector<IdPair> hit_now;  ///< Sorted, and without first filters.
  std::vector<IdPair> hit_before;
  // These last for a tick, and are members only to keep their room.
  std::vector<const GameClaim*> claims;     ///< Sorted by their ids.
  std::vector<const GameClaim*> misses;     ///< Of one pair, sorted by their places.
  const GameClaim* standing_hit = nullptr;  ///< That pair's last hit which no miss took back.
};

RecordingAuditor::RecordingAuditor(const fs::path& file, RecordingAuditOptions options)
    : state_(std::make_unique<State>(file, std::move(options))) {}
RecordingAuditor::RecordingAuditor(RecordingAuditor&& other) noexcept = default;
RecordingAuditor& RecordingAuditor::operator=(RecordingAuditor&& other) noexcept = default;
RecordingAuditor::~RecordingAuditor() = default;

void RecordingAuditor::judge(const Tick& tick) { state_->judge(tick); }

RecordingAudit RecordingAuditor::result() const& {
  AuditLog copy = state_->log;
  return state_->result(copy);
}
RecordingAudit RecordingAuditor::result() && { return state_->result(state_->log); }

std::vector<std::pair<std::string, std::int64_t>> TestTally::reasons() const {
  std::vector<std::pair<std::string, std::int64_t>> all(not_judged_by_reason.begin(),
                                                        not_judged_by_reason.end());
  if (overruled > 0) all.emplace_back("a later test overruled the hit", overruled);
  std::ranges::stable_sort(all, std::greater(), &std::pair<std::string, std::int64_t>::second);
  return all;
}

std::string RecordingAudit::why_unjudged() const {
  if (judged_any) return "";
  if (!has_claims)
    return "The recording has no claims, so nothing was judged. The game must record its hits or misses.";
  return "Nothing was judged: no claim, and no pair of layers in `complete`, had two sprites with pixels to "
         "test.";
}

RecordingAudit audit_recording(const fs::path& file, const RecordingAuditOptions& options,
                               Progress& progress) {
  TickReader reader(file, options.art);
  RecordingAuditor auditor(file, options);
  const std::size_t size = reader.file_size();
  TicksAhead ticks(reader);
  while (const Tick* tick = ticks.next()) {
    progress.report(std::min(ticks.bytes_read(), size), size);
    // A pass would vouch for claims that may not have been understood.
    if (const auto& header_fault = tick->run->header_fault) throw Error(header_fault->within({file}));
    auditor.judge(*tick);
  }
  RecordingAudit audit = std::move(auditor).result();
  audit.is_whole = audit.is_whole && reader.is_whole();
  for (fs::path& art : reader.art_files()) audit.art_files.insert(std::move(art));
  const std::vector<Diagnostic> about_lines = reader.warnings();
  audit.warnings.insert(audit.warnings.begin(), about_lines.begin(), about_lines.end());
  return audit;
}

}  // namespace hitlens::app
