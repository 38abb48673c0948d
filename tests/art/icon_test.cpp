#include "art/formats/image/codecs.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

constexpr int icon_type = 1;
constexpr int cursor_type = 2;

std::string little_endian(std::size_t value, int size) {
  std::string bytes;
  for (int i = 0; i < size; ++i, value >>= 8) bytes += static_cast<char>(value & 255);
  return bytes;
}

/// A bitmap of 2 x 2 pixels of 32 bits. Its alphas are in reading order, and its mask hides the last pixel.
std::string icon_bitmap(const std::vector<std::size_t>& alphas) {
  std::string bytes = little_endian(40, 4) + little_endian(2, 4) + little_endian(4, 4) + little_endian(1, 2) +
                      little_endian(32, 2) + little_endian(0, 24);
  for (const std::size_t pixel : {2U, 3U, 0U, 1U}) bytes += "rgb" + little_endian(alphas[pixel], 1);
  return bytes + little_endian(0x40, 4) + little_endian(0, 4);
}

struct IconEntry {
  std::size_t side;
  std::size_t colors;
  std::string picture;
};

/// The alphas that hitlens reads from a file with these pictures.
std::vector<int> icon_alphas(std::size_t type, const std::vector<IconEntry>& entries) {
  std::string directory = little_endian(0, 2) + little_endian(type, 2) + little_endian(entries.size(), 2);
  std::string pictures;
  for (const IconEntry& entry : entries) {
    directory += little_endian(entry.side * 0x101, 2) + little_endian(entry.colors, 6) +
                 little_endian(entry.picture.size(), 4) +
                 little_endian(6 + entries.size() * 16 + pictures.size(), 4);
    pictures += entry.picture;
  }
  const Image image = decode_image(directory + pictures, "a.ico").at(0).image;
  std::vector<int> alphas(image.pixels.size());
  std::ranges::transform(image.pixels, alphas.begin(), &Color::a);
  return alphas;
}

IconEntry png_entry() {
  Image image(3, 3);
  image.at(0, 0).a = 77;
  return {3, 0, encode_png(image)};
}

}  // namespace

TEST(Icons, TheMaskCountsOnlyWhenThereIsNoAlpha) {
  for (const std::size_t type : {icon_type, cursor_type}) {
    EXPECT_EQ(icon_alphas(type, {{2, 0, icon_bitmap({0, 128, 255, 9})}}), (std::vector{0, 128, 255, 9}));
    EXPECT_EQ(icon_alphas(type, {{2, 0, icon_bitmap({0, 0, 0, 0})}}), (std::vector{255, 255, 255, 0}));
    EXPECT_EQ(icon_alphas(type, {png_entry()}).at(0), 77);
  }
}

// It is the one that SDL2_image gives a game.
TEST(Icons, TheFirstPictureWithTheMostColoursIsRead) {
  const std::string bitmap = icon_bitmap({1, 2, 3, 4});
  EXPECT_EQ(icon_alphas(icon_type, {{2, 0, bitmap}, png_entry()}), (std::vector{1, 2, 3, 4}));
  EXPECT_EQ(icon_alphas(icon_type, {png_entry(), {2, 0, bitmap}}).at(0), 77);
  EXPECT_EQ(icon_alphas(icon_type, {{2, 16, icon_bitmap({9, 9, 9, 9})}, {2, 0, bitmap}}),
            (std::vector{1, 2, 3, 4}));
}

}  // namespace hitlens::app
