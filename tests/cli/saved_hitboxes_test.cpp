// Saved hitboxes, when the art is read another way than they were saved on.
#include <map>
#include <thread>

#include "common/fixtures.hpp"
#include "common/layered_art.hpp"

namespace hitlens::app {

class SavedHitboxes : public testing::Test {
 protected:
  using Words = std::vector<std::string>;
  using Widths = std::map<std::string, int>;

  /// comet0.png to comet2.png are 2, 3 and 4 pixels wide. strip.png has three cells of 4 x 4.
  SavedHitboxes() {
    for (int i = 0; i < 3; ++i) scratch.solid("art/comet" + std::to_string(i) + ".png", 2 + i, 2);
    scratch.png("cut/strip.png", image_of({"####.###..##", "####.###..##", "####.###..##", "####.###..##"}));
  }

  static CliResult run(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return cli(words);
  }
  static CliResult fit(const TestPath& art, const std::string& group, const Words& more = {}) {
    return run({"shapes", art, "--to", "hitboxes", "--fit", "tight-box", "--group", group}, more);
  }
  static CliResult exported(const TestPath& art, const Words& more = {}) {
    return run({"shapes", art, "--saved"}, more);
  }
  /// The width of each exported frame's box.
  static Widths widths(const CliResult& result) {
    EXPECT_EQ(result.status, 0) << result.err;
    Widths found;
    if (result.status != 0) return found;
    const Json document = result.json();
    for (const Json& frame : document["frames"]) {
      const Json& ring = frame["polygons"][0]["outer"];
      found[frame["name"].get<std::string>()] = ring[2][0].get<int>() - ring[0][0].get<int>();
    }
    return found;
  }
  [[nodiscard]] TestPath comet(int number) const {
    return scratch / ("art/comet" + std::to_string(number) + ".png");
  }
  static Json groups_beside(const TestPath& art) {
    return json_file(art.string() + ".hitboxes.json")["groups"];
  }
  TestPath atlas_of_strip() {
    return scratch.text("cut/strip.xml", R"(<TextureAtlas imagePath="strip.png">
        <SubTexture name="idle" x="0" y="0" width="4" height="4"/></TextureAtlas>)");
  }

  Scratch scratch;
  const TestPath strip = scratch / "cut/strip.png";
  const Widths all_comets{{"comet0", 2}, {"comet1", 3}, {"comet2", 4}};
};

TEST_F(SavedHitboxes, SinglePicturesKeepTheirShapesInASequence) {
  ASSERT_EQ(fit(scratch / "art", "hurt").status, 0);
  for (const int named : {0, 1, 2}) {
    const CliResult result = exported(comet(named), {"--sequence"});
    EXPECT_EQ(widths(result), all_comets);
    EXPECT_EQ(result.err, "");
  }
  const Json frames =
      cli({"inspect", comet(0), "--sequence", "--format", "json"}).json()["assets"][0]["frames"];
  for (const int frame : {0, 1, 2}) EXPECT_EQ(frames[frame]["hitboxes"][0]["bounds"][2], 2 + frame);
}

TEST_F(SavedHitboxes, ASequenceKeepsItsShapesInSinglePictures) {
  ASSERT_EQ(fit(comet(1), "hurt", {"--sequence"}).status, 0);
  EXPECT_EQ(groups_beside(comet(1))["hurt"].size(), 3);
  EXPECT_EQ(widths(exported(comet(2))), (Widths{{"comet2", 4}}));
  EXPECT_EQ(widths(exported(comet(0), {"--sequence"})), all_comets);
  const CliResult folder = exported(scratch / "art");
  EXPECT_EQ(widths(folder), (Widths{{"comet0.png", 2}, {"comet1.png", 3}, {"comet2.png", 4}}));
  EXPECT_EQ(folder.err, "");
  EXPECT_THAT(exported(comet(1)).err, HasSubstr("2 other images of the series"));
}

TEST_F(SavedHitboxes, ImagesNamedOnlyByNumberShareTheirShapes) {
  for (int i = 0; i < 3; ++i) scratch.solid("bare/" + std::to_string(i) + ".png", 2 + i, 2);
  ASSERT_EQ(fit(scratch / "bare", "hurt", {"--sequence"}).status, 0);
  EXPECT_EQ(widths(exported(scratch / "bare/2.png")), (Widths{{"2", 4}}));
}

TEST_F(SavedHitboxes, TheCellsOfANumberedSheetAreNotTakenForOtherImages) {
  for (const char* name : {"bare/0.png", "bare/1.png", "bare/2.png"}) scratch.text(name, read_file(strip));
  ASSERT_EQ(fit(scratch / "bare/0.png", "hurt", {"--grid", "4x4"}).status, 0);
  EXPECT_THAT(exported(scratch / "bare/1.png").err, HasSubstr("does not exist"));
  EXPECT_EQ(fit(scratch / "bare/1.png", "hurt", {"--grid", "4x4"}).status, 0);
}

TEST_F(SavedHitboxes, AScenesChecksHaveTheShapesOfEitherReading) {
  // Only the last frame is wide enough to reach x = 3.
  scratch.solid("dot.png", 1, 1);
  const TestPath scene = scratch.scene(
      R"({"name": "all", "asset": "art/comet0.png", "sequence": true, "collider": "hurt"},
         {"name": "one", "asset": "art/comet2.png", "collider": "hurt"}, {"asset": "dot.png", "x": 3})",
      R"("version": 2, "expect": [{"a": "all", "b": "dot", "frame_a": 2, "hit": true},
         {"a": "all", "b": "dot", "frame_a": 1, "hit": false}, {"a": "one", "b": "dot", "hit": true}])");
  for (const Words& saved_on : {Words{}, Words{"--sequence"}}) {
    for (const int i : {0, 1, 2}) fs::remove(comet(i).string() + ".hitboxes.json");
    ASSERT_EQ(fit(scratch / "art", "hurt", saved_on).status, 0);
    const CliResult result = cli({"check", scene});
    EXPECT_THAT(result.out, HasSubstr("3 passed"));
    EXPECT_EQ(result.err, "");
  }
}

TEST_F(SavedHitboxes, RefittingOnePictureChangesItsFrameOfTheSequence) {
  fit(comet(0), "hurt", {"--sequence"});
  scratch.solid("art/comet2.png", 7, 2);
  EXPECT_THAT(fit(comet(2), "hurt").err, HasSubstr("comet0.png.hitboxes.json: already has a group"));
  for (const int named : {2, 0}) ASSERT_EQ(fit(comet(named), "hurt", {"--force"}).status, 0);
  EXPECT_EQ(widths(exported(comet(0), {"--sequence"})),
            (Widths{{"comet0", 2}, {"comet1", 3}, {"comet2", 7}}));
}

TEST_F(SavedHitboxes, RefittingASequenceChangesEachPicturesOwnFile) {
  fit(scratch / "art", "hurt");
  scratch.solid("art/comet2.png", 7, 2);
  ASSERT_EQ(fit(comet(0), "hurt", {"--sequence", "--force"}).status, 0);
  EXPECT_EQ(groups_beside(comet(2))["hurt"]["comet2"][0]["to"][0], 7);
  EXPECT_EQ(groups_beside(comet(0))["hurt"].size(), 1);
}

TEST_F(SavedHitboxes, TwoFilesThatDisagreeAreNamed) {
  fit(scratch / "art", "hurt");
  scratch.text("art/comet0.png.hitboxes.json",
               R"({"groups": {"hurt": {"comet1": [{"type": "rect", "from": [0, 0], "to": [9, 1]}]}}})");
  const CliResult result = exported(comet(0), {"--sequence"});
  EXPECT_EQ(widths(result), (Widths{{"comet1", 9}, {"comet2", 4}}));
  EXPECT_THAT(result.err, AllOf(HasSubstr("comet1.png.hitboxes.json"), HasSubstr("differ from those in")));
}

TEST_F(SavedHitboxes, ADamagedFileOfOneFrameFailsTheSequence) {
  fit(scratch / "art", "hurt");
  scratch.text("art/comet2.png.hitboxes.json", "{");
  const CliResult result = exported(comet(0), {"--sequence"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("comet2.png.hitboxes.json"));
}

TEST_F(SavedHitboxes, AnotherGridFailsNamingTheRightOne) {
  fit(strip, "hurt", {"--grid", "4x4"});
  for (const Words& reading : {Words{}, Words{"--grid", "6x4"}, Words{"--grid", "2x2"}}) {
    for (const CliResult& result : {exported(strip, reading), run({"inspect", strip}, reading)}) {
      EXPECT_EQ(result.status, 2);
      EXPECT_THAT(result.err, HasSubstr("--grid 4x4"));
    }
  }
  EXPECT_EQ(widths(exported(strip, {"--grid", "4x4"})), (Widths{{"0", 4}, {"1", 3}, {"2", 2}}));
}

TEST_F(SavedHitboxes, TheRightGridIsNamedInFull) {
  const TestPath sheet =
      scratch.png("spaced.png", image_of({"........", ".##..#..", ".##..#..", "........"}));
  fit(sheet, "hurt", {"--grid", "2x2", "--margin", "1", "--spacing", "2"});
  EXPECT_THAT(exported(sheet).err, HasSubstr("--grid 2x2 --margin 1 --spacing 2"));
}

TEST_F(SavedHitboxes, AShapeThatReachesPastItsCellIsNoSignOfAnotherGrid) {
  scratch.text("cut/strip.png.hitboxes.json",
               R"({"groups": {"hit": {"1": [{"type": "rect", "from": [3, 1], "to": [9, 2]}]}}})");
  EXPECT_EQ(widths(exported(strip, {"--grid", "4x4"})), (Widths{{"1", 6}}));
}

TEST_F(SavedHitboxes, ShapesOfTheWholePictureAreNotLeftOutOfAGrid) {
  fit(strip, "hurt");
  fit(strip, "hit", {"--grid", "4x4"});
  const CliResult result = exported(strip, {"--grid", "4x4"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("without --grid"));
  EXPECT_THAT(cli({"inspect", strip, "--grid", "4x4"}).err, HasSubstr("without --grid"));
  EXPECT_EQ(widths(exported(strip, {"--grid", "4x4", "--group", "hit"})).size(), 3);
}

TEST_F(SavedHitboxes, ACutImageIsNamedWhenItIsReadInASequence) {
  fit(comet(0), "hurt");
  fit(comet(2), "hit", {"--grid", "2x2"});
  const CliResult result = exported(comet(0), {"--sequence"});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(parts of "comet2.png")"));
}

TEST_F(SavedHitboxes, ForceKeepsTheFramesOfAnotherReading) {
  fit(strip, "hurt", {"--grid", "4x4"});
  ASSERT_EQ(fit(strip, "hurt", {"--force"}).status, 0);
  EXPECT_EQ(widths(exported(strip, {"--grid", "4x4"})).size(), 3);
  EXPECT_EQ(widths(exported(strip)), (Widths{{"strip", 12}}));
}

TEST_F(SavedHitboxes, HiddenLayersChangeNoShapes) {
  const TestPath hero = scratch.text("hero.ase", layered_hero());
  fit(hero, "hurt");
  EXPECT_EQ(widths(exported(hero)).begin()->second, 3);
  EXPECT_EQ(widths(exported(hero, {"--hide-layers", "shadow"})), widths(exported(hero)));
}

TEST_F(SavedHitboxes, AColourKeyChangesNoShapes) {
  fit(comet(2), "hurt", {"--sequence"});
  EXPECT_EQ(widths(exported(comet(0), {"--sequence", "--color-key", "corner"})), all_comets);
}

TEST_F(SavedHitboxes, AnAtlassImageReadAloneNamesTheAtlas) {
  fit(atlas_of_strip(), "hurt");
  const TestPath scene = scratch.scene(R"({"asset": "cut/strip.png", "collider": "hurt"})");
  for (const CliResult& result : {exported(strip), cli({"inspect", strip}), cli({"report", scene})}) {
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(R"(name "strip.xml" as the art)"));
  }
}

TEST_F(SavedHitboxes, AFolderDoesNotPassOverTheShapesOfAnAtlassImage) {
  fit(strip, "hurt");
  atlas_of_strip();
  const CliResult result = exported(scratch / "cut");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr(R"(name "strip.png" as the art)"));
  EXPECT_EQ(widths(exported(scratch / "cut", {strip})), (Widths{{"strip.png", 12}}));
}

TEST_F(SavedHitboxes, ThreeFitsAtOnceKeepAllTheirGroups) {
  constexpr int pictures = 60;
  for (int i = 0; i < pictures; ++i) scratch.solid("many/s" + std::to_string(i) + ".png", 2, 2);
  std::map<std::string, int> statuses{{"hit", -1}, {"hurt", -1}, {"push", -1}};
  std::vector<std::thread> threads;
  threads.reserve(statuses.size());
  for (auto& entry : statuses)
    threads.emplace_back([this, &entry] { entry.second = fit(scratch / "many", entry.first).status; });
  for (std::thread& thread : threads) thread.join();
  for (const auto& entry : statuses) EXPECT_EQ(entry.second, 0) << entry.first;
  for (int i = 0; i < pictures; ++i)
    EXPECT_EQ(groups_beside(scratch / ("many/s" + std::to_string(i) + ".png")).size(), 3) << i;
}

}  // namespace hitlens::app
