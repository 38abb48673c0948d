// Layers and tests in the window, used through injected events.

#include "collision/pair_text.hpp"
#include "common/driver.hpp"
#include "io/installation.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {
namespace {

/// Opens a drop-down list, and clicks one of its rows.
void pick_choice(Driver& w, const std::string& name, int row) {
  w.click(name);
  const Area field = w.app.ui.places.at(name);
  const float step = ImGui::GetTextLineHeightWithSpacing();
  w.click(ImVec2{field.middle().x,
                 field.max.y + ImGui::GetStyle().WindowPadding.y + step * (static_cast<float>(row) + 0.4F)});
}

std::string selected_title(const Editor& editor) {
  const Evaluation& evaluation = editor.front().stage.evaluation();
  return side_text(evaluation, editor.front().pair().value().a) + " x " +
         side_text(evaluation, editor.front().pair()->b);
}

}  // namespace

TEST(Window, ALayerIsTypedAndTheMatrixEditsTheTests) {
  Scratch scratch;
  scratch.solid("s.png", 10, 10);
  const fs::path file =
      scratch.scene(R"({"asset": "s.png"}, {"asset": "s.png", "x": 2}, {"asset": "s.png", "x": 4})");
  Driver w({file});
  const auto pairs = [&] { return w.tab().session.evaluation().pairs.size(); };
  w.click("sprite 0");
  w.click("Layer");
  w.type("ship");
  w.click("sprite 1");  // The layer goes to the sprite that it was typed for.
  EXPECT_EQ(sprite_at(w.editor, 0).layer, "ship");
  EXPECT_EQ(sprite_at(w.editor, 1).layer, "default");
  w.click("Layers");
  w.click("test default default");
  EXPECT_EQ(pairs(), 2U);
  w.key(SDLK_s, KMOD_CTRL);
  EXPECT_EQ(json_file(file)["tests"],
            Json::parse(R"([{"a": "default", "b": "ship"}, {"a": "ship", "b": "ship"}])"));
  w.click("remove rule 0");
  EXPECT_EQ(pairs(), 0U);
  w.click("test ship default");
  EXPECT_EQ(pairs(), 2U);
  for (int step = 0; step < 4; ++step) w.key(SDLK_z, KMOD_CTRL);
  EXPECT_EQ(pairs(), 3U);
  w.key(SDLK_s, KMOD_CTRL);
  EXPECT_FALSE(json_file(file).contains("tests"));
}

TEST(Window, EachPairOfATradeIsSelectedAndPinnedByItself) {
  Driver w({demo_scene("fighting")});
  w.click("pair 2");
  EXPECT_EQ(selected_title(w.editor), "ada (push) x bo (push)");
  w.click("pair 1");
  EXPECT_EQ(selected_title(w.editor), "ada (hurt) x bo (hit)");
  w.key(SDLK_p);
  const std::vector<Expectation>& expect = w.tab().session.scene().expect;
  ASSERT_EQ(expect.size(), 6U);  // The one about the same colliders still holds, and stays.
  EXPECT_EQ(expect[5].collider_a, "hurt");
  EXPECT_THAT(expect[5].as_written, HasSubstr(R"("exact_hit":true)"));
  rename_sprite(w.tab().session, w.editor.prompts, sprite_at(w.editor, 0).id, "eve");
  w.settle();
  EXPECT_EQ(selected_title(w.editor), "eve (hurt) x bo (hit)");
  w.click("Checks");
  w.click("check 0");
  EXPECT_EQ(selected_title(w.editor), "eve (hit) x bo (hurt)");
}

TEST(Window, TheMatrixTestsOneGroupAgainstAnother) {
  Driver w({demo_scene("fighting")});
  w.click("Layers");
  w.click("Test None");
  pick_choice(w, "Rows by", 2);
  pick_choice(w, "Columns by", 3);
  w.click("test fighters fighters");
  EXPECT_EQ(w.tab().session.scene().tests, (std::vector<TestRule>{{"fighters", "fighters", "hit", "hurt"}}));
}

TEST(Window, ThePairsAreFilteredByLayerSpriteAndVerdict) {
  Scratch scratch;
  scratch.solid("s.png", 10, 10);
  scratch.png("corner.png", image_of({"#.", ".."}));
  Driver w({scratch.scene(R"({"name": "a", "asset": "s.png"}, {"name": "b", "asset": "s.png", "x": 8},
      {"name": "c", "asset": "s.png", "x": 16}, {"name": "d", "asset": "s.png", "x": 24, "layer": "foes"},
      {"name": "e", "asset": "corner.png", "x": 33, "y": -1})")});
  const auto first_row = [&] {
    w.click("pair 0");
    return selected_title(w.editor);
  };
  EXPECT_EQ(first_row(), "a x b");
  w.click("pair sprite");
  w.type("C");
  EXPECT_EQ(first_row(), "b x c");
  pick_choice(w, "pair layer", 2);
  EXPECT_EQ(first_row(), "c x d");
  w.click("pair sprite");
  w.key(SDLK_END);
  w.key(SDLK_BACKSPACE);
  pick_choice(w, "pair verdict", 2);
  EXPECT_EQ(first_row(), "d x e");
}

TEST(Window, ASpriteOnOneThatNoRulePairsItWithSaysSo) {
  Scratch scratch;
  scratch.solid("s.png", 8, 8);
  Driver w({scratch.scene(R"({"asset": "s.png", "layer": "hero"}, {"asset": "s.png", "name": "b", "x": 20})",
                          R"("tests": [{"a": "hero", "b": "hero"}])")});
  w.drag_world({4, 4}, {6, 4});
  EXPECT_FALSE(w.app.ui.places.contains("untested pair"));
  w.drag_world({6, 4}, {22, 4});
  EXPECT_TRUE(w.app.ui.places.contains("untested pair"));
}

}  // namespace hitlens::app
