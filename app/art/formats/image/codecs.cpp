#include "art/formats/image/codecs.hpp"

#include "io/byte_reader.hpp"
#include "io/files.hpp"

namespace hitlens::app {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF8"); }
bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
}

/// Throws OverLimit when the start of a file states such a size.
void check_stated_size(std::string_view head, const fs::path& file) {
  try {
    if (is_png(head)) {
      ByteReader in(head, file, Endian::big);
      const std::int64_t w = in.seek(16).u32();
      check_image_size(file, w, in.u32());
    } else if (const char* format = sdl_format_of(head, file)) {
      check_header(format, head, file);
    }
  } catch (const OverLimit&) {
    throw;
  } catch (const Error&) {
    return;  // Any other fault is for the decoder to find, which sees the whole file.
  }
}

}  // namespace

bool is_image(std::string_view bytes, const fs::path& file) {
  return is_png(bytes) || is_gif(bytes) || is_webp(bytes) || sdl_format_of(bytes, file) != nullptr;
}

std::vector<Picture> decode_image(std::string_view bytes, const fs::path& file) {
  if (bytes.empty()) throw Error(file, "is empty");
  if (is_png(bytes)) return decode_png(bytes, file);
  if (is_gif(bytes)) return decode_gif(bytes, file);
  if (is_webp(bytes)) return decode_webp(bytes, file);
  if (const char* format = sdl_format_of(bytes, file); format != nullptr && is_icon_format(format)) {
    // SDL2_image reads only an icon's bitmaps.
    if (const auto picture = icon_picture(bytes, file); is_png(picture)) return decode_png(picture, file);
  }
  std::vector<Picture> still(1);
  still[0].image = decode_with_sdl(bytes, file);
  return still;
}

std::vector<Picture> read_image(const fs::path& file) {
  const std::string head = read_file(file, image_head_size);
  if (head.size() < image_head_size) return decode_image(head, file);
  check_stated_size(head, file);
  return decode_image(read_file(file), file);
}

}  // namespace hitlens::app
