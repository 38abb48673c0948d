// The window, used through injected events.

#include "common/driver.hpp"
#include "common/process.hpp"

namespace hitlens::app {

TEST(Window, DragsNudgesAndUndoes) {
  Driver w;
  const Sprite before = sprite_at(w.editor, 0);
  w.drag_world({10.5, 18.5}, {30.5, 28.5});
  EXPECT_EQ(sprite_at(w.editor, 0).x, before.x + 20);
  EXPECT_EQ(w.front().pair().value().detail.pair.verdict, Verdict::hit);
  const Image picture = w.screenshot();
  // Half of the overlapping pixels have this tone, and each is at least 3 x 3 on the screen.
  EXPECT_GT(std::ranges::count(picture.pixels, rgb(0xFF2D92)),
            4 * w.front().pair()->detail.pair.overlap_pixels);
  w.key(SDLK_LEFT, KMOD_LSHIFT);
  EXPECT_EQ(sprite_at(w.editor, 0).x, before.x + 10);
  w.key(SDLK_z, KMOD_LCTRL);
  w.key(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(sprite_at(w.editor, 0), before);
}

TEST(Window, AHeldArrowKeyIsOneUndoStep) {
  Driver w;
  w.click("sprite 0");
  const double before = sprite_at(w.editor, 0).x;
  w.hold(SDLK_LEFT, 5);
  EXPECT_EQ(sprite_at(w.editor, 0).x, before - 6);
  w.key(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(sprite_at(w.editor, 0).x, before);
}

TEST(Window, PansAndZooms) {
  Driver w;
  const Camera before = w.front().view.camera;
  w.drag(w.on_canvas({0, 0}), w.on_canvas({10, 0}), SDL_BUTTON_RIGHT);
  EXPECT_NEAR(w.front().view.camera.centre.x, before.centre.x - 10, 0.5);
  w.wheel(1);
  EXPECT_GT(w.front().view.camera.zoom, before.zoom);
}

TEST(Window, TheThresholdSliderIsOneUndoStep) {
  Driver w;
  w.drag(w.app.ui.places.at("threshold").min, w.place("threshold"));
  EXPECT_NEAR(w.tab().session.scene().rules.alpha_threshold, 128, 8);
  w.key(SDLK_z, KMOD_LCTRL);
  EXPECT_FALSE(w.tab().session.document.can_undo());
}

TEST(Window, RenamesWithoutFiringShortcuts) {
  Driver w;
  w.click("sprite 1");
  w.key(SDLK_F2);
  w.type("tuğla %s##1");
  w.key(SDLK_h);
  w.key(SDLK_RETURN);
  EXPECT_EQ(sprite_at(w.editor, 1).name, "tuğla %s##1");
  EXPECT_FALSE(sprite_at(w.editor, 1).hidden);
}

TEST(Window, AddsByDropAndByPickerThenSavesAs) {
  Scratch scratch;
  Driver w({scratch.scene("")});
  w.drop(scratch.solid("tuğla.png", 8, 8));
  w.key(SDLK_i, KMOD_LCTRL);
  w.click("file tuğla.png");
  w.click("Open");
  EXPECT_EQ(sprite_names(w.tab().session.scene()), (std::vector<std::string>{"tuğla", "tuğla_2"}));
  w.key(SDLK_s, KMOD_LCTRL | KMOD_LSHIFT);
  w.type("copy");
  w.key(SDLK_RETURN);
  EXPECT_EQ(json_file(scratch / "copy.json")["sprites"][1]["asset"], "tuğla.png");
}

TEST(Window, ShowsAnErrorAndStaysOpen) {
  Scratch scratch;
  Driver w({scratch.text("bad.json", "{")});
  ASSERT_EQ(w.editor.prompts.questions.size(), 1U);
  w.click("OK");
  EXPECT_TRUE(w.editor.prompts.questions.empty());
  EXPECT_FALSE(w.editor.has_quit());
}

TEST(Window, TheLayoutIsKeptInPreferencesAndCanBeReset) {
  Scratch scratch;
  const std::string shipped = read_file(source_folder() / "imgui.ini");
  float original = 0;
  {
    Driver first({}, 1, scratch / "");
    original = first.place("Left").x;
    first.drag(first.place("Left"), {original + 60, 300});
  }
  Driver w({}, 1, scratch / "");
  EXPECT_NEAR(w.place("Left").x, original + 60, 1);
  w.click("View");
  w.click("menu reset_layout");
  EXPECT_EQ(w.place("Left").x, original);
  EXPECT_EQ(read_file(source_folder() / "imgui.ini"), shipped);
}

TEST(Window, KeepsDrawingWhenANameNeedsNewGlyphsAndSavesWhatIsBeingTyped) {
  Scratch scratch;
  scratch.solid("s.png", 10, 10);
  const fs::path scene = scratch.scene(R"({"asset": "s.png"})");
  Driver w({scene});
  w.click("sprite 0");
  w.key(SDLK_F2);
  w.type("кирпич");
  w.key(SDLK_s, KMOD_LCTRL);
  EXPECT_EQ(json_file(scene)["sprites"][0]["name"], "кирпич");
  const ImVec2 middle = w.on_canvas({5, 5});
  EXPECT_EQ(w.screenshot().at(static_cast<int>(middle.x) + 3, static_cast<int>(middle.y) + 3), rgb(0xC08040));
}

TEST(Window, EscapeClosesAMenuAndNothingElse) {
  Driver w;
  w.click("sprite 0");
  w.click("View");
  ASSERT_TRUE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
  w.key(SDLK_ESCAPE);
  EXPECT_FALSE(ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup));
  EXPECT_EQ(selected(w.editor), std::vector{0});
}

TEST(Window, TheSmallestWindowKeepsItsToolsInView) {
  Driver w;
  SDL_SetWindowSize(SDL_GetWindowFromID(w.app.window.id()), 900, 540);
  ASSERT_TRUE(eventually([&] {
    w.settle();
    return ImGui::GetIO().DisplaySize.x == 900;
  }));
  w.click("sprite 0");
  w.click("Hitboxes");
  EXPECT_LE(w.app.ui.places.at("fit").max.x, 900);
  EXPECT_LE(w.app.ui.places.at("preview_fit").max.x, w.app.ui.places.at("canvas").max.x);
}

}  // namespace hitlens::app
