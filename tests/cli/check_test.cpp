#include <pugixml.hpp>

#include "common/fixtures.hpp"

namespace hitlens::app {

class Checks : public testing::Test {
 protected:
  Checks() { scratch.png("s.png", image_of({"#..#....#"})); }
  CliResult check(const std::string& conditions, std::vector<std::string> options = {}) {
    const std::string sprite = R"("asset": "s.png", "grid": {"w": 3, "h": 1})";
    options.insert(options.begin(),
                   {"check", scratch.scene(R"({"name": "a", )" + sprite + R"(}, {"name": "b<&", "x": 2, )" +
                                               sprite + "}",
                                           R"("expect": [{"b": "b<&", )" + conditions + "}]")});
    return cli(options);
  }
  Scratch scratch;
};

TEST_F(Checks, TheDemoScenesPass) {
  const CliResult result = cli({"check", source_folder() / "assets"});
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out, HasSubstr("in 9 scenes"));
  EXPECT_EQ(result.err, "");
}

TEST_F(Checks, SeveralConditionsThatHoldPass) {
  EXPECT_EQ(
      check(
          R"("a": "a", "hit": false, "verdict": "boxes_only", "gap": {"min": 1, "max": 1}, "overlap_pixels": 0, "tunnels": false)")
          .status,
      0);
}

TEST_F(Checks, AFailureIsShownInEveryOutput) {
  const CliResult result = check(R"("a": "a", "gap": {"min": 2})",
                                 {"--junit", scratch / "out.xml", "--images", scratch / "new/pictures"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("a x b<&: gap: expected at least 2, actual 1"));
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((scratch / "out.xml").c_str()));
  EXPECT_STREQ(junit.select_node("//testcase[failure]").node().attribute("name").value(),
               "expect[0] a x b<&");
  EXPECT_GT(decode_still_png(read_file(scratch / "new/pictures/001-scene-a-b__.png"), "").w, 100);
}

TEST_F(Checks, AllFramesMeansEveryCombination) {
  EXPECT_THAT(check(R"("a": "a", "hit": false, "frames": "all")").out,
              HasSubstr("hit: expected false, actual true (frames 2 and 0)"));
  EXPECT_THAT(check(R"("a": "a", "hit": false, "frames": "all")", {"--update"}).out,
              HasSubstr("cannot accept"));
  EXPECT_EQ(check(R"("a": "a", "overlap_pixels": 5, "frames": "all")", {"--update"}).status, 0);
  EXPECT_EQ(json_line(json_file(scratch / "scene.json")["expect"][0]["overlap_pixels"]),
            R"({"min": 0, "max": 1})");
}

TEST_F(Checks, UpdateChangesOnlyWhatFails) {
  EXPECT_EQ(check(R"("a": "a", "hit": true, "gap": {"max": 9} /* why */)", {"--update"}).status, 0);
  EXPECT_THAT(read_file(scratch / "scene.json"), HasSubstr(R"("hit": false, "gap": {"max": 9})"));
  EXPECT_THAT(read_file(scratch / "scene.json.orig"), HasSubstr("/* why */"));
  EXPECT_EQ(cli({"check", scratch / "scene.json"}).status, 0);
}

TEST_F(Checks, NothingPassesByAccident) {
  for (const auto& [conditions, message] :
       {std::pair{R"("a": "a", "hit": false, "hti": true)", R"(unknown key "hti"; did you mean "hit"?)"},
        {R"("a": "aa", "hit": false)", R"(there is no sprite "aa"; did you mean "a"?)"},
        {R"("a": "a")", "expects nothing"},
        {R"("a": "a", "hit": null)", "not null"},
        {R"("a": "a", "gap": {"mn": 9})", R"(unknown key "mn")"},
        {R"("a": "a", "gap": {"min": 2, "max": 1})", "gap.max: must be within the limits 2 to"},
        {R"("a": "a", "hit": false, "frames": "al")", R"(must be "all")"},
        {R"("a": "b<&", "hit": true)", "same sprite twice"}}) {
    const CliResult result = check(conditions, {"--update"});
    EXPECT_EQ(result.status, 2) << conditions;
    EXPECT_THAT(result.err, AllOf(HasSubstr("scene.json: expect[0]"), HasSubstr(message)));
  }
  EXPECT_THAT(cli({"check", scratch.scene("")}).err, HasSubstr("no expectation was found"));
  EXPECT_THAT(cli({"check", scratch.scene("", R"("expects": [])"), source_folder() / "assets"}).err,
              HasSubstr(R"(unknown key "expects")"));
}

TEST_F(Checks, ABrokenSceneDoesNotStopTheRest) {
  check(R"("a": "a", "hit": false)");
  scratch.text("a/broken.json", "{");
  scratch.text("package.json", R"({"name": "game"})");
  const CliResult result = cli({"check", scratch / ""});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out, HasSubstr("1 passed, 0 failed, 1 error"));
}

TEST_F(Checks, AGapMayEqualItsBound) {
  scratch.solid("dot.png", 1, 1);
  const TestPath scene = scratch.scene(
      R"({"name": "a", "asset": "dot.png"}, {"name": "b", "asset": "dot.png", "x": 2, "y": 2})",
      R"("expect": [{"a": "a", "b": "b", "gap": {"min": 1.4142135623730951, "max": 1.4142135623730951}}])");
  EXPECT_EQ(cli({"check", scene}).status, 0);
}

TEST_F(Checks, UpdateDoesNotTakeAnEmptyMaskForAHit) {
  scratch.png("s.png", Image(3, 1));
  EXPECT_EQ(check(R"("a": "a", "gap": 2)", {"--update"}).status, 0);
  EXPECT_EQ(json_file(scratch / "scene.json")["expect"][0]["hit"], false);
}

TEST_F(Checks, AllFramesIncludesASpritesOwnFrameOutsideItsAnimation) {
  scratch.text("s.atlas", "s.png\nidle\nbounds: 1,0,1,1\nindex: 0\nstrike\nbounds: 0,0,1,1\n");
  const TestPath scene = scratch.scene(
      R"({"name": "a", "asset": "s.atlas", "animation": "idle", "frame": "strike"}, {"name": "b", "asset": "s.png"})",
      R"("expect": [{"a": "a", "b": "b", "hit": false, "frames": "all"}])");
  EXPECT_EQ(cli({"check", scene}).status, 1);
}

TEST_F(Checks, AColliderWhoseFramesWereRenamedIsAnError) {
  const std::string rect = R"([{"type": "rect", "from": [0, 0], "to": [1, 1]}])";
  const TestPath scene =
      scratch.scene(R"({"name": "a", "asset": "s.png", "collider": "hit"}, {"name": "b", "asset": "s.png"})",
                    R"("expect": [{"a": "a", "b": "b", "hit": true}])");
  const TestPath file = scratch.text("s.png.hitboxes.json", R"({"groups": {"hit": {"old": )" + rect + "}}}");
  const auto names_it = HasSubstr(R"(group "hit" has shapes for a frame "old" that the art does not have)");
  for (const CliResult& result :
       {cli({"check", scene}), cli({"shapes", scratch / "s.png", "--hitboxes", file})}) {
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, names_it);
  }
  scratch.text("s.png.hitboxes.json", R"({"groups": {"hit": {"s": )" + rect + R"(, "old": )" + rect + "}}}");
  EXPECT_EQ(cli({"check", scene}).status, 0);
  EXPECT_THAT(cli({"check", scene}).err, AllOf(HasSubstr("warning"), names_it));
}

#ifndef _WIN32  // MinGW makes no links.
TEST_F(Checks, EachSceneOfAFolderIsCheckedOnce) {
  check(R"("a": "a", "hit": false)");
  Scratch other;
  fs::create_directory_symlink(scratch / "", other / "linked");
  fs::create_directory_symlink(scratch / "", other / "linked again");
  fs::create_directory_symlink(other / "", scratch / "loop");
  other.text("odd.json", R"({"format": "scene", "sprites": [], "expect": []})");
  EXPECT_THAT(cli({"check", other / ""}).out, HasSubstr("1 passed, 0 failed, 1 error"));
}
#endif

TEST_F(Checks, ABrokenScenesArtIsNotOverwritten) {
  const std::string art = read_file(scratch / "s.png");
  scratch.text("s.atlas", "s.png\nf\nbounds: 0,0,1,1\n");
  const TestPath scene = scratch.scene(R"({"asset": "gone.png"}, {"asset": "s.atlas"})");
  EXPECT_THAT(cli({"check", scene, "--junit", scratch / "s.png"}).err, HasSubstr("s.png: "));
  EXPECT_EQ(read_file(scratch / "s.png"), art);
}

TEST_F(Checks, AGapMustBeRightToTwoPlaces) {
  for (const auto& [gap, status] : {std::pair{"0.99", 1}, {"0.996", 0}, {"1.004", 0}, {"1.01", 1}})
    EXPECT_EQ(check(std::string(R"("a": "a", "gap": )") + gap).status, status) << gap;
}

TEST_F(Checks, TheXmlCountsErrorsAmongItsTests) {
  check(
      R"("a": "a", "hit": false}, {"a": "a", "b": "b<&", "hit": true}, {"a": "a", "b": "gone", "hit": true)",
      {"--junit", scratch / "out.xml"});
  pugi::xml_document junit;
  ASSERT_TRUE(junit.load_file((scratch / "out.xml").c_str()));
  for (const char* path : {"/testsuites", "/testsuites/testsuite"}) {
    const pugi::xml_node totals = junit.select_node(path).node();
    EXPECT_EQ(totals.attribute("tests").as_int(), 3) << path;
    EXPECT_EQ(totals.attribute("failures").as_int(), 1) << path;
    EXPECT_EQ(totals.attribute("errors").as_int(), 1) << path;
  }
}

}  // namespace hitlens::app
