// The names of a sheet's entries: "{title} ({layer}) #{tag} {frame}.{extension}", or a format of the user's.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "art/formats/atlas/aseprite_sheet.hpp"

namespace hitlens::app {

/// One entry's name, taken apart.
struct EntryName {
  std::string stem;  ///< All but the number and the extension.
  std::string title;
  std::string layer;
  std::string tag;  ///< As the list of tags spells it, if it is there.
  /// It counts from the first frame that was exported for this file or tag, and skips ignored frames.
  std::optional<int> number;
  bool standard = false;  ///< It has the form that Aseprite gives by default.
};

/// With `loose_tags`, a tag's name counts anywhere in a name of the user's format, and not only after " #".
std::vector<EntryName> entry_names(const AsepriteSheet& sheet, const std::vector<Region>& regions,
                                   bool loose_tags);

}  // namespace hitlens::app
