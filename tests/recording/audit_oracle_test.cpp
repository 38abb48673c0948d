// The audit's quick ways against the plain one: every pair of every tick through collision/pair.hpp.
#include <random>

#include "collision/evaluate.hpp"
#include "common/fixtures.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {
namespace {

using AuditedIds = std::pair<GameId, GameId>;
/// A claim that the pixels do not bear out: its tick, its ids, whether it was a hit, and the gap.
using AuditRow = std::tuple<std::int64_t, AuditedIds, bool, std::optional<double>>;

/// Sprites that wander, turn, come and go in a small field, and claims that are tossed for.
class RandomPlay {
 public:
  RandomPlay(Scratch& scratch, unsigned seed, Point field) : random_(seed), field_(field) {
    art_ = {scratch.png("a.png", image_of({"2####2", "2#..#2", "2#..32", "222222"})),
            scratch.png("b.png", image_of({"#.......", ".#......", "..######", "..1....."}))};
    scratch.text("a.png.hitboxes.json",
                 R"({"groups": {"hurt": {"a": [{"type": "circle", "center": [2, 2], "radius": 3.3}]}}})");
    tick_.run = std::make_shared<GameRun>(GameRun{.max_step = 1000, .complete{{"*", "x"}, {"y", "y"}}});
  }

  const Tick& next() {
    ++tick_.number;
    std::erase_if(tick_.sprites, [&](const RecordedSprite&) { return below(12) == 0; });
    for (RecordedSprite& sprite : tick_.sprites) {
      sprite.position =
          below(3) == 0 ? place() : Vec2{sprite.position.x + below(5) - 2, sprite.position.y + 1};
      if (below(6) == 0) sprite.properties = properties();
    }
    while (tick_.sprites.size() < 9) tick_.sprites.push_back({++last_id_, place(), properties()});
    tick_.claims.clear();
    for (std::size_t i = 0; i + 1 < tick_.sprites.size(); i += 2)
      tick_.claims.push_back({below(3) > 0, tick_.sprites[i], tick_.sprites[i + 1], "test"});
    return tick_;
  }

 private:
  int below(int end) { return static_cast<int>(random_() % static_cast<unsigned>(end)); }
  Vec2 place() {
    return {static_cast<double>(below(field_.x) - 9), static_cast<double>(below(field_.y) - 9)};
  }

  std::shared_ptr<const SpriteProperties> properties() {
    SpriteProperties properties{.layer = std::string(1, static_cast<char>('x' + below(3)))};
    Appearance& look = properties.appearance;
    const int art = below(2);
    look.asset.path = art_[art].string();
    if (art == 0 && below(4) == 0) look.collider = "hurt";
    if (below(2) == 0) look.pivot = {Pivot::Kind::point, {below(20) / 4.0, below(12) / 4.0}};
    if (below(2) == 0) look.rotation = below(720) / 2.0;
    if (below(4) == 0) look.scale = {1.5, -2};
    look.flip_x = below(4) == 0;
    return std::make_shared<const SpriteProperties>(std::move(properties));
  }

  std::mt19937 random_;
  Point field_;
  std::vector<fs::path> art_;
  Tick tick_;
  GameId last_id_ = 0;
};

class PlainAudit {
 public:
  explicit PlainAudit(const fs::path& art) {
    ParseContext context{hitbox_file_of(art.string())};
    rules_.hitboxes[art.string()] = Shared<Hitboxes>(read_hitbox_file(context));
  }

  void judge(const Tick& tick) {
    std::map<GameId, Body> bodies;
    for (const RecordedSprite& sprite : tick.sprites) {
      const Appearance& look = sprite.properties->appearance;
      bodies[sprite.id] =
          place_body({.position = sprite.position}, Rounding::floor, rasters_.get(look, {}, rules_, assets_));
    }
    for (const RecordedSprite& a : tick.sprites) {
      for (const RecordedSprite& b : tick.sprites) {
        const std::optional<bool> said = a.id < b.id ? said_of(tick, a, b) : std::nullopt;
        if (said) judge_pair(tick, {a.id, b.id}, bodies[a.id], bodies[b.id], *said);
      }
    }
    before_ = std::move(bodies);
  }

  std::set<AuditRow> rows;
  std::map<AuditedIds, double> deepest_miss;
  std::map<AuditedIds, std::int64_t> last_hit;
  TestTally tally;

 private:
  using Ids = AuditedIds;

  static std::optional<bool> said_of(const Tick& tick, const RecordedSprite& a, const RecordedSprite& b) {
    for (const GameClaim& claim : tick.claims) {
      if (claim.a.id == a.id && claim.b.id == b.id) return claim.hit;
    }
    const std::string layers = a.properties->layer + b.properties->layer;
    return layers.find('x') != std::string::npos || layers == "yy" ? std::optional(false) : std::nullopt;
  }

  [[nodiscard]] std::optional<Point> move_of(GameId id, const Body& body) const {
    if (!before_.contains(id)) return std::nullopt;
    return body.at - before_.at(id).at;
  }

  bool tunnels(std::int64_t tick, Ids ids, Body a, const Body& b) {
    const auto move_a = move_of(ids.first, a);
    const auto move_b = move_of(ids.second, b);
    const Point move = move_a && move_b ? *move_a - *move_b : Point{};
    if (move == Point{} || (last_hit.contains(ids) && last_hit[ids] == tick - 1) ||
        test_pair(before_[ids.first], before_[ids.second]).verdict == Verdict::hit)
      return false;
    a = a.moved(-move);
    a.move = move;
    const auto path = detail_of(a, b).sweep;
    return path && path->tunnels;
  }

  void judge_pair(const Tick& tick, Ids ids, const Body& a, const Body& b, bool said_hit) {
    if (said_hit) last_hit[ids] = tick.number;
    const PairDetail detail = detail_of(a, b);
    const bool is_firm = detail.holds_to_alpha > 25;
    if (said_hit ? is_firm : !is_firm && (detail.holds_to_alpha || !tunnels(tick.number, ids, a, b))) return;
    rows.emplace(tick.number, ids, said_hit, detail.gap ? std::optional(detail.gap->distance) : std::nullopt);
    if (is_firm) deepest_miss[ids] = std::max(deepest_miss[ids], length(vec_of(separation(a, b))));
    const auto is_of_pair = [&](const GameClaim& claim) { return Ids(claim.a.id, claim.b.id) == ids; };
    if (said_hit && !detail.holds_to_alpha) ++tally.false_hits;
    if (!said_hit && std::ranges::any_of(tick.claims, is_of_pair)) ++tally.false_misses;
  }

  Rules rules_;
  AssetCache assets_;
  RasterCache rasters_;
  std::map<GameId, Body> before_;
};

}  // namespace

TEST(AuditOracle, FindingsAgreeWithTestingEveryPair) {
  for (const Point field : {Point{34, 16}, Point{16, 34}}) {
    Scratch scratch;
    RandomPlay play(scratch, static_cast<unsigned>(field.x), field);
    PlainAudit plain(scratch / "a.png");
    RecordingAuditor auditor(scratch / "game.jsonl", {.roles{{.names{"*", "*"}, .role = Role::none}}});
    for (int i = 0; i < 150; ++i) {
      const Tick& tick = play.next();
      plain.judge(tick);
      auditor.judge(tick);
    }
    const RecordingAudit audit = auditor.result();
    EXPECT_THAT(audit.warnings, testing::IsEmpty());
    EXPECT_EQ(audit.tests.at(0).false_hits, plain.tally.false_hits);
    EXPECT_EQ(audit.tests.at(0).false_misses, plain.tally.false_misses);

    std::set<const Rule*> rules;
    std::map<AuditedIds, double> deepest;
    std::set<AuditedIds> tunnels;
    for (const Finding& f : audit.findings) {
      const AuditedIds ids{pair_of(f).a.id, pair_of(f).b.id};
      rules.insert(f.rule);
      if (f.is(rule::tunnel)) tunnels.insert(ids);
      if (f.is(rule::missed_hit)) deepest[ids] = std::max(deepest[ids], f.in_ticks().size.value_or(0));
      EXPECT_TRUE(f.is(rule::not_swept) ||
                  plain.rows.contains({f.in_ticks().first, ids, !is_about_a_miss(f.rule), f.in_ticks().gap}))
          << place_text(f) << ": " << full_message(f);
    }
    EXPECT_THAT(rules, testing::IsSupersetOf({&rule::early_hit, &rule::phantom_hit, &rule::faint_hit,
                                              &rule::missed_hit, &rule::tunnel}));
    // A hit or a tunnel speaks for its whole encounter.
    std::erase_if(plain.deepest_miss, [&](const auto& entry) {
      return plain.last_hit.contains(entry.first) || tunnels.contains(entry.first);
    });
    EXPECT_GT(plain.deepest_miss.size(), 20U);
    for (const auto& [ids, depth] : plain.deepest_miss) EXPECT_EQ(deepest[ids], depth);
  }
}

}  // namespace hitlens::app
