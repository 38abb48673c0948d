#include <png.h>

#include "art/asset.hpp"
#include "art/formats/image/codecs.hpp"
#include "common/process.hpp"

namespace hitlens::app {
namespace {

Image first_frame(const TestPath& file) { return *load_asset({file}).frames[0].image; }

}  // namespace

TEST(Images, EverySampleGivesItsThreeCounts) {
  SKIP_WITHOUT_SAMPLES();
  const Json expected = json_file(sample_folder() / "expected-alpha.json")["images"];
  ASSERT_GT(expected.size(), 200U);
  for (const auto& entry : expected.items()) {
    const Image image = first_frame(sample_folder() / entry.key());
    const Json actual{{"width", image.w},
                      {"height", image.h},
                      {"alpha_ge_1", image.mask(1).count()},
                      {"alpha_ge_128", image.mask(128).count()},
                      {"alpha_eq_255", image.mask(255).count()}};
    EXPECT_EQ(actual, entry.value()) << entry.key();
  }
}

TEST(Images, PaletteTransparencyIsKept) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = 3,
                .height = 1,
                .format = PNG_FORMAT_RGBA_COLORMAP,
                .colormap_entries = 3};
  const std::uint8_t indexes[] = {0, 1, 2};
  const Color colors[] = {{9, 9, 9, 0}, {9, 9, 9, 100}, {9, 9, 9, 255}};
  Scratch scratch;
  ASSERT_NE(png_image_write_to_file(&png, (scratch / "p.png").string().c_str(), 0, indexes, 0, colors), 0);
  EXPECT_EQ(first_frame(scratch / "p.png").mask(1).count(), 2);
  EXPECT_EQ(first_frame(scratch / "p.png").mask(128).count(), 1);
}

TEST(Images, ASixteenBitTgaUsesItsAlphaBit) {
  Scratch scratch;
  const std::string tga("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\20\41\xFF\x7F\x1F\x80", 22);
  EXPECT_EQ(rows_of(first_frame(scratch.text("no-extension", tga))), (std::vector<std::string>{".#"}));
}

#ifndef _WIN32  // It runs ImageMagick.
// ImageMagick writes the files, and they lose their extension.
TEST(Images, EachFormatIsReadOnlyWhenItIsWhole) {
  Scratch scratch;
  const TestPath rock = source_folder() / "assets/sprites/rock.png";
  const Mask original = first_frame(rock).mask(1);
  for (const std::string format :
       {"png", "gif", "bmp", "tga", "webp", "tiff", "ico", "xpm", "jpeg", "pcx", "ppm"}) {
    SCOPED_TRACE(format);
    const TestPath file = scratch / "art";
    const bool has_alpha = format != "jpeg" && format != "pcx" && format != "ppm";
    ASSERT_EQ(run_program({"convert", rock, "-orient", "TopLeft", "-alpha", has_alpha ? "on" : "off",
                           format + ":" + file.string()})
                  .status,
              0);
    EXPECT_EQ(first_frame(file).mask(1),
              has_alpha ? original : Mask(original.width(), original.height(), true));
    const std::string bytes = read_file(file);
    EXPECT_THAT(error_of([&] { first_frame(scratch.text("cut", bytes.substr(0, bytes.size() * 2 / 3))); }),
                AllOf(HasSubstr("cut: "), HasSubstr("truncated")));
  }
}
#endif

TEST(Images, ASideOver16384IsRefused) {
  using namespace std::string_literals;
  const std::string padding(64, '\0');
  for (const std::string& header :
       {"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x40\x01\0\0\0\1"s, "GIF89a\x01\x40\1\0\0\0\0"s,
        "qoif\0\0\x40\x01\0\0\0\1"s, "BM\0\0\0\0\0\0\0\0\0\0\0\0\x28\0\0\0\1\0\0\0\xFF\xBF\xFF\xFF"s,
        "\0\0\2\0\0\0\0\0\0\0\0\0\x01\x40\1\0\x20\0"s, "\xFF\xD8\xFF\xC0\0\x11\x08\x40\x01\0\1"s,
        R"(<svg width="20000" height="2"></svg>)"s, R"(<svg width="200in" height="2"></svg>)"s}) {
    EXPECT_THAT(error_of([&] { decode_image(header + padding, "big"); }), HasSubstr("limit of 16384"))
        << header.substr(0, 4);
  }
}

static std::string tga_alphas(const std::string& tga) {
  std::string text;
  const std::vector<Picture> pictures = decode_image(tga, "a.tga");
  for (const Color pixel : pictures.at(0).image.pixels) text += std::to_string(pixel.a) + " ";
  return text;
}

TEST(Images, ATgasPaletteHasAlpha) {
  using namespace std::string_literals;
  EXPECT_EQ(tga_alphas("\0\1\1\0\0\3\0\x20\0\0\0\0\3\0\1\0\x08\x28"
                       "\1\1\1\0"
                       "\2\2\2\xFF"
                       "\3\3\3\x3C"
                       "\0\1\2"s),
            "0 255 60 ");
}

TEST(Images, AGreyTgaHasAlpha) {
  using namespace std::string_literals;
  EXPECT_EQ(tga_alphas("\0\0\3\0\0\0\0\0\0\0\0\0\3\0\1\0\x10\x28"
                       "\7\0\7\xFF\7\x3C"s),
            "0 255 60 ");
}

TEST(Images, ATgaMayRunFromRightToLeft) {
  using namespace std::string_literals;
  EXPECT_EQ(tga_alphas("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x38"
                       "\1\1\1\0\1\1\1\xFF"s),
            "255 0 ");
}

#ifndef _WIN32  // It runs ImageMagick.
/// What hitlens reads from the file that ImageMagick writes with these options.
static Image from_imagemagick(std::vector<std::string> options, const std::string& name) {
  const Scratch scratch;
  options.insert(options.begin(), "convert");
  options.push_back(scratch / name);
  EXPECT_EQ(run_program(options).status, 0);
  return first_frame(scratch / name);
}

TEST(Images, SixteenBitColoursReachFullBrightness) {
  EXPECT_EQ(
      from_imagemagick({"-size", "2x2", "xc:#00FF00", "-type", "TrueColor", "-define", "bmp:subtype=RGB565"},
                       "a.bmp")
          .at(0, 0),
      rgb(0x00FF00));
}

TEST(Images, ALargeIconKeepsItsAlpha) {
  EXPECT_EQ(from_imagemagick({"-size", "256x256", "xc:#10203080"}, "a.ico").at(255, 255).a, 128);
}
#endif

TEST(Images, AnXpmPixelWithoutAColourIsAnError) {
  EXPECT_THAT(
      error_of([] { decode_image("/* XPM */\n{\"2 1 1 1\",\n\"a c #000000\",\n\"ab\"\n};\n", "a.xpm"); }),
      HasSubstr("a.xpm: the XPM image is damaged: row 0"));
}

TEST(Images, AGifsDelayIsInHundredthsOfASecond) {
  using namespace std::string_literals;
  const std::string header = "GIF89a\1\0\1\0\x80\0\0\0\0\0\xFF\xFF\xFF"s;            // 1 x 1, two colours.
  const std::string frame = "\x21\xF9\4\0\7\0\0\0,\0\0\0\0\1\0\1\0\0\2\2\x44\1\0"s;  // A delay of 7.
  EXPECT_EQ(decode_gif(header + frame + frame + ";", "a.gif").at(1).duration_ms, 70);
}

}  // namespace hitlens::app
