// A scene as the undo history holds it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "editor/editing/shared_list.hpp"
#include "scene/scene.hpp"

namespace hitlens::app {

/// A scene that never changes, and shares with an earlier one the sprites and expectations that are the same
/// in both. It has no hitboxes, since those are the library's.
class StoredScene {
 public:
  StoredScene() = default;
  StoredScene(const Scene& scene, const StoredScene& earlier, const ByteTally& tally);

  [[nodiscard]] Scene scene() const;
  /// Apart from what it can share, which the tally counts.
  [[nodiscard]] std::size_t own_bytes() const;

  friend bool operator==(const StoredScene&, const StoredScene&) = default;

 private:
  struct Traits {
    static std::uint64_t key(const Sprite& sprite);
    static std::uint64_t key(const Expectation& expectation);
    static std::size_t bytes(const Sprite& sprite);
    static std::size_t bytes(const Expectation& expectation);
  };

  std::optional<int> alpha_threshold_;
  Rounding rounding_ = Rounding::floor;
  Shared<std::string> unknown_;
  Shared<TestRules> tests_;
  SharedList<Sprite, Traits> sprites_;
  SharedList<Expectation, Traits> expect_;
};

}  // namespace hitlens::app
