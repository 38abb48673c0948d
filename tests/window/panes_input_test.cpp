// The list of sprites and the Sprite pane, used through injected events.

#include "common/driver.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {
namespace {

using Names = std::vector<std::string>;

/// Sprites a, b and c, apart from each other, of a sheet with four frames.
fs::path three_sprites(Scratch& scratch) {
  scratch.solid("s.png", 40, 10);
  const std::string art = R"("asset": "s.png", "grid": {"w": 10, "h": 10}})";
  return scratch.scene(R"({"name": "a", )" + art + R"(, {"name": "b", "x": 20, )" + art +
                       R"(, {"name": "c", "x": 40, )" + art);
}

void click_with_key(Driver& w, const std::string& name, SDL_Keycode code, Uint16 modifier) {
  SDL_Event event{.key{.type = SDL_KEYDOWN,
                       .windowID = w.app.window.id(),
                       .keysym{SDL_GetScancodeFromKey(code), code, modifier}}};
  w.app.window.inject(event);
  w.click(name);
  event.key.type = SDL_KEYUP;
  event.key.keysym.mod = 0;
  w.app.window.inject(event);
  w.settle();
}

}  // namespace

TEST(Window, EachClickOnTheFrameFieldsButtonsIsAnUndoStep) {
  Scratch scratch;
  Driver w({three_sprites(scratch)});
  w.click("sprite 0");
  // The two square buttons end the field's row.
  const Area field = w.app.ui.places.at("Frame");
  const ImVec2 plus{field.max.x - field.size().y / 2, field.middle().y};
  const ImVec2 minus{plus.x - field.size().y - ImGui::GetStyle().ItemInnerSpacing.x, plus.y};
  for (const ImVec2 button : {plus, plus, minus}) w.click(button);
  for (const int frame : {1, 2, 1}) {
    EXPECT_EQ(body_at(w.editor, 0).raster->frame, frame);
    w.key(SDLK_z, KMOD_LCTRL);
  }
  EXPECT_FALSE(w.tab().session.document.can_undo());
}

TEST(Window, ASpriteDraggedInTheListTakesThePlaceItIsDroppedOn) {
  Scratch scratch;
  Driver w({three_sprites(scratch)});
  w.drag(w.place("sprite 0"), w.place("sprite 2"));
  EXPECT_EQ(sprite_names(w.tab().session.scene()), (Names{"b", "c", "a"}));
  w.drag(w.place("sprite 1"), w.place("sprite 0"));
  EXPECT_EQ(sprite_names(w.tab().session.scene()), (Names{"c", "b", "a"}));
}

TEST(Window, ShiftSelectsARangeInTheListAndCtrlDropsOne) {
  Scratch scratch;
  Driver w({three_sprites(scratch)});
  w.click("sprite 0");
  click_with_key(w, "sprite 2", SDLK_LSHIFT, KMOD_LSHIFT);
  EXPECT_EQ(selected(w.editor), (std::vector{0, 1, 2}));
  click_with_key(w, "sprite 1", SDLK_LCTRL, KMOD_LCTRL);
  EXPECT_EQ(selected(w.editor), (std::vector{0, 2}));
}

TEST(Window, ATypedNameGoesToItsOwnSpriteWhenAnotherIsDragged) {
  Scratch scratch;
  Driver w({three_sprites(scratch)});
  w.click("sprite 0");
  w.key(SDLK_F2);
  w.type("hero");
  w.drag_world({45, 5}, {48, 5});
  EXPECT_EQ(sprite_names(w.tab().session.scene()), (Names{"hero", "b", "c"}));
  EXPECT_EQ(sprite_at(w.editor, 2).x, 43);
  w.key(SDLK_z, KMOD_LCTRL);
  EXPECT_EQ(sprite_at(w.editor, 2).x, 40);
  EXPECT_EQ(sprite_at(w.editor, 0).name, "hero");
}

}  // namespace hitlens::app
