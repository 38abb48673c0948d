#include "base/limits.hpp"
#include "recording/reading.hpp"

namespace hitlens::app {

using BadRecordingLines = RecordingFiles;

TEST_F(BadRecordingLines, EachLosesAsLittleAsItCan) {
  struct Case {
    const char* line;
    const char* warning;
    const char* last_tick;
  };
  const char* unchanged = "9 1:a@0,0 2:a@0,0";
  const char* moved = "9 1:a@0,0 2:a@5,6";
  const char* without_first = "9 2:a@5,6";
  for (const Case& one : std::initializer_list<Case>{
           {"Traceback (most recent call last):", "not a JSON object", unchanged},
           {R"({"tick": 5, "move": [2, 5)", "invalid JSON: it does not end", unchanged},
           {R"({"tick": 5, "note": "src\game.c"})", "in a path, write /", unchanged},
           {R"({"tick": 5 "move": [2, 5, 6]})", "invalid JSON", unchanged},
           {R"({"tick": 4, "move": [2, 5, 6]})", "tick 4 comes after tick 4", unchanged},
           {R"({"tick": 1, "move": [2, 5, 6]})", "tick 1 comes after tick 4", unchanged},
           {R"({"tick": nan})", R"(tick: must be a whole number up to 2^53, not "nan")", unchanged},
           {R"({"tick": 9007199254740993})", "tick: must be a whole number", unchanged},
           {R"({"score": 3})", "none of the keys", unchanged},
           {R"({"tick": 5, "move": [7, 0, 0, 2, 5, 6]})", "move: no sprite has the id 7", moved},
           {R"({"tick": 5, "move": [1.5, 0, 0, 2, 5, 6]})", "an id must be a whole number", moved},
           {R"({"tick": 5, "move": [2, 5, 6, 1]})", "triples", moved},
           {R"({"tick": 5, "move": [[1, 5, 6]]})", "flat list", unchanged},
           {R"({"tick": 5, "move": [1, nan, 0, 2, 5, 6]})", R"(not "nan")", without_first},
           {R"({"tick": 5, "move": [1,0,-nan(ind),2,5,6]})", "-nan(ind)", without_first},
           {R"({"tick": 5, "move": [1, null, 0, 2, 5, 6]})", "not null", without_first},
           {R"({"tick": 5, "move": [1, 1e30, 0, 2, 5, 6]})", "16777216", without_first},
           {R"({"tick": 5, "set": [{"id": 1, "rotation":-Infinity}], "move": [2, 5, 6]})",
            "rotation:", without_first},
           {R"({"tick": 5, "set": [{"id": 1, "art": "c"}], "move": [2, 5, 6]})", R"(the art "c")",
            without_first},
           {R"({"tick": 5, "set": [{"id": 3, "x": 1}]})", R"(sprite 3: it has no "art")", unchanged},
           {R"({"tick": 5, "set": [{"x": 1}]})", R"(no "id")", unchanged},
           {R"({"tick": 5, "set": [{"id": 2, "pivot": 3, "art": "b"}]})", "sprite 2: pivot: must be",
            "9 1:a@0,0 2:b@0,0"},
           {R"({"tick": 5, "set": [{"id": 2, "rotaton": 3}]})", R"(did you mean "rotation"?)", unchanged},
           {R"({"tick": 5, "hit": []})", R"(did you mean "hits"?)", unchanged},
           {R"({"tick": 5, "all": 3})", "all: must be a list", unchanged},
           {R"({"tick": 5, "all": [{"id": 2, "art": "a"}, {"id": 2, "art": "a", "x": 5, "y": 6}]})", "twice",
            without_first},
           {R"({"tick": 5, "hits": [{"a": 1, "b": {"id": 8}}]})", "hits: no sprite has the id 8", unchanged},
           {R"({"tick": 5, "misses": [[1, 2]]})", "misses: a claim must be", unchanged},
           {R"({"tick": 5, "gone": [8, 1], "move": [2, 5, 6]})", "gone: no sprite has the id 8",
            without_first},
           {R"({"tick": 5, "camera": [0, 0, 5]})", "camera: must be", unchanged},
           {R"({"art": "c", "asset": "none.png"})", "there is no file", unchanged},
           {R"({"art": "c", "png": "hello"})", "must be a PNG file in base64", unchanged},
           {R"({"art": "c"})", R"(needs "asset" or "png")", unchanged},
           {R"({"art": "c", "asset": "a.png", "grid": {"w": 0, "h": 1}})", "grid.w: must be", unchanged},
           {R"({"format": "hitlens-recording", "version": 2})", "update hitlens", "2/9"},
           {R"({"format": "hitlens-recording", "hz": 0})", "hz: must be", "2/9"},
           {R"({"tick": 5, "mo{"format": "hitlens-recording"})", "invalid JSON", "2/9"}}) {
    SCOPED_TRACE(one.line);
    const WholeReading got = read(
        fmt::format("{}\n{}\n{}\n", R"({"tick": 4, "all": [{"id": 1, "art": "a"}, {"id": 2, "art": "a"}]})",
                    one.line, R"({"tick": 9})"));
    EXPECT_THAT(got.warnings,
                testing::ElementsAre(AllOf(HasSubstr("game.jsonl: line 5: "), HasSubstr(one.warning))));
    EXPECT_EQ(got.briefs.back(), one.last_tick);
  }
}

TEST_F(BadRecordingLines, ASpriteComesBackWithAGoodPositionOrWithItsArt) {
  const WholeReading got = read(
      R"({"tick": 0, "set": [{"id": 1, "art": "a", "x": inf}, {"id": 2, "art": "c"}], "hits": [{"a": 1, "b": 2}]}
{"art": "c", "asset": "a.png"}
{"tick": 1, "move": [1, 3, 4]})");
  EXPECT_THAT(got.briefs, testing::ElementsAre("0", "1 1:a@3,4 2:c@0,0"));
}

TEST_F(BadRecordingLines, AGameThatCountsAfreshLosesNoTick) {
  const WholeReading got = read(R"({"tick": 50, "all": [{"id": 1, "art": "a"}]}
{"tick": 0, "set": [{"id": 2, "art": "b"}]}
{"tick": 1, "gone": [1]})");
  EXPECT_THAT(got.briefs,
              testing::ElementsAre("50 1:a@0,0", "2/0 1:a@0,0 2:b@0,0", "2/1 1:a@0,0 2:b@0,0 -1"));
  EXPECT_THAT(got.warnings, testing::ElementsAre(HasSubstr("line 5: tick 0 comes after tick 50")));
  EXPECT_EQ(got.ticks.at(2).line, 6);
}

TEST_F(BadRecordingLines, WithoutAHeaderTheDefaultsHold) {
  write("{\"art\": \"a\", \"asset\": \"a.png\"}\n{\"tick\": 0, \"all\": [{\"id\": 1, \"art\": \"a\"}]}\n");
  const WholeReading got(file);
  EXPECT_THAT(got.briefs, testing::ElementsAre("0 1:a@0,0"));
  EXPECT_THAT(got.warnings, testing::ElementsAre(HasSubstr("line 1: a header must come first")));
}

TEST_F(BadRecordingLines, WarningsStayFew) {
  std::string lines;
  for (int tick = 0; tick < 100; ++tick) lines += fmt::format("{{\"tick\": {0}, \"gone\": [{0}]}}\n", tick);
  for (std::size_t length = 1; length < 50; ++length) lines.append(length, 'x').append("\n");
  const WholeReading got = read(lines);
  EXPECT_THAT(
      got.warnings.front(),
      testing::EndsWith("line 4: gone: no sprite has the id 0 (and 99 more like it, up to line 103)"));
  EXPECT_EQ(got.warnings.size(), 31U);
  EXPECT_THAT(got.warnings.back(), HasSubstr("further warnings"));
}

TEST_F(BadRecordingLines, ALineOverTheLimitIsPassedOver) {
  write(opening);
  fs::resize_file(file, limits::text_bytes + 300'000);
  append("\n{\"tick\": 3}\n");
  const WholeReading got(file);
  EXPECT_EQ(got.ticks.at(0).line, 5);
  EXPECT_THAT(got.warnings, testing::ElementsAre(HasSubstr("line 4: the line is over the limit of 64 MiB")));
}

}  // namespace hitlens::app
