#include "common/fixtures.hpp"
#include "io/installation.hpp"
#include "scene/evaluated_scene.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

TEST(Evaluate, PositionsAreFlooredNotTruncated) {
  Scratch scratch;
  const AssetRef dot{scratch.solid("dot.png", 1, 1)};
  AssetCache assets;
  for (const double shift : {0.0, 10.0}) {
    const Scene scene{.sprites{{"a", {dot}, shift - 0.25}, {"b", {dot}, shift + 0.25}}, .expect{{"b", "a"}}};
    EXPECT_EQ(evaluate(snapshot_of(scene), assets).pairs,
              (std::vector<Pair>{{scene.sprites[0].id, scene.sprites[1].id, Verdict::apart}}));
  }
}

TEST(Evaluate, ASpritesThresholdWinsOverTheScenes) {
  Scratch scratch;
  const AssetRef faint{scratch.png("faint.png", image_of({"2#"}))};
  AssetCache assets;
  Scene scene{.sprites{{"a", {faint}}, {"b", {faint}, 1}}};
  EXPECT_EQ(evaluate(snapshot_of(scene), assets).count(Verdict::hit), 1);
  scene.rules.alpha_threshold = 21;
  EXPECT_EQ(evaluate(snapshot_of(scene), assets).count(Verdict::boxes_only), 1);
  scene.sprites[1].appearance.alpha_threshold = 20;
  EXPECT_EQ(evaluate(snapshot_of(scene), assets).count(Verdict::hit), 1);
}

TEST(Evaluate, AHiddenSpriteIsInNoPair) {
  Scratch scratch;
  const AssetRef faint{scratch.png("faint.png", image_of({"2#"}))};
  AssetCache assets;
  Scene scene{.sprites{{"a", {faint}}, {"b", {faint}, 1}}};
  scene.sprites[0].hidden = true;
  EXPECT_TRUE(evaluate(snapshot_of(scene), assets).pairs.empty());
}

TEST(Evaluate, AnUpdateEqualsTestingEveryPair) {
  AssetCache assets;
  ParseContext context{demo_scene()};
  Scene scene = read_scene(context);
  scene.expect.clear();
  for (int i = 0; i < 60; ++i)
    scene.sprites.push_back({std::to_string(i), scene.sprites[i % 4].appearance, i * 7.0, i % 9 * 20.0});
  oracle::Random random(3);
  Evaluator evaluator;
  for (int round = 0; round < 100; ++round) {
    Sprite& sprite = scene.sprites[random.between(0, 63)];
    sprite.x = random.between(0, 400);
    sprite.hidden = random.one_in(9);
    const Evaluation& result = evaluator.update(snapshot_of(scene), assets);
    std::vector<Pair> all;
    for (int a = 0; a < 64; ++a) {
      for (int b = a + 1; b < 64; ++b) {
        const Pair pair = test_pair(result.bodies[a], result.bodies[b]);
        if (pair.verdict != Verdict::apart)
          all.push_back({scene.sprites[a].id, scene.sprites[b].id, pair.verdict, pair.overlap_pixels});
      }
    }
    ASSERT_EQ(result.pairs, all);
    ASSERT_TRUE(round == 0 || evaluator.pairs_tested() < all.size() / 3);
  }
}

TEST(Evaluate, TheDemoShowsBothVerdicts) {
  AssetCache assets;
  const Evaluation demo = evaluate_scene_file(demo_scene(), assets).evaluation;
  EXPECT_EQ(demo.pairs.at(0).verdict, Verdict::boxes_only);
  EXPECT_EQ(demo.count(Verdict::hit), 1);
}

TEST(Evaluate, AnImageThatFiftyAtlasesShareIsDecodedOnce) {
  Scratch scratch;
  scratch.solid("page.png", 50, 1);
  Scene scene;
  for (int i = 0; i < 50; ++i) {
    const std::string name = std::to_string(i);
    scene.sprites.push_back(
        {name, {{scratch.text(name + ".atlas", "page.png\nf\nbounds: " + name + ",0,1,1\n")}}});
  }
  Executor executor;
  for (AssetCache& assets : std::array{AssetCache(), AssetCache(executor)}) {
    evaluate(snapshot_of(scene), assets);
    while (assets.busy()) assets.poll();
    EXPECT_EQ(evaluate(snapshot_of(scene), assets).count(Verdict::hit), 50 * 49 / 2);
    EXPECT_EQ(assets.pages_decoded(), 1U);
  }
}

}  // namespace hitlens::app
