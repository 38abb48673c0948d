// Small copies of large pictures.
#pragma once

#include "art/formats/image/image.hpp"

namespace hitlens::app {

/// The image itself when it fits in `side` pixels each way, or else a copy that is averaged down to fit.
Image shrunk_to_fit(const Image& image, int side);

}  // namespace hitlens::app
