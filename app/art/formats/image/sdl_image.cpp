// The image formats that SDL2_image decodes.
#include <SDL.h>
#include <SDL_image.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <memory>
#include <mutex>
#include <string>

#include "art/formats/image/codecs.hpp"
#include "base/limits.hpp"
#include "io/files.hpp"

namespace hitlens::app {
namespace {

using Surface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;
using Stream = std::unique_ptr<SDL_RWops, decltype(&SDL_RWclose)>;

/// The pixels of the largest picture that is within the limits.
constexpr std::size_t largest_surface = sizeof(Color) * limits::image_side * limits::image_side;

struct SdlFormat {
  const char* name;
  int (*matches)(SDL_RWops*);
  SDL_Surface* (*load)(SDL_RWops*);
  /// The most bytes of pixels that one byte of a sound file can unpack to. A pixel of 1 bit becomes 1 byte,
  /// or 4 in an icon, and two bytes of a run become 63 in PCX and 128 in LBM.
  std::size_t growth = largest_surface;
};

/// In the order in which they are tried. TGA has no signature, so it is not here.
const SdlFormat sdl_formats[] = {
    {"JPG", IMG_isJPG, IMG_LoadJPG_RW},      {"BMP", IMG_isBMP, IMG_LoadBMP_RW},
    {"QOI", IMG_isQOI, IMG_LoadQOI_RW},      {"TIF", IMG_isTIF, IMG_LoadTIF_RW},
    {"ICO", IMG_isICO, IMG_LoadICO_RW, 32},  {"CUR", IMG_isCUR, IMG_LoadCUR_RW, 32},
    {"PCX", IMG_isPCX, IMG_LoadPCX_RW, 256}, {"PNM", IMG_isPNM, IMG_LoadPNM_RW, 8},
    {"LBM", IMG_isLBM, IMG_LoadLBM_RW, 512}, {"XCF", IMG_isXCF, IMG_LoadXCF_RW},
    {"XPM", IMG_isXPM, IMG_LoadXPM_RW, 4},   {"AVIF", IMG_isAVIF, IMG_LoadAVIF_RW},
    {"JXL", IMG_isJXL, IMG_LoadJXL_RW},      {"XV", IMG_isXV, IMG_LoadXV_RW, 1},
    {"SVG", IMG_isSVG, IMG_LoadSVG_RW, 1}};  // A large SVG gets a second try.

/// SDL2_image has no limit on a picture's size. But it asks for the pixels in one block before it decodes
/// them, and gives up when it gets none. So SDL_malloc() refuses a larger block than this, on this thread.
thread_local std::size_t most_sdl_block = SIZE_MAX;
thread_local std::size_t refused_sdl_block = 0;
SDL_malloc_func sdl_own_malloc = nullptr;

void* limited_sdl_malloc(std::size_t bytes) {
  if (bytes <= most_sdl_block) return sdl_own_malloc(bytes);
  refused_sdl_block = std::max(refused_sdl_block, bytes);
  return nullptr;
}

/// Every block still comes from SDL's own allocator, so it does not matter whether SDL has made some already.
bool limit_sdl_malloc() noexcept {
  SDL_calloc_func own_calloc = nullptr;
  SDL_realloc_func own_realloc = nullptr;
  SDL_free_func own_free = nullptr;
  SDL_GetMemoryFunctions(&sdl_own_malloc, &own_calloc, &own_realloc, &own_free);
  return SDL_SetMemoryFunctions(limited_sdl_malloc, own_calloc, own_realloc, own_free) == 0;
}

// Before main(), so that no other thread is using SDL.
const bool is_sdl_malloc_limited = limit_sdl_malloc();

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

/// Only the decoder can tell an SVG's size, which may come from its shapes. The block that it asked for gives
/// the area, and a small drawing the proportions. This errs low; the exact size is checked once it is drawn.
double least_longer_side_of_svg(std::string_view svg, std::size_t block) {
  constexpr int small = 512;
  const Surface sketch(IMG_LoadSizedSVG_RW(stream_over(svg).get(), small, small), SDL_FreeSurface);
  // The sketch's sides are rounded up.
  const double ratio = sketch ? std::max(1.0, 1.0 * small / std::min(sketch->w, sketch->h)) : 1;
  constexpr double padding = 1024;  // More than SDL adds to align a block.
  return std::sqrt((static_cast<double>(block) - padding) / sizeof(Color) * ratio);
}

/// Null when the decoder fails. It gets no more memory than a sound file of this length could need.
Surface load_surface(std::string_view name, std::string_view bytes, const fs::path& file) {
  require(is_sdl_malloc_limited, "SDL's allocator is ours");
  // Not IMG_LoadTyped_RW(), which guesses again, and may pick a decoder whose header was not checked.
  const SdlFormat& format = *std::ranges::find(sdl_formats, name, &SdlFormat::name);
  // Besides the pixels, a decoder may hold the file, and tables or padding that this leaves ample room for.
  const std::size_t spare = bytes.size() + (std::size_t{16} << 20);
  const auto load_within = [&](std::size_t pixel_bytes) {
    most_sdl_block = pixel_bytes + spare;
    refused_sdl_block = 0;
    Surface loaded(format.load(stream_over(bytes).get()), SDL_FreeSurface);
    most_sdl_block = SIZE_MAX;
    return loaded;
  };
  Surface loaded = load_within(std::min(largest_surface, format.growth * bytes.size()));
  if (refused_sdl_block == 0) return loaded;
  const std::string what = "the " + std::string(name) + " image ";
  const bool is_svg = name == "SVG";
  if (refused_sdl_block > largest_surface + spare ||
      (is_svg && least_longer_side_of_svg(bytes, refused_sdl_block) > limits::image_side))
    throw OverLimit(file, what + "is over the limit of 16384 pixels a side");
  if (!is_svg) throw Error(file, what + "is truncated: its header states more pixels than the file can hold");
  return load_within(largest_surface);
}

}  // namespace

const char* sdl_format_of(std::string_view bytes, const fs::path& file) {
  // Before the others, because a TGA can start like an icon or a cursor. Those have their count of pictures
  // in byte 4, so a 0 there rules them out.
  if (looks_like_tga(bytes) && (extension_of(file) == ".tga" || bytes[4] == 0)) return "TGA";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "JPG";
  const Stream stream = stream_over(bytes);
  if (!stream) return nullptr;
  for (const SdlFormat& format : sdl_formats) {
    if (format.matches(stream.get()) != 0) return format.name;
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
  const Surface loaded = tga ? Surface(IMG_LoadTGA_RW(stream_over(plain_tga).get()), SDL_FreeSurface)
                             : load_surface(format, bytes, file);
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
