// Any art file, as upright, untrimmed frames.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "assets/image.hpp"

namespace hitlens::app {

struct Frame {
  std::string name;
  std::shared_ptr<const Image> image;
  std::optional<int> duration_ms;
  std::optional<Vec2> pivot;  ///< In frame pixels.
};

struct Asset {
  std::vector<Frame> frames;  ///< In the file's order; never empty.
};

/// A file, and how to read it.
struct AssetRef {
  std::string path;  ///< Absolute.

  friend auto operator<=>(const AssetRef&, const AssetRef&) = default;
};

/// Reads an asset, taking the format from the content. Throws Error.
Asset load_asset(const AssetRef& ref);

}  // namespace hitlens::app
