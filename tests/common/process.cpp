#include "common/process.hpp"

#include <thread>

#include "os/os.hpp"

namespace hitlens::app {

std::string program_path() {
  const fs::path own = os::program_file();
  return os::path_text(own.parent_path() / fs::path("hitlens").replace_extension(own.extension()));
}

CliResult run_hitlens_in(const fs::path& folder, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), program_path());
  const fs::path before = fs::current_path();
  fs::current_path(folder);
  CliResult result = run_program(arguments);
  fs::current_path(before);
  return result;
}

bool eventually(const std::function<bool()>& done) {
  for (int i = 0; i < 1500; ++i) {
    if (done()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  return false;
}

}  // namespace hitlens::app
