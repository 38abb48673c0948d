#include <fmt/core.h>

#include "common/faulty_game.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {
namespace {

class SaveTicks : public testing::Test {
 protected:
  Recording indexed(const TestPath& file) { return Recording(file).read_on(progress); }

  /// One line for each tick of each finding between two ticks.
  std::set<std::string> findings_between(const TestPath& file, std::int64_t first, std::int64_t last) {
    const RecordingAudit audit = audit_recording(file, {.roles{{.names{"*"}, .role = Role::none}}}, progress);
    EXPECT_THAT(audit.warnings, testing::IsEmpty());
    std::set<std::string> lines;
    for (const Finding& f : audit.findings) {
      if (const std::int64_t tick = f.in_ticks().first; tick >= first && tick <= last)
        lines.insert(fmt::format("{} {} {} {}", tick, f.rule->name, pair_of(f).a.label(), f.message));
    }
    return lines;
  }

  Scratch scratch;
  Progress progress;
  TestPath game = faulty_game(scratch);
  TestPath part = scratch / "part.jsonl";
};

/// All but where the pixels come from.
std::string summary_of_tick(const Tick& tick) {
  Json out{tick.number, tick.note, tick.gone, json_of(tick.camera)};
  const auto add = [&](const RecordedSprite& sprite) {
    const Appearance& look = sprite.properties->appearance;
    out.push_back({sprite.label(), json_of(sprite.position), look.flip_x, json_of(look.scale),
                   sprite.properties->shapes.size()});
  };
  for (const RecordedSprite& sprite : tick.sprites) add(sprite);
  for (const GameClaim& claim : tick.claims) {
    out.push_back({claim.hit, claim.by});
    add(claim.a);
    add(claim.b);
  }
  return out.dump();
}

TEST_F(SaveTicks, EveryRangeHasTheFindingsThatStartInIt) {
  const Recording whole = indexed(game);
  ASSERT_EQ(findings_between(game, 0, 10).size(), 4);
  for (std::size_t first = 0; first < whole.tick_count(); ++first) {
    for (const std::size_t last : {first, whole.tick_count() - 1}) {
      save_ticks(whole, first, last, part, progress);
      EXPECT_THAT(findings_between(part, 0, 10),
                  testing::IsSupersetOf(
                      findings_between(game, whole.name_of(first).number, whole.name_of(last).number)))
          << first << " to " << last;
    }
  }
}

TEST_F(SaveTicks, TheCopyHasTheSameTicks) {
  save_ticks(indexed(game), 0, 8, part, progress);
  TickReader original(game);
  TickReader copy(part);
  while (const Tick* tick = original.next()) {
    const Tick* copied = copy.next();
    ASSERT_NE(copied, nullptr);
    EXPECT_EQ(summary_of_tick(*copied), summary_of_tick(*tick));
  }
}

TEST_F(SaveTicks, TheCopyNeedsNoOtherFile) {
  save_ticks(indexed(game), 0, 8, part, progress);
  const std::set<std::string> findings = findings_between(game, 0, 10);
  fs::remove_all(scratch / "game");
  EXPECT_EQ(findings_between(part, 0, 10), findings);
}

TEST_F(SaveTicks, TheCopyLeavesOutUnusedArt) {
  save_ticks(indexed(game), 0, 8, part, progress);
  EXPECT_THAT(read_file(part), Not(HasSubstr("unused")));
}

TEST_F(SaveTicks, EachPictureOfOneNameIsKeptAcrossRuns) {
  const std::string header = "{\"format\": \"hitlens-recording\", \"version\": 1}\n";
  const auto tick = [](int number, int width) {
    return embedded_art_line("a", Image(width, 1, rgb(0))) +
           Json{{"tick", number}, {"all", {{{"id", 1}, {"art", "a"}}}}}.dump() + "\n";
  };
  game = scratch.text("runs.jsonl", header + tick(7, 1) + tick(8, 2) + header + tick(0, 3));
  save_ticks(indexed(game), 0, 2, part, progress);
  std::string seen;
  for (TickReader copy(part); const Tick* copied = copy.next();) {
    const RecordedSprite& sprite = copied->sprites.at(0);
    seen += fmt::format("{} {} {}, ", copied->run->number, sprite.label(),
                        load_asset(sprite.properties->appearance.asset).frames[0].image->w);
  }
  EXPECT_EQ(seen, "1 a#1 1, 1 a#1 2, 2 a#1 3, ");
}

TEST_F(SaveTicks, NothingIsLostWhenItIsRefusedOrCancelled) {
  const Recording whole = indexed(game);
  for (const TestPath& input : {game, scratch / "game/art/ship.png"}) {
    const std::string bytes = read_file(input);
    EXPECT_THAT(error_of([&] { save_ticks(whole, 0, 1, input, progress); }), HasSubstr("one of the inputs"));
    EXPECT_EQ(read_file(input), bytes);
  }
  scratch.text("part.jsonl", "old");
  progress.cancel();
  EXPECT_THROW(save_ticks(whole, 0, 1, part, progress), Cancelled);
  EXPECT_EQ(read_file(part), "old");
}

}  // namespace
}  // namespace hitlens::app
