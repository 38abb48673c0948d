// Names that a format reserves, repeats or cannot hold.
#include "art/hitboxes/hitboxes.hpp"
#include "base/text.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

TEST(ExportNames, AMatterBodyMayBeCalledGeneratorInfo) {
  Scratch scratch;
  const fs::path art = scratch.solid("generator_info.png", 4, 4);
  const std::string text = cli({"shapes", art, "--to", "matter"}).out;
  EXPECT_EQ(text.find("\"generator_info\":"), text.rfind("\"generator_info\":"));
  EXPECT_EQ(cli({"shapes", art, "--hitboxes", scratch.text("m.json", text)}).json()["frames"].size(), 1U);
}

TEST(ExportNames, MatterBodiesNeverShareAKey) {
  Scratch scratch;
  const CliResult result =
      cli({"shapes", scratch.solid("\xff.png", 4, 4), scratch.solid("\\xff.png", 2, 2), "--to", "matter"});
  EXPECT_EQ(result.json().size(), 3U);
  EXPECT_THAT(result.err, HasSubstr("is taken"));
}

TEST(ExportNames, ATilesetIsValidWhateverItsArtIsCalled) {
  for (const char* name : {"caf\xe9.png", "a\x01.png"}) {
    Scratch scratch;
    const fs::path art = scratch.solid(name, 4, 4);
    EXPECT_THAT(cli({"shapes", art, "-o", scratch / "t.tsx"}).err, HasSubstr("cannot refer to this file"));
    EXPECT_TRUE(xml_can_hold(read_file(scratch / "t.tsx")));
    EXPECT_TRUE(fs::exists(scratch / "t_frames/0.png"));
    EXPECT_THAT(cli({"shapes", art, "-o", scratch / "\xe9.tsx"}).err, HasSubstr("give it a UTF-8 name"));
    EXPECT_FALSE(fs::exists(scratch / "\xe9.tsx") || fs::exists(scratch / "\xe9_frames"));
  }
}

TEST(ExportNames, APictureIsNotTakenForAUrl) {
  Scratch scratch;
  cli({"shapes", scratch.solid("a:b.png", 4, 4), "-o", scratch / "t.tsx"});
  EXPECT_THAT(read_file(scratch / "t.tsx"), HasSubstr(R"(source="./a:b.png")"));
}

TEST(ExportNames, AHitboxFileFindsNamesThatAreNotUtf8Again) {
  Scratch scratch;
  const fs::path art = scratch.solid("caf\xe9.png", 4, 4);
  EXPECT_EQ(cli({"shapes", art, "--to", "hitboxes", "--group", "\xff"}).status, 0);
  EXPECT_THAT(cli({"shapes", art, "--to", "hitboxes", "--group", "\xfe"}).err,
              HasSubstr("already has a group"));
  const CliResult saved = cli({"shapes", art, "--saved"});
  EXPECT_EQ(saved.err, "");
  EXPECT_EQ(saved.json()["frames"].size(), 1U);
}

TEST(HitboxFile, OtherValuesAmongTheColorsSurvive) {
  const Json document = Json::parse(R"({"format": "hitlens-hitboxes", "version": 1,
      "colors": {"own": [1], "hit": "#ff0000"}, "groups": {}})");
  ParseContext context{"h.json"};
  const Hitboxes hitboxes = read_hitboxes(document, context);
  EXPECT_THAT(hitboxes.colors, testing::ElementsAre(testing::Pair("hit", "#ff0000")));
  EXPECT_EQ(Json::parse(hitbox_text(hitboxes)), document);
}

}  // namespace hitlens::app
