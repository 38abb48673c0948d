#include "io/installation.hpp"

#include "os/os.hpp"
#include "os/paths.hpp"

namespace hitlens::app {

const char* program_version() { return HITLENS_VERSION; }

fs::path data_folder() {
  // A link that cannot be looked at is as good as none.
  std::error_code ignored;
  const fs::path bin = os::program_file().parent_path();
  // The build makes this link to the source folder; an installed program has none.
  const fs::path in_build_folder = bin / "hitlens-data";
  return os::final_path(fs::exists(in_build_folder, ignored) ? in_build_folder : bin / HITLENS_DATA_FROM_BIN);
}

bool is_demo_file(const fs::path& file) {
  return os::path_text(os::final_path(file))
      .starts_with(os::path_text(os::final_path(data_folder() / "assets")) + "/");
}

}  // namespace hitlens::app
