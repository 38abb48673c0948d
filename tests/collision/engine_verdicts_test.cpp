#include <fmt/core.h>

#include <set>
#include <sstream>

#include "common/process.hpp"
#include "common/pythons.hpp"
#include "scene/engines/engine_pairs.hpp"

namespace hitlens::app {
namespace {

const Engine& preset_named(std::string_view id) {
  return *std::ranges::find_if(engines(), [&](const Engine& engine) { return engine.id == id; });
}

class EngineVerdicts : public testing::Test {
 protected:
  EngineVerdicts() {
    scratch.solid("4.png", 4, 4);
    scratch.solid("5.png", 5, 5);
  }

  /// How many pixels of the two sprites overlap in an engine.
  std::int64_t overlap(const char* engine, const std::string& sprites) {
    AssetCache assets;
    const Evaluation evaluation = evaluate_scene_file(scratch.scene(sprites), assets).evaluation;
    return EngineJudge(preset_named(engine))
        .compare(evaluation.bodies.at(0), evaluation.bodies.at(1), progress)
        .overlap_pixels;
  }

  /// The report's pairs, as "a b verdict engine_hit".
  static std::vector<std::string> reported(const fs::path& scene, const char* engine) {
    const Json report = cli({"report", scene, "--engine", engine, "--format", "json"}).json();
    std::vector<std::string> pairs;
    for (const Json& pair : report["pairs"]) {
      pairs.push_back(fmt::format("{} {} {} {}", pair["a"].get<std::string>(), pair["b"].get<std::string>(),
                                  pair["verdict"].get<std::string>(), pair["engine_hit"].get<bool>()));
    }
    return pairs;
  }

  void expect_real_pygame(const std::string& python, const char* version, const char* engine) {
    constexpr std::size_t cases = 4000;
    const CliResult real = run_program({python, source_folder() / "tests/collision/pygame_verdicts.py",
                                        scratch / "", std::to_string(cases)});
    ASSERT_EQ(real.status, 0) << real.err;
    std::istringstream lines(real.out);
    std::string real_version;
    lines >> real_version;
    ASSERT_THAT(real_version, testing::StartsWith(version));

    AssetCache assets;
    EvaluatedScene evaluated = evaluate_scene_file(scratch / "scene.json", assets);
    judge_in_engine(evaluated, preset_named(engine));
    const std::vector<Body>& bodies = evaluated.evaluation.bodies;
    std::set<SpriteId> real_hits;
    for (std::size_t i = 0; i < cases; ++i) {
      std::int64_t pixels = -1;
      lines >> pixels;
      ASSERT_EQ(evaluated.judge->compare(bodies[2 * i], bodies[2 * i + 1], progress).overlap_pixels, pixels)
          << json_file(scratch / "scene.json")["sprites"][2 * i] << "\n"
          << json_file(scratch / "scene.json")["sprites"][2 * i + 1];
      if (pixels > 0) real_hits.insert(bodies[2 * i].id);
    }
    std::set<SpriteId> listed_hits;
    for (const Pair& pair : evaluated.evaluation.pairs) {
      if (engine_hit(evaluated, pair)) listed_hits.insert(pair.a);
    }
    EXPECT_EQ(listed_hits, real_hits);
    EXPECT_GT(real_hits.size(), cases / 4);
    EXPECT_LT(real_hits.size(), cases * 3 / 4);
  }

  Scratch scratch;
  Progress progress;
};

const char* const almost_a_pixel_in =
    R"({"name": "a", "asset": "4.png", "x": 0.7}, {"name": "b", "asset": "4.png", "x": 4})";

TEST_F(EngineVerdicts, PygameMatchesVersion21) {
  expect_real_pygame(python_with_old_pygame, "2.1.", "pygame");
}

TEST_F(EngineVerdicts, Pygame23MatchesVersion26) {
  SKIP_WITHOUT_NEW_PYGAME();
  expect_real_pygame(python_with_new_pygame(), "2.6.", "pygame-2.3");
}

TEST_F(EngineVerdicts, NewPygameRoundsHalvesAwayFromZero) {
  EXPECT_EQ(overlap("pygame", almost_a_pixel_in), 0);
  EXPECT_EQ(overlap("pygame-2.3", almost_a_pixel_in), 4);
  EXPECT_EQ(overlap("pygame-2.3", R"({"asset": "4.png", "x": -0.5}, {"asset": "4.png", "x": -4})"), 4);
}

TEST_F(EngineVerdicts, PygameCentresInWholeNumbers) {
  for (const char* engine : {"pygame", "pygame-2.3"}) {
    EXPECT_EQ(overlap(engine, R"({"asset": "5.png", "x": 10, "y": 10, "pivot": "center"},
                                 {"asset": "4.png", "x": 12, "y": 8})"),
              4);
  }
}

TEST_F(EngineVerdicts, PygameGoesByTheColourKeyAlone) {
  Image keyed(4, 4);
  keyed.at(0, 0) = rgb(0xFF00FF);
  keyed.at(1, 1) = rgb(0x090909);
  scratch.png("keyed.png", keyed);
  for (const char* engine : {"pygame", "pygame-2.3"}) {
    EXPECT_EQ(overlap(engine, R"({"asset": "keyed.png", "color_key": "#FF00FF"}, {"asset": "4.png"})"), 15);
    EXPECT_EQ(overlap(engine, R"({"asset": "keyed.png", "color_key": "corner"}, {"asset": "4.png"})"), 15);
  }
}

TEST_F(EngineVerdicts, GameMakerSamplesTheTrueBoxesAtRoundedPositions) {
  const auto with_b_at = [&](double x) {
    return overlap("gamemaker", fmt::format(R"({{"asset": "4.png"}}, {{"asset": "4.png", "x": {}}})", x));
  };
  EXPECT_EQ(with_b_at(3.7), 0);
  EXPECT_EQ(with_b_at(3.4), 4);
  EXPECT_EQ(with_b_at(3.5), 0);  // Halves go to the even number.
  EXPECT_EQ(with_b_at(2.5), 8);
  EXPECT_EQ(with_b_at(-3.5), 0);
}

TEST_F(EngineVerdicts, GameMakerSharesOneBoxAmongTheFrames) {
  // At 1.5 the pixel is rounded to 2, and that sample lies on the far edge of a box around it alone.
  scratch.png("alone.png", image_of({"#."}));
  scratch.png("both.png", image_of({"#..#"}));
  EXPECT_EQ(overlap("gamemaker", R"({"asset": "alone.png", "x": 1.5}, {"asset": "4.png"})"), 0);
  EXPECT_EQ(overlap("gamemaker",
                    R"({"asset": "both.png", "grid": {"w": 2, "h": 1}, "x": 1.5}, {"asset": "4.png"})"),
            1);
}

TEST_F(EngineVerdicts, GameMakerTransformsAboutAWholeOrigin) {
  const auto with = [&](const char* keys) {
    return overlap("gamemaker",
                   fmt::format(R"({{"asset": "5.png", "pivot": "center", {}}}, {{"asset": "4.png"}})", keys));
  };
  EXPECT_EQ(with(R"("rotation": 0)"), 3 * 3);
  EXPECT_EQ(with(R"("flip_x": true)"), 2 * 3);
  EXPECT_EQ(with(R"("rotation": 180)"), 2 * 2);
  EXPECT_EQ(with(R"("scale": 2, "x": -4)"), 2 * 4);
  EXPECT_EQ(with(R"("rotation": 90, "x": -2)"), 0);
  EXPECT_EQ(with(R"("rotation": -90, "x": -2)"), 1 * 2);
}

TEST_F(EngineVerdicts, PairsThatHitOnlyThereAreListedInOrder) {
  const std::string sprites = std::string(almost_a_pixel_in) + R"(,
      {"name": "c", "asset": "4.png", "x": 6, "layer": "rocks"}, {"name": "d", "asset": "4.png", "hidden": true})";
  using testing::ElementsAre;
  EXPECT_THAT(reported(scratch.scene(sprites), "pygame"), ElementsAre("b c hit true"));
  EXPECT_THAT(reported(scratch.scene(sprites), "pygame-2.3"), ElementsAre("a b apart true", "b c hit true"));
}

TEST_F(EngineVerdicts, PairsThatHitOnlyThereFollowTheScenesTests) {
  const std::string sprites = std::string(almost_a_pixel_in) + R"(,
      {"name": "c", "asset": "4.png", "x": 6, "layer": "rocks"}, {"name": "d", "asset": "4.png", "hidden": true})";
  using testing::ElementsAre;
  EXPECT_THAT(reported(scratch.scene(sprites, R"("tests": [{"a": "default", "b": "rocks"}])"), "pygame-2.3"),
              ElementsAre("b c hit true"));
  EXPECT_THAT(reported(scratch.scene(sprites, R"("tests": [{"a": "default", "b": "default"}])"), "GameMaker"),
              ElementsAre("a b apart true"));
}

TEST_F(EngineVerdicts, EveryFormatShowsTheVerdictWhenAsked) {
  const fs::path scene = scratch.scene(almost_a_pixel_in);
  const auto report = [&](const char* format) {
    return cli({"report", scene, "--engine", "pygame-2.3", "--format", format}).out;
  };
  EXPECT_THAT(report("text"),
              AllOf(HasSubstr("In pygame 2.3+: 1 hit, and 1 pair judged otherwise. Not modelled"),
                    testing::ContainsRegex("In pygame 2.3. +HIT")));
  EXPECT_THAT(report("csv"), AllOf(HasSubstr(",engine_hit\n"), testing::EndsWith(",true\n")));
  EXPECT_THAT(report("md"), HasSubstr("| APART | HIT |"));
  EXPECT_THAT(report("html"), HasSubstr("In pygame 2.3+: HIT."));
  EXPECT_EQ(Json::parse(report("json"))["engine"], "pygame-2.3");
  EXPECT_THAT(cli({"report", scene, "--format", "csv"}).out, Not(HasSubstr("engine")));
}

TEST_F(EngineVerdicts, AnUnknownEngineOrArtIsRefused) {
  const CliResult unknown = cli({"report", scratch.scene(almost_a_pixel_in), "--engine", "pygam"});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, HasSubstr("pygame-2.3"));
  EXPECT_THAT(cli({"report", scratch / "4.png", "--engine", "pygame"}).err, HasSubstr("art has none"));
}

}  // namespace
}  // namespace hitlens::app
