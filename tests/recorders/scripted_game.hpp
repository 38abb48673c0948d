// The fixture that the tests of the JavaScript and Godot recorders share.
#pragma once

#include <algorithm>
#include <set>

#include "recorders/recorded_game.hpp"

namespace hitlens::app {

class ScriptedGame : public testing::Test {
 protected:
  using Command = std::vector<std::string>;
  /// The games draw their posed sprites within a square of this size.
  static constexpr int view = 160;

  std::vector<std::string> rules() {
    std::vector<std::string> found = audited_findings(file);
    for (std::string& finding : found) finding.resize(finding.find(' '));
    return found;
  }

  std::set<std::string> tests_that_hit() {
    std::set<std::string> places;
    for (const Json& line : recorded_lines(file))
      for (const Json& hit : line.value("hits", Json::array())) places.insert(hit["by"].get<std::string>());
    return places;
  }

  /// Compares the pixels that hitlens gives the first tick's sprites in the view with the engine's.
  void expect_placed_as(const std::string& drawn) {
    std::vector<std::string> rows;
    for (std::size_t start = 0; start < drawn.size(); start += view)
      rows.push_back(drawn.substr(start, view));
    scratch.png("drawn.png", image_of(rows));
    ASSERT_EQ(cli({"extract", file, "--tick", "0", "-o", scratch / "tick.json"}).status, 0);
    Json scene = json_file(scratch / "tick.json");
    scene.erase("tests");
    scene["sprites"].push_back({{"name", "drawn"}, {"asset", "drawn.png"}});
    const Json report = cli({"report", scratch.text("both.json", scene.dump()), "--format", "json"}).json();
    double shared = 0;
    for (const Json& pair : report["pairs"])
      if (pair["b"] == "drawn") shared += pair["overlap_pixels"].get<double>();
    const auto solid = static_cast<double>(std::ranges::count(drawn, '#'));
    EXPECT_GT(solid, 300);
    // A shift by one pixel loses a tenth.
    EXPECT_GT(shared, 0.97 * solid);
  }

  void expect_outlives_a_full_disk(const Command& game) {
    // The limit is on the size of files, in blocks of 512 bytes, so the game's output goes through a pipe.
    Command command{"sh", "-c", R"((trap '' XFSZ; ulimit -f 4; exec "$@") 2>&1 | cat)", "sh"};
    command.insert(command.end(), game.begin(), game.end());
    const std::string out = run_recorded(file, command).out;
    EXPECT_THAT(out, HasSubstr("game over"));
    EXPECT_THAT(out, HasSubstr("has stopped"));
    EXPECT_EQ(out.find("hitlens: "), out.rfind("hitlens: "));
  }

  void expect_whole_ticks_when_killed(const Command& game) {
    Process process(recording_to(file, game));
    ASSERT_TRUE(eventually([&] { return fs::exists(file) && fs::file_size(file) > 20000; }));
    process.kill();
    int next = 0;
    for (const Json& line : recorded_lines(file)) {
      if (!line.contains("tick")) continue;
      EXPECT_EQ(line["tick"], next++);
    }
    EXPECT_GT(next, 10);
  }

  void expect_runs_added_and_path_replaced(const Command& game) {
    scratch.text("game.jsonl", "old\n");
    EXPECT_THAT(run_recorded(file, game).err,
                testing::Not(testing::AnyOf(HasSubstr("hitlens: "), HasSubstr("SCRIPT ERROR"))));
    EXPECT_THAT(notes_by_run(file), testing::ElementsAre("first", "second"));
    EXPECT_THAT(notes_by_run(scratch / "own.jsonl"), testing::ElementsAre("own"));
    EXPECT_THAT(rules(), testing::IsEmpty());
  }

  Scratch scratch;
  const fs::path games = source_folder() / "tests/recorders";
  const fs::path file = scratch / "game.jsonl";
};

}  // namespace hitlens::app
