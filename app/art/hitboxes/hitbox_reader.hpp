// Finding and reading the hitbox files of art.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "art/hitboxes/series_hitboxes.hpp"

namespace hitlens::app {

/// Looks through each folder once, so make one for each command or job and do not keep it. For any thread.
class HitboxReader {
 public:
  /// Adds the files' own warnings to `warnings`.
  HitboxSources sources_of(const AssetRef& ref, std::vector<Diagnostic>& warnings);
  /// The shapes that are saved for this reading of the art. A fault goes into their `error`.
  Shared<Hitboxes> read(const AssetRef& ref, std::vector<Diagnostic>& warnings);
  /// The other images of the series whose hitbox files this reading takes shapes from.
  std::vector<std::string> other_sources(const AssetRef& ref);

  /// The other files that are read from the same pixels and have a hitbox file: the images of an atlas, or
  /// the atlases beside an image.
  std::vector<std::string> other_art_with_hitboxes(const AssetRef& ref, const Asset& asset);

 private:
  using PathsByName = std::map<std::string, std::vector<std::string>>;
  /// All paths are those of art that has a hitbox file.
  struct Folder {
    std::vector<std::string> paths;
    PathsByName by_series;
    std::set<std::string> series_read;  ///< Those whose files have been looked through for `holders`.
    PathsByName holders;                ///< By the other image that a file has shapes for.
    std::optional<std::map<fs::path, std::vector<std::string>>> atlases;  ///< By their images' real paths.
  };
  struct ReadFile {
    FileStamp version;
    Shared<Hitboxes> hitboxes;
  };

  Folder& folder_of(const std::string& path);
  Shared<Hitboxes> read_holder(const std::string& path);

  std::mutex mutex_;
  std::map<std::string, Folder> folders_;
  std::map<std::string, ReadFile> holders_read_;  ///< Every image of a sequence may ask for the same file.
};

}  // namespace hitlens::app
