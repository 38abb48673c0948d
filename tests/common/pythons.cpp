#include "common/pythons.hpp"

#include <cstdlib>

namespace hitlens::app {
namespace {

std::string user_cache_folder() {
  if (const char* cache = std::getenv("XDG_CACHE_HOME"); cache != nullptr && *cache != '\0') return cache;
  const char* home = std::getenv("HOME");
  return std::string(home != nullptr ? home : "") + "/.cache";
}

// Read at the start, since tests point these variables at scratch folders.
const std::string cache_folder_at_start = user_cache_folder();

}  // namespace

std::string test_tools_folder() { return cache_folder_at_start + "/hitlens"; }

std::string python_with_new_pygame() { return test_tools_folder() + "/pygame-2.6/bin/python"; }

std::string newest_python_with_pygame() { return cache_folder_at_start + "/hitlens/newest-python/python"; }

std::string python_with_pygame_ce() {
  const char* python = std::getenv("HITLENS_PYGAME_CE");
  return python != nullptr ? python : "";
}

}  // namespace hitlens::app
