// A scene as the undo history holds it.
#pragma once

#include "editor/session/shared_list.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// A scene that never changes, and shares with an earlier one the sprites, expectations and frames of
/// hitboxes that are the same in both.
class StoredScene {
 public:
  StoredScene() = default;
  /// `earlier_hitboxes` are those of `earlier`. Most edits leave them alone, and then they are not gone
  /// through.
  StoredScene(const Scene& scene, const StoredScene& earlier, const HitboxesByAsset& earlier_hitboxes,
              const ByteTally& tally);

  [[nodiscard]] Scene scene() const;
  /// Apart from what it can share, which the tally counts.
  [[nodiscard]] std::size_t own_bytes() const;

  friend bool operator==(const StoredScene&, const StoredScene&) = default;

 private:
  /// One frame's shapes in one group. An asset and a group each have an entry too, since they may be empty.
  struct HitboxEntry {
    std::string asset;
    std::optional<std::string> group;
    std::optional<std::string> frame;
    Shapes shapes;
    std::map<std::string, std::string> colors;  ///< These three belong to an asset's entry.
    std::string unknown;
    std::optional<Diagnostic> error;

    friend bool operator==(const HitboxEntry&, const HitboxEntry&) = default;
  };
  struct Traits {
    static std::uint64_t key(const Sprite& sprite);
    static std::uint64_t key(const Expectation& expectation);
    static std::uint64_t key(const HitboxEntry& entry);
    static std::size_t bytes(const Sprite& sprite);
    static std::size_t bytes(const Expectation& expectation);
    static std::size_t bytes(const HitboxEntry& entry);
  };

  static std::vector<HitboxEntry> entries_of(const HitboxesByAsset& hitboxes);

  std::optional<int> alpha_threshold_;
  Rounding rounding_ = Rounding::floor;
  Shared<std::string> unknown_;
  Shared<TestRules> tests_;
  SharedList<Sprite, Traits> sprites_;
  SharedList<Expectation, Traits> expect_;
  SharedList<HitboxEntry, Traits> hitboxes_;
};

}  // namespace hitlens::app
