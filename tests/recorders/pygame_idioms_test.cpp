// The ways in which real pygame games draw and test, each as a small game in pygame/idioms.
#include <set>

#include "recorders/camera_view.hpp"
#include "recorders/pygame_games.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

struct Idiom {
  std::string script;
  std::string layers;  ///< Of the two sprites in every hit, in the order of the alphabet.
  Rect camera{};       ///< In the last tick.
  std::string own_test;
  std::string call;  ///< The script's third argument.
};

class PygameIdioms : public PygameGames {
 protected:
  [[nodiscard]] std::vector<std::string> words_of(const Idiom& idiom, const std::string& art) const {
    return {"idioms/" + idiom.script, (scratch / "").string(), art, idiom.call};
  }

  /// Every hit is on the right sprites and is judged by their art, and the replay is what the game showed.
  void expect_whole(const Idiom& idiom) const {
    const std::string own_count = record(words_of(idiom, "solid"), idiom.own_test).out;
    expect_hits(idiom, std::stoul(own_count));
    EXPECT_THAT(findings(), testing::IsEmpty());
    EXPECT_EQ(pixels_unlike_screenshot(file, scratch / "last.png"), 0);
    record(words_of(idiom, "padded"), idiom.own_test);
    EXPECT_THAT(findings(), testing::Contains(testing::MatchesRegex("[0-9]+ (early|phantom)-hit")));
  }

  void expect_hits(const Idiom& idiom, std::size_t count) const {
    std::vector<std::string> hits;
    std::vector<std::optional<Rect>> cameras;
    TickReader reader(file);
    while (const Tick* tick = reader.next()) {
      cameras.push_back(tick->camera);
      for (const GameClaim& claim : tick->claims) {
        const auto [first, second] = std::minmax(claim.a.properties->layer, claim.b.properties->layer);
        if (claim.hit) hits.push_back(fmt::format("{} {}", first, second));
      }
    }
    ASSERT_GT(count, 0U);
    EXPECT_EQ(hits, std::vector(count, idiom.layers));
    ASSERT_EQ(cameras.size(), 20U);
    EXPECT_EQ(cameras.back(), idiom.camera);
  }

  static constexpr Rect still{0, 0, 160, 120};
};

INSTANTIATE_TEST_SUITE_P(Each, PygameIdioms, testing::ValuesIn(pygame_names()),
                         [](const auto& which) { return which.param; });

TEST_P(PygameIdioms, AHitboxAttribute) {
  expect_whole({"hitbox_attribute.py", "Hero Rock", {852, 448, 160, 120}});
}

TEST_P(PygameIdioms, FreshRectsAmongScrollingTilesOnAScaledCanvas) {
  expect_whole({"fresh_rects.py", "Hero rock", {336, 20, 160, 120}});
}

TEST_P(PygameIdioms, AWorldSurfaceAfterATitleScreen) {
  expect_whole({"world_surface.py", "Hero wall", {558, 0, 160, 120}});
}

TEST_P(PygameIdioms, ACallbackBehindACameraObject) {
  expect_whole({"callback.py", "Hero Rock", {460, 250, 160, 120}});
}

TEST_P(PygameIdioms, MasksMadeAfresh) { expect_whole({"masks.py", "Hero Rock", still}); }

TEST_P(PygameIdioms, AnOwnTestOfPlainVariables) {
  expect_whole({"plain_variables.py", "hero rock", still, "plain_variables.is_collision"});
}

TEST_P(PygameIdioms, AnOwnTestOfPixels) {
  expect_whole({"own_pixels.py", "hero rock", still, "own_pixels.pixels_meet"});
}

TEST_P(PygameIdioms, EachOtherTestOfARect) {
  for (const char* call : {"point", "objects", "all_objects", "keywords", "four_numbers", "line"}) {
    SCOPED_TRACE(call);
    const bool is_new = std::set<std::string>{"objects", "all_objects", "keywords"}.contains(call);
    if (is_new && GetParam() == "old") continue;  // pygame 2.1.2 has neither these nor keywords.
    expect_whole(
        {"other_calls.py", call == std::string("line") ? "hero line" : "hero rock", still, "", call});
  }
}

TEST_P(PygameIdioms, EveryTestThatRanIsCounted) {
  record(words_of({"fresh_rects.py"}, "solid"));
  const Json test = audit_report(file).at("tests").at(0);
  EXPECT_EQ(test.at("seen"), 20 * 15);  // Frames and tiles.
  EXPECT_EQ(test.at("judged"), 20 * 15);
}

TEST_P(PygameIdioms, ArtHasItsFilesName) {
  record(words_of({"fresh_rects.py"}, "solid"));
  std::vector<std::string> names;
  for (const Json& line : lines_with("png"))
    names.push_back(line.at("art").get<std::string>() + " " + line.value("source", "-"));
  EXPECT_THAT(names, testing::ElementsAre("paint -", "rock.png images/rock.png", "hero.png images/hero.png"));
}

TEST_P(PygameIdioms, AScrollingBackdropIsWrittenOnce) {
  record(words_of({"world_surface.py"}, "solid"));
  EXPECT_EQ(lines_with("png").size(), 3U);  // With the hero and the title's fill.
}

TEST_P(PygameIdioms, AnOwnTestOfPixelsIsNamedWhenItIsNotGiven) {
  record(words_of({"own_pixels.py"}, "solid"));
  EXPECT_THAT(unjudged_hits(file), testing::ElementsAre(testing::EndsWith(
                                       ": 7, the game goes on to read the pixels itself; record with --test "
                                       "own_pixels.pixels_meet")));
  EXPECT_EQ(cli({"audit", file}).status, 1);
}

TEST_P(PygameIdioms, AGameWithNoneOfPygamesTestsIsToldOfItsOwn) {
  const CliResult result = run_program(game(words_of({"plain_variables.py"}, "solid"), recorder_for(file)));
  EXPECT_THAT(result.err, HasSubstr("record with --test plain_variables.is_collision\n"));
}

TEST_P(PygameIdioms, AnOwnTestThatDoesNotExistIsAnError) {
  const CliResult result =
      run_program(game(words_of({"own_pixels.py"}, "solid"), recorder_for(file, "own_pixels.pixel_meet")));
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("--test own_pixels.pixel_meet names no function"));
}

class PygameZero : public PygameIdioms {};
INSTANTIATE_TEST_SUITE_P(Debians, PygameZero, testing::Values("old"),
                         [](const auto& which) { return which.param; });

TEST_P(PygameZero, ActorsAreSprites) { expect_whole({"zero.py", "hero rock", still}); }

class PygameCe : public PygameIdioms {};
GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(PygameCe);
INSTANTIATE_TEST_SUITE_P(Named, PygameCe,
                         testing::ValuesIn(std::vector<std::string>(python_with_pygame_ce().empty() ? 0 : 1,
                                                                    "ce")),
                         [](const auto& which) { return which.param; });

TEST_P(PygameCe, AWindowWithAnFRect) { expect_whole({"window_and_frect.py", "hero rock", still}); }

}  // namespace
}  // namespace hitlens::app
