// Hitboxes, frame data and folders in `hitlens inspect`, and the pages that show them.
#include "art/report/group_colors.hpp"
#include "art/report/thumbnail.hpp"
#include "common/chromium.hpp"
#include "scene/report/report_model.hpp"

namespace hitlens::app {

class Inspect : public testing::Test {
 protected:
  /// Four solid 4 x 4 frames of 10, 20, 40 and 80 ms, with a slice "push" on all of them.
  TestPath fighter(const std::string& direction = "forward") {
    scratch.solid("sheet.png", 16, 4);
    Json atlas = Json::parse(R"({"frames": {}, "meta": {"image": "sheet.png",
      "frameTags": [{"name": "jab", "from": 0, "to": 3}],
      "slices": [{"name": "push", "keys": [{"frame": 0, "bounds": {"x": 1, "y": 0, "w": 2, "h": 4}}]}]}})");
    atlas["meta"]["frameTags"][0]["direction"] = direction;
    for (int i = 0; i < 4; ++i)
      atlas["frames"]["f" + std::to_string(i)] = {{"frame", {{"x", 4 * i}, {"y", 0}, {"w", 4}, {"h", 4}}},
                                                  {"duration", 10 << i}};
    groups(
        "fighter.json",
        R"("hit": {"f1": [{"type": "rect", "from": [6.25, 2], "to": [3, 1]}, {"type": "circle", "center": [1, 1], "radius": 1}]})");
    return scratch.text("fighter.json", atlas.dump());
  }
  void groups(const std::string& art, const std::string& text) {
    scratch.text(art + ".hitboxes.json", R"({"groups": {)" + text + "}}");
  }
  /// A solid 4 x 4 image whose group covers `width` columns.
  void boxed(const std::string& name, const std::string& group, int width) {
    scratch.solid(name + ".png", 4, 4);
    const Json rect{{"type", "rect"}, {"from", {0, 0}}, {"to", {width, 4}}};
    groups(name + ".png", Json(group).dump() + ": {" + Json(name).dump() + ": [" + rect.dump() + "]}");
  }
  static Json first_asset(const TestPath& path) {
    return cli({"inspect", path, "--format", "json"}).json()["assets"][0];
  }

  Scratch scratch;
};

TEST_F(Inspect, ListsASlicesGroupBesideTheSavedOnes) {
  const Json hitboxes = first_asset(fighter())["frames"][1]["hitboxes"];
  EXPECT_EQ(hitboxes, Json::parse(R"([
    {"group": "hit", "bounds": [0, 0, 6.25, 2], "missed_pixels": 11, "added_pixels": 2, "shapes": [
      {"type": "rect", "bounds": [3, 1, 6.25, 2], "added_pixels": 2},
      {"type": "circle", "bounds": [0, 0, 2, 2], "added_pixels": 0}]},
    {"group": "push", "bounds": [1, 0, 3, 4], "missed_pixels": 8, "added_pixels": 0, "shapes": [
      {"type": "rect", "bounds": [1, 0, 3, 4], "added_pixels": 0}]}])"));
}

TEST_F(Inspect, ASavedGroupTakesThePlaceOfTheSlicesOfItsName) {
  const TestPath atlas = fighter();
  groups(
      "fighter.json",
      R"("push": {"f2": [{"type": "rect", "from": [0, 0], "to": [4, 4]}], "gone": [{"type": "rect", "from": [0, 0], "to": [1, 1]}]})");
  Json frames = first_asset(atlas)["frames"];
  EXPECT_EQ(frames[0]["hitboxes"], Json::array());
  EXPECT_EQ(frames[2]["hitboxes"][0]["missed_pixels"], 0);
  EXPECT_THAT(cli({"inspect", atlas}).err, HasSubstr(R"(a frame "gone" that the art does not have)"));
}

TEST_F(Inspect, PhasesFollowThePlayingOrder) {
  const auto hit = [&](const char* direction) {
    return json_line(first_asset(fighter(direction))["animations"][0]["phases"][0]);
  };
  EXPECT_EQ(
      hit("forward"),
      R"({"group": "hit", "startup": 1, "active": 1, "recovery": 2, "startup_ms": 10, "active_ms": 20, "recovery_ms": 120})");
  EXPECT_THAT(hit("reverse"), HasSubstr(R"("startup": 2, "active": 1, "recovery": 1, "startup_ms": 120)"));
  // 0 1 2 3 2 1: the frames between the two showings count as active.
  EXPECT_THAT(hit("pingpong"),
              HasSubstr(R"("startup": 1, "active": 5, "recovery": 0, "startup_ms": 10, "active_ms": 200)"));
  EXPECT_THAT(cli({"inspect", fighter()}).out,
              HasSubstr("hit: startup 1 frame (10 ms), active 1 frame (20 ms), recovery 2 frames (120 ms)"));
}

TEST_F(Inspect, AFolderListsEachReadableAssetOnce) {
  fighter();
  scratch.solid("a/same.png", 1, 1);
  scratch.solid("b/same.png", 2, 1);
  scratch.text("a/broken.png", "not a picture");
  scratch.text("notes.txt", "not art");
  const CliResult result = cli({"inspect", scratch / "", "--format", "json"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("a/broken.png"));
  const Json document = result.json();
  std::vector<std::string> paths;
  for (const Json& asset : document["assets"])
    paths.push_back(relative_name(asset["path"].get<std::string>(), scratch / ""));
  EXPECT_THAT(paths, testing::UnorderedElementsAre("a/same.png", "b/same.png", "fighter.json"));
#ifndef _WIN32  // It runs Python.
  EXPECT_TRUE(fits_schema("inspect", {scratch.text(".out.json", result.out)}));
#endif
}

TEST_F(Inspect, ArtWithABadHitboxFileIsStillListed) {
  const TestPath art = scratch.solid("a.png", 4, 4);
  for (const char* bad :
       {R"("hit": 3)", R"("hit": {"a": [{"type": "circle", "center": [0, 0], "radius": 30000}]})"}) {
    groups("a.png", bad);
    const CliResult result = cli({"inspect", art, "--format", "json"});
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("a.png.hitboxes.json"));
    EXPECT_EQ(result.json()["assets"][0]["frames"][0]["solid_pixels"], 16);
  }
  EXPECT_EQ(cli({"inspect", art, "-o", scratch / "a.png.hitboxes.json"}).status, 2);
  EXPECT_THAT(read_file(scratch / "a.png.hitboxes.json"), HasSubstr("30000"));
}

TEST_F(Inspect, CsvHasAGroupsNameAsTextThatRunsNoFormula) {
  boxed("a", "=1,2", 3);
  scratch.solid("b.png", 1, 1);
  const std::string csv = cli({"inspect", scratch / "", "--format", "csv"}).out;
  EXPECT_THAT(csv, AllOf(HasSubstr("a.png,0,a,4,4,16,0,0,4,4,2,2,,,,\"'=1,2\",0,0,3,4,4,0\n"),
                         HasSubstr("b.png,0,b,1,1,1,0,0,1,1,0.5,0.5,,,,,,,,,,\n")));
}

TEST_F(Inspect, ReportDoesTheSameWhenGivenArt) {
  for (const TestPath& path : {fighter(), scratch / ""}) {
    for (const char* format : {"text", "json", "csv", "html"}) {
      const CliResult report = cli({"report", path, "--format", format, "--threshold", "9"});
      EXPECT_EQ(report.status, 0) << report.err;
      EXPECT_EQ(report.out, cli({"inspect", path, "--format", format, "--threshold", "9"}).out);
    }
    EXPECT_THAT(cli({"report", path, "--format", "md"}).err, HasSubstr("md is for scenes"));
  }
}

TEST_F(Inspect, ReportRefusesArtOptionsForAScene) {
  EXPECT_THAT(cli({"report", scratch.scene(""), "--threshold", "9"}).err,
              HasSubstr("leave out the options for art"));
}

#ifndef _WIN32  // It runs Chromium.
TEST_F(Inspect, ThePagesControlsWorkInChromium) {
  boxed("fair", "hurt", 3);
  boxed("poor", "\"><img src=x>", 1);
  scratch.solid("bare.png", 4, 4);
  scratch.text("torn.png", "not a picture");
  const std::string probe = R"(<script>onload = () => {
    const names = () => [...document.querySelectorAll(".asset")].filter(card => card.offsetParent)
      .map(card => card.firstChild.textContent.slice(-8, -4)).join();
    const set = (id, value, event) => Object.assign(document.getElementById(id), {value}).dispatchEvent(new Event(event));
    const seen = [names()];
    set("order", "name", "change");
    seen.push(names());
    set("search", "HURT fair", "input");
    seen.push(names());
    document.querySelector(".legend [value=hurt]").click();
    seen.push([...document.querySelectorAll("g.off")].map(group => group.getAttribute("color")), document.images.length);
    document.body.textContent = seen.join(" ");
  }</script>)";
  const TestPath page =
      scratch.text(".page.html", cli({"inspect", scratch / "", "--format", "html"}).out + probe);
  EXPECT_THAT(page_in_chromium(page),
              HasSubstr("<body>torn,poor,fair,bare bare,fair,poor,torn fair #4cd964 0</body>"));
}
#endif

TEST_F(Inspect, AScenesPageLeavesNothingOut) {
  fighter();
  std::string sprites = R"({"name": "ryo", "asset": "fighter.json", "frame": 1})";
  for (int i = 0; i < 70; ++i) {
    const std::string name = "s" + std::to_string(i);
    scratch.solid(name + ".png", 2, 2);
    sprites += ", " + Json{{"name", name}, {"asset", name + ".png"}, {"x", 10 * i}}.dump();
  }
  const TestPath scene = scratch.scene(
      sprites, R"("expect": [{"a": "ryo", "b": "s0", "hit": true, "overlap_pixels": {"min": 2}}])");
  const std::string html = cli({"report", scene, "--format", "html"}).out;
  EXPECT_THAT(html,
              AllOf(HasSubstr("<h3>s69.png</h3>"),
                    HasSubstr("<td>ryo and s0 should hit, and should overlap by at least 2 pixels.</td>"),
                    HasSubstr("<td>2 frames (120 ms)</td>"), Not(HasSubstr("Left out"))));
  EXPECT_THAT(html.substr(0, html.find(R"(id="pairs")")),
              HasSubstr(R"(<g data-group="hit" color="#ff5252">)"));
}

TEST(CheckWords, SayAllOfAnExpectation) {
  EXPECT_EQ(
      expectation_words(make_expectation(
          "a", "b",
          {{Condition::Figure::verdict, Verdict::boxes_only}, {Condition::Figure::gap, Range{1, 2.5}}}, 3,
          "duck")),
      R"(a (frame 3) and b (frame "duck") should meet with their boxes only, and should have a gap of 1 to 2.5 pixels.)");
}

TEST(GroupColors, ASavedColourWinsOverTheUsualOne) {
  Hitboxes saved;
  saved.colors = {{"hurt", "#0000ff"}, {"hit", "red;x"}};
  const GroupColors own(saved);
  const GroupColors usual;
  EXPECT_EQ(own.of("hurt"), rgb(0x0000FF));
  EXPECT_EQ(own.of("hit"), usual.of("jabHitbox"));
}

TEST(GroupColors, TheUsualOneGoesByTheWordsOfTheName) {
  const GroupColors usual;
  EXPECT_EQ(usual.of("hurt_hitbox"), usual.of("hurt"));
  EXPECT_NE(usual.of("white"), usual.of("hit"));
}

TEST(Thumbnail, KeepsTheColourOfALonePixel) {
  Image image(400, 100, Color{255, 0, 0, 0});
  image.at(399, 99) = Color{4, 4, 252, 1};
  Image expected(4, 1);
  expected.at(3, 0) = image.at(399, 99);
  EXPECT_EQ(shrunk_to_fit(image, 4), expected);
}

}  // namespace hitlens::app
