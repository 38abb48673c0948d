#include "assets/codecs.hpp"

namespace hitlens::app {
namespace {

bool is_png(std::string_view bytes) { return bytes.starts_with("\x89PNG"); }
bool is_gif(std::string_view bytes) { return bytes.starts_with("GIF8"); }
bool is_webp(std::string_view bytes) {
  return bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP";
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
  std::vector<Picture> still(1);
  still[0].image = decode_with_sdl(bytes, file);
  return still;
}

}  // namespace hitlens::app
