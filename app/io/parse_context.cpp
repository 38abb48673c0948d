#include "io/parse_context.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A fault in each of an atlas's frames would otherwise bury everything else.
constexpr std::size_t most_warnings = 50;

}  // namespace

void ParseContext::warn(Diagnostic warning) {
  if (warnings.size() < most_warnings) warnings.push_back(std::move(warning));
  if (warnings.size() == most_warnings) warnings.push_back({{file}, "further warnings are left out"});
}

void ParseContext::warn(const std::string& place, const std::string& text) { warn({{file, place}, text}); }

void ParseContext::lose(Diagnostic warning) {
  is_whole = false;
  warn(std::move(warning));
}

void ParseContext::lose(const std::string& place, const std::string& text) { lose({{file, place}, text}); }

void ParseContext::warn_if_misspelt(const std::string& place, const std::string& key,
                                    const std::vector<std::string>& known) {
  if (warnings.size() > most_warnings) return;
  if (std::ranges::any_of(known, [&](const std::string& name) { return same_ignoring_case(name, key); }))
    return;
  // About a third of the letters may be wrong. A key further off is taken to be the user's own.
  const std::size_t most_edits = std::max<std::size_t>(key.size() / 3, 1) + (key.size() > 4 ? 1 : 0);
  if (const auto meant = nearest_name(key, known, most_edits))
    warn(place, "unknown key " + in_quotes(key) + " has no effect; did you mean " + in_quotes(*meant) + "?");
}

}  // namespace hitlens::app
