// The Tune view, used with the mouse.

#include "common/driver.hpp"
#include "editor/text_clipboard.hpp"
#include "editor/unfair_game.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"

namespace hitlens::app {

/// The fly's hitbox spans (-7, -7) to (23, 23) round its art of 16 x 16, and it comes from the right.
class TuneWindow : public testing::Test {
 protected:
  const Tuner& tuner() { return w.tab<ReplayWorkspace>().tuner(); }
  ImVec2 in_editor(Vec2 in_frame) {
    const ImVec2 corner = w.app.ui.places.at("hitbox editor").min;
    const Vec2 at = tuner().camera.to_view(in_frame);
    return {corner.x + static_cast<float>(at.x), corner.y + static_cast<float>(at.y)};
  }

  Scratch scratch;
  Driver w{{scratch.text("game.jsonl", unfair_game::text({6, 6, 6}))}};
};

TEST_F(TuneWindow, TheWholeJobTakesFourClicks) {
  w.click("tune group 0");
  w.click("propose");
  w.click("copy_code");
  w.click("save");
  EXPECT_THAT(text_clipboard().read(), HasSubstr("pygame.Rect("));
  EXPECT_EQ(cli({"audit", scratch / "game.jsonl", "--try", scratch / "game-tuning.json"}).status, 0);
}

TEST_F(TuneWindow, TheCountsChangeInTheFrameOfTheMove) {
  w.click("tune");
  w.move(in_editor({-7, 8}));
  w.press(true);
  w.settle();
  w.point(in_editor({0, 8}));
  w.app.build_frame();
  EXPECT_EQ(tuner().tried().trial.after.false_hits, 0);
  w.app.present();
  w.press(false);
  w.settle();
  w.click("undo");
  EXPECT_EQ(tuner().tried().trial.after.false_hits, 3);
}

TEST_F(TuneWindow, TheListTheArrowsAndTheTimelineChooseAnEncounter) {
  w.click("tune");
  w.click("propose");
  w.click("encounter 2");
  EXPECT_EQ(tuner().ways().before.tick.number, 30);
  w.click("previous_encounter");
  EXPECT_EQ(tuner().ways().before.tick.number, 20);
  const Area track = w.app.ui.places.at("tune track");
  w.click(ImVec2{track.min.x + track.size().x * 0.3F, track.middle().y});
  EXPECT_EQ(tuner().ways().before.tick.number, 10);
  const Area before = w.app.ui.places.at("As the game had it");
  const Area after = w.app.ui.places.at("With the new shapes");
  EXPECT_EQ(before.min.y, after.min.y);
  EXPECT_LT(before.max.x, after.min.x);
  EXPECT_LE(after.max.x, track.max.x + 1);
  EXPECT_LT(after.max.y, w.app.ui.places.at("next_encounter").min.y);
}

}  // namespace hitlens::app
