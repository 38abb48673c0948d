#include "io/path_patterns.hpp"

#include <algorithm>
#include <span>

#include "base/text.hpp"
#include "io/files.hpp"
#include "os/paths.hpp"

namespace hitlens::app {
namespace {

using GlobNames = std::span<const std::u32string>;

/// The names between a path's slashes, as characters without case.
std::vector<std::u32string> glob_names(std::string_view path) {
  std::vector<std::u32string> names;
  for (const std::string_view part : split(path, '/')) {
    if (part.empty() || part == ".") continue;
    const std::string folded = case_folded(part);
    std::u32string& name = names.emplace_back();
    for (std::size_t at = 0; at < folded.size();) name += next_character(folded, at).value_or(U'\uFFFD');
  }
  return names;
}

/// Matches a sequence against a pattern in which `star` stands for any run of items. `step(at, item)` gives
/// how much of the pattern at `at` the item uses up, or 0. Only the last star is ever tried again, so no
/// pattern takes exponential time.
template <class Sequence, class Star, class Step>
bool fits_with_stars(Sequence pattern, Sequence items, const Star& star, const Step& step) {
  std::size_t at = 0;
  std::size_t after_star = 0;  // 0 before the first star.
  std::size_t star_end = 0;
  for (std::size_t next = 0; next < items.size();) {
    if (at < pattern.size() && pattern[at] == star) {
      after_star = ++at;
      star_end = next;
    } else if (const std::size_t used = at < pattern.size() ? step(at, items[next]) : 0; used > 0) {
      at += used;
      ++next;
    } else if (after_star > 0) {
      at = after_star;
      next = ++star_end;
    } else {
      return false;
    }
  }
  while (at < pattern.size() && pattern[at] == star) ++at;
  return at == pattern.size();
}

/// The length of the letter, "?" or "[a-z]" that starts `pattern` if it stands for `letter`, or else 0.
std::size_t glob_step(std::u32string_view pattern, char32_t letter) {
  const bool inverted = pattern.starts_with(U"[!") || pattern.starts_with(U"[^");
  const std::size_t first = inverted ? 2 : 1;
  const std::size_t end = pattern[0] == U'[' ? pattern.find(U']', first + 1) : std::u32string_view::npos;
  if (end == std::u32string_view::npos) return pattern[0] == U'?' || pattern[0] == letter ? 1 : 0;
  bool listed = false;
  for (std::size_t i = first; i < end; ++i) {
    const char32_t lowest = pattern[i];
    if (i + 2 < end && pattern[i + 1] == U'-') i += 2;
    listed = listed || (lowest <= letter && letter <= pattern[i]);
  }
  return listed != inverted ? end + 1 : 0;
}

bool glob_fits_name(std::u32string_view pattern, std::u32string_view name) {
  return pattern == name || fits_with_stars(pattern, name, U'*', [&](std::size_t at, char32_t letter) {
           return glob_step(pattern.substr(at), letter);
         });
}

bool glob_fits_path(GlobNames pattern, GlobNames path) {
  return fits_with_stars(pattern, path, std::u32string_view(U"**"),
                         [&](std::size_t at, const std::u32string& name) {
                           return glob_fits_name(pattern[at], name) ? std::size_t{1} : 0;
                         });
}

}  // namespace

bool name_fits_pattern(std::string_view name, std::string_view pattern) {
  return glob_fits_path(glob_names(pattern), glob_names(name));
}

PathPatterns::PathPatterns(const std::vector<std::string>& patterns, const std::vector<fs::path>& folders) {
  if (patterns.empty()) return;
  for (const std::string& written : patterns) {
    Pattern& pattern = patterns_.emplace_back();
    pattern.takes_back = written.starts_with('!');
    std::string text = written.substr(pattern.takes_back ? 1 : 0);
    std::ranges::replace(text, '\\', '/');
    pattern.only_folders = text.ends_with('/');
    if (text.starts_with("../")) text = full_path(folders[0] / text).generic_string();
    pattern.may_be_absolute = text.starts_with('/') || os::is_absolute(text);
    pattern.names = glob_names(text);
    if (pattern.names.empty())
      throw Error(in_quotes(written) + " is not a pattern of paths; try \"*.psd\" or \"ui/**\"");
    if (pattern.names.back() == U"**") pattern.names.emplace_back(U"*");  // What is inside, not the folder.
    if (text.find('/') >= text.size() - 1) pattern.names.insert(pattern.names.begin(), U"**");
  }
  for (const fs::path& folder : folders) starts_.push_back(glob_names(full_path(folder).generic_string()));
  std::ranges::sort(starts_);
  starts_.erase(std::unique(starts_.begin(), starts_.end()), starts_.end());
}

bool PathPatterns::covers(const fs::path& path) const {
  if (patterns_.empty()) return false;
  const Names names = glob_names(full_path(path).generic_string());
  std::vector<std::size_t> depths;  // Of the starts that the path lies under.
  for (std::size_t depth = 0; depth < names.size(); ++depth) {
    const GlobNames head = GlobNames(names).first(depth + 1);
    if (std::ranges::binary_search(starts_, Names(head.begin(), head.end() - 1))) depths.push_back(depth);
    bool is_covered = false;
    for (const Pattern& pattern : patterns_) {
      const auto fits_from = [&](std::size_t start) {
        return glob_fits_path(pattern.names, head.subspan(start));
      };
      if (!std::ranges::any_of(depths, fits_from) && !(pattern.may_be_absolute && fits_from(0))) continue;
      if (!pattern.only_folders || head.size() < names.size() || is_folder(path))
        is_covered = !pattern.takes_back;
    }
    if (is_covered) return true;
  }
  return false;
}

}  // namespace hitlens::app
