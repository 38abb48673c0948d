// A page as a real browser shows it.
#pragma once

#ifndef _WIN32
#include <unistd.h>

#include "common/process.hpp"

namespace hitlens::app {

/// The command that prints a page's HTML after its scripts have run.
inline std::vector<std::string> chromium_command(const fs::path& page, const Scratch& profile) {
  std::vector<std::string> chromium{"chromium",
                                    "--headless",
                                    "--disable-gpu",
                                    "--disable-quic",
                                    "--no-first-run",
                                    "--disable-background-networking",
                                    "--disable-component-update",
                                    "--disable-sync",
                                    "--user-data-dir=" + (profile / "profile").string(),
                                    "--virtual-time-budget=5000",  // Keeps the page open for its timers.
                                    "--dump-dom",
                                    "file://" + page.string()};
  if (geteuid() == 0) chromium.emplace_back("--no-sandbox");
  return chromium;
}

inline std::string page_in_chromium(const fs::path& page) {
  const Scratch profile;
  return run_program(chromium_command(page, profile)).out;
}

}  // namespace hitlens::app
#endif
