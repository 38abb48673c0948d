// SDL2_image cannot give a size before it decodes, and pads some truncated files in silence.
// These readers find both faults from the headers.
#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <unordered_set>

#include "art/formats/image/codecs.hpp"
#include "base/text.hpp"
#include "io/byte_reader.hpp"

namespace hitlens::app {
namespace {

Point checked_size(const fs::path& file, std::int64_t w, std::int64_t h) {
  check_image_size(file, w, h);
  return {static_cast<int>(w), static_cast<int>(h)};
}

Point check_two_u16(ByteReader& in, const fs::path& file) {
  const int w = in.u16();
  return checked_size(file, w, in.u16());
}

Point check_two_u32(ByteReader& in, const fs::path& file) {
  const std::int64_t w = in.u32();
  return checked_size(file, w, in.u32());
}

/// `rows_factor` is 2 in an icon, whose height counts its transparency mask too.
Point check_bitmap_info(ByteReader& in, const fs::path& file, int rows_factor) {
  // OS/2's header of 12 bytes has 16-bit sides. In the others a negative height means top row first.
  if (in.u32() == 12) return check_two_u16(in, file);
  const std::int64_t w = in.i32();
  return checked_size(file, w, std::abs(std::int64_t{in.i32()}) / rows_factor);
}

void check_icon(ByteReader in, const fs::path& file) {
  const std::size_t entries = in.seek(4).u16();
  for (std::size_t i = 0; i < entries; ++i) {
    const std::size_t offset = in.seek(6 + i * 16 + 12).u32();
    if (in.seek(offset).take(4) != "\x89PNG") check_bitmap_info(in.seek(offset), file, 2);
  }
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

Point check_jpeg(std::string_view bytes, const fs::path& file) {
  ByteReader in(bytes, file, Endian::big);
  in.skip(2);
  Point size;
  // Segments follow each other up to 0xDA, which starts the pixels. FF D9 ends them.
  for (int marker = 0; marker != 0xDA;) {
    while (in.u8() != 0xFF) continue;
    while ((marker = in.u8()) == 0xFF) continue;
    ByteReader segment = in.part(static_cast<std::size_t>(std::max(in.u16() - 2, 0)));
    if ((marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC) {  // A frame header.
      const int h = segment.skip(1).u16();
      size = checked_size(file, segment.u16(), h);
    }
  }
  if (in.take(in.left()).find("\xFF\xD9") == std::string_view::npos)
    throw Error(file, "the JPEG is truncated");
  return size;
}

Point check_tiff(std::string_view bytes, const fs::path& file) {
  ByteReader in(bytes, file, bytes[0] == 'M' ? Endian::big : Endian::little);
  in.seek(in.seek(4).u32());
  std::int64_t size[2] = {};
  for (int entries = in.u16(); entries > 0; --entries) {
    ByteReader entry = in.part(12);
    const int tag = entry.u16();
    const bool is_short = entry.u16() == 3;
    const std::int64_t value = is_short ? entry.skip(4).u16() : std::int64_t{entry.skip(4).u32()};
    // The width and the height, which a file may state twice.
    if (tag == 256 || tag == 257) size[tag - 256] = std::max(size[tag - 256], value);
    // A tile's. libtiff decodes a whole tile, however little of it is in the picture.
    if (tag == 322 || tag == 323)
      check_image_size(file, tag == 322 ? value : 1, tag == 323 ? value : 1, 1, "a tile");
  }
  return checked_size(file, size[0], size[1]);
}

Point check_pcx(ByteReader in, const fs::path& file) {
  const int left = in.seek(4).i16();
  const int top = in.i16();
  const int w = in.u16() - left + 1;
  return checked_size(file, w, in.u16() - top + 1);
}

/// The first whole numbers of a text header, outside `#` comments.
std::vector<std::int64_t> header_numbers(std::string_view text, std::size_t count, const fs::path& file) {
  std::vector<std::int64_t> numbers;
  for (std::size_t at = 0; at < text.size() && numbers.size() < count; ++at) {
    if (text[at] == '#') at = std::min(text.find('\n', at), text.size() - 1);
    if (text[at] < '0' || text[at] > '9') continue;
    const std::size_t end = std::min(text.find_first_not_of("0123456789", at), text.size());
    numbers.push_back(
        static_cast<std::int64_t>(std::min(parse_number(text.substr(at, end - at)).value_or(1e15), 1e15)));
    at = end - 1;
  }
  if (numbers.size() < count) throw Error(file, "the image is truncated: its header gives no size");
  return numbers;
}

Point check_text_header(std::string_view text, const fs::path& file) {
  const auto size = header_numbers(text, 2, file);
  return checked_size(file, size[0], size[1]);
}

/// SDL2_image crashes on a pixel whose colour is not defined, and takes rows by their stated length.
Point check_xpm(std::string_view text, const fs::path& file) {
  const auto next_string = [&] {
    const std::size_t open = text.find('"');
    const std::size_t close = open != std::string_view::npos ? text.find('"', open + 1) : open;
    if (close == std::string_view::npos) throw Error(file, "the XPM image is truncated");
    const std::string_view inside = text.substr(open + 1, close - open - 1);
    text.remove_prefix(close + 1);
    return inside;
  };
  const std::string_view header = next_string();
  const auto numbers = header_numbers(header, 4, file);  // The size, the colours, and the letters for each.
  const Point size = checked_size(file, numbers[0], numbers[1]);
  const auto letters = static_cast<std::size_t>(std::clamp<std::int64_t>(numbers[3], 1, 16));
  std::unordered_set<std::string_view> keys;
  for (std::int64_t i = 0; i < numbers[2]; ++i) {
    const std::string_view line = next_string();
    if (line.size() > letters) keys.insert(line.substr(0, letters));
  }
  for (std::int64_t y = 0; y < numbers[1]; ++y) {
    const std::string_view row = next_string();
    bool sound = row.size() == letters * numbers[0] && text.substr(0, 2).find('"') == std::string_view::npos;
    for (std::size_t x = 0; sound && x < row.size(); x += letters)
      sound = keys.contains(row.substr(x, letters));
    if (!sound)
      throw Error(file, "the XPM image is damaged: row " + std::to_string(y) +
                            " has a wrong length or an undefined colour");
  }
  return size;
}

/// The size is the width and height of the root element, or else its viewBox.
Point check_svg(std::string_view text, const fs::path& file) {
  text.remove_prefix(std::min(text.find("<svg"), text.size()));
  text = text.substr(0, text.find('>'));
  const auto attribute = [&](const std::string& name) -> std::string_view {
    for (std::size_t at = text.find(name + "="); at != std::string_view::npos;
         at = text.find(name + "=", at + 1)) {
      // Not "stroke-width".
      if (text[at - 1] == '-') continue;
      const std::string_view value = text.substr(std::min(at + name.size() + 2, text.size()));
      return value.substr(0, value.find_first_of("\"'"));
    }
    return {};
  };
  const std::vector<std::string_view> view = split(attribute("viewBox"), ' ');
  const auto side = [&](const std::string& name, std::size_t in_view) {
    const std::string_view value =
        attribute(name).empty() && view.size() == 4 ? view[in_view] : attribute(name);
    const double length = parse_number(value.substr(0, value.find_first_not_of("0123456789.e+"))).value_or(1);
    double unit = 1;  // At 96 pixels an inch.
    for (const auto& [suffix, pixels] :
         {std::pair{"in", 96.0}, {"cm", 96 / 2.54}, {"mm", 9.6 / 2.54}, {"pt", 96.0 / 72}, {"pc", 16.0}})
      unit = value.ends_with(suffix) ? pixels : unit;
    return static_cast<std::int64_t>(std::clamp(std::ceil(length * unit), 1.0, 1e15));
  };
  return checked_size(file, side("width", 2), side("height", 3));
}

}  // namespace

std::optional<Point> check_header(std::string_view format, std::string_view bytes, const fs::path& file) {
  ByteReader little(bytes, file);
  ByteReader big(bytes, file, Endian::big);
  const auto after = [&](std::string_view tag) {
    return std::min(bytes.find(tag), bytes.size()) + tag.size();
  };
  if (format == "JPG") return check_jpeg(bytes, file);
  if (format == "TIF") return check_tiff(bytes, file);
  if (format == "LBM") return check_two_u16(big.seek(after("BMHD") + 4), file);
  if (format == "AVIF") return check_two_u32(big.seek(after("ispe") + 4), file);
  if (format == "JXL") return jpeg_xl_size(bytes, file);
  if (format == "PNM") return check_text_header(bytes.substr(2), file);
  if (format == "XV") return check_text_header(bytes.substr(6), file);
  if (format == "XPM") return check_xpm(bytes, file);
  if (format == "SVG") return check_svg(bytes, file);
  if (format == "BMP") check_bitmap_info(little.seek(14), file, 1);
  if (is_icon_format(format)) check_icon(little, file);
  if (format == "TGA") check_tga(little, file);
  if (format == "PCX") check_pcx(little, file);
  if (format == "XCF") check_two_u32(big.seek(14), file);
  if (format == "QOI") {
    check_two_u32(big.seek(4), file);
    if (!bytes.ends_with(std::string_view("\0\0\0\0\0\0\0\1", 8)))
      throw Error(file, "the QOI image is truncated");
  }
  return std::nullopt;
}

}  // namespace hitlens::app
