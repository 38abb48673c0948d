// Files as people save them, and outputs that would destroy them.
#include <regex>

#include "common/process.hpp"

namespace hitlens::app {
namespace {

std::string replaced(const std::string& text, const std::string& pattern, const std::string& with) {
  return std::regex_replace(text, std::regex(pattern), with);
}

/// Of ASCII text.
std::string as_utf16(const std::string& text, bool big_endian) {
  std::string bytes = big_endian ? "\xFE\xFF" : "\xFF\xFE";
  for (const char c : text) bytes += big_endian ? std::string{'\0', c} : std::string{c, '\0'};
  return bytes;
}

/// The same file as other people and programs would save it, by what differs.
std::map<std::string, std::string> variants_of(const std::string& clean) {
  std::map<std::string, std::string> variants{
      {"mark", "\xEF\xBB\xBF" + clean},
      {"UTF-16LE", as_utf16(clean, false)},
      {"UTF-16BE", as_utf16(clean, true)},
      {"CR", replaced(clean, "\n", "\r")},
      {"CRLF", replaced(clean, "\n", "\r\n")},
      {"backslashes", replaced(clean, "art/", clean[0] == '{' ? R"(art\\)" : R"(art\)")},
      {"name case", replaced(clean, "art/sheet", "Art/SHEET")}};
  if (clean[0] == '{') {
    variants.insert({{"comments", "// A note.\n" + replaced(clean, ",\n", ", /* \"a\": [ */ // }\n")},
                     {"trailing commas", replaced(clean, R"(([0-9"])([}\]]))", "$1,$2")},
                     {"quoted numbers", replaced(clean, R"(([ \[])(-?[0-9.]+))", "$1\"$2\"")},
                     {"key case", replaced(replaced(clean, "\"x\"", "\"X\""), "\"from\"", "\"FROM\"")}});
  } else if (clean[0] == '<') {
    variants.insert(
        {{"comments", "<!-- A note. -->\n" + clean}, {"key case", replaced(clean, "width", "Width")}});
  } else {
    variants.insert({"key case", replaced(clean, "bounds", "Bounds")});
  }
  std::erase_if(variants, [&](const auto& variant) { return variant.second == clean; });
  return variants;
}

}  // namespace

class Inputs : public testing::Test {
 protected:
  Inputs() {
    scratch.png("art/sheet.png", image_of({"##.#", "#..#", "####"}));
    for (const auto& [name, text] : clean) scratch.text(name, text);
  }
  CliResult report() { return cli({"report", scratch / "scene.json", "--format", "json"}); }

  Scratch scratch;
  std::map<std::string, std::string> clean{
      {"scene.json", R"({"version": 1,
"sprites": [{"name": "a", "asset": "art/sheet.png", "x": 0.5, "collider": "hit"},
{"name": "b", "asset": "pack.json", "x": 1, "scale": [1.5, 2]},
{"name": "c", "asset": "pack.xml", "x": -1}, {"name": "d", "asset": "pack.atlas", "y": 1}]})"},
      {"pack.json", R"({"frames": {"f": {"frame": {"x": 1, "y": 0, "w": 3, "h": 2}}},
"meta": {"image": "art/sheet.png"}})"},
      {"pack.xml", R"(<TextureAtlas imagePath="art/sheet.png">
<SubTexture name="f" x="0" y="1" width="4" height="2"/></TextureAtlas>)"},
      {"pack.atlas", "art/sheet.png\nsize: 4,3\nf\n  bounds: 0,0,2,3\n"},
      {"art/sheet.png.hitboxes.json", R"({"version": 1,
"groups": {"hit": {"sheet": [{"type": "rect", "from": [0, 1], "to": [3.25, 3]}]}}})"}};
};

TEST_F(Inputs, EveryVariantGivesTheCleanResult) {
  const CliResult expected = report();
  ASSERT_EQ(expected.json()["pairs"].size(), 6U) << expected.err;
  for (const auto& [name, text] : clean) {
    for (const auto& [kind, variant] : variants_of(text)) {
      SCOPED_TRACE(testing::Message() << name << ": " << kind);
      scratch.text(name, variant);
      const CliResult result = report();
      EXPECT_EQ(result.err, "");
      EXPECT_EQ(result.out, expected.out);
      EXPECT_EQ(read_file(scratch / name), variant);
    }
    scratch.text(name, text);
  }
}

TEST_F(Inputs, AnyOtherEncodingIsRefusedWithTheRemedy) {
  for (const auto& [name, text] : clean) {
    for (const std::string& bytes :
         {as_utf16(text, false).substr(2), as_utf16(text, true).substr(2), text + "\xE9"}) {
      scratch.text(name, bytes);
      EXPECT_THAT(report().err, AllOf(HasSubstr(name + ": line "), HasSubstr("save the file as UTF-8")));
    }
    scratch.text(name, text);
  }
}

TEST_F(Inputs, WhatIsAmbiguousIsNamed) {
  scratch.solid("art/SHEET.png", 1, 1);
  for (const auto& [sprite, cause] : std::map<std::string, std::string>{
#ifndef _WIN32  // There the two are one file.
           {R"({"asset": "art/Sheet.png"})", R"(could mean "SHEET.png" or "sheet.png")"},
#endif
           {R"({"asset": "pack.xml", "x": 1, "X": 2})", "twice, in different letter cases"},
           {R"({"asset": "pack.xml", "x": "1,5"})", "x: must be a number, such as 12 or 0.5"},
           {"{\"asset\": \"caf\xE9.png\"}", "save the file as UTF-8"}}) {
    scratch.scene(sprite);
    EXPECT_THAT(report().err, AllOf(HasSubstr("scene.json: "), HasSubstr(cause)));
  }
}

TEST_F(Inputs, AMisspeltKeyGetsAWarningWithTheNearest) {
  scratch.text("art/sheet.png.hitboxes.json", R"({"verison": 1, "groups": {}})");
  scratch.text("pack.json", R"({"frames": {"f": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "rotatd": true}},
                               "meta": {"image": "art/sheet.png"}})");
  scratch.text("pack.xml", R"(<TextureAtlas imagePath="art/sheet.png">
                              <SubTexture name="f" x="0" y="0" width="1" height="1" framX="1"/></TextureAtlas>)");
  scratch.text("pack.atlas", "art/sheet.png\nf\n  bounds: 0,0,2,3\n  ofsets: 0,0,4,4\n");
  scratch.scene(R"({"asset": "art/sheet.png", "rotaton": 9}, {"asset": "pack.json"}, {"asset": "pack.xml"},
                   {"asset": "pack.atlas"})",
                R"("alpha_treshold": 9)");
  const CliResult result = report();
  EXPECT_EQ(result.status, 0);
  for (const std::string key : {"rotation", "alpha_threshold", "version", "rotated", "frameX", "offsets"})
    EXPECT_THAT(result.err, HasSubstr("did you mean \"" + key + "\"?"));
}

#ifndef _WIN32  // It uses the C library's locales.
TEST_F(Inputs, ResultsDoNotDependOnTheLocale) {
  // Turkish has a decimal comma, and its I is not the capital of i.
  ASSERT_EQ(run_program({"localedef", "-i", "tr_TR", "-f", "UTF-8", scratch / "tr_TR.UTF-8"}).status, 0);
  const auto in_turkish = [&](std::vector<std::string> command) {
    command.insert(command.begin(), {"env", "LOCPATH=" + (scratch / "").string(), "LC_ALL=tr_TR.UTF-8"});
    return run_program(command).out;
  };
  ASSERT_EQ(in_turkish({"locale", "decimal_point"}), ",\n");
  const TestPath scene = scratch.text("scene.json", replaced(clean["scene.json"], "sprites", "SPRITES"));
  for (const std::string format : {"text", "json", "csv", "html"})
    EXPECT_EQ(in_turkish({program_path(), "report", scene, "--format", format}),
              cli({"report", scene, "--format", format}).out);
  EXPECT_THAT(in_turkish({program_path(), "shapes", scratch / "pack.xml", "--to", "box2d"}),
              HasSubstr("0.125"));
}
#endif

TEST_F(Inputs, NoCommandWritesOverOneOfItsInputs) {
  const std::string scene = scratch / "scene.json";
  const std::string atlas = scratch / "pack.xml";
  const std::string sheet = scratch / "art/sheet.png";
  const std::string hitboxes = sheet + ".hitboxes.json";
#ifdef _WIN32  // MinGW makes no symbolic links.
  fs::create_hard_link(sheet, scratch / "link.png");
#else
  fs::create_symlink(sheet, scratch / "link.png");
#endif
  for (const std::vector<std::string>& command :
       std::vector<std::vector<std::string>>{{"report", scene, "-o", scratch / "art/../scene.json"},
                                             {"report", scene, "-o", hitboxes},
                                             {"render", scene, "-o", scratch / "link.png"},
                                             {"inspect", atlas, "-o", sheet},
                                             {"lint", atlas, "-o", sheet},
                                             {"lint", scratch / "", "-o", atlas},
                                             {"check", scene, "--junit", atlas},
                                             {"check", scratch / "", "-o", scene},
                                             {"shapes", atlas, "-o", sheet},
                                             {"shapes", sheet, "-o", hitboxes}}) {
    SCOPED_TRACE(command[0] + " " + command.back());
    const std::string before = read_file(command.back());
    const CliResult result = cli(command);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("is one of the inputs"));
    EXPECT_EQ(read_file(command.back()), before);
  }
}

TEST_F(Inputs, ALeadingZeroIsNotOctal) {
  const TestPath sheet = scratch / "art/sheet.png";
  EXPECT_EQ(cli({"inspect", sheet, "--threshold", "010", "--format", "json"}).json()["alpha_threshold"], 10);
}

TEST_F(Inputs, ArtIsNoScene) {
  const TestPath sheet = scratch / "art/sheet.png";
  EXPECT_THAT(cli({"render", sheet, "-o", scratch / "out.png"}).err,
              HasSubstr("sheet.png: is art, not a scene"));
}

}  // namespace hitlens::app
