// The pictures that go beside an exported tileset.
#pragma once

#include <string>
#include <vector>

#include "art/formats/image/image.hpp"

namespace hitlens::app {

/// Writes a picture of each frame into `NAME_frames/` beside the tileset `NAME.tsx`. The user did not name
/// these files, so one is replaced only if hitlens wrote it and nobody has changed it since. New pictures
/// wait in a hidden folder until commit(); without that call, everything is left as it was found.
class TilePictures {
 public:
  /// `inputs` are never replaced, whoever wrote them.
  TilePictures(const fs::path& tileset, std::vector<fs::path> inputs);
  TilePictures(const TilePictures&) = delete;
  TilePictures& operator=(const TilePictures&) = delete;
  ~TilePictures();

  /// Where the picture will be: for frame 3, the first of `3.png`, `3-2.png`, `3-3.png`... that is free,
  /// is hitlens's own, or already has these pixels.
  fs::path add(int frame, const Image& image);
  /// Moves the pictures into place, and adds a warning if other files were in their way.
  void commit(std::vector<std::string>& warnings);

 private:
  [[nodiscard]] bool may_replace(const fs::path& file) const;
  void stage(const fs::path& name, const Image& image);

  std::vector<fs::path> inputs_;
  fs::path folder_;
  bool made_folder_ = false;
  fs::path staging_;  ///< Inside `folder_`, so that a rename can move its files. Empty until it is made.
  std::vector<fs::path> staged_names_;
  std::vector<fs::path> in_the_way_;
};

}  // namespace hitlens::app
