// What the Godot recorder claims about bodies, areas and rays. A block is a solid sprite of 8 x 8 pixels.
#include "recorders/godot_game.hpp"

namespace hitlens::app {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

TEST_P(GodotGame, AShapeLargerThanItsArtIsAPhantomHit) {
  play(R"gd(
func build():
  block("Area2D", "Tall", Vector2(50, 0), Vector2(8, 20))
  speeds[block("Area2D", "Passer", Vector2(0, 12))] = Vector2(1.7, 0)
)gd");
  EXPECT_THAT(findings(), ElementsAre("phantom-hit Tall Passer"));
}

TEST_P(GodotGame, AShapeSmallerThanItsArtIsAMissedHit) {
  play(R"gd(
func build():
  block("Area2D", "Flat", Vector2(50, 0), Vector2(8, 2))
  speeds[block("CharacterBody2D", "Passer", Vector2(0, 6))] = Vector2(3.3, 0)
)gd");
  EXPECT_THAT(findings(), ElementsAre("missed-hit Flat Passer"));
}

TEST_P(GodotGame, AShotThatSkipsItsTargetIsATunnel) {
  play(R"gd(
func build():
  speeds[block("CharacterBody2D", "Shot", Vector2(0, 0))] = Vector2(34, 0)
  block("Area2D", "Target", Vector2(50, 0))
  speeds[block("CharacterBody2D", "OverMaxStep", Vector2(-900, 100))] = Vector2(200, 0)
  block("Area2D", "Far", Vector2(50, 100))
)gd");
  EXPECT_THAT(findings(), ElementsAre("tunnel OverMaxStep Far", "tunnel Shot Target"));
}

TEST_P(GodotGame, ShapesThatFitTheirArtHaveNoFindings) {
  play(R"gd(
func build():
  speeds[block("CharacterBody2D", "Shot", Vector2(0, 0))] = Vector2(2.3, 0)
  listen(block("Area2D", "Target", Vector2(50, 0)), "body_entered", "shot")
  block("Area2D", "Coin", Vector2(50, 50))
  speeds[block("Area2D", "Magnet", Vector2(0, 53))] = Vector2(6.1, 0)
  slides[block("CharacterBody2D", "Walker", Vector2(50, 100))] = Vector2(0, 0.9)
  block("StaticBody2D", "Floor", Vector2(50, 120))
  block("RigidBody2D", "Crate", Vector2(50, 208))
  block("StaticBody2D", "Shelf", Vector2(50, 220))
func shot(body):
  speeds.erase(body)
  body.queue_free()
)gd");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_THAT(claims(),
              testing::IsSupersetOf({"hit by Coin: Coin, Magnet", "hit by Crate: Crate, Shelf",
                                     "hit by Target: Shot, Target", "hit by Walker: Floor, Walker"}));
  for (const Tick& tick : WholeReading(file).ticks)
    for (const GameClaim& claim : tick.claims) EXPECT_EQ(claim.kind, ClaimKind::shape);
}

TEST_P(GodotGame, ASlideIsClaimedThoughEitherBodyIsFreedAtOnce) {
  play(R"gd(
func build():
  slides[block("CharacterBody2D", "Shot", Vector2(0, 0))] = Vector2(5, 0)
  block("StaticBody2D", "Wall", Vector2(30, 0))
  var reach := 5 if is_4 else 8  # Godot 3 casts the ray before the shot moves.
  add($Shot, "RayCast2D", {"name": "Nose", "enabled": true, "target_position": Vector2(reach, 0)})
  slides[block("CharacterBody2D", "Ball", Vector2(0, 50))] = Vector2(5, 0)
  block("StaticBody2D", "Brick", Vector2(30, 50))
func step():
  if ticks == 4:
    slides.clear()
    $Shot.queue_free()
    $Brick.queue_free()
)gd");
  EXPECT_THAT(claims(),
              ElementsAre("hit by Ball: Ball, Brick", "hit by Nose: Nose, Wall", "hit by Shot: Shot, Wall"));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(GodotGame, ASlidePastACornerIsClaimedWhereTheBodiesMet) {
  play(R"gd(
func build():
  block("CharacterBody2D", "Runner", Vector2(0, -10))
  block("StaticBody2D", "Step", Vector2(8, 0))
func step():
  slides = {$Runner: Vector2(40, 10)} if ticks == 3 else {}
)gd");
  EXPECT_THAT(claims(), ElementsAre("hit by Runner: Runner, Step"));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(GodotGame, ABodyWithNoSpriteIsJudgedByItsShapes) {
  play(R"gd(
func build():
  bare("Area2D", "Trigger", Vector2(50, 0), Vector2(2, 40))
  speeds[block("CharacterBody2D", "Runner", Vector2(0, -10))] = Vector2(3, 0)
  speeds[block("CharacterBody2D", "Shot", Vector2(0, 10))] = Vector2(34, 0)
  slides[block("CharacterBody2D", "Walker", Vector2(50, 100))] = Vector2(0, 0.9)
  bare("StaticBody2D", "Ramp", Vector2(50, 120), Vector2(200, 8)).rotation = 0.4
func step():
  Hitlens.miss($Ramp, $Trigger, "my test")
)gd");
  EXPECT_THAT(findings(), ElementsAre("tunnel Trigger Shot"));
  EXPECT_THAT(claims(),
              testing::IsSupersetOf({"hit by Trigger: Runner, Trigger", "hit by Walker: Ramp, Walker",
                                     "miss by my test: Ramp, Trigger"}));
}

TEST_P(GodotGame, LinesAndBoundariesAreShapesToo) {
  play(R"gd(
func build():
  var shapes := {
    "Boundary": boundary(),
    "Segment": make("SegmentShape2D", {"a": Vector2(-20, -4), "b": Vector2(20, 5)}),
    "Chain": make("ConcavePolygonShape2D", {"segments": [Vector2(-9, 0), Vector2(9, 0), Vector2(9, 0), Vector2(9, 9)]}),
  }
  var y := 0
  for title in shapes:
    y -= 100
    bare("StaticBody2D", title, Vector2(0, y)).get_child(0).shape = shapes[title]
    slides[block("CharacterBody2D", "On" + title, Vector2(0, y - 20))] = Vector2(0, 0.7)
  var stilts = block("RigidBody2D", "Stilts", Vector2(100, -114))
  add(stilts, "CollisionShape2D", {"shape": make("SeparationRayShape2D" if is_4 else "RayShape2D", {"length": 12})})
)gd");
  EXPECT_THAT(claims(), testing::IsSupersetOf({"hit by OnBoundary: Boundary, OnBoundary",
                                               "hit by OnChain: Chain, OnChain",
                                               "hit by OnSegment: OnSegment, Segment"}));
  EXPECT_THAT(findings(), AllOf(Contains("early-hit Stilts Boundary"), testing::Each(HasSubstr("Stilts"))));
}

TEST_P(GodotGame, AHurtBoxHasTheArtOfItsBody) {
  play(R"gd(
func build():
  var hurt = add(block("CharacterBody2D", "Hero", Vector2(0, 0)), "Area2D", {"name": "Hurt", "collision_mask": 2})
  add(hurt, "CollisionShape2D", {"shape": box_shape(Vector2(30, 8))})
  block("StaticBody2D", "Spike", Vector2(16, 0)).collision_layer = 2
)gd");
  EXPECT_THAT(findings(), ElementsAre("phantom-hit Hero Spike"));
}

TEST_P(GodotGame, AWallDoesNotTakeTheArtOfTheSceneryThatItIsIn) {
  play(R"gd(
func build():
  var wall = add(add(self, "Sprite2D", {"texture": plain(Vector2(100, 100))}), "StaticBody2D", {"name": "Wall"})
  add(wall, "CollisionShape2D", {"shape": box_shape(Vector2(8, 8))})
  speeds[block("Area2D", "Hero", Vector2(-40, 0))] = Vector2(1, 0)
)gd");
  EXPECT_THAT(claims(), Contains("hit by Hero: Hero, Wall"));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(GodotGame, ARayIsAThinShape) {
  play(R"gd(
func build():
  speeds[add(self, "RayCast2D", {"name": "Feeler", "enabled": true, "target_position": Vector2(3, 20)})] = Vector2(1.3, 0)
  block("StaticBody2D", "Floor", Vector2(20, 20))
  block("StaticBody2D", "Tall", Vector2(50, 40), Vector2(8, 60))
)gd");
  EXPECT_THAT(claims(), ElementsAre("hit by Feeler: Feeler, Floor", "hit by Feeler: Feeler, Tall"));
  EXPECT_THAT(findings(), ElementsAre("phantom-hit Tall Feeler"));
}

TEST_P(GodotGame, AContactThatCannotBeJudgedSaysWhy) {
  play(R"gd(
func build():
  block("Area2D", "Skewed", Vector2(0, 0)).get_child(1).transform.y = Vector2(1, 1)
  block("StaticBody2D", "Post", Vector2(0, 0))
  block("Area2D", "Deep", Vector2(0, 2000))
  bare("StaticBody2D", "Ground", Vector2(0, 1000)).get_child(0).shape = boundary()
  block("Area2D", "InPit", Vector2(0, 200))
  bare("StaticBody2D", "Pit", Vector2(0, 200), Vector2(20000, 8))
  Hitlens.hit($Post, add(self, "Node2D"), "my test")
)gd");
  EXPECT_THAT(unjudged_hits(file),
              ElementsAre(testing::MatchesRegex("Deep: .*an endless boundary"),
                          testing::MatchesRegex("InPit: .*over 16384 px long"),

                          testing::MatchesRegex("Skewed: .*a sprite is skewed"),
                          testing::MatchesRegex("my test: 1, .*no sprite, shape or tile.*")));
}

TEST_P(GodotGame, TheIgnoredGroupIsLeftOut) {
  play(R"gd(
func build():
  block("Area2D", "Sight", Vector2(0, 0)).add_to_group("hitlens_ignore")
  block("Area2D", "Hero", Vector2(0, 0))
  Hitlens.hit($Sight, $Hero)
)gd");
  EXPECT_THAT(read_file(file), AllOf(HasSubstr("Hero"), Not(HasSubstr("Sight")), Not(HasSubstr("hits"))));
}

TEST_P(GodotGame, APauseCausesNoFinding) {
  play(R"gd(
var frames := 0
func build():
  block("Area2D", "Coin", Vector2(50, 0))
  speeds[block("Area2D", "Hero", Vector2(0, 0))] = Vector2(3, 0)
  listen(get_tree(), "physics_frame", "count")
func step():
  get_tree().paused = ticks % 4 == 1
func _process(_delta):
  get_tree().paused = ticks % 4 == 3 and frames % 3 == 0
func count():
  frames += 1
  if frames % 3 == 0:
    get_tree().paused = false
)gd");
  EXPECT_THAT(claims(), Contains("hit by Coin: Coin, Hero"));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(GodotGame, AnAreaThatStartsToMonitorAfterTheStepHasMissedNothing) {
  play(R"gd(
func build():
  block("Area2D", "Sword", Vector2(0, 0)).monitoring = false
  block("CharacterBody2D", "Enemy", Vector2(4, 0))
func _process(_delta):
  $Sword.monitoring = ticks % 10 > 5
)gd");
  EXPECT_THAT(claims(), ElementsAre("hit by Sword: Enemy, Sword"));
}

TEST_P(GodotGame, NodesThatAreFreedBetweenTicksAreGone) {
  play(R"gd(
func build():
  set_cell(tile_map("Ground", [{"polygon": square()}]), 0, 0, 0)
  block("Area2D", "Hero", Vector2(2, 2))
  add(self, "RayCast2D", {"enabled": true, "position": Vector2(4, -9)})
  add(add(add(self, "ParallaxBackground"), "ParallaxLayer"), "Sprite2D", {"texture": plain(Vector2(8, 8))})
func _process(_delta):
  for child in get_children() if ticks == 9 else []:
    child.free()
)gd");
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_EQ(WholeReading(file).ticks.back().sprites.size(), 1U) << "the clear colour";
}

TEST_P(GodotGame, BodiesOfTwoWorldsDoNotMeet) {
  play(R"gd(
func build():
  block("Area2D", "Coin", Vector2(0, 0))
  block("CharacterBody2D", "Hero", Vector2(4, 0))
  var preview = block("CharacterBody2D", "Preview", Vector2(-4, 0))
  remove_child(preview)
  add(self, "SubViewport" if is_4 else "Viewport").add_child(preview)
)gd");
  EXPECT_THAT(claims(), ElementsAre("hit by Coin: Coin, Hero"));
}

// In each of the following a mover passes through an area at 5 px a tick, so a claim that is one tick off is
// a finding.

TEST_P(Godot4Game, AnAnimatableBodyIsClaimedWhereTheStepSawIt) {
  play(R"gd(
func build():
  for i in 2:
    block("Area2D", "Gate%d" % i, Vector2(50, 50 * i))
    var platform = block("AnimatableBody2D", "Platform%d" % i, Vector2(0, 50 * i))
    platform.sync_to_physics = i == 1
    speeds[platform] = Vector2(5, 0)
)gd");
  EXPECT_THAT(claims(),
              testing::IsSupersetOf({"hit by Gate0: Gate0, Platform0", "hit by Gate1: Gate1, Platform1"}));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(Godot4Game, AFrozenKinematicBodyIsClaimedWhereTheStepSawIt) {
  play(R"gd(
func build():
  block("Area2D", "Gate", Vector2(50, 0))
  speeds[block("RigidBody2D", "Crate", Vector2(0, 0))] = Vector2(5, 0)
  $Crate.freeze_mode = RigidBody2D.FREEZE_MODE_KINEMATIC
  $Crate.freeze = true
)gd");
  EXPECT_THAT(claims(), Contains("hit by Gate: Crate, Gate"));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(Godot4Game, AStaticBodyThatAStillAreaNeverSeesIsAMissedHit) {
  const CliResult result = play(R"gd(
func build():
  block("Area2D", "Gate", Vector2(50, 0)).body_entered.connect(func(_body): print("entered"))
  speeds[block("RigidBody2D", "Crate", Vector2(0, 0))] = Vector2(5, 0)
  $Crate.freeze = true
)gd");
  // The game is really not told. If a later Godot tells it, there must be no finding.
  EXPECT_EQ(findings(),
            result.out.find("entered") == std::string::npos ? Command{"missed-hit Gate Crate"} : Command{});
}

TEST_P(Godot4Game, ADisabledBodyCollidesAsItsDisableModeSays) {
  play(R"gd(
func build():
  for mode in ["Removed", "Active"]:
    var y := 50 * get_child_count()
    block("Area2D", mode + "Gate", Vector2(50, y))
    var body = block("CharacterBody2D", mode, Vector2(0, y))
    body.disable_mode = body.DISABLE_MODE_REMOVE if mode == "Removed" else body.DISABLE_MODE_KEEP_ACTIVE
    body.process_mode = PROCESS_MODE_DISABLED
    speeds[body] = Vector2(5, 0)
  block("Area2D", "DisabledGate", Vector2(50, -50)).process_mode = PROCESS_MODE_DISABLED
  speeds[block("CharacterBody2D", "Hero", Vector2(0, -50))] = Vector2(5, 0)
)gd");
  EXPECT_THAT(claims(), AllOf(Contains("hit by ActiveGate: Active, ActiveGate"),
                              Not(Contains(testing::AnyOf(HasSubstr("Removed"), HasSubstr("Disabled"))))));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(Godot4Game, WhatAPhysicsTweenOrTimerMovesIsClaimedWhereTheStepSawIt) {
  play(R"gd(
func build():
  block("Area2D", "Gate", Vector2(50, 0))
  var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
  tween.tween_property(block("Area2D", "Tweened", Vector2(0, 0)), "position:x", 300, 1)
  block("Area2D", "Door", Vector2(50, 50))
  block("Area2D", "Timed", Vector2(0, 50))
func step():
  await get_tree().create_timer(0, true, true).timeout
  $Timed.position.x += 5
)gd");
  EXPECT_THAT(claims(), testing::IsSupersetOf({"hit by Door: Door, Timed", "hit by Gate: Gate, Tweened"}));
  EXPECT_THAT(findings(), IsEmpty());
}

TEST_P(Godot4Game, AShapeCastIsUnjudged) {
  play(R"gd(
func build():
  add(self, "ShapeCast2D", {"name": "Sweep", "shape": box_shape(Vector2(4, 4))})
  block("StaticBody2D", "Floor", Vector2(0, 30))
)gd");
  EXPECT_THAT(unjudged_hits(file),
              ElementsAre(testing::MatchesRegex("Sweep: .*shape casts are not recorded")));
}

}  // namespace hitlens::app
