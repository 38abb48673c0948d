// The C and LÖVE recorders, each in a game for its real engine. Both games have the same modes:
// "clean", "faulty", "endless", "misuse" (bad arguments), "runs" (several starts), and "draw", which prints
// the engine's screen. Those for levels are "level", "level-file" and "plain-levels".
#include "collision/sprite_raster.hpp"
#include "common/pythons.hpp"
#include "recorders/camera_view.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

class NativeRecorder : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    SKIP_WITHOUT_PROGRAM(is_love() ? "love" : "sdl2-config");
    fs::create_directories(scratch / "game");
    if (is_love()) return fs::copy(games / "love", scratch / "game");
    const std::string thin = "##......";
    scratch.png("game/hero.png", image_of({thin, thin, thin, thin, thin, thin, "########", "########"}));
    const CliResult built = run_program(
        {"sh", "-c",
         R"(cc -std=c99 -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Werror "$@" $(sdl2-config --cflags --libs))",
         "sh", "-I", source_folder() / "recorders/c", games / "sdl/game.c", games / "sdl/recorder.c", "-o",
         scratch / "sdl"});
    ASSERT_EQ(built.status, 0) << built.err;
  }

  static bool is_love() { return GetParam() == "love"; }

  /// The game runs in another folder than the recording's. `wrapper` is a command that starts it.
  CliResult play(const fs::path& to, const std::string& mode, const std::vector<std::string>& wrapper = {}) {
    std::vector<std::string> command{"env", "-C", scratch / "game",
                                     "XDG_RUNTIME_DIR=" + (scratch / "").string()};
    if (is_love()) command.push_back(source_folder() / "scripts/with-display");
    command.insert(command.end(), wrapper.begin(), wrapper.end());
    if (is_love()) {
      command.insert(command.end(),
                     {"love", ".", source_folder() / "recorders/love/hitlens_recorder.lua", mode});
    } else {
      command.insert(command.end(), {scratch / "sdl", mode});
    }
    return run_recorded(to, command);
  }

  void play_quietly(const fs::path& to, const std::string& mode) {
    const CliResult result = play(to, mode);
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, Not(HasSubstr("hitlens:")));
  }

  void play_level() {
    // Two tiles of 4 px, with a margin of 1 and a spacing of 2. The SDL game paints its own.
    const std::string row = ".####..####.";
    fs::create_directories(scratch / "game/art");
    scratch.png("game/art/sheet.png",
                image_of({"............", ".####...###.", row, row, row, "............"}));
    play_quietly(file, "level");
  }

  Scratch scratch;
  const fs::path games = source_folder() / "tests/recorders";
  const fs::path file = scratch / "run.jsonl";
};

TEST_P(NativeRecorder, CleanPlayHasNoFindings) {
  play_quietly(file, "clean");
  EXPECT_THAT(audited_findings(file), testing::IsEmpty());
}

TEST_P(NativeRecorder, WritesOnlyChanges) {
  play_quietly(file, "clean");
  const std::vector<Json> lines = recorded_lines(file);
  ASSERT_EQ(lines.size(), 1 + 2 + 20) << "the header, each picture once, and the ticks";
  EXPECT_EQ(lines[4], Json::parse(R"({"tick": 1, "move": [2, 11.25, 22, 3, 39, 27]})"));
  EXPECT_THAT(lines[13].at("hits").at(0).at("by").get<std::string>(),
              testing::ContainsRegex(R"((game\.c|main\.lua):[0-9]+$)"));
  EXPECT_EQ(lines[13].at("gone"), Json::array({2}));
  EXPECT_EQ(lines.back(), Json::parse(R"({"tick": 19})"));
}

TEST_P(NativeRecorder, PlantedFaultsAreFound) {
  play_quietly(file, "faulty");
  EXPECT_THAT(audited_findings(file),
              testing::ElementsAre("missed-hit 1 6", "phantom-hit 1 4", "tunnel 1 5"));
}

TEST_P(NativeRecorder, IsOffByDefault) {
  const auto files = [&] { return std::distance(fs::recursive_directory_iterator(scratch / "game"), {}); };
  const auto before = files();
  play_quietly({}, "misuse");
  EXPECT_EQ(files(), before);
}

TEST_P(NativeRecorder, RunsAreAddedOnlyToTheVariablesFile) {
  scratch.text("run.jsonl", "old\n");
  play_quietly(file, "runs");
  EXPECT_THAT(notes_by_run(file), testing::ElementsAre("first", "second"));
  EXPECT_THAT(notes_by_run(scratch / "game/own.jsonl"), testing::ElementsAre("own"));
}

TEST_P(NativeRecorder, SaysOnceThatTheDiskIsFull) {
  const fs::path device = harmless_device(scratch, "full");
  SKIP_WITHOUT_DEVICE(device);
  const CliResult result = play(device, "faulty");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("hitlens: recording stopped: No space left"));
  EXPECT_EQ(result.err.find("hitlens:"), result.err.rfind("hitlens:"));
}

TEST_P(NativeRecorder, AKilledGameLeavesWholeTicks) {
  const std::string kill_at_tick_40 = R"("$@" &
    while kill -0 $! && ! grep -qs '"tick":40' "$HITLENS_RECORD"; do sleep 0.02; done; kill -9 $!; wait $!)";
  EXPECT_EQ(play(file, "endless", {"sh", "-c", kill_at_tick_40, "sh"}).status, 128 + 9);
  EXPECT_GE(recorded_lines(file).back().at("tick").get<int>(), 40);
  EXPECT_THAT(audited_findings(file), testing::IsEmpty());
}

TEST_P(NativeRecorder, OnlyBadArgumentsAreLeftOut) {
  const CliResult result = play(file, "misuse");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("nan or out of range"));
  const Json tick = recorded_lines(file).back();
  ASSERT_EQ(tick.at("set").size(), 2);
  EXPECT_EQ(tick["set"][0]["x"], 9.999) << "10 would be another pixel";
  EXPECT_EQ(tick["set"][0]["y"], -0.5);
  EXPECT_EQ(tick.at("note"), "\"\\\n\u00E9\uFFFD");
  EXPECT_THAT(findings_despite_losses(file), testing::Contains("missed-hit 1 2"))
      << "as they stood when tested";
  EXPECT_THAT(lost_reasons(file),
              AllOf(testing::SizeIs(4), testing::Contains(HasSubstr("nan or out of range"))));
}

TEST_P(NativeRecorder, ATurnedScaledFlippedSpriteLandsWhereTheEngineDrawsIt) {
  constexpr int side = 64;
  const std::string screens = play(file, "draw").out;
  ASSERT_EQ(screens.size(), 2 * side * side);
  TickReader reader(file);
  AssetCache assets;
  // At 30 degrees, SDL's software renderer places edges up to a pixel off.
  for (const int allowed : {0, is_love() ? 2 : 50}) {
    const Tick* tick = reader.next();
    ASSERT_NE(tick, nullptr);
    const RecordedSprite& sprite = tick->sprites.at(0);
    const RasterPtr raster = make_raster(sprite.properties->appearance, {}, assets);
    const Point corner = pixel_for(sprite.position, tick->run->rounding) + raster->box.origin();
    int differing = 0;
    for (int i = 0; i < side * side; ++i) {
      const bool drawn = screens[tick->number * side * side + i] == '#';
      differing += drawn != raster->mask().get(Point{i % side, i / side} - corner) ? 1 : 0;
    }
    EXPECT_NEAR(static_cast<double>(raster->mask().count()), 28 * 6, 8);
    EXPECT_LE(differing, allowed) << "at tick " << tick->number;
  }
}

TEST_P(NativeRecorder, HitsOnALevelAndOnAColliderWithNoPictureAreJudged) {
  play_level();
  EXPECT_THAT(audited_findings(file), testing::ElementsAre("phantom-hit 2 5", "phantom-hit 3 7"));
}

TEST_P(NativeRecorder, ABackdropAndALevelLookAsInTheGame) {
  play_level();
  EXPECT_EQ(pixels_unlike_screenshot(file, scratch / (is_love() ? "game/screen.png" : "game/screen.bmp")), 0);
}

TEST_P(NativeRecorder, ALevelIsWrittenAgainOnlyWhenATileHasChanged) {
  play_level();
  EXPECT_THAT(values_in_lines(file, "tile_map"), testing::SizeIs(2));
}

TEST_P(NativeRecorder, ArtNamesTheFileThatItCameFrom) {
  play_level();
  EXPECT_THAT(values_in_lines(file, "source"), testing::ElementsAre("art/sheet.png"));
}

TEST_P(NativeRecorder, ALevelMayBeATiledFile) {
  fs::create_directories(scratch / "game/maps");
  scratch.solid("game/maps/tile.png", 8, 8);
  scratch.text("game/maps/cave.tmx",
               R"(<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" tilewidth="8" tileheight="8" columns="1"><image source="tile.png" width="8" height="8"/></tileset>
    <layer name="Floor" width="2" height="2"><data encoding="csv">0,0,1,1</data></layer></map>)");
  play_quietly(file, "level-file");
  EXPECT_THAT(values_in_lines(file, "asset"), testing::ElementsAre("game/maps/cave.tmx"));
  EXPECT_THAT(audited_findings(file), testing::ElementsAre("phantom-hit 2 5", "phantom-hit 3 7"));
}

TEST_P(NativeRecorder, EachWayToGiveAGridIsTheSameLevel) {
  play(file, "plain-levels");
  EXPECT_THAT(values_in_lines(file, "tile_map"), testing::ElementsAre(Json::parse(R"(
    {"cell": [8, 8], "columns": 2, "tiles": [{"solid": true, "one_way": true}], "cells": [0, 1]})")));
}

TEST_P(NativeRecorder, SaysWhatIsWrongWithALevel) {
  play(file, "plain-levels");
  EXPECT_THAT(lost_reasons(file),
              testing::UnorderedElementsAre(HasSubstr("or a path"), HasSubstr("from 1 to 4194304 cells"),
                                            testing::ContainsRegex("width(,| and) (tile_)?height"),
                                            testing::ContainsRegex("(art|picture) must be")));
}

/// The tests that only LÖVE has.
class LoveRecorder : public NativeRecorder {};
INSTANTIATE_TEST_SUITE_P(Engines, LoveRecorder, testing::Values("love"));

TEST_P(LoveRecorder, ATransformPlacesASpriteAsLoveDrawsIt) {
  play_quietly(file, "transforms");
  // A pixel whose centre lies on an edge of the turned sprite may fall either way.
  EXPECT_LE(pixels_unlike_screenshot(file, scratch / "game/screen.png"), 2);
}

TEST_P(LoveRecorder, ASpriteThatATransformShearsIsLeftOut) {
  play(file, "shear");
  EXPECT_THAT(lost_reasons(file), testing::ElementsAre(HasSubstr("cannot shear")));
}

TEST(Sdl3Recorder, TheManualsFieldsPlaceASpriteAsSdl3DrawsIt) {
  SKIP_WITHOUT_NEW_PYGAME();  // SDL 3 is installed beside it.
  const fs::path prefix = fs::path(python_with_new_pygame()).parent_path().parent_path();
  const fs::path game = source_folder() / "tests/recorders/sdl";
  const Scratch scratch;
  const CliResult result = run_recorded(
      scratch / "run.jsonl",
      {"env", "-C", scratch / "", "sh", "-c",
       R"(cc -std=c99 -Wall -Wextra -Werror -isystem "$0/include" "$@" "$0/lib/libSDL3.so" -Wl,-rpath,"$0/lib" && ./a.out)",
       prefix, "-I", source_folder() / "recorders/c", game / "sdl3_game.c", game / "recorder.c"});
  ASSERT_EQ(result.status, 0) << result.err;
  EXPECT_EQ(pixels_unlike_screenshot(scratch / "run.jsonl", scratch / "screen.bmp"), 0);
}

INSTANTIATE_TEST_SUITE_P(Engines, NativeRecorder, testing::Values("sdl", "love"),
                         [](const auto& engine) { return engine.param; });

}  // namespace
}  // namespace hitlens::app
