// The size of a JPEG XL image, which SDL2_image cannot give before it decodes.
#ifdef HITLENS_LIBJXL
#include <SDL.h>
#include <jxl/decode.h>
#endif

#include <cstdint>
#include <memory>
#include <new>

#include "art/formats/image/codecs.hpp"

namespace hitlens::app {
namespace {

constexpr const char* no_jpeg_xl = "is a JPEG XL image, which this build of hitlens does not read";

}  // namespace

#ifdef HITLENS_LIBJXL

Point jpeg_xl_size(std::string_view bytes, const fs::path& file) {
  // Linking the library would add about 4 ms to every start of the program, for a format that few games use.
  static void* const library = SDL_LoadObject(HITLENS_LIBJXL);
  if (library == nullptr) throw Error(file, no_jpeg_xl);
#define LIBJXL(function) reinterpret_cast<decltype(&(function))>(SDL_LoadFunction(library, #function))
  const std::unique_ptr<JxlDecoder, decltype(&JxlDecoderDestroy)> decoder(LIBJXL(JxlDecoderCreate)(nullptr),
                                                                          LIBJXL(JxlDecoderDestroy));
  if (!decoder) throw std::bad_alloc();
  // With only this event asked for, the decoder stops after the header.
  LIBJXL(JxlDecoderSubscribeEvents)(decoder.get(), JXL_DEC_BASIC_INFO);
  LIBJXL(JxlDecoderSetInput)
  (decoder.get(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  JxlBasicInfo info{};
  if (LIBJXL(JxlDecoderProcessInput)(decoder.get()) != JXL_DEC_BASIC_INFO ||
      LIBJXL(JxlDecoderGetBasicInfo)(decoder.get(), &info) != JXL_DEC_SUCCESS)
    throw Error(file, "the JPEG XL image is truncated or damaged");
#undef LIBJXL
  check_image_size(file, info.xsize, info.ysize);
  return {static_cast<int>(info.xsize), static_cast<int>(info.ysize)};
}

#else

Point jpeg_xl_size(std::string_view /*bytes*/, const fs::path& file) { throw Error(file, no_jpeg_xl); }

#endif

}  // namespace hitlens::app
