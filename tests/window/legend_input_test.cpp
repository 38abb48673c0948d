// What the canvas draws and says, seen in the real window.

#include "common/driver.hpp"
#include "ui/ui.hpp"

namespace hitlens::app {
namespace {

/// The legend's entries or the labels that the canvas last drew.
std::map<std::string, Area> canvas_words(const Driver& w, const std::string& prefix) {
  std::map<std::string, Area> found;
  for (const auto& [name, area] : w.app.ui.places) {
    if (name.starts_with(prefix)) found[name.substr(prefix.size())] = area;
  }
  return found;
}

bool legend_has(const Driver& w, const std::string& meaning) {
  return w.app.ui.places.contains("legend: " + meaning);
}

void expect_canvas_words_apart(const Driver& w) {
  auto all = canvas_words(w, "legend: ");
  all.merge(canvas_words(w, "label: "));
  const Area canvas = w.app.ui.places.at("canvas");
  for (const auto& [name, a] : all) {
    EXPECT_TRUE(canvas.contains(a.min) && canvas.contains(a.max)) << name;
    for (const auto& [other, b] : all) {
      const bool meet =
          a.min.x < b.max.x && b.min.x < a.max.x && a.min.y + 1 < b.max.y && b.min.y + 1 < a.max.y;
      EXPECT_TRUE(name == other || !meet) << name << " covers " << other;
    }
  }
}

}  // namespace

TEST(Window, TheLegendListsJustWhatIsDrawn) {
  Scratch scratch;
  scratch.solid("s.png", 10, 10);
  Driver w({scratch.scene(R"({"asset": "s.png"}, {"asset": "s.png", "x": 7})")});
  w.click("sprite 0");
  EXPECT_TRUE(legend_has(w, "Overlapping pixels"));
  EXPECT_FALSE(legend_has(w, "Boxes only"));
  EXPECT_FALSE(legend_has(w, "Tight box"));
  w.click("show_overlap");
  w.click("show_tight");
  EXPECT_FALSE(legend_has(w, "Overlapping pixels"));
  EXPECT_TRUE(legend_has(w, "Tight box"));
  w.click("View");
  w.click("menu show_legend");
  EXPECT_TRUE(canvas_words(w, "legend: ").empty());
}

TEST(Window, ACrowdLabelsOnlyTheSelectedPair) {
  Scratch scratch;
  scratch.solid("s.png", 16, 16);
  std::string sprites = R"({"asset": "s.png"})";
  for (int i = 1; i < 300; ++i)
    sprites += R"(, {"asset": "s.png", "x": )" + std::to_string(i % 20 * 12) + R"(, "y": )" +
               std::to_string(i / 20 * 12) + "}";
  Driver w({scratch.scene(sprites)});
  EXPECT_TRUE(legend_has(w, "Hit"));
  // In pixels, the overlaps of all pairs would give thousands of this tone.
  const Image picture = w.screenshot();
  const double zoom = w.front().view.camera.zoom;
  EXPECT_LT(static_cast<double>(std::ranges::count(picture.pixels, rgb(0xFF2D92))), 200 * zoom * zoom);
  w.click(w.on_canvas(centre_of(body_at(w.editor, 150).box)));
  EXPECT_EQ(canvas_words(w, "label: ").size(), 2U);  // The verdict and the way out.
  EXPECT_TRUE(legend_has(w, "Overlapping pixels"));
  expect_canvas_words_apart(w);
}

TEST(Window, TheCanvasWordsFitAtBothScales) {
  for (const float scale : {1.0F, 2.0F}) {
    Driver w({}, scale);
    for (const SDL_Keycode key : {SDLK_k, SDLK_t, SDLK_m, SDLK_j}) w.key(key);
    EXPECT_GE(canvas_words(w, "legend: ").size(), 6U);
    expect_canvas_words_apart(w);
  }
}

TEST(Window, MissedAndAddedPixelsHaveAToggle) {
  Driver w;
  w.click("sprite 1");
  w.click("Hitboxes");
  run_action(w.front(), "preview_fit");
  w.settle();
  const auto shown = [&] { return legend_has(w, "Missed pixels") || legend_has(w, "Added pixels"); };
  EXPECT_TRUE(shown());
  w.click("View");
  w.click("menu show_misfit");
  EXPECT_FALSE(shown());
}

TEST(Window, ASweepIsToldForTheSpriteThatMoves) {
  Scratch scratch;
  scratch.solid("s.png", 10, 10);
  Driver w({scratch.scene(
      R"({"asset": "s.png", "name": "wall"}, {"asset": "s.png", "name": "shot", "x": -20, "move": [25, 0]})")});
  w.click("sprite 1");
  EXPECT_TRUE(
      w.front().pair().value().sentence().ends_with("Moving by (25, 0), shot first hits at (11, 0)."));
  EXPECT_TRUE(canvas_words(w, "label: ").contains("shot: last free (10, 0), first hit (11, 0)"));
}

}  // namespace hitlens::app
