#include "base/base64.hpp"

#include <gtest/gtest.h>

namespace hitlens::app {

TEST(Base64, IsWrittenWithPadding) {
  EXPECT_EQ(to_base64(""), "");
  EXPECT_EQ(to_base64("f"), "Zg==");
  EXPECT_EQ(to_base64("fo"), "Zm8=");
  EXPECT_EQ(to_base64("\xFB\xFF\xFE"), "+//+");
}

TEST(Base64, IsReadWithoutPadding) {
  EXPECT_EQ(from_base64(""), "");
  EXPECT_EQ(from_base64("Zg"), "f");
  EXPECT_EQ(from_base64("Zm8"), "fo");
}

TEST(Base64, IsReadAcrossLines) { EXPECT_EQ(from_base64("\n\tZm9v\r\n Zg=\n=\n"), "foof"); }

TEST(Base64, IsReadInTheUrlAlphabet) { EXPECT_EQ(from_base64("-__-"), "\xFB\xFF\xFE"); }

TEST(Base64, OtherCharactersAreRefused) {
  for (const char* text : {"!", "Zm9v!", "Zm\xC3\xA9"}) EXPECT_EQ(from_base64(text), std::nullopt) << text;
}

}  // namespace hitlens::app
