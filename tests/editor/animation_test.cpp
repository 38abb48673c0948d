#include "editor_fixture.hpp"

namespace hitlens::app {

TEST_F(Editing, TheTimelineShowsFramesWithoutChangingTheScene) {
  scratch.png("sheet.png", image_of({"#...#...#"}));  // The pixel walks from left to right.
  open(
      R"({"asset": "sheet.png", "grid": {"w": 3, "h": 1}}, {"asset": "sheet.png", "grid": {"w": 3, "h": 1}, "flip_x": true})");
  ASSERT_EQ(tab().timeline.steps().size(), 3U);
  EXPECT_EQ(detail().pair.verdict, Verdict::boxes_only);
  run_action(front(), "play");
  tab().timeline.advance(150);
  front().refresh();
  EXPECT_EQ(detail().pair.verdict, Verdict::hit);
  run_action(front(), "step");
  run_action(front(), "step");
  EXPECT_EQ(body_at(editor, 0).raster->frame, 0);
  const auto matrix = live_hit_matrix(front().analyses, *front().pair());
  ASSERT_EQ(matrix->size(), 9U);
  for (const auto& [frames, pair] : *matrix)
    EXPECT_EQ(pair.verdict == Verdict::hit, frames.first + frames.second == 2);

  tab().timeline.show_frame(front().pair()->a.id, 2);
  front().refresh();
  EXPECT_EQ(detail().first_pixel, (Point{2, 0}));
  EXPECT_FALSE(tab().session.document.unsaved());
  run_action(front(), "keep_frames");
  EXPECT_EQ(sprite_at(editor, 0).appearance.frame, FrameRef(2));
}

TEST_F(Editing, ArtShowsTheLastWholeVersionOfItsFile) {
  const auto solid_after_watching = [&] {
    editor.watch_files();
    settle();
    return body_at(editor, 0).mask().count();
  };
  const std::string larger = encode_png(Image(12, 4, rgb(0)));
  scratch.text("square.png", larger.substr(0, 40));
  EXPECT_EQ(solid_after_watching(), 16);
  EXPECT_THAT(text_of(body_at(editor, 0).raster->source.load_error), HasSubstr("truncated"));
  scratch.text("square.png", larger);
  EXPECT_EQ(solid_after_watching(), 48);
  EXPECT_EQ(tab().session.evaluation().count(Verdict::hit), 1);
  fs::rename(scratch.solid("next.png", 2, 2), scratch / "square.png");
  EXPECT_EQ(solid_after_watching(), 4);
}

TEST_F(Editing, AnAtlasReloadsWhenItsPageDoesAndAMissingFileWhenItAppears) {
  scratch.text("a.atlas", "square.png\nf\nbounds:0,0,2,2\n");
  open(R"({"asset": "a.atlas"}, {"asset": "later.png"})");
  scratch.png("square.png", image_of({"#.", ".."}));
  scratch.solid("later.png", 3, 3);
  editor.watch_files();
  settle();
  EXPECT_EQ(body_at(editor, 0).mask().count(), 1);
  EXPECT_EQ(body_at(editor, 1).mask().count(), 9);
}

TEST_F(Editing, OpeningDoesNotWaitForTheArt) {
  open_alone(editor, scratch / "scene.json");
  EXPECT_TRUE(editor.busy());
  EXPECT_FALSE(body_at(editor, 0).active);
  settle();
  EXPECT_TRUE(body_at(editor, 0).active);
}

TEST_F(Editing, SteppingGoesRoundInBothDirections) {
  open(R"({"asset": "ring.png", "grid": {"w": 2, "h": 6}})");
  select(editor, {0});
  for (const auto& [step, frame] : {std::pair{"step_back", 2}, {"step_back", 1}, {"step", 2}, {"step", 0}}) {
    run_action(front(), step);
    EXPECT_EQ(body_at(editor, 0).raster->frame, frame) << step;
  }
}

}  // namespace hitlens::app
