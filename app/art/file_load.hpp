// What the loading of art and the loading of a level have in common.
#pragma once

#include <optional>

#include "art/asset.hpp"
#include "art/formats/atlas/atlas.hpp"
#include "art/formats/atlas/page_cache.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {

/// One load of one file. A reader gets every further file through it, so that the trail has them all and a
/// change to any of them causes a reload.
class FileLoad {
 public:
  FileLoad(const fs::path& file, std::optional<ColorKey> color_key, Progress& progress, FileTrail& trail,
           PageCache& pages)
      : context_{file}, color_key_(color_key), progress_(progress), trail_(trail), pages_(pages) {}

  /// The file that was asked for.
  ParseContext& context() { return context_; }
  Progress& progress() { return progress_; }
  /// Call it with each file before reading it.
  const fs::path& noted(const fs::path& file);
  /// Notes and decodes an image. Its key is the one that the user gave, which the reader must apply.
  OpenPage open(const fs::path& image) { return page(noted(image)); }
  /// Adds the files that were read, and what the readers noticed.
  void finish(LoadedFile& loaded) const;

 protected:
  /// For an image that is noted already.
  OpenPage page(const fs::path& image);
  [[nodiscard]] std::optional<Color> key_for(const Image& image) const;

  ParseContext context_;

 private:
  std::optional<ColorKey> color_key_;
  Progress& progress_;
  FileTrail& trail_;
  PageCache& pages_;
};

}  // namespace hitlens::app
