#include "collision/sketch.hpp"

#include "common/fixtures.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

TEST(Sketch, APileOfContactsLooksAsIfEachWerePaintedInTurn) {
  Scratch scratch;
  const AssetRef ring{scratch.png(
      "ring.png", image_of({"..####..", ".#....#.", "#......#", "#......#", ".#....#.", "..####.."}))};
  oracle::Random random(22);
  Scene scene;
  for (int i = 0; i < 14; ++i)
    scene.sprites.push_back({std::to_string(i),
                             {.asset = ring, .scale{3, 4}},
                             1.0 * random.between(0, 30),
                             1.0 * random.between(0, 30)});
  AssetCache assets;
  const Evaluation evaluation = evaluate(snapshot_of(scene), assets);
  ASSERT_GT(evaluation.count(Verdict::boxes_only), 0);
  ASSERT_GT(evaluation.count(Verdict::hit), 0);
  for (const double zoom : {0.7, 1.0, 5.0}) {
    Sketch at_once({-1, -1, 50, 50}, zoom);
    Sketch in_turn = at_once;
    for (const Verdict verdict : {Verdict::boxes_only, Verdict::hit}) {
      std::vector<Sketch::Contact> contacts;
      for (const Pair& pair : evaluation.pairs) {
        if (pair.verdict != verdict) continue;
        const Body& a = evaluation.body(pair.a);
        const Body& b = evaluation.body(pair.b);
        contacts.emplace_back(&a, &b);
        in_turn.paint(intersection(a.box, b.box), [&](Point p) {
          return a.solid_at(p) && b.solid_at(p) ? palette::overlap(p) : palette::of(verdict).with_alpha(36);
        });
        in_turn.outline(intersection(a.box, b.box), palette::of(verdict), palette::line_of(verdict),
                        zoom >= 3 ? 2 : 1);
      }
      at_once.draw_contacts(contacts, verdict);
    }
    EXPECT_TRUE(at_once.image() == in_turn.image()) << zoom;
  }
}

}  // namespace hitlens::app
