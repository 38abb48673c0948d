// Pictures that an art line holds as base64.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "art/asset.hpp"
#include "recording/line_source.hpp"

namespace hitlens::app {

/// Whether the value of `png` starts as a PNG file does.
bool starts_as_png(std::string_view text);

/// A picture that is read from its line when it is asked for. `png` is only used to know it again.
std::shared_ptr<const EmbeddedImage> embedded_art(const fs::path& file, const LineCursor& line,
                                                  std::string name, std::string_view png);

}  // namespace hitlens::app
