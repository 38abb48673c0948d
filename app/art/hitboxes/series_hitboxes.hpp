// The hitboxes of numbered images, which may lie in the hitbox file of any image of the series. A frame has
// the same key whether its image is read alone or in the sequence, so both readings can have the same shapes.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// Equal for the images of one series, in any letter case. Empty for a name with no number.
std::string series_key(const std::string& path);

/// The other images of its series that an image's hitbox file has shapes for: their paths, by their frames'
/// keys. Only a file that was saved on a sequence has any.
std::map<std::string, std::string> other_images_in(const std::string& path, const Hitboxes& file);

/// The hitbox files that one reading of art takes its shapes from.
class HitboxSources {
 public:
  /// `others` are, for a sequence, the files of all its images, and for a single image those that have shapes
  /// for it.
  HitboxSources(const AssetRef& ref, Shared<Hitboxes> own, HitboxesByAsset others);

  /// The own file, with what only the others have. Where several have one frame's group, the own file comes
  /// first, and then the file of that frame's image. In a sequence, the cells of an image that was cut by a
  /// grid are no frames; they get keys such as "walk_2.png/0".
  [[nodiscard]] Shared<Hitboxes> gathered() const;
  /// The files that must change for gathered() to give `wanted`. Shapes change in each file that has them.
  /// New ones go to the file of their frame's image if there is one, and else to the own file.
  [[nodiscard]] HitboxesByAsset changed_to(const Hitboxes& wanted) const;
  /// A warning for each file that has other shapes for a frame than gathered() takes.
  [[nodiscard]] std::vector<Diagnostic> disagreements() const;

  /// By the path of their art. The own file is among them even when it does not exist.
  [[nodiscard]] const HitboxesByAsset& files() const { return files_; }

 private:
  /// One frame's shapes in one file.
  struct Entry {
    std::string path;
    std::string key;
  };
  /// By the key in gathered(), with the entry that counts first.
  using EntriesByKey = std::map<std::string, std::vector<Entry>>;

  void list_entries_of(const std::string& path, bool sequence);
  [[nodiscard]] const Shapes& shapes_of(const std::string& group, const Entry& entry) const;
  [[nodiscard]] std::map<std::string, Entry> homes_of_keys() const;

  std::string path_;
  HitboxesByAsset files_;
  std::map<std::string, EntriesByKey> entries_;  ///< By group. Not made while there is only the own file.
};

/// Finds the sources of any reading among files that have been read. They must outlive it.
class SeriesIndex {
 public:
  explicit SeriesIndex(const HitboxesByAsset& files);

  [[nodiscard]] HitboxSources sources_of(const AssetRef& ref) const;
  /// A quick test: when it is false, the reading has only its own file.
  [[nodiscard]] bool may_have_others(const AssetRef& ref) const {
    return !ref.grid && (ref.sequence || holders_.contains(ref.path));
  }

 private:
  const HitboxesByAsset& files_;
  /// Both give paths in `files_`: by series_key(), and by the other image that a file has shapes for.
  std::map<std::string, std::vector<std::string>> series_;
  std::map<std::string, std::vector<std::string>> holders_;
};

}  // namespace hitlens::app
