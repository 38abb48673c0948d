// Patterns of paths, like those of .gitignore.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// Says which files and folders some patterns stand for. Letter case does not matter, and a backslash is a
/// slash. Any thread may ask.
class PathPatterns {
 public:
  /// Covers nothing.
  PathPatterns() = default;
  /// A pattern starts at any of `folders`, and one that begins with "../" at the first of them. Throws Error
  /// for a pattern that names nothing.
  PathPatterns(const std::vector<std::string>& patterns, const std::vector<fs::path>& folders);

  /// Whether the patterns stand for this file or folder, or for a folder that holds it.
  [[nodiscard]] bool covers(const fs::path& path) const;

 private:
  using Names = std::vector<std::u32string>;
  struct Pattern {
    Names names;
    bool takes_back = false;  ///< It starts with "!".
    bool only_folders = false;
    bool may_be_absolute = false;
  };

  std::vector<Pattern> patterns_;
  std::vector<Names> starts_;
};

/// Whether one name, without slashes, fits one part of a pattern.
bool name_fits_pattern(std::string_view name, std::string_view pattern);

}  // namespace hitlens::app
