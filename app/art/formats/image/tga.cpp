// The kinds of TGA that SDL2_image refuses or misreads. It still unpacks them, under a header that it
// accepts.
#include <algorithm>

#include "art/formats/image/codecs.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {
namespace {

// The header's bytes: 0 the comment's length, 1 whether there is a palette, 2 the type (1 indexed, 2 colour,
// 3 grey, plus 8 when run-length coded), 3 to 7 the palette's range and depth, 16 the bits of a pixel, and
// 17 the alpha bits and the direction.
constexpr int right_to_left = 0x10;

bool is_grey_with_alpha(std::string_view tga) { return (tga[2] & ~8) == 3 && tga[16] == 16; }

}  // namespace

/// TGA has no signature, so this asks whether the header's fields make sense together.
bool looks_like_tga(std::string_view bytes) {
  if (bytes.size() < 18) return false;
  const int type = bytes[2] & ~8;
  const int depth = static_cast<unsigned char>(bytes[16]);
  const bool indexed = type == 1 && bytes[1] == 1 && depth == 8;
  const bool true_color = type == 2 && (depth == 15 || depth == 16 || depth == 24 || depth == 32);
  const bool grey = type == 3 && (depth == 8 || depth == 16);
  return (bytes[1] & ~1) == 0 && (indexed || true_color || grey) && (bytes[17] & 0xC0) == 0;
}

std::string tga_for_sdl(std::string_view tga) {
  std::string plain(tga);
  plain[17] = static_cast<char>(plain[17] & ~right_to_left);
  if (is_grey_with_alpha(tga))
    plain[2] = static_cast<char>(plain[2] - 1);  // 16-bit colour has the same layout.
  return plain;
}

void correct_tga(std::string_view tga, const fs::path& file, const std::function<int(int, int)>& stored,
                 Image& image) {
  ByteReader in(tga, file);
  const std::size_t palette_at = 18 + in.u8();
  const int first_color = in.seek(3).u16();
  const int colors = in.u16();
  const int color_bits = in.u8();
  const bool alpha_bit = (tga[17] & 0x0F) == 1;
  const bool indexed = (tga[2] & ~8) == 1;
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w && (indexed || tga[16] == 16); ++x) {
      Color& pixel = image.at(x, y);
      const int value = stored(x, y);
      const auto byte = [](int number) { return static_cast<std::uint8_t>(number); };
      if (is_grey_with_alpha(tga)) {
        pixel = {byte(value), byte(value), byte(value), byte(value >> 8)};
      } else if (!indexed) {
        pixel.a = !alpha_bit || value >= 0x8000 ? 255 : 0;
      } else if (const int index = value - first_color; index >= 0 && index < colors && color_bits >= 24) {
        const std::string_view bgra =
            in.seek(palette_at + static_cast<std::size_t>(index) * color_bits / 8).take(color_bits / 8);
        pixel = {byte(bgra[2]), byte(bgra[1]), byte(bgra[0]), byte(color_bits == 32 ? bgra[3] : 255)};
      }
    }
    if ((tga[17] & right_to_left) != 0) std::reverse(&image.at(0, y), &image.at(0, y) + image.w);
  }
}

}  // namespace hitlens::app
