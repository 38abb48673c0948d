#include "art/rules/lint.hpp"

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

Image filled(int side, std::initializer_list<std::pair<Rect, Color>> parts) {
  Image image(side, side);
  for (const auto& [area, color] : parts) {
    for (int i = 0; i < area.w * area.h; ++i) image.at(area.x + i % area.w, area.y + i / area.w) = color;
  }
  return image;
}

constexpr Color ink = rgb(0x336699);
constexpr Color trace = ink.with_alpha(3);

std::string lint_summary(const std::vector<Image>& frames, int threshold = 1) {
  Asset asset;
  for (const Image& image : frames) asset.frames.push_back({"", std::make_shared<Image>(image), 100});
  std::string summary;
  for (const Finding& finding : lint_asset(asset, {}, threshold))
    summary += std::string(finding.rule->name) + " " + name_of(finding.severity) + ";";
  return summary;
}

}  // namespace

TEST(Lint, SaysHowAStrayPixelGrowsTheTightBox) {
  Scratch scratch;
  scratch.png("art/a.png", filled(16, {{{0, 0, 4, 4}, ink}, {{15, 15, 1, 1}, trace}}));
  scratch.text("art/notes.txt", "not art");
  const CliResult result = cli({"lint", scratch / "art", "--format", "json"});
  EXPECT_EQ(result.status, 1);
  const Json finding = result.json()["findings"].at(0);
  EXPECT_EQ(finding["at"], json_of(Rect{15, 15, 1, 1}));
  EXPECT_THAT(finding["message"].get<std::string>(),
              HasSubstr("at (15,15) grows the tight box from 4x4 to 16x16"));
}

TEST(Lint, DisableTakesWholeRuleNames) {
  Scratch scratch;
  scratch.png("art/a.png", filled(16, {{{0, 0, 4, 4}, ink}, {{15, 15, 1, 1}, trace}}));
  EXPECT_EQ(cli({"lint", "--disable", "pinhole,stray-pixel", scratch / "art"}).status, 0);
  EXPECT_EQ(cli({"lint", "--disable", "stray", scratch / "art"}).status, 2);
}

TEST(Lint, NeverWritesOverItsInput) {
  Scratch scratch;
  const std::string bytes =
      read_file(scratch.png("art/a.png", filled(16, {{{0, 0, 4, 4}, ink}, {{15, 15, 1, 1}, trace}})));
  EXPECT_EQ(cli({"lint", scratch / "art", "-o", scratch / "art/a.png"}).status, 2);
  EXPECT_EQ(read_file(scratch / "art/a.png"), bytes);
}

TEST(Lint, EachRuleFindsItsFault) {
  const Image halo = filled(24, {{{0, 0, 24, 24}, ink.with_alpha(6)}, {{6, 6, 12, 12}, ink}});
  EXPECT_EQ(lint_summary({halo}), "faint-halo warning;");
  EXPECT_EQ(lint_summary({halo}, 7), "");
  EXPECT_EQ(lint_summary({filled(16, {{{1, 1, 14, 14}, ink}, {{7, 7, 1, 1}, {}}})}), "pinhole note;");
  EXPECT_EQ(lint_summary({filled(8, {{{1, 1, 6, 6}, ink.with_alpha(90)}})}, 128), "empty-mask warning;");
  EXPECT_EQ(lint_summary({filled(3, {{{0, 0, 3, 3}, rgb(0xFF00FF)}, {{1, 1, 1, 1}, ink}})}),
            "missing-color-key warning;");
  EXPECT_EQ(lint_summary({filled(32, {{{0, 0, 8, 8}, ink}}), filled(32, {{{0, 0, 24, 8}, ink}})}),
            "frame-jump note;");
  EXPECT_EQ(lint_summary({filled(32, {{{0, 0, 8, 8}, ink}}), filled(32, {{{12, 0, 8, 8}, ink}})}),
            "frame-jump note;");
  EXPECT_EQ(lint_summary({filled(8, {{{0, 0, 8, 8}, ink}}), Image(8, 8)}), "");
}

TEST(Lint, OnlyASpeckThatCannotBeSeenIsAWarning) {
  const std::pair<Rect, Color> body{{0, 0, 20, 20}, ink};
  EXPECT_EQ(lint_summary({filled(40, {body, {{30, 5, 1, 1}, trace}})}), "stray-pixel warning;");
  EXPECT_EQ(lint_summary({filled(40, {body, {{30, 5, 6, 2}, trace}})}), "stray-pixel warning;");
  EXPECT_EQ(lint_summary({filled(40, {body, {{30, 5, 1, 1}, ink}})}), "stray-pixel note;");
  EXPECT_EQ(lint_summary({filled(40, {body, {{21, 5, 1, 1}, trace}})}), "stray-pixel note;");
  const std::pair<Rect, Color> smoke{{0, 0, 20, 20}, ink.with_alpha(150)};
  EXPECT_EQ(lint_summary({filled(40, {smoke, {{30, 5, 1, 1}, trace}})}), "stray-pixel note;");
  const std::pair<Rect, Color> planet{{0, 0, 200, 200}, ink};
  EXPECT_EQ(lint_summary({filled(220, {planet, {{203, 5, 1, 1}, trace}})}), "stray-pixel note;");
}

TEST(Lint, ManySpecksAreOneWarningOnlyWhenFaint) {
  const auto sprinkled = [](Color speck) {
    Image image = filled(40, {{{0, 0, 20, 20}, ink}});
    for (int i = 0; i < 12; ++i) image.at(30, 3 * i) = speck;
    return image;
  };
  EXPECT_EQ(lint_summary({sprinkled(trace)}), "stray-pixel warning;");
  EXPECT_EQ(lint_summary({sprinkled(ink)}), "");
}

TEST(Lint, AGlowOrNettingIsNotAFilm) {
  const std::pair<Rect, Color> body{{10, 10, 20, 20}, ink};
  EXPECT_EQ(lint_summary({filled(40, {{{0, 0, 40, 40}, trace}, body})}), "faint-halo warning;");
  EXPECT_EQ(lint_summary({filled(40, {{{3, 3, 34, 34}, trace}, {{8, 8, 24, 24}, ink.with_alpha(70)}, body})}),
            "faint-halo note;");
  EXPECT_EQ(lint_summary({filled(40, {{{0, 0, 40, 40}, ink}, {{5, 5, 30, 30}, ink.with_alpha(9)}})}),
            "faint-halo note;");
}

TEST(Lint, OnlyASingleFrameOutOfLineIsAJumpWarning) {
  const auto at = [](int x) { return filled(48, {{{x, 0, 8, 8}, ink}}); };
  EXPECT_EQ(lint_summary({at(0), at(0), at(12), at(0)}), "frame-jump warning;");
  EXPECT_EQ(lint_summary({at(0), at(12), at(24), at(36)}), "frame-jump note;");
  EXPECT_EQ(lint_summary({at(0), filled(48, {{{0, 0, 24, 8}, ink}}), at(0)}), "frame-jump note;");
}

TEST(Lint, FoldsOneCauseAcrossFrames) {
  const auto speck_at = [](int y) { return filled(16, {{{0, 0, 6, 6}, ink}, {{14, y, 1, 1}, trace}}); };
  Asset asset;
  for (const int y : {2, 2, 4, 2}) asset.frames.push_back({"", std::make_shared<Image>(speck_at(y))});
  const Findings findings = lint_asset(asset, {}, 1);
  ASSERT_EQ(findings.size(), 2U);
  EXPECT_EQ(findings[0].in_frames().frames, (std::vector{0, 1, 3}));
  EXPECT_THAT(full_message(findings[0]), HasSubstr("Likewise in 2 more frames."));
  EXPECT_EQ(findings[1].in_frames().frames, std::vector{2});
}

TEST(Lint, AFoldedRemedyMendsEveryFrame) {
  Asset asset;
  for (const int alpha : {90, 40, 60})
    asset.frames.push_back({"", std::make_shared<Image>(4, 4, ink.with_alpha(alpha))});
  const Findings findings = lint_asset(asset, {}, 128);
  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].in_frames().frame, 1);
  EXPECT_EQ(findings[0].in_frames().frames, (std::vector{0, 1, 2}));
  EXPECT_THAT(findings[0].message, HasSubstr("Lower the threshold to 40"));
}

TEST(Lint, TextSummarisesNotesUnlessAsked) {
  Scratch scratch;
  for (const char* name : {"a.png", "b.png"})
    scratch.png(name, filled(16, {{{1, 1, 14, 14}, ink}, {{4, 4, 1, 1}, {}}, {{9, 9, 1, 1}, {}}}));
  EXPECT_EQ(cli({"lint", scratch / ""}).out,
            "4 notes in 2 files, which --notes lists [pinhole]\n2 files: 0 warnings, 4 notes\n");
  EXPECT_THAT(cli({"lint", scratch / "", "--notes"}).out,
              HasSubstr("b.png: note: A hole of 1 pixel at (9,9)"));
  EXPECT_EQ(cli({"lint", scratch / "", "--format", "json"}).json()["findings"].size(), 4U);
}

TEST(Lint, StaysQuietOnFinishedArt) {
  SKIP_WITHOUT_SAMPLES();
  const Json report = cli({"lint", sample_folder() / "sprites", "--format", "json"}).json();
  std::set<std::string> warned;
  for (const Json& finding : report["findings"]) {
    if (finding["severity"] == "warning")
      warned.insert(fs::path(finding["path"].get<std::string>()).stem().string());
  }
  EXPECT_TRUE(warned.contains("sdl-icon-4bit-colorkey"));
  EXPECT_LE(warned.size(), 5U);
}

TEST(Lint, GoesOnPastADamagedFile) {
  Scratch scratch;
  scratch.text("a.png", "");
  scratch.png("b.png", filled(3, {{{0, 0, 3, 3}, rgb(0xFF00FF)}, {{1, 1, 1, 1}, ink}}));
  const CliResult result = cli({"lint", scratch / ""});
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.err, HasSubstr("a.png: is empty"));
  EXPECT_THAT(result.out, HasSubstr("[missing-color-key]"));
}

TEST(Lint, ASpeckBesideATinyBodyIsANote) {
  EXPECT_EQ(lint_summary({filled(16, {{{0, 0, 2, 2}, ink}, {{15, 15, 1, 1}, ink}})}), "stray-pixel note;");
}

TEST(Lint, AJumpAtTheEndOfALoopIsANote) {
  EXPECT_EQ(lint_summary({filled(32, {{{0, 0, 32, 32}, ink}}), filled(32, {{{0, 0, 8, 8}, ink}})}),
            "frame-jump note;");
}

TEST(Lint, AFolderWithOneAtlasAmongOtherFilesIsOneFile) {
  Scratch scratch;
  scratch.png("a.png", filled(16, {{{0, 0, 8, 8}, ink}, {{14, 14, 2, 2}, ink}}));
  scratch.text("b.atlas", "a.png\nship\nbounds: 0,0,8,8\nbullet\nbounds: 14,14,2,2\n");
  for (const auto& [name, text] :
       std::map<std::string, std::string>{{"notes.txt", "Plans\ngalaxy: todo\nbounds: later"},
                                          {"a.png.meta", "fileFormatVersion: 2\nfilter: linear\n"},
                                          {"site.css", "a {\n  filter: blur(2px);\n}"},
                                          {"page.html", "<html><svg></svg></html>"},
                                          {"model.gltf", R"({"textures": [{"source": 0}]})"},
                                          {"anim.json", R"({"frames": [{"frame": 3}]})"},
                                          {"colours.ase", "ASEF and so on"}})
    scratch.text(name, text);
  const CliResult result = cli({"lint", scratch / ""});
  EXPECT_EQ(result.err, "");
  EXPECT_EQ(result.out, "1 file: 0 warnings, 0 notes\n");
}

}  // namespace hitlens::app
