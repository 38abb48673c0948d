// Tabs, remedies and the project file, used with the mouse and the keys.

#include "common/driver.hpp"

namespace hitlens::app {

TEST(DocumentTabs, AClickOrCtrlTabGoesToAnother) {
  Driver w({demo_scene("glow"), demo_scene("stuck")});
  w.click("Timeline");
  w.click("tab 0");
  EXPECT_EQ(w.editor.title(), "glow.json - hitlens");
  EXPECT_EQ(w.front().front_pane, Pane::pairs);
  w.key(SDLK_TAB, KMOD_CTRL);
  EXPECT_EQ(w.editor.title(), "stuck.json - hitlens");
  EXPECT_EQ(w.front().front_pane, Pane::timeline);
}

TEST(DocumentTabs, TheCrossAsksAboutUnsavedWork) {
  Driver w({demo_scene("glow"), demo_scene("stuck")});
  w.click("resolve");
  w.click("tab 0");
  w.click("close tab 1");
  w.click("Discard");
  EXPECT_THAT(tab_titles(w.editor), testing::ElementsAre("glow.json"));
}

TEST(DocumentTabs, EveryPaneOfEveryWorkspaceFitsAtBothScales) {
  const fs::path assets = source_folder() / "assets";
  for (const float scale : {1.0F, 2.0F}) {
    Driver w({demo_scene("level"), assets / "recordings/demo.jsonl", assets / "levels/keep.tmx",
              assets / "sprites"},
             scale);
    open_path(w.editor, assets / "sprites/slime.json");
    for (const auto& tab : w.editor.tabs()) {
      w.editor.show_tab(*tab);
      for (const Pane pane : tab->panes().tabs) {
        w.app.ui.places.clear();
        tab->front_pane = pane;
        w.settle();
        for (const auto& [name, area] : w.app.ui.places)
          EXPECT_LE(area.max.x, 1280 * scale + 1) << tab->name() << ": " << name;
      }
    }
  }
}

TEST(Remedy, ItsButtonWritesTheProjectFileWhichTheWindowThenNames) {
  Scratch scratch;
  Image on_magenta(8, 8, rgb(0xFF00FF));
  for (int i = 0; i < 16; ++i) on_magenta.at(2 + i % 4, 2 + i / 4) = rgb(0x204060);
  for (const char* name : {"art/a.png", "art/b.png"}) scratch.png(name, on_magenta);
  Driver w({scratch / "art"});
  EXPECT_FALSE(w.app.ui.places.contains("project"));
  w.click("remedy 0");
  EXPECT_EQ(json_file(scratch / "art/hitlens.json")["art"][0]["color_key"], "#ff00ff");
  EXPECT_THAT(finding_headings(w.front().findings()), testing::IsEmpty());
  EXPECT_TRUE(w.app.ui.places.contains("project"));
  w.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(finding_headings(w.front().findings()).size(), 1U);
}

TEST(ProjectInStatusBar, AClickListsItsMistakes) {
  Scratch scratch;
  scratch.text("hitlens.json", R"({"format": "hitlens-project", "version": 1, "rules": {"pinhol": "off"}})");
  Driver w({scratch.scene("")});
  w.click("project");
  EXPECT_THAT(w.editor.prompts.questions.at(0).text, HasSubstr(R"(did you mean "pinhole")"));
}

TEST(DocumentTabs, ADropWhileTheSlicerIsOpenLeavesTheKeysWorking) {
  Driver w({source_folder() / "assets/sprites/rock.png"});
  w.click("slice");
  w.drop(source_folder() / "assets/levels/keep.tmx");
  w.key(SDLK_w, KMOD_CTRL);
  EXPECT_THAT(tab_titles(w.editor), testing::ElementsAre("rock.png"));
}

}  // namespace hitlens::app
