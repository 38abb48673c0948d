// Hitboxes in the window, when the art is read another way or another program writes their file.

#include "editor/editing/art_edits.hpp"
#include "editor/editor_fixture.hpp"
#include "editor/workspaces/art/sheet_commands.hpp"

namespace hitlens::app {

class KeptHitboxes : public Editing {
 protected:
  /// comet0.png to comet2.png are 2, 3 and 4 pixels wide.
  KeptHitboxes() {
    for (int i = 0; i < 3; ++i) scratch.solid("art/comet" + std::to_string(i) + ".png", 2 + i, 1);
  }

  void fit_on_disk(const std::string& art, const std::string& group,
                   const std::vector<std::string>& more = {}) {
    std::vector<std::string> words{"shapes", scratch / art, "--to", "hitboxes", "--group", group};
    words.insert(words.end(), more.begin(), more.end());
    ASSERT_EQ(cli(words).status, 0);
  }
  void fit_in_window(int place) {
    select(editor, {place});
    run_action(front(), "fit_frame");
    settle();
  }
  /// The area of the edited group's first shape in each of a sprite's frames, or 0.
  std::vector<double> areas(int place) {
    select(editor, {place});
    std::vector<double> found;
    for (int frame = 0; frame < std::ssize(body_at(editor, place).raster->source.asset->frames); ++frame) {
      tab().timeline.show_frame(sprite_at(editor, place).id, frame);
      const Shapes shapes = current_shapes(editor);
      found.push_back(shapes.empty() ? 0 : std::abs(signed_area(shapes[0].outline())));
    }
    return found;
  }
  Json groups_of(const std::string& art) { return json_file(scratch / (art + ".hitboxes.json"))["groups"]; }
  std::vector<UnreadHitboxes> unread(int place) {
    const auto ask = [&] {
      return live_unread_hitboxes(front().analyses, tab().session.scene().rules,
                                  *body_at(editor, place).raster);
    };
    ask();
    settle();
    return ask()->lacking;
  }

  const std::vector<double> all_three{2, 3, 4};
};

TEST_F(KeptHitboxes, UnsavedFitsOutlastAJoin) {
  open(R"({"asset": "art/comet0.png"}, {"asset": "art/comet1.png"}, {"asset": "art/comet2.png"})");
  for (const int place : {0, 1, 2}) fit_in_window(place);
  select(editor, {0, 1, 2});
  run_action(front(), "join_images");
  editor.answer(0);
  settle();
  EXPECT_EQ(areas(0), all_three);
  run_action(front(), "save");
  open_alone(editor, scratch / "scene.json");
  settle();
  EXPECT_EQ(areas(0), all_three);
}

TEST_F(KeptHitboxes, TickingTheSequenceReadsTheOtherImagesFiles) {
  fit_on_disk("art", "hit");
  open(R"({"asset": "art/comet1.png"})");
  select(editor, {0});
  set_sequence(tab(), sprite_at(editor, 0).id, true);
  settle();
  EXPECT_EQ(areas(0), all_three);

  run_action(front(), "save");
  for (const char* id : {"undo", "save"}) run_action(front(), id);
  for (const char* art : {"art/comet0.png", "art/comet1.png", "art/comet2.png"})
    EXPECT_EQ(groups_of(art)["hit"].size(), 1) << art;
}

TEST_F(KeptHitboxes, AnEditOfASinglePictureShowsInTheSequence) {
  fit_on_disk("art/comet0.png", "hit", {"--sequence"});
  open(R"({"asset": "art/comet0.png", "sequence": true}, {"asset": "art/comet1.png"})", R"("version": 2)");
  EXPECT_EQ(areas(1), std::vector<double>{3});
  tab().hitbox_tool.select_shape(0);
  tab().hitbox_tool.delete_shape();
  EXPECT_EQ(areas(0), (std::vector<double>{2, 0, 4}));
  run_action(front(), "save");
  EXPECT_FALSE(groups_of("art/comet0.png")["hit"].contains("comet1"));
  run_action(front(), "undo");
  EXPECT_EQ(areas(0), all_three);
}

TEST_F(KeptHitboxes, DeletingASequencesGroupClearsEachImagesFile) {
  fit_on_disk("art", "hit");
  open(R"({"asset": "art/comet0.png", "sequence": true})", R"("version": 2)");
  select(editor, {0});
  for (const char* id : {"delete_group", "save"}) ASSERT_TRUE(run_action(front(), id));
  for (const char* art : {"art/comet0.png", "art/comet1.png", "art/comet2.png"})
    EXPECT_EQ(groups_of(art), Json::object()) << art;
}

TEST_F(KeptHitboxes, ACopiedSequenceBringsItsUnsavedShapes) {
  fit_on_disk("art", "hurt");
  open(R"({"asset": "art/comet0.png", "sequence": true})", R"("version": 2)");
  select(editor, {0});
  tab().hitbox_tool.set_settings({.group = "hit"});
  run_action(front(), "fit_frames");
  settle();
  run_action(front(), "copy_sprites");
  editor.close_tab(front());
  run_action(front(), "paste_sprites");
  settle();
  EXPECT_EQ(tab().hitbox_tool.settings().group, "hit");
  EXPECT_EQ(areas(0), all_three);
}

TEST_F(KeptHitboxes, TheContactSheetShowsASequencesShapesOnEachPicture) {
  fit_on_disk("art/comet0.png", "hit", {"--sequence"});
  open_path(editor, scratch / "art");
  settle();
  ASSERT_EQ(tab<ArtWorkspace>().sheet()->cells().size(), 3);
  for (const SheetCell& cell : tab<ArtWorkspace>().sheet()->cells())
    EXPECT_EQ(cell.figures.value().vertices, 4) << cell.name;
}

TEST_F(KeptHitboxes, ASheetReadWholeOffersItsGrid) {
  fit_on_disk("ring.png", "hit", {"--grid", "3x3"});
  open(R"({"asset": "ring.png"})");
  select(editor, {0});
  const std::vector<UnreadHitboxes> found = unread(0);
  ASSERT_EQ(found.size(), 1);
  read_art_as(tab(), sprite_at(editor, 0).id, found[0].reading.value());
  settle();
  EXPECT_EQ(areas(0).size(), 4);
  EXPECT_TRUE(unread(0).empty());
}

TEST_F(KeptHitboxes, DeletingAGroupAsksAboutFramesThatAreNotShown) {
  fit_on_disk("ring.png", "hit", {"--grid", "3x3"});
  open(R"({"asset": "ring.png"})");
  fit_in_window(0);
  run_action(front(), "save");
  EXPECT_EQ(groups_of("ring.png")["hit"].size(), 5);
  run_action(front(), "delete_group");
  EXPECT_THAT(editor.prompts.questions.at(0).text, HasSubstr("4 frames"));
  editor.answer(0);  // Keep Those
  run_action(front(), "save");
  EXPECT_EQ(groups_of("ring.png")["hit"].size(), 4);
}

TEST_F(KeptHitboxes, AnImportAsksBeforeItReplacesShapes) {
  fit_on_disk("ring.png", "hit", {"--grid", "3x3"});
  open(R"({"asset": "ring.png"})");
  fit_in_window(0);
  const Shapes fitted = current_shapes(editor);
  run_action(front(), "import_shapes");
  editor.choose_files({scratch.text(
      "other.json", R"({"groups": {"hit": {"ring": [{"type": "rect", "from": [0, 0], "to": [1, 1]}]}}})")});
  EXPECT_TRUE(current_shapes(editor) == fitted);
  editor.answer(0);  // Replace
  EXPECT_EQ(areas(0), std::vector<double>{1});
  run_action(front(), "save");
  EXPECT_EQ(groups_of("ring.png")["hit"].size(), 5);
}

TEST_F(KeptHitboxes, ASaveKeepsAGroupThatAnotherProgramAdded) {
  fit_in_window(0);
  fit_on_disk("square.png", "hurt");
  run_action(front(), "save");
  EXPECT_EQ(groups_of("square.png").size(), 2);
  EXPECT_FALSE(front().unsaved());
  EXPECT_EQ(
      tab().session.scene().rules.hitboxes_of(sprite_at(editor, 0).appearance.asset.path)->groups.size(), 2);
}

TEST_F(KeptHitboxes, FitAndSaveDoesNotHideAnotherProgramsGroupFromTheNextSave) {
  open(R"({"asset": "art/comet0.png"})");
  fit_in_window(0);
  fit_on_disk("art/comet0.png", "push");
  open_path(editor, scratch / "art");
  settle();
  tab<ArtWorkspace>().sheet()->click(0, false, false);
  fit_sheet_selection(tab<ArtWorkspace>(), {.group = "hurt"});
  settle();
  editor.close_tab(front());
  run_action(front(), "save");
  EXPECT_EQ(groups_of("art/comet0.png").size(), 3);
}

TEST_F(KeptHitboxes, UndoDoesNotEmptyAFileThatWasFoundLater) {
  fit_on_disk("square.png", "hurt");
  select(editor, {1});
  for (const char* id : {"duplicate", "undo", "save"}) run_action(front(), id);
  EXPECT_TRUE(groups_of("square.png").contains("hurt"));
}

}  // namespace hitlens::app
