#include <pugixml.hpp>

#include "common/fixtures.hpp"

namespace hitlens::app {

class Checks : public testing::Test {
 protected:
  Checks() { scratch.png("s.png", image_of({"#..#....#"})); }
  CliResult check(const std::string& claims, std::vector<std::string> options = {}) {
    const std::string sprite = R"("asset": "s.png", "grid": {"w": 3, "h": 1})";
    options.insert(options.begin(),
                   {"check", scratch.scene(R"({"name": "a", )" + sprite + R"(}, {"name": "b<&", "x": 2, )" +
                                               sprite + "}",
                                           R"("expect": [{"b": "b<&", )" + claims + "}]")});
    return cli(options);
  }
  Scratch scratch;
};

TEST_F(Checks, TheDemoScenesPass) {
  const CliResult result = cli({"check", source_folder() / "assets"});
  EXPECT_EQ(result.status, 0) << result.out;
  EXPECT_THAT(result.out, HasSubstr("in 6 scenes"));
  EXPECT_EQ(result.err, "");
}

TEST_F(Checks, AFailureShowsExpectedBesideActualWithXmlAndAPicture) {
  EXPECT_EQ(
      check(
          R"("a": "a", "hit": false, "verdict": "boxes_only", "gap": {"min": 1, "max": 1}, "overlap_pixels": 0, "tunnels": false)")
          .status,
      0);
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
  for (const auto& [claims, message] :
       {std::pair{R"("a": "a", "hit": false, "hti": true)", R"(unknown key "hti"; did you mean "hit"?)"},
        {R"("a": "aa", "hit": false)", R"(there is no sprite "aa"; did you mean "a"?)"},
        {R"("a": "a")", "expects nothing"},
        {R"("a": "a", "hit": null)", "not null"},
        {R"("a": "a", "gap": {"mn": 9})", R"(unknown key "mn")"},
        {R"("a": "a", "hit": false, "frames": "al")", R"(must be "all")"},
        {R"("a": "b<&", "hit": true)", "same sprite twice"}}) {
    const CliResult result = check(claims, {"--update"});
    EXPECT_EQ(result.status, 2) << claims;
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

}  // namespace hitlens::app
