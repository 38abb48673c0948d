// What `check` writes, and what it must leave alone.
#include <sstream>

#include "common/fixtures.hpp"
#include "scene/scene_audit.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

class Update : public testing::Test {
 protected:
  Update() { scratch.png("s.png", image_of({"#..#"})); }
  TestPath scene_with(const std::string& note) {
    return scratch.scene(R"({"name": "a", "asset": "s.png"}, {"name": "b", "asset": "s.png"})",
                         R"("note": ")" + note + R"(", "expect": [{"a": "a", "b": "b", "hit": false}])");
  }
  /// Each reading of the scene asks once how its art is read, which is a way to act between the reading and
  /// the save.
  FileAudit update_while(const std::function<void()>& on_reading) {
    const auto settings = [&](const std::string&) {
      on_reading();
      return ArtSettings();
    };
    return audit_scene(scene_with(""), {.art = settings, .updates = true}).audit;
  }
  TestPath frames_scene(const std::string& version, const std::string& conditions) {
    const std::string sprite = R"("asset": "s.png", "grid": {"w": 2, "h": 1}})";
    return scratch.scene(R"({"name": "a", )" + sprite + R"(, {"name": "b", )" + sprite,
                         version + R"("expect": [{"a": "a", "b": "b", )" + conditions + "}]");
  }
  Scratch scratch;
};

TEST_F(Update, AnEditDuringTheRunIsUpdatedToo) {
  bool edited = false;
  EXPECT_TRUE(update_while([&] {
                if (!std::exchange(edited, true)) scene_with("edited");
              }).passed());
  const Json saved = json_file(scratch / "scene.json");
  EXPECT_EQ(saved["note"], "edited");
  EXPECT_EQ(saved["expect"][0]["hit"], true);
}

TEST_F(Update, ASceneThatKeepsChangingIsLeftAlone) {
  std::string note;
  EXPECT_THAT(texts_of(update_while([&] { scene_with(note += "x"); }).errors),
              testing::ElementsAre(HasSubstr("keeps changing")));
  EXPECT_EQ(json_file(scratch / "scene.json")["note"], note);
}

TEST_F(Update, AChangeAtTheLastMomentStopsTheWrite) {
  const TestPath file = scratch.text("a.json", "one");
  const FileStamp read = stamp_of(file);
  scratch.text("a.json", "theirs");
  EXPECT_FALSE(write_text_if_unchanged(file, read, "mine"));
  EXPECT_EQ(read_file(file), "theirs");
  EXPECT_TRUE(write_text_if_unchanged(file, stamp_of(file), "mine"));
  EXPECT_EQ(read_file(file), "mine");
}

TEST_F(Update, WhatDidNotFailStaysAsWritten) {
  const std::string art = scratch / "s.png";
  const TestPath scene = scratch.scene(
      R"({"name": "a", "asset": ")" + art + R"("}, {"name": "b", "asset": "s.png"})",
      R"("id": 12345678901234567890123, "expect": [{"a": "a", "b": "b", "HIT": false, "Overlap_Pixels": "2"}])");
  EXPECT_EQ(cli({"check", scene, "--update"}).status, 0);
  EXPECT_THAT(read_file(scene), AllOf(HasSubstr('"' + art + '"'), HasSubstr(R"("asset": "s.png")"),
                                      HasSubstr("12345678901234567890123"),
                                      HasSubstr(R"("HIT": true, "Overlap_Pixels": "2")")));
}

TEST_F(Update, APictureReplacesOnlyAnEarlierOne) {
  const TestPath own = scratch.solid("out/001-scene-a-b.png", 1, 1);
  const std::string before = read_file(own);
  for (int run = 0; run < 2; ++run)
    EXPECT_THAT(cli({"check", scene_with(""), "--images", scratch / "out"}).out,
                HasSubstr("001-scene-a-b-2.png"));
  EXPECT_EQ(read_file(own), before);
}

TEST_F(Update, ACheckMayNameItsFrames) {
  EXPECT_EQ(cli({"check", frames_scene("", R"("frame_b": 1, "hit": false)")}).status, 0);
  EXPECT_THAT(cli({"check", frames_scene("", R"("frame_a": 1, "frames": "all", "hit": false)")}).out,
              HasSubstr("actual true (frames 1 and 1)"));
  EXPECT_THAT(cli({"check", frames_scene("", R"("frame_a": 2, "hit": false)")}).err,
              AllOf(HasSubstr("expect[0]"), HasSubstr("has no frame 2")));
}

}  // namespace hitlens::app
