// The files in each release's folder are as that release saved them. They never change.
#include "common/fixtures.hpp"
#include "scene/scene_file.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

TEST(Compatibility, VersionOneOpensWholeAndGivesItsResults) {
  const TestPath folder = fs::canonical(source_folder() / "tests/compatibility/1.0/files");
  const CliResult checked = cli({"check", folder / "scene-v1.json"});
  EXPECT_EQ(checked.out, "3 checks in 1 scene: 3 passed, 0 failed, 0 errors\n");
  EXPECT_EQ(checked.err, "");

  ParseContext context{folder / "scene-v1.json"};
  Scene scene = read_scene(context);
  EXPECT_THAT(load_hitboxes(scene), testing::IsEmpty());
  const auto unordered = [](const std::string& text) { return nlohmann::json::parse(text); };
  EXPECT_EQ(unordered(scene_text(scene, context.file)), unordered(read_file(context.file)));
  EXPECT_EQ(unordered(hitbox_text(*scene.rules.hitboxes.at(folder / "art.png"))),
            unordered(read_file(folder / "art.png.hitboxes.json")));
}

TEST(Compatibility, VersionTwoOpensWholeAndGivesItsResults) {
  ParseContext context{fs::canonical(source_folder() / "tests/compatibility/1.1/files/scene-v2.json")};
  const CliResult checked = cli({"check", context.file.string()});
  EXPECT_EQ(checked.out, "3 checks in 1 scene: 3 passed, 0 failed, 0 errors\n");
  EXPECT_EQ(checked.err, "");
  EXPECT_EQ(nlohmann::json::parse(scene_text(read_scene(context), context.file)),
            nlohmann::json::parse(read_file(context.file)));
}

TEST(Compatibility, ABaselineOfVersionOneStillAcceptsItsWarnings) {
  const TestPath folder = source_folder() / "tests/compatibility/1.1/files";
  EXPECT_EQ(cli({"lint", folder / "stray.png"}).status, 1);
  EXPECT_EQ(cli({"lint", folder / "stray.png", "--baseline", folder / "baseline.json"}).status, 0);
}

}  // namespace hitlens::app
