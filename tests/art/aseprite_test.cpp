// Files made byte by byte, for what the samples do not cover.
#include "art/formats/aseprite/aseprite.hpp"

#include <zlib.h>

#include "common/fixtures.hpp"

namespace hitlens::app {
namespace {

std::string le(std::size_t value, int bytes) {
  std::string out(bytes, '\0');
  for (int i = 0; i < std::min(bytes, 8); ++i) out[i] = static_cast<char>(value >> (8 * i));
  return out;
}

std::string deflated(const std::string& bytes) {
  std::string out(bytes.size() + 64, '\0');
  auto size = static_cast<uLongf>(out.size());
  compress(reinterpret_cast<Bytef*>(out.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
           static_cast<uLong>(bytes.size()));
  return out.erase(size);
}

std::string chunk(int type, const std::string& body) { return le(body.size() + 6, 4) + le(type, 2) + body; }
std::string layer(int type, int level, int opacity, int flags = 1) {
  return chunk(0x2004,
               le(flags, 2) + le(type, 2) + le(level, 2) + le(0, 6) + le(opacity, 4) + le(0, 2) + le(0, 4));
}
std::string cel(int index, int type, int z, int w, const std::string& rest) {
  return chunk(0x2005, le(index, 2) + le(0, 4) + le(255, 1) + le(type, 2) + le(z, 2) + le(0, 5) + le(w, 2) +
                           le(1, 2) + rest);
}
std::string grey(int value, int alpha) { return le(value, 1) + le(alpha, 1); }

/// One greyscale frame of 2 x 2.
Image flattened(int flags, const std::vector<std::string>& chunks) {
  std::string body;
  for (const std::string& part : chunks) body += part;
  const std::string header =
      le(0, 4) + le(0xA5E0, 2) + le(1, 2) + le(2, 2) + le(2, 2) + le(16, 2) + le(flags, 4) + le(0, 110);
  Progress progress;
  return *read_aseprite(
              header + le(body.size() + 16, 4) + le(0xF1FA, 2) + le(chunks.size(), 2) + le(0, 8) + body,
              "a.ase", progress)
              .frames[0]
              .image;
}

}  // namespace

TEST(Aseprite, AGroupsOpacityAppliesOnceToAllItsLayers) {
  const std::vector<std::string> chunks{layer(1, 0, 100), layer(0, 1, 255), layer(0, 1, 255),
                                        cel(1, 0, 0, 1, grey(9, 255)), cel(2, 0, 0, 1, grey(7, 255))};
  EXPECT_EQ(flattened(3, chunks).at(0, 0), (Color{7, 7, 7, 100}));
  EXPECT_EQ(flattened(1, chunks).at(0, 0).a, 255);
}

TEST(Aseprite, TheHighestZIndexOutsideAReferenceLayerIsOnTop) {
  EXPECT_EQ(
      flattened(1, {layer(0, 0, 255), layer(0, 0, 255), layer(0, 0, 255, 65), cel(0, 0, 1, 1, grey(9, 255)),
                    cel(1, 0, 0, 1, grey(7, 255)), cel(2, 0, 9, 1, grey(5, 255))})
          .at(0, 0)
          .r,
      9);
}

TEST(Aseprite, TilesMayBeFlipped) {
  const std::string tiles =
      deflated(le(0, 8) + le(0, 2) + grey(1, 255) + le(0, 4));  // Tile 1 has its top-right pixel.
  const std::string tileset = chunk(
      0x2023, le(0, 4) + le(6, 4) + le(2, 4) + le(2, 2) + le(2, 2) + le(0, 18) + le(tiles.size(), 4) + tiles);
  for (const auto& [flips, pixel] :
       {std::pair{0, Point{1, 0}}, {0x100, {0, 0}}, {0x200, {1, 1}}, {0x400, {0, 1}}}) {
    const std::string map = le(32, 2) + le(0xFF, 4) + le(0x100, 4) + le(0x200, 4) + le(0x400, 4) + le(0, 10) +
                            deflated(le(1 | flips, 4));
    EXPECT_EQ(oracle::pixels_of(flattened(1, {tileset, layer(2, 0, 255), cel(0, 3, 0, 1, map)}).mask(1)),
              std::vector{pixel});
  }
}

TEST(Aseprite, CompressedDataMustHaveItsStatedSize) {
  EXPECT_THAT(error_of([] {
                flattened(1, {layer(0, 0, 255), cel(0, 2, 0, 1, deflated(le(0, 4000)))});
              }),
              HasSubstr("a.ase: its compressed data outgrows"));
  EXPECT_THAT(error_of([] {
                flattened(1, {layer(0, 0, 255), cel(0, 2, 0, 2, deflated(le(0, 2)))});
              }),
              HasSubstr("truncated"));
}

}  // namespace hitlens::app
