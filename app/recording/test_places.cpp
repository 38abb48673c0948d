#include "recording/test_places.hpp"

#include <algorithm>

#include "io/shared_paths.hpp"
#include "os/paths.hpp"

namespace hitlens::app {

TestPlaces::TestPlaces(const fs::path& folder) : folder_(os::path_text(folder) + "/") {}

std::string TestPlaces::shortened(std::string by) const {
  constexpr std::string_view scheme = "file://";
  if (by.starts_with(scheme)) by.erase(0, scheme.size());
  if (!starts_as_absolute_path(by)) return by;
  const std::size_t name = by.find_last_of("/\\") + 1;
  if (by.find('.', name) == std::string::npos) return by;  // No file, but a node such as /root/Player.
  std::ranges::replace(by, '\\', '/');
  return by.substr(by.starts_with(folder_) ? folder_.size() : name);
}

}  // namespace hitlens::app
