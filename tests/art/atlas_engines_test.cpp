// What engines honour in an atlas, and what a bad frame does to one.
#include <fmt/core.h>

#include "art/formats/atlas/atlas.hpp"
#include "atlas_fixture.hpp"

namespace hitlens::app {

class AtlasAsEngines : public AtlasFiles {
 protected:
  static std::string xml(const std::string& entries) {
    return "<TextureAtlas>" + entries + "</TextureAtlas>";
  }
  static std::string dot(const std::string& name, const std::string& more = "") {
    return fmt::format(R"(<SubTexture name="{}" x="0" y="0" width="1" height="1" {}/>)", name, more);
  }
  static std::string json(int w, int h, const std::string& more) {
    return fmt::format(R"({{"frames": {{"f": {{"frame": {{"x": 0, "y": 0, "w": {}, "h": {}}}, {}}}}}}})", w,
                       h, more);
  }
  static std::string plist(const std::string& frames, int format = 3) {
    return fmt::format(
        "<plist><dict><key>frames</key><dict>{}</dict><key>metadata</key><dict><key>format</key>"
        "<integer>{}</integer></dict></dict></plist>",
        frames, format);
  }
  static std::string cocos(const std::string& name,
                           const std::vector<std::pair<std::string, std::string>>& keys,
                           const std::string& more = "") {
    std::string text;
    for (const auto& [key, value] : keys) text += fmt::format("<key>{}</key><string>{}</string>", key, value);
    return fmt::format("<key>{}</key><dict>{}{}</dict>", name, text, more);
  }
};

TEST_F(AtlasAsEngines, AFlipMirrorsTheUprightFrameWithItsMargin) {
  const auto flipped = [&](const std::string& flips) {
    return first({"#", "1"}, xml(R"(<SubTexture x="0" y="0" width="1" height="2" rotated="true" frameX="0"
                                    frameY="0" frameWidth="3" frameHeight="2" )" +
                                 flips + "/>"));
  };
  const auto solid = [](const Rows& rows) { return rows_of(image_of(rows)); };
  EXPECT_EQ(flipped(""), solid({"#1.", "..."}));
  EXPECT_EQ(flipped(R"(flipX="true")"), solid({".1#", "..."}));
  EXPECT_EQ(flipped(R"(flipY="true")"), solid({"...", "#1."}));
  EXPECT_EQ(flipped(R"(flipX="true" flipY="true")"), solid({"...", ".1#"}));
}

TEST_F(AtlasAsEngines, PivotsAreInheritedByNameAsInStarling) {
  const Asset asset =
      load({"#"}, xml(dot("run0001") + dot("run0000", R"(pivotX="4" pivotY="8")") + dot("idle0000") +
                      dot("run0002", R"(pivotX="1" pivotY="2")") + dot("run0003") + dot("runner0") +
                      dot("run fast0", R"(pivotX="5")") + dot("run fast1")));
  EXPECT_EQ(asset.frames[0].pivot, (Vec2{4, 8}));
  EXPECT_FALSE(asset.frames[2].pivot);
  EXPECT_EQ(asset.frames[4].pivot, (Vec2{1, 2}));
  EXPECT_EQ(asset.frames[5].pivot, (Vec2{1, 2}));
  EXPECT_EQ(asset.frames[7].pivot, (Vec2{5, 0}));
}

TEST_F(AtlasAsEngines, ADigitBeforeTheLastFourIsPartOfTheNameWhenTheCountRestarts) {
  std::string entries;
  for (const char* name :
       {"Hit 10000", "Hit 10001", "Hit 20000", "Hit 20001", "f09999", "f10000", "g00001", "g00002"})
    entries += dot(name);
  const Asset asset = load({"#"}, xml(entries));
  EXPECT_EQ(asset.animation("Hit 1").frames, (std::vector{0, 1}));
  EXPECT_EQ(asset.animation("Hit 2").frames, (std::vector{2, 3}));
  EXPECT_EQ(asset.animation("f").frames, (std::vector{4, 5}));
  EXPECT_EQ(asset.animation("g").frames, (std::vector{6, 7}));
}

TEST_F(AtlasAsEngines, AnEmptyEntryIsAnEmptyFrame) {
  const Asset asset = load({"#"}, xml(R"(<SubTexture x="9" y="9" width="0" height="0"/>
      <SubTexture x="0" y="0" width="0" height="0" frameX="0" frameY="0" frameWidth="2" frameHeight="1"/>)"));
  EXPECT_EQ(rows_of(*asset.frames[0].image), Rows{"."});
  EXPECT_EQ(rows_of(*asset.frames[1].image), Rows{".."});
  EXPECT_TRUE(asset.warnings.empty());
}

TEST_F(AtlasAsEngines, OnlyAMeshsTrianglesAreTheFrame) {
  const Rows sheet(3, "###");
  const std::string triangle = R"("triangles": [[0, 1, 2]], "vertices": [[0, 0], [3, 0], [0, 2]])";
  EXPECT_EQ(first(sheet, json(3, 2, triangle)), (Rows{"##.", "#.."}));
  EXPECT_EQ(first(sheet, json(3, 2, triangle + R"(, "rotated": true, "verticesUV": [[2, 0], [2, 3], [0, 0]],
                                    "spriteSourceSize": {"x": 1, "y": 0}, "sourceSize": {"w": 4, "h": 2})")),
            (Rows{".##.", ".#.."}));
  EXPECT_EQ(
      first(
          sheet,
          json(3, 3, R"("triangles": [[0, 1, 2], [2, 3, 0]], "vertices": [[0, 0], [3, 0], [3, 3], [0, 3]])")),
      sheet);
  EXPECT_EQ(first(sheet, xml(R"(<sprite n="f" x="0" y="0" w="3" h="2"><vertices>0 0 3 0 0 2</vertices>
                                <triangles>0 1 2</triangles></sprite>)")),
            (Rows{"##.", "#.."}));
  EXPECT_EQ(first(sheet, plist(cocos("f", {{"textureRect", "{{0,0},{3,2}}"},
                                           {"spriteSourceSize", "{5,2}"},
                                           {"vertices", "2 0 5 0 2 2"},
                                           {"verticesUV", "0 0 3 0 0 2"},
                                           {"triangles", "0 1 2"}}))),
            (Rows{"..##.", "..#.."}));
}

TEST_F(AtlasAsEngines, AJsonTrimIsReadAsEnginesReadIt) {
  const std::string trim =
      R"("spriteSourceSize": {"x": 1.5, "y": 0, "w": 2, "h": 1}, "sourceSize": {"w": 4, "h": 1})";
  EXPECT_EQ(first({"##"}, json(2, 1, trim)), Rows{".##."});
  EXPECT_EQ(first({"##"}, json(2, 1, trim + R"(, "trimmed": false)")), Rows{"##"});
  EXPECT_THAT(load({"##"}, json(1, 1, trim)).warnings.at(0).text(),
              HasSubstr(R"(frame "f": it is 1 x 1, but its trim says 2 x 1)"));
}

TEST_F(AtlasAsEngines, AnAnchorWinsOverAPivot) {
  EXPECT_EQ(
      load({"##"}, json(2, 1, R"("anchor": {"x": 0.5, "y": 1}, "pivot": {"x": 0, "y": 0})")).frames[0].pivot,
      (Vec2{1, 1}));
}

TEST_F(AtlasAsEngines, ARepeatedKeyInAFrameIsAccepted) {
  EXPECT_EQ(first({"##"}, json(2, 1, R"("rotated": false, "rotated": false)")), Rows{"##"});
}

TEST_F(AtlasAsEngines, RepeatedKeysAreReadAsEnginesReadThem) {
  ParseContext context{scratch.text("a.json", R"({"meta": {"image": "a.png", "image": "b.png"}, "frames": {
      "f": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}, "f": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}}})")};
  const AtlasPlan plan = read_json_atlas(read_atlas_json(context), context);
  EXPECT_EQ(plan.pages.at(0), "b.png");
  EXPECT_EQ(plan.regions.at(1).crop.x, 1);
  EXPECT_THAT(context.warnings.at(0).text(), HasSubstr(R"(meta: the key "image" appears twice)"));
}

TEST_F(AtlasAsEngines, OtherDialectsAreRead) {
  EXPECT_EQ(first({"#.", ".."}, "a.png\nf\nbounds:0,0,2,2\noffsets:1,0,3,2\nrotate:180\n"),
            (Rows{"...", "..#"}));
  EXPECT_EQ(first({"#"}, xml(dot("f", R"(frameX="-1.5" frameWidth="3" frameHeight="1")"))), Rows{".#."});
  const Asset generic = load(
      {"#", "."},
      xml(R"(<sprite n="f" x="0" y="0" w="1" h="2" r="y" oX="1" oY="0" oW="4" oH="1" pX="0.5" pY="1"/>)"));
  EXPECT_EQ(rows_of(*generic.frames[0].image), Rows{".#.."});
  EXPECT_EQ(generic.frames[0].pivot, (Vec2{2, 1}));
  const Asset list = load({".#"}, "idle 0 = 0 0 1 1\r\nidle 1 = 1 0 1 1\r\n");
  EXPECT_EQ(rows_of(*list.frames.at(list.frame_index("idle 1")).image), Rows{"#"});
  EXPECT_TRUE(is_art_file(scratch / "a.txt"));
  EXPECT_FALSE(is_art_file(scratch.text("settings.txt", "margins = 1 2 3 4\n")));
}

TEST_F(AtlasAsEngines, OneBadFrameNeverRefusesTheRest) {
  std::vector<std::string> atlases;
  for (const char* bad :
       {R"(width="x" height="1")", R"(width="-1" height="1")", R"(width="99999" height="1")", "",
        R"(x="5" width="1" height="1")", R"(width="1" height="1" rotated="maybe")"})
    atlases.push_back(xml(fmt::format(R"(<SubTexture name="bad" {}/>{})", bad, dot("good"))));
  for (const char* bad :
       {"null", "{}", R"({"frame": {"x": 0}})", R"({"frame": {"x": 1e99, "y": 0, "w": 1, "h": 1}})",
        R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "triangles": [[0, 1, 2]]})"})
    atlases.push_back(fmt::format(
        R"({{"frames": {{"bad": {}, "good": {{"frame": {{"x": 0, "y": 0, "w": 1, "h": 1}}}}}}}})", bad));
  for (const char* bad : {"", "bounds:0,0\n", "bounds:0,0,1,1\nrotate:45\n"})
    atlases.push_back(fmt::format("a.png\nbad\n{}good\nbounds:0,0,1,1\n", bad));
  atlases.emplace_back("bad = 0 0\ngood = 0 0 1 1\n");
  atlases.push_back(
      plist(cocos("bad", {{"frame", "{0,0}"}}) + cocos("good", {{"frame", "{{0,0},{1,1}}"}}), 2));
  for (const std::string& text : atlases) {
    SCOPED_TRACE(text);
    const Asset asset = load({"#"}, text);
    EXPECT_TRUE(is_art_file(scratch / "a.txt"));
    EXPECT_EQ(rows_of(*asset.frames.at(0).image), Rows{"."});
    EXPECT_EQ(rows_of(*asset.frames.at(1).image), Rows{"#"});
    ASSERT_EQ(asset.warnings.size(), 1U);
    EXPECT_THAT(asset.warnings[0].text(), HasSubstr(R"(a.txt: frame "bad": )"));
  }
  EXPECT_EQ(first({"#"}, json(2, 1, R"("pivot": 3)")), Rows{"#."});
}

TEST_F(AtlasAsEngines, CocosFormatsPlaceTheSameFrame) {
  const Rows frame{"..#.", "...."};
  EXPECT_EQ(first({"#."}, plist(cocos("f", {{"width", "2"},
                                            {"height", "1"},
                                            {"offsetX", "1"},
                                            {"offsetY", "0.5"},
                                            {"originalWidth", "-4"},
                                            {"originalHeight", "2"}}),
                                0)),
            frame);
  const std::string turned =
      cocos("f", {{"frame", "{{0,0},{2,1}}"}, {"offset", "{1,0.5}"}, {"sourceSize", "{4,2}"}},
            "<key>rotated</key><true/>");
  EXPECT_EQ(first({"#", "."}, plist(turned, 2)), frame);
  EXPECT_EQ(first({"#."}, plist(turned, 1)), frame);
  const Asset asset = load({"#."}, plist(cocos("f",
                                               {{"textureRect", "{{0,0},{2,1}}"},
                                                {"spriteOffset", "{1,0.5}"},
                                                {"spriteSourceSize", "{4,2}"},
                                                {"anchor", "{0.25,0}"}},
                                               "<key>aliases</key><array><string>g</string></array>")));
  EXPECT_EQ(rows_of(*asset.frames.at(asset.frame_index("g")).image), frame);
  EXPECT_EQ(asset.frames[0].pivot, (Vec2{1, 2}));
}

TEST_F(AtlasAsEngines, CocosColourRectangleOnlySettlesHalfAPixel) {
  const auto with = [](const std::string& rect) {
    return plist(cocos("f", {{"frame", "{{0,0},{1,1}}"}, {"sourceSize", "{4,1}"}, {"sourceColorRect", rect}}),
                 2);
  };
  EXPECT_EQ(first({"#"}, with("{{2,0},{1,1}}")), Rows{"..#."});
  EXPECT_EQ(first({"#"}, with("{{3,0},{1,1}}")), Rows{".#.."});
  EXPECT_THAT(load({"#"}, with("{{3,0},{1,1}}")).warnings.at(0).text(),
              HasSubstr(R"(frame "f": its sourceColorRect)"));
}

TEST_F(AtlasAsEngines, OtherPropertyListsHoldNoSprite) {
  const TestPath info =
      scratch.text("Info.plist", "<plist><dict><key>frames</key><integer>3</integer></dict></plist>");
  EXPECT_FALSE(is_art_file(info));
  EXPECT_THAT(error_of([&] { load_asset({info}); }), HasSubstr("holds no sprite"));
  EXPECT_FALSE(is_art_file(scratch.text("b.plist", "bplist00 CFBundleName")));
  const TestPath binary = scratch.text("c.plist", "bplist00 frames textureRect");
  EXPECT_TRUE(is_art_file(binary));
  EXPECT_THAT(error_of([&] { load_asset({binary}); }), HasSubstr("binary property list"));
}

TEST_F(AtlasAsEngines, CocosAnimationsTakeTheirAtlasesFrames) {
  scratch.png("s.png", image_of({"#."}));
  scratch.text("s.plist",
               plist(cocos("a", {{"frame", "{{0,0},{1,1}}"}}) + cocos("b", {{"frame", "{{1,0},{1,1}}"}}), 2));
  const Asset asset = load_asset({scratch.text("moves.plist", R"(<plist><dict><key>animations</key><dict>
      <key>old</key><dict><key>delay</key><real>0.2</real>
        <key>frames</key><array><string>b</string><string>a</string></array></dict>
      <key>new</key><dict><key>delayPerUnit</key><real>0.1</real><key>frames</key><array>
        <dict><key>spriteframe</key><string>a</string><key>delayUnits</key><real>3</real></dict></array></dict>
      </dict><key>properties</key><dict><key>spritesheets</key><array><string>art/s.plist</string></array></dict>
      </dict></plist>)")});
  EXPECT_EQ(asset.animation("old").frames, (std::vector{1, 0}));
  EXPECT_EQ(asset.frames[0].duration_ms, 200);
  const Frame& slow = asset.frames.at(asset.animation("new").frames.at(0));
  EXPECT_EQ(slow.duration_ms, 300);
  EXPECT_EQ(rows_of(*slow.image), Rows{"#"});
}

}  // namespace hitlens::app
