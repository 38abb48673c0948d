// The pygame recorder, in small games that each try one thing. They are in pygame/.
#include <fmt/core.h>

#include <set>

#include "recorders/camera_view.hpp"
#include "recorders/pygame_games.hpp"
#include "recording/tick_reader.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

class PygameRecorder : public PygameGames {
 protected:
  void expect_planted_faults(const std::string& style) const {
    record({"faults.py", style, "faulty"});
    EXPECT_THAT(findings(), ElementsAre("3 tunnel", "4 missed-hit", "7 early-hit", "10 phantom-hit"));
    record({"faults.py", style, "clean"});
    EXPECT_THAT(findings(), IsEmpty());
    EXPECT_FALSE(lines_with("hits").empty());
  }
};

INSTANTIATE_TEST_SUITE_P(Each, PygameRecorder, testing::ValuesIn(pygame_names()),
                         [](const auto& which) { return which.param; });

TEST_P(PygameRecorder, FindsFaultsInGroups) { expect_planted_faults("group"); }
TEST_P(PygameRecorder, FindsFaultsBehindACamera) { expect_planted_faults("camera"); }
TEST_P(PygameRecorder, FindsFaultsInBlitsAtRects) { expect_planted_faults("rects"); }
TEST_P(PygameRecorder, FindsFaultsInBlitsAtTuples) { expect_planted_faults("tuples"); }

TEST_P(PygameRecorder, DoesNotChangeHowTheGameBehaves) {
  const CliResult plain = run_program(game({"cases.py", "oddities"}, {}));
  ASSERT_THAT(plain.out, AllOf(HasSubstr("ZeroDivisionError"), HasSubstr("[True, True]"))) << plain.err;
  EXPECT_EQ(record({"cases.py", "oddities"}).out, plain.out);
}

TEST_P(PygameRecorder, WritesEachDistinctPictureOnce) {
  record({"cases.py", "pictures"});
  EXPECT_EQ(lines_with("png").size(), 8U);  // With the pixel that every fill stretches.
  TickReader reader(file);
  std::vector<std::string> corners;
  while (const Tick* tick = reader.next()) {
    const auto shown = std::ranges::find_if(tick->sprites, [](const auto& sprite) {
      return !sprite.properties->hidden && !sprite.properties->appearance.backdrop;
    });
    ASSERT_NE(shown, tick->sprites.end());
    const Color pixel = load_asset(shown->properties->appearance.asset).frames[0].image->at(0, 0);
    corners.push_back(pixel.a == 0 ? "clear"
                                   : fmt::format("{} {} {} {}", pixel.r, pixel.g, pixel.b, pixel.a));
  }
  EXPECT_THAT(corners,
              ElementsAre("255 0 0 255", "255 0 0 255", "255 0 0 255", "0 255 0 255", "clear", "0 255 0 100",
                          "0 0 255 200", "0 0 255 200", "255 255 0 255", "0 255 255 255"));
}

TEST_P(PygameRecorder, ABoxTestBeforeTheGamesOwnPixelTestIsUnjudged) {
  record({"cases.py", "own_pixel_test"});
  EXPECT_THAT(unjudged_hits(file), ElementsAre(HasSubstr(": 3, the game goes on to read the pixels")));
  EXPECT_EQ(lines_with("tick").size(), 3U);
  EXPECT_THAT(lines_with("hits"), IsEmpty());
}

TEST_P(PygameRecorder, ATestForWhatToRedrawIsNoHit) {
  record({"cases.py", "redraw"});
  EXPECT_THAT(unjudged_hits(file), IsEmpty());
  EXPECT_EQ(lines_with("tick").size(), 1U);
  EXPECT_THAT(lines_with("hits"), IsEmpty());
}

TEST_P(PygameRecorder, ACallbackThatRefusesForItsOwnReasonsIsNoMiss) {
  record({"cases.py", "team_callback"});
  EXPECT_EQ(lines_with("tick").size(), 1U);
  EXPECT_THAT(lines_with("misses"), IsEmpty());
}

TEST_P(PygameRecorder, TrueHitsOnUnusualPicturesAreRecordedAsRight) {
  for (const char* name : {"minimap", "turning", "animated"}) {
    record({"cases.py", name});
    EXPECT_FALSE(lines_with("hits").empty()) << name;
    EXPECT_THAT(findings(), IsEmpty()) << name;
  }
}

TEST_P(PygameRecorder, AHitOnASpriteThatBlinksIsOnlyFaint) {
  record({"cases.py", "blinking"});
  EXPECT_THAT(findings(), ElementsAre("0 faint-hit"));
}

TEST_P(PygameRecorder, ATickThatNeverEndsStopsOnlyTheRecording) {
  const CliResult result = run_program(game({"cases.py", "never_flips"}, recorder_for(file)));
  EXPECT_EQ(result.out, "300\n");
  EXPECT_THAT(result.err, HasSubstr("too many tests in one tick"));
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(lost_reasons(file), ElementsAre(HasSubstr("too many tests in one tick")));
}

TEST_P(PygameRecorder, FramesWithoutATickAreLost) {
  record({"left_out.py", "frames_without_flip"});
  EXPECT_THAT(lost_reasons(file), ElementsAre(HasSubstr("never ended a tick")));
}

TEST_P(PygameRecorder, BadExplicitCallsAreLost) {
  record({"left_out.py", "bad_calls"});
  EXPECT_THAT(lost_reasons(file),
              ElementsAre(HasSubstr("hit()"), HasSubstr("its kind must be"), HasSubstr("show()")));
}

TEST_P(PygameRecorder, CountsTheHitsThatItCannotJudge) {
  for (const auto& [name, why] :
       std::vector<std::pair<std::string, std::string>>{{"nothing_drawn", "neither of the two"},
                                                        {"loose_mask", "fits no picture"},
                                                        {"several_pictures", "several pictures"},
                                                        {"iterator", "own callback"}}) {
    record({"left_out.py", name});
    EXPECT_THAT(unjudged_hits(file),
                ElementsAre(AllOf(testing::ContainsRegex("^left_out.py:[0-9]+: 1,"), HasSubstr(why))))
        << name;
    EXPECT_EQ(cli({"audit", file}).status, 1) << name;
    EXPECT_EQ(cli({"audit", file, "--disable", "not-judged"}).status, 0) << name;
  }
}

TEST_P(PygameRecorder, FindsAFalseHitOfAnyThingWithARect) {
  for (const char* name : {"zone", "point", "slots", "no_image", "stale_rect"}) {
    record({"left_out.py", name});
    EXPECT_THAT(findings(), ElementsAre("0 phantom-hit")) << name;
    EXPECT_THAT(unjudged_hits(file), IsEmpty()) << name;
  }
}

TEST_P(PygameRecorder, ACopyOfARectThatIsFurtherOffThanAStepIsNoTrialMove) {
  record({"cases.py", "offset_copy"});
  EXPECT_EQ(audit_report(file).at("findings").at(0).at("gap"), 9);
}

TEST_P(PygameRecorder, AFloorAsLargeAsTheScreenIsNotTheView) {
  record({"cases.py", "floor_as_large_as_the_screen"});
  EXPECT_THAT(lines_with("hits"), Not(IsEmpty()));
}

TEST_P(PygameRecorder, ARectIsJudgedByTheOnePictureOfItsName) {
  record({"cases.py", "picture_beside_its_namesake"});
  EXPECT_EQ(audit_report(file).at("findings").at(0).at("gap"), 6);
  record({"cases.py", "rect_far_behind_its_namesake"});
  EXPECT_EQ(audit_report(file).at("findings").at(0).at("gap"), 38);
}

TEST_P(PygameRecorder, ABoxThatHasStrayedStaysWithTheOneSpriteThatItFitted) {
  record({"cases.py", "box_that_stays_behind"});
  EXPECT_THAT(findings(), testing::Contains(testing::EndsWith("phantom-hit")));
}

TEST_P(PygameRecorder, AHarmfulBoxIsJudgedByThePictureInItAndAnotherByItself) {
  record({"cases.py", "boxes_around_pictures"});
  const Json report = audit_report(file);
  ASSERT_EQ(report.at("warning_count"), 1);
  EXPECT_EQ(report.at("findings").at(0).at("gap"), 19);
}

TEST_P(PygameRecorder, FindsTheHitsThatARectWhichWasNeverMovedMisses) {
  record({"cases.py", "rect_left_behind"});
  EXPECT_THAT(findings(), ElementsAre("93 missed-hit"));
}

TEST_P(PygameRecorder, FindsThemWithPlainVariablesToo) {
  record({"cases.py", "variable_left_behind"});
  EXPECT_THAT(findings(), ElementsAre("93 missed-hit"));
}

TEST_P(PygameRecorder, FindsAReversedOffsetOfMasksWithNoOwner) {
  record({"cases.py", "reversed_offset"});
  EXPECT_THAT(findings(), ElementsAre("0 missed-hit"));
}

TEST_P(PygameRecorder, ACorrectGameInAnyStyleHasAllItsHitsJudgedAsRight) {
  for (const std::string name :
       {"paddle_at_the_mouse", "shot_that_lands_where_the_click_was", "two_pictures_of_one_object",
        "queue_behind_a_camera", "rect_kept_for_the_camera", "rect_that_the_blit_gives", "field_of_vision",
        "blinking_hero", "spark_and_explosion_after_a_hit", "map_drawn_in_another_thread",
        "locked_and_pickled", "wreck_of_another_size", "own_test_with_details"}) {
    const int own_count =
        std::stoi(record({"styles.py", name}, name.starts_with("own_test") ? "styles.sided_hit" : "").out);
    const Json report = audit_report(file);
    EXPECT_GT(own_count, 0) << name;
    EXPECT_EQ(report.at("tests").at(0).at("hits"), own_count) << name;
    EXPECT_EQ(report.at("findings"), Json::array()) << name;
  }
}

TEST_P(PygameRecorder, ALedgeOfStrokesIsNotPinnedOnOneOfThem) {
  record({"styles.py", "ledge_of_strokes"});
  TickReader reader(file);
  std::vector<std::string> hits;
  while (const Tick* tick = reader.next()) {
    for (const GameClaim& claim : tick->claims)
      if (claim.hit)
        hits.push_back(claim.b.properties->layer + " with art '" + claim.b.properties->art + "'");
  }
  EXPECT_THAT(hits, ElementsAre("ledges with art ''"));
}

TEST_P(PygameRecorder, AnObjectThatIsMadeAnewInEachFrameStaysOneSprite) {
  record({"styles.py", "objects_made_anew_in_each_frame"});
  EXPECT_THAT(lines_with("gone"), IsEmpty());
  EXPECT_EQ(lines_with("hits").size(), 6U);
}

TEST_P(PygameRecorder, AFrameThatIsShownInPartsSoonBecomesOneTick) {
  record({"cases.py", "shown_in_parts"});
  EXPECT_EQ(lines_with("tick").size(), 22U);  // The first two of its 20 frames tell that it does so.
}

TEST_P(PygameRecorder, AFogKeepsItsHole) {
  record({"cases.py", "torch", (scratch / "last.png").string()});
  EXPECT_EQ(pixels_unlike_screenshot(file, scratch / "last.png"), 0);
}

TEST_P(PygameRecorder, WhatTheGameLetsGoOfDiesInThatFrame) {
  EXPECT_EQ(record({"cases.py", "let_go"}).out, "3\n");
}

TEST_P(PygameRecorder, AMasksThresholdDoesNotCountForABoxTest) {
  record({"cases.py", "faint_sprite"});
  EXPECT_THAT(findings(), IsEmpty());
  EXPECT_EQ(lines_with("hits").size(), 1U);
}

TEST_P(PygameRecorder, AFrameThatIsShownTwiceIsOneTick) {
  record({"cases.py", "shown_twice"});
  EXPECT_EQ(lines_with("tick").size(), 6U);
}

TEST_P(PygameRecorder, ALargePictureThatKeepsChangingIsWrittenSeldom) {
  record({"cases.py", "changing_overlay"});
  EXPECT_EQ(lines_with("tick").size(), 120U);
  EXPECT_THAT(lines_with("png").size(), testing::Le(16U));
}

TEST_P(PygameRecorder, AGamesOwnOlderCopyOfItIsNotUsed) {
  const fs::path copy = scratch.text("hitlens_recorder.py", "raise RuntimeError");
  std::vector<std::string> launcher = recorder_for(file);
  launcher.insert(launcher.begin(), "PYTHONPATH=" + copy.parent_path().string());
  EXPECT_EQ(run_program(game({"cases.py", "explicit"}, launcher)).status, 0);
  EXPECT_EQ(findings().size(), 2U);
}

TEST_P(PygameRecorder, TestsThatAreNoCollisionsAreNotCounted) {
  for (const char* name : {"screen_and_mouse", "dirty_rects"}) {
    record({"left_out.py", name});
    EXPECT_THAT(unjudged_hits(file), IsEmpty()) << name;
    EXPECT_EQ(cli({"audit", file}).status, 0) << name;
  }
}

TEST_P(PygameRecorder, NoOtherCallHidesAFalseHit) {
  for (const char* name :
       {"smaller_test_after", "two_tests_on_one_line", "explosion_from_a_sheet", "test_inside_kill"}) {
    record({"left_out.py", name});
    EXPECT_THAT(findings(), ElementsAre("0 phantom-hit")) << name;
  }
}

TEST_P(PygameRecorder, FindsATunnelInAnyStep) {
  for (const char* style :
       {"group", "pair", "callback", "rect", "list", "mask", "tuples", "test_first", "undrawn_wall"}) {
    for (const char* step : {"60", "200"}) {
      record({"shot.py", style, step});
      EXPECT_THAT(findings(), ElementsAre(HasSubstr("tunnel"))) << style << " " << step;
    }
  }
}

TEST_P(PygameRecorder, KeepsAllOfTheHitThatEndsTheGame) {
  record({"cases.py", "hitbox"});
  const Json claim = lines_with("hits").at(0).at("hits").at(0);
  EXPECT_EQ(claim.at("a").at("x"), 12);
  TickReader reader(file);
  Shapes shapes;
  while (const Tick* tick = reader.next())
    shapes = tick->claims.empty() ? Shapes() : tick->claims[0].a.properties->shapes;
  ASSERT_EQ(shapes.size(), 1U);
  EXPECT_EQ(json_of(shapes[0]), Json::parse(R"({"type": "rect", "from": [1, 1], "to": [19, 19]})"));
  const std::string source = read_file(source_folder() / "tests/recorders/pygame/cases.py");
  const auto line = std::ranges::count(source.substr(0, source.find("while not here")), '\n') + 1;
  EXPECT_EQ(claim.at("by"), fmt::format("cases.py:{}", line));
}

TEST_P(PygameRecorder, AMissHasTheGamesShapesToo) {
  record({"cases.py", "hitbox"});
  TickReader reader(file);
  std::vector<std::size_t> counts;
  while (const Tick* tick = reader.next()) {
    for (const GameClaim& claim : tick->claims)
      if (!claim.hit) counts.push_back(claim.a.properties->shapes.size() + claim.b.properties->shapes.size());
  }
  EXPECT_THAT(counts, AllOf(Not(IsEmpty()), testing::Each(2U)));
}

TEST_P(PygameRecorder, ExplicitCallsWorkOnlyWhenSwitchedOn) {
  EXPECT_EQ(run_program(game({"cases.py", "explicit"}, {python_path()})).out, "method_descriptor\n");
  record({"cases.py", "explicit"});
  EXPECT_THAT(findings(), testing::UnorderedElementsAre("0 phantom-hit", "0 missed-hit"));
  EXPECT_EQ(lines_with("note").at(0).at("note"), "\"<é>\"");
}

TEST_P(PygameRecorder, WithoutCtypesItStillRecordsGroups) {
  const fs::path broken = scratch.text("ctypes.py", "raise ImportError");
  std::vector<std::string> launcher = recorder_for(file);
  launcher.insert(launcher.begin(), "PYTHONPATH=" + broken.parent_path().string());
  EXPECT_THAT(run_program(game({"faults.py", "group", "faulty"}, launcher)).err, HasSubstr("lacks ctypes"));
  EXPECT_EQ(findings_despite_losses(file).size(), 4U);
}

TEST_P(PygameRecorder, OnAFreeThreadedPythonItStillRecordsGroups) {
  const fs::path pretence = scratch.text(
      "sitecustomize.py", "import sysconfig\nsysconfig.get_config_vars()['Py_GIL_DISABLED'] = 1\n");
  std::vector<std::string> launcher = recorder_for(file);
  launcher.insert(launcher.begin(), "PYTHONPATH=" + pretence.parent_path().string());
  EXPECT_THAT(run_program(game({"faults.py", "group", "faulty"}, launcher)).err, HasSubstr("free-threaded"));
  EXPECT_EQ(findings_despite_losses(file).size(), 4U);
}

TEST_P(PygameRecorder, OffersNoStartFunction) {
  EXPECT_EQ(record({"cases.py", "last_note"}).out, "False show hit miss note tick\n");
}

TEST_P(PygameRecorder, WritesTheLastNoteAtExit) {
  record({"cases.py", "last_note"});
  EXPECT_THAT(notes_by_run(file), ElementsAre("the end"));
}

TEST_P(PygameRecorder, AFullDiskStopsOnlyTheRecording) {
  const fs::path device = harmless_device(scratch, "full");
  SKIP_WITHOUT_DEVICE(device);
  std::vector<std::string> launcher = recorder_for(device);
  launcher.insert(launcher.end(), {"flock", "--shared", device});  // Another program may lock a device.
  const CliResult full = run_program(game({"faults.py", "rects", "faulty"}, launcher));
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err,
              testing::MatchesRegex("hitlens: recording to [^\n]*/full has stopped: No space left on device\n"
                                    "hitlens: [^\n]*was cut short[^\n]*\n"));
  EXPECT_EQ(full.out, run_program(game({"faults.py", "rects", "faulty"}, {})).out);
}

TEST_P(PygameRecorder, AKilledGameLeavesWholeTicks) {
  Process running(game({"cases.py", "endless"}, {python_path(), "HITLENS_RECORD=" + file.string()}));
  ASSERT_TRUE(eventually([&] { return fs::exists(file) && lines_with("tick").size() >= 5; }));
  running.kill();
  TickReader reader(file);
  std::size_t ticks = 0;
  while (reader.next() != nullptr) ++ticks;
  EXPECT_EQ(ticks, lines_with("tick").size());
  EXPECT_THAT(reader.warnings(), IsEmpty());
}

TEST_P(PygameRecorder, ChildPythonsMakeRunsOfTheirOwn) {
  EXPECT_THAT(record({"cases.py", "family"}).err, HasSubstr("Recorded 6 ticks"));
  EXPECT_EQ(lines_with("format").size(), 3U);
}

TEST_P(PygameRecorder, AnIsolatedPythonDoesNotCostTheOlderRecording) {
  record({"cases.py", "hitbox"});
  const std::string older = read_file(file);
  std::vector<std::string> command = game({"cases.py", "hitbox"}, recorder_for(file));
  command.insert(command.end() - 2, "-I");
  EXPECT_EQ(run_program(command).status, 2);
  EXPECT_EQ(read_file(file), older);
}

TEST_P(PygameRecorder, GamesInTurnMakeOneRunEach) {
  std::vector<std::string> launcher = recorder_for(file);
  launcher.insert(launcher.end(), {"sh", "-c", R"("$@" && "$@")", "sh"});
  EXPECT_THAT(run_program(game({"cases.py", "own_pixel_test"}, launcher)).err, HasSubstr("Recorded 6 ticks"));
  EXPECT_EQ(lines_with("format").size(), 2U);
}

TEST_P(PygameRecorder, FindingsInAliensAgreeWithPygamesMasks) {
  const std::string aliens = "/usr/share/doc/python-pygame-doc/examples/aliens.py";
  if (!fs::exists(aliens)) GTEST_SKIP() << aliens << " is absent; it is in python-pygame-doc";
  const std::vector<std::string> words{"aliens_bot.py", aliens, "1200"};
  const Json played = record(words).json();
  EXPECT_EQ(played, run_program(game(words, {})).json());

  std::multiset<int> apart;
  for (const Json& hit : played.at("hits")) {
    if (hit.at("touch") == false) apart.insert(hit.at("tick").get<int>());
  }
  ASSERT_GT(apart.size(), 5U);
  ASSERT_LT(apart.size(), played.at("hits").size());
  const Json report = audit_report(file);
  std::multiset<int> false_hits;
  for (const Json& finding : report.at("findings")) {
    if (finding.at("rule") == "tunnel") continue;  // Masks at one moment say nothing about it.
    EXPECT_THAT(finding.at("rule").get<std::string>(), testing::AnyOf("early-hit", "phantom-hit"));
    false_hits.insert(finding.at("tick").get<int>());
  }
  // A hit just after the pixels touched is no finding, but the table of tests counts it.
  EXPECT_THAT(apart, testing::IsSupersetOf(false_hits));
  std::size_t counted_false = 0;
  for (const Json& test : report.at("tests")) counted_false += test.at("false_hits").get<std::size_t>();
  EXPECT_EQ(counted_false, apart.size());
}

}  // namespace
}  // namespace hitlens::app
