// Still and animated WebP files, through libwebp.
#include <webp/demux.h>

#include <cstring>
#include <memory>

#include "art/formats/image/codecs.hpp"

namespace hitlens::app {

std::vector<Picture> decode_webp(std::string_view bytes, const fs::path& file) {
  const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
  const auto damaged = [&] { return Error(file, "the WebP is truncated or damaged"); };
  // The header alone gives the size, so a huge file is named as such even when it is damaged too.
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK)
    check_image_size(file, features.width, features.height);

  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> header(WebPDemux(&data), WebPDemuxDelete);
  if (!header) throw damaged();
  const auto w = WebPDemuxGetI(header.get(), WEBP_FF_CANVAS_WIDTH);
  const auto h = WebPDemuxGetI(header.get(), WEBP_FF_CANVAS_HEIGHT);
  const auto frames = WebPDemuxGetI(header.get(), WEBP_FF_FRAME_COUNT);
  check_image_size(file, w, h, frames);

  const std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder(
      WebPAnimDecoderNew(&data, nullptr), WebPAnimDecoderDelete);
  if (!decoder || frames == 0) throw damaged();
  std::vector<Picture> pictures(frames);
  int start_ms = 0;
  for (Picture& picture : pictures) {
    std::uint8_t* rgba = nullptr;
    int end_ms = 0;
    if (WebPAnimDecoderGetNext(decoder.get(), &rgba, &end_ms) == 0) throw damaged();
    picture.image = Image(static_cast<int>(w), static_cast<int>(h));
    std::memcpy(static_cast<void*>(picture.image.pixels.data()), rgba, picture.image.pixels.size() * 4);
    if (frames > 1) picture.duration_ms = end_ms - start_ms;
    start_ms = end_ms;
  }
  return pictures;
}

}  // namespace hitlens::app
