// The contact sheet of a folder, used through injected events.

#include "common/driver.hpp"

namespace hitlens::app {
namespace {

using testing::ElementsAre;

/// Three sound assets, of which two have one name, and a damaged one.
fs::path sheet_folder(Scratch& scratch) {
  fs::create_directories(scratch / "art/foes");
  scratch.solid("art/a.png", 8, 8);
  scratch.text("art/broken.png", "not a picture");
  scratch.png("art/foes/a.png", image_of({"#...", "##..", "###.", "####"}));
  scratch.solid("art/z.png", 6, 4);
  return scratch / "art";
}

std::vector<std::string> sheet_names(const Editor& editor, bool only_selected = false) {
  std::vector<std::string> names;
  for (const std::size_t index : front_as<ArtWorkspace>(editor).sheet()->listed()) {
    const SheetCell& cell = front_as<ArtWorkspace>(editor).sheet()->cells()[index];
    if (cell.selected || !only_selected) names.push_back(cell.name);
  }
  return names;
}

Hitboxes hitboxes_beside(const fs::path& art) {
  ParseContext context{hitbox_file_of(art.string())};
  return read_hitbox_file(context);
}

void save_box_beside(const fs::path& art, const std::string& group, Rect box) {
  Hitboxes hitboxes = hitboxes_beside(art);
  hitboxes.groups[group][hitbox_keys(load_asset({art.string()}))[0]] = {Shape::of(box)};
  write_file(hitbox_file_of(art.string()), hitbox_text(hitboxes));
}

}  // namespace

TEST(ContactSheet, FitsAFolderAsTheCommandDoesAndExportsItsReport) {
  Scratch scratch;
  Scratch twin;
  const fs::path folder = sheet_folder(scratch);
  cli({"shapes", sheet_folder(twin).string(), "--to", "hitboxes", "--group", "body"});
  Driver w({folder});
  EXPECT_THAT(sheet_names(w.editor), ElementsAre("a.png", "broken.png", "foes/a.png", "z.png"));
  EXPECT_EQ(w.tab<ArtWorkspace>().sheet()->totals().bare, 3);
  w.key(SDLK_a, KMOD_LCTRL);
  w.click("sheet fit");
  EXPECT_THAT(w.editor.prompts.questions.at(0).text, AllOf(HasSubstr("broken.png"), HasSubstr("3 assets")));
  w.key(SDLK_RETURN);
  for (const std::string name : {"art/a.png", "art/foes/a.png", "art/z.png"})
    EXPECT_EQ(read_file(scratch / (name + ".hitboxes.json")), read_file(twin / (name + ".hitboxes.json")));
  EXPECT_EQ(w.tab<ArtWorkspace>().sheet()->totals().bare, 0);

  w.click("Export Report...");
  w.key(SDLK_RETURN);
  EXPECT_THAT(read_file(folder / "art-hitboxes.html"),
              AllOf(HasSubstr("<h3>foes/a.png"), HasSubstr("<h3>a.png"), HasSubstr("broken.png")));
}

TEST(ContactSheet, TheArrowsChooseCells) {
  Scratch scratch;
  Driver w({sheet_folder(scratch)});
  w.key(SDLK_RIGHT);
  EXPECT_THAT(sheet_names(w.editor, true), ElementsAre("a.png"));
  w.click("cell foes/a.png");
  w.key(SDLK_LEFT, KMOD_SHIFT);
  EXPECT_THAT(sheet_names(w.editor, true), ElementsAre("broken.png", "foes/a.png"));
  w.key(SDLK_DOWN);  // All four are in one row.
  EXPECT_THAT(sheet_names(w.editor, true), ElementsAre("z.png"));
}

TEST(ContactSheet, SearchesSortsAndSelects) {
  Scratch scratch;
  const fs::path folder = sheet_folder(scratch);
  save_box_beside(folder / "a.png", "hurt", {0, 0, 8, 8});
  save_box_beside(folder / "z.png", "hit", {0, 0, 1, 1});
  Driver w;
  w.drop(folder);
  ContactSheet& sheet = *w.tab<ArtWorkspace>().sheet();

  w.click("cell broken.png");
  sheet.click(3, false, true);
  sheet.click(2, true, false);
  EXPECT_THAT(sheet_names(w.editor, true), ElementsAre("broken.png", "z.png"));
  w.key(SDLK_a, KMOD_LCTRL);
  sheet.set_order(SheetOrder::error);
  EXPECT_THAT(sheet_names(w.editor), ElementsAre("broken.png", "z.png", "a.png", "foes/a.png"));
  sheet.set_order(SheetOrder::has_none);
  EXPECT_EQ(sheet_names(w.editor)[0], "foes/a.png");
  w.click("sheet search");
  w.type("HURT");
  EXPECT_THAT(sheet_names(w.editor), ElementsAre("a.png"));
  EXPECT_EQ(sheet.totals().selected, 1);
}

TEST(ContactSheet, AsksBeforeReplacingAGroup) {
  Scratch scratch;
  const fs::path folder = sheet_folder(scratch);
  fs::remove(folder / "broken.png");
  save_box_beside(folder / "a.png", "body", {0, 0, 1, 1});
  save_box_beside(folder / "a.png", "hit", {0, 0, 2, 2});
  const Hitboxes before = hitboxes_beside(folder / "a.png");
  Driver w({folder});
  w.click("Select All");
  w.click("sheet fit");
  EXPECT_FALSE(fs::exists(folder / "z.png.hitboxes.json"));
  w.click("Keep Those");
  EXPECT_EQ(hitboxes_beside(folder / "a.png"), before);
  EXPECT_TRUE(hitboxes_beside(folder / "z.png").groups.contains("body"));
  w.click("sheet fit");
  w.click("Replace");
  EXPECT_NE(hitboxes_beside(folder / "a.png").groups.at("body"), before.groups.at("body"));
  EXPECT_EQ(hitboxes_beside(folder / "a.png").groups.at("hit"), before.groups.at("hit"));
}

TEST(ContactSheet, AFitJoinsTheUnsavedEditsOfAScene) {
  Scratch scratch;
  const fs::path folder = sheet_folder(scratch);
  Driver w({scratch.scene(R"({"asset": "art/a.png"})")});
  select(w.editor, {0});
  run_action(w.front(), "fit_frame");
  w.drop(folder);
  w.click("cell a.png");
  w.click("sheet fit");
  EXPECT_EQ(w.tab<ArtWorkspace>().sheet()->cells()[0].figures.value().groups.size(), 2U);
  w.key(SDLK_b, KMOD_CTRL);
  w.key(SDLK_s, KMOD_CTRL);
  EXPECT_EQ(hitboxes_beside(folder / "a.png").groups.size(), 2U);
  EXPECT_FALSE(fs::exists(folder / "a.png.hitboxes.json.orig"));
}

TEST(ContactSheet, IsOpenedFromTheMenuAndADoubleClickEditsAnAsset) {
  Scratch scratch;
  sheet_folder(scratch);
  Driver w({scratch.scene("")});
  w.click("File");
  w.click("menu open_folder");
  w.click("file art");
  w.click("Open");
  ASSERT_TRUE(w.tab<ArtWorkspace>().shows_sheet());
  w.move(w.place("cell foes/a.png"));
  ImGui::GetIO().MouseDoubleClickTime = 60;  // However slowly the frames are drawn.
  for (const bool down : {true, false, true, false}) w.press(down);
  w.settle();
  ASSERT_FALSE(w.tab<ArtWorkspace>().shows_sheet());
  EXPECT_THAT(sprite_at(w.editor, 0).appearance.asset.path, testing::EndsWith("foes/a.png"));
  EXPECT_TRUE(w.tab<ArtWorkspace>().editing_hitboxes());
  EXPECT_EQ(w.tab<ArtWorkspace>().hitbox_tool.settings().group, "body");
  w.click("back to sheet");
  EXPECT_TRUE(w.tab<ArtWorkspace>().shows_sheet());
  w.key(SDLK_RETURN);
  EXPECT_FALSE(w.tab<ArtWorkspace>().shows_sheet());
  w.click("tab 0");
  EXPECT_EQ(sprite_count(w.editor), 0) << "the scene is as it was";
}

TEST(ContactSheet, CancelledReadingGoesOnAfterARescan) {
  Scratch scratch;
  Driver w;
  w.editor.add_tab(std::make_unique<ArtWorkspace>(w.editor, sheet_folder(scratch)));
  w.editor.cancel_work();
  w.settle();
  EXPECT_TRUE(w.tab<ArtWorkspace>().sheet()->cells().empty());
  w.click("Rescan");
  EXPECT_EQ(w.tab<ArtWorkspace>().sheet()->totals().bare, 3);
  fs::create_directories(scratch / "empty");
  w.drop(scratch / "empty");
  EXPECT_THAT(texts_of(w.tab<ArtWorkspace>().sheet()->problems()), ElementsAre(HasSubstr("holds no art")));
}

TEST(ContactSheet, AnEditIsSavedFromTheSheetWithNoSceneAndNoLitter) {
  Scratch scratch;
  const fs::path folder = sheet_folder(scratch);
  save_box_beside(folder / "a.png", "body", {0, 0, 2, 2});
  Driver w({folder});
  w.click("cell a.png");
  w.key(SDLK_RETURN);
  w.key(SDLK_b, KMOD_CTRL);
  EXPECT_FALSE(w.app.ui.places.contains("sheet save"));
  w.key(SDLK_b, KMOD_CTRL);
  ASSERT_TRUE(run_action(w.front(), "fit_frame"));
  w.settle();
  w.click("back to sheet");
  w.click("sheet save");
  EXPECT_EQ(signed_area(hitboxes_beside(folder / "a.png").of("body", "a").at(0).outline()), 64);
  EXPECT_FALSE(fs::exists(folder / "a.png.hitboxes.json.orig"));
  EXPECT_FALSE(w.editor.prompts.waiting_for_user());
  EXPECT_FALSE(w.front().unsaved());
}

TEST(ContactSheet, AFitOfTheAssetThatWasShownCountsAsSaved) {
  Scratch scratch;
  Driver w({sheet_folder(scratch)});
  w.click("cell a.png");
  w.key(SDLK_RETURN);
  w.click("back to sheet");
  w.click("sheet fit");
  ASSERT_FALSE(w.tab<ArtWorkspace>().session.scene().rules.hitboxes.empty());
  EXPECT_FALSE(w.front().unsaved());
}

}  // namespace hitlens::app
