// The roles in a replay's Findings list, and correcting them.

#include "editor/unfair_game.hpp"
#include "editor_fixture.hpp"

namespace hitlens::app {

using testing::ElementsAre;

class CorrectingRoles : public Editing {
 protected:
  /// The game says hit three times, when a fly is 6, 4 and 0 px from the player.
  CorrectingRoles() { open_game(unfair_game::text({6, 4, 0})); }

  void open_game(const std::string& content) {
    open_alone(editor, scratch.text("game.jsonl", content));
    settle();
  }
  ReplayWorkspace& replay() { return tab<ReplayWorkspace>(); }
  std::vector<std::string> rows() {
    const FoldedPtr found = finished_findings(editor).found;
    std::vector<std::string> all;
    all.reserve(found->groups.size());
    for (const FindingGroup& group : found->groups) all.push_back(group.summary);
    return all;
  }
  void correct(const Contact& contact, Role role) {
    front().set_role({.contact = contact, .role = role});
    settle();
  }
  Json contacts() { return Json::parse(read_file(project))["contacts"]; }
  void write_contacts(const std::string& entries) {
    scratch.text("hitlens.json",
                 R"({"format": "hitlens-project", "version": 1, "contacts": [)" + entries + "]}");
    editor.watch_files();
    settle();
  }

  TestPath project = scratch / "hitlens.json";
};

TEST_F(CorrectingRoles, ARowSaysWhatThePlayerFeelsAndWhichRoleApplied) {
  EXPECT_THAT(rows(), ElementsAre("Fly hurts Player from up to 6 px away: 2 of 3 hits, at game.py:88"));
  const FoldedPtr found = front().findings().found;
  ASSERT_NE(found->groups[0].role, nullptr);
  EXPECT_EQ(found->groups[0].role->role, Role::hurts);
  EXPECT_TRUE(found->groups[0].role->is_guess);
  EXPECT_NE(found->groups[0].role->why, "");
}

TEST_F(CorrectingRoles, ACorrectionMakesTheProjectFileAndSaysWhere) {
  correct({"Player", "Fly", "game.py:88"}, Role::rewards);
  EXPECT_EQ(contacts(), Json::parse(R"([{"a": "Player", "b": "Fly", "role": "rewards"}])"));
  EXPECT_THAT(editor.prompts.status, AllOf(HasSubstr(fs::path(project).parent_path().filename().string()),
                                           HasSubstr("hitlens.json")));
  EXPECT_THAT(rows(), ElementsAre());
  EXPECT_EQ(cli({"audit", scratch / "game.jsonl"}).status, 0);
}

TEST_F(CorrectingRoles, TheOtherSideCanBeMadeThePlayer) {
  correct({"Fly", "Player", "game.py:88"}, Role::hurts);
  EXPECT_THAT(rows(), ElementsAre(testing::StartsWith("Player hurts Fly")));
}

TEST_F(CorrectingRoles, ACorrectionReplacesTheEntryForThatContactAndUndoBringsItBack) {
  write_contacts(
      R"({"a": "fly", "b": "PLAYER", "role": "solid", "slack": 5}, {"a": "x", "b": "y", "role": "solid"})");
  const Json before = contacts();
  ContactRole meant = replay().audit().roles.at(0);
  meant.role = Role::trigger;
  front().set_role(meant);
  const Json after = Json::parse(
      R"([{"a": "x", "b": "y", "role": "solid"}, {"a": "Fly", "b": "Player", "role": "trigger", "slack": 5}])");
  EXPECT_EQ(contacts(), after);
  run_action(front(), "undo");
  EXPECT_EQ(contacts(), before);
  run_action(front(), "redo");
  EXPECT_EQ(contacts(), after);
}

TEST_F(CorrectingRoles, AnEntryNamesItsTestWhenTheTwoLayersHaveAnother) {
  open_game(unfair_game::text({6}) + unfair_game::text({6}, "stomp.py:3"));
  correct({"Player", "Fly", "stomp.py:3"}, Role::rewards);
  EXPECT_EQ(contacts()[0]["by"], "stomp.py:3");
  EXPECT_THAT(rows(), ElementsAre(testing::EndsWith("at game.py:88")));
}

TEST_F(CorrectingRoles, TheTickTheViewAndTheFindingStayWhileItIsAuditedAgain) {
  replay().go_to(1);
  const std::size_t index = replay().index();
  const Camera camera = front().view.camera;
  block(editor, Lane::analysis);
  front().set_role({.contact{"Player", "Fly"}, .role = Role::ignore});
  editor.poll();
  EXPECT_EQ(replay().current_finding(), 1U);
  EXPECT_FALSE(replay().audit_complete());
  *gate = true;
  settle();
  EXPECT_EQ(replay().current_finding(), std::nullopt);
  EXPECT_EQ(replay().index(), index);
  EXPECT_EQ(front().view.camera.centre, camera.centre);
  EXPECT_EQ(front().remark_on_pair().value().role, "Player and Fly are ignored");
  run_action(front(), "undo");
  settle();
  EXPECT_EQ(replay().current_finding(), 1U);
}

TEST_F(CorrectingRoles, AContactWithNoFindingIsListed) {
  correct({"Player", "Fly"}, Role::trigger);
  const FoldedPtr found = finished_findings(editor).found;
  ASSERT_EQ(found->roles.size(), 1U);
  EXPECT_EQ(found->roles[0]->role, Role::trigger);
  EXPECT_FALSE(found->roles[0]->is_guess);
}

TEST_F(CorrectingRoles, AnEntryForALayerThatTheRecordingLacksIsAProblem) {
  write_contacts(R"({"a": "Player", "b": "Flyy", "role": "solid"})");
  const FindingList list = finished_findings(editor);
  ASSERT_EQ(list.problems.size(), 1U);
  EXPECT_THAT(list.problems[0].text(), HasSubstr(R"(did you mean "Fly")"));
}

TEST_F(CorrectingRoles, AProjectFileThatCannotBeReadIsLeftAlone) {
  scratch.text("hitlens.json", "{ not json");
  correct({"Player", "Fly"}, Role::solid);
  EXPECT_EQ(read_file(project), "{ not json");
  EXPECT_EQ(editor.prompts.questions.at(0).title, "The project file was not changed");
  EXPECT_FALSE(can_run(front(), "undo"));
}

TEST_F(CorrectingRoles, AnEarlyHitIsShownWithNoMove) {
  ASSERT_TRUE(replay().audit().findings.at(0).is(rule::early_hit));
  replay().go_to(0);
  settle();
  EXPECT_FALSE(front().pair().value().detail.sweep);
  EXPECT_THAT(front().pair()->sentence(), testing::Not(HasSubstr("Moving")));
}

}  // namespace hitlens::app
