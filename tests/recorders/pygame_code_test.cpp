// What the pygame recorder reads of the code around each test.
#include <fmt/format.h>

#include "recorders/pygame_games.hpp"

namespace hitlens::app {
namespace {

class PygameCode : public PygameGames {};

INSTANTIATE_TEST_SUITE_P(Each, PygameCode, testing::ValuesIn(pygame_names()),
                         [](const auto& which) { return which.param; });

TEST_P(PygameCode, SaysWhatEachSideIsCalledAndWhatAHitRuns) {
  record({"meanings.py"});
  std::vector<std::string> found;
  for (const Json& line : lines_with("test_code")) {
    const Json& entry = line["test_code"].at(0);
    const auto text = [&](const char* key) {
      return fmt::format("{}", fmt::join(entry[key].get<std::vector<std::string>>(), "; "));
    };
    found.push_back(fmt::format("{} [{}] {} [{}]: {}", entry["a"].get<std::string>(), text("a_names"),
                                entry["b"].get<std::string>(), text("b_names"), text("then")));
  }
  EXPECT_THAT(found, testing::ElementsAre(
                         "Hero [hero] InACondition [thing]: a.health -= 1",
                         "Hero [hero] InAVariable [coins; thing]: b.kill(); score += b.kind",
                         "Hero [hero] AfterAContinue [wall; thing]: if b.kind; a.rect.top = b.rect.top",
                         "InTheCaller [thing] Hero [hero]: b.take(2); b.health -= ...",
                         "Hero [hero] TwoCallersUp [thing]: moving = None; hero.moving = None",
                         "Hero [hero] BesideAnotherTest [thing]: a.kind = 2; b.kind = 3",
                         "Hero [hero] WithPrivateTexts [thing]: settings = dead; settings.pin = ...; str()",
                         "Hero [hero] ByAnEvent [thing]: a.hero_was_hit(); break"));
  EXPECT_THAT(cli({"audit", file}).out, HasSubstr("a hit runs Hero.health -= 1"));
}

TEST_P(PygameCode, SaysWhatTheKeysMoveAndFollowsAMethodOfItsOwnClass) {
  record({"plain_names.py"});
  const Json entry = lines_with("test_code").at(0)["test_code"].at(0);
  EXPECT_EQ(entry["steered"], Json::array({"a"}));
  EXPECT_EQ(entry["then"], Json::array({"self.stop()", "self.playing = False"}));
}

TEST_P(PygameCode, HitboxesInATupleOrAnObjectAreTheirPicturesAndAnIconIsNoShot) {
  record({"plain_names.py"});
  EXPECT_THAT(findings(), testing::ElementsAre("2 phantom-hit"));
}

TEST_P(PygameCode, AHitIsJudgedByThePicturesBeforeARespawnOrAGameOver) {
  record({"fatal_hits.py"});
  EXPECT_THAT(findings(), testing::ElementsAre("7 phantom-hit"));
}

TEST_P(PygameCode, AnUndrawnPartIsJudgedByThePictureOfItsHolder) {
  record({"parts.py"});
  EXPECT_THAT(cli({"audit", file}).out, testing::AllOf(HasSubstr("Spike hurts Player from 110 px away"),
                                                       HasSubstr("Meteor hurts Player from 210 px away")));
}

TEST_P(PygameCode, AHitIsJudgedThoughItsFrameIsPaintedOver) {
  record({"painted_over.py"});
  EXPECT_EQ(audit_report(file).at("tests").at(0).at("hits"), 1);
  EXPECT_THAT(findings(), testing::IsEmpty());
}

TEST_P(PygameCode, FollowsPrivateAttributesAndReturnedStatesAndTakesTheBranchOfEachClass) {
  record({"rare_idioms.py"});
  std::vector<std::string> effects;
  for (const Json& line : lines_with("test_code")) {
    for (const Json& entry : line["test_code"])
      effects.push_back(fmt::format("{}", fmt::join(entry["then"].get<std::vector<std::string>>(), "; ")));
  }
  EXPECT_THAT(effects, testing::ElementsAre("dx = 0", "a.rect.bottom = b.rect.top; b.key = ...",
                                            "a.lives -= 1", "result = dead"));
  EXPECT_THAT(findings(), testing::ElementsAre("2 phantom-hit"))
      << "a colour key is no pixel test, and a wall out of view is judged by its box";
}

TEST_P(PygameCode, ABoxThatHasLeftItsPictureIsNotTakenForTheSwordThatItLiesIn) {
  record({"stale_copy.py"});
  EXPECT_THAT(cli({"audit", file}).out, HasSubstr("zombie hurts player from 60 px away"));
}

}  // namespace
}  // namespace hitlens::app
