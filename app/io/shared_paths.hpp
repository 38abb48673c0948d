// Keeps this machine's folders out of reports, which get attached to bugs and published by CI.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// "/home/...", "C:/..." or "\\\\server\\...", whichever system this is.
bool starts_as_absolute_path(std::string_view text);

/// Makes the absolute paths in a name or a message relative. They start from the current folder. For an input
/// that lies elsewhere they start from the folder that holds it.
class SharedPaths {
 public:
  /// Leaves every text as it is.
  SharedPaths() = default;
  explicit SharedPaths(const std::vector<std::string>& inputs);

  [[nodiscard]] std::string operator()(const std::string& text) const;
  [[nodiscard]] std::vector<std::string> each(std::vector<std::string> texts) const;

 private:
  void add_base(const fs::path& folder);

  bool shortens_ = false;
  /// Folders with a slash at the end, each with what stands for it. The first that fits counts.
  std::vector<std::pair<std::string, std::string>> prefixes_;
};

}  // namespace hitlens::app
