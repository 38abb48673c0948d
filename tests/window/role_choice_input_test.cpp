// Correcting a role with the mouse.

#include "common/driver.hpp"
#include "editor/unfair_game.hpp"

namespace hitlens::app {

class RoleButtons : public testing::Test {
 protected:
  const ContactRole& role() { return w.tab<ReplayWorkspace>().audit().roles.at(0); }

  Scratch scratch;
  Driver w{{scratch.text("game.jsonl", unfair_game::text({6, 4}))}};
};

TEST_F(RoleButtons, OneClickUnderAFindingSavesWhichIsThePlayer) {
  w.click("audit group 0");
  w.click("role 0 turned");
  EXPECT_EQ(role().text(), "Player hurts Fly");
  EXPECT_THAT(read_file(scratch / "hitlens.json"),
              HasSubstr(R"({"a": "Fly", "b": "Player", "role": "hurts"})"));
  w.click("role 0 turned");
  EXPECT_EQ(role().text(), "Fly hurts Player") << "the row stays open under its new words";
  w.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(role().text(), "Player hurts Fly");
}

TEST_F(RoleButtons, AContactWithNoFindingIsCorrectedUnderRoles) {
  w.click("audit group 0");
  w.click("role 0 solid");
  EXPECT_EQ(w.tab<ReplayWorkspace>().audit().warning_count, 0);
  w.click("Roles");
  w.click("contact 0 hurts");
  EXPECT_EQ(w.tab<ReplayWorkspace>().audit().warning_count, 2);
}

}  // namespace hitlens::app
