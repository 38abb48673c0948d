// What is meant to be passed on names none of this machine's folders, and steers no terminal.
#include "common/audited_game.hpp"
#include "common/level_files.hpp"
#include "common/process.hpp"
#include "io/shared_paths.hpp"

namespace hitlens::app {
namespace {

class Sharing : public AuditedGame {
 protected:
  /// The name that only the scratch folder has.
  [[nodiscard]] std::string private_name() const { return (scratch / "x").parent_path().filename().string(); }
};

TEST_F(Sharing, NoSavedReportNamesAFolderAboveItsInput) {
  write_test_tileset(scratch);
  write_test_map(scratch, {"1,1"}, R"(<tileset firstgid="90" source="gone.tsx"/>
      <imagelayer name="sky"><image source="gone.png"/></imagelayer>)");
  scratch.text("glow.png", "not a picture");
  fs::remove(scratch / "blank.png");
  const std::string by = std::string(scratch / "src/game.c") + ":12";
  const TestPath game = write({header(),
                               start(sprite(1, "box", 0, 0), sprite(2, "wall", 9, 0),
                                     R"("hits": [{"a": 1, "b": 2, "by": ")" + by + R"("}])"),
                               tick(1, R"("hits": [{"a": {"id": 1, "art": "glow"}, "b": 2}])")});
  scratch.png("art/speck.png", image_of({"###.....1", "###......", "###......"}));
  scratch.text("art/speck.png.hitboxes.json", "{");
  scratch.text("art/bad.png", "not a picture");
  const TestPath scene = scratch.scene(
      R"({"name": "p", "asset": "art/speck.png"}, {"name": "q", "asset": "box.png"})",
      R"("expect": [{"a": "p", "b": "q", "hit": false}, {"a": "p", "b": "q", "collider_a": "hit", "hit": true}], "version": 2)");
  const std::map<std::string, std::vector<std::string>> runs{
      {"a.txt", {"audit", game, "-o"}},
      {"a.json", {"audit", game, "-o"}},
      {"a.html", {"audit", game, "-o"}},
      {"range.jsonl", {"extract", game, "--tick", "0", "--last-tick", "1", "-o"}},
      {"m.txt", {"audit", scratch / "m.tmx", "-o"}},
      {"m.json", {"audit", scratch / "m.tmx", "-o"}},
      {"m.html", {"audit", scratch / "m.tmx", "-o"}},
      {"l.txt", {"lint", scratch / "art", "--notes", "-o"}},
      {"l.json", {"lint", scratch / "art", "-o"}},
      {"baseline.json", {"lint", scratch / "art", "--update-baseline", "--baseline"}},
      {"i.txt", {"inspect", scratch / "art", "-o"}},
      {"i.json", {"inspect", scratch / "art", scratch / "m.tmx", "-o"}},
      {"i.csv", {"inspect", scratch / "art", "-o"}},
      {"i.html", {"inspect", scratch / "art", "-o"}},
      {"c.txt", {"check", scene, "--images", scratch / "failures", "-o"}},
      {"c.xml", {"check", scene, scratch / "gone.json", "--junit"}}};
  for (auto [name, command] : runs) {
    command.push_back(scratch / name);
    static_cast<void>(cli(command));
    EXPECT_THAT(read_file(scratch / name), Not(HasSubstr(private_name()))) << name;
  }
  EXPECT_EQ(json_file(scratch / "a.json")["tests"][0]["by"], "src/game.c:12");
  EXPECT_EQ(json_file(scratch / "i.json")["assets"][0]["path"], "art/speck.png");
  EXPECT_THAT(read_file(scratch / "a.html"), HasSubstr("there is no file blank.png"));
}

TEST_F(Sharing, WhatIsPrintedNamesFilesAsTheyWereTyped) {
  fs::remove(scratch / "blank.png");
  const TestPath game = write({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), hit)});
  EXPECT_EQ(cli({"audit", game, "--format", "json"}).json()["path"], std::string(game));
  EXPECT_THAT(cli({"audit", game, "--format", "html"}).out, Not(HasSubstr(private_name())));
  const CliResult relative = run_hitlens_in(scratch / "", {"audit", "game.jsonl", "--format", "json"});
  EXPECT_EQ(relative.json()["input_warnings"].at(0), "game.jsonl: line 5: asset: there is no file blank.png");
}

TEST_F(Sharing, PathsStartFromTheInputsFolder) {
  const SharedPaths paths({scratch / "game/play.jsonl"});
  EXPECT_EQ(paths(scratch / "game/art/a.png"), "art/a.png");
  EXPECT_EQ(paths("see " + std::string(scratch / "common/a b.png") + ": bad"), "see ../common/a b.png: bad");
  EXPECT_EQ(paths("no file /Users/Some One/a.png"), "no file a.png");
  EXPECT_EQ(paths(R"(no file "Q:\art\a.png" here)"), R"(no file "a.png" here)");
  EXPECT_EQ(paths(R"(the layer "/arm", 1/2, a / b)"), R"(the layer "/arm", 1/2, a / b)");
}

TEST_F(Sharing, NoOutputHoldsAControlCharacter) {
  const std::string name = R"("name": "\u001b[31mred\u001b]0;title\u0007\u009b\u007f\rx")";
  const TestPath game = write({header(), start(sprite(1, "box", 0, 0, name), sprite(2, "wall", 2, 0), miss)});
  const auto expect_only_text = [](const std::vector<std::string>& command) {
    const CliResult result = cli(command);
    const std::string printed = result.out + result.err;
    EXPECT_THAT(printed, HasSubstr("red")) << command.back();
    EXPECT_EQ(printed.find_first_of("\x1b\x07\x7f\r"), std::string::npos) << command.back();
    EXPECT_THAT(printed, Not(HasSubstr("\xc2\x9b"))) << command.back();
  };
  for (const char* format : {"text", "json", "csv", "md", "html"})
    expect_only_text({"report", game, "--tick", "0", "--format", format});
  for (const char* format : {"text", "html"}) expect_only_text({"audit", game, "--format", format});
  const TestPath atlas =
      scratch.text("atlas.json", R"({"meta": {"image": "box.png"}, "frames": [{"filename")" + name.substr(6) +
                                     R"(, "frame": {"x": 0, "y": 0, "w": 4, "h": 4}},
      {"filename": "plain", "frame": {"x": 0, "y": 0, "w": 2, "h": 2}}]})");
  for (const char* format : {"text", "json", "csv", "html"})
    expect_only_text({"inspect", atlas, "--format", format});
  for (const char* format : {"json", "box2d", "matter", "godot", "tiled"})
    expect_only_text({"shapes", atlas, "--to", format});
  expect_only_text({"audit", game, "--format", "\x1b[31mred"});
  const Json report = cli({"report", game, "--tick", "0", "--format", "json"}).json();
  EXPECT_THAT(report["sprites"][0]["name"].get<std::string>(), HasSubstr("\x07\xc2\x9b\x7f"))
      << "JSON loses nothing";
}

}  // namespace
}  // namespace hitlens::app
