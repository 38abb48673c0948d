// Animated PNG. Debian's libpng does not read it, so each frame is wrapped as a still PNG of its own.
#include <zlib.h>

#include "art/formats/image/codecs.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {
namespace {

/// A patch that is drawn on the canvas, with its pixels still compressed.
struct ApngFrame {
  Rect area;
  int duration_ms = 0;
  int disposal = 0;  ///< 0 keeps the frame, 1 clears its area, 2 restores what was there.
  bool blends = false;
  std::string data;
};

std::string big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

std::string png_chunk(std::string_view type, std::string_view data) {
  const std::string body = std::string(type) + std::string(data);
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

ApngFrame read_frame_control(ByteReader in, Rect canvas) {
  const Point size{in.skip(4).i32(), in.i32()};
  ApngFrame frame{{in.i32(), in.i32(), size.x, size.y}};
  if (frame.area.empty() || intersection(frame.area, canvas) != frame.area)
    in.fail("the PNG is damaged: a frame lies outside the picture");
  const int numerator = in.u16();
  const int denominator = in.u16();
  // The format says that a denominator of 0 means 100.
  frame.duration_ms = 1000 * numerator / (denominator != 0 ? denominator : 100);
  frame.disposal = in.u8();
  frame.blends = in.u8() == 1;
  return frame;
}

/// The parts of a file from which a still PNG can be made for each frame.
struct Apng {
  Rect canvas;
  std::string_view pixel_format;  ///< The header after the size.
  std::string shared_chunks;
  std::vector<ApngFrame> frames;  ///< None for a still PNG.
};

Apng read_chunks(std::string_view bytes, const fs::path& file) {
  Apng png;
  ByteReader in(bytes, file, Endian::big);
  std::size_t stated_frames = 0;
  in.skip(8);
  for (std::string_view type; type != "IEND"; in.skip(4)) {
    const std::size_t size = in.u32();
    type = in.take(4);
    // An animation announces itself before the first image data.
    if (type == "IDAT" && stated_frames == 0) return {};
    ByteReader data = in.part(size);
    if (type == "IHDR") {
      // The number of frames is checked against the first size.
      if (!png.canvas.empty()) in.fail("the PNG is damaged: it has two headers");
      const std::int64_t w = data.u32();
      const std::int64_t h = data.u32();
      check_image_size(file, w, h);
      png.canvas = {0, 0, static_cast<int>(w), static_cast<int>(h)};
      png.pixel_format = data.take(5);
    }
    if (type == "acTL")
      check_image_size(file, png.canvas.w, png.canvas.h,
                       static_cast<std::int64_t>(stated_frames = data.u32()));
    if (type == "PLTE" || type == "tRNS") png.shared_chunks += png_chunk(type, data.take(size));
    if (type == "fcTL") png.frames.push_back(read_frame_control(data, png.canvas));
    // Image data before the first frame control is a poster for viewers that do not animate.
    if ((type == "IDAT" || type == "fdAT") && !png.frames.empty())
      png.frames.back().data += data.skip(type == "fdAT" ? 4 : 0).take(size - (type == "fdAT" ? 4 : 0));
  }
  if (png.frames.size() != stated_frames)
    in.fail("the PNG is damaged: it does not have the number of frames that it states");
  return png;
}

}  // namespace

std::vector<Picture> decode_png(std::string_view bytes, const fs::path& file) {
  const Apng png = read_chunks(bytes, file);
  std::vector<Picture> pictures;
  if (png.frames.empty()) {
    pictures.push_back({decode_still_png(bytes, file)});
    return pictures;
  }
  Image canvas(png.canvas.w, png.canvas.h);
  for (const ApngFrame& frame : png.frames) {
    const std::string header =
        big_endian(frame.area.w) + big_endian(frame.area.h) + std::string(png.pixel_format);
    const Image patch =
        decode_still_png(std::string(bytes.substr(0, 8)) + png_chunk("IHDR", header) + png.shared_chunks +
                             png_chunk("IDAT", frame.data) + png_chunk("IEND", ""),
                         file);
    Image& shown = pictures.emplace_back(Picture{canvas, frame.duration_ms}).image;
    for (int y = 0; y < patch.h; ++y) {
      for (int x = 0; x < patch.w; ++x) {
        Color& pixel = shown.at(frame.area.x + x, frame.area.y + y);
        pixel = frame.blends ? blend_over(pixel, patch.at(x, y)) : patch.at(x, y);
        if (frame.disposal != 2)
          canvas.at(frame.area.x + x, frame.area.y + y) = frame.disposal == 1 ? Color{} : pixel;
      }
    }
  }
  return pictures;
}

}  // namespace hitlens::app
