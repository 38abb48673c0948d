// Images whose size is not where a reader of their header would look first.
#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

using namespace std::string_literals;

std::string decoding_error(const std::string& bytes) {
  return error_of([&] { decode_image(bytes, "big"); });
}

Rect decoded_size(const std::string& bytes) { return decode_image(bytes, "a").at(0).image.rect(); }

}  // namespace

TEST(ImageLimits, AJpegXlIsMeasuredFromItsHeader) {
  Scratch scratch;
  // As cjxl writes 3 x 2 black pixels, and the start of 16385 x 1.
  const std::string small = "\xFF\x0A\x08\x40\x10\x14\x17\x02\x08\x02\x01\0\x18\0\x4B\x18\x8B\x15\x82\x01"s;
  const TestPath wide = scratch.text("wide.jxl", "\xFF\x0A\0\0\x01\x80\0\x41\x71\x21\x08\x02\x01\0\x18\0"s);
  if (error_of([&] { jpeg_xl_size(small, "a"); }).ends_with("does not read")) {  // A build without libjxl.
    EXPECT_THAT(error_of([&] { load_asset({wide}); }), HasSubstr("wide.jxl: is a JPEG XL image"));
    return;
  }
  EXPECT_EQ(jpeg_xl_size(small, "a"), (Point{3, 2}));
  EXPECT_THAT(error_of([&] { load_asset({wide}); }), HasSubstr("wide.jxl: 16385 x 1 is over the limit"));
  EXPECT_THAT(error_of([&] { jpeg_xl_size(small.substr(0, 3), "a"); }), HasSubstr("truncated"));
}

TEST(ImageLimits, AnSvgIsRefusedWhereverItsSizeComesFrom) {
  for (const char* svg :
       {R"(<svg viewBox="0,0,20000,20000"></svg>)", R"(<svg width = "20000" height = "9000"></svg>)",
        R"(<svg><rect width="20000" height="20000"/></svg>)",
        R"(<svg width="2" height="2"><svg width="20000" height="20000"></svg></svg>)",
        R"(<!-- <svg> --><svg width="20000" height="20000"></svg>)"})
    EXPECT_EQ(decoding_error(svg), "big: the SVG image is over the limit of 16384 pixels a side") << svg;
}

TEST(ImageLimits, ALargeSvgWithNoStatedSizeIsRead) {
  EXPECT_EQ(decoded_size(R"(<svg><rect width="16384" height="300"/></svg>)"), (Rect{0, 0, 16384, 300}));
}

TEST(ImageLimits, ADecoderGetsNoMemoryForPixelsThatTheFileCannotHold) {
  const auto truncated = [](const std::string& format) {
    return "big: the " + format + " image is truncated: its header states more pixels than the file can hold";
  };
  const auto lbm_header = [](const std::string& size) {
    return "BMHD\0\0\0\x14"s + size + "\0\0\0\0\1"s + std::string(11, '\0');
  };
  // 1 x 1, and then 20480 x 20480.
  const std::string two_headers =
      "FORM\0\0\0\0ILBM"s + lbm_header("\0\1\0\1"s) + lbm_header("\x50\0\x50\0"s) + "BODY\0\0\0\0"s;
  EXPECT_EQ(decoding_error(two_headers), truncated("LBM"));
  EXPECT_EQ(decoding_error("P5 # A comment that ends as on an old Mac.\r20000 20000 255\n1 1\n"),
            truncated("PNM"));
  EXPECT_EQ(decoding_error("P7 332\n1 1\n#END_OF_COMMENTS\n20000 20000 255\n"), truncated("XV"));
  // One plane of 8 bits, from (0, 0) to (20480, 20480).
  std::string pcx = "\x0A\5\1\x08\0\0\0\0\0\x50\0\x50"s + std::string(116, '\0');
  pcx[65] = 1;
  EXPECT_EQ(decoding_error(pcx), truncated("PCX"));
  // The entry says 1 x 1, and its bitmap of 32 bits 8192 x 8192.
  const std::string icon = "\0\0\1\0\1\0\1\1\0\0\1\0\x20\0\x28\0\0\0\x16\0\0\0"s +
                           "\x28\0\0\0\0\x20\0\0\0\x40\0\0\1\0\x20\0"s + std::string(24, '\0');
  EXPECT_EQ(decoding_error(icon), truncated("ICO"));
}

TEST(ImageLimits, ADecoderGetsNoMemoryForMorePixelsThanTheLimit) {
  EXPECT_EQ(decoding_error("P6 20000 20000 255\n"),
            "big: the PNM image is over the limit of 16384 pixels a side");
}

TEST(ImageLimits, AThinImageThatIsTooLongIsRefused) {
  EXPECT_THAT(decoding_error("P5\n# c\n16385 1\n255\n" + std::string(16385, 'x')),
              HasSubstr("big: 16385 x 1 is over the limit"));
}

TEST(ImageLimits, AFileThatUnpacksToEightTimesItsLengthIsRead) {
  EXPECT_EQ(decoded_size("P4 8192 2560\n" + std::string(8192 / 8 * 2560, '\0')), (Rect{0, 0, 8192, 2560}));
}

TEST(ImageLimits, AnImageThatMentionsSvgIsReadInItsOwnFormat) {
  const std::string xpm =
      "/* XPM */\n/* <svg width='9' height='9'> */\n{\"2 1 1 1\",\n\"a c #000000\",\n\"aa\"\n};\n";
  EXPECT_EQ(decoded_size(xpm), (Rect{0, 0, 2, 1}));
}

TEST(ImageLimits, AnAnimatedPngCannotGrowAfterItsFramesWereCounted) {
  const std::string png = encode_png(Image(1, 1));
  const std::string start = png.substr(0, 33);  // The signature and the header.
  const std::string two_frames = "\0\0\0\x08"s + "acTL\0\0\0\2\0\0\0\0"s + "CRC.";
  EXPECT_THAT(decoding_error(start + two_frames + png.substr(8)), HasSubstr("it has two headers"));
}

#ifndef _WIN32  // It has no TIFF.
/// A TIFF of one directory. Each tag has one number of 16 bits.
static std::string tiff_with(const std::vector<std::pair<int, int>>& tags) {
  const auto two_bytes = [](auto value) {
    return std::string{static_cast<char>(value & 255), static_cast<char>(value >> 8)};
  };
  std::string tiff = "II*\0\x08\0\0\0"s + two_bytes(tags.size());
  for (const auto& [tag, value] : tags) tiff += two_bytes(tag) + "\3\0\1\0\0\0"s + two_bytes(value) + "\0\0"s;
  return tiff + "\0\0\0\0"s;
}

TEST(ImageLimits, EveryWidthOfATiffCounts) {
  enum {
    width = 256,
    height,
    strip_at = 273,
    strip_bytes = 279,
    tile_width = 322,
    tile_height,
    tile_at,
    tile_bytes
  };
  EXPECT_THAT(
      decoding_error(tiff_with({{width, 20480}, {width, 1}, {height, 1}, {strip_at, 8}, {strip_bytes, 1}})),
      HasSubstr("big: 20480 x 1 is over the limit"));
  EXPECT_THAT(
      decoding_error(tiff_with(
          {{width, 1}, {height, 1}, {tile_width, 20480}, {tile_height, 16}, {tile_at, 8}, {tile_bytes, 1}})),
      HasSubstr("a tile: 20480 x 16 is over the limit"));
}
#endif

}  // namespace hitlens::app
