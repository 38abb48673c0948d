// Walking a whole project.
#include <fmt/core.h>

#include "art/art_walk.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

/// A project's files, and what a walk makes of them.
class ProjectWalk : public testing::Test {
 protected:
  void file(const std::string& name, const std::string& content) {
    fs::create_directories((scratch_ / name).parent_path());
    scratch_.text(name, content);
  }
  void images(const std::vector<std::string>& names) {
    for (const std::string& name : names) file(name, encode_png(Image(2, 2, rgb(0))));
  }
  void meta(const std::string& image, int type = 8) {
    file(image + ".meta",
         fmt::format("fileFormatVersion: 2\nTextureImporter:\n  spriteMode: 1\n  textureType: {}\n", type));
  }
  void sprite(const std::string& name, const std::string& frames, int right = 1) {
    file(name,
         fmt::format(R"({{"resourceType": "GMSprite", "width": 2, "height": 2, "bbox_left": 0, "bbox_top": 0,
      "bbox_right": {}, "bbox_bottom": 1, "frames": [{}], "sequence": {{}}}})",
                     right, frames));
  }
  std::vector<std::string> walked(const WalkOptions& options = {}, std::vector<std::string> paths = {""}) {
    for (std::string& path : paths) path = (scratch_ / path).string();
    const ArtWalk walk(paths, {}, options);
    std::vector<std::string> names;
    walk.for_each([&](const TestPath& found) { names.push_back(relative_name(found, scratch_ / "")); },
                  [](const Diagnostic& error) { ADD_FAILURE() << error.text(); });
    EXPECT_EQ(walk.size(), names.size());
    return names;
  }

  static constexpr const char* atlas = R"({"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
    "meta": {"image": "sheet.png"}})";
  Scratch scratch_;
};

TEST_F(ProjectWalk, CachesAreSkippedOnlyWhereAnEnginePutsThem) {
  images({"u/Assets/Library/a.png", "u/Library/b.png", "u/Temp/b.png", "u/obj/b.png", "u/Logs/b.png",
          "Library/c.png", "g/.godot/b.png", "g/.import/b.png", "node_modules/x/b.png", "layers/d.png",
          "s/a.png", "s/layers/a/b.png"});
  images({"m/fonts/f/f.png", "m/tilesets/t/output_tileset.png", "m/sprites/deleted/layers/a/b.png"});
  for (const char* name : {"m/game.yyp", "m/fonts/f/f.yy", "m/tilesets/t/t.yy"}) file(name, "{}");
  file("u/ProjectSettings/ProjectVersion.txt", "");
  sprite("s/s.yy", R"({"name": "a"})");
  EXPECT_THAT(walked(),
              testing::ElementsAre("Library/c.png", "layers/d.png", "s/s.yy", "u/Assets/Library/a.png"));
  EXPECT_THAT(walked({}, {"u/Library"}), testing::ElementsAre("u/Library/b.png"));
}

TEST_F(ProjectWalk, OneFileIsVisitedForEachSprite) {
  images({"hero.png", "normal.png", "sheet.png"});
  for (const char* image : {"hero.png", "sheet.png", "gone.png", "art.psd"}) meta(image);
  meta("normal.png", 1);
  file("art.psd", "8BPS and so on");
  file("sheet.json", atlas);
  file("code.cs.meta", "fileFormatVersion: 2\nMonoImporter:\n  icon: {}\n");
  file("object.yy", R"({"resourceType": "GMObject",})");
  file("grammar.yy", "%{\n%}\n");
  sprite("empty.yy", "");
  file("torn.yy", R"({"bbox_left": )");
  EXPECT_THAT(walked(), testing::ElementsAre("hero.png.meta", "normal.png", "sheet.json", "torn.yy"));
  EXPECT_THAT(walked({}, {"hero.png"}), testing::ElementsAre("hero.png"));
}

TEST_F(ProjectWalk, AMetaDoesNotHideTheHitboxesOfItsImage) {
  images({"hero.png"});
  meta("hero.png");
  file("hero.png.hitboxes.json", R"({"groups": {}})");
  EXPECT_THAT(walked(), testing::ElementsAre("hero.png"));
  file("hero.png.meta.hitboxes.json", R"({"groups": {}})");
  EXPECT_THAT(walked(), testing::ElementsAre("hero.png.meta"));
}

TEST_F(ProjectWalk, AnExcludedAtlasTakesItsImageAlong) {
  images({"hero.png", "sheet.png"});
  file("sheet.json", atlas);
  EXPECT_THAT(walked({.excluded = [](const TestPath& path) { return path.extension() == ".json"; }}),
              testing::ElementsAre("hero.png"));
}

TEST_F(ProjectWalk, AFileThatRepeatsAnotherIsLeftOut) {
  images({"a.png", "b.png"});
  sprite("1.yy", R"({"name": "a"})");
  sprite("2_same.yy", R"({"name": "a"})");
  sprite("3_other_mask.yy", R"({"name": "a"})", 0);
  sprite("4_other_image.yy", R"({"name": "a"}, {"name": "b"})");
  EXPECT_THAT(walked(), testing::ElementsAre("1.yy", "3_other_mask.yy", "4_other_image.yy"));
  EXPECT_THAT(walked({.pixels_only = true}), testing::ElementsAre("1.yy", "4_other_image.yy"));
}

TEST_F(ProjectWalk, ASequenceIsOneAssetWhenAsked) {
  images({"walk_9.png", "walk_10.png", "run_1.png"});
  for (const char* image : {"walk_9.png", "walk_10.png", "run_1.png"}) meta(image);
  EXPECT_EQ(walked().size(), 3U);
  EXPECT_THAT(walked({.sequences = true}), testing::ElementsAre("run_1.png.meta", "walk_9.png"));
  EXPECT_THAT(walked({.sequences = true}, {"walk_10.png", "walk_9.png"}),
              testing::ElementsAre("walk_10.png"));
  EXPECT_THAT(
      error_of([&] { ArtWalk({scratch_ / "walk_9.png"}, scratch_ / "walk_10.png", {.sequences = true}); }),
      HasSubstr("is one of the inputs"));
}

TEST_F(ProjectWalk, ExcludedPathsAreLeftOut) {
  images({"a.png", "old.png", "old/b.png"});
  meta("old.png");
  const WalkOptions options{
      .excluded =
          [](const TestPath& path) { return path.filename() == "old" || path.filename() == "old.png"; },
      .may_be_empty = true};
  EXPECT_THAT(walked(options), testing::ElementsAre("a.png"));
  EXPECT_THAT(walked(options, {"old.png"}), testing::IsEmpty());
}

TEST_F(ProjectWalk, Utf16WithoutAMarkIsReported) {
  images({"sheet.png"});
  const std::pair<const char*, std::string> atlases[] = {
      {"a.json", atlas},
      {"a.xml", R"(<TextureAtlas imagePath="sheet.png"></TextureAtlas>)"},
      {"a.txt", "sheet.png\nsize: 2,2\nf\nbounds: 0,0,1,1\n"}};
  for (const bool high_first : {false, true}) {
    for (const auto& [name, text] : atlases) {
      std::string bytes(2 * text.size(), '\0');
      for (std::size_t i = 0; i < text.size(); ++i) bytes[2 * i + (high_first ? 1 : 0)] = text[i];
      file(name, bytes);
      const CliResult result = cli({"lint", scratch_ / ""});
      EXPECT_EQ(result.status, 2) << name;
      EXPECT_THAT(result.err, AllOf(HasSubstr(name), HasSubstr("save the file as UTF-8")));
      fs::remove(scratch_ / name);
    }
  }
}

}  // namespace
}  // namespace hitlens::app
