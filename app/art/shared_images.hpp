// Which of the files that use one image a folder's walk keeps.
#pragma once

#include <cstdint>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// A file that takes its frames from images.
struct ImageUser {
  enum class Kind : std::uint8_t {
    kept,        ///< An atlas, or a file that was asked for by name.
    engine,      ///< Kept unless it repeats others.
    unity_meta,  ///< Every Unity image has one, so any other user of the image is preferred.
  };
  fs::path file;
  Kind kind = Kind::kept;
  std::vector<fs::path> images;  ///< Their real paths.
};

/// The users that add nothing to the others. Two scenes may cut different frames from one sheet, so files
/// that share an image are loaded and compared: by their frames' pixels and, unless `pixels_only`, by their
/// pivots, colliders and animations too. Of equal files the first stays.
std::vector<fs::path> repeated_users(const std::vector<ImageUser>& users, bool pixels_only);

}  // namespace hitlens::app
