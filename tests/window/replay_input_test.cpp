// The replay bar, used with the mouse and the keys.

#include "common/driver.hpp"
#include "editor/replay_game.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {

class ReplayWindow : public testing::Test {
 protected:
  /// A tick's place on the whole track, in the lane of the findings or of the hits.
  ImVec2 on_track(int tick, bool findings = false) {
    const Area track = w.app.ui.places.at("track");
    return {track.min.x + track.size().x * (static_cast<float>(tick) + 0.5F) / 100,
            findings ? track.min.y + 6 : track.max.y - 4};
  }
  std::int64_t shown() { return w.tab<ReplayWorkspace>().tick()->number; }

  Scratch scratch;
  fs::path game = scratch.text("game.hitlens.jsonl", replay_game::text());
  Driver w{{game}};
};

TEST_F(ReplayWindow, ButtonsAndTheTrackMoveThroughTheTicks) {
  w.click("next_tick");
  EXPECT_EQ(shown(), 1);
  w.drag(on_track(80), on_track(40));
  EXPECT_EQ(shown(), 40);
  w.click("next_hit");
  EXPECT_EQ(shown(), 58);
  w.click("previous_finding");
  EXPECT_EQ(shown(), 15);
  w.click(on_track(62, true));
  EXPECT_EQ(w.tab<ReplayWorkspace>().current_finding(), 1U);
  w.key(SDLK_g, KMOD_CTRL);
  w.type("33");
  w.key(SDLK_RETURN);
  EXPECT_EQ(shown(), 33);
  w.click("replay_play");
  while (shown() == 33) w.settle();
  EXPECT_GT(shown(), 33);
}

TEST_F(ReplayWindow, TheWheelZoomsTheTrackAboutTheCursor) {
  w.move(on_track(50));
  w.wheel(1);
  w.click(on_track(0));
  EXPECT_EQ(shown(), 25);
  w.wheel(-1);
  w.click(on_track(0));
  EXPECT_EQ(shown(), 0);
}

TEST_F(ReplayWindow, ARangeIsDraggedOutAndSaved) {
  w.app.window.inject({.key{.type = SDL_KEYDOWN,
                            .windowID = w.app.window.id(),
                            .keysym{SDL_SCANCODE_LSHIFT, SDLK_LSHIFT, KMOD_LSHIFT}}});
  w.drag(on_track(70), on_track(50));
  w.key(SDLK_LSHIFT);
  w.click("save_range");
  w.key(SDLK_RETURN);
  w.drop(scratch / "game-50-70.hitlens.jsonl");
  EXPECT_EQ(shown(), 48);  // The audit of tick 50 needs the two before it.
  EXPECT_EQ(w.tab<ReplayWorkspace>().recording().tick_count(), 23U);
}

TEST_F(ReplayWindow, ADragSaysHowToEditAndThenWorks) {
  w.drag_world({4, 4}, {14, 4});
  EXPECT_EQ(body_at(w.editor, 0).at.x, 0);
  EXPECT_THAT(w.editor.prompts.status, HasSubstr("Press E"));
  w.click("edit_tick");
  w.key(SDLK_RETURN);

  w.drag_world({62, 2}, {72, 2});
  EXPECT_EQ(sprite_at(w.editor, 1).x, 70);
  EXPECT_TRUE(fs::exists(scratch / "game-tick-0.json"));
}

TEST_F(ReplayWindow, ProblemsAreOneClickAwayAndNothingIsClipped) {
  w.drop(scratch.text("bad.jsonl", replay_game::text() + "nonsense\n"));
  w.key(SDLK_LEFTBRACKET, KMOD_CTRL);
  const Area track = w.app.ui.places.at("track");
  for (const char* name : {"replay_play", "next_hit", "follow_camera", "trail length", "recording problems",
                           "save_range", "edit_tick"}) {
    const Area place = w.app.ui.places.at(name);
    EXPECT_TRUE(place.min.x >= track.min.x && place.max.x <= track.max.x + 1) << name;
    EXPECT_GT(place.min.y, w.app.ui.places.at("canvas").max.y) << name;
    EXPECT_LT(place.max.y, w.app.ui.places.at("Bottom").min.y) << name;
  }
  w.click("recording problems");
  EXPECT_THAT(w.editor.prompts.questions.at(0).text, HasSubstr("bad.jsonl"));
}

}  // namespace hitlens::app
