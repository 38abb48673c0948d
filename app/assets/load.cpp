#include "assets/asset.hpp"
#include "assets/codecs.hpp"
#include "support/files.hpp"

namespace hitlens::app {

Asset load_asset(const AssetRef& ref) {
  const fs::path file = ref.path;
  Asset asset;
  for (Picture& picture : decode_image(read_file(file), file)) {
    asset.frames.push_back(
        {file.stem().string(), std::make_shared<Image>(std::move(picture.image)), picture.duration_ms});
  }
  return asset;
}

}  // namespace hitlens::app
