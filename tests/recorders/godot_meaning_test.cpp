// What the Godot recorder reads of the game's handlers, and the roles that follow from that.
#include <fmt/format.h>

#include "recorders/godot_game.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;
using testing::UnorderedElementsAre;

/// Each entry as "TEST: effect; effect".
std::vector<std::string> effects_in(const fs::path& file) {
  std::vector<std::string> found;
  for (const Json& line : recorded_lines(file)) {
    for (const Json& entry : line.value("test_code", Json::array())) {
      found.push_back(fmt::format("{}: {}", entry["by"].get<std::string>(),
                                  fmt::join(entry["then"].get<std::vector<std::string>>(), "; ")));
    }
  }
  return found;
}

/// Each contact that had a hit, as "TEST: role".
std::vector<std::string> roles_in(const TestPath& file) {
  const Json report = cli({"audit", file, "--format", "json"}).json();
  std::vector<std::string> found;
  for (const Json& contact : report.at("contacts")) {
    if (contact["hits"] == 0) continue;
    found.push_back(contact["by"].get<std::string>() + ": " +
                    (contact["role"].is_null() ? "none" : contact["role"].get<std::string>()));
  }
  return found;
}

}  // namespace

TEST_P(GodotGame, AHandlerIsReadForTheNodeThatEntered) {
  play(R"gd(
const HERO = """
signal ouch
var health = 9
func take(amount):
  health = max(health - amount,
      0)  # It goes on over two lines.
  emit_signal("ouch")
"""
const HANDLERS = {
  "ByGroup": "\n  if body.is_in_group('enemies'): queue_free()\n  elif body.is_in_group('heroes'):\n    body.take(2)",
  "AfterAReturn": "\n  if not (body.name == \"Hero\"):\n    return\n  return call_deferred(\"hide\")",
  "ByMethod": "\n  if body.has_method(\"fly\") or body is Area2D:\n    hide()\n  else:\n    name = \"secret # word\"",
  "Unsure": "\n  if visible and body is PhysicsBody2D:\n    show()\n  else:\n    hide()",
  "ByAFlag": "\n  near = true\nvar near = false\nvar lives = 3\nfunc later():\n  if near:\n    lives -= 1",
  "ForOthers": "\n  if body.name != \"Hero\" && visible:\n    hide()",
}
func build():
  var hero = scripted("CharacterBody2D", "Hero", Vector2(0, 0), HERO)
  hero.add_to_group("heroes")
  speeds[hero] = Vector2(4, 0)
  var x = 0
  for title in HANDLERS:
    x += 30
    scripted("Area2D", title, Vector2(x, 0), "func on_body(body):" + HANDLERS[title])
)gd");
  EXPECT_THAT(effects_in(file),
              ElementsAre("ByGroup: b.take(2); b.health -= ...; b.ouch()", "AfterAReturn: a.hide()",
                          "ByMethod: a.name = ...", "Unsure: a.show(); a.hide()",
                          "ByAFlag: a.near = True; a.lives -= 1", "ForOthers (passed over): "));
  EXPECT_THAT(read_file(file), Not(HasSubstr("secret")));
}

TEST_P(GodotGame, ARoleFollowsFromWhatTheGameDoesWithAContact) {
  play(R"gd(
func build():
  var keys = "var health = 3\nfunc steer():\n  return Input.get_action_strength('ui_left')"
  slides[scripted("CharacterBody2D", "Kiwi", Vector2(0, 0), keys)] = Vector2(3, 0)
  scripted("Area2D", "Plum", Vector2(30, 0), "var score = 0\nfunc on_body(_b):\n  score += 1\n  queue_free()")
  scripted("Area2D", "Pear", Vector2(60, 14), "func on_body(body):\n  body.health -= 1", Vector2(8, 30))
  block("Area2D", "Spikes", Vector2(90, 14), Vector2(8, 30))
  block("StaticBody2D", "Enemy", Vector2(130, 0), Vector2(24, 8))
)gd");
  EXPECT_THAT(roles_in(file),
              UnorderedElementsAre("Plum: rewards", "Pear: hurts", "Spikes: ignore", "Kiwi: solid"));
  EXPECT_EQ(cli({"audit", file, "--format", "json"}).json().at("warning_count"), 1);
  EXPECT_THAT(cli({"audit", file}).out, HasSubstr("warning: Pear hurts Kiwi from 6 px away"));
}

TEST_P(GodotGame, ARangeDoesNotHideTheHitOfItsOwnersHitbox) {
  play(R"gd(
func build():
  speeds[scripted("CharacterBody2D", "Player", Vector2(0, 14), "var health = 3")] = Vector2(3, 0)
  var code = "var target\nfunc see(body):\n  target = body\nfunc bite(body):\n  body.health -= 1"
  var goblin = scripted("CharacterBody2D", "Goblin", Vector2(80, 0), code)
  goblin.collision_layer = 2
  listen(part(goblin, "Detector", Vector2(60, 60)), "body_entered", "see", goblin)
  listen(part(add(goblin, "Node2D"), "Jaws", Vector2(8, 30)), "body_entered", "bite", goblin)
  for area in [goblin.get_node("Detector"), goblin.get_children().back().get_node("Jaws")]:
    area.collision_layer = 2
)gd");
  EXPECT_THAT(roles_in(file), UnorderedElementsAre("Detector: trigger", "Jaws: hurts"));
  EXPECT_THAT(cli({"audit", file}).out, testing::AllOf(HasSubstr("warning: Goblin hurts Player from"),
                                                       HasSubstr("reaches 6 px past its art")));
}

TEST_P(GodotGame, AnAreaThatIsAskedIsHeardAndNoAreaIsStuck) {
  play(R"gd(
func build():
  speeds[block("CharacterBody2D", "Player", Vector2(0, 14))] = Vector2(3, 0)
  scripted("Area2D", "Spikes", Vector2(60, 0), "func ask():\n  return get_overlapping_bodies()", Vector2(8, 30))
  scripted("Area2D", "Apple", Vector2(0, 60), "func on_body(_body):\n  show()")
  block("StaticBody2D", "Platform", Vector2(0, 60))
)gd");
  EXPECT_THAT(findings(), ElementsAre("phantom-hit Player Spikes"));
}

TEST_P(GodotGame, AnAreaThatADistantScriptMayAskForIsHeard) {
  play(R"gd(
func build():
  speeds[block("CharacterBody2D", "Player", Vector2(0, 14))] = Vector2(3, 0)
  scripted("Area2D", "Coin", Vector2(20, 14), "func on_body(_body):\n  queue_free()")
  block("Area2D", "Spikes", Vector2(60, 0), Vector2(8, 30))
  scripted("StaticBody2D", "Referee", Vector2(0, 90), "func ask(area):\n  return area.get_overlapping_bodies()")
)gd");
  EXPECT_THAT(roles_in(file), UnorderedElementsAre("Coin: rewards", "Spikes: hurts"));
}

TEST_P(GodotGame, AHitThatTakesTheTwoOutOfTheTreeIsRecorded) {
  // Godot complains of the removal, as it does when a handler changes the scene.
  run_recorded(file, game(R"gd(
var pipe
func build():
  speeds[block("Area2D", "Bird", Vector2(0, 0))] = Vector2(3, 0)
  pipe = block("Area2D", "Pipe", Vector2(30, 0))
  pipe.monitoring = false
  listen(speeds.keys()[0], "area_entered", "crash")
func crash(_area):
  remove_child(pipe)
  remove_child(speeds.keys()[0])
  speeds.clear()
)gd"));
  EXPECT_THAT(claims(), testing::Contains("hit by Bird: Bird, Pipe"));
}

TEST_P(GodotGame, AStompAreaDoesNotHurtWhereAnotherDoesTheHarm) {
  play(R"gd(
func build():
  speeds[scripted("CharacterBody2D", "Player", Vector2(0, 0), "var health = 3")] = Vector2(3, 0)
  var code = "func squash(_body):\n  die()\nfunc die():\n  show()\nfunc bite(body):\n  body.health -= 1"
  var goblin = scripted("CharacterBody2D", "Goblin", Vector2(80, 0), code)
  goblin.collision_layer = 2
  for area in [["Top", "squash", 40], ["Jaws", "bite", 8]]:
    listen(part(goblin, area[0], Vector2(area[2], 8)), "body_entered", area[1], goblin)
    goblin.get_node(area[0]).collision_layer = 2
)gd");
  EXPECT_THAT(roles_in(file), UnorderedElementsAre("Top: trigger", "Jaws: hurts"));
}

TEST_P(GodotGame, ABodyIsJudgedInTheTickInWhichItsShapeIsFreed) {
  play(R"gd(
func build():
  slides[block("CharacterBody2D", "Walker", Vector2(50, 100))] = Vector2(0.1, 0.9)
  block("StaticBody2D", "Floor", Vector2(50, 110), Vector2(80, 8))
func step():
  if ticks == 20:
    slides.keys()[0].get_child(0).free()
)gd");
  EXPECT_THAT(read_file(file), Not(HasSubstr("unjudged")));
  EXPECT_THAT(claims(), ElementsAre("hit by Walker: Floor, Walker"));
}

TEST_P(GodotGame, TwoAreasThatSeeEachOtherHaveOneNameForHitsAndMisses) {
  play(R"gd(
func build():
  block("Area2D", "Apple", Vector2(60, 0))
  speeds[block("Area2D", "Zebra", Vector2(0, 0), Vector2(2, 2))] = Vector2(3, 0)
)gd");
  EXPECT_THAT(claims(), ElementsAre("hit by Apple: Apple, Zebra", "miss by Apple: Apple, Zebra"));
}

TEST_P(GodotGame, AnEffectThatIsHungUnderAHurtBoxIsNotItsArt) {
  scratch.text("boom.tscn", "[gd_scene format=2]\n[node name=\"Boom\" type=\"Sprite\"]\n");
  play(R"gd(
func build():
  var ship = block("StaticBody2D", "Ship", Vector2(60, 0))
  ship.collision_layer = 0
  var boom = load("res://boom.tscn").call("instantiate" if is_4 else "instance")
  boom.texture = plain(Vector2(30, 30))
  part(ship, "Hull", Vector2(8, 8)).add_child(boom)
  speeds[block("CharacterBody2D", "Shot", Vector2(0, 0))] = Vector2(3, 0)
)gd");
  EXPECT_THAT(claims(), testing::Contains("hit by Hull: Ship, Shot"));
}

TEST_P(GodotGame, ASpriteThatGrowsFromNothingOrIsEndlessLeavesTheRecordingWhole) {
  play(R"gd(
var sprite
func build():
  sprite = block("Area2D", "Seed", Vector2(0, 0)).get_child(1)
  sprite.scale = Vector2(0.00001, 0.00001)
  speeds[block("CharacterBody2D", "Passer", Vector2(-20, 0))] = Vector2(1, 0)
  add(self, "Sprite2D", {"texture": plain(Vector2(8, 8)), "region_enabled": true, "region_rect": Rect2(0, 0, 99999, 8)})
func step():
  if ticks == 5:
    sprite.scale = Vector2.ONE
)gd");
  EXPECT_EQ(cli({"audit", file}).status, 0);
  EXPECT_THAT(claims(), testing::Contains("hit by Seed: Passer, Seed"));
}

}  // namespace hitlens::app
