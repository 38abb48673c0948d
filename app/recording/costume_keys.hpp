// The keys of a sprite or an art line, in a form that is quick to compare, merge and look up.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

namespace hitlens::app {

/// In the order of `sprite_key_names`. The commonest come first.
enum class SpriteKey : std::uint8_t { id, x, y, art, layer, rotation, scale, asset, png };
inline constexpr auto sprite_key_names = std::to_array<std::string_view>(
    {"id",    "x",           "y",           "art",      "layer",           "rotation",  "scale",
     "asset", "png",         "frame",       "flip_x",   "flip_y",          "name",      "hidden",
     "pivot", "shapes",      "animation",   "collider", "alpha_threshold", "color_key", "mask_asset",
     "grid",  "show_layers", "hide_layers", "sequence", "level",           "solid"});

/// Values as JSON text, by their position in `sprite_key_names`. It keeps its memory when it is cleared.
class CostumeKeys {
 public:
  void clear() { given_ = 0; }
  [[nodiscard]] bool empty() const { return given_ == 0; }
  [[nodiscard]] bool has(std::size_t key) const { return (given_ >> key & 1U) != 0; }
  /// An empty text to write that key's value into. Left empty, it stands for the default.
  std::string& give(std::size_t key);
  [[nodiscard]] const std::string& value(std::size_t key) const { return values_[key]; }

  /// Takes from packed keys those that were not given.
  void fill_from(std::string_view packed);
  /// Writes a text that is equal for equal keys.
  void pack(std::string& packed) const;

 private:
  std::array<std::string, sprite_key_names.size()> values_;
  std::uint32_t given_ = 0;
};

}  // namespace hitlens::app
