#include "recording/reading.hpp"

#include "art/report/web_picture.hpp"
#include "base/text.hpp"
#include "common/process.hpp"
#include "scene/scene_file.hpp"

namespace hitlens::app {

using ReadingTicks = RecordingFiles;

TEST_F(ReadingTicks, KeysTakeEffectInTheirOwnOrderNotTheLines) {
  const WholeReading got =
      read(R"({"tick": 0, "all": [{"id": 1, "art": "a", "x": 10, "y": 20}, {"id": 2, "art": "b"}]}
{"gone": [2], "hits": [{"a": 2, "b": 1}], "move": [1, 14, 21.5], "set": [{"id": 2, "rotation": 5}, {"id": 1, "x": 0}], "tick": 1}
{"tick": 7, "set": [{"id": 2, "art": "a"}, {"id": 3, "art": "a", "y": 3}]}
{"tick": 8, "all": [{"id": 3, "art": "b"}, {"id": 4, "art": "a"}, {"id": 1, "art": "a", "x": 1}], "move": [1, 2, 2]}
{"tick": 9, "all": []}
)");
  EXPECT_THAT(got.briefs, testing::ElementsAre(
                              "0 1:a@10,20 2:b@0,0", "1 1:a@14,21.5 2:b@0,0r5 hit(1:a@14,21.5 2:b@0,0r5) -2",
                              "7 1:a@14,21.5 2:a@0,0 3:a@0,3", "8 3:b@0,0 4:a@0,0 1:a@2,2", "9"));
  EXPECT_EQ(got.ticks[2].line, 6);
  EXPECT_THAT(got.warnings, testing::IsEmpty());
}

TEST_F(ReadingTicks, ASpriteThatOnlyMovesKeepsItsProperties) {
  const WholeReading got =
      read(R"({"tick": 0, "all": [{"id": 1, "art": "a", "rotation": 5, "scale": 2, "speed": 1}]}
{"tick": 1, "all": [{"id": 2, "art": "a"}, {"scale": [2, 2], "rotation": 5.0, "art": "a", "id": 1, "x": 3, "speed": 2}]}
{"tick": 2, "set": [{"id": 1, "y": 2, "hidden": false}], "hits": [{"a": {"id": 1, "x": 9}, "b": 2}]}
{"tick": 3, "set": [{"id": 1, "rotation": 6}]}
)");
  EXPECT_EQ(&got.properties(1, 1), &got.properties(0));
  EXPECT_EQ(&got.properties(2, 1), &got.properties(0));
  EXPECT_EQ(got.ticks[2].claims.at(0).a.properties.get(), &got.properties(0));
  EXPECT_EQ(got.properties(3, 1).appearance.rotation, 6);
  EXPECT_EQ(got.properties(0).appearance.rotation, 5);
}

TEST_F(ReadingTicks, SpriteKeysMeanWhatTheyDoInAScene) {
  const std::string keys =
      R"("alpha_threshold": 9, "frame": "run", "animation": "walk", "color_key": "#FF00FF", )"
      R"("mask_asset": "b.png", "collider": "hurt", "pivot": [1, 2.5], "flip_x": true, "flip_y": true, )"
      R"("scale": [-2, 0.5], "rotation": 33.3, "grid": {"w": 2, "h": 2, "margin": 1}, )"
      R"("show_layers": ["x\"y"], "hide_layers": ["z"], "sequence": true)";
  ParseContext context{scratch.scene(R"({"asset": "a.png", )" + keys + "}")};
  const Appearance wanted = read_scene(context).sprites.at(0).appearance;
  const WholeReading got =
      read(R"({"art": "c", "asset": "a.png", )" + keys + "}\n" +
           R"({"tick": 0, "all": [{"id": 1, "art": "c"}, {"id": 2, "art": "a", )" + keys + "}]}");
  EXPECT_EQ(got.properties(0, 0).appearance, wanted);
  EXPECT_EQ(got.properties(0, 1).appearance, wanted);
  EXPECT_THAT(got.warnings, testing::IsEmpty());
}

TEST_F(ReadingTicks, NullGoesBackToTheArtsDefault) {
  const WholeReading got =
      read(R"({"tick": 0, "set": [{"id": 1, "art": "b", "layer": "boss", "flip_y": false, "rotation": 9}]}
{"tick": 1, "set": [{"id": 1, "layer": null, "rotation": null}]}
{"tick": 2, "set": [{"id": 1, "art": "a", "scale": 0}]}
)");
  EXPECT_EQ(got.properties(0).layer, "boss");
  EXPECT_EQ(got.properties(1).layer, "rocks");
  EXPECT_EQ(got.properties(1).appearance.rotation, 0);
  EXPECT_FALSE(got.properties(1).appearance.flip_y);
  EXPECT_EQ(got.properties(1).appearance.pivot.kind, Pivot::Kind::center);
  EXPECT_EQ(got.properties(2).appearance.pivot.kind, Pivot::Kind::asset);
  EXPECT_TRUE(got.properties(2).hidden);
}

TEST_F(ReadingTicks, AClaimsOwnKeysHoldForItAlone) {
  const WholeReading got = read(
      R"({"tick": 0, "all": [{"id": 5, "art": "a", "y": 2}], )"
      R"("misses": [{"a": {"id": 5, "x": 7}, "b": {"id": 3, "art": "b"}, "by": "g.c:1"}, {"a": 5, "b": 5}]})"
      "\n{\"tick\": 1}");
  EXPECT_THAT(got.briefs, testing::ElementsAre("0 5:a@0,2 miss(3:b@0,0 5:a@7,2)", "1 5:a@0,2"));
  EXPECT_EQ(got.ticks[0].claims[0].by, "g.c:1");
}

TEST_F(ReadingTicks, ArtThatIsGivenAgainChangesItsSpritesFromThenOn) {
  const WholeReading got = read(R"({"tick": 0, "all": [{"id": 1, "art": "a"}]}
{"art": "a", "asset": "b.png"}
{"tick": 1}
{"format": "hitlens-recording"}
{"tick": 0, "all": [{"id": 1, "art": "a"}]}
)");
  EXPECT_THAT(got.properties(0).appearance.asset.path, testing::EndsWith("a.png"));
  EXPECT_THAT(got.properties(1).appearance.asset.path, testing::EndsWith("b.png"));
  EXPECT_EQ(got.briefs.at(2), "2/0");  // A new run has no art.
}

TEST_F(ReadingTicks, EmbeddedArtIsReadFromTheFileWhenItIsWanted) {
  const Image image = image_of({"#.#", ".5."});
  const std::string url = png_address(image);
  const WholeReading got = read(fmt::format(R"({{"art": "../c", "png": "{}"}}
{{"art": 7, "png": "{}"}}
{{"tick": 0, "all": [{{"id": 1, "art": "../c"}}, {{"id": 2, "art": 7}}]}})",
                                            url, url.substr(url.find(',') + 1)));
  const AssetRef& first = got.properties(0, 0).appearance.asset;
  const AssetRef& second = got.properties(0, 1).appearance.asset;
  EXPECT_EQ(*load_asset(first).frames.at(0).image, image);
  EXPECT_EQ(*load_asset(second).frames.at(0).image, image);
  EXPECT_EQ(first.path, file.string() + ": line 4");
  EXPECT_EQ(first.embedded->name, "../c");
  write(opening);
  EXPECT_THAT(error_of([&] { load_asset(second); }), HasSubstr("line 5: this picture is no longer there"));
}

TEST_F(ReadingTicks, TheCameraStaysUntilAnotherComes) {
  const WholeReading got = read(R"({"tick": 0, "camera": [-0.5, 2.5, 320, 199.5], "note": "x"}
{"tick": 1}
{"tick": 2, "camera": {"x": 1, "y": 2, "width": 3, "h": 4}}
{"tick": 3, "camera": null}
)");
  EXPECT_EQ(got.ticks.at(1).camera, (Rect{-1, 2, 320, 200}));
  EXPECT_EQ(got.ticks.at(1).note, "");
  EXPECT_EQ(got.ticks.at(2).camera, (Rect{1, 2, 3, 4}));
  EXPECT_EQ(got.ticks.at(3).camera, std::nullopt);
}

TEST_F(ReadingTicks, LooselyWrittenJsonIsRead) {
  const WholeReading got = read(
      R"({"Tick": 3.0, "ALL": [{"ID": 9007199254740992, "Art": "a", "X": "1.5", "shapes": {}}], "hits": {}, "gone": {},}
{"tick": 9007199254740992, "move": [9007199254740992.0, 1e1, 0], "set": {}, "misses": null, "note": "caf)"
      "\xE9"
      R"( \" nan"})");
  EXPECT_THAT(got.briefs,
              testing::ElementsAre("3 9007199254740992:a@1.5,0", "9007199254740992 9007199254740992:a@10,0"));
  EXPECT_EQ(got.ticks.at(1).note, "caf\xEF\xBF\xBD \" nan");
  EXPECT_THAT(got.warnings, testing::IsEmpty());
}

TEST_F(ReadingTicks, ALineMayHaveComments) {
  const WholeReading got = read(R"({"tick": 0, /* 5" tall */ "speed": NaN, "note": "http://a, ]", } // the end
)");
  EXPECT_EQ(got.ticks.at(0).note, "http://a, ]");
  EXPECT_THAT(got.warnings, testing::IsEmpty());
}

TEST_F(ReadingTicks, AGamesOwnNumberOfOver64BitsDoesNotCostTheTick) {
  const WholeReading got =
      read(R"({"tick": 7, "seed": -12345678901234567890123, "note": 12345678901234567890123})");
  EXPECT_EQ(got.ticks.at(0).note, "12345678901234567890123");
  EXPECT_THAT(got.warnings, testing::IsEmpty());
}

TEST_F(ReadingTicks, ABrokenCharacterDoesNotCostTheTick) {
  const WholeReading got = read(
      "{\"tick\": 0, \"note\": \"\\udce9\"}\n"
      "{\"tick\": 1, \"note\": \"\\ud83d\\ude00\\ud83d\t\\\\ud83d\"}");
  EXPECT_EQ(got.ticks.at(0).note, "\uFFFD");
  EXPECT_EQ(got.ticks.at(1).note, "\U0001F600\uFFFD\t\\ud83d");
}

TEST_F(ReadingTicks, HowTheTextIsSavedMakesNoDifference) {
  // In UTF-16, these characters have the two bytes of a newline between them.
  const std::string plain = opening;
  const std::u16string text =
      std::u16string(plain.begin(), plain.end()) +
      u"\n{\"tick\": 0, \"all\": [{\"id\": 1, \"art\": \"a\"}], \"note\": \"\u0100\u0A15\u0100\"}\n";
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char16_t unit : text) {
    little += {static_cast<char>(unit), static_cast<char>(unit >> 8)};
    big += {static_cast<char>(unit >> 8), static_cast<char>(unit)};
  }
  const std::string utf8 = text_of_head(little);
  const auto ending = [&](const char* end) { return fmt::format("{}", fmt::join(split(utf8, '\n'), end)); };
  for (const std::string& bytes : {little, big, "\xEF\xBB\xBF" + utf8, ending("\r\n"), ending("\r")}) {
    write(bytes);
    const WholeReading got(file);
    ASSERT_THAT(got.briefs, testing::ElementsAre("0 1:a@0,0"));
    EXPECT_EQ(got.ticks[0].line, 5);
    EXPECT_EQ(got.ticks[0].note, "\u0100\u0A15\u0100");
    EXPECT_THAT(got.warnings, testing::IsEmpty());
    EXPECT_TRUE(is_recording_file(scratch.text("renamed.txt", bytes)));
  }
}

TEST_F(ReadingTicks, OtherFilesAreNoRecordings) {
  for (const TestPath& other :
       {scratch.scene(R"({"asset": "a.png", "tick": 1, "name": "hitlens-recording"})"), scratch / "a.png"}) {
    EXPECT_FALSE(is_recording_file(other));
    EXPECT_THAT(error_of([&] { TickReader{other}; }), HasSubstr("not a recording"));
  }
  write("{\"level\": \"info\"}\n{\"level\": \"debug\"}\n");
  EXPECT_THAT(error_of([&] { TickReader{file}; }), HasSubstr("not a recording"));
  EXPECT_THAT(error_of([&] { Recording{scratch / "none.jsonl"}; }), HasSubstr("cannot be read"));
}

#ifndef _WIN32  // It runs Python.
TEST_F(ReadingTicks, TheSchemaTakesOnlyGoodLines) {
  const std::string good = read_file(source_folder() / "tests/compatibility/recording-1/files/game.jsonl");
  write(good + R"({"tick": 1.5}
{"art": "a"}
{"tick": 0, "all": [{"id": 1}]}
{"tick": 0, "set": [{"id": 1, "shapes": [{"type": "circle"}]}]}
{"tick": 0, "hits": [{"a": 1}]}
{"tick": 0, "camera": [0, 0, 0, 9]}
{"format": "hitlens-recording", "complete": ["a", "b"]}
)");
  const char* script = R"(import json, jsonschema, sys
schema = jsonschema.Draft202012Validator(json.load(open(sys.argv[1])))
print("".join("y" if schema.is_valid(json.loads(line)) else "n" for line in open(sys.argv[2]))))";
  EXPECT_EQ(run_program({"/usr/bin/python3", "-c", script,
                         source_folder() / "docs/schemas/recording.schema.json", file})
                .out,
            "yyyyyyyyyynnnnnnn\n");
}
#endif

}  // namespace hitlens::app
