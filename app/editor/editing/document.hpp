// The sprites that a tab edits, and its history.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "editor/editing/stored_scene.hpp"
#include "editor/hitbox_library.hpp"

namespace hitlens::app {

/// Undo is a list of scenes. An edit changes the scene through edit(), any number of times, and
/// commit() turns all of that into one step. The scene's hitboxes are a working copy of the library's:
/// commit() hands their changes to the library, and a step keeps only those changes.
class Document {
 public:
  static constexpr std::size_t usual_budget = std::size_t{256} << 20;

  /// Once the history takes more than `budget` bytes its oldest steps go. The latest can always be undone.
  explicit Document(HitboxLibrary& library, std::size_t budget = usual_budget)
      : library_(library), budget_(budget) {
    reset({});
  }
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  /// Its unsaved hitbox edits go with it.
  ~Document() { library_.discard(this); }

  [[nodiscard]] const Scene& scene() const { return scene_; }
  /// The sprite must be in the scene.
  [[nodiscard]] const Sprite& sprite(SpriteId id) const { return scene_.sprites[place_of(id)]; }
  /// Changes whenever the scene may have.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// The reference must not be kept past any other call.
  Scene& edit();
  /// For anything but the id and the name. It spares the evaluation a look at every other sprite.
  Sprite& edit_sprite(SpriteId id);
  /// The sprites that may have changed since the last call, or nothing when anything may have.
  std::optional<SpriteIds> take_touched() { return std::exchange(touched_, SpriteIds()); }
  /// An edit that has the library read the hitbox files of art which is new to the scene.
  void load_new_hitboxes();
  /// Takes in what other tabs and other programs did to the hitboxes, unless an edit is under way.
  void follow_library();

  /// Adds no step when the scene ended up as it was.
  void commit(const std::string& label);
  /// A step for a change outside the scene. `cross` gets false to take it back, and true to make it again.
  void add_step(const std::string& label, std::function<void(bool)> cross);
  /// Drops what was not committed.
  void cancel();
  /// Runs what a key does. While the key is `held`, the steps that this makes are joined into one.
  void run_for_key(bool held, const std::function<void()>& action);

  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < steps_.size(); }
  /// Each says what it did, for the status bar.
  std::string undo();
  std::string redo();
  [[nodiscard]] std::size_t history_bytes() const;

  /// Starts a new history from a scene that counts as saved.
  void reset(Scene scene);
  void mark_saved();
  /// Whether a scene that was read from the file is the one that was saved.
  [[nodiscard]] bool is_as_saved(Scene read) const;

  /// Whether the last committed scene, apart from its hitboxes, differs from the saved one.
  [[nodiscard]] bool has_unsaved_scene() const { return unsaved_; }
  /// Or this document has unsaved hitbox edits.
  [[nodiscard]] bool unsaved() const { return unsaved_ || library_.has_edits(this); }
  /// The art whose hitbox files a save writes: those that this document edited, and those that it shows with
  /// another tab's edits, since its sprites may collide by them.
  [[nodiscard]] std::set<std::string> hitboxes_to_save() const;
  /// Whether there may be edits that are not committed.
  [[nodiscard]] bool editing() const { return editing_; }

 private:
  struct Step {
    std::string label;
    StoredScene scene;
    HitboxChanges hitboxes;
    std::function<void(bool)> cross;  ///< Null unless it came from add_step().
    std::size_t bytes = 0;            ///< Apart from what it shares with other steps.
    std::uint64_t serial = 0;         ///< Higher for a step that was made later.
  };

  [[nodiscard]] std::size_t place_of(SpriteId id) const;
  void anything_may_change();
  void restore();
  void copy_from_library();
  [[nodiscard]] HitboxChanges hitbox_changes() const;
  void push(Step step);
  std::string cross_step(const Step& step, bool forward);

  HitboxLibrary& library_;
  std::uint64_t library_revision_ = 0;  ///< The one that the working copy was taken from.
  Scene scene_;
  mutable std::unordered_map<SpriteId, std::size_t> places_;  ///< Made when needed; empty after any edit().
  std::uint64_t revision_ = 0;
  std::optional<SpriteIds> touched_;
  bool editing_ = false;

  std::size_t budget_;
  ByteTally shared_bytes_ = std::make_shared<std::size_t>();
  std::deque<Step> steps_;
  std::size_t position_ = 0;  ///< The step that `scene_` was, before any edits that are not committed.
  HitboxesByAsset committed_hitboxes_;  ///< The working copy before those edits.
  std::uint64_t last_serial_ = 0;
  std::uint64_t key_step_ = 0;  ///< The serial of the step that the key which is down has made, or 0.
  bool joining_ = false;        ///< The next step takes the place of that one.

  StoredScene saved_;
  bool unsaved_ = false;
};

}  // namespace hitlens::app
