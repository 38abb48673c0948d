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

  static std::string false_hit(int tick, const std::string& by) {
    return Json{{"tick", tick}, {"hits", {{{"a", 1}, {"b", 2}, {"by", by}}}}}.dump() + "\n";
  }

  Scratch scratch;
};

TEST_F(AuditPageTest, ShowsEachFindingAndSearchesThemInChromium) {
  EXPECT_EQ(cli({"audit", faulty_game(scratch), "-o", scratch / "audit.html"}).status, 1);
  const std::string probe = R"(<script>let errors = 0; onerror = () => ++errors; onload = () => {
    const all = selector => [...document.querySelectorAll(selector)];
    const seen = [all("h2").map(head => head.id), all("img").filter(image => image.naturalWidth > 0).length,
                  all(".share").map(cell => cell.textContent), all("line.path").length, all("g[data-group]").length];
    Object.assign(document.getElementById("search"), {value: "game.py:400"}).dispatchEvent(new Event("input"));
    document.body.textContent = [...seen, document.getElementById("found").value, errors].join(" ");
  }</script>)";
  EXPECT_THAT(page_in_chromium(scratch.text("page.html", probe + read_file(scratch / "audit.html"))),
              HasSubstr("<body>missing-layer,phantom-hit,tunnel,early-hit,missed-hit,faint-hit,file1 6 "
                        "100.0%,100.0%,0.0% 2 4 1 of 7 causes 0</body>"));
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
  for (int i = 1; i <= 1300; ++i)
    ticks.append(false_hit(2 * i, i < 1300 ? "often" : "rare"))
        .append(Json{{"tick", 2 * i + 1}}.dump())
        .append("\n");
  const std::string page = page_of("a", ticks);
  EXPECT_THAT(page, AllOf(HasSubstr("1299 findings"), HasSubstr("Left out: "),
                          HasSubstr("tick 2600, a#1 x dot#2</b><br>rare said hit")));
  EXPECT_LT(page.size(), 500'000);
}

}  // namespace
}  // namespace hitlens::app
