// The keys that say how a sprite looks, which scenes and recordings share.
#pragma once

#include <string>
#include <unordered_map>
#include <utility>

#include "collision/appearance.hpp"
#include "io/json_value.hpp"

namespace hitlens::app {

ColorKey read_color_key(const JsonValue& field);
/// From "#rrggbbaa", or "#rrggbb" for an opaque one.
Color read_tint(const JsonValue& field);
std::string tint_text(Color tint);

/// Reads the sprites of one file, and resolves each different path in it only once. Throws Error.
class AppearanceReader {
 public:
  /// Paths start from `folder`.
  explicit AppearanceReader(fs::path folder) : folder_(std::move(folder)) {}

  const std::string& path_of(const JsonValue& field);
  /// All but the asset's path. A recording passes on only the keys
  /// that `recording/property_reader.hpp` lists.
  Appearance read(JsonObject& fields, std::string& unknown_in_grid);

 private:
  fs::path folder_;
  std::unordered_map<std::string, std::string> paths_;
};

}  // namespace hitlens::app
