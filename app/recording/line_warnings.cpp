#include "recording/line_warnings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "io/parse_context.hpp"

namespace hitlens::app {
namespace {

/// Whether an unknown key stands where the object lacks one that the audit needs. Games have keys of their
/// own, such as "vx" and "mode", so a short key counts only when it holds a list, as "hit" for "hits" does.
bool is_slip(simdjson::dom::object object, const std::string& key, const std::vector<std::string>& known) {
  simdjson::dom::array list;
  const bool holds_list = object[key].get(list) == simdjson::SUCCESS && list.size() > 0;
  const auto meant = nearest_name(key, known, holds_list && key.size() > 4 ? 2 : 1);
  if (!meant || *meant == "camera" || *meant == "note" || *meant == "name" || *meant == "shapes")
    return false;
  for (const auto field : object) {
    if (same_ignoring_case(field.key, *meant)) return false;
  }
  // "player" is one letter from "layer", and a word that every game uses.
  return holds_list ? meant->size() > 2 : meant->size() > 4 && !same_ignoring_case(key, "player");
}

}  // namespace

std::string bare_cause(std::string message) {
  if (message.starts_with(": ")) message.erase(0, 2);
  return message;
}

void LineWarnings::add_remark(std::string_view text) {
  constexpr std::size_t most_kinds = 30;
  std::string kind(text);
  std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
  auto entry = std::ranges::find(entries_, kind, &Entry::kind);
  if (entry == entries_.end() && entries_.size() <= most_kinds) {
    const bool full = entries_.size() == most_kinds;
    entries_.push_back({std::move(kind), std::string(full ? "further warnings are left out" : text), line_});
    return;
  }
  if (entry == entries_.end()) --entry;
  ++entry->repeats;
  entry->last_line = line_;
}

void LineWarnings::add_unknown_key(simdjson::dom::object object, std::string_view key,
                                   std::span<const std::string_view> known) {
  constexpr std::size_t most_keys = 200;
  constexpr std::size_t longest_key = 64;
  if (key.size() > longest_key || unknown_keys_.size() == most_keys || unknown_keys_.contains(key)) return;
  ParseContext context;
  const std::string& unknown = *unknown_keys_.emplace(key).first;
  const std::vector<std::string> names(known.begin(), known.end());
  context.warn_if_misspelt("", unknown, names);
  if (context.warnings.empty()) return;
  add_remark(bare_cause(context.warnings[0]));
  if (is_slip(object, unknown, names)) count_loss();
}

std::vector<std::string> LineWarnings::messages(const fs::path& file) const {
  std::vector<std::string> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    all.emplace_back(Error(file, fmt::format("line {}", entry.line), entry.text).what());
    if (entry.repeats > 0)
      all.back() += fmt::format(" (and {} more like it, up to line {})", entry.repeats, entry.last_line);
  }
  return all;
}

}  // namespace hitlens::app
