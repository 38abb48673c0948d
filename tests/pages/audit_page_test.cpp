#include "common/chromium.hpp"
#include "common/faulty_game.hpp"

namespace hitlens::app {
namespace {

class AuditPageTest : public testing::Test {
 protected:
  /// Two sprites that are apart, and these ticks after the first.
  std::string page_of(const std::string& name, const std::string& ticks) {
    const Json all{{{"id", 1}, {"art", "dot"}, {"name", name}}, {{"id", 2}, {"art", "dot"}, {"x", 330}}};
    const fs::path game = scratch.text("g.jsonl", "{\"format\": \"hitlens-recording\", \"version\": 1}\n" +
                                                      embedded_art_line("dot", Image(1, 1, rgb(0xFFFFFF))) +
                                                      Json{{"tick", 0}, {"all", all}}.dump() + "\n" + ticks);
    return cli({"audit", game, "--format", "html"}).out;
  }

  /// On a sprite that only the claim has, so that each is an encounter of its own.
  static std::string false_hit(int tick, const std::string& by, int gap = 9) {
    const Json other{{"id", 2 + tick}, {"art", "dot"}, {"layer", "enemy"}, {"x", 1 + gap}};
    return Json{{"tick", tick}, {"hits", {{{"a", 1}, {"b", other}, {"by", by}}}}}.dump() + "\n";
  }

  Scratch scratch;
};

TEST_F(AuditPageTest, ShowsTheWorstCauseFirstAndSearchesInChromium) {
  const std::string page = page_of("a", false_hit(100, "near", 4) + false_hit(200, "slight", 1) +
                                            false_hit(300, "far", 20) + false_hit(400, "near", 6));
  const std::string probe = R"(<script>let errors = 0; onerror = () => ++errors; onload = () => {
    const all = selector => [...document.querySelectorAll(selector)];
    const seen = [...all(".cause summary").map(row => row.textContent),
                  all(".stage img").filter(image => image.naturalWidth > 0).length,
                  all("a[href^='#']").filter(link => !document.querySelector(link.getAttribute("href"))).length];
    Object.assign(document.getElementById("search"), {value: "at far"}).dispatchEvent(new Event("input"));
    document.body.textContent = [...seen, document.getElementById("found").value, errors].join("|");
  }</script>)";
  // The rows, four pictures, no dead link, the search, and no error.
  EXPECT_THAT(
      page_in_chromium(scratch.text("page.html", probe + page)),
      HasSubstr(
          "<body>warning dot hits enemy from 20 px away: 1 of 1 hit, at far 1 finding|"
          "warning dot hits enemy from up to 6 px away: 2 of 2 hits, at near 2 findings|"
          "note dot hits enemy from 1 px away: 1 of 1 hit, at slight 1 finding|4|0|1 of 3 causes|0</body>"));
}

TEST_F(AuditPageTest, TextFromTheGameStaysText) {
  const std::string markup = R"("><img src=x onerror=alert(1)>{}</script>)";
  const std::string page = page_of(markup, false_hit(1, markup) + Json{{"tick", markup}}.dump() + "\n");
  EXPECT_THAT(page, AllOf(HasSubstr("&quot;&gt;&lt;img src=x onerror=alert(1)&gt;{}&lt;/script&gt;#1"),
                          HasSubstr(R"(<h2 id="problems">)"), Not(HasSubstr("<img src=x"))));
}

TEST_F(AuditPageTest, ARecordingWithNoClaimsIsNotCalledClean) {
  EXPECT_THAT(page_of("a", ""), AllOf(HasSubstr("has no claims"), Not(HasSubstr("Nothing was found"))));
  EXPECT_THAT(page_of("a", "{\"tick\": 1, \"misses\": [{\"a\": 1, \"b\": 2}]}\n"),
              AllOf(HasSubstr("Nothing was found"), Not(HasSubstr("has no claims"))));
}

TEST_F(AuditPageTest, AFrequentBugNeitherSwellsThePageNorHidesARareOne) {
  std::string ticks;
  for (int i = 1; i <= 300; ++i) ticks += false_hit(100 * i, i < 300 ? "often" : "rare");
  const std::string page = page_of("a", ticks);
  EXPECT_THAT(
      page, AllOf(HasSubstr("299 findings"), HasSubstr("Left out: "),
                  HasSubstr("tick 30000, a#1 x enemy#30002</b><br>dot hits enemy from 9 px away, at rare")));
  EXPECT_LT(page.size(), 100'000);
}

}  // namespace
}  // namespace hitlens::app
