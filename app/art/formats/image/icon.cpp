// What SDL2_image leaves undone in Windows icons and cursors.
#include <algorithm>

#include "art/formats/image/codecs.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {

bool is_icon_format(std::string_view format) { return format == "ICO" || format == "CUR"; }

std::string_view icon_picture(std::string_view icon, const fs::path& file) {
  ByteReader in(icon, file);
  const std::size_t entries = in.seek(4).u16();
  std::size_t offset = 0;
  int most_colors = 0;
  for (std::size_t i = 0; i < entries; ++i) {
    // Entries of 16 bytes follow a header of 6. A count of 0 means 256 colours or more.
    const int colors = (in.seek(6 + i * 16 + 2).u8() + 255) % 256 + 1;
    if (colors <= most_colors) continue;
    most_colors = colors;
    offset = in.skip(9).u32();
  }
  in.seek(offset);
  return in.take(in.left());
}

void restore_icon_alpha(std::string_view icon, const fs::path& file, Image& image) {
  ByteReader in(icon_picture(icon, file), file);
  const std::size_t header_size = in.u32();
  if (in.seek(14).u16() != 32) return;  // Bits a pixel.
  const std::string_view bgra = in.seek(header_size).take(image.pixels.size() * 4);
  Image restored = image;
  std::size_t at = 3;
  for (int y = image.h - 1; y >= 0; --y) {
    for (int x = 0; x < image.w; ++x, at += 4) restored.at(x, y).a = static_cast<std::uint8_t>(bgra[at]);
  }
  // Icons from before Windows XP leave the fourth byte at 0, and then the mask counts.
  if (std::ranges::any_of(restored.pixels, [](Color color) { return color.a != 0; }))
    image = std::move(restored);
}

}  // namespace hitlens::app
