// Layers, tests and colliders, from a scene's file to its reports and checks.
#include "common/fixtures.hpp"
#include "io/installation.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

using testing::ElementsAre;

class Roles : public testing::Test {
 protected:
  Roles() {
    scratch.solid("box.png", 16, 16);
    scratch.text("box.png.hitboxes.json", R"({"groups": {
        "hurt": {"box": [{"type": "rect", "from": [0, 0], "to": [16, 16]}]},
        "hit": {"box": [{"type": "rect", "from": [-8, 4], "to": [24, 8]}]},
        "speck": {"box": [{"type": "circle", "center": [4, 4], "radius": 0.25}]},
        "dot": {"box": [{"type": "rect", "from": [0, 0], "to": [1, 1]}]},
        "none": {"box": []}}})");
  }

  /// Two fighters 4 px apart, and a rock on both.
  TestPath fight(const std::string& more) {
    return scratch.scene(R"({"name": "a", "asset": "box.png", "layer": "fighters"},
        {"name": "b", "asset": "box.png", "layer": "fighters", "x": 20},
        {"name": "rock", "asset": "box.png", "x": 10})",
                         more);
  }
  static std::vector<std::string> listed(const CliResult& report) {
    EXPECT_EQ(report.status, 0) << report.err;
    std::vector<std::string> pairs;
    const Json document = report.json();
    for (const Json& pair : document["pairs"]) {
      std::string& text = pairs.emplace_back();
      for (const char* key : {"a", "collider_a", "b", "collider_b"})
        text += (text.empty() ? "" : " ") + pair[key].get<std::string>();
    }
    return pairs;
  }
  std::vector<std::string> listed_by(const std::string& rules) {
    return listed(cli({"report", fight(R"("tests": [)" + rules + "]"), "--format", "json"}));
  }

  Scratch scratch;
};

TEST_F(Roles, RulesChooseThePairs) {
  const std::string trade =
      R"({"a": "fighters", "b": "fighters", "collider_a": "hurt", "collider_b": "hit"})";
  EXPECT_THAT(listed_by(""), ElementsAre());
  EXPECT_THAT(listed_by(trade + "," + trade), ElementsAre("a hit b hurt", "a hurt b hit"));
  EXPECT_THAT(
      listed_by(
          R"({"a": "default", "b": "*", "collider_b": "hit"}, {"a": "*", "b": "default", "collider_a": "pixels"}, {"a": "*", "b": "*"})"),
      ElementsAre("a hit rock pixels", "a pixels rock pixels", "b hit rock pixels", "b pixels rock pixels"));
  EXPECT_THAT(listed_by(R"({"a": "*", "b": "*", "collider_a": "none"})"), ElementsAre());
  const TestPath file = fight(R"("tests": [)" + trade + "]");
  EXPECT_THAT(cli({"report", file}).out,
              AllOf(HasSubstr("a (hit) x b (hurt): HIT"), Not(HasSubstr("miss the art"))));
  EXPECT_THAT(cli({"report", file, "--format", "csv"}).out, HasSubstr(",hurt,hit,true,0\n"));
  EXPECT_THAT(cli({"report", file, "--format", "md"}).out, HasSubstr("| a (hurt) | b (hit) | HIT |"));
}

TEST_F(Roles, OnlyKeepsThePairsOfANamedSpriteOrLayer) {
  const TestPath file = fight("");
  EXPECT_THAT(listed(cli({"report", "--only", "b", file, "--format", "json"})),
              ElementsAre("b pixels rock pixels"));
  EXPECT_EQ(listed(cli({"report", file, "--only", "a,b", "--format", "json"})).size(), 2U);
  EXPECT_EQ(listed(cli({"report", file, "--only", "fighters", "--format", "json"})).size(), 2U);
}

TEST_F(Roles, OnlyNamesTheNearestToAnUnknownName) {
  const TestPath file = fight("");
  const CliResult wrong = cli({"report", file, "--only", "a,fihgters"});
  EXPECT_EQ(wrong.status, 2);
  EXPECT_THAT(wrong.err, HasSubstr(R"(did you mean "fighters"?)"));
}

TEST_F(Roles, AnUnknownNameIsAnErrorWithTheNearest) {
  for (const auto& [more, message] : std::vector<std::pair<std::string, std::string>>{
           {R"("tests": [{"a": "*", "b": "fighter"}])",
            R"(tests[0]: no sprite is on the layer "fighter"; did you mean "fighters"?)"},
           {R"("tests": [{"a": "*", "b": "*", "collider_a": "hurtt"}])", R"(did you mean "hurt"?)"},
           {R"("expect": [{"a": "a", "b": "b", "collider_b": "hurtt", "hit": false}])",
            R"(did you mean "hurt"?)"},
           {R"("expect": [{"a": "a", "b": "b", "exact_hit": false}])",
            "exact_hit needs two hitbox groups"}}) {
    const CliResult result = cli({more.starts_with(R"("tests)") ? "report" : "check", fight(more)});
    EXPECT_EQ(result.status, 2) << more;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(Roles, ShapesHitExactlyWhereThePixelsMiss) {
  for (const std::string other : {R"("collider": "speck")", R"("collider": "dot", "x": 16.2)"}) {
    const TestPath file = scratch.scene(
        R"({"asset": "box.png", "collider": "hurt", "x": 0.9}, {"asset": "box.png", )" + other + "}");
    const Json pair = cli({"report", file, "--format", "json"}).json()["pairs"].at(0);
    EXPECT_NE(pair["verdict"], "hit");
    EXPECT_EQ(pair["exact"], Json::parse(R"({"hit": true, "distance": 0})"));
    EXPECT_THAT(cli({"report", file}).out, HasSubstr("The exact shapes do hit."));
  }
  const TestPath file = scratch.scene(
      R"({"asset": "box.png", "collider": "hurt"}, {"asset": "box.png", "collider": "hurt", "x": -0.5, "y": 15.75, "pivot": [0, -0.4]})");
  EXPECT_THAT(cli({"report", file}).out, HasSubstr("miss by 0.15 px"));
}

TEST_F(Roles, AGroupWithNoShapeOnTheFrameIsSaidToHaveNone) {
  const TestPath file =
      scratch.scene(R"({"asset": "box.png", "collider": "hurt"}, {"asset": "box.png", "collider": "none"})");
  EXPECT_THAT(cli({"report", file}).out,
              AllOf(HasSubstr("No hitbox on this frame"), Not(HasSubstr("miss the art"))));
  EXPECT_EQ(cli({"report", file, "--format", "json"}).json()["pairs"][0]["exact"],
            Json::parse(R"({"hit": false, "distance": null})"));
}

TEST_F(Roles, ACheckMayNameColliders) {
  const TestPath file = fight(
      R"("tests": [], "expect": [{"a": "b", "b": "a", "collider_a": "hit", "collider_b": "hurt", "exact_hit": false}])");
  EXPECT_THAT(listed(cli({"report", file, "--format", "json"})), ElementsAre("a hurt b hit"));
  EXPECT_THAT(cli({"check", file}).out,
              AllOf(HasSubstr("b (hit) x a (hurt)"), HasSubstr("exact_hit: expected false, actual true")));
}

TEST_F(Roles, UpdateKeepsTheCollidersOfACheck) {
  const TestPath file = fight(
      R"("tests": [], "expect": [{"a": "b", "b": "a", "collider_a": "hit", "collider_b": "hurt", "exact_hit": false}])");
  cli({"check", file, "--update"});
  EXPECT_EQ(cli({"check", file}).status, 0);
  EXPECT_THAT(read_file(file),
              AllOf(HasSubstr(R"("collider_b": "hurt", "exact_hit": true)"), HasSubstr(R"("tests": [])")));
}

TEST_F(Roles, APileThatIsNotTestedAgainstItselfMakesNoWork) {
  const Appearance box{{scratch / "box.png"}};
  Scene scene{.tests = std::vector<TestRule>{{"ship", "bullets"}}};
  for (int i = 0; i <= 10'000; ++i)
    scene.sprites.push_back(
        {.name = std::to_string(i), .appearance = box, .layer = i == 0 ? "ship" : "bullets"});
  AssetCache assets;
  Evaluator evaluator;
  EXPECT_EQ(evaluator.update(snapshot_of(scene), assets).count(Verdict::hit), 10'000);
  EXPECT_EQ(evaluator.pairs_tested(), 10'000U);
  scene.sprites[5].x = 1;
  evaluator.update(snapshot_of(scene), assets, SpriteIds{scene.sprites[5].id});
  EXPECT_EQ(evaluator.pairs_tested(), 1U);
}

TEST_F(Roles, AnUpdateFindsWhatTestingEveryPairFinds) {
  ParseContext context{demo_scene("fighting")};
  Scene scene = read_scene(context);
  scene.expect.clear();
  scene.tests->push_back({"*", "props", "push"});
  for (int i = 0; i < 12; ++i)
    scene.sprites.push_back({std::to_string(i), scene.sprites[i % 4].appearance, i * 25.0});
  load_hitboxes(scene);
  oracle::Random random(5);
  AssetCache assets;
  Evaluator evaluator;
  evaluator.update(snapshot_of(scene), assets);
  for (int round = 0; round < 60; ++round) {
    Sprite& sprite = scene.sprites[random.between(0, 15)];
    sprite.x = random.between(0, 1200) / 4.0;
    sprite.hidden = random.one_in(9);
    sprite.layer = random.one_in(3) ? "props" : "fighters";
    sprite.appearance.frame = random.between(1, 4);
    sprite.appearance.collider = random.one_in(3) ? ColliderName("hurt") : std::nullopt;
    const Evaluation& now = evaluator.update(snapshot_of(scene), assets, SpriteIds{sprite.id});
    ASSERT_EQ(now.pairs, evaluate(snapshot_of(scene), assets).pairs);
    std::set<std::tuple<int, int, std::string_view, std::string_view>> wanted;
    for (int a = 0; a < 16; ++a) {
      for (int b = a + 1; b < 16; ++b) {
        for (const NamedPair& test : now.tests_between(now.bodies[a].id, now.bodies[b].id)) {
          const Body& first = *now.find_body(test.a, test.collider_a);
          const Body& second = *now.find_body(test.b, test.collider_b);
          if (first.raster->lacks_shapes() || second.raster->lacks_shapes()) continue;
          if (test_pair(first, second).verdict != Verdict::apart || hit_exactly(first, second))
            wanted.emplace(a, b, first.collider(), second.collider());
        }
      }
    }
    const auto key = [&](const Pair& p) {
      return std::tuple(now.order_of(p.a), now.order_of(p.b), now.body_a(p).collider(),
                        now.body_b(p).collider());
    };
    ASSERT_TRUE(std::ranges::equal(wanted, now.pairs, {}, {}, key)) << round;
  }
}

TEST_F(Roles, ALayerInAnotherLetterCaseGetsAWarning) {
  const auto warnings_with = [&](const std::string& layer) {
    return cli({"report", scratch.scene(R"({"asset": "box.png", "layer": "shots"},
        {"asset": "box.png", "name": "b", "layer": ")" +
                                            layer + "\"}",
                                        R"("tests": [{"a": "shots", "b": "shots"}])")})
        .err;
  };
  EXPECT_THAT(warnings_with("Shots"), HasSubstr(R"(on the layer "Shots" are not tested as "shots")"));
  EXPECT_EQ(warnings_with("shots"), "");
  EXPECT_EQ(warnings_with("rocks"), "");
}

}  // namespace hitlens::app
