// The Godot recorder's calls, its file and its add-on, in the real engine.
#include <fmt/core.h>

#include "recorders/godot_game.hpp"

namespace hitlens::app {
namespace {

constexpr const char* godot_game_with_a_hit = R"gd(
func build():
  speeds[block("Area2D", "Coin", Vector2(0, 0))] = Vector2(0.01, 0)
  block("StaticBody2D", "Post", Vector2(4, 0))
)gd";

/// Sets the add-on's check box as the project's settings do, and leaves the editor.
void switch_add_on(int version, Scratch& scratch, bool on) {
  scratch.text(
      "addons/clicker/plugin.cfg",
      "[plugin]\nname=\"clicker\"\ndescription=\"\"\nauthor=\"\"\nversion=\"1\"\nscript=\"plugin.gd\"\n");
  scratch.text("addons/clicker/plugin.gd", fmt::format(R"gd({}tool
extends EditorPlugin
var frames := 0
func _process(_delta):
  frames = 0 if get_editor_interface().get_resource_filesystem().is_scanning() else frames + 1
  if frames == 20:
    get_editor_interface().set_plugin_enabled("hitlens", {})
    ProjectSettings.save()
    print("switched")
    get_tree().quit()
)gd",
                                                       version == 3 ? "" : "@", on));
  const std::string settings = read_file(scratch / "project.godot");
  const char* list = version == 3 ? R"(PoolStringArray("clicker"))"
                                  : R"(PackedStringArray("res://addons/clicker/plugin.cfg"))";
  if (settings.find("clicker") == std::string::npos)
    scratch.text("project.godot", fmt::format("{}[editor_plugins]\nenabled={}\n", settings, list));
  std::vector<std::string> command = godot_command(version, scratch);
  command.insert(command.begin(), {"timeout", "120"});
  command.emplace_back("--editor");
  const CliResult editor = run_program(command);
  EXPECT_THAT(editor.out, HasSubstr("switched")) << editor.err;
  // Godot 3 also loads scripts on the thread that makes its thumbnails, and may then report a half-loaded
  // one.
  if (version == 3) return;
  EXPECT_THAT(editor.err, Not(HasSubstr("SCRIPT ERROR")));
}

}  // namespace

TEST_P(GodotGame, TheAddOnRecordsWhileItIsSwitchedOn) {
  scratch.png("art/hero.png", image_of({"##..", "####"}));
  write_godot_project(scratch, GetParam(), R"gd(extends "res://kit.gd"
func build():
  add(self, "Sprite2D", {"texture": load("res://art/hero.png"), "name": "Whole"})
  add(self, "Sprite2D", {"texture": load("res://art/hero.png"), "hframes": 2, "frame": 1})
)gd");
  switch_add_on(GetParam(), scratch, true);
  run_recorded(file, godot_command(GetParam(), scratch));
  std::vector<std::string> art;
  for (const Json& line : recorded_lines(file)) {
    if (line.contains("source")) art.push_back(line["art"].dump() + " from " + line["source"].dump());
  }
  EXPECT_THAT(art,
              testing::ElementsAre(R"("hero" from "art/hero.png")", R"("hero@2,0" from "art/hero.png")"));
  switch_add_on(GetParam(), scratch, false);
  EXPECT_THAT(read_file(scratch / "project.godot"), Not(HasSubstr("Hitlens=")));
}

// The editor takes seconds to start, and both versions have one script for the next two.
TEST_P(Godot4Game, TheAddOnTakesThePlaceOfARecorderThatWasAddedByHand) {
  write_godot_project(scratch, GetParam(), std::string("extends \"res://kit.gd\"\n") + godot_game_with_a_hit);
  scratch.text("old.gd", "extends Node\nvar path := OS.get_environment(\"HITLENS_RECORD\")\n");
  scratch.text("project.godot",
               read_file(scratch / "project.godot") + "[autoload]\nHitlens=\"*res://old.gd\"\n");
  switch_add_on(GetParam(), scratch, true);
  run_recorded(file, godot_command(GetParam(), scratch));
  EXPECT_THAT(claims(), testing::ElementsAre("hit by Coin: Coin, Post"));
}

TEST_P(Godot4Game, TheAddOnLeavesAnotherAutoloadOfItsName) {
  write_godot_project(scratch, GetParam(), "extends Node2D\n");
  scratch.text("mine.gd", "extends Node\n");
  scratch.text("project.godot",
               read_file(scratch / "project.godot") + "[autoload]\nHitlens=\"*res://mine.gd\"\n");
  switch_add_on(GetParam(), scratch, true);
  EXPECT_THAT(read_file(scratch / "project.godot"), HasSubstr("Hitlens=\"*res://mine.gd\""));
}

TEST_P(GodotGame, ItIsOffByDefault) {
  const CliResult result = run_recorded({}, game(godot_game_with_a_hit));
  EXPECT_THAT(result.out, HasSubstr("game over"));
  EXPECT_THAT(result.err, Not(testing::AnyOf(HasSubstr("hitlens: "), HasSubstr("SCRIPT ERROR"))));
  for (const auto& entry : fs::recursive_directory_iterator(scratch / ""))
    EXPECT_NE(entry.path().extension(), ".jsonl");
}

TEST_P(GodotGame, ItAddsRunsOnlyToTheVariablesFile) {
  expect_runs_added_and_path_replaced(game(R"gd(
func build():
  Hitlens.start("", {"max_step": 64})
  block("Area2D", "Coin", Vector2(0, 0))
  block("StaticBody2D", "Post", Vector2(4, 0))
func step():
  if ticks == 10:
    Hitlens.note("first")
    for run in [["res://own.jsonl", "replaced"], ["res://own.jsonl", "own"], ["", "second"]]:
      Hitlens.start(run[0])
      Hitlens.note(run[1])
)gd"));
  EXPECT_EQ(recorded_lines(file).at(0).at("max_step"), 64) << "the autoload's empty run is dropped";
}

TEST_P(GodotGame, ItOutlivesAFullDisk) { expect_outlives_a_full_disk(game(godot_game_with_a_hit)); }

TEST_P(GodotGame, ItLeavesWholeTicksWhenKilled) {
  expect_whole_ticks_when_killed(game(std::string(godot_game_with_a_hit) + "  last_tick = -1\n"));
}

TEST_P(GodotGame, ANoteStaysText) {
  play(R"gd(
func build():
  Hitlens.note('a "note" \\ %d' + char(11) + "\n" + char(233))
)gd");
  EXPECT_THAT(notes_by_run(file), testing::ElementsAre("a \"note\" \\ %d \xC3\xA9"));
}

TEST_P(GodotGame, ABadCallIsLost) {
  play(std::string(godot_game_with_a_hit) + R"gd(
  Hitlens.hit(null, "careless")
  Hitlens.hit($Coin, $Post, "mine", "sphere")
)gd");
  EXPECT_THAT(lost_reasons(file),
              testing::ElementsAre(HasSubstr("needs two nodes"), HasSubstr("its kind is not")));
  EXPECT_THAT(claims(), testing::ElementsAre("hit by Coin: Coin, Post"));
}

TEST_P(GodotGame, TheGamesOwnGlobalNamesDoNotDisturbIt) {
  const Command command = game(godot_game_with_a_hit);
  std::string settings = read_file(scratch / "project.godot");
  for (const char* name : {"Art", "Body", "Item", "Level", "Picture", "Run", "Text", "Tile"})
    settings += fmt::format("{}=\"*res://other.gd\"\n", name);
  scratch.text("other.gd", "extends Node\n");
  scratch.text("project.godot", settings);
  EXPECT_THAT(run_recorded(file, command).err, Not(HasSubstr("SCRIPT ERROR")));
  EXPECT_THAT(claims(), testing::ElementsAre("hit by Coin: Coin, Post"));
}

}  // namespace hitlens::app
