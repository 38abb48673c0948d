#include "atlas_fixture.hpp"
#include "scene/evaluated_scene.hpp"

namespace hitlens::app {

class Atlas : public AtlasFiles {
 protected:
  Body placed(const std::string& sprite) {
    AssetCache assets;
    return evaluate_scene_file(scratch.scene(sprite), assets).evaluation.bodies.at(0);
  }
  static std::string json_frame(const std::string& frame, const std::string& meta = "") {
    return R"({"frames": {"walk": {)" + frame + R"(}}, "meta": {"image": "a.png")" + meta + "}}";
  }
};

TEST_F(Atlas, ANeighbouringFrameDoesNotLeakIn) {
  scratch.png("a.png", image_of(Rows(4, "....####")));
  const Body empty = placed(R"({"asset": "a.png", "grid": {"w": 4, "h": 4}, "rotation": 30})");
  EXPECT_EQ(ContactMap(empty.mask(), Mask(4, 4, true)).count(), 0);
  EXPECT_EQ(placed(R"({"asset": "a.png", "grid": {"w": 4, "h": 4}, "frame": 1})").mask().count(), 16);
}

TEST_F(Atlas, AFlipMirrorsTheUntrimmedFrame) {
  load(
      {"##"},
      json_frame(
          R"("frame": {"x": 0, "y": 0, "w": 2, "h": 1}, "spriteSourceSize": {"x": 1, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 8, "h": 1})"));
  EXPECT_EQ(placed(R"({"asset": "a.txt", "flip_x": true})").tight_box(), (Rect{5, 0, 2, 1}));
}

TEST_F(Atlas, StoredRotationIsUndoneInEachFormat) {
  const Rows upright{"#..", "..."};
  EXPECT_EQ(
      first({".#", "..", ".."}, json_frame(R"("frame": {"x": 0, "y": 0, "w": 3, "h": 2}, "rotated": true)")),
      upright);
  EXPECT_EQ(
      first(
          {".#", "..", ".."},
          R"(<!-- c --><?xml version="1.0"?><TextureAtlas imagePath="a.png"><SubTexture name="f" x="-0" y="0" width="2" height="3" rotated="true"/></TextureAtlas>)"),
      upright);
  EXPECT_EQ(first({"..", "..", "#."}, "a.png\nsize:2,3\nf\nbounds:0,0,3,2\nrotate:90\n"), upright);
  EXPECT_EQ(first({"#"}, "\na.png\nsize: 1,1\nf\n  xy: 0, 0\n  size: 1, 1\n  orig: 3, 2\n  offset: 0, 1\n"),
            upright);
}

TEST_F(Atlas, InnerPaddingIsNotPartOfTheFrame) {
  EXPECT_EQ(
      first(
          {"....", ".#..", "...."},
          json_frame(
              R"("frame": {"x": 0, "y": 0, "w": 4, "h": 3}, "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1})")),
      Rows{"#."});
}

TEST_F(Atlas, AnAnimatedSpriteHangsFromItsSlicesPivot) {
  const std::string frame = R"({"frame": {"x": 0, "y": 0, "w": 4, "h": 2}, "duration": 70})";
  const Asset asset = load({"####", "####"}, R"({"frames": {"z": )" + frame + R"(, "b": )" + frame +
                                                 R"(, "a": )" + frame + R"(}, "meta": {"image": "renamed.png",
      "frameTags": [{"name": "t", "from": 0, "to": 2, "direction": "pingpong_reverse", "repeat": "2"}],
      "slices": [{"name": "s", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 0, "w": 2, "h": 2}, "pivot": {"x": 1, "y": 1}}]}]}})");
  EXPECT_EQ(asset.frame_index("a"), 2);
  EXPECT_EQ(asset.animation("t").frames, (std::vector{2, 1, 0, 1}));
  EXPECT_TRUE(asset.frames[0].slices.empty());
  EXPECT_EQ(asset.frames[2].pivot, (Vec2{2, 1}));
  EXPECT_THAT(asset.warnings.at(0).text(), HasSubstr("renamed.png"));
  EXPECT_EQ(placed(R"({"asset": "a.txt", "animation": "t"})").box, (Rect{-2, -1, 4, 2}));
}

TEST_F(Atlas, AnAnchorIsAShareOfTheFramesSize) {
  EXPECT_EQ(load({"####"},
                 json_frame(R"("frame": {"x": 0, "y": 0, "w": 4, "h": 1}, "anchor": {"x": 0.25, "y": 1})"))
                .frames[0]
                .pivot,
            (Vec2{1, 1}));
}

TEST_F(Atlas, ASpriteCollidesByItsKeyedArtOrItsMaskAsset) {
  Image image(3, 3, rgb(0xFF00FF));
  image.at(1, 1) = rgb(0xFF0000);
  scratch.png("k.png", image);
  scratch.png("m.png", image_of({"##.", "...", "..."}));
  EXPECT_EQ(placed(R"({"asset": "k.png"})").mask().count(), 9);
  EXPECT_EQ(placed(R"({"asset": "k.png", "color_key": "#ff00FF"})").mask().count(), 1);
  EXPECT_EQ(placed(R"({"asset": "k.png", "color_key": "corner"})").mask().count(), 1);
  EXPECT_EQ(placed(R"({"asset": "k.png", "color_key": "corner", "mask_asset": "m.png", "flip_x": true})")
                .tight_box(),
            (Rect{1, 0, 2, 1}));
}

TEST_F(Atlas, FaultsAreNamed) {
  const auto failure = [&](const std::string& text) { return error_of([&] { load({"##"}, text); }); };
  EXPECT_THAT(failure("a.png\nf\nbounds:0,0,1,1\n\nlost.png\ng\nbounds:0,0,1,1\n"),
              HasSubstr(R"(its page "lost.png" is missing)"));
  EXPECT_THAT(failure("a.png\nf\nbounds:0,0"), HasSubstr("line 3: bounds must be 4 whole numbers"));
  EXPECT_THAT(failure("<TextureAtlas>\n<SubTexture x="), AllOf(HasSubstr("line 2"), HasSubstr("truncated")));
  EXPECT_THAT(failure("a.png\nf\nbounds:0,0,1,1\noffsets:0,0,16385,1\n"), HasSubstr("limit of 16384"));
  const std::string huge = "f\nbounds:0,0,1,1\noffsets:0,0,16384,16384\n";
  EXPECT_THAT(failure("a.png\n" + huge + huge), HasSubstr("limit of 2^28"));
  load({"##"}, json_frame(R"("frame": {"x": 0, "y": 0, "w": 2, "h": 1})",
                          R"(, "frameTags": [{"name": "idle", "from": 0, "to": 0}])"));
  EXPECT_THAT(error_of([&] { placed(R"({"asset": "a.txt", "frame": "wlak"})"); }),
              HasSubstr(R"(has no frame "wlak"; did you mean "walk"?)"));
  EXPECT_THAT(error_of([&] { placed(R"({"asset": "a.txt", "animation": "idel"})"); }),
              HasSubstr(R"(did you mean "idle"?)"));
  EXPECT_THAT(error_of([&] { placed(R"({"asset": "a.txt", "frame": 1})"); }),
              HasSubstr("its frames are 0 to 0"));
}

TEST_F(Atlas, InspectGivesTheFiguresOfTheFileAfterABadOne) {
  const CliResult result = cli({"inspect", scratch / "none.png", scratch.png("p.png", image_of({"..", "2#"})),
                                "--threshold", "21", "--format", "json"});
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(
      json_line(result.json()["assets"][0]["frames"][0]),
      R"({"name": "p", "w": 2, "h": 2, "solid_pixels": 1, "tight_box": {"x": 1, "y": 1, "w": 1, "h": 1}, "centroid": [1.5, 1.5], "pivot": null, "duration_ms": null, "slices": [], "hitboxes": []})");
}

TEST_F(Atlas, InspectRefusesAGridOfOneNumber) {
  scratch.solid("p.png", 2, 2);
  EXPECT_THAT(cli({"inspect", scratch / "p.png", "--grid", "2"}).err, HasSubstr("--grid must be"));
}

TEST_F(Atlas, OddNamesAreReadOrWarnedOf) {
  EXPECT_THAT(
      load({"##"}, "a.png\nhero\nbounds: 0,0,1,1\nmod:sword\nbounds: 0,0,2,1\n").warnings.at(0).text(),
      HasSubstr(R"(frame "hero": it is placed again on line 5)"));
  const std::u16string wide = u"\uFEFFa.png\ntuğla\nbounds: 0,0,1,1\n";
  EXPECT_EQ(load({"##"}, {reinterpret_cast<const char*>(wide.data()), wide.size() * 2}).frames[0].name,
            "tuğla");
  EXPECT_EQ(
      first(
          {"#."},
          R"(<!-- from <svg> --><TextureAtlas><SubTexture x="0" y="0" width="2" height="1"/></TextureAtlas>)"),
      Rows{"#."});
  const std::string tag = R"({"name": "fall", "from": 0, "to": 0})";
  const Asset twice = load({"#"}, json_frame(R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1})",
                                             R"(, "frameTags": [)" + tag + "," + tag + "]"));
  EXPECT_EQ(twice.animations.at(1).name, "fall_2");
}

TEST_F(Atlas, LibgdxTurns270DegreesClockwise) {
  EXPECT_EQ(first({".#", "..", ".."}, "a.png\nf\nbounds:0,0,3,2\nrotate:270\n"), (Rows{"#..", "..."}));
}

TEST_F(Atlas, AnAnimationNeedsThreeDigits) {
  std::string text = "<TextureAtlas>";
  for (const std::string name : {"tile01", "tile02", "walk_010.png", "walk_009.png"})
    text += R"(<SubTexture x="0" y="0" width="1" height="1" name=")" + name + "\"/>";
  const Asset asset = load({"#"}, text + "</TextureAtlas>");
  EXPECT_EQ(asset.animations.size(), 1U);
  EXPECT_EQ(asset.animation("walk").frames, (std::vector{3, 2}));
}

TEST_F(Atlas, RepeatedTagsAreNumberedPastNamesThatAreTaken) {
  std::string tags;
  for (const std::string name : {"a", "a_3", "a", "a"})
    tags += R"({"from": 0, "to": 0, "name": ")" + name + "\"},";
  const Asset asset = load(
      {"#"}, json_frame(R"("frame": {"x": 0, "y": 0, "w": 1, "h": 1})", R"(, "frameTags": [)" + tags + "]"));
  EXPECT_EQ(asset.animations.at(2).name, "a_2");
  EXPECT_EQ(asset.animations.at(3).name, "a_4");
}

}  // namespace hitlens::app
