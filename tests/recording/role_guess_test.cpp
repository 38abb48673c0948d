// Roles that are guessed from names, and from what the game does next.
#include "common/staged_game.hpp"
#include "recording/roles/name_traits.hpp"

namespace hitlens::app {

class GuessedRoles : public StagedGame {
 protected:
  /// "hurts Player Fly", for the contact of the test at game.py:88.
  std::string guess() {
    const Json document = audit().json();
    for (const Json& contact : document["contacts"]) {
      if (contact["by"] != "game.py:88") continue;
      return (contact["role"].is_null() ? "none" : contact["role"].get<std::string>()) + " " +
             contact["a"].get<std::string>() + " " + contact["b"].get<std::string>();
    }
    return "";
  }
  std::string guess_for_names(const std::string& a, const std::string& b) {
    ticks.clear();
    fly(a, b, 3, 81, 0, [](int x) { return x == 81; });
    return guess();
  }
  /// The layer "Q" flies into "Z". `after` gives the sprites of each of the next ticks.
  void hit_and_then(const std::function<std::vector<Json>(int tick)>& after) {
    fly("Q", "Z", 3, 81, 0, [](int x) { return x == 81; });
    for (int tick = 1; tick <= 40; ++tick) add_tick(after(tick), "hits", {});
  }
};

TEST_F(GuessedRoles, AnObstacleThatIsATileIsNoTargetOfAShot) {
  EXPECT_EQ(guess_for_names("Bullet", "ObstacleTile"), "solid Bullet ObstacleTile");
  EXPECT_EQ(guess_for_names("Bullet", "Obstacle"), "rewards Bullet Obstacle");
}

TEST(NameTraits, ComeFromTheWordsOfAName) {
  EXPECT_EQ(traits_of("EnemyBullet"), (NameTraits{.foe = true, .shot = true}));
  EXPECT_EQ(traits_of("enemybullets"), (NameTraits{.foe = true, .shot = true}));
  EXPECT_EQ(traits_of("LaserPowerUp"), (NameTraits{.pickup = true, .shot = true}));
  EXPECT_EQ(traits_of("mainChar"), NameTraits{.player = true});
  EXPECT_EQ(traits_of("P1_PLAYER"), NameTraits{.player = true});
  EXPECT_EQ(traits_of("coin-2.png"), NameTraits{.pickup = true});
}

TEST(NameTraits, AShortWordInsideAnotherDoesNotCount) {
  for (const char* name : {"start", "wallet", "battery", "scoreboard"})
    EXPECT_EQ(traits_of(name), NameTraits{}) << name;
}

TEST(NameTraits, TheArtSpeaksWhenTheLayerDoesNot) {
  EXPECT_EQ(traits_of(SpriteProperties{.layer = "Thing", .source = "art/enemies/a1.png"}),
            NameTraits{.foe = true});
  EXPECT_EQ(traits_of(SpriteProperties{.layer = "Coin", .source = "art/enemies/a1.png"}),
            NameTraits{.pickup = true});
}

TEST_F(GuessedRoles, FollowPlainNames) {
  EXPECT_EQ(guess_for_names("Player", "spikes"), "hurts Player spikes");
  EXPECT_EQ(guess_for_names("EnemyBullet", "ship"), "hurts ship EnemyBullet");
  EXPECT_EQ(guess_for_names("hero", "Coin"), "rewards hero Coin");
  EXPECT_EQ(guess_for_names("bullets", "Alien"), "rewards bullets Alien");
  EXPECT_EQ(guess_for_names("Ball", "Alien"), "rewards Ball Alien");
  EXPECT_EQ(guess_for_names("Player", "Ground"), "solid Player Ground");
  EXPECT_EQ(guess_for_names("Goblin", "walls"), "solid Goblin walls");
  EXPECT_EQ(guess_for_names("Player", "aggro_range"), "trigger Player aggro_range");
}

TEST_F(GuessedRoles, ANameThatIsOnlyAShapeSettlesNothing) {
  for (const char* name : {"ring", "box", "ball", "dot"})
    EXPECT_EQ(guess_for_names("Player", name), std::string("none Player ") + name);
}

TEST_F(GuessedRoles, WhatEndsThePlayerHurts) {
  hit_and_then([](int) { return std::vector{sprite(2, "Z", 100, 0)}; });
  EXPECT_EQ(guess(), "hurts Q Z");
}

TEST_F(GuessedRoles, WhatSendsThePlayerBackHurts) {
  hit_and_then([](int) { return std::vector{sprite(1, "Q", 0, 0), sprite(2, "Z", 100, 0)}; });
  EXPECT_EQ(guess(), "hurts Q Z");
}

TEST_F(GuessedRoles, WhatIsGoneWhileThePlayerGoesOnRewards) {
  hit_and_then([](int tick) { return std::vector{sprite(1, "Q", 81 + 3 * tick, 0)}; });
  EXPECT_EQ(guess(), "rewards Q Z");
}

TEST_F(GuessedRoles, WhatStopsThePlayerIsSolid) {
  hit_and_then([](int) { return std::vector{sprite(1, "Q", 80, 0), sprite(2, "Z", 100, 0)}; });
  EXPECT_EQ(guess(), "solid Q Z");
}

TEST_F(GuessedRoles, WhatFliesAtThePlayerAndIsGoneMayBeABullet) {
  fly("Z", "Player", 3, 81, 0, [](int x) { return x == 81; });
  for (int tick = 0; tick < 40; ++tick) add_tick({sprite(2, "Player", 100, 0)}, "hits", {});
  EXPECT_EQ(guess(), "none Player Z");
}

TEST_F(GuessedRoles, WhatThePlayerFiresRewards) {
  const auto stage = [](int tick) {
    return std::vector{sprite(3, "Player", -10, tick), sprite(2, "Z", 100, tick % 2)};
  };
  for (int tick = 0; tick < 31; ++tick) {
    std::vector<Json> sprites = stage(tick);
    if (tick >= 3) sprites.push_back(sprite(1, "Q", 3 * (tick - 3), 0));
    add_tick(sprites, tick == 30 ? "hits" : "misses", {claim(3, 2, "game.py:5")});
    if (tick >= 3) ticks.back()[tick == 30 ? "hits" : "misses"] = Json::array({claim(1, 2)});
  }
  EXPECT_EQ(guess(), "rewards Q Z");
}

TEST_F(GuessedRoles, WhatThePlayersShotsWearDownRewards) {
  add_tick({sprite(3, "Player", 0, 90), sprite(2, "Z", 100, 0)}, "misses", {claim(3, 2, "game.py:5")});
  for (int shot = 0; shot < 4; ++shot) {
    fly("player_shot", "Z", 3, 81, 0, [](int x) { return x == 81; });
    for (int tick = 0; tick < 40; ++tick)
      add_tick(shot < 3 ? std::vector{sprite(2, "Z", 100, 0)} : std::vector<Json>{}, "hits", {});
    EXPECT_EQ(guess(), shot < 3 ? "solid player_shot Z" : "rewards player_shot Z");
  }
}

TEST_F(GuessedRoles, APlayerWhoIsNamedAsAShotIsKnownByItsSteering) {
  for (const int x : {0, 5, 0, 5, 0, 5, 0, 5})
    add_tick({sprite(1, "Rocket", x, 0), sprite(2, "Asteroid", 100, 0)}, false);
  fly("Rocket", "Asteroid", 3, 81, 0, [](int x) { return x == 81; });
  EXPECT_EQ(guess(), "hurts Rocket Asteroid");
}

TEST_F(GuessedRoles, AShapeOfTheSizeOfARangeIsATrigger) {
  for (int x = 0; x < 40; x += 2)
    add_tick({sprite(1, "Player", x, 0), with_box(sprite(2, "Enemy", 100, 0), -70, -70, 90, 90)}, x > 10);
  EXPECT_EQ(guess(), "trigger Player Enemy");
}

TEST_F(GuessedRoles, WhatThePlayerStaysInUnharmedIsATrigger) {
  for (int visit = 0; visit < 2; ++visit)
    fly("Player", "Z", 1, 160, 0, [](int x) { return x > 70 && x < 130; });
  EXPECT_EQ(guess(), "trigger Player Z");
}

TEST_F(GuessedRoles, TwoThingsThatAreNotThePlayerAreIgnored) {
  for (int x = 0; x < 80; x += 2) {
    add_tick({sprite(1, "Enemy", x, 0), sprite(2, "Coin", 100 - x, 0), sprite(3, "Player", 0, 90)}, "hits",
             {claim(1, 2)});
    ticks.back()["misses"] = Json::array({claim(1, 3, "game.py:5")});
  }
  EXPECT_EQ(guess(), "ignore Coin Enemy");
}

TEST_F(GuessedRoles, WhatStopsDeadAtThePlayerHurts) {
  fly("Z", "Player", 3, 69, 0, never);
  for (int tick = 0; tick < 40; ++tick)
    add_tick({with_box(sprite(1, "Z", 72, 0), 0, 0, 29, 20), sprite(2, "Player", 100, 0)}, true);
  EXPECT_EQ(guess(), "hurts Player Z");
  EXPECT_EQ(found(), "warning early-hit");
}

TEST_F(GuessedRoles, APaddleIsMeantToHitItsBallEvenIfItNeverDoes) {
  fly("Ball", "Paddle", 4, 160, 15, never);
  EXPECT_EQ(found(), "warning missed-hit");
}

TEST_F(GuessedRoles, ABlockThatThePlayerIsStuckInIsSolid) {
  fly("Player", "Block", 5, 95, 0, [](int x) { return x > 80; });
  for (int tick = 0; tick < 40; ++tick)
    add_tick({sprite(1, "Player", 95, 0), sprite(2, "Block", 100, 0)}, true);
  EXPECT_EQ(found(), "warning stuck");
}

TEST_F(GuessedRoles, ALayerOfCoinsAndSpikesHurts) {
  for (const char* name : {"coin", "spike"}) {
    Json thing = sprite(2, "things", 30, 0);
    thing["name"] = name;
    add_tick({sprite(1, "Player", 0, 0), thing}, true);
    ticks.back()["gone"] = Json::array({2});
  }
  EXPECT_EQ(guess(), "hurts Player things");
}

TEST_F(GuessedRoles, AreNamedInTheText) {
  hit_and_then([](int) { return std::vector{sprite(1, "Q", 80, 0), sprite(2, "Z", 100, 0)}; });
  EXPECT_THAT(audit({}).out, testing::ContainsRegex("Q +Z +game.py:88 +1 +1 +solid +a guess: Z stops Q"));
}

TEST_F(GuessedRoles, LeaveANoteOfWhatTheyForgive) {
  fly("Player", "Coin", 1, 60, 0, [](int x) { return x == 60; });
  EXPECT_EQ(found(), "note early-hit");
}

TEST_F(GuessedRoles, AWallThatNeverStopsAnythingLeavesANote) {
  fly("Player", "Wall", 8, 160, 0, never);
  EXPECT_EQ(found(), "note missed-hit");
}

}  // namespace hitlens::app
