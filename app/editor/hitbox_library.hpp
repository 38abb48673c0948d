// The hitboxes of all the art that is open.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "scene/scene_hitboxes.hpp"

namespace hitlens::app {

/// The smallest part of a hitbox file that can change by itself.
struct HitboxKey {
  /// `group` is a group's being there at all, since one may be empty. It sorts after the frames.
  enum class Kind : std::uint8_t { frame, group, color, unknown_keys };
  Kind kind = Kind::frame;
  std::string group;
  std::string frame;
  friend auto operator<=>(const HitboxKey&, const HitboxKey&) = default;
};

/// What a file has for a key.
struct HitboxValue {
  bool is_there = false;
  Shapes shapes;
  std::string text;
  friend bool operator==(const HitboxValue&, const HitboxValue&) = default;
};

/// What one undo step does to hitbox files.
class HitboxChanges {
 public:
  struct Change {
    HitboxValue before;
    HitboxValue after;
  };
  using ByAsset = std::map<std::string, std::map<HitboxKey, Change>>;

  /// Adds the difference between two versions of an asset's file.
  void add(const std::string& asset, const Hitboxes& before, const Hitboxes& after);
  /// Adds changes that were made after these. What they take back is dropped.
  void add(const HitboxChanges& later);
  [[nodiscard]] const ByAsset& all() const { return changes_; }
  [[nodiscard]] bool empty() const { return changes_.empty(); }
  [[nodiscard]] std::size_t bytes() const;

 private:
  ByAsset changes_;
};

/// What Paste Shapes adds.
struct CopiedShapes {
  Shapes shapes;
  Vec2 pivot;  ///< Of the frame that they came from.
};

/// The one owner of the hitbox files, which every workspace reads. A file is what is on disk, with the
/// unsaved edits on top. Each edit is to one key and has an author. So tabs that edit one file never
/// overwrite each other, each can undo or discard just its own edits, and a change on disk loses none. For
/// the window's thread.
class HitboxLibrary {
 public:
  using Author = const void*;

  /// With all edits. A file with nothing in it is left out.
  [[nodiscard]] const HitboxesByAsset& files() const { return current_; }
  /// Changes whenever files() may have.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  [[nodiscard]] bool knows(const std::string& asset) const { return files_.contains(asset); }
  /// Reads the file if it is new to the library.
  Shared<Hitboxes> of(const std::string& asset);
  /// Learns of the files of a scene's sprites. Those in `read.rules` have just been read from disk.
  void take_in(const Scene& read);

  void apply(Author author, const HitboxChanges& changes);
  /// Undoes or redoes. What someone else has changed since stays, and it then gives false.
  bool undo(Author author, const HitboxChanges& changes) { return cross(author, changes, false); }
  bool redo(Author author, const HitboxChanges& changes) { return cross(author, changes, true); }
  void discard(Author author);

  [[nodiscard]] bool has_edits(Author author) const { return !edited_by(author).empty(); }
  [[nodiscard]] std::set<std::string> edited_by(Author author) const;
  /// Those of files() that have anyone's edits.
  [[nodiscard]] HitboxesByAsset unsaved_files() const;
  /// What is on disk, and that with one author's edits alone. Both are for a file that the library knows.
  [[nodiscard]] Shared<Hitboxes> saved(const std::string& asset) const { return files_.at(asset).saved; }
  [[nodiscard]] Shared<Hitboxes> with_edits_of(Author author, const std::string& asset) const;
  /// The edits were begun on an older version than the one on disk, so the next save keeps a copy of that.
  void mark_changed_by_another(const std::string& asset) { files_.at(asset).changed_by_another = true; }

  /// Writes these files whole, whoever edited them. When one fails the rest are still written, and it gives
  /// the first failure.
  std::optional<Diagnostic> save(const std::set<std::string>& assets, HitboxSaveLog& log);
  /// Call a few times a second. Reads again the next few files if they changed. Gives whether any had.
  bool watch();
  /// After hitlens itself has written a group into these files. The edits to that group are given up.
  void take_written_group(const std::vector<std::string>& assets, const std::string& group);

 private:
  struct Edit {
    Author author;
    HitboxValue value;
  };
  struct File {
    Shared<Hitboxes> saved;
    FileStamp stamp;
    std::map<HitboxKey, std::vector<Edit>> edits;  ///< The last of each counts.
    bool changed_by_another = false;               ///< Since the first of the edits.

    [[nodiscard]] HitboxValue value(const HitboxKey& key) const;
    void set(Author author, const HitboxKey& key, const HitboxValue& value);
  };

  File& file_of(const std::string& asset);
  bool read_if_changed(const std::string& asset, bool is_own_change = false);
  bool cross(Author author, const HitboxChanges& changes, bool forward);
  void save_file(const std::string& asset, HitboxSaveLog& log);
  /// Call after any change to a file.
  void update(const std::string& asset);

  std::map<std::string, File> files_;  ///< By the path of their art, also when there is no such file yet.
  HitboxesByAsset current_;
  std::set<std::string> edited_;
  std::string last_watched_;
  std::uint64_t revision_ = 0;
};

}  // namespace hitlens::app
