#include "io/written_path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "io/parse_context.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

/// The names in `folder` that are `name` but for letter case, sorted.
std::vector<std::string> names_like(const std::string& name, const fs::path& folder,
                                    FolderListings& listings) {
  const auto [listing, is_new] = listings.try_emplace(folder);
  if (is_new) {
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

/// The file that matches `path` but for letter case, or `path` when there is none.
fs::path ignoring_case(const fs::path& path, ParseContext& context) {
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

}  // namespace

fs::path resolve_path(const std::string& written, const fs::path& folder, ParseContext& context) {
  // Linux opens no longer path, and the limit bounds how deep ignoring_case() recurses.
  if (written.size() > 4096 || written.find('\0') != std::string::npos)
    throw Error(context.file, in_quotes(written) + " is not a file name");
  std::error_code ignored;
  fs::path path = os::normal_path(os::joined(folder, written));
  // As written comes first, because a backslash may be part of a name here.
  if (fs::exists(path, ignored)) return path;
  if (written.find('\\') != std::string::npos) {
    std::string forward = written;
    std::ranges::replace(forward, '\\', '/');
    path = os::normal_path(os::joined(folder, forward));
  }
  return ignoring_case(path, context);
}

}  // namespace hitlens::app
