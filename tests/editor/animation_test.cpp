#include "editor_fixture.hpp"

namespace hitlens::app {

TEST_F(Editing, TheTimelineShowsFramesWithoutChangingTheScene) {
  scratch.png("sheet.png", image_of({"#...#...#"}));  // The pixel walks from left to right.
  open(
      R"({"asset": "sheet.png", "grid": {"w": 3, "h": 1}}, {"asset": "sheet.png", "grid": {"w": 3, "h": 1}, "flip_x": true})");
  ASSERT_EQ(editor.timeline.beats().size(), 3U);
  EXPECT_EQ(detail().pair.verdict, Verdict::boxes_only);
  run_action(editor, "play");
  editor.timeline.advance(150);
  editor.refresh();
  EXPECT_EQ(detail().pair.verdict, Verdict::hit);
  run_action(editor, "step");
  run_action(editor, "step");
  EXPECT_EQ(body_at(editor, 0).raster->frame, 0);
  const auto matrix = live_hit_matrix(editor.analyses, *editor.pair());
  ASSERT_EQ(matrix->size(), 9U);
  for (const auto& [frames, pair] : *matrix)
    EXPECT_EQ(pair.verdict == Verdict::hit, frames.first + frames.second == 2);

  editor.timeline.show_frame(editor.pair()->a.id, 2);
  editor.refresh();
  EXPECT_EQ(detail().first_pixel, (Point{2, 0}));
  EXPECT_FALSE(editor.session.document.unsaved());
  run_action(editor, "keep_frames");
  EXPECT_EQ(sprite_at(editor, 0).appearance.frame, FrameRef(2));
}

TEST_F(Editing, ArtReloadsAndAHalfWrittenFileKeepsTheLastPicture) {
  const auto solid_after_watching = [&] {
    watch_files(editor);
    settle();
    return body_at(editor, 0).mask().count();
  };
  const std::string larger = encode_png(Image(12, 4, rgb(0)));
  scratch.text("square.png", larger.substr(0, 40));
  EXPECT_EQ(solid_after_watching(), 16);
  EXPECT_THAT(text_of(body_at(editor, 0).raster->source.load_error), HasSubstr("truncated"));
  scratch.text("square.png", larger);
  EXPECT_EQ(solid_after_watching(), 48);
  EXPECT_EQ(editor.session.evaluation().count(Verdict::hit), 1);
  fs::rename(scratch.solid("next.png", 2, 2), scratch / "square.png");
  EXPECT_EQ(solid_after_watching(), 4);
}

TEST_F(Editing, AnAtlasReloadsWhenItsPageDoesAndAMissingFileWhenItAppears) {
  scratch.text("a.atlas", "square.png\nf\nbounds:0,0,2,2\n");
  open(R"({"asset": "a.atlas"}, {"asset": "later.png"})");
  scratch.png("square.png", image_of({"#.", ".."}));
  scratch.solid("later.png", 3, 3);
  watch_files(editor);
  settle();
  EXPECT_EQ(body_at(editor, 0).mask().count(), 1);
  EXPECT_EQ(body_at(editor, 1).mask().count(), 9);
}

TEST_F(Editing, OpeningDoesNotWaitForTheArt) {
  open_scene(editor, scratch / "scene.json");
  EXPECT_TRUE(editor.busy());
  EXPECT_FALSE(body_at(editor, 0).active);
  settle();
  EXPECT_TRUE(body_at(editor, 0).active);
}

TEST_F(Editing, SteppingGoesRoundInBothDirections) {
  open(R"({"asset": "ring.png", "grid": {"w": 2, "h": 6}})");
  select(editor, {0});
  for (const auto& [step, frame] : {std::pair{"step_back", 2}, {"step_back", 1}, {"step", 2}, {"step", 0}}) {
    run_action(editor, step);
    EXPECT_EQ(body_at(editor, 0).raster->frame, frame) << step;
  }
}

}  // namespace hitlens::app
