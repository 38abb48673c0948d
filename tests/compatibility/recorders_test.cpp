// The games in 1.1/recorders use what release 1.1 documents of each recorder. They never change.
#ifndef _WIN32
#include <fmt/format.h>

#include <set>

#include "collision/sprite_raster.hpp"
#include "common/chromium.hpp"
#include "common/pythons.hpp"
#include "recorders/godot_game.hpp"
#include "recording/reading.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

class RecorderCalls : public testing::Test {
 protected:
  RecorderCalls() {
    scratch.solid("rock.png", 4, 4);
    scratch.solid("sheet.png", 8, 2);
  }

  void copy_in(const fs::path& source, const std::string& name = "") {
    scratch.text(name.empty() ? source.filename().string() : name, read_file(source));
  }

  void play(std::vector<std::string> command) {
    const std::string folder = scratch / "";
    command.insert(command.begin(), {"env", "-C", folder, "HOME=" + folder, "XDG_RUNTIME_DIR=" + folder,
                                     "HITLENS_RECORD=" + file.string()});
    const CliResult result = run_program(command);
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, Not(HasSubstr("hitlens:")));
  }

  /// Such as "rocks 16 px in 50,30 4x4": the layer, and where the solid pixels are in the world.
  std::string placed(const RecordedSprite& sprite, const Tick& tick) {
    const RasterPtr raster = make_raster(sprite.properties->appearance, {}, assets);
    const Rect box = raster->box.moved(pixel_for(sprite.position, tick.run->rounding));
    return fmt::format("{} {} px in {},{} {}x{}", sprite.properties->layer, raster->mask().count(), box.x,
                       box.y, box.w, box.h);
  }

  /// A tick's shown sprites, then its claims, then its note.
  std::vector<std::string> meaning(const Tick& tick) {
    std::vector<std::string> parts;
    for (const RecordedSprite& sprite : tick.sprites) {
      if (!sprite.properties->hidden && !sprite.properties->appearance.backdrop)
        parts.push_back(placed(sprite, tick));
    }
    for (const GameClaim& claim : tick.claims) {
      parts.push_back(fmt::format("{}: {} at {},{}", verdict(claim), claim.b.properties->layer,
                                  claim.b.position.x, claim.b.position.y));
    }
    if (!tick.note.empty()) parts.push_back(tick.note);
    return parts;
  }

  static std::string verdict(const GameClaim& claim) {
    return fmt::format("{} by {}", claim.hit ? "hit" : "miss", claim.by);
  }

  static std::set<std::string> all_verdicts(const WholeReading& got) {
    std::set<std::string> verdicts;
    for (const Tick& tick : got.ticks)
      for (const GameClaim& claim : tick.claims) verdicts.insert(verdict(claim));
    return verdicts;
  }

  static void expect_header_and_camera(const Tick& first) {
    const GameRun& run = *first.run;
    EXPECT_EQ(std::tuple(run.hz, run.alpha_threshold, run.rounding, run.max_step),
              std::tuple(30, 10, Rounding::truncate, 64));
    EXPECT_THAT(run.complete, ElementsAre(testing::Pair("player", "rocks")));
    EXPECT_EQ(first.camera, (Rect{1, 2, 320, 200}));
    EXPECT_EQ(first.sprites.at(0).properties->name, "hero");
  }

  /// A start with a path replaced own.jsonl, and one without added a run to the variable's file.
  void expect_later_runs(const WholeReading& got) {
    EXPECT_THAT(got.warnings, testing::IsEmpty());
    EXPECT_EQ(got.ticks.back().run->number, 2);
    EXPECT_EQ(got.ticks.back().note, "second run");
    const WholeReading own(scratch / "own.jsonl");
    ASSERT_EQ(own.ticks.size(), 1U);
    EXPECT_EQ(own.ticks[0].note, "own");
  }

  Scratch scratch;
  AssetCache assets;
  const fs::path file = scratch / "game.jsonl";
  const fs::path games = source_folder() / "tests/compatibility/1.1/recorders";
  const fs::path recorders = source_folder() / "recorders";
  const std::string rock_at_50 = "rocks 16 px in 50,30 4x4";
  const std::string rock_at_40 = "rocks 16 px in 40,30 4x4";
};

TEST_F(RecorderCalls, OfCKeepTheirMeaning) {
  copy_in(games / "game.c");
  play(
      {"sh", "-c", R"(cc -std=c99 -Wall -Wextra -Werror -I "$0" game.c -o game && ./game)", recorders / "c"});
  const WholeReading got(file);
  ASSERT_EQ(got.ticks.size(), 4U);
  const std::string ship = "player 42 px in 17,26 6x8";
  EXPECT_THAT(meaning(got.ticks[0]),
              ElementsAre(ship, rock_at_50, "miss by game.c:51: rocks at 50,30", "begun"));
  EXPECT_THAT(meaning(got.ticks[1]), ElementsAre(ship, rock_at_40, "hit by game.c:57: rocks at 21,30",
                                                 "hit by wrapper.c:7: rocks at 21,30"));
  EXPECT_THAT(meaning(got.ticks[2]), ElementsAre(ship, "unfinished"));
  EXPECT_TRUE(got.properties(0).appearance.flip_x && got.properties(0).appearance.flip_y);
  EXPECT_EQ(got.properties(0).shapes.size(), 4U);
  expect_header_and_camera(got.ticks[0]);
  expect_later_runs(got);
}

TEST_F(RecorderCalls, OfLoveKeepTheirMeaning) {
  for (const fs::path& source :
       {games / "love/main.lua", games / "love/conf.lua", recorders / "love/hitlens_recorder.lua"})
    copy_in(source);
  play({source_folder() / "scripts/with-display", "love", "."});
  const WholeReading got(file);
  ASSERT_EQ(got.ticks.size(), 4U);
  const std::string ship = "player 48 px in 17,26 6x8";
  EXPECT_THAT(meaning(got.ticks[0]), ElementsAre(ship, rock_at_50, "signs 0 px in 90,90 3x3",
                                                 "miss by main.lua:27: rocks at 50,30", "begun"));
  EXPECT_THAT(meaning(got.ticks[1]),
              ElementsAre(ship, rock_at_40, "signs 9 px in 90,90 3x3", "hit by main.lua:37: rocks at 21,30"));
  EXPECT_THAT(meaning(got.ticks[2]), ElementsAre(ship, "unfinished"));
  EXPECT_EQ(got.properties(0).shapes.size(), 4U);
  expect_header_and_camera(got.ticks[0]);
  expect_later_runs(got);
}

TEST_F(RecorderCalls, OfNodeKeepTheirMeaning) {
  copy_in(recorders / "js/hitlens_recorder.js");
  play({"node", games / "node_game.js"});
  const WholeReading got(file);
  ASSERT_EQ(got.ticks.size(), 4U);
  const std::string ship = "player 48 px in 17,26 6x8";
  EXPECT_THAT(meaning(got.ticks[0]),
              ElementsAre(ship, rock_at_50, "miss by node_game.js:15: rocks at 50,30", "begun"));
  EXPECT_THAT(meaning(got.ticks[1]),
              ElementsAre(ship, "rocks 16 px in 40,30 8x2", "hit by my test: rocks at 21,30"));
  EXPECT_THAT(meaning(got.ticks[2]), ElementsAre(ship, "unfinished"));
  EXPECT_EQ(got.properties(0).shapes.size(), 1U);
  expect_header_and_camera(got.ticks[0]);
  expect_later_runs(got);
}

TEST_F(RecorderCalls, OfAPageWithPhaserKeepTheirMeaning) {
  std::string page = "<!doctype html><body>";
  for (const fs::path& script : {source_folder() / "tests/consumers/node_modules/phaser/dist/phaser.min.js",
                                 recorders / "js/hitlens_recorder.js", games / "page_game.js"})
    page += fmt::format(R"(<script src="file://{}"></script>)", script.string());
  const std::string shown = page_in_chromium(scratch.text("page.html", page).string() + "?hitlens");
  ASSERT_THAT(shown, HasSubstr("RESULT "));
  const std::size_t start = shown.find("RESULT ") + 7;
  const fs::path saved = scratch.text("saved", shown.substr(start, shown.rfind(" END") - start));
  const WholeReading got(scratch.text("game.jsonl", run_program({"base64", "-d", saved}).out));
  EXPECT_THAT(got.warnings, testing::IsEmpty());
  EXPECT_THAT(all_verdicts(got),
              testing::IsSupersetOf({"hit by page_game.js:9", "hit by page_game.js:10",
                                     "hit by page_game.js:17", "hit by page_game.js:18",
                                     "hit by page_game.js:19", "miss by page_game.js:20", "hit by Matter"}));
  ASSERT_GT(got.ticks.size(), 2U);
  const Tick& played = got.ticks[got.ticks.size() - 2];
  EXPECT_THAT(meaning(played), testing::Contains("block 64 px in 126,6 8x8")) << "the one in a container";
  EXPECT_EQ(played.camera, (Rect{0, 0, 160, 160}));
  EXPECT_THAT(meaning(got.ticks.back()), ElementsAre("default 64 px in 5,6 8x8", "second run"));
  EXPECT_EQ(got.ticks.back().run->number, 2);
}

TEST_F(RecorderCalls, OfGodotKeepTheirMeaning) {
  write_godot_game(scratch, 3, read_file(games / "game.gd"));
  play({"godot3-server", "--path", ".", "--fixed-fps", "60"});
  const WholeReading got(file);
  EXPECT_THAT(all_verdicts(got), ElementsAre("hit by Coin", "hit by Crate", "hit by Walker",
                                             "hit by sword reach", "miss by friendly fire"));
  ASSERT_GT(got.ticks.size(), 2U);
  EXPECT_EQ(got.ticks[0].run->max_step, 64);
  EXPECT_THAT(meaning(got.ticks[1]), testing::IsSupersetOf({"Coin 64 px in 6,6 8x8", "level 2"}));
  EXPECT_THAT(meaning(got.ticks[1]), Not(testing::Contains(HasSubstr("Sight"))));
  expect_later_runs(got);
}

TEST_F(RecorderCalls, OfPygameKeepTheirMeaning) {
  copy_in(games / "game.py");
  fs::copy(recorders / "python/hitlens_recorder", scratch / "hitlens_recorder");
  play({"SDL_VIDEODRIVER=dummy", python_with_old_pygame, "game.py"});
  const WholeReading got(file);
  EXPECT_THAT(got.warnings, testing::IsEmpty());
  ASSERT_EQ(got.ticks.size(), 19U);
  const std::string ship = "Ship 64 px in 10,10 8x8";
  const std::string rock = "Rock 64 px in 14,10 8x8";
  for (int tick = 0; tick < 16; ++tick) {
    const bool is_shrunk = tick == 4 || tick == 6;
    const std::string claim =
        fmt::format("{} by game.py:{}: Rock at 14,10", is_shrunk ? "miss" : "hit", 27 + tick);
    EXPECT_THAT(meaning(got.ticks[tick]), testing::UnorderedElementsAre(ship, rock, claim));
  }
  EXPECT_THAT(meaning(got.ticks[16]),
              ElementsAre("sign 9 px in 100,100 3x3", "game.py:50 9 px in 200,100 3x3"));
  EXPECT_THAT(meaning(got.ticks[17]), ElementsAre(ship, rock, "hit by game.py:55: Rock at 14,10"));
  EXPECT_THAT(meaning(got.ticks[18]),
              ElementsAre(ship, rock, "miss by game.py:57: Rock at 14,10", "unfinished"));
}

}  // namespace
}  // namespace hitlens::app
#endif
