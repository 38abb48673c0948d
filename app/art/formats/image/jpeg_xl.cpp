// The size of a JPEG XL image, through libjxl. SDL2_image decodes it, where it was built to.
#ifdef HITLENS_HAS_LIBJXL
#include <jxl/decode.h>
#endif

#include <cstdint>
#include <memory>
#include <new>

#include "art/formats/image/codecs.hpp"

namespace hitlens::app {

#ifdef HITLENS_HAS_LIBJXL

Point jpeg_xl_size(std::string_view bytes, const fs::path& file) {
  const std::unique_ptr<JxlDecoder, decltype(&JxlDecoderDestroy)> decoder(JxlDecoderCreate(nullptr),
                                                                          JxlDecoderDestroy);
  if (!decoder) throw std::bad_alloc();
  // With only this event asked for, the decoder stops after the header.
  JxlDecoderSubscribeEvents(decoder.get(), JXL_DEC_BASIC_INFO);
  JxlDecoderSetInput(decoder.get(), reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  JxlBasicInfo info{};
  if (JxlDecoderProcessInput(decoder.get()) != JXL_DEC_BASIC_INFO ||
      JxlDecoderGetBasicInfo(decoder.get(), &info) != JXL_DEC_SUCCESS)
    throw Error(file, "the JPEG XL image is truncated or damaged");
  check_image_size(file, info.xsize, info.ysize);
  return {static_cast<int>(info.xsize), static_cast<int>(info.ysize)};
}

#else

Point jpeg_xl_size(std::string_view /*bytes*/, const fs::path& file) {
  throw Error(file, "is a JPEG XL image, which this build of hitlens does not read");
}

#endif

}  // namespace hitlens::app
