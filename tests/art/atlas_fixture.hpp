// What the tests of atlases share.
#pragma once

#include "art/asset.hpp"
#include "common/fixtures.hpp"

namespace hitlens::app {

class AtlasFiles : public testing::Test {
 protected:
  using Rows = std::vector<std::string>;

  /// The atlas `text`, whose image is a.png.
  Asset load(const Rows& sheet, const std::string& text) {
    scratch.png("a.png", image_of(sheet));
    return load_asset({scratch.text("a.txt", text)});
  }
  Rows first(const Rows& sheet, const std::string& text) {
    return rows_of(*load(sheet, text).frames.at(0).image);
  }

  Scratch scratch;
};

}  // namespace hitlens::app
