// paths.hpp for POSIX systems, where std::filesystem does it all.
#include "os/paths.hpp"

namespace hitlens::app::os {

std::string path_text(const fs::path& path) { return path.string(); }

bool is_absolute(const fs::path& path) { return path.is_absolute(); }

fs::path joined(const fs::path& folder, const fs::path& path) { return folder / path; }

fs::path normal_path(const fs::path& path) { return path.lexically_normal(); }

fs::path absolute_path(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

fs::path final_path(const fs::path& path) {
  std::error_code failed;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), failed);
  return failed ? absolute_path(path) : real;
}

fs::path as_on_disk(const fs::path& path, std::size_t /*names*/) { return path; }

bool on_one_volume(const fs::path& /*a*/, const fs::path& /*b*/) { return true; }

std::vector<fs::path> drives() { return {}; }

}  // namespace hitlens::app::os
