// Exporting, stepping, resolving and dragging follow what the window shows.

#include "editor_fixture.hpp"

namespace hitlens::app {

TEST_F(Editing, AnExportStartsFromTheSpritesOwnPivot) {
  scratch.text("square.png.hitboxes.json",
               R"({"groups": {"hit": {"square": [{"type": "circle", "center": [1, 3], "radius": 1}]}}})");
  const auto exported = [&](const std::string& pivot, const std::string& name, std::size_t type) {
    open(R"({"asset": "square.png", "pivot": )" + pivot + "}");
    select(editor, {0});
    run_action(front(), "export_shapes");
    editor.choose_files({scratch / name}, type);
    settle();
    return read_file(scratch / name);
  };
  EXPECT_THAT(exported("[40, 110]", "godot3.tscn", 2), HasSubstr("position = Vector2( -39, -107 )"));
  EXPECT_THAT(exported("[40, 110]", "godot4.tscn", 5), HasSubstr("position = Vector2(-39, -107)"));
  EXPECT_THAT(exported("\"center\"", "centred.tscn", 5), HasSubstr("position = Vector2(-1, 1)"));
  EXPECT_THAT(exported("[33, 35]", "box2d.json", 1), HasSubstr("\"center\": [-1, -1]"));
}

TEST_F(Editing, AFrameWithoutShapesSaysSo) {
  scratch.text("a.atlas", "square.png\nwind\nbounds:0,0,4,4\njab\nbounds:0,0,4,4\n");
  scratch.text("a.atlas.hitboxes.json",
               R"({"groups": {"hit": {"jab": [{"type": "rect", "from": [0, 0], "to": [2, 2]}]}}})");
  open(R"({"asset": "a.atlas", "frame": "wind", "collider": "hit"}, {"asset": "square.png"})");
  EXPECT_THAT(front().pair()->sentence(), HasSubstr("No hitbox on this frame"));
  EXPECT_THAT(cli({"report", scratch / "scene.json"}).out,
              AllOf(HasSubstr("No hitbox on this frame"), Not(HasSubstr("worst"))));
  open(R"({"asset": "a.atlas", "frame": "jab", "collider": "hit"}, {"asset": "square.png"})");
  EXPECT_THAT(cli({"report", scratch / "scene.json"}).out,
              AllOf(Not(HasSubstr("No hitbox")), HasSubstr("worst")));
  scratch.text("a.atlas.hitboxes.json",
               R"({"groups": {"hit": {"jab": [{"type": "circle", "center": [1, 1], "radius": 0.25}]}}})");
  EXPECT_THAT(cli({"report", scratch / "scene.json"}).out,
              HasSubstr("No hitbox on this frame covers a pixel."));
}

TEST_F(Editing, SteppingAndPlayingGoOnFromTheFrameThatShows) {
  using namespace std::string_literals;
  std::string gif = "GIF89a\1\0\1\0\x80\0\0\0\0\0\1\1\1"s;
  for (int frame = 0; frame < 6; ++frame) gif += "!\xF9\4\0\n\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;
  scratch.text("six.gif", gif + ";");
  open(R"({"asset": "six.gif"}, {"asset": "six.gif", "frame": 3})");
  select(editor, {1});
  const auto frame_after = [&](const char* action) {
    run_action(front(), action);
    return body_at(editor, 1).raster->frame;
  };
  EXPECT_EQ(frame_after("step"), 4);
  EXPECT_EQ(frame_after("stop"), 3);
  EXPECT_EQ(frame_after("step_back"), 2);
  tab().timeline.show_frame(sprite_at(editor, 1).id, 5);
  EXPECT_EQ(frame_after("step"), 0);
  EXPECT_EQ(frame_after("stop"), 3);
  EXPECT_EQ(frame_after("play"), 3);
}

TEST_F(Editing, DeletedArtGetsANoticeUntilItIsBack) {
  const auto status_after_watching = [&] {
    editor.watch_files();
    settle();
    return editor.prompts.status;
  };
  fs::remove(scratch / "ring.png");
  EXPECT_THAT(status_after_watching(), AllOf(HasSubstr("last good picture"), HasSubstr("ring.png")));
  EXPECT_EQ(body_at(editor, 1).mask().count(), 20);
  scratch.solid("ring.png", 2, 2);
  EXPECT_EQ(status_after_watching(), "");
}

TEST_F(Editing, ResolveFreesASpriteFromAllTheTiles) {
  scratch.solid("tile.png", 64, 64);
  scratch.solid("hero.png", 16, 16);
  open(R"({"asset": "tile.png", "x": 128, "y": 192}, {"asset": "tile.png", "x": 192, "y": 192},
          {"asset": "hero.png", "x": 186, "y": 210}, {"asset": "tile.png", "x": 160, "y": 128, "hidden": true})");
  select(editor, {2});
  run_action(front(), "resolve");
  EXPECT_EQ(position(2), (Vec2{186, 176}));
  EXPECT_EQ(tab().session.evaluation().count(Verdict::hit), 0);

  scratch.solid("rock.png", 400, 400);  // The way out of this lies past a tile, and past the first reach.
  open(
      R"({"asset": "rock.png"}, {"asset": "tile.png", "x": 170, "y": -64}, {"asset": "hero.png", "x": 180, "y": 100})");
  select(editor, {2});
  run_action(front(), "resolve");
  EXPECT_EQ(position(2), (Vec2{154, -16}));
}

TEST_F(Editing, ResolveHeedsOnlyWhatTheSpriteIsTestedAgainst) {
  scratch.solid("tile.png", 64, 64);
  scratch.solid("hero.png", 16, 16);
  const std::string sprites = R"({"asset": "tile.png", "x": 128, "y": 192, "layer": "walls"},
      {"asset": "tile.png", "x": 192, "y": 192, "layer": "walls"},
      {"asset": "hero.png", "x": 186, "y": 210, "layer": "hero"},
      {"asset": "tile.png", "x": 160, "y": 128, "layer": "clouds"})";
  open(sprites, R"("tests": [{"a": "walls", "b": "hero"}])");
  select(editor, {2});
  run_action(front(), "resolve");
  EXPECT_EQ(position(2), (Vec2{186, 176}));

  open(sprites, R"("tests": [{"a": "walls", "b": "clouds"}])");
  select(editor, {0, 2});
  run_action(front(), "resolve");
  EXPECT_EQ(position(0), (Vec2{122, 192}));
}

TEST_F(Editing, ASolidDragPairsTheSpriteWithWhatItTouches) {
  scratch.solid("tile.png", 64, 64);
  scratch.solid("hero.png", 16, 16);
  open(R"({"asset": "hero.png", "y": -16}, {"asset": "tile.png"}, {"asset": "tile.png", "x": 64},
          {"asset": "tile.png", "x": 128}, {"asset": "tile.png", "x": 192, "y": -64})");
  front().view.solid_drag = true;
  press_at(editor, {8, -8});
  move_to(editor, {100, -6});
  EXPECT_EQ(front().pair()->b.id, sprite_at(editor, 2).id);
  move_to(editor, {220, -6});
  release(editor);
  EXPECT_EQ(position(0), (Vec2{176, -16}));
  EXPECT_EQ(front().pair()->b.id, sprite_at(editor, 4).id);
  EXPECT_EQ(selected(editor), std::vector{0});
}

}  // namespace hitlens::app
