// The HTML, Markdown and JSON reports, as their readers see them.
#include "common/chromium.hpp"
#include "io/installation.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

TEST(Documents, NamesThatLookLikeMarkupStayText) {
  Scratch scratch;
  scratch.solid("s.png", 12, 12);
  const fs::path scene = scratch.scene(
      R"({"name": "<img src=x onerror=alert(1)>", "asset": "s.png"}, {"name": "</table>|*b*", "asset": "s.png", "x": 2},
                                          {"name": "c", "asset": "s.png", "x": 11})");
  const std::string probe = R"(<script>onload = () => {
    const table = document.querySelector("table");
    table.rows[0].cells[3].firstChild.click();
    const column = n => [...table.tBodies[0].rows].map(row => row.cells[n].textContent);
    const broken = [...document.images].filter(image => !image.naturalWidth).length;
    document.body.textContent = `${column(3)} ${document.images.length} ${broken} ${column(0)[0].length}`;
  }</script>)";
  const fs::path page = scratch.text("page.html", cli({"report", scene, "--format", "html"}).out + probe);
  EXPECT_THAT(page_in_chromium(page), HasSubstr("<body>12,36,120 4 0 28</body>"));
  EXPECT_THAT(cli({"report", scene, "--format", "md"}).out,
              HasSubstr(R"(| &lt;/table&gt;\|\*b\* | c | HIT | 36 |)"));
}

TEST(Documents, APageOfThousandsOfPairsSaysWhatItLeftOut) {
  Scratch scratch;
  const Appearance dot{{scratch.solid("s.png", 2, 2)}};
  Scene scene;
  for (int i = 0; i < 100; ++i) scene.sprites.push_back({std::to_string(i), dot});
  save_scene(scene, scratch / "scene.json");
  const std::string html = cli({"report", scratch / "scene.json", "--format", "html"}).out;
  EXPECT_THAT(html, AllOf(HasSubstr("Left out: 2950 of 4950 pairs"), HasSubstr("the pictures of 4830")));
  EXPECT_LT(html.size(), 2'000'000U);
}

TEST(Documents, TheDemosFilesFitTheirSchemas) {
  Scratch scratch;
  std::vector<std::string> scenes;
  std::vector<std::string> reports;
  for (const auto& entry : fs::directory_iterator(demo_scene().parent_path())) {
    ParseContext context{entry.path()};
    scenes.push_back(scratch.text("saved-" + entry.path().filename().string(),
                                  scene_text(read_scene(context), entry.path())));
    reports.push_back(
        scratch.text(entry.path().filename(), cli({"report", entry.path(), "--format", "json"}).out));
  }
  ASSERT_FALSE(scenes.empty());
  EXPECT_TRUE(fits_schema("scene", scenes));
  EXPECT_TRUE(fits_schema("report", reports));
  EXPECT_FALSE(fits_schema("scene", {scratch.scene(R"({"asset": "a", "scale": 0})")}));
  EXPECT_FALSE(fits_schema("report", {scenes[0]}));
}

}  // namespace hitlens::app
