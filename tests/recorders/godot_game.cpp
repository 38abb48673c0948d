#include "recorders/godot_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace hitlens::app {

void write_godot_project(Scratch& scratch, int version, const std::string& script) {
  const auto options = fs::copy_options::recursive | fs::copy_options::overwrite_existing;
  fs::copy(source_folder() / "recorders/godot/addons", scratch / "addons", options);
  if (version == 3) fs::copy(source_folder() / "recorders/godot/godot3", scratch / "addons/hitlens", options);
  scratch.text("kit.gd", read_file(source_folder() / "tests/recorders/godot/kit.gd"));
  scratch.text("game.gd", script);
  scratch.text("game.tscn", R"([gd_scene format=2]
[ext_resource path="res://game.gd" type="Script" id=1]
[node name="Game" type="Node2D"]
script = ExtResource( 1 )
)");
  scratch.text("project.godot", fmt::format(R"(config_version={0}
[application]
run/main_scene="res://game.tscn"
[display]
window/size/{1}width=160
window/size/{1}height=120
[logging]
file_logging/enable_file_logging=false
file_logging/enable_file_logging.pc=false
[rendering]
textures/canvas_textures/default_texture_filter=0
)",
                                            version + 1, version == 3 ? "" : "viewport_"));
}

void write_godot_game(Scratch& scratch, int version, const std::string& script) {
  write_godot_project(scratch, version, script);
  scratch.text("project.godot", read_file(scratch / "project.godot") +
                                    "[autoload]\nHitlens=\"*res://addons/hitlens/hitlens.gd\"\n");
}

ScriptedGame::Command GodotGame::game(const std::string& script, GodotView display) {
  write_godot_game(scratch, GetParam(), "extends \"res://kit.gd\"\n" + script);
  return godot_command(GetParam(), scratch, display);
}

CliResult GodotGame::play(const std::string& script, GodotView display) {
  Command command = game(script, display);
  command.insert(command.begin(), {"timeout", "60"});  // A game whose script fails never quits.
  CliResult result = run_recorded(file, command);
  EXPECT_THAT(result.out, HasSubstr("game over"));
  EXPECT_THAT(result.err, Not(HasSubstr(GetParam() == 3 ? "SCRIPT ERROR" : "ERROR")));
  return result;
}

std::vector<std::string> GodotGame::findings() {
  std::map<GameId, std::string> layers;
  for (const Tick& tick : WholeReading(file).ticks)
    for (const RecordedSprite& sprite : tick.sprites) layers[sprite.id] = sprite.properties->layer;
  const Json report = audit_report(file);
  std::vector<std::string> found;
  for (const Json& finding : report.at("findings")) {
    found.push_back(finding.at("rule").get<std::string>());
    if (finding.value("a", Json()).is_number())
      found.back() +=
          fmt::format(" {} {}", layers[finding["a"].get<GameId>()], layers[finding["b"].get<GameId>()]);
  }
  std::ranges::sort(found);
  return found;
}

std::vector<std::string> GodotGame::claims() {
  std::set<std::string> found;
  for (const Tick& tick : WholeReading(file).ticks) {
    for (const GameClaim& claim : tick.claims) {
      const auto [a, b] = std::minmax(claim.a.properties->layer, claim.b.properties->layer);
      found.insert(fmt::format("{} by {}: {}, {}", claim.hit ? "hit" : "miss", claim.by, a, b));
    }
  }
  return {found.begin(), found.end()};
}

INSTANTIATE_TEST_SUITE_P(Godot, GodotGame, testing::Values(3, 4), testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(Godot, Godot4Game, testing::Values(4), testing::PrintToStringParamName());

}  // namespace hitlens::app
