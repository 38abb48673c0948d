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
  /// The text of shortened().
  [[nodiscard]] std::string operator()(const Diagnostic& diagnostic) const {
    return shortened(diagnostic).text();
  }
  [[nodiscard]] Diagnostic shortened(Diagnostic diagnostic) const;

 private:
  void add_base(const fs::path& folder);
  /// The entry of `prefixes_` that an absolute path starts with, or null.
  [[nodiscard]] const std::pair<std::string, std::string>* known_start(std::string_view path) const;

  bool shortens_ = false;
  /// Folders with a slash at the end, each with what stands for it. The first that fits counts.
  std::vector<std::pair<std::string, std::string>> prefixes_;
};

}  // namespace hitlens::app
