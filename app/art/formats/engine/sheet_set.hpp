// For files whose frames depend on the sizes of their images.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "art/formats/engine/engine_format.hpp"

namespace hitlens::app {

/// The images of one load, each decoded once and held until the frames are cut from them.
class SheetSet {
 public:
  explicit SheetSet(ArtSource& source) : source_(source) {}

  /// A whole image. Nothing, and a warning, when it is missing.
  std::optional<Region> whole(const fs::path& image);
  [[nodiscard]] const Image& image_of(const Region& region) const { return *pages_[region.page].image; }
  /// One frame for each region. With none it throws the first warning, which says why.
  Asset unpack(std::vector<Region> regions, std::vector<Animation> animations);

 private:
  ArtSource& source_;
  std::map<fs::path, std::optional<Region>> known_;
  std::vector<OpenPage> pages_;
  std::vector<std::string> names_;
  std::int64_t pixels_ = 0;
};

/// The `part` of an upright region's frame. It is clear wherever that frame has no pixels.
Region part_of_region(const Region& region, Rect part);

}  // namespace hitlens::app
