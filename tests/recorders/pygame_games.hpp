// Runs the games in pygame/ under the recorder, on each pygame that there is.
#pragma once

#include <fmt/core.h>

#include "common/pythons.hpp"
#include "recorders/recorded_game.hpp"

namespace hitlens::app {

/// The parameter names a Python.
class PygameGames : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    if (!fs::exists(python())) GTEST_SKIP() << python() << " is absent; scripts/test installs it";
  }

  static std::string python() {
    if (GetParam() == "old") return python_with_old_pygame;
    if (GetParam() == "new") return python_with_new_pygame();
    return GetParam() == "ce" ? python_with_pygame_ce() : newest_python_with_pygame();
  }

  /// `words` starts with a script's name. `launcher` comes before the Python.
  static std::vector<std::string> game(std::vector<std::string> words,
                                       const std::vector<std::string>& launcher) {
    std::vector<std::string> command{"env",
                                     "-u",
                                     "HITLENS_RECORD",
                                     "SDL_VIDEODRIVER=dummy",
                                     "SDL_AUDIODRIVER=dummy",
                                     "PYGAME_HIDE_SUPPORT_PROMPT=1",
                                     "PYTHONDONTWRITEBYTECODE=1",
                                     "PYTHONWARNINGS=ignore"};
    command.insert(command.end(), launcher.begin(), launcher.end());
    command.push_back(python());
    words[0] = (source_folder() / "tests/recorders/pygame" / words[0]).string();
    command.insert(command.end(), words.begin(), words.end());
    return command;
  }
  static std::vector<std::string> recorder_for(const fs::path& path, const std::string& own_test = "") {
    if (own_test.empty()) return {program_path(), "record", "-o", path.string(), "--"};
    return {program_path(), "record", "-o", path.string(), "--test", own_test, "--"};
  }
  static std::string python_path() { return "PYTHONPATH=" + (source_folder() / "recorders/python").string(); }

  CliResult record(const std::vector<std::string>& words, const std::string& own_test = "") const {
    CliResult result = run_program(game(words, recorder_for(file, own_test)));
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_THAT(result.err, Not(HasSubstr("hitlens:")));
    return result;
  }
  [[nodiscard]] std::vector<Json> lines_with(const std::string& key) const {
    std::vector<Json> lines = recorded_lines(file);
    std::erase_if(lines, [&](const Json& line) { return !line.contains(key); });
    return lines;
  }
  /// Each finding as "TICK RULE".
  [[nodiscard]] std::vector<std::string> findings() const {
    const Json report = audit_report(file);
    std::vector<std::string> found;
    for (const Json& finding : report.at("findings"))
      found.push_back(fmt::format("{} {}", finding.at("tick").dump(), finding.at("rule").get<std::string>()));
    return found;
  }

  Scratch scratch;
  fs::path file = scratch / "game.jsonl";
};

/// No registry has pygame-ce, so it is tested only where a Python with it is named.
inline std::vector<std::string> pygame_names() {
  if (python_with_pygame_ce().empty()) return {"old", "new", "newest"};
  return {"old", "new", "newest", "ce"};
}

}  // namespace hitlens::app
