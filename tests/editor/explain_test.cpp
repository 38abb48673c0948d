#include "common/process.hpp"
#include "editor/workspaces/scene/sprite_drags.hpp"
#include "editor_fixture.hpp"

namespace hitlens::app {

TEST_F(Editing, TheSentenceIsTheSameInTheWindowAndTheReport) {
  scratch.png("glow.png", image_of({"221#"}));
  for (const auto& [sprite, sentence] :
       {std::pair{R"("asset": "glow.png", "x": 1, "y": 1, "flip_y": true)",
                  "Hit on 3 pixels, all faint: gone above alpha 20."},
        {R"("asset": "ring.png", "x": -4, "y": -4, "scale": 2)",
         "Boxes intersect 4 x 4, but the nearest pixels are 2 px apart."},
        {R"("asset": "square.png", "x": 3)", "Hit on 4 pixels; moving square by (-1, 0) frees it."}}) {
    open(std::string(R"({"asset": "square.png"}, {)") + sprite + "}");
    EXPECT_EQ(front().pair()->sentence(), sentence);
    EXPECT_THAT(cli({"report", tab().origin.file.string()}).out, HasSubstr(sentence));
  }
  EXPECT_EQ(
      cli({"report", tab().origin.file.string(), "--format", "json"}).json()["pairs"][0]["holds_to_alpha"],
      255);
}

TEST_F(Editing, EachRemedyMovesTheSelectedSprite) {
  open(R"({"asset": "square.png", "x": -6}, {"asset": "square.png", "x": -3.5})",
       R"("rounding": "truncate")");
  select(editor, {1});
  EXPECT_EQ(front().pair()->explanation->normal, (Vec2{-1, 0}));
  run_shortcut(front(), "R");
  EXPECT_EQ(body_at(editor, 1).at, (Point{-2, 0}));
  nudge_by(editor, {20, 9});
  run_shortcut(front(), "C");
  EXPECT_EQ(detail().gap.value().distance, 0);
  EXPECT_EQ(position(0), (Vec2{-6, 0}));
}

TEST_F(Editing, TheCurveAndTheEnginesShowWhereAHitEnds) {
  scratch.png("glow.png", image_of({"239"}));
  open(R"({"asset": "square.png"}, {"asset": "glow.png"})");
  const auto comparison = compare_engines(front().analyses, *front().pair());
  EXPECT_EQ((std::vector{comparison->curve[20], comparison->curve[21], comparison->curve[90],
                         comparison->curve[91]}),
            (std::vector<std::int64_t>{3, 2, 1, 0}));
  EXPECT_EQ(comparison->results[0].verdict, Verdict::boxes_only);
  const auto godot = std::ranges::find(engines(), 26, &Engine::threshold) - engines().begin();
  EXPECT_EQ(oracle::pixels_of(comparison->results[godot].difference.mask), (std::vector<Point>{{0, 0}}));
  run_action(front(), "engine_pygame");
  EXPECT_EQ(tab().session.scene().rules, (Rules{128, Rounding::truncate}));
}

#ifndef _WIN32  // It runs pygame.
TEST_F(Editing, ThePygamePresetMatchesRealPygame) {
  const std::string art = source_folder() / "assets/sprites";
  const char* script = R"(
import sys, pygame
def sprite(name, x, y):
    s = pygame.sprite.Sprite()
    s.image = pygame.image.load(sys.argv[1] + "/" + name)
    s.rect = s.image.get_rect(topleft=(x, y))
    return s
for i in range(400):
    a, b = sprite("orb.png", i % 20 * 2.25 - 50.5, i // 20 * 2.75 - 45.25), sprite("ring.png", -14.75, -0.5)
    offset = (b.rect.x - a.rect.x, b.rect.y - a.rect.y)
    print(pygame.mask.from_surface(a.image).overlap_area(pygame.mask.from_surface(b.image), offset))
)";
  const CliResult real =
      run_program({"env", "PYGAME_HIDE_SUPPORT_PROMPT=1", "/usr/bin/python3", "-c", script, art});
  ASSERT_EQ(real.status, 0) << real.err;
  open(R"({"asset": ")" + art + R"(/orb.png"}, {"asset": ")" + art +
       R"(/ring.png", "x": -14.75, "y": -0.5})");
  select(editor, {0, 1});
  for (const bool applied : {false, true}) {
    if (applied) run_action(front(), "engine_pygame");
    std::string ours;
    for (int i = 0; i < 400; ++i) {
      const int row = i / 20;
      put_sprite(tab().session.document.edit().sprites[0], {i % 20 * 2.25 - 50.5, row * 2.75 - 45.25});
      front().refresh();
      ours += std::to_string(
                  applied ? detail().pair.overlap_pixels
                          : compare_engines(front().analyses, *front().pair())->results[0].overlap_pixels) +
              "\n";
    }
    EXPECT_EQ(ours, real.out);
  }
}
#endif

TEST_F(Editing, NearestRoundsHalvesUp) {
  open(R"({"asset": "square.png", "x": -0.5, "y": 2.5})", R"("rounding": "nearest")");
  EXPECT_EQ(body_at(editor, 0).at, (Point{0, 3}));
}

TEST_F(Editing, ThePivotMapSaysWhereThePivotWouldHit) {
  open(R"({"asset": "ring.png", "x": 10}, {"asset": "square.png", "pivot": [1, 3], "scale": 0.5})");
  select(editor, {1});
  const PivotMap map = *pivot_map(front().analyses, *front().pair());
  int misses = 0;
  for (int i = 0; i < map.region.w * map.region.h; ++i) {
    const Point at = Point{i % map.region.w, i / map.region.w};
    const Verdict verdict = test_pair(body_at(editor, 0), body_at(editor, 1).moved(body_at(editor, 0).at +
                                                                                   map.region.origin() + at))
                                .verdict;
    ASSERT_EQ(verdict, map.hits(at) ? Verdict::hit : Verdict::boxes_only);
    misses += map.hits(at) ? 0 : 1;
  }
  EXPECT_DOUBLE_EQ(map.boxes_only_share * map.region.w * map.region.h, misses);
}

TEST_F(Editing, TheMoveHandleShowsTunnellingAndTheSafeStep) {
  select(editor, {0});
  drag(handles_of(tab()).at(0).at, {42, 2});
  EXPECT_EQ(sprite_at(editor, 0).move, (Point{40, 0}));
  EXPECT_THAT(front().pair()->sentence(), HasSubstr("square tunnels: it hits at (7, 0)"));
  EXPECT_EQ(front().pair()->explanation->safe_step, 9);  // From x = 7 to 15.
}

TEST_F(Editing, HandlesTurnScaleAndMoveThePivotWithSnapping) {
  front().view.camera.zoom = 32;
  select(editor, {0});
  drag(handles_of(tab()).at(2).at, {8.1, 5.9});
  EXPECT_EQ(sprite_at(editor, 0).appearance.scale, (Vec2{2, 1.5}));
  const Rect box = body_at(editor, 0).box;
  drag(handles_of(tab()).at(3).at, {4.1, 3.1});
  EXPECT_EQ(sprite_at(editor, 0).appearance.pivot.kind, Pivot::Kind::center);
  EXPECT_EQ(body_at(editor, 0).box, box);
  drag(handles_of(tab()).at(1).at, {-6, 3.5});
  EXPECT_EQ(sprite_at(editor, 0).appearance.rotation, 90);
}

TEST_F(Editing, ASolidDragStopsAndSlides) {
  scratch.solid("wall.png", 1, 60);
  open(R"({"asset": "square.png"}, {"asset": "wall.png", "x": 10, "y": -20})");
  run_action(front(), "solid_drag");
  drag({1, 1}, {51, 13});
  EXPECT_EQ(position(0), (Vec2{6, 12}));
  run_action(front(), "undo");
  EXPECT_FALSE(tab().session.document.can_undo());
}

TEST_F(Editing, SlowAnalysisRunsInTheBackgroundAndCanBeCancelled) {
  scratch.solid("large.png", 600, 600);
  open(R"({"asset": "large.png"}, {"asset": "large.png", "x": 500})");
  select(editor, {0});
  block(editor, Lane::analysis);  // Or the job could end before it is cancelled.
  nudge_by(editor, {1, 0});
  EXPECT_EQ(detail().pair.overlap_pixels, 101 * 600);
  EXPECT_FALSE(detail().separation);
  editor.cancel_work();
  settle();
  EXPECT_FALSE(detail().separation);
  nudge_by(editor, {1, 0});
  settle();
  EXPECT_EQ(detail().separation, (Point{-102, 0}));
}

TEST_F(Editing, EveryDemoOpensFromTheHelpMenu) {
  std::vector<std::string> demos;
  for (const Action* demo : search_actions(front(), "demo scenes")) demos.push_back(demo->id);
  EXPECT_EQ(demos.size(), 8U);
  for (const std::string& demo : demos) {
    run_action(front(), demo);
    settle();
    EXPECT_TRUE(tab().origin.is_demo && front().pair() && editor.prompts.questions.empty()) << demo;
  }
}

TEST_F(Editing, TheSentenceNamesTheSpriteThatResolveMoves) {
  open(R"({"name": "a", "asset": "square.png"}, {"name": "b", "asset": "square.png", "x": 3})");
  select(editor, {1});
  EXPECT_EQ(front().pair()->sentence(), "Hit on 4 pixels; moving b by (1, 0) frees it.");
}

TEST_F(Editing, PygameGoesByTheKeyOnlyForTheSpriteThatHasOne) {
  scratch.png("glow.png", image_of({"239"}));
  const auto pygame_overlap = [&](const std::string& first, const std::string& second) {
    open(first + ", " + second);
    return compare_engines(front().analyses, *front().pair())->results.at(0).overlap_pixels;
  };
  const std::string keyed_glow = R"({"asset": "glow.png", "color_key": "#123456"})";
  const std::string keyed_square = R"({"asset": "square.png", "color_key": "#123456"})";
  EXPECT_EQ(pygame_overlap(R"({"asset": "square.png"})", keyed_glow), 3);
  EXPECT_EQ(pygame_overlap(keyed_glow, R"({"asset": "square.png"})"), 3);
  EXPECT_EQ(pygame_overlap(keyed_square, R"({"asset": "glow.png"})"), 0);
}

TEST_F(Editing, ALoneSpriteIsPairedWithTheNearestThatCollides) {
  open(R"({"asset": "square.png"}, {"name": "far", "asset": "ring.png", "x": 50},
          {"asset": "ring.png", "x": 10, "hidden": true}, {"name": "near", "asset": "ring.png", "y": -30})");
  select(editor, {0});
  EXPECT_EQ(front().pair().value().name_b, "near");
}

}  // namespace hitlens::app
