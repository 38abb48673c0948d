// The files in each release's folder are as that release saved them. They never change.
#include "common/fixtures.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

namespace {

TestPath released_file(const std::string& path) {
  return fs::canonical(source_folder() / "tests/compatibility" / path);
}

nlohmann::json in_any_order(const std::string& text) { return nlohmann::json::parse(text); }

}  // namespace

TEST(Compatibility, EveryCheckOfAReleasedScenePasses) {
  for (const char* scene : {"1.0/files/scene-v1.json", "1.1/files/scene-v2.json"}) {
    const CliResult checked = cli({"check", released_file(scene), "--format", "junit"});
    EXPECT_EQ(checked.status, 0) << scene;
    EXPECT_THAT(checked.out, HasSubstr(R"(tests="3" failures="0" errors="0")"));
    EXPECT_EQ(checked.err, "");
  }
}

TEST(Compatibility, AReleasedSceneIsSavedWholeInTheNewestVersion) {
  for (const char* scene : {"1.0/files/scene-v1.json", "1.1/files/scene-v2.json"}) {
    ParseContext context{released_file(scene)};
    nlohmann::json expected = in_any_order(read_file(context.file));
    expected["version"] = 2;
    EXPECT_EQ(in_any_order(scene_text(read_scene(context), context.file)), expected);
  }
}

TEST(Compatibility, AReleasedHitboxFileIsSavedWhole) {
  const TestPath folder = released_file("1.0/files");
  ParseContext context{folder / "scene-v1.json"};
  Scene scene = read_scene(context);
  EXPECT_THAT(load_hitboxes(scene), testing::IsEmpty());
  EXPECT_EQ(in_any_order(hitbox_text(*scene.rules.hitboxes.at(folder / "art.png"))),
            in_any_order(read_file(folder / "art.png.hitboxes.json")));
}

TEST(Compatibility, ALintBaselineOfRelease11StillAcceptsItsWarnings) {
  const TestPath art = released_file("1.1/files/stray.png");
  const TestPath baseline = released_file("1.1/files/baseline.json");
  EXPECT_EQ(cli({"lint", art}).status, 1);
  EXPECT_EQ(cli({"lint", art, "--baseline", baseline}).status, 0);
  EXPECT_EQ(cli({"audit", art, "--baseline", baseline}).status, 0);
}

TEST(Compatibility, ALintBaselineOfRelease11StillAcceptsWarningsAboutFrames) {
  std::vector<std::string> lint{
      "lint", released_file("1.0/files/orb.png"), "--grid", "20x4", "--threshold", "255", "--format", "json"};
  EXPECT_EQ(cli(lint).status, 1);
  const TestPath baseline = released_file("1.1/orb-baseline.json");
  lint.insert(lint.end(), {"--baseline", baseline});
  const CliResult result = cli(lint);
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.json()["accepted"], json_file(baseline)["warnings"].size());
  EXPECT_EQ(result.json()["mended"], Json::array());
}

}  // namespace hitlens::app
