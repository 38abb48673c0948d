// The art lines of one recording.
#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <utility>

#include "art/asset.hpp"

namespace hitlens::app {

/// What one `art` line says.
struct ArtLine {
  std::string path;
  std::shared_ptr<const EmbeddedImage> embedded;
  std::string defaults;  ///< Packed CostumeKeys.
};

/// All readers of a recording share one, from any threads, so that a bookmark need not list the art. Lines
/// are known by their offset in the file.
class ArtCatalog {
 public:
  /// A line that is already there stays as it is.
  // NOLINTNEXTLINE(performance-unnecessary-value-param): it is moved, which clang-tidy 14 fails to see.
  void add(const std::string& name, std::size_t offset, ArtLine art) {
    const std::scoped_lock lock(mutex_);
    lines_.try_emplace({name, offset}, std::move(art));
  }

  /// The last line of that name from `first` up to `end`, or null. It lasts as long as the catalog.
  [[nodiscard]] const ArtLine* find(const std::string& name, std::size_t first, std::size_t end) const {
    const std::scoped_lock lock(mutex_);
    auto line = lines_.lower_bound({name, end});
    if (line == lines_.begin()) return nullptr;
    --line;
    return line->first.first == name && line->first.second >= first ? &line->second : nullptr;
  }

  /// The files that the lines name.
  [[nodiscard]] std::set<std::string> paths() const {
    const std::scoped_lock lock(mutex_);
    std::set<std::string> found;
    for (const auto& [key, line] : lines_) {
      if (!line.embedded && !line.path.empty()) found.insert(line.path);
    }
    return found;
  }

 private:
  mutable std::mutex mutex_;
  std::map<std::pair<std::string, std::size_t>, ArtLine> lines_;
};

}  // namespace hitlens::app
