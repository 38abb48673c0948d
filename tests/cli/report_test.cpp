#include "common/fixtures.hpp"

namespace hitlens::app {

class SceneReport : public testing::Test {
 protected:
  SceneReport() { scratch.solid("s.png", 4, 4); }
  Scratch scratch;
  TestPath scene = scratch.scene(
      R"({"name": "a", "asset": "s.png", "x": -3}, {"name": "b", "asset": "s.png", "y": 3}, {"name": "c", "asset": "s.png", "x": -7})",
      R"("expect": [{"a": "c", "b": "a", "hit": false}])");
};

TEST_F(SceneReport, JsonListsTheSprites) {
  const Json report = cli({"report", scene, "--format", "json"}).json();
  EXPECT_EQ(report["format"], "hitlens-report");
  EXPECT_EQ(report["sprites"][0]["asset"], "s.png");
  EXPECT_EQ(report["sprites"][0]["solid_pixels"], 16);
}

TEST_F(SceneReport, JsonListsAPairThatIntersects) {
  const Json report = cli({"report", scene, "--format", "json"}).json();
  ASSERT_EQ(report["pairs"].size(), 2U);
  const Json& hit = report["pairs"][0];
  EXPECT_EQ(hit["verdict"], "hit");
  EXPECT_EQ(hit["intersection"], json_of(Rect{0, 3, 1, 1}));
  EXPECT_EQ(hit["local_a"], json_of(Rect{3, 3, 1, 1}));
  EXPECT_EQ(hit["local_b"], json_of(Rect{0, 0, 1, 1}));
  EXPECT_EQ(hit["first_pixel"], json_of(Point{0, 3}));
}

TEST_F(SceneReport, JsonListsAPairThatACheckNames) {
  const Json report = cli({"report", scene, "--format", "json"}).json();
  ASSERT_EQ(report["pairs"].size(), 2U);
  EXPECT_EQ(report["pairs"][1]["b"], "c");
  EXPECT_EQ(report["pairs"][1]["verdict"], "apart");
  EXPECT_TRUE(report["pairs"][1].at("intersection").is_null());
}

TEST_F(SceneReport, TheExtensionPicksTheFormatUnlessOneIsGiven) {
  EXPECT_THAT(cli({"report", scene}).out, HasSubstr("a x b: HIT"));
  EXPECT_EQ(cli({"report", scene, "-o", scratch / "r.CSV"}).out, "");
  EXPECT_THAT(read_file(scratch / "r.CSV"), HasSubstr("\na,b,hit,0,3,1,1,3,3,1,1,0,0,1,1,1,0,3,1,1,0,3"));
  cli({"report", scene, "-o", scratch / "r.csv", "--format", "json"});
  EXPECT_EQ(json_file(scratch / "r.csv")["version"], 1);
}

TEST_F(SceneReport, EachPairHasTheFiguresThatApplyToIt) {
  scratch.solid("dot.png", 1, 1);
  scratch.scene(
      R"({"asset": "dot.png", "move": [7, 0]}, {"asset": "dot.png", "x": 5, "y": -4, "scale": [1, 9], "move": [-3, 0]},
                   {"asset": "s.png", "x": 103, "y": 4, "scale": 0.5}, {"asset": "s.png", "x": 110, "scale": 2.5, "rotation": 90})");
  const Json pairs = cli({"report", scene, "--format", "json"}).json()["pairs"];
  ASSERT_EQ(pairs.size(), 2U);
  EXPECT_EQ(pairs[0]["verdict"], "apart");
  EXPECT_EQ(pairs[0]["gap"], 4);
  EXPECT_EQ(json_line(pairs[0]["sweep"]), R"({"first_hit": [5, 0], "last_free": [4, 0], "tunnels": true})");
  EXPECT_EQ(pairs[1]["separation"], json_of(Point{-5, 0}));
  EXPECT_TRUE(pairs[0].at("separation").is_null() && pairs[1].at("gap").is_null() &&
              pairs[1].at("sweep").is_null());
  EXPECT_THAT(cli({"report", scene, "--format", "csv"}).out, HasSubstr(",4,5,0,4,0,true"));
}

TEST_F(SceneReport, NamesStayText) {
  scratch.scene(
      R"({"name": "=1+1", "asset": "s.png", "x": -2}, {"name": "x,\"y\"\u001b[2J", "asset": "s.png", "x": -1})");
  EXPECT_THAT(cli({"report", scene, "--format", "csv"}).out,
              HasSubstr("\n'=1+1,\"x,\"\"y\"\"\\x1b[2J\",hit,-1,"));
  EXPECT_THAT(cli({"report", scene}).out, AllOf(Not(HasSubstr("\x1b")), HasSubstr("\\x1b[2J")));
}

TEST_F(SceneReport, BadUsageExitsWithTwo) {
  EXPECT_EQ(cli({"report"}).status, 2);
  EXPECT_EQ(cli({"report", scene, "--format", "pdf"}).status, 2);
  EXPECT_EQ(cli({"report", scene, "extra"}).status, 2);
  EXPECT_THAT(cli({"reprot", scene}).err, HasSubstr(R"(did you mean "report")"));
}

TEST_F(SceneReport, MissingArtExitsWithTwo) {
  scratch.scene(R"({"asset": "gone.png"})");
  const CliResult missing = cli({"report", scene, "-o", scratch / "r.txt"});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err, AllOf(HasSubstr("scene.json: sprites[0]"), HasSubstr("gone.png: cannot be read")));
  EXPECT_FALSE(fs::exists(scratch / "r.txt"));
}

TEST_F(SceneReport, HelpListsWhatCanBeTyped) {
  EXPECT_THAT(cli({"--help"}).out, AllOf(HasSubstr("report"), HasSubstr("render")));
  EXPECT_THAT(
      cli({"audit", "--help"}).out,
      AllOf(HasSubstr("--start X,Y|OBJECT"), HasSubstr("--solid NAME,..."), HasSubstr("text|json|html")));
}

TEST_F(SceneReport, VersionIsPrinted) {
  EXPECT_THAT(cli({"--version"}).out, testing::StartsWith("hitlens 1."));
}

TEST_F(SceneReport, FilesWithoutACommandOpenInTheWindow) {
  EXPECT_EQ(cli({scene, scratch / "s.png"}).out, "window with 2");
}

TEST_F(SceneReport, RenderMarksTheOverlapOnTheSprites) {
  ASSERT_EQ(cli({"render", scene, "-o", scratch / "out.png", "--zoom", "10"}).status, 0);
  const Image picture = decode_still_png(read_file(scratch / "out.png"), "out.png");
  ASSERT_EQ(picture.rect(), (Rect{0, 0, 190, 150}));  // 11 x 7, and a margin of 4.
  EXPECT_EQ(picture.at(55, 55), rgb(0xC08040));
  EXPECT_EQ(picture.at(115, 75), rgb(0xFF2D92));
}

TEST_F(SceneReport, RenderZoomsOutOfAHugeSceneUnlessToldAZoom) {
  scratch.scene(R"({"asset": "s.png"}, {"asset": "s.png", "x": 1000000})");
  EXPECT_THAT(cli({"render", scene, "-o", scratch / "out.png", "--zoom", "1"}).err,
              HasSubstr("limit of 16384"));
  EXPECT_EQ(cli({"render", scene, "-o", scratch / "out.png"}).status, 0);
}

TEST_F(SceneReport, RenderRefusesAPictureThatIsTooTall) {
  scratch.scene(R"({"asset": "s.png"}, {"asset": "s.png", "y": 20000})");
  EXPECT_THAT(cli({"render", scene, "-o", scratch / "out.png", "--zoom", "1"}).err,
              HasSubstr("lower --zoom"));
  EXPECT_FALSE(fs::exists(scratch / "out.png"));
}

TEST_F(SceneReport, ANameInMarkdownIsNoLink) {
  scratch.scene(R"({"name": "ftp://a", "asset": "s.png"}, {"name": "WWW.b", "asset": "s.png"})");
  EXPECT_THAT(cli({"report", scene, "--format", "md"}).out, HasSubstr(R"(| ftp\://a | WWW\.b | HIT |)"));
}

TEST_F(SceneReport, APathWithSingleBackslashesIsFoundOrExplained) {
  scratch.solid("art/tiles/rock.png", 3, 1);
  const auto report_on = [&](const std::string& path) {
    return cli({"report", scratch.scene(R"({"asset": ")" + path + "\"}"), "--format", "json"});
  };
  EXPECT_EQ(report_on(R"(art\tiles\rock.png)").json()["sprites"][0]["asset"], "art/tiles/rock.png");
  for (const char* path : {R"(art\ship.png)", R"(C:\users)"})
    EXPECT_THAT(report_on(path).err, HasSubstr(R"(in a path, write / or \\)"));
}

TEST_F(SceneReport, AHitboxFileThatIsNotThereIsSaidToBeMissing) {
  EXPECT_THAT(cli({"report", scratch.scene(R"({"asset": "s.png", "collider": "hurt"})")}).err,
              HasSubstr("s.png.hitboxes.json: does not exist"));
}

}  // namespace hitlens::app
