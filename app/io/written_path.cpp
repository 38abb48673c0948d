#include "io/written_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "io/parse_context.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

/// The names in `folder` that differ from `name` only in letter case, sorted.
std::vector<std::string> names_like(const std::string& name, const fs::path& folder,
                                    FolderListings& listings) {
  const auto [listing, is_new] = listings.try_emplace(folder);
  if (is_new) {
    // A folder that cannot be listed has no match, and reading the path as written says why.
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      const std::string on_disk = entry.path().filename().string();
      listing->second.emplace(case_folded(on_disk), on_disk);
    }
  }
  std::vector<std::string> names;
  for (auto [match, end] = listing->second.equal_range(case_folded(name)); match != end; ++match)
    names.push_back(match->second);
  std::ranges::sort(names);
  return names;
}

/// The file that matches `path` in any letter case, or `path` when there is none.
fs::path ignoring_case(const fs::path& path, ParseContext& context) {
  // What cannot be looked at counts as absent, and reading it says why.
  std::error_code ignored;
  if (fs::exists(path, ignored) || !path.has_relative_path()) return path;
  const fs::path folder = ignoring_case(path.parent_path(), context);
  const std::string name = path.filename().string();
  if (fs::exists(folder / name, ignored)) return os::joined(folder, name);
  const std::vector<std::string> matches = names_like(name, folder, context.listings);
  if (matches.size() > 1) {
    throw Error(context.file, fmt::format("{} could mean {} or {}; write the letter case as it is on disk",
                                          in_quotes(name), in_quotes(matches[0]), in_quotes(matches[1])));
  }
  return matches.empty() ? path : os::joined(folder, matches[0]);
}

/// With forward slashes. In JSON a single backslash before one of five letters reads as a control character,
/// as in "art\tiles.png", and those are turned back.
std::string with_forward_slashes(const std::string& written) {
  constexpr std::string_view controls = "\b\f\n\r\t";
  constexpr std::string_view letters = "bfnrt";
  std::string forward;
  for (const char c : written) {
    const std::size_t escape = controls.find(c);
    forward += c == '\\' || escape != std::string_view::npos ? '/' : c;
    if (escape != std::string_view::npos) forward += letters[escape];
  }
  return forward;
}

}  // namespace

fs::path resolve_path(const std::string& written, const fs::path& folder, ParseContext& context) {
  // Linux cannot open a longer path, and the limit bounds how deep ignoring_case() recurses.
  if (written.size() > 4096 || written.find('\0') != std::string::npos)
    throw Error(context.file, in_quotes(written) + " is not a file name");
  const std::string forward = with_forward_slashes(written);
  // As written comes first, because a backslash may be part of a name here.
  fs::path path = os::normal_path(os::joined(folder, written));
  if (std::error_code ignored; !fs::exists(path, ignored))  // The caller's read says what else is wrong.
    path = ignoring_case(os::normal_path(os::joined(folder, forward)), context);
  // So that names which come from the file's are the same on every system.
  return os::as_on_disk(path, std::ranges::count(forward, '/') + 1);
}

}  // namespace hitlens::app
