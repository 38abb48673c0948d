// What every reader of a text file carries along. It brings in the two headers that readers need with it.
#pragma once

#include <string>
#include <vector>

#include "base/error.hpp"
#include "io/text_file.hpp"
#include "io/written_path.hpp"

namespace hitlens::app {

/// The file that a reader works on, and what the reader noticed on the way. It lasts for one reading.
struct ParseContext {
  fs::path file;
  std::vector<Diagnostic> warnings;
  bool has_comments = false;  ///< Writing the file again would lose them.
  FolderListings listings;    ///< Kept by resolve_path().
  bool is_whole = true;       ///< Until lose() is called.

  void warn(Diagnostic warning);
  void warn(const std::string& place, const std::string& text);
  /// Warns of a part of the file that could not be read. No command passes a file that lacks one.
  void lose(Diagnostic warning);
  void lose(const std::string& place, const std::string& text);
  /// Warns when `key` is not one of the `known` keys, but is close to one.
  void warn_if_misspelt(const std::string& place, const std::string& key,
                        const std::vector<std::string>& known);
};

}  // namespace hitlens::app
