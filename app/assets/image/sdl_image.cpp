// The image formats that SDL2_image decodes.
#include <SDL.h>
#include <SDL_image.h>

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>

#include "assets/image/codecs.hpp"
#include "io/files.hpp"

namespace hitlens::app {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;
using Stream = std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)>;

/// SDL keeps an error message for each thread, and by itself frees it only for its own threads.
struct SdlThreadData {
  ~SdlThreadData() { SDL_TLSCleanup(); }
};

Stream stream_over(std::string_view bytes) {
  thread_local const SdlThreadData freed_at_exit;
  return {SDL_RWFromConstMem(bytes.data(), static_cast<int>(std::min<std::size_t>(bytes.size(), INT32_MAX))),
          SDL_RWclose};
}

/// The bits of a pixel in a surface of one or two bytes a pixel.
int stored_pixel(const SDL_Surface& surface, int x, int y) {
  const auto* row = static_cast<const std::uint8_t*>(surface.pixels) + std::ptrdiff_t{y} * surface.pitch;
  if (surface.format->BytesPerPixel == 1) return row[x];
  Uint16 value = 0;
  std::memcpy(&value, row + std::ptrdiff_t{x} * 2, 2);
  return value;
}

/// SDL's quick conversion leaves full 16-bit green short of 255, and a colour key would then miss it.
void convert_exactly(const SDL_Surface& surface, Image& image) {
  for (int y = 0; y < image.h; ++y) {
    for (int x = 0; x < image.w; ++x) {
      Color& c = image.at(x, y);
      SDL_GetRGB(static_cast<Uint32>(stored_pixel(surface, x, y)), surface.format, &c.r, &c.g, &c.b);
    }
  }
}

}  // namespace

const char* sdl_format_of(std::string_view bytes, const fs::path& file) {
  // Before the others, because a TGA can start like an icon or a cursor. Those have their count of pictures
  // in byte 4, so a 0 there rules them out.
  if (looks_like_tga(bytes) && (extension_of(file) == ".tga" || bytes[4] == 0)) return "TGA";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "JPG";
  const Stream stream = stream_over(bytes);
  if (!stream) return nullptr;
  static constexpr std::pair<const char*, int (*)(SDL_RWops*)> formats[] = {
      {"BMP", IMG_isBMP},   {"QOI", IMG_isQOI}, {"TIF", IMG_isTIF}, {"ICO", IMG_isICO}, {"CUR", IMG_isCUR},
      {"PCX", IMG_isPCX},   {"PNM", IMG_isPNM}, {"LBM", IMG_isLBM}, {"XCF", IMG_isXCF}, {"XPM", IMG_isXPM},
      {"AVIF", IMG_isAVIF}, {"JXL", IMG_isJXL}, {"XV", IMG_isXV},   {"SVG", IMG_isSVG}};
  for (const auto& [name, matches] : formats) {
    if (matches(stream.get()) != 0) return name;
  }
  return looks_like_tga(bytes) ? "TGA" : nullptr;
}

Image decode_with_sdl(std::string_view bytes, const fs::path& file) {
  const char* format = sdl_format_of(bytes, file);
  if (format == nullptr) throw Error(file, "is not an image in a format that hitlens reads");
  check_header(format, bytes, file);

  static std::mutex one_at_a_time;  // Several of SDL2_image's loaders keep static state.
  const std::scoped_lock lock(one_at_a_time);
  const bool tga = std::string_view(format) == "TGA";
  const std::string plain_tga = tga ? tga_for_sdl(bytes) : "";
  const Stream stream = stream_over(tga ? plain_tga : bytes);
  const Surface loaded(tga ? IMG_LoadTGA_RW(stream.get()) : IMG_LoadTyped_RW(stream.get(), 0, format),
                       SDL_FreeSurface);
  if (!loaded)
    throw Error(file, std::string("the ") + format +
                          " image is truncated, damaged or of an unsupported kind: " + SDL_GetError());
  check_image_size(file, loaded->w, loaded->h);
  const Surface rgba(SDL_ConvertSurfaceFormat(loaded.get(), SDL_PIXELFORMAT_RGBA32, 0), SDL_FreeSurface);
  if (!rgba) throw Error(file, std::string("cannot be converted to RGBA: ") + SDL_GetError());

  Image image(rgba->w, rgba->h);
  for (int y = 0; y < image.h; ++y) {
    std::memcpy(static_cast<void*>(&image.at(0, y)),
                static_cast<const char*>(rgba->pixels) + std::ptrdiff_t{y} * rgba->pitch,
                static_cast<std::size_t>(image.w) * 4);
  }
  if (loaded->format->BytesPerPixel == 2) convert_exactly(*loaded, image);
  if (is_icon_format(format)) restore_icon_alpha(bytes, file, image);
  if (tga)
    correct_tga(
        bytes, file, [&](int x, int y) { return stored_pixel(*loaded, x, y); }, image);
  return image;
}

}  // namespace hitlens::app
