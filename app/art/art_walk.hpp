// The art that a list of files and folders names.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "art/shared_images.hpp"
#include "base/error.hpp"
#include "io/files.hpp"

namespace hitlens::app {

/// Whether its extension is one that only art has.
bool has_name_of_art(const fs::path& file);

/// The choices of an ArtWalk.
struct WalkOptions {
  /// Of numbered images only one is visited, to be loaded with AssetRef::sequence.
  bool sequences = false;
  /// For a caller that looks only at pixels: a file that repeats another's frames is left out even when its
  /// pivots or colliders differ.
  bool pixels_only = false;
  /// Files and folders to leave out, named ones too. It gets each path as for_each() would give it.
  std::function<bool(const fs::path&)> excluded;
  /// The real path of one file that the walk of a folder skips. Unlike an excluded atlas, its images stay in.
  fs::path unseen;
  /// For a caller that says itself when there is no art.
  bool may_be_empty = false;
};

/// Visits each named file, and the art under each named folder in the order of its names. An image that an
/// atlas or an engine's file uses is left out of a folder, since it is read as that file's frames. So are the
/// engines' caches, and their files that hold no sprite or only repeat another. Plain images are not listed
/// in memory, so there may be any number of them.
class ArtWalk {
 public:
  /// Walks once to find which files use which images. Throws Error when there is no art at all,
  /// or when `output` is one of the files or their images.
  explicit ArtWalk(std::vector<std::string> paths, const fs::path& output = {}, WalkOptions options = {});

  /// How many files for_each() visits.
  [[nodiscard]] std::size_t size() const { return size_; }
  /// `unreadable` gets the error of each folder that cannot be listed.
  void for_each(const std::function<void(const fs::path&)>& visit,
                const std::function<void(const Diagnostic&)>& unreadable) const;

 private:
  /// Visits every file that is not excluded or generated.
  void each_file(const std::function<void(const fs::path&, bool named)>& visit,
                 const std::function<void(const Diagnostic&)>& unreadable,
                 const std::function<void(const fs::path&)>& excluded) const;
  /// Nothing when the file is not art. Notes the verdict on an engine's file.
  std::optional<ImageUser> survey(const fs::path& file, bool named);
  [[nodiscard]] bool is_excluded(const fs::path& path) const;
  [[nodiscard]] bool is_page(const fs::path& file) const;
  [[nodiscard]] bool stands_for_itself(const fs::path& file) const;

  std::vector<std::string> paths_;
  WalkOptions options_;
  std::set<fs::path> pages_;
  std::map<std::string, bool> engine_files_;  ///< Whether each is visited, so that it is parsed once.
  std::size_t size_ = 0;
};

/// Whether a folder is a cache or a build. A common name, such as "Library", counts only where an engine puts
/// it. Godot's caches need no rule, because their names start with a dot.
bool is_generated_folder(const fs::path& folder);
/// Whether an image is one that an engine renders from other files.
bool is_generated_image(const fs::path& file);

}  // namespace hitlens::app
