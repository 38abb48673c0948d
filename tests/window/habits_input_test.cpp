// Right-click menus, the clipboard, the search, the keys in lists and dialogs, and the picker's thumbnails.

#include <SDL.h>

#include "backend/system_clipboard.hpp"
#include "common/driver.hpp"
#include "editor/file_previews.hpp"
#include "editor/stage/queries.hpp"
#include "editor/workspaces/scene/sprite_clipboard.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {
namespace {

void right_click_at(Driver& w, ImVec2 at) {
  w.move(at);
  w.press(true, SDL_BUTTON_RIGHT);
  w.press(false, SDL_BUTTON_RIGHT);
  w.settle();
}

bool any_menu_is_open() { return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

/// Three squares in a row, of which neighbours overlap.
fs::path three_squares(Scratch& scratch, const std::string& more = "") {
  scratch.solid("s.png", 10, 10);
  scratch.solid("rock.png", 10, 10);
  return scratch.scene(
      R"({"name": "a", "asset": "s.png", "mine": 7}, {"name": "b", "asset": "rock.png", "x": 8},
                          {"name": "\u00C7an", "asset": "s.png", "x": 16, "layer": "ship"})",
      more);
}

}  // namespace

TEST(Habits, ARightClickOpensAMenuAndARightDragPans) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  const Vec2 centre = w.front().view.camera.centre;
  w.drag(w.on_canvas({2, 2}), w.on_canvas({5, 5}), SDL_BUTTON_RIGHT);
  EXPECT_NE(w.front().view.camera.centre, centre);
  EXPECT_FALSE(any_menu_is_open());

  right_click_at(w, w.on_canvas({2, 2}));
  EXPECT_EQ(selected(w.editor), (std::vector{0}));
  w.key(SDLK_DOWN);
  w.key(SDLK_DOWN);
  w.key(SDLK_RETURN);
  EXPECT_EQ(w.editor.prompts.status, "Copied 1 sprite");
  EXPECT_EQ(sprite_at(w.editor, 0).y, 0);

  right_click_at(w, w.on_canvas({3.5, -1.5}));
  w.click("context paste_sprites");
  EXPECT_EQ(sprite_at(w.editor, 3).position(), (Vec2{3, -2}));
  right_click_at(w, w.place("sprite 1"));
  w.key(SDLK_ESCAPE);
  EXPECT_FALSE(any_menu_is_open());
  w.key(SDLK_F10, KMOD_SHIFT);
  w.click("context hide");
  EXPECT_TRUE(sprite_at(w.editor, 1).hidden);
}

TEST(Habits, APairsMenuPinsWhatAChecksMenuRemoves) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  right_click_at(w, w.place("pair 1"));
  w.click("context pin");
  w.key(SDLK_UP);
  w.key(SDLK_p);
  const auto& checks = w.tab().session.scene().expect;
  ASSERT_EQ(checks.size(), 2U);
  EXPECT_EQ(checks[0].a + checks[1].a, "ba");
  w.click("Checks");
  w.click("check 0");
  w.key(SDLK_DOWN);
  EXPECT_EQ(selected(w.editor), (std::vector{0, 1}));
  right_click_at(w, w.place("check 0"));
  w.click("context remove_check");
  ASSERT_EQ(checks.size(), 1U);
  EXPECT_EQ(checks[0].a, "a");
}

TEST(Habits, SpritesArePastedIntoASceneInAnotherFolder) {
  Scratch from;
  Scratch to;
  Driver w({three_squares(from)});
  const std::string art = sprite_at(w.editor, 0).appearance.asset.path;
  Hitboxes unsaved;
  unsaved.groups["hurt"]["s"] = {Shape{Shape::Kind::rect, {{0, 0}, {4, 4}}}};
  w.tab().session.document.edit().rules.hitboxes[art] = Shared(unsaved);
  w.tab().session.commit("Draw");
  w.key(SDLK_a, KMOD_CTRL);
  w.key(SDLK_x, KMOD_CTRL);
  EXPECT_EQ(sprite_count(w.editor), 0);
  for (int step = 0; step < 2; ++step) w.key(SDLK_z, KMOD_CTRL);
  EXPECT_THAT(ImGui::GetClipboardText(), HasSubstr("hitlens-scene"));

  to.solid("t.png", 30, 30);
  const fs::path file = to.scene(R"({"name": "a", "asset": "t.png"})");
  w.drop(file);
  w.key(SDLK_v, KMOD_CTRL);
  EXPECT_EQ(sprite_names(w.tab().session.scene()), (std::vector<std::string>{"a", "a_2", "b", "\u00C7an"}));
  EXPECT_EQ(selected(w.editor), (std::vector{1, 2, 3}));
  EXPECT_EQ(*w.tab().session.scene().rules.hitboxes_of(art), unsaved);
  w.key(SDLK_z, KMOD_CTRL);
  EXPECT_FALSE(w.front().unsaved());
  w.key(SDLK_y, KMOD_CTRL);
  w.key(SDLK_s, KMOD_CTRL);
  const Json saved = json_file(file)["sprites"];
  EXPECT_EQ(saved[1]["asset"], relative_name(art, home_folder(file)));
  EXPECT_EQ(saved[1]["mine"], 7);
  EXPECT_EQ(saved[3]["layer"], "ship");
  EXPECT_TRUE(fs::exists(hitbox_file_of(art)));
  w.key(SDLK_v, KMOD_CTRL);
  EXPECT_EQ(sprite_at(w.editor, 4).position(), (Vec2{8, 8}));
}

TEST(Habits, OtherTextIsRefusedAndFieldsKeepTheirOwnPaste) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  for (const auto& [content, message] : {std::pair{R"({"sprites": [{"x": 1}]})", "sprites[0]"},
                                         {R"({"sprites": []})", "has no sprites"},
                                         {"rock", "\"rock\", not sprites"}}) {
    SDL_SetClipboardText(content);
    w.key(SDLK_v, KMOD_CTRL);
    ASSERT_EQ(w.editor.prompts.questions.size(), 1U);
    EXPECT_THAT(w.editor.prompts.questions[0].text, HasSubstr(message));
    w.key(SDLK_RETURN);
  }
  w.click("sprite search");
  w.key(SDLK_v, KMOD_CTRL);
  w.key(SDLK_RETURN);
  EXPECT_EQ(selected(w.editor), (std::vector{1}));
  EXPECT_FALSE(w.front().unsaved());
  w.click("Hitboxes");
  for (const char* id : {"cut_sprites", "copy_sprites", "paste_sprites"})
    EXPECT_FALSE(can_run(w.front(), id)) << id;
}

TEST(Habits, TheSearchNarrowsTheSprites) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  const Evaluation& scene = w.front().stage.evaluation();
  EXPECT_EQ(search_sprites(scene, "\u00E7A"), (std::vector{2}));
  EXPECT_EQ(search_sprites(scene, "SHIP s.png"), (std::vector{2}));
  EXPECT_TRUE(search_sprites(scene, "ship rock").empty());
  w.key(SDLK_f, KMOD_CTRL);
  w.type("s.png");
  w.key(SDLK_DOWN);
  EXPECT_EQ(selected(w.editor), (std::vector{2}));
  w.key(SDLK_DOWN, KMOD_SHIFT);
  EXPECT_EQ(selected(w.editor), (std::vector{0, 2}));
  EXPECT_EQ(mixed_fields(w.tab().session, w.front().selection),
            (std::set<std::string_view>{"Layer", "Position"}));
  EXPECT_TRUE(w.app.ui.places.contains("mixed Position"));
  EXPECT_FALSE(w.app.ui.places.contains("mixed Scale"));
  w.click("sprite search");
  w.key(SDLK_ESCAPE);
  w.key(SDLK_TAB);
  w.key(SDLK_HOME);
  w.key(SDLK_DOWN);
  EXPECT_EQ(selected(w.editor), (std::vector{1}));
}

TEST(Habits, TheArrowsGoToAListOrToTheCanvas) {
  Scratch scratch;
  scratch.solid("s.png", 4, 4);
  std::string sprites = R"({"asset": "s.png"})";
  for (int i = 1; i < 60; ++i) sprites += R"(, {"asset": "s.png", "x": )" + std::to_string(10 * i) + "}";
  Driver w({scratch.scene(sprites)});
  w.click("sprite 59");
  w.key(SDLK_END);
  EXPECT_EQ(selected(w.editor), (std::vector{0}));
  w.key(SDLK_UP);
  EXPECT_EQ(selected(w.editor), (std::vector{1}));
  w.click("sprite 0");  // It has been scrolled into view.
  EXPECT_EQ(selected(w.editor), (std::vector{0}));
  EXPECT_FALSE(w.front().unsaved());
  double y = 0;
  for (const SDL_Keycode back_to_canvas : {SDLK_ESCAPE, SDLK_RETURN, SDLK_RIGHT}) {
    w.key(back_to_canvas);
    w.key(SDLK_DOWN);
    EXPECT_EQ(sprite_at(w.editor, 0).y, ++y);
    w.key(SDLK_TAB);
  }
}

TEST(Habits, TheKeysAddASpriteFromTheAssets) {
  Scratch scratch;
  for (const char* name : {"a.png", "b.png"}) scratch.solid(name, 4, 4);
  Driver w({scratch.scene(R"({"asset": "a.png"}, {"asset": "b.png", "x": 40})")});
  for (const SDL_Keycode key : {SDLK_TAB, SDLK_TAB, SDLK_END, SDLK_RETURN}) w.key(key);
  EXPECT_THAT(sprite_at(w.editor, 2).appearance.asset.path, testing::EndsWith("b.png"));
  const double y = sprite_at(w.editor, 2).y;
  w.key(SDLK_DOWN);
  EXPECT_EQ(sprite_at(w.editor, 2).y, y + 1);
  // Sprites, Assets, and round to the canvas, since there are no pairs.
  for (const SDL_Keycode key : {SDLK_TAB, SDLK_TAB, SDLK_TAB, SDLK_DOWN}) w.key(key);
  EXPECT_EQ(sprite_at(w.editor, 2).y, y + 2);
}

TEST(Habits, TheArrowsGoThroughTheLintsFindings) {
  Scratch scratch;
  for (const char* name : {"a.png", "b.png"})
    scratch.png(name, image_of({"####......", "####......", "####.....#"}));
  Driver w({scratch.scene(R"({"asset": "a.png"}, {"asset": "b.png", "x": 20})")});
  w.click("Findings");
  w.click("audit group 0");
  EXPECT_EQ(selected(w.editor), (std::vector{0}));
  w.key(SDLK_END);
  EXPECT_EQ(selected(w.editor), (std::vector{1}));
}

TEST(Habits, EditingOneAxisLeavesEachSpriteItsOther) {
  Scratch scratch;
  scratch.solid("s.png", 4, 4);
  Driver w({scratch.scene(R"({"asset": "s.png"}, {"asset": "s.png", "scale": [2, 3]})")});
  w.key(SDLK_a, KMOD_CTRL);
  const Area field = w.app.ui.places.at("Scale");
  w.drag({field.min.x + 10, field.middle().y}, {field.min.x + 70, field.middle().y});
  EXPECT_GT(sprite_at(w.editor, 0).appearance.scale.x, 1);
  EXPECT_EQ(sprite_at(w.editor, 1).appearance.scale, (Vec2{sprite_at(w.editor, 0).appearance.scale.x, 3}));
}

TEST(Habits, ACutThatTheClipboardRefusesDeletesNothing) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  // As if there were very many sprites. The next window puts the plain function back.
  text_clipboard().write = [](const std::string& text) {
    write_system_clipboard(text + std::string(15 << 20, ' '));
  };
  w.key(SDLK_a, KMOD_CTRL);
  w.key(SDLK_x, KMOD_CTRL);
  ASSERT_EQ(w.editor.prompts.questions.size(), 1U);
  EXPECT_THAT(w.editor.prompts.questions[0].text, HasSubstr("15 MiB"));
  EXPECT_EQ(sprite_count(w.editor), 3);
}

TEST(Habits, TheArrowsChooseFromADropDownList) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  w.click("pair layer");
  w.key(SDLK_END);
  w.key(SDLK_RETURN);
  EXPECT_FALSE(any_menu_is_open());
  w.click("pair 0");  // Only one pair has a ship.
  EXPECT_TRUE(w.front().selection.pair().value().has(sprite_at(w.editor, 2).id));
}

TEST(Habits, TheArrowsChooseAnAnswer) {
  Driver w;
  std::string taken;
  const auto choice = [&](const char* label) {
    return Question::Choice{label, [&taken, label] { taken += label; }};
  };
  const Question question{"Which?", "", {choice("x"), choice("y"), choice("z")}};
  w.editor.prompts.questions = {question, question};
  w.settle();
  for (const SDL_Keycode key : {SDLK_TAB, SDLK_RIGHT, SDLK_LEFT, SDLK_RETURN, SDLK_RETURN}) w.key(key);
  EXPECT_EQ(taken, "yx");
}

TEST(Habits, ThePickerFiltersByTypeAndTakesKeys) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  scratch.text("bad.png", "not a picture");
  scratch.text("notes.txt", "words");
  scratch.text("s.png.hitboxes.json", R"({"groups": {}})");
  w.key(SDLK_i, KMOD_CTRL);
  EXPECT_TRUE(w.app.ui.places.contains("file scene.json"));
  EXPECT_FALSE(w.app.ui.places.contains("file notes.txt"));
  EXPECT_FALSE(w.app.ui.places.contains("file s.png.hitboxes.json"));
  w.key(SDLK_TAB, KMOD_CTRL);  // Images: bad, rock and s.
  w.key(SDLK_END);
  w.key(SDLK_UP);
  w.key(SDLK_RETURN);
  EXPECT_EQ(sprite_at(w.editor, 3).name, "rock");
  EXPECT_FALSE(w.front().analyses.any_gave_up());
}

TEST(Habits, ThePickerTakesAPathInQuotes) {
  Scratch scratch;
  Driver w({three_squares(scratch)});
  w.key(SDLK_i, KMOD_CTRL);
  w.type('"' + scratch.solid("a b/c.png", 1, 1).string() + '"');
  w.key(SDLK_RETURN);
  EXPECT_EQ(sprite_at(w.editor, 3).name, "c");
}

TEST(Habits, APreviewIsSmallAndSaysWhyThereIsNone) {
  Scratch scratch;
  Progress progress;
  const FilePreview wide = preview_file(scratch.solid("wide.png", 256, 32), progress);
  EXPECT_EQ(wide.words, "256 x 32");
  EXPECT_EQ(wide.picture, Image(64, 8, rgb(0xC08040)));
  EXPECT_THAT(preview_file(scratch.text("bad.png", "words"), progress).failure, HasSubstr("bad.png"));
  EXPECT_EQ(preview_file(scratch.text("notes.txt", "words"), progress).words, "");
  std::string huge = read_file(scratch / "wide.png");
  huge[18] = huge[22] = 0x30;  // 12,288 pixels each way.
  EXPECT_EQ(preview_file(scratch.text("huge.png", huge), progress).words, "too large to preview");
}

}  // namespace hitlens::app
