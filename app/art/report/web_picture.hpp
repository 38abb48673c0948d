// Pictures and colours as a web page writes them.
#pragma once

#include <fmt/core.h>

#include <string>

#include "art/formats/image/codecs.hpp"
#include "base/base64.hpp"

namespace hitlens::app {

inline std::string png_address(const Image& image, PngEffort effort = PngEffort::quick) {
  return "data:image/png;base64," + to_base64(encode_png(image, effort));
}
/// "#rrggbb"
inline std::string css_color(Color color) {
  return fmt::format("#{:02x}{:02x}{:02x}", color.r, color.g, color.b);
}

}  // namespace hitlens::app
