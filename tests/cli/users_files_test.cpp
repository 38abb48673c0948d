// An output replaces an earlier output, and nothing that the user made.
#include "common/audited_game.hpp"
#include "common/level_files.hpp"

namespace hitlens::app {
namespace {

class UsersFiles : public AuditedGame {
 protected:
  UsersFiles() { write_test_tileset(scratch); }

  /// Every command that has -o, up to the output's name.
  [[nodiscard]] std::vector<std::vector<std::string>> commands() const {
    return {{"report", scene, "--format", "text", "-o"},
            {"inspect", art, "--format", "text", "-o"},
            {"lint", art, "-o"},
            {"check", scene, "-o"},
            {"check", scene, "--junit"},
            {"shapes", art, "--to", "json", "-o"},
            {"audit", game, "-o"},
            {"audit", scratch / "m.tmx", "-o"},
            {"extract", game, "--tick", "0", "--last-tick", "0", "-o"}};
  }

  static CliResult run(std::vector<std::string> command, const std::vector<std::string>& more) {
    command.insert(command.end(), more.begin(), more.end());
    return cli(command);
  }

  const std::string checks =
      R"({"sprites": [{"name": "p", "asset": "box.png"}, {"name": "q", "asset": "box.png"}],
                                 "expect": [{"a": "p", "b": "q", "hit": true}]})";
  TestPath scene = scratch.text("scene.json", checks);
  TestPath art = scratch / "box.png";
  TestPath game = write({header(), start(sprite(1, "box", 0, 0), sprite(2, "wall", 2, 0), hit)});
};

TEST_F(UsersFiles, NoCommandReplacesOneWithoutForce) {
  const std::string map = read_file(write_test_map(scratch, {"1,1"}));
  const std::map<std::string, std::string> files{
      {"bug.json", checks},
      {"scene.backup", checks},
      {"edited.json", checks.substr(0, 30)},
      {"late.json", R"({"notes": ")" + std::string(20'000, 'x') + R"(", "Sprites": []})"},
      {"b.jsonl", read_file(game)},
      {"play.log", read_file(game)},
      {"cave.tmx", map},
      {"Far.ldtkl", ldtk_level("Far", "1,1,1,0,0,0")},
      {"other.png.hitboxes.json", R"({"groups": {}})"},
      {"hitlens.json", "{}"},
      {"accepted.json", R"({"format": "hitlens-lint-baseline", "version": 1, "warnings": []})"},
      {"mask.png", read_file(art)},
      {"tiles.tsx", read_file(scratch / "t.tsx")},
      {"door.tx", "<template><object/></template>"},
      {"player.tscn", "[gd_scene format=3 uid=\"uid://b\"]\n[node name=\"P\" type=\"StaticBody2D\"]\n"},
      {"walls.tscn", "[gd_scene format=2]\n[node name=\"Walls\" type=\"StaticBody2D\"]\n"},
      {"index.html", "<script src=game.js></script>"},
      {"package.json", R"({"name": "game"})"},
      {"README.md", "# My game\n"},
      {"cave.csv", "1,1,0\n"},
      {"Makefile", "all: game\n"},
      {"boom.wav", std::string("RIFF\0\0\0\0WAVE", 12)},
      {"game.py", "import pygame\n"}};
  for (const auto& [name, bytes] : files) {
    const TestPath file = scratch.text(name, bytes);
    for (const auto& command : commands()) {
      const CliResult result = run(command, {file});
      EXPECT_EQ(result.status, 2) << command[0] << " " << name;
      EXPECT_THAT(result.err, HasSubstr("--force")) << command[0] << " " << name;
      ASSERT_EQ(read_file(file), bytes) << command[0] << " " << name;
    }
  }
}

TEST_F(UsersFiles, ForceReplacesOne) {
  write_test_map(scratch, {"1,1"});
  for (const auto& command : commands()) {
    const TestPath file = scratch.text("bug.json", checks);
    EXPECT_EQ(run(command, {file, "--force"}).status, 0) << command[0];
    EXPECT_NE(read_file(file), checks) << command[0];
  }
}

TEST_F(UsersFiles, ForceNeverReplacesWhatTheCommandLineNames) {
  const std::string before = read_file(game);
  EXPECT_EQ(cli({"audit", game, "-o", game, "--force"}).status, 2);
  EXPECT_EQ(read_file(game), before);
}

TEST_F(UsersFiles, ExtractWritesNothingOverASceneWithoutForce) {
  const TestPath bug = scratch.text("bug.json", checks);
  EXPECT_EQ(cli({"extract", game, "--tick", "0", "-o", bug}).status, 2);
  EXPECT_EQ(read_file(bug), checks);
  EXPECT_FALSE(fs::exists(scratch / "bug_art"));
  EXPECT_EQ(cli({"extract", game, "--tick", "0", "-o", bug, "--force"}).status, 0);
}

TEST_F(UsersFiles, RenderKeepsArt) {
  EXPECT_EQ(cli({"render", scene, "-o", scratch / "wall.png"}).status, 2);
}

TEST_F(UsersFiles, RenderKeepsAPictureThatWasPaintedOn) {
  const TestPath picture = scratch / "out.png";
  ASSERT_EQ(cli({"render", scene, "-o", picture}).status, 0);
  scratch.png("out.png", decode_still_png(read_file(picture), picture));
  EXPECT_EQ(cli({"render", scene, "-o", picture}).status, 2);
}

TEST_F(UsersFiles, EveryOutputReplacesItsLastRun) {
  const TestPath map = write_test_map(scratch, {"1,1"});
  const std::map<std::string, std::vector<std::string>> runs{{"r.txt", {"report", scene}},
                                                             {"report", {"report", scene}},
                                                             {"frames", {"inspect", art}},
                                                             {"layers", {"inspect", map}},
                                                             {"lint", {"lint", art}},
                                                             {"checks", {"check", scene}},
                                                             {"level", {"audit", map}},
                                                             {"i.csv", {"inspect", art}},
                                                             {"o4.tscn", {"shapes", map, "--to", "godot4"}},
                                                             {"r.json", {"report", scene}},
                                                             {"r.csv", {"report", scene}},
                                                             {"r.md", {"report", scene}},
                                                             {"r.html", {"report", scene}},
                                                             {"r.png", {"render", scene}},
                                                             {"i.json", {"inspect", art}},
                                                             {"l.json", {"lint", art}},
                                                             {"a.json", {"audit", game}},
                                                             {"a.html", {"audit", game}},
                                                             {"a.jsonl", {"audit", game}},
                                                             {"m.json", {"audit", map}},
                                                             {"s.json", {"shapes", art}},
                                                             {"b.json", {"shapes", art, "--to", "box2d"}},
                                                             {"s.tsx", {"shapes", art}},
                                                             {"p.json", {"shapes", art, "--to", "matter"}},
                                                             {"s.tscn", {"shapes", art}},
                                                             {"s4.tscn", {"shapes", art, "--to", "godot4"}},
                                                             {"o.tmx", {"shapes", map}},
                                                             {"o.tscn", {"shapes", map}},
                                                             {"o.json", {"shapes", map}},
                                                             {"c.json", {"shapes", map, "--to", "box2d"}}};
  for (const auto& [name, command] : runs) {
    for (int time = 0; time < 2; ++time) {
      const CliResult result = run(command, {"-o", scratch / name});
      EXPECT_EQ(result.status, 0) << result.err;
    }
  }
  for (int time = 0; time < 2; ++time)
    EXPECT_EQ(cli({"check", scene, "--junit", scratch / "c.xml"}).status, 0);
}

TEST_F(UsersFiles, AnExportThatTiledHasSavedSinceIsTheUsers) {
  const TestPath tileset = scratch / "shapes.tsx";
  ASSERT_EQ(cli({"shapes", art, "-o", tileset}).status, 0);
  std::string text = read_file(tileset);
  scratch.text("shapes.tsx", text.insert(text.find(" name="), R"( tiledversion="1.8.2")"));
  EXPECT_EQ(cli({"shapes", art, "-o", tileset}).status, 2);
}

TEST_F(UsersFiles, TwoOutputsOfOneRunDoNotShareAFile) {
  EXPECT_EQ(cli({"check", scene, "-o", scratch / "out.txt", "--junit", scratch / "out.txt"}).status, 2);
}

}  // namespace
}  // namespace hitlens::app
