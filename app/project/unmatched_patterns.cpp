#include "project/unmatched_patterns.hpp"

#include <algorithm>
#include <list>
#include <set>

#include "art/art_walk.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A pattern that has matched nothing so far.
struct OpenPattern {
  const WrittenPattern* written;
  std::string text;  ///< Without a "!", and with forward slashes.
  PathPatterns matcher;
};

/// The pattern with each part that fits no name replaced by the nearest name, or the nearest "*.ext".
std::string with_nearest_names(const std::string& pattern, const std::vector<fs::path>& starts,
                               const std::vector<fs::path>& seen) {
  std::set<std::string> names;
  std::set<std::string> types;
  const bool wants_art = has_name_of_art(pattern);  // Then a level's type is no help, however alike it looks.
  for (const fs::path& path : seen) {
    if (std::ranges::count(starts, path) > 0) continue;  // Patterns name what is inside it.
    names.insert(path.filename().string());
    if (path.has_extension() && (!wants_art || has_name_of_art(path))) types.insert("*" + extension_of(path));
  }
  std::string mended;
  for (const std::string_view part : split(pattern, '/')) {
    const bool fits =
        part.empty() || part == "." || part == ".." ||
        std::ranges::any_of(names, [&](const std::string& name) { return name_fits_pattern(name, part); });
    const std::set<std::string>& choices = part.starts_with("*.") ? types : names;
    mended += fits ? std::string(part)
                   : nearest_name(part, {choices.begin(), choices.end()}).value_or(std::string(part));
    mended += '/';
  }
  mended.pop_back();
  return mended;
}

std::string nearest_pattern_hint(const OpenPattern& open, const std::vector<fs::path>& starts,
                                 const std::vector<fs::path>& seen) {
  const std::string mended = with_nearest_names(open.text, starts, seen);
  // The names may all be right, and lie deeper than the pattern says.
  for (const std::string& tried : {mended, "**/" + mended}) {
    const PathPatterns matcher({tried}, starts);
    if (std::ranges::any_of(seen, [&](const fs::path& path) { return matcher.covers(path); }))
      return "; did you mean " + in_quotes(tried) + "?";
  }
  return mended != open.text ? "; did you mean " + in_quotes(mended) + "?" : "";
}

}  // namespace

std::vector<Diagnostic> unmatched_patterns(const std::vector<WrittenPattern>& patterns,
                                           const std::vector<fs::path>& starts,
                                           const std::vector<fs::path>& paths) {
  std::list<OpenPattern> open;
  for (const WrittenPattern& pattern : patterns) {
    std::string text = pattern.text.substr(pattern.text.starts_with('!') ? 1 : 0);
    std::ranges::replace(text, '\\', '/');
    // No walk comes by what is hidden or lies outside, so of those it cannot tell.
    const bool is_unseen =
        (text.starts_with('.') && !text.starts_with("./")) || text.find("/.") != std::string::npos;
    if (!is_unseen) open.push_back({&pattern, text, PathPatterns({text}, starts)});
  }
  std::vector<fs::path> seen;
  const auto see = [&](const fs::path& path) {
    stop_if_cancelled();
    open.remove_if([&](const OpenPattern& pattern) { return pattern.matcher.covers(path); });
    if (!open.empty()) seen.push_back(path);
  };
  const auto skips = [&](const fs::path& folder) {
    see(folder);
    if (!is_generated_folder(folder)) return open.empty();
    // What is inside is never audited, but a pattern for it is no mistake.
    open.remove_if([&](const OpenPattern& pattern) { return pattern.matcher.covers(folder / "any"); });
    return true;
  };
  for (const fs::path& path : paths) {
    see(path);
    // The run's own walk reports a folder that cannot be listed.
    if (!open.empty() && is_folder(path))
      walk_folder(
          path, see, [](const Diagnostic&) {}, skips);
  }
  std::vector<Diagnostic> warnings;
  warnings.reserve(open.size());
  for (const OpenPattern& pattern : open) {
    warnings.push_back({pattern.written->where, "the pattern " + in_quotes(pattern.written->text) +
                                                    " matches nothing" +
                                                    nearest_pattern_hint(pattern, starts, seen)});
  }
  return warnings;
}

}  // namespace hitlens::app
