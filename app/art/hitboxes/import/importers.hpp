// What the readers of other tools' hitboxes share. Outside this folder, call import_hitboxes().
#pragma once

#include <array>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "art/hitboxes/hitboxes.hpp"

namespace hitlens::app {

/// Finds the frame that another tool's file means by a name, without a search through all the frames.
class FrameFinder {
 public:
  explicit FrameFinder(const Asset& asset);

  [[nodiscard]] const std::string& key(int frame) const { return keys_[frame]; }
  [[nodiscard]] std::optional<int> with_key(const std::string& wanted) const;
  /// Tries ever looser matches: the key itself; with or without an extension; in any letter case too; and
  /// in any folder too. Throws Error when the first of these to find a frame finds several.
  std::optional<int> called(const std::string& name, ParseContext& context);

 private:
  /// The frames by one spelling of their keys.
  struct Index {
    std::unordered_map<std::string, std::vector<int>> whole;
    std::unordered_map<std::string, std::vector<int>> without_extension;
  };
  /// Each is built when it is first needed.
  const Index& index(std::size_t looseness);

  std::vector<std::string> keys_;
  std::unordered_map<std::string, int> by_key_;
  std::array<Index, 3> indexes_;
};

/// The group for another tool's label. "pixels" is taken: as a collider it means the art itself.
inline std::string imported_group_name(const std::string& label, const char* otherwise) {
  return label.empty() ? otherwise : label == "pixels" ? "pixels_2" : label;
}

/// The slices and colliders of `source`, given to the frames of `asset` that have the same index.
Hitboxes import_own_shapes(const Asset& source, const Asset& asset);
Hitboxes import_matter(const Json& document, ParseContext& context, const Asset& asset);
Hitboxes import_tiled(ParseContext& context, const Asset& asset);

}  // namespace hitlens::app
