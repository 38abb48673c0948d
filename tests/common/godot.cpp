#include "common/godot.hpp"

#include "common/pythons.hpp"

namespace hitlens::app {

fs::path godot4_program() { return test_tools_folder() + "/godot-4/godot"; }

std::vector<std::string> godot_command(int version, const Scratch& scratch, GodotView view) {
  std::vector<std::string> command{"env"};
  for (const char* variable : {"HOME=", "XDG_CACHE_HOME=", "XDG_CONFIG_HOME=", "XDG_DATA_HOME="})
    command.push_back(variable + (scratch / ".home").string());
  fs::create_directories(scratch / ".home");
  if (view == GodotView::window) {
    command.insert(command.end(), {source_folder() / "scripts/with-display",
                                   version == 3 ? "godot3-runner" : godot4_program(), "--audio-driver",
                                   "Dummy", version == 3 ? "--video-driver" : "--rendering-driver",
                                   version == 3 ? "GLES2" : "opengl3"});
  } else if (version == 3) {
    command.emplace_back("godot3-server");
  } else {
    command.insert(command.end(), {godot4_program(), "--headless"});
  }
  command.insert(command.end(), {"--path", scratch / "", "--fixed-fps", "60"});
  return command;
}

Json godot_result(int version, Scratch& scratch, const std::string& script) {
  scratch.text("project.godot", fmt::format("config_version={}\n", version + 1));
  scratch.text("judge.gd", script);
  std::vector<std::string> command = godot_command(version, scratch);
  command.insert(command.begin(), {"timeout", "120"});  // A script that fails never quits.
  command.insert(command.end(), {"-s", "judge.gd"});
  const CliResult run = run_program(command);
  EXPECT_THAT(run.err, Not(HasSubstr(version == 3 ? "SCRIPT ERROR" : "ERROR")));
  return printed_result(run);
}

Json printed_result(const CliResult& run) {
  constexpr std::string_view mark = "RESULT ";
  const std::size_t at = run.out.find(mark);
  if (at == std::string::npos) throw Error("Godot printed no result: " + run.err);
  const std::size_t start = at + mark.size();
  return Json::parse(run.out.substr(start, run.out.find('\n', start) - start));
}

}  // namespace hitlens::app
