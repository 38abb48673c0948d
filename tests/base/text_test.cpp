#include "base/text.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace hitlens::app {
namespace {

/// The whole table of the edit distance, with no short cuts.
std::size_t plain_edit_distance(const std::string& a, const std::string& b) {
  std::vector d(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      d[i][j] = i + j;
      if (i == 0 || j == 0) continue;
      const bool same = same_ignoring_case(a.substr(i - 1, 1), b.substr(j - 1, 1));
      d[i][j] = std::min({d[i - 1][j] + 1, d[i][j - 1] + 1, d[i - 1][j - 1] + (same ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        d[i][j] = std::min(d[i][j], d[i - 2][j - 2] + 1);
    }
  }
  return d.back().back();
}

}  // namespace

TEST(Text, TheNearestNameIsThatOfAPlainSearch) {
  std::mt19937 random(1);
  const auto word = [&] {
    std::string text(random() % 7, ' ');
    for (char& c : text) c = "abcA"[random() % 4];
    return text;
  };
  for (int round = 0; round < 2000; ++round) {
    const std::string name = word();
    const std::vector<std::string> candidates{word(), word(), word(), word()};
    const std::size_t most = random() % 5;
    const auto edits = [&](const std::string& other) { return plain_edit_distance(name, other); };
    const std::string best = *std::ranges::min_element(candidates, {}, edits);
    ASSERT_EQ(nearest_name(name, candidates, most), edits(best) <= most ? std::optional(best) : std::nullopt)
        << name;
  }
  EXPECT_EQ(nearest_name(std::string(300, 'a'), {std::string(300, 'b')}), std::string(300, 'b'));
}

TEST(Text, CharactersAreCountedWhateverTheirBytes) { EXPECT_EQ(character_count("aé€😀"), 4U); }

TEST(Text, EachStrayByteIsEscaped) {
  EXPECT_EQ(printable("é\xE9\n😀"), "é\\xe9\\x0a😀");
  EXPECT_EQ(printable("\xC0\xAF \xED\xA0\x80 \xE2\x82"), R"(\xc0\xaf \xed\xa0\x80 \xe2\x82)");
}

TEST(Text, ALongQuoteIsCutBetweenCharacters) {
  EXPECT_EQ(in_quotes(std::string(119, 'a') + "éé"), '"' + std::string(119, 'a') + "é...\"");
}

TEST(Text, LinesBreakOnlyAtSpaces) {
  const auto broken = [](std::string_view text) {
    return broken_at_spaces(text, [](std::string_view line) { return line.size() <= 10; });
  };
  EXPECT_EQ(broken("gap is 31.1 px apart."), "gap is\n31.1 px\napart.");
  EXPECT_EQ(broken("just 10 px"), "just 10 px");
  EXPECT_EQ(broken("one two\nthree four"), "one two\nthree four");
  EXPECT_EQ(broken("in art/ships/hero.png at 0"), "in\nart/ships/hero.png\nat 0");
  EXPECT_EQ(broken(""), "");
}

TEST(Text, CaseFoldsInEveryScript) {
  EXPECT_EQ(case_folded("ГЕРОЙ.PNG"), "герой.png");
  EXPECT_EQ(case_folded("ΟΔΟΣ"), case_folded("οδος"));
  EXPECT_EQ(case_folded("E\u0301"), "\u00E9");
  EXPECT_NE(case_folded("\xE8"), case_folded("\xE9"));
}

TEST(Text, OnlyAFiniteNumberIsParsed) {
  EXPECT_EQ(parse_number(" +1.5 "), 1.5);
  for (const char* text : {"nan", "inf", "1,5", "+-1", ""})
    EXPECT_EQ(parse_number(text), std::nullopt) << text;
}

TEST(Text, ANumberIsWrittenWithNothingNeedless) {
  EXPECT_EQ(number_text(-0.001), "0");
  EXPECT_EQ(number_text(100), "100");
}

}  // namespace hitlens::app
