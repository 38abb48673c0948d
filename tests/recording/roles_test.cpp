// What each role makes of an encounter, and how the project file gives one.
#include "common/staged_game.hpp"

namespace hitlens::app {

class ContactRoles : public StagedGame {
 protected:
  /// With a hitbox that reaches 16 px past the layer's art, so that a hit comes at another tick.
  int warnings_with_wider(const std::string& layer) {
    const Json box{{"type", "rect"}, {"from", {-16, -16}}, {"to", {36, 36}}};
    const Json hitbox{{"layer", layer}, {"shapes", Json::array({box})}};
    const Json tuning{{"format", "hitlens-tuning"}, {"version", 1}, {"hitboxes", Json::array({hitbox})}};
    const Json tried =
        audit({"--format", "json", "--try", scratch.text("tuning.json", tuning.dump())}).json();
    EXPECT_NE(tried["first_changed_tick"], Json());
    return tried["warning_count"];
  }
};

TEST_F(ContactRoles, AHitFromAfarIsAWarningOnlyWhereItMayHurt) {
  fly("A", "B", 1, 70, 0, [](int x) { return x == 70; });
  EXPECT_EQ(found(), "warning early-hit");
  EXPECT_EQ(found_as("hurts"), "warning early-hit");
  for (const char* role : {"rewards", "solid", "trigger", "ignore"}) EXPECT_EQ(found_as(role), "") << role;
}

TEST_F(ContactRoles, OfSeveralSpikesThatAreHitAtOnceOnlyTheNearestIsJudged) {
  for (const auto& [near_y, wanted] : {std::pair{19, ""}, {25, "warning phantom-hit"}}) {
    ticks.clear();
    for (const int x : {48, 50, 52}) {
      add_tick({sprite(1, "Player", x, 0), sprite(2, "Spike", 70, near_y), sprite(3, "Spike", 30, 30)},
               "hits", x == 52 ? std::vector{claim(1, 2), claim(1, 3)} : std::vector<Json>{});
    }
    EXPECT_EQ(found(), wanted);
  }
}

TEST_F(ContactRoles, AnEarlyHitWithinTheSlackIsANote) {
  fly("A", "B", 1, 78, 0, [](int x) { return x == 78; });
  EXPECT_EQ(found_as("hurts"), "note early-hit");
}

TEST_F(ContactRoles, AnEarlyHitThatWouldTouchWithinTwoTicksIsANote) {
  fly("A", "B", 5, 75, 0, [](int x) { return x == 75; });
  EXPECT_EQ(found_as("hurts"), "note early-hit");
}

TEST_F(ContactRoles, TheTwoTicksCountFromTheLastPictureWhenTheHitIsNeverDrawn) {
  fly("A", "B", 5, 65, 0, never);
  Json tested_ahead = claim(1, 2);
  tested_ahead["a"] = {{"id", 1}, {"x", 75}};
  add_tick({sprite(1, "A", 70, 0), sprite(2, "B", 100, 0)}, "hits", {tested_ahead});
  ticks.back()["gone"] = {1, 2};
  EXPECT_EQ(found_as("hurts"), "warning early-hit");
  EXPECT_THAT(audit({}).out, HasSubstr("would have met 3 ticks after the last picture"));
}

TEST_F(ContactRoles, AShapeThatLagsItsArtIsNotExcusedByTwoTicks) {
  for (const int x : {30, 65, 100, 135})
    add_tick({with_box(sprite(1, "A", x, 0), -35, 0, -15, 20), sprite(2, "B", 100, 0)}, x == 135);
  EXPECT_EQ(found_as("hurts"), "warning phantom-hit");
}

TEST_F(ContactRoles, APhantomHitWithinTheSlackIsANote) {
  fly("A", "B", 5, 100, 22, [](int x) { return x == 100; });
  EXPECT_EQ(found_as("hurts"), "note phantom-hit");
}

TEST_F(ContactRoles, AMissIsNeverAWarningWhereItHurts) {
  fly("A", "B", 4, 160, 0, never);
  EXPECT_EQ(found_as("hurts"), "");
}

TEST_F(ContactRoles, ARewardMayBeGrazedByTheSlack) {
  fly("A", "B", 4, 160, 18, never);
  EXPECT_EQ(found_as("rewards"), "");
}

TEST_F(ContactRoles, ARewardThatIsEnteredDeeperThanTheSlackMustHit) {
  fly("A", "B", 4, 160, 17, never);
  EXPECT_EQ(found_as("rewards"), "warning missed-hit");
}

TEST_F(ContactRoles, ARewardMayHitLongAfterTheArtMet) {
  fly("A", "B", 1, 160, 0, [](int x) { return x == 100; });
  EXPECT_EQ(found_as("rewards"), "");
}

TEST_F(ContactRoles, WithNoRoleAMissOfUnderAHalfIsANote) {
  fly("A", "B", 4, 160, 11, never);
  EXPECT_EQ(found(), "note missed-hit");
}

TEST_F(ContactRoles, WithNoRoleAMissOfAHalfIsAWarning) {
  fly("A", "B", 4, 160, 10, never);
  EXPECT_EQ(found(), "warning missed-hit");
}

TEST_F(ContactRoles, AHitMayComeTwoTicksAfterTheArtParted) {
  fly("A", "B", 16, 160, 0, [](int x) { return x == 144; });
  EXPECT_EQ(found(), "");
}

TEST_F(ContactRoles, AHitThatComesThreeTicksAfterTheArtPartedIsAWarning) {
  fly("A", "B", 16, 160, 0, [](int x) { return x == 160; });
  EXPECT_THAT(found(), HasSubstr("warning phantom-hit"));
}

TEST_F(ContactRoles, ATouchJustBeforeExcusesNoHitAfterALeap) {
  fly("A", "B", 1, 81, 0, never);
  add_tick({sprite(1, "A", 20, 0), sprite(2, "B", 100, 0)}, true);
  EXPECT_EQ(found_as("hurts"), "warning phantom-hit");
}

TEST_F(ContactRoles, ATriggersHitExcusesNoMissedReward) {
  set_contacts(R"({"by": "game.py:5", "role": "trigger"}, {"by": "game.py:88", "role": "rewards"})");
  fly("A", "B", 4, 160, 0, never);
  ticks[19]["hits"] = Json::array({claim(1, 2, "game.py:5")});
  EXPECT_EQ(found(), "warning missed-hit");
}

TEST_F(ContactRoles, AFairHitExcusesNoWideHitOfAnotherTest) {
  fly("A", "B", 1, 81, 0, [](int x) { return x == 81; });
  add_tick({sprite(1, "A", 66, 0), sprite(2, "B", 100, 0)}, "hits", {claim(1, 2, "game.py:90")});
  EXPECT_EQ(found_as("hurts"), "warning phantom-hit");
}

TEST_F(ContactRoles, AFairHitDoesNotExcuseThoseThatGoOnFarAway) {
  fly("A", "B", 4, 200, 0, [](int x) { return x >= 84; });
  EXPECT_EQ(found_as("hurts"), "warning phantom-hit");
}

TEST_F(ContactRoles, RestingContactIsNoWarning) {
  for (const int y : {-30, -27, -24, -24, -24, -24})
    add_tick({with_box(sprite(1, "A", 0, y), 0, 0, 20, 24), sprite(2, "B", 0, 0, "long")},
             y == -24 && ticks.size() > 2);
  EXPECT_EQ(found_as("none"), "note phantom-hit");
  EXPECT_EQ(found_as("hurts"), "warning phantom-hit");
}

TEST_F(ContactRoles, AFalseHitTellsAShiftedShapeFromALargeOneAndFromAWrongMask) {
  const auto text_for = [&](int left, int right) {
    ticks.clear();
    add_tick({with_box(sprite(1, "A", 70, 0), left, 0, right, 20), sprite(2, "B", 100, 0)}, true);
    return audit({}).out;
  };
  EXPECT_THAT(text_for(12, 32), HasSubstr("is shifted by (12, 0) from its picture"));
  EXPECT_THAT(text_for(-12, 32),
              AllOf(HasSubstr("past its art"), Not(HasSubstr("shifted")), Not(HasSubstr("masks"))));
  ticks.clear();
  add_tick({sprite(1, "A", 70, 0), sprite(2, "B", 100, 0)}, true);
  ticks.back()["hits"][0]["kind"] = "pixels";
  EXPECT_THAT(audit({}).out, HasSubstr("the game tested masks"));
}

TEST_F(ContactRoles, AWideStompIsOnlyANoteWhereTheFallerBouncesOffUnharmed) {
  const auto come_down = [&](int step_after) {
    ticks.clear();
    for (int y = -60; y <= -30; y += 3)
      add_tick({sprite(1, "Player", 0, y), sprite(2, "Enemy", 0, 0)}, y == -30);
    for (int i = 1; i < 40; ++i) add_tick({sprite(1, "Player", 0, -30 + i * step_after)}, "hits", {});
    return found();
  };
  EXPECT_EQ(come_down(-3), "note early-hit");
  EXPECT_EQ(warnings_with_wider("Enemy"), 0);
  EXPECT_EQ(come_down(3), "warning early-hit");
  EXPECT_EQ(warnings_with_wider("Enemy"), 1);
}

TEST_F(ContactRoles, ATriedEncounterGoesOnByTheGamesRounding) {
  header["rounding"] = "nearest";
  // Cut off to whole pixels, the way on would dip into B's top row.
  for (int i = 0; i <= 25; ++i)
    add_tick({sprite(1, "A", 3 * i, -20.6 + 0.02 * i), sprite(2, "B", 100, 0)}, i == 25);
  const TestPath tuning = scratch.text("tuning.json", R"({"hitboxes": [{"layer": "A",
      "shapes": [{"type": "rect", "from": [5, 5], "to": [15, 15]}]}]})");
  const Json tried = audit({"--format", "json", "--try", tuning}).json();
  EXPECT_EQ(tried["first_changed_tick"], 25);
  EXPECT_EQ(tried["findings"], Json::array());
}

TEST_F(ContactRoles, ARowNamesEachTickOnce) {
  add_tick({sprite(1, "A", 0, 0), sprite(2, "B", 30, 0), sprite(3, "B", -30, 0)}, "hits",
           {claim(1, 2), claim(1, 3)});
  EXPECT_THAT(audit({}).out, HasSubstr("2 warnings with this cause\n"));
}

TEST_F(ContactRoles, TheUsualSlackHoldsAlongEachAxisAndAGivenOneIsADistance) {
  add_tick({sprite(1, "A", 78, -22), sprite(2, "B", 100, 0)}, true);
  EXPECT_EQ(found_as("hurts"), "note phantom-hit");
  EXPECT_EQ(audit({"--slack", "2"}).status, 1);
}

TEST_F(ContactRoles, AGapOfThreePixelsIsAWarning) {
  add_tick({sprite(1, "A", 77, 0), sprite(2, "B", 100, 0)}, true);
  EXPECT_EQ(found_as("hurts"), "warning phantom-hit");
}

TEST_F(ContactRoles, ATestThatRepeatsAnothersFalseHitIsNoSecondCause) {
  fly("Player", "Enemy", 1, 62, 0, [](int x) { return x >= 60; });
  ticks.back()["hits"].push_back(claim(1, 2, "game.py:95"));
  EXPECT_EQ(found(), "warning early-hit");
  set_contacts(R"({"by": "game.py:88", "role": "trigger"})");
  EXPECT_EQ(audit().json()["findings"].at(0)["by"], "game.py:95");
}

TEST_F(ContactRoles, AWideHitOnWhatHasDiedIsOnlyANote) {
  ticks.push_back({{"art", "corpse"}, {"asset", "tile.png"}, {"source", "zombie/dead_1.png"}});
  const auto hit_as = [&](const char* first_art) {
    ticks.resize(1);
    for (int x = 50; x <= 60; ++x)
      add_tick({sprite(1, "Player", x, 0), sprite(2, "Zombie", 100, 0, x < 55 ? first_art : "corpse")},
               x == 60);
    return found();
  };
  EXPECT_EQ(hit_as("big"), "note early-hit");
  EXPECT_EQ(warnings_with_wider("Zombie"), 0);
  EXPECT_EQ(hit_as("corpse"), "warning early-hit");
  EXPECT_EQ(warnings_with_wider("Zombie"), 1);
}

TEST_F(ContactRoles, AnEncounterIsJudgedOnceHoweverManyTestsHit) {
  fly("A", "B", 1, 69, 0, never);
  for (const int x : {70, 71, 72})
    add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0)}, "hits",
             {claim(1, 2), claim(1, 2, "game.py:90")});
  EXPECT_EQ(found(), "warning early-hit");
}

TEST_F(ContactRoles, AnEncounterGoesOnWhenASpriteWithNoLayerChangesItsArt) {
  for (const char* art : {"big", "tile", "big"}) {
    Json changing = sprite(1, "", 0, 0, art);
    changing.erase("layer");
    add_tick({changing, sprite(2, "B", 100, 0)}, true);
  }
  EXPECT_EQ(found(), "warning phantom-hit");
}

TEST_F(ContactRoles, ARangeHidesNoUnfairHitOfAnotherTest) {
  set_contacts(R"({"a": "A", "b": "B", "role": "hurts"}, {"by": "game.py:5", "role": "trigger"})");
  for (int x = 0; x < 70; ++x)
    add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0)}, "hits", {claim(1, 2, "game.py:5")});
  add_tick({sprite(1, "A", 70, 0), sprite(2, "B", 100, 0)}, "hits", {claim(1, 2, "game.py:5"), claim(1, 2)});
  const Json result = audit().json();
  ASSERT_EQ(result["findings"].size(), 1U);
  EXPECT_EQ(result["findings"][0]["by"], "game.py:88");
  EXPECT_EQ(result["tests"][0]["role"], "trigger");
  EXPECT_EQ(result["tests"][1]["role"], "hurts");
}

TEST_F(ContactRoles, ABlankFrameOfABlinkIsOnlyANote) {
  scratch.png("small.png", Image(4, 4));
  add_tick({sprite(1, "A", 96, 0), sprite(2, "B", 130, 0)}, false);
  add_tick({sprite(1, "A", 100, 0, "small"), sprite(2, "B", 130, 0)}, true);
  EXPECT_EQ(found(), "note phantom-hit");
}

TEST_F(ContactRoles, ARowSaysItsCauseAsAPlayerWouldFeelIt) {
  for (const int gap : {0, 5, 15, 0}) {
    fly("Player", "Fly", 1, gap == 0 ? 81 : 80 - gap, 0,
        [&](int x) { return x == (gap == 0 ? 81 : 80 - gap); });
    ticks.back()["gone"] = {1, 2};
  }
  EXPECT_THAT(audit({}).out, HasSubstr("Fly hurts Player from up to 15 px away: 2 of 4 hits, at game.py:88"));
  EXPECT_EQ(audit().json()["causes"].size(), 1U);
}

TEST_F(ContactRoles, EarlyAndPhantomHitsOfOneTestAreOneCause) {
  fly("A", "B", 1, 70, 0, [](int x) { return x == 70; });
  ticks.back()["gone"] = {1, 2};
  fly("A", "B", 5, 100, 30, [](int x) { return x == 100; });
  EXPECT_EQ(found(), "warning early-hit; warning phantom-hit");
  EXPECT_EQ(audit().json()["causes"].size(), 1U);
}

TEST_F(ContactRoles, TheWidestUnfairHitComesBeforeAMoreFrequentOne) {
  for (const auto& [foe, x] : {std::pair{"Bee", 75}, {"Bee", 75}, {"Wasp", 60}}) {
    fly("Player", foe, 1, x, 0, [last = x](int at) { return at == last; });
    ticks.back()["gone"] = {1, 2};
  }
  EXPECT_THAT(audit().json()["causes"][0]["summary"],
              testing::Eq("Wasp hurts Player from 20 px away: 1 of 1 hit, at game.py:88"));
}

TEST_F(ContactRoles, SeveralRecordingsShareARow) {
  fly("Player", "Fly", 1, 70, 0, [](int x) { return x == 70; });
  EXPECT_THAT(cli({"audit", write("one.jsonl"), write("two.jsonl")}).out,
              HasSubstr("from up to 10 px away: 2 of 2 hits"));
}

TEST_F(ContactRoles, AnEntrySaysWhichOfTheTwoIsHurt) {
  fly("A", "B", 1, 70, 0, [](int x) { return x == 70; });
  set_contacts(R"({"a": "b", "b": "a", "role": "Hurts"})");
  EXPECT_THAT(audit({}).out, HasSubstr("A hurts B from 10 px away"));
}

TEST_F(ContactRoles, TheLastEntryThatFitsWins) {
  fly("A", "B", 1, 70, 0, [](int x) { return x == 70; });
  set_contacts(
      R"({"a": "A", "b": "B", "role": "hurts"}, {"by": "game.py", "role": "solid"}, {"by": "game.py:8", "role": "hurts"})");
  EXPECT_EQ(audit().json()["tests"][0]["role"], "solid");
}

TEST_F(ContactRoles, TheFlagsSlackWinsOverAnEntrys) {
  fly("A", "B", 1, 70, 0, [](int x) { return x == 70; });
  set_contacts(R"({"a": "A", "b": "*", "role": "hurts", "slack": 10})");
  EXPECT_EQ(audit({}).status, 0);
  EXPECT_EQ(audit({"--slack", "9"}).status, 1);
}

TEST_F(ContactRoles, ATestsRoleHoldsForTheMissesThatCompleteImplies) {
  header["complete"] = Json::array({Json::array({"A", "B"})});
  set_contacts(R"({"by": "game.py:88", "role": "hurts"})");
  for (int x = 0; x <= 160; x += 4) add_tick({sprite(1, "A", x, 0), sprite(2, "B", 100, 0)}, "hits", {});
  add_tick({sprite(3, "A", 100, 0), sprite(2, "B", 100, 0)}, "hits", {claim(3, 2)});
  EXPECT_EQ(found(), "");
}

TEST_F(ContactRoles, AnIgnoredTestNeedNotBeJudged) {
  fly("A", "B", 1, 3, 0, never);
  ticks.back()["unjudged"] = {{{"by", "menu.py:4"}, {"hits", 3}}};
  EXPECT_EQ(found(), "warning not-judged");
  set_contacts(R"({"by": "menu.py:4", "role": "ignore"})");
  EXPECT_EQ(found(), "");
}

TEST_F(ContactRoles, ALayerOrATestThatNoRecordingHasIsNamedWithTheNearest) {
  fly("Player", "Fly", 1, 3, 0, never);
  set_contacts(R"({"a": "Plyer", "b": "Fly", "role": "hurts"}, {"by": "game.py:89", "role": "solid"})");
  const std::string err = audit().err;
  EXPECT_THAT(err,
              testing::ContainsRegex(R"(hitlens.json.*contacts\[0\].*layer "Plyer".*did you mean "Player")"));
  EXPECT_THAT(err, testing::ContainsRegex(R"(contacts\[1\].*test "game.py:89".*did you mean "game.py:88")"));
}

TEST_F(ContactRoles, ALayerThatAnotherRecordingHasIsNoMistake) {
  set_contacts(R"({"a": "Player", "b": "Boss", "role": "hurts"})");
  fly("Player", "Fly", 1, 3, 0, never);
  const TestPath first = write("first.jsonl");
  fly("Player", "Boss", 1, 3, 0, never);
  EXPECT_EQ(cli({"audit", first, write("second.jsonl")}).err, "");
}

TEST_F(ContactRoles, ABadEntryIsAnErrorThatNamesItsPlace) {
  fly("A", "B", 1, 3, 0, never);
  for (const auto& [entry, said] : {std::pair{R"({"a": "A", "role": "hurt"})", "contacts[0].role"},
                                    {R"({"a": "A", "role": "hurts", "slack": -1})", "contacts[0].slack"},
                                    {R"({"a": "A", "layer": "B", "role": "solid"})", "layer"},
                                    {R"({"a": "A", "b": "B"})", "role"},
                                    {R"({"role": "ignore"})", "needs the layers"}}) {
    set_contacts(entry);
    const CliResult result = audit();
    EXPECT_EQ(result.status, 2) << entry;
    EXPECT_THAT(result.err, HasSubstr(said));
  }
}

TEST_F(ContactRoles, InitKeepsTheStricterOfTwoRecordingsGuesses) {
  for (const int gone : {1, 2}) {
    ticks.clear();
    fly("Player", "Z", 1, 70, 0, [](int x) { return x == 70; });
    ticks.back()["gone"] = Json::array({gone});
    write(gone == 1 ? "z-dies.jsonl" : "a-takes.jsonl");
  }
  cli({"init", scratch / "."});
  EXPECT_EQ(json_file(scratch / "hitlens.json")["contacts"].at(0)["role"], "hurts");
}

TEST_F(ContactRoles, InitWritesTheGuessedRoles) {
  fly("Player", "Fly", 1, 81, 0, [](int x) { return x == 81; });
  write();
  const CliResult result = cli({"init", scratch / "."});
  EXPECT_THAT(result.out, HasSubstr("Fly hurts Player"));
  EXPECT_EQ(json_file(scratch / "hitlens.json")["contacts"],
            Json::parse(R"([{"a": "Player", "b": "Fly", "role": "hurts"}])"));
  EXPECT_EQ(audit().json()["contacts"][0]["guessed"], false);
}

using WideHits = StagedGame;

TEST_F(WideHits, OneByMasksIsNoMatterOfATick) {
  fly("Player", "Enemy", 14, 70, 0, [](int x) { return x == 70; });
  EXPECT_EQ(found(), "note early-hit");
  ticks.back()["hits"][0]["kind"] = "pixels";
  EXPECT_EQ(found(), "warning early-hit");
}

TEST_F(WideHits, ABoxThatFitsTheMirroredArtIsSaidNotToFlip) {
  Image left_half(20, 20);
  for (std::size_t i = 0; i < left_half.pixels.size(); ++i)
    left_half.pixels[i] = i % 20 < 8 ? rgb(0xFFFFFF) : Color{};
  scratch.png("small.png", left_half);
  for (const auto& [left, is_mirrored] : {std::pair{12, true}, {0, false}}) {
    ticks.clear();
    add_tick({with_box(sprite(1, "Player", 81, 0, "small"), left, 0, 20, 20), sprite(2, "Enemy", 100, 0)},
             true);
    EXPECT_EQ(audit({}).out.find("does not flip with the picture") != std::string::npos, is_mirrored);
  }
}

using MissedShots = StagedGame;

TEST_F(MissedShots, OneThatAnotherTargetTakesOnItsWayInIsNoMiss) {
  for (int x = 70; x <= 94; x += 4) {
    add_tick({sprite(1, "PlayerBullet", x, 0), sprite(2, "Enemy", 100, 10), sprite(3, "Enemy", 112, -10)},
             false);
  }
  EXPECT_EQ(found(), "warning missed-hit");
  ticks.back()["hits"] = Json::array({claim(1, 3)});
  EXPECT_EQ(found(), "");
}

}  // namespace hitlens::app
