// The Pythons that have a real pygame.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>

namespace hitlens::app {

/// Where scripts/common.sh puts what Debian's packages lack.
std::string test_tools_folder();

/// Debian's, with pygame 2.1.2.
inline constexpr const char* python_with_old_pygame = "/usr/bin/python3";
/// The one with pygame 2.6 that scripts/common.sh installs where there is micromamba.
std::string python_with_new_pygame();
/// Python 3.14 or later with pygame, which scripts/common.sh unpacks from Debian's next release.
std::string newest_python_with_pygame();
/// What HITLENS_PYGAME_CE names, or nothing.
std::string python_with_pygame_ce();

#define SKIP_WITHOUT_NEW_PYGAME()                         \
  if (!std::filesystem::exists(python_with_new_pygame())) \
  GTEST_SKIP() << python_with_new_pygame() << " is absent; scripts/test installs it with micromamba"

}  // namespace hitlens::app
