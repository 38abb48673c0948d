// Text, JSON and paths on their way in and out.
#include <fmt/core.h>

#include <sstream>

#include "common/fixtures.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {
namespace {

std::string marked_utf16(const std::u16string& text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + text) {
    const auto high = static_cast<char>(unit >> 8);
    const auto low = static_cast<char>(unit);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

}  // namespace

TEST(TextFile, Utf16IsReadInEitherByteOrder) {
  ParseContext context{"a"};
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(decode_text(marked_utf16(u"ağ😀", big_endian), context), "ağ😀");
    EXPECT_EQ(first_character(marked_utf16(u" /* ğ */ // [\n{", big_endian)), '{');
  }
}

TEST(TextFile, BrokenUtf16IsAnErrorThatSaysWhere) {
  ParseContext context{"a"};
  for (const bool big_endian : {false, true}) {
    for (const char16_t half : {char16_t{0xD83D}, char16_t{0xDE00}}) {
      for (const char16_t* after : {u"", u"x"}) {
        const std::string bytes = marked_utf16(std::u16string(u"a\n😀b") + half + after, big_endian);
        EXPECT_THAT(error_of([&] { decode_text(bytes, context); }),
                    AllOf(HasSubstr("a: line 2, column 3: "), HasSubstr("lone surrogate")));
      }
    }
    EXPECT_THAT(error_of([&] { decode_text(marked_utf16(u"a", big_endian) + "b", context); }),
                HasSubstr("truncated"));
  }
}

TEST(TextFile, AByteThatIsNotUtf8HasItsPlace) {
  ParseContext context{"a"};
  EXPECT_THAT(error_of([&] { decode_text("a\né\xE9", context); }),
              HasSubstr("line 2, column 2: this is not UTF-8"));
}

#ifndef _WIN32  // It needs a disk on which letter case counts.
TEST(WrittenPath, CaseIsIgnoredInEveryScriptWithOneListing) {
  Scratch scratch;
  const TestPath hero = scratch.text("герой.png", "");
  const TestPath tree = scratch.text("tree.png", "");
  ParseContext context{"a"};
  EXPECT_EQ(resolve_path("ГЕРОЙ.PNG", hero.parent_path(), context), hero);
  scratch.text("Tree.png", "");  // A second listing would find two.
  EXPECT_EQ(resolve_path("TREE.png", hero.parent_path(), context), tree);
}
#endif

TEST(JsonNumbers, EveryDigitOfAnUnknownKeySurvives) {
  for (const std::string number :
       {"12345678901234567890123", "-9223372036854775809", "18446744073709551615",
        "0.12345678901234567890123", "9007199254740993.0", "0.30000000000000004", "1e-400"}) {
    ParseContext context{"a"};
    const std::string line = fmt::format(R"({{"id": {0}, "more": [{{"a\"": {0}}}, "b,c", []]}})", number);
    const Json document = parse_json(line, context);
    const std::string unknown = JsonObject(JsonValue(document, context)).unknown();
    EXPECT_EQ(compact_json(parse_unknown(unknown)), unknown);
    Json restored = Json::object();
    restore_unknown(restored, unknown);
    EXPECT_EQ(json_line(restored), line);
    std::ostringstream out;
    JsonWriter(out).fields(restored);
    EXPECT_THAT(out.str(), HasSubstr("\"id\": " + number + ",\n"));
  }
  EXPECT_EQ(parse_unknown(""), Json::object());
}

TEST(JsonNumbers, AKnownKeyReadsALongNumberAsANumber) {
  ParseContext context{"a"};
  const Json document =
      parse_json("[0.12345678901234567890123, 12345678901234567890123, 0.30000000000000004]", context);
  const std::vector<JsonValue> items = JsonValue(document, context).items();
  EXPECT_EQ(items[0].number(0, 1), 0.12345678901234567890123);
  EXPECT_THAT(error_of([&] { return items[1].integer(0, 9); }),
              HasSubstr("0 to 9, not 1.2345678901234568e+22"));
  EXPECT_TRUE(document[2].is_number());
}

TEST(JsonNumbers, AFractionIsNotCutToAWholeNumber) {
  ParseContext context{"a"};
  const Json half = 1.5;
  EXPECT_EQ(error_of([&] { return JsonValue(half, context, "w").integer(0, 9); }),
            "a: w: must be a whole number, not 1.5");
}

TEST(TextFile, ACommentDoesNotMoveTheLineOfAnError) {
  ParseContext context{"a"};
  EXPECT_THAT(error_of([&] { parse_json("/* one\ntwo */\n[1, ?]", context); }),
              HasSubstr("line 3, column 5"));
}

}  // namespace hitlens::app
