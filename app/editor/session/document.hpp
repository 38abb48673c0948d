// The open scene and its history.
#pragma once

#include <deque>
#include <functional>
#include <string>

#include "editor/session/stored_scene.hpp"

namespace hitlens::app {

/// Undo is a list of scenes. An edit changes the scene through edit(), any number of times, and
/// commit() turns all of that into one step.
class Document {
 public:
  static constexpr std::size_t usual_budget = std::size_t{256} << 20;

  /// Once the history takes more than `budget` bytes its oldest steps go. The latest can always be undone.
  explicit Document(std::size_t budget = usual_budget) : budget_(budget) { reset({}); }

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
  /// An edit that reads the hitbox files of assets which are new to the scene. What they hold counts as
  /// saved.
  void load_new_hitboxes();
  /// Adds no step when the scene ended up as it was.
  void commit(const std::string& label);
  /// Drops what was not committed.
  void cancel();
  /// Runs what a key does. While the key is `held`, the steps that this makes are joined into one.
  void run_for_key(bool held, const std::function<void()>& action);

  [[nodiscard]] bool can_undo() const { return position_ > 0; }
  [[nodiscard]] bool can_redo() const { return position_ + 1 < steps_.size(); }
  /// Each gives the label of the step that it crossed.
  std::string undo();
  std::string redo();
  [[nodiscard]] std::size_t history_bytes() const;

  /// Starts a new history from a scene that counts as saved.
  void reset(Scene scene);
  void mark_saved();
  /// The hitbox files were written, and the scene's own file was not.
  void mark_hitboxes_saved();
  /// hitlens has just read or written an asset's hitbox file, and this is what it holds.
  void note_hitbox_file(const std::string& asset, const Shared<Hitboxes>& held) {
    saved_rules_.hitboxes[asset] = held;
  }
  /// Whether a scene that was read from the file is the one that was saved.
  [[nodiscard]] bool is_as_saved(Scene read) const;
  [[nodiscard]] const Rules& saved_rules() const { return saved_rules_; }
  /// Whether the last committed scene differs from the saved one.
  [[nodiscard]] bool unsaved() const { return unsaved_; }
  /// Whether there may be edits that are not committed.
  [[nodiscard]] bool editing() const { return editing_; }

 private:
  struct Step {
    std::string label;
    StoredScene scene;
    std::uint64_t serial = 0;  ///< Higher for a step that was made later.
  };

  [[nodiscard]] std::size_t place_of(SpriteId id) const;
  void anything_may_change();
  void restore();

  Scene scene_;
  mutable std::unordered_map<SpriteId, std::size_t> places_;  ///< Made when needed; empty after any edit().
  std::uint64_t revision_ = 0;
  std::optional<SpriteIds> touched_;
  bool editing_ = false;

  std::size_t budget_;
  ByteTally shared_bytes_ = std::make_shared<std::size_t>();
  std::deque<Step> steps_;
  std::size_t position_ = 0;  ///< The step that `scene_` was, before any edits that are not committed.
  HitboxesByAsset committed_hitboxes_;  ///< Of that step.
  std::uint64_t last_serial_ = 0;
  std::uint64_t key_step_ = 0;  ///< The serial of the step that the key which is down has made, or 0.
  bool joining_ = false;        ///< The next step takes the place of that one.

  StoredScene saved_;
  Rules saved_rules_;
  HitboxesByAsset found_later_;  ///< The files that were first read after the history began, as they were.
  bool unsaved_ = false;
};

}  // namespace hitlens::app
