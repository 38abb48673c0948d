// Roles that are guessed from what a recording has of the game's code.
#include "common/staged_game.hpp"

namespace hitlens::app {

class RolesByCode : public StagedGame {
 protected:
  /// The layer `a` flies at `b`, and hits it from 10 px away. `code` has the other keys of the test's entry.
  void hit_from_afar(const std::string& a, const std::string& b, Json code) {
    ticks.clear();
    fly(a, b, 1, 70, 0, [](int x) { return x == 70; });
    code.update({{"by", "game.py:88"}, {"a", a}, {"b", b}});
    ticks[0]["test_code"] = Json::array({code});
  }
  /// "hurts Player Fly"
  std::string role() {
    const Json contact = audit().json()["contacts"].at(0);
    return (contact["role"].is_null() ? "none" : contact["role"].get<std::string>()) + " " +
           contact["a"].get<std::string>() + " " + contact["b"].get<std::string>();
  }
  /// Of the player's contact with `other`.
  std::string role_for(const std::vector<std::string>& statements, const std::string& other = "Blob") {
    hit_from_afar("Player", other, {{"then", statements}});
    const std::string found = role();
    return found.substr(0, found.find(' '));
  }
  std::string role_for_variables(const std::string& a, const std::vector<std::string>& a_names,
                                 const std::string& b, const std::vector<std::string>& b_names) {
    hit_from_afar(a, b, {{"a_names", a_names}, {"b_names", b_names}});
    return role();
  }
  /// For ticks of the layers "hero" and "wall".
  std::string found_with(const std::vector<std::string>& statements) {
    ticks[0]["test_code"] = {{{"by", "game.py:88"}, {"a", "hero"}, {"b", "wall"}, {"then", statements}}};
    return found();
  }
};

TEST_F(RolesByCode, WhatCostsHealthOrEndsTheGameHurts) {
  for (const char* statement :
       {"a.health -= 1", "a.hp += -5", "self.lives -= 1", "stats.ships_left -= 1", "a.die()", "a.kill()",
        "a.alive = False", "game_over = True", "running = False", "state = dead", "change_health(-10)"})
    EXPECT_EQ(role_for({statement}), "hurts") << statement;
}

TEST_F(RolesByCode, PlatformsBelowThePlayerAreNoProbe) {
  EXPECT_EQ(role_for_variables("Player", {}, "Platform", {"platforms_below"}), "solid Player Platform");
}

TEST_F(RolesByCode, OtherStatementsSettleNothing) {
  for (const char* statement :
       {"b.die()", "enemy.lives -= 1", "cheese_left -= 1", "a.damage += 5", "a.dead = False",
        "can_run = False", "a.speed = 0", "score += 1", "computer_won = True", "", "(", "a. = "})
    EXPECT_EQ(role_for({statement}), "none") << statement;
}

TEST_F(RolesByCode, WhatIsTakenForAGainRewards) {
  EXPECT_EQ(role_for({"b.kill()", "score += 1"}), "rewards");
  EXPECT_EQ(role_for({"things.remove(b)", "a.health += 5"}), "rewards");
  EXPECT_EQ(role_for({"b.kill()", "player_speed += 0.2"}), "rewards");
  EXPECT_EQ(role_for({"b.kill()", "score += 20"}, "Point"), "rewards");
  EXPECT_EQ(role_for({"score += 20"}, "Point"), "trigger");
}

TEST_F(RolesByCode, AShotThatIsOnlyHandedToThePlayerDoesNotHurt) {
  EXPECT_EQ(role_for({"b.kill()", "self.weapon = ..."}, "Laser"), "trigger");
  EXPECT_EQ(role_for({"b.kill()", "self.hp = ..."}, "Laser"), "hurts");
  EXPECT_EQ(role_for({"b.kill()", "self.flash()"}, "Laser"), "hurts");
}

TEST_F(RolesByCode, AFoeThatOnlyStopsOrMovesThePlayerIsSolid) {
  EXPECT_EQ(role_for({"a.velocity_y = 0"}, "Enemy"), "solid");
  EXPECT_EQ(role_for({"a.move_player(0)", "sprite.rect.move_ip(-1)"}, "Enemy"), "solid");
}

TEST_F(RolesByCode, AContactIsUnheardOnlyWhereAnotherIsHeard) {
  hit_from_afar("Player", "Enemy", {{"heard", false}, {"blocks", false}});
  EXPECT_EQ(role(), "hurts Player Enemy");
}

TEST_F(RolesByCode, AGainHidesNoHarmOfAnUnknownName) {
  EXPECT_EQ(role_for({"b.kill()", "score += 1", "a.salud -= 10"}), "none");
  EXPECT_EQ(role_for({"b.kill()", "score += 1", "a.zdrowie -= 10"}), "none");
}

TEST_F(RolesByCode, AGainDoesNotSpeakAgainstAHarmfulName) {
  EXPECT_EQ(role_for({"b.kill()", "score += 1"}, "Enemy"), "hurts");
}

TEST_F(RolesByCode, AHitThatWoundsOnlyTheEnemyIsThePlayersAttack) {
  EXPECT_EQ(role_for({"b.take_damage(5)"}, "Enemy"), "rewards");
  EXPECT_EQ(role_for({"b.health -= 5", "a.salud -= 1"}, "Enemy"), "hurts");
}

TEST_F(RolesByCode, WhatThePlayerIsPutAgainstIsSolid) {
  EXPECT_EQ(role_for({"a.rect.bottom = b.rect.top"}, "Tree"), "solid");
  EXPECT_EQ(role_for({"dx = 0"}), "solid");
}

TEST_F(RolesByCode, AGoalIsATriggerThoughItEndsTheGame) {
  EXPECT_EQ(role_for({"game_over = 1", "level += 1"}), "trigger");
}

TEST_F(RolesByCode, ATestForEveryKindOfThingLeavesItToTheNames) {
  const std::vector<std::string> all{"a.died = True", "coins += 1", "a.rect.bottom = b.rect.top"};
  EXPECT_EQ(role_for(all, "Spike"), "hurts");
  EXPECT_EQ(role_for(all, "Coin"), "rewards");
  EXPECT_EQ(role_for(all, "Platform"), "solid");
}

TEST_F(RolesByCode, TheGuessQuotesTheStatement) {
  hit_from_afar("Zombie", "Player", {{"then", {"b.health -= a.power"}}});
  EXPECT_THAT(audit({}).out, HasSubstr("a guess: a hit runs Player.health -= Zombie.power"));
}

TEST_F(RolesByCode, VariablesSayWhatASpriteIsInOneTest) {
  EXPECT_EQ(role_for_variables("Q", {"player"}, "Z", {"enemies"}), "hurts Q Z");
  EXPECT_EQ(role_for_variables("Player", {"enemy_group"}, "Bullet", {"player.bullets"}),
            "rewards Bullet Player");
  EXPECT_EQ(role_for_variables("Player", {}, "Enemy", {"guard.vision"}), "trigger Player Enemy");
  EXPECT_EQ(role_for_variables("Player", {"player.sword_box"}, "Enemy", {}), "rewards Player Enemy");
}

TEST_F(RolesByCode, AListOfSeveralKindsDoesNotRenameASprite) {
  EXPECT_EQ(role_for_variables("Player", {}, "Spike", {"platforms"}), "hurts Player Spike");
  EXPECT_EQ(role_for_variables("Player", {}, "Coin", {"enemies", "coins"}), "rewards Player Coin");
  EXPECT_EQ(role_for_variables("Player", {"player.hurt_box"}, "Enemy", {}), "hurts Player Enemy");
}

TEST_F(RolesByCode, ABodyThatWalksThroughAWallIsStuckUnlessTheCodeAsksItsKind) {
  for (int x = -24; x < 220; x += 2)
    add_tick({sprite(1, "hero", x, 0), sprite(2, "wall", 0, 0, "long")}, x > -20 && x < 200);
  EXPECT_EQ(found_with({"a.rect.right = b.rect.left"}), "warning stuck");
  EXPECT_EQ(found_with({"if b.type", "a.rect.right = b.rect.left"}), "note stuck");
  EXPECT_EQ(found_with({"a.rect.bottom = b.rect.top"}), "note stuck");
}

TEST_F(RolesByCode, ABodyThatWalksInsideAPlatformForSecondsIsStuck) {
  for (int x = 0; x < 150; ++x) add_tick({sprite(1, "hero", x, 0), sprite(2, "wall", 0, 0, "long")}, true);
  EXPECT_EQ(found_with({"a.rect.bottom = b.rect.top"}), "warning stuck");
  EXPECT_EQ(found_with({"if b.type", "a.rect.bottom = b.rect.top"}), "note stuck");
}

TEST_F(RolesByCode, ABodyMayJumpThroughAWallUnlessTheCodeStopsItSideways) {
  for (int y = 24; y > -24; --y)
    add_tick({sprite(1, "hero", 50, y), sprite(2, "wall", 0, 0, "long")}, std::abs(y) < 20);
  EXPECT_EQ(found_with({"a.rect.bottom = b.rect.top"}), "note stuck");
  EXPECT_EQ(found_with({"a.rect.right = b.rect.left"}), "warning stuck");
}

TEST_F(RolesByCode, ARangeKeepsTheCodeThatCameBeforeIt) {
  hit_from_afar("Player", "Tree", {{"then", {"dx = 0"}}});
  const TestPath range = scratch / "range.jsonl";
  cli({"extract", write(), "--tick", "60", "--last-tick", "70", "-o", range});
  EXPECT_THAT(cli({"audit", range}).out, HasSubstr("a hit runs dx = 0"));
}

TEST_F(RolesByCode, ABadEntryIsNamedAndTakesNothingAway) {
  hit_from_afar("Player", "Coin", Json::object());
  ticks[1]["test_code"] = {{{"by", "game.py:88"}}};
  const CliResult result = audit({});
  EXPECT_THAT(result.err, HasSubstr(R"(test_code: an entry must be an object with "by", "a" and "b")"));
  EXPECT_EQ(result.status, 0);
}

TEST_F(RolesByCode, WhatUndoesThePlayersStepIsSolid) {
  for (const char* statement : {"a.rect.x -= ...", "a.rect = a.rect.move", "a.rect.move_ip()"})
    EXPECT_EQ(role_for({statement}), "solid") << statement;
  EXPECT_EQ(role_for({"a.rect.x = 100"}), "none");
  EXPECT_EQ(role_for({"a.rect.x = 100"}, "Enemy"), "hurts");  // That is the start.
  EXPECT_EQ(role_for({"a.rect.x -= 20", "a.health -= 1"}), "hurts");
}

TEST_F(RolesByCode, AnEnemyThatOnlyBlocksIsSolid) {
  const auto role_if = [&](const std::vector<std::string>& statements) {
    ticks.clear();
    for (int tick = 0; tick < 50; ++tick)
      add_tick({sprite(1, "Player", 72 + 2 * std::min(tick, 5), 0), sprite(2, "Enemy", 100, 0)}, tick == 5);
    ticks[0]["test_code"] = {{{"by", "game.py:88"}, {"a", "Player"}, {"b", "Enemy"}, {"then", statements}}};
    return role();
  };
  EXPECT_EQ(role_if({"a.rect.x -= ..."}), "solid Player Enemy");
  EXPECT_EQ(role_if({"a.rect.x -= ...", "a.ouch()"}), "hurts Player Enemy");
}

TEST_F(RolesByCode, AWallThatIsSeenToEndTheGameHurts) {
  hit_from_afar("Player", "Wall", {{"then", {"a.rect.bottom = b.rect.top", "playing = False"}}});
  EXPECT_EQ(role(), "solid Player Wall");
  ticks.back()["gone"] = {1};
  EXPECT_EQ(role(), "hurts Player Wall");
}

TEST_F(RolesByCode, APickupsNameDoesNotMakeASignAReward) {
  EXPECT_EQ(role_for({"screen.blit()"}, "Upgrade"), "trigger");
  EXPECT_EQ(role_for({"screen.blit()", "a.power = 2"}, "Upgrade"), "rewards");
}

TEST_F(RolesByCode, WhatTheKeysMoveIsThePlayer) {
  hit_from_afar("Grzyb", "Ludek", {{"then", {"zycia = 0", "running = False"}}, {"steered", {"b"}}});
  EXPECT_EQ(role(), "hurts Ludek Grzyb");
  hit_from_afar("Player", "Ludek", {{"then", {"running = False"}}, {"steered", {"b"}}});
  EXPECT_EQ(role(), "hurts Player Ludek");
}

TEST_F(RolesByCode, AnEnemyThatIsOnlyTakenAwayDoesNotHurt) {
  EXPECT_EQ(role_for({"b.kill()"}, "Enemy"), "trigger");
  EXPECT_EQ(role_for({"b.kill()", "break"}, "Enemy"), "hurts");
  EXPECT_EQ(role_for({"b.kill()", "state = 2"}, "Enemy"), "hurts");
}

}  // namespace hitlens::app
