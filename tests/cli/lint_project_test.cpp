// The lint on a whole project: what it leaves out, and what its baseline accepts.
#include <fmt/core.h>

#include "common/fixtures.hpp"
#include "common/process.hpp"
#include "io/path_patterns.hpp"

namespace hitlens::app {
namespace {

/// Cells of 32 x 32 in a row, each with a body at its top left, and faint specks.
Image specked_cells(const std::vector<Point>& specks, int cells = 1) {
  Image image(32 * cells, 32);
  for (int i = 0; i < 64 * cells; ++i) image.at(i / 64 * 32 + i % 8, i % 64 / 8) = rgb(0x336699);
  for (const Point speck : specks) image.at(speck.x, speck.y) = rgb(0).with_alpha(2);
  return image;
}

class LintProject : public testing::Test {
 protected:
  void SetUp() override {
    scratch.png("art/ship.png", specked_cells({{20, 20}}));
    scratch.png("art/ui/icon.png", specked_cells({{25, 3}}));
  }

  CliResult lint(const std::vector<std::string>& more = {}, const std::string& path = "art") {
    std::vector<std::string> words{"lint", scratch / path, "--baseline", scratch / "lint.json"};
    words.insert(words.end(), more.begin(), more.end());
    return cli(words);
  }
  void accept() { ASSERT_EQ(lint({"--update-baseline"}).status, 0); }
  std::string baseline() { return read_file(scratch / "lint.json"); }

  Scratch scratch;
};

TEST_F(LintProject, PatternsWorkAsInGitignore) {
  const auto covers = [&](const std::vector<std::string>& patterns, const std::string& path) {
    return PathPatterns(patterns, {".", scratch / "art"}).covers(scratch / ("art/" + path));
  };
  for (const char* pattern :
       {"*.png", "*.PNG", "ui", "ui/", "/ui", "./ui", "ui/**", "ui/*", "ui\\big", "big", "**/big/*",
        "ui/**/a1.png", "ui/big/**/a1.png", "a?.png", "a[0-9].*", "[!b]1.png"})
    EXPECT_TRUE(covers({pattern}, "ui/big/a1.png")) << pattern;
  for (const char* pattern :
       {"*.psd", "u", "/big", "big/**", "ui/*.png", "a1.png/", "a1.png/**", "a[2-9].png", "art", "a["})
    EXPECT_FALSE(covers({pattern}, "ui/big/a1.png")) << pattern;
  EXPECT_TRUE(covers({scratch / "art/ui"}, "ui/a.png"));
  EXPECT_TRUE(covers({"?.png"}, "é.png"));
  EXPECT_TRUE(covers({"a[1].png"}, "a[1].png"));
  EXPECT_FALSE(covers({"*.png", "!a.png"}, "a.png"));
  EXPECT_TRUE(covers({"ui", "!a.png"}, "ui/a.png"));
  EXPECT_FALSE(covers({"*a*a*a*a*a*a*a*a*a*a*a*a*b"}, std::string(200, 'a')));
}

TEST_F(LintProject, ExcludedFilesAreNotRead) {
  scratch.text("art/broken.png", "");
  const CliResult result = run_hitlens_in(
      scratch / "", {"lint", "--exclude", "art/ui/**", "--exclude", "broken.*", "art", "art/ui/icon.png"});
  EXPECT_EQ(result.status, 1) << result.err;
  EXPECT_THAT(result.out, HasSubstr("1 file: 1 warning,"));
  EXPECT_EQ(cli({"lint", scratch / "art", "--exclude", "*"}).out,
            "0 files: 0 warnings, 0 notes. Nothing was judged.\n");
  EXPECT_THAT(cli({"lint", scratch / "art", "--exclude", "/"}).err, HasSubstr("is not a pattern"));
}

TEST_F(LintProject, TheBaselineIsWrittenAsDocumented) {
  accept();
  EXPECT_EQ(baseline(), R"({
  "format": "hitlens-baseline",
  "version": 2,
  "warnings": [
    {"path": "art/ship.png", "rule": "stray-pixel", "at": {"x": 20, "y": 20, "w": 1, "h": 1}},
    {"path": "art/ui/icon.png", "rule": "stray-pixel", "at": {"x": 25, "y": 3, "w": 1, "h": 1}}
  ]
}
)");
#ifndef _WIN32  // It runs Python.
  EXPECT_TRUE(fits_schema("baseline", {scratch / "lint.json"}));
#endif
}

TEST_F(LintProject, OnlyANewWarningFails) {
  accept();
  EXPECT_EQ(lint().out, "2 files: 0 new warnings, 0 notes\nBaseline: 2 accepted before, 0 mended.\n");
  scratch.png("art/ship.png", specked_cells({{22, 19}}));  // A small edit.
  EXPECT_EQ(lint().status, 0);
  scratch.png("art/ship.png", specked_cells({{18, 18}, {20, 20}}));
  const CliResult added = lint({"--format", "json"});
  EXPECT_EQ(added.status, 1);
  ASSERT_EQ(added.json()["findings"].size(), 1U);
  EXPECT_EQ(added.json()["findings"][0]["at"]["x"], 18);
  scratch.png("art/ship.png", specked_cells({{3, 28}}));  // One is mended, and another is new.
  EXPECT_THAT(lint().out, HasSubstr("1 new warning, 0 notes\nBaseline: 1 accepted before, 1 mended."));
}

TEST_F(LintProject, TheBaselineWorksWhereverTheProjectIsMoved) {
  accept();
  fs::create_directory(scratch / "moved");
  for (const char* name : {"art", "lint.json"})
    fs::rename(scratch / name, fs::path(scratch / "moved") / name);
  const auto from_inside = [&] {
    return run_hitlens_in(scratch / "moved/art/ui",
                          {"lint", ".", "../ship.png", "--baseline", "../../lint.json"})
        .status;
  };
  EXPECT_EQ(from_inside(), 0);
  std::string text = read_file(scratch / "moved/lint.json");
  scratch.text("moved/lint.json", "\xEF\xBB\xBF" + text.replace(text.find("art/ship"), 8, R"(Art\\SHIP)"));
  EXPECT_EQ(from_inside(), 0);
}

TEST_F(LintProject, TheBaselineSurvivesRepackingButNotAFaultThatSpreads) {
  const auto pack = [&](const char* first, const char* second, const std::vector<Point>& specks) {
    scratch.png("art/page.png", specked_cells(specks, 2));
    scratch.text("art/page.atlas",
                 fmt::format("page.png\n{}\nbounds: 0,0,32,32\n{}\nbounds: 32,0,32,32\n", first, second));
  };
  pack("hero", "rock", {{20, 20}});
  accept();
  pack("rock", "hero", {{52, 20}});
  EXPECT_EQ(lint().status, 0);
  pack("rock", "renamed", {{52, 20}});
  EXPECT_EQ(lint().status, 0);
  pack("rock", "hero", {{20, 20}, {52, 20}});
  EXPECT_THAT(lint().out, HasSubstr("frame \"rock\": warning"));
  pack("rock", "hero", {{20, 20}});
  EXPECT_EQ(lint().status, 1);
}

TEST_F(LintProject, AMendedWarningIsReportedUntilTheNextUpdate) {
  accept();
  const std::string before = baseline();
  scratch.png("art/ship.png", specked_cells({}));
  fs::remove(scratch / "art/ui/icon.png");
  const CliResult result = lint();
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.out, HasSubstr("art/ship.png: mended: "));
  EXPECT_EQ(lint({"--format", "json"}).json()["mended"].size(), 2U);
  EXPECT_EQ(baseline(), before);
  accept();
  EXPECT_EQ(Json::parse(baseline())["warnings"], Json::array());
}

TEST_F(LintProject, APartialUpdateKeepsTheOtherEntries) {
  accept();
  const std::string before = baseline();
  scratch.png("art/ship.png", specked_cells({}));
  EXPECT_EQ(lint({"--update-baseline", "--disable", "stray-pixel"}).status, 0);
  fs::remove(scratch / "art/ship.png");
  EXPECT_EQ(lint({"--update-baseline"}, "art/ui").status, 0);
  EXPECT_EQ(lint({"--update-baseline", "--exclude", "ship.png"}).status, 0);
  scratch.text("art/ship.png", "damaged");
  EXPECT_EQ(lint({"--update-baseline"}).status, 2);
  EXPECT_EQ(baseline(), before);
}

TEST_F(LintProject, NothingButABaselineIsOverwritten) {
  EXPECT_THAT(lint().err, HasSubstr("add --update-baseline"));
  EXPECT_EQ(cli({"lint", scratch / "art", "--update-baseline"}).status, 2);
  EXPECT_EQ(lint({"--update-baseline", "-o", scratch / "lint.json"}).status, 2);
  for (const char* text :
       {"{}", "[]", "notes", R"({"warnings": []})", R"({"format": "hitlens-lint", "findings": []})",
        R"({"format": "hitlens-lint-baseline", "version": 2, "warnings": []})",
        R"({"format": "hitlens-lint-baseline", "warnings": [{"path": "a.png"}]})"}) {
    scratch.text("lint.json", text);
    const CliResult result = lint({"--update-baseline"});
    EXPECT_EQ(result.status, 2) << text;
    EXPECT_THAT(result.err, HasSubstr("lint.json: "));
    EXPECT_EQ(baseline(), text);
  }
}

}  // namespace
}  // namespace hitlens::app
