#include "common/over_limits.hpp"

#ifndef __has_feature  // GCC has it from version 14.
#define __has_feature(feature) 0
#endif

namespace hitlens::app {

TEST(Limits, EachIsRefusedByNameWithinOneGibibyte) {
  for (const OverLimitCase& input : over_limit_cases()) {
    SCOPED_TRACE(input.name);
    Scratch scratch;
    const TestPath file = input.make(scratch);
    // The sanitizer reserves far more address space than the cap, and Windows has no prlimit.
#if defined(_WIN32) || defined(__SANITIZE_ADDRESS__) || __has_feature(address_sanitizer)
    const CliResult result = cli({input.command, file});
#else
    const CliResult result = run_capped({input.command, file});
#endif
    EXPECT_EQ(result.status, 2);
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, AllOf(HasSubstr(file.string()), HasSubstr(input.cause)));
  }
}

TEST(Limits, WhatIsExactlyAtALimitIsRead) {
  Scratch scratch;
  scratch.solid("a.png", 16384, 1);
  const TestPath scene = scratch.scene(R"({"asset": "a.png", "x": 16777216, "move": [-16777216, 0]})",
                                       R"("deep": )" + std::string(63, '[') + std::string(63, ']'));
  EXPECT_EQ(cli({"report", scene, "--format", "json"}).json()["sprites"][0]["solid_pixels"], 16384);
}

TEST(Limits, OnlyOpenXmlElementsCountAsNesting) {
  Scratch scratch;
  scratch.solid("a.png", 1, 1);
  std::string xml = "<?xml version='1.0'?><TextureAtlas>";
  for (int i = 0; i < 100; ++i)
    xml +=
        R"(<!-- <a> --><SubTexture name="it's >" x="0" y="0" width="1" height="1"/><b><![CDATA[<c>]]></b>)";
  EXPECT_EQ(cli({"inspect", scratch.text("a.xml", xml + "</TextureAtlas>")}).err, "");
}

}  // namespace hitlens::app
