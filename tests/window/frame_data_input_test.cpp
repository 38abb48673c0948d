// The Frame Data tab, and Play with sprites that move.

#include "common/driver.hpp"
#include "io/installation.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

TEST(Window, AJabIsTunedFromItsFrameData) {
  Driver w({demo_scene("fighting")});
  const auto reach = [&] {
    const ExplainedPair& pair = w.front().pair().value();
    return *live_reach(w.front().analyses, pair.a, pair.b, {});
  };
  w.click("sprite 2");
  w.click("Frame Data");
  w.click("strip step 1");
  EXPECT_EQ(body_at(w.editor, 2).raster->frame, 1);
  w.click("first connecting");
  EXPECT_EQ(body_at(w.editor, 2).raster->frame, 3);
  EXPECT_EQ(w.front().pair()->a.collider(), "hit");
  EXPECT_EQ(w.front().pair()->detail.pair.verdict, Verdict::hit);
  EXPECT_FALSE(w.tab().session.document.unsaved());

  const Reach jab = reach();
  EXPECT_FALSE(jab.steps[1].active);
  nudge_by(w.editor, {jab.distance - jab.steps[3].reach.value(), 0});
  EXPECT_EQ(w.front().pair()->detail.pair.verdict, Verdict::hit);
  nudge_by(w.editor, {-1, 0});
  EXPECT_NE(w.front().pair()->detail.pair.verdict, Verdict::hit);
  EXPECT_FALSE(reach().first_connecting);

  // A longer fist, as the Hitboxes tab would make it.
  auto& saved =
      w.tab().session.document.edit().rules.hitboxes.at(sprite_at(w.editor, 2).appearance.asset.path);
  Hitboxes longer = *saved;
  longer.groups.at("hit").at("jab 3").at(0).move({3, 0});
  saved = Shared<Hitboxes>(longer);
  w.tab().session.commit("Move Shape");
  w.front().refresh();
  EXPECT_EQ(reach().steps[3].reach, jab.steps[3].reach.value() + 3);
  w.key(SDLK_z, KMOD_CTRL);

  w.click("reach test");
  const Area list = w.app.ui.places.at("reach test");
  w.click(ImVec2{list.middle().x, list.max.y + ImGui::GetStyle().WindowPadding.y +
                                      2.4F * ImGui::GetTextLineHeightWithSpacing()});
  EXPECT_EQ(w.front().pair()->a.collider(), "push");

  w.click("viewed animation");
  w.click("view animation idle");
  w.click("strip step 1");
  EXPECT_EQ(body_at(w.editor, 2).raster->frame, 7);
  EXPECT_EQ(sprite_at(w.editor, 2).appearance.animation, "jab");

  // The same jab, facing left.
  const Evaluation& evaluation = w.tab().session.evaluation();
  const auto jab_of = [&](int from, int to) {
    return *live_reach(w.front().analyses, *evaluation.find_body(sprite_at(w.editor, from).id, "hit"),
                       *evaluation.find_body(sprite_at(w.editor, to).id, "hurt"), {});
  };
  EXPECT_EQ(jab_of(1, 0).side, -1);
  EXPECT_EQ(jab_of(1, 0).distance, 41);
  EXPECT_EQ(jab_of(1, 0).steps[3].reach.value(), jab_of(0, 1).steps[3].reach.value());
}

TEST(Window, FrameDataSaysWhenItMeasuredPixels) {
  Scratch scratch;
  scratch.solid("strip.png", 8, 4);
  scratch.text("strip.png.hitboxes.json", R"({"groups": {
      "hit": {"1": [{"type": "rect", "from": [4, 0], "to": [9, 2]}]},
      "hurt": {"0": [{"type": "rect", "from": [0, 0], "to": [4, 4]}],
               "1": [{"type": "rect", "from": [0, 0], "to": [4, 4]}]}}})");
  Driver w({scratch.scene(R"({"name": "a", "asset": "strip.png", "grid": {"w": 4, "h": 4}},
                             {"name": "b", "asset": "strip.png", "grid": {"w": 4, "h": 4}, "x": 6})")});
  const auto title = [&] {
    return reach_title(w.tab().session.evaluation(), w.front().pair().value().a, w.front().pair().value().b);
  };
  w.click("sprite 0");
  w.click("Frame Data");
  EXPECT_TRUE(w.app.ui.places.contains("measured pixels"));
  EXPECT_EQ(title(), "a's pixels against b's pixels");

  w.click("Measure hit");
  EXPECT_EQ(title(), "a's hit against b's hurt");
  const Reach reach =
      *live_reach(w.front().analyses, w.front().pair().value().a, w.front().pair().value().b, {});
  EXPECT_FALSE(reach.steps[0].active);
  EXPECT_EQ(reach.steps[1].reach, 8);
}

TEST(Window, TheFrameStripDrawsOnlyWhatIsInViewAndFollowsTheFrame) {
  Scratch scratch;
  scratch.solid("sheet.png", 200, 200);
  Driver w({scratch.scene(R"({"asset": "sheet.png", "grid": {"w": 4, "h": 4}},
                             {"asset": "sheet.png", "grid": {"w": 4, "h": 4}, "x": 2})")});
  w.click("Frame Data");
  w.click("step_back");
  w.settle();
  w.click("strip step 2498");
  EXPECT_EQ(body_at(w.editor, 0).raster->frame, 2498);
  const auto is_step = [](const auto& place) { return place.first.starts_with("strip step"); };
  EXPECT_LT(std::ranges::count_if(w.app.ui.places, is_step), 40);
}

TEST(Window, PlayCarriesSpritesAlongTheirMoveAndLeavesTheSceneAlone) {
  Scratch scratch;
  scratch.solid("s.png", 4, 4);
  Driver w({scratch.scene(R"({"asset": "s.png", "move": [40, 0]}, {"asset": "s.png", "x": 20})")});
  const Scene before = w.tab().session.scene();
  w.click("sprite 0");
  run_action(w.front(), "play");
  w.tab().timeline.advance(500);
  run_action(w.front(), "play");
  w.settle();
  EXPECT_EQ(body_at(w.editor, 0).at, (Point{20, 0}));
  EXPECT_EQ(body_at(w.editor, 0).move, (Point{20, 0}));
  EXPECT_EQ(w.front().pair().value().detail.pair.verdict, Verdict::hit);
  EXPECT_EQ(w.tab().session.scene(), before);

  run_action(w.front(), "pin");
  w.settle();
  const auto passes = [&] { return w.tab().check_results()->at(0).status == CheckResult::Status::passed; };
  EXPECT_TRUE(passes());
  EXPECT_EQ(body_at(w.editor, 0).at, (Point{20, 0}));
  w.key(SDLK_SPACE, KMOD_SHIFT);
  EXPECT_EQ(body_at(w.editor, 0).at, (Point{0, 0}));
  EXPECT_EQ(body_at(w.editor, 0).move, (Point{40, 0}));
  w.front().analyses.clear();
  EXPECT_TRUE(passes());
}

}  // namespace hitlens::app
