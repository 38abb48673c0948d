// The plug-in for Phaser, in Phaser 3 and 4 in Chromium.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "base/base64.hpp"
#include "common/chromium.hpp"
#include "recorders/camera_view.hpp"
#include "recorders/pasted_shapes.hpp"
#include "recorders/scripted_game.hpp"
#include "recording/reading.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

/// The parameter is the package's folder.
class PhaserGame : public ScriptedGame, public testing::WithParamInterface<std::string> {
 protected:
  /// Plays a game in js/, or one at an absolute path. What the page saved goes to `file`, and what it drew
  /// last to `screen`.
  void play(const std::string& game, const std::string& query) {
    scratch.solid("foreign.png", 4, 4);
    const fs::path page = scratch.text(
        "page.html", fmt::format(R"(<!doctype html><body><img src="foreign.png">
        <script src="file://{0}/tests/consumers/node_modules/{1}/dist/phaser.min.js"></script>
        <script src="file://{0}/recorders/js/hitlens_recorder.js"></script>
        <script src="file://{0}/tests/recorders/js/phaser_page.js"></script>
        <script src="file://{2}"></script>)",
                                 source_folder().string(), GetParam(), (games / "js" / game).string()));
    const Scratch profile;
    Command chromium = chromium_command(page.string() + "?" + query, profile);
    chromium.insert(chromium.end(), flags.begin(), flags.end());
    const std::string shown = run_program(chromium).out;
    const std::size_t start = shown.find("RESULT ");
    if (start == std::string::npos) throw Error("the game did not finish: " + shown);
    std::istringstream words(shown.substr(start + 7, shown.rfind("END") - start - 7));
    std::string drawn;
    std::string saved;
    words >> drawn >> contacts >> saved;
    scratch.text("screen.png", from_base64(drawn).value());
    scratch.text("game.jsonl", from_base64(saved).value());
  }

  void play_backdrops(const std::string& query) {
    fs::create_directories(scratch / "art");
    scratch.solid("art/rock.png", 8, 8);
    flags.emplace_back("--allow-file-access-from-files");
    play("phaser_backdrops.js", "hitlens&" + query);
  }

  /// How many hits each pair of layers has, as "a b" in the order of their names.
  std::map<std::string, int> hits_by_layers() {
    std::map<std::string, int> hits;
    for (const Tick& tick : WholeReading(file).ticks) {
      for (const GameClaim& claim : tick.claims) {
        const auto [first, second] = std::minmax(claim.a.properties->layer, claim.b.properties->layer);
        if (claim.hit) ++hits[fmt::format("{} {}", first, second)];
      }
    }
    return hits;
  }

  void expect_every_contact_judged(const std::vector<std::string>& pairs) {
    std::vector<std::string> found;
    int count = 0;
    for (const auto& [layers, hits] : hits_by_layers()) {
      found.push_back(layers);
      count += hits;
    }
    EXPECT_EQ(found, pairs);
    EXPECT_EQ(count, contacts);
    EXPECT_THAT(rules(), testing::IsEmpty());
  }

  Command flags{"--enable-unsafe-swiftshader"};  // For WebGL without a GPU.
  int contacts = 0;                              ///< As the game counted them.
  const fs::path screen = scratch / "screen.png";
};

TEST_P(PhaserGame, FaultsAreFound) {
  play("phaser_game.js", "hitlens&faulty");
  EXPECT_THAT(rules(), ElementsAre("missed-hit", "phantom-hit", "phantom-hit", "tunnel"));
}

TEST_P(PhaserGame, CleanPlayIsRecordedAsDrawn) {
  play("phaser_game.js", "hitlens");
  // The canvas blurs the outline of the sprite that is turned by 30 degrees, which is 105 pixels. A shift of
  // any other by one pixel adds 40.
  EXPECT_LT(pixels_unlike_screenshot(file, screen), 125);
  EXPECT_THAT(rules(), testing::IsEmpty());
  EXPECT_THAT(tests_that_hit(),
              ElementsAre("Matter", "phaser_game.js:28", "phaser_game.js:31", "phaser_game.js:33"));
  EXPECT_THAT(values_in_lines(file, "png"), testing::SizeIs(3))
      << "the background's pixel, the block, and the atlas's frames, which are one picture once upright";
}

TEST_P(PhaserGame, SaysWhatItCannotRecord) {
  play("phaser_game.js", "hitlens&unusual");
  EXPECT_THAT(unjudged_hits(file),
              ElementsAre(HasSubstr("own test: 1, one of the two has no picture or body"),
                          HasSubstr("cropped and also flipped")));
  EXPECT_THAT(lost_reasons(file), testing::Contains(HasSubstr("SecurityError"))) << "the tainted picture";
}

TEST_P(PhaserGame, FindsATunnelInTheStepBeforeABulletIsFirstDrawn) {
  play("phaser_game.js", "hitlens&first-step");
  EXPECT_THAT(rules(), ElementsAre("tunnel"));
}

TEST_P(PhaserGame, IsOffByDefault) {
  play("phaser_game.js", "");
  EXPECT_EQ(read_file(file), "");
}

TEST_P(PhaserGame, JudgesABodyWithNoPictureByItsShape) {
  play("phaser_game.js", "hitlens&bare");
  EXPECT_THAT(rules(), testing::IsEmpty());
  for (const char* layers : {"block door", "Body block", "Rectangle block", "Zone block", "block ledge"})
    EXPECT_THAT(hits_by_layers(), testing::Contains(testing::Key(layers)));
}

TEST_P(PhaserGame, FindsFalseHitsOnBodiesWithNoPicture) {
  play("phaser_game.js", "hitlens&bare&faulty");
  std::vector<std::string> with_bare_bodies;
  const Json report = audit_report(file);
  for (const Json& finding : report.at("findings")) {
    const std::string text = finding.dump();
    for (const char* layer : {"door", "ledge"})
      if (text.find(layer) != std::string::npos)
        with_bare_bodies.push_back(layer + (" " + finding.at("rule").get<std::string>()));
  }
  EXPECT_THAT(with_bare_bodies, ElementsAre("door phantom-hit", "ledge early-hit"));
}

TEST_P(PhaserGame, TileMapsLookAsInTheGame) {
  for (const char* renderer : {"canvas", "webgl"}) {
    play("phaser_tiles.js", fmt::format("hitlens&looks&{}", renderer));
    EXPECT_EQ(pixels_unlike_screenshot(file, screen), 0) << renderer;
    EXPECT_THAT(values_in_lines(file, "tile_map"), testing::SizeIs(9 + 4)) << "each layer, and each change";
  }
}

TEST_P(PhaserGame, EachArcadeContactWithATileIsAClaim) {
  play("phaser_tiles.js", "hitlens");
  expect_every_contact_judged(
      {"block brittle", "block coins", "block ground", "block ledge", "block scaled", "block thin"});
  EXPECT_THAT(read_file(file), HasSubstr(R"("solid":true,"one_way":true)"));
}

TEST_P(PhaserGame, FindsABodyThatFloatsAboveTilesOrFallsThroughThem) {
  play("phaser_tiles.js", "hitlens&faulty");
  EXPECT_THAT(rules(), ElementsAre("early-hit", "tunnel"));
}

TEST_P(PhaserGame, EachMatterContactWithATileIsAClaim) {
  play("phaser_tiles.js", "hitlens&matter");
  expect_every_contact_judged({"block ground", "ground sensor"});
  const Json tiles = values_in_lines(file, "tile_map").at(0).at("tiles");
  EXPECT_THAT(tiles.at(0).at("shapes").at(0).at("outer").get<std::vector<Json>>(),
              testing::UnorderedElementsAre(Json::array({0, 8}), Json::array({8, 0}), Json::array({8, 8})));
  EXPECT_EQ(tiles.at(1).at("solid"), true);
}

TEST_P(PhaserGame, FindsAMatterBodyThatMeetsTilesBeforeItsArt) {
  play("phaser_tiles.js", "hitlens&matter&faulty");
  EXPECT_THAT(rules(), ElementsAre("early-hit"));
}

TEST_P(PhaserGame, BackdropsLookAsInTheGame) {
  for (const char* renderer : {"canvas", "webgl"}) {
    play_backdrops(renderer);
    // Phaser 3's WebGL leaves out the corners of the box's frame.
    EXPECT_LE(pixels_unlike_screenshot(file, screen), 4) << renderer;
  }
}

TEST_P(PhaserGame, AZoomedFadingCameraShowsWhatTheGameDoes) {
  play_backdrops("zoom");
  EXPECT_EQ(pixels_unlike_screenshot(file, screen, 2), 0);
}

TEST_P(PhaserGame, AScrollingGameWritesEachPictureOnceWithItsSource) {
  play_backdrops("canvas");
  // The white pixel, the rock, the bricks whole, cropped and on a body, the framed box, the Graphics, two
  // texts and the bitmap text.
  EXPECT_THAT(values_in_lines(file, "png"), testing::SizeIs(10));
  EXPECT_THAT(values_in_lines(file, "tile_map"), testing::SizeIs(testing::Le(4))) << "two tile sprites";
  EXPECT_THAT(values_in_lines(file, "source"), ElementsAre("art/rock.png"));
}

TEST_P(PhaserGame, OnlyWhatHasABodyIsNoBackdrop) {
  play_backdrops("canvas");
  std::vector<std::string> judged;
  const WholeReading got(file);
  for (const RecordedSprite& sprite : got.ticks.back().sprites) {
    if (!sprite.properties->appearance.backdrop) judged.push_back(sprite.properties->layer);
  }
  EXPECT_THAT(judged, ElementsAre("bricks"));
}

TEST_P(PhaserGame, PastedLinesGiveTheTunedShapesToScaledAndFlippedSprites) {
  const auto play_with = [&](const std::map<std::string, std::string>& code) {
    std::string script = "play((scene) => {\n  let sprite;\n";
    for (const auto& [layer, lines] : code) {
      script += fmt::format(R"(  paint(scene, "{0}", 16, 12, [[0, 0, 16, 12]]);
  sprite = scene.physics.add.image(60, 60, "{0}").setOrigin(0.25, 1).setScale(2).setFlipX({1});
{2})",
                            layer, layer == "flipped", lines);
    }
    play(scratch.text("game.js", script + "});").string(), "hitlens");
    return play_in(file);
  };
  const Shapes box{{Shape::Kind::rect, {{1, 2}, {7, 10}}}};
  const TunedHitboxes tuned{
      {"box", {}, box}, {"flipped", {}, box}, {"circle", {}, {{Shape::Kind::circle, {{6, 7}}, 4}}}};
  expect_pasted(tuned,
                play_with(code_by_layer(play_with({{"box", ""}, {"flipped", ""}, {"circle", ""}}), tuned)));
}

INSTANTIATE_TEST_SUITE_P(Versions, PhaserGame, testing::Values("phaser", "phaser4"),
                         [](const auto& version) { return version.param; });

}  // namespace
}  // namespace hitlens::app
