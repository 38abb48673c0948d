// What is checked before SDL2_image gets a file. It cannot give a size before it decodes, pads some truncated
// files in silence, and crashes on some damaged ones. A format that is not here is held in by the limit on
// SDL's memory, in sdl_image.cpp.
#ifdef HITLENS_HAS_LIBTIFF
#include <SDL.h>
#include <tiffio.h>
#endif

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <sstream>
#include <unordered_set>

#include "art/formats/image/codecs.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {
namespace {

void check_two_u32(ByteReader& in, const fs::path& file) {
  const std::int64_t w = in.u32();
  check_image_size(file, w, in.u32());
}

void check_bmp(ByteReader in, const fs::path& file) {
  // OS/2's header of 12 bytes has 16-bit sides. In the others a negative height means top row first.
  const bool is_os2 = in.seek(14).u32() == 12;
  const std::int64_t w = is_os2 ? in.u16() : in.i32();
  const std::int64_t h = is_os2 ? in.u16() : in.i32();
  check_image_size(file, w, std::abs(h));
}

void check_tga(ByteReader in, const fs::path& file) {
  const std::size_t id_bytes = in.u8();
  const bool has_palette = in.u8() != 0;
  const bool run_length = (in.u8() & 8) != 0;
  const std::size_t colors = in.skip(2).u16();
  const std::size_t color_bytes = (in.u8() + 7) / 8;
  const int w = in.skip(4).u16();
  const int h = in.u16();
  const std::size_t pixel_bytes = (in.u8() + 7) / 8;
  check_image_size(file, w, h);
  in.skip(1 + id_bytes + (has_palette ? colors * color_bytes : 0));
  if (!run_length) in.skip(pixel_bytes * w * h);
  for (int left = w * h; run_length && left > 0;) {
    // The top bit says that one pixel is repeated; the rest is the count less one.
    const int packet = in.u8();
    const int pixels = std::min((packet & 127) + 1, left);
    in.skip(packet >= 128 ? pixel_bytes : pixel_bytes * pixels);
    left -= pixels;
  }
}

void check_jpeg(std::string_view bytes, const fs::path& file) {
  ByteReader in(bytes, file, Endian::big);
  in.skip(2);
  // Segments follow each other up to 0xDA, which starts the pixels. FF D9 ends them.
  for (int marker = 0; marker != 0xDA;) {
    while (in.u8() != 0xFF) continue;
    while ((marker = in.u8()) == 0xFF) continue;
    ByteReader segment = in.part(static_cast<std::size_t>(std::max(in.u16() - 2, 0)));
    if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {  // A frame header.
      const int h = segment.skip(1).u16();
      check_image_size(file, segment.u16(), h);
    }
  }
  if (in.take(in.left()).find("\xFF\xD9") == std::string_view::npos)
    throw Error(file, "the JPEG is truncated");
}

#ifdef HITLENS_HAS_LIBTIFF
SDL_RWops* tiff_stream(thandle_t handle) { return static_cast<SDL_RWops*>(handle); }

void check_tiff(std::string_view bytes, const fs::path& file) {
  // libtiff would print its complaints. SDL2_image reports the same faults, with the file's name.
  [[maybe_unused]] static const auto silenced =
      std::pair(TIFFSetErrorHandler(nullptr), TIFFSetWarningHandler(nullptr));
  const std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)> stream(
      SDL_RWFromConstMem(bytes.data(), static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX))),
      SDL_RWclose);
  if (!stream) throw std::bad_alloc();
  const auto read_part = [](thandle_t from, void* to, tmsize_t size) {
    return static_cast<tmsize_t>(SDL_RWread(tiff_stream(from), to, 1, static_cast<std::size_t>(size)));
  };
  const auto seek = [](thandle_t in, toff_t offset, int whence) {
    return static_cast<toff_t>(SDL_RWseek(tiff_stream(in), static_cast<Sint64>(offset), whence));
  };
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(
      TIFFClientOpen(
          "", "rm", stream.get(), read_part, [](thandle_t, void*, tmsize_t) { return tmsize_t{0}; }, seek,
          [](thandle_t) { return 0; },
          [](thandle_t in) { return static_cast<toff_t>(SDL_RWsize(tiff_stream(in))); }, nullptr, nullptr),
      TIFFClose);
  if (!tiff) throw Error(file, "the TIFF image is truncated or damaged");
  const auto side = [&](std::uint32_t tag) {
    std::uint32_t pixels = 1;  // It stays when the file has no such tag.
    TIFFGetField(tiff.get(), tag, &pixels);
    return pixels;
  };
  check_image_size(file, side(TIFFTAG_IMAGEWIDTH), side(TIFFTAG_IMAGELENGTH));
  // libtiff decodes a whole tile, however little of it is in the picture.
  check_image_size(file, side(TIFFTAG_TILEWIDTH), side(TIFFTAG_TILELENGTH), 1, "a tile");
}
#else
void check_tiff(std::string_view /*bytes*/, const fs::path& file) {
  throw Error(file, "is a TIFF image, which this build of hitlens does not read");
}
#endif

/// SDL2_image crashes on a pixel whose colour is not defined, and takes rows by their stated length.
void check_xpm(std::string_view text, const fs::path& file) {
  const auto next_string = [&] {
    const std::size_t open = text.find('"');
    const std::size_t close = open != std::string_view::npos ? text.find('"', open + 1) : open;
    if (close == std::string_view::npos) throw Error(file, "the XPM image is truncated");
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    text.remove_prefix(close + 1);
    return inside;
  };
  std::istringstream header{std::string(next_string())};
  std::int64_t w = 0;
  std::int64_t h = 0;
  std::int64_t colors = 0;
  std::size_t letters = 0;  // For each pixel.
  if (!(header >> w >> h >> colors >> letters) || letters == 0 || letters > 16)
    throw Error(file, "the XPM image is damaged: its header is not four numbers");
  check_image_size(file, w, h);
  std::unordered_set<std::string_view> keys;
  for (std::int64_t i = 0; i < colors; ++i) {
    const std::string_view line = next_string();
    if (line.size() > letters) keys.insert(line.substr(0, letters));
  }
  for (std::int64_t y = 0; y < h; ++y) {
    const std::string_view row = next_string();
    bool sound = row.size() == letters * w && text.substr(0, 2).find('"') == std::string_view::npos;
    for (std::size_t x = 0; sound && x < row.size(); x += letters)
      sound = keys.contains(row.substr(x, letters));
    if (!sound)
      throw Error(file, "the XPM image is damaged: row " + std::to_string(y) +
                            " has a wrong length or an undefined colour");
  }
}

}  // namespace

void check_header(std::string_view format, std::string_view bytes, const fs::path& file) {
  ByteReader little(bytes, file);
  ByteReader big(bytes, file, Endian::big);
  if (format == "BMP") check_bmp(little, file);
  if (format == "TGA") check_tga(little, file);
  if (format == "JPG") check_jpeg(bytes, file);
  if (format == "TIF") check_tiff(bytes, file);
  if (format == "JXL") jpeg_xl_size(bytes, file);
  if (format == "XPM") check_xpm(bytes, file);
  if (format == "XCF") check_two_u32(big.seek(14), file);
  if (format == "QOI") {
    check_two_u32(big.seek(4), file);
    if (!bytes.ends_with(std::string_view("\0\0\0\0\0\0\0\1", 8)))
      throw Error(file, "the QOI image is truncated");
  }
}

}  // namespace hitlens::app
