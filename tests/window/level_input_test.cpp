// A level in the real window.

#include "art/report/palette.hpp"
#include "common/driver.hpp"
#include "common/level_files.hpp"

namespace hitlens::app {
namespace {

const LevelAudit& shown_audit(const Driver& window) {
  return window.tab<LevelHost>().level().value().listed->audit;
}

TEST(LevelInput, ALevelInASceneStaysPutWhileACharacterSlidesOverItsSeams) {
  Scratch scratch;
  Driver window({scratch.scene("")});
  window.drop(scratch.solid("hero.png", 8, 8));
  window.key(SDLK_i, KMOD_CTRL);
  window.editor.choose_files({write_test_map(scratch, {"0,0,0,0,0", "0,0,0,0,1", "1,1,1,1,1"})});
  window.settle();
  ASSERT_TRUE(body_at(window.editor, 0).is_level());
  EXPECT_EQ(sprite_at(window.editor, 0).position(), Vec2{});
  window.drag_world({40, 40}, {50, 44});
  EXPECT_EQ(sprite_at(window.editor, 0).position(), Vec2{});

  window.drag_world(centre_of(body_at(window.editor, 1).box), {8, 12});
  run_action(window.front(), "solid_drag");
  window.drag_world(centre_of(body_at(window.editor, 1).box), {76, 44});
  EXPECT_EQ(body_at(window.editor, 1).box, (Rect{56, 24, 8, 8}));
  EXPECT_THAT(window.front().pair().value().sentence(),
              AllOf(HasSubstr("only touch"), HasSubstr(R"(tile 0 of "t" at cell ()")));
  EXPECT_EQ(shown_audit(window).actor,
            (Rect{56, 24, 8, 8}));  // With no start in the map, it is where the sprite stands.

  window.key(SDLK_k);
  const auto contacts = pivot_map(window.front().analyses, window.front().pair().value());
  EXPECT_FALSE(contacts->hits(Point{56, 24} - contacts->region.origin()));
  EXPECT_TRUE(contacts->hits(Point{57, 24} - contacts->region.origin()));
}

TEST(LevelInput, AClickOnAFindingZoomsToItAndTheChoicesChangeTheAudit) {
  Driver window;
  run_action(window.front(), "demo_level");
  window.settle();
  EXPECT_EQ(counts_of(shown_audit(window).findings).text(), "6 warnings, 1 note");
  const double zoom = window.front().view.camera.zoom;
  const FoldedPtr found = window.front().findings().found;
  window.click(
      fmt::format("audit group {}",
                  std::ranges::find(found->groups, &rule::lip, &FindingGroup::rule) - found->groups.begin()));
  EXPECT_GT(window.front().view.camera.zoom, 4 * zoom);
  EXPECT_EQ(pixel_at(window.front().view.camera.centre), (Point{80, 192}));
  EXPECT_TRUE(window.app.ui.places.contains("label: a lip of 1 px"));
  window.click("Closed Right");
  window.click("Rules");
  window.click("uncovered-art");
  EXPECT_EQ(counts_of(shown_audit(window).findings).text(), "5 warnings, 2 notes");
}

TEST(LevelInput, TheAuditFollowsTheChosenLayersThroughAReload) {
  Scratch scratch;
  Driver window({write_test_map(scratch, {"4,4,4"})});
  const auto middle = [&] {
    const ImVec2 at = window.on_canvas({4.3, 8.3});
    return window.screenshot().at(static_cast<int>(at.x), static_cast<int>(at.y));
  };
  EXPECT_EQ(middle(), rgb(0x408060));
  window.click("Level");
  window.click("show g");
  EXPECT_THAT(middle(), testing::AnyOf(palette::checker_dark, palette::checker_light));
  window.key(SDLK_z, KMOD_CTRL);
  window.click("layer g");
  window.click("role solid");
  window.click(window.on_canvas({24, -20}));
  EXPECT_NE(middle(), rgb(0x408060));  // The collision is drawn over the art.
  EXPECT_EQ(counts_of(shown_audit(window).findings).text(), "0 warnings, 0 notes");

  write_test_map(scratch, {"4,2,2,2"});
  window.editor.watch_files();
  window.settle();
  EXPECT_EQ(counts_of(shown_audit(window).findings).text(), "1 warning, 0 notes");
  for (const auto& [action, name] :
       {std::pair{"export_outlines", "out.tscn"}, {"export_audit", "out.html"}}) {
    run_action(window.front(), action);
    window.editor.choose_files({scratch / name});
    window.settle();
  }
  EXPECT_THAT(read_file(scratch / "out.tscn"), HasSubstr("0, 0, 16, 0, 16, 1, 64, 1, 64, 16, 0, 16"));
  EXPECT_THAT(read_file(scratch / "out.html"), HasSubstr("a lip of 1 px"));
}

TEST(LevelInput, EveryTabAndOverlayTakesADamagedLevel) {
  Scratch scratch;
  write_test_map(scratch, {"1,99,1"});
  write_test_map(scratch, {"1"}, "", "other.tmx");
  scratch.solid("hero.png", 8, 8);
  Driver window(
      {scratch.scene(R"({"asset": "other.tmx", "x": 64}, {"asset": "m.tmx"}, {"asset": "hero.png"})")});
  ASSERT_EQ(window.tab().session.evaluation().levels.size(), 2U);
  for (const char* action : {"show_masks", "show_tight", "show_contact_map", "show_fairness", "onion_skin"})
    run_action(window.front(), action);
  for (const std::vector<int>& chosen : {std::vector{1}, {0, 1}}) {
    select(window.editor, chosen);
    for (const char* tab :
         {"Level", "Pairs", "Layers", "Engines", "Timeline", "Frame Data", "Hitboxes", "Checks", "Findings"})
      window.click(tab);
  }
  EXPECT_EQ(body_at(window.editor, 1).solid_pixels(), 512);
  EXPECT_THAT(texts_of(body_at(window.editor, 1).raster->faults()),
              testing::ElementsAre(HasSubstr("cell (1, 0)")));
}

}  // namespace
}  // namespace hitlens::app
