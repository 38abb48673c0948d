#include "recording/line_json.hpp"

#include <fmt/core.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/json.hpp"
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

/// The length of the word for "no number" that `text` starts with, or 0. C libraries and engines write
/// `nan`, `-nan(ind)`, `Infinity`, `1.#INF` and more.
std::size_t non_number_length(std::string_view text) {
  const std::string_view bare = text.substr(text[0] == '-' || text[0] == '+' ? 1 : 0, 3);
  if (!same_ignoring_case(bare, "nan") && !same_ignoring_case(bare, "inf") && bare != "1.#") return 0;
  return std::min(text.find_first_of(",]} \t\"\\"), text.size());
}

/// Whether `text` starts with the escape of a surrogate whose second digit is one of `digits`.
bool starts_with_surrogate(std::string_view text, std::string_view digits) {
  return text.size() >= 6 && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

/// Copies the character or escape of a string at `at`, and moves past it. What JSON forbids is mended.
void mend_character(std::string_view text, std::size_t& at, std::string& mended) {
  constexpr std::string_view replacement = "\xEF\xBF\xBD";
  constexpr std::string_view first_half = "89abAB";
  constexpr std::string_view second_half = "cdefCDEF";
  const std::string_view rest = text.substr(at);
  if (rest[0] == '\\') {
    const bool opens = starts_with_surrogate(rest, first_half);
    const bool pair = opens && starts_with_surrogate(rest.substr(6), second_half);
    const bool lone = !pair && (opens || starts_with_surrogate(rest, second_half));
    const std::size_t length = pair ? 12 : lone ? 6 : 2;
    mended += lone ? replacement : rest.substr(0, length);
    at += length;
  } else if (const std::optional<char32_t> character = next_character(text, at); !character) {
    mended += replacement;
  } else if (*character < U' ') {
    mended += fmt::format("\\u{:04x}", static_cast<unsigned>(*character));
  } else {
    mended += rest.substr(0, rest.size() - (text.size() - at));
  }
}

/// With the words for "no number" in quotes, and its strings mended.
std::string mended_line(std::string_view text) {
  std::string mended;
  mended.reserve(text.size());
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"') {
      in_string = !in_string;
      mended += text[at++];
    } else if (in_string) {
      mend_character(text, at, mended);
    } else if (const std::size_t length = non_number_length(text.substr(at)); length > 0) {
      mended.append("\"").append(text.substr(at, length)).append("\"");
      at += length;
    } else {
      mended += text[at++];
    }
  }
  return mended;
}

}  // namespace

void LineWarnings::add_remark(const Diagnostic& fault) {
  constexpr std::size_t most_kinds = 30;
  std::string kind = fault.where.place + fault.cause;
  std::erase_if(kind, [](char c) { return c >= '0' && c <= '9'; });
  auto entry = std::ranges::find(entries_, kind, &Entry::kind);
  if (entry == entries_.end() && entries_.size() <= most_kinds) {
    const bool full = entries_.size() == most_kinds;
    entries_.push_back(
        {std::move(kind), full ? Diagnostic{{}, "further warnings are left out"} : fault, line_});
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
  add_remark(context.warnings[0]);
  if (is_slip(object, unknown, names)) count_loss();
}

std::vector<Diagnostic> LineWarnings::messages(const fs::path& file) const {
  std::vector<Diagnostic> all;
  all.reserve(entries_.size());
  for (const Entry& entry : entries_) {
    all.push_back(entry.first.within(at_line(file, entry.line)));
    if (entry.repeats > 0)
      all.back().cause +=
          fmt::format(" (and {} more like it, up to line {})", entry.repeats, entry.last_line);
  }
  return all;
}

std::optional<LineObject> LineParser::strict(std::string_view text) {
  LineObject object;
  if (parser_.parse(text.data(), text.size()).get(object) != simdjson::SUCCESS) return std::nullopt;
  return object;
}

LineObject LineParser::forgiving(std::string_view text) {
  if (const auto object = strict(text)) return *object;
  if (!text.starts_with('{')) throw Error("it is not a JSON object, but " + in_quotes(text.substr(0, 200)));
  std::string clean = mended_line(text);
  if (const auto object = strict(clean)) return *object;
  ParseContext context;
  if (const auto failure = failure_of([&] { clean = compact_json(parse_json(clean, context)); })) {
    throw Error(failure->cause);
  }
  if (const auto object = strict(clean)) return *object;
  throw Error("a number in it has too many digits");
}

std::size_t key_position(std::string_view key, std::span<const std::string_view> known) {
  for (std::size_t i = 0; i < known.size(); ++i) {
    // Nearly every mismatch ends at the length or at the first letter, which `| 0x20` puts in lower case.
    if (key.size() != known[i].size() || (key[0] | 0x20) != known[i][0]) continue;
    if (key == known[i] || same_ignoring_case(key, known[i])) return i;
  }
  return known.size();
}

double quoted_number(LineValue value) { return parse_number(text_in(value).value_or("")).value_or(NAN); }

std::optional<std::string_view> text_in(LineValue value) {
  std::string_view text;
  return value.get(text) == simdjson::SUCCESS ? std::optional(text) : std::nullopt;
}

std::optional<LineObject> object_in(LineValue value) {
  LineObject object;
  return value.get(object) == simdjson::SUCCESS ? std::optional(object) : std::nullopt;
}

bool is_empty_list(LineValue value) {
  if (const auto object = object_in(value)) return object->size() == 0;
  LineList list;
  return value.get(list) == simdjson::SUCCESS && list.size() == 0;
}

std::optional<LineList> items_in(LineValue value, std::string_view key, LineWarnings& warnings) {
  if (LineList list; value.get(list) == simdjson::SUCCESS) return list;
  if (!is_empty_list(value)) warnings.add(fmt::format("{}: must be a list, not {}", key, shown_value(value)));
  return std::nullopt;
}

void append_json(std::string& text, LineValue value) {
  const auto is_plain = [](char c) { return c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' '; };
  // The first two cases only save the allocations of the third.
  if (const auto string = text_in(value); string && std::ranges::all_of(*string, is_plain)) {
    text += '"';
    text += *string;
    text += '"';
  } else if (std::int64_t whole = 0; value.get(whole) == simdjson::SUCCESS) {
    text += fmt::format_int(whole).c_str();
  } else {
    text += simdjson::minify(value);
  }
}

std::string plain_text(LineValue value) {
  const std::optional<std::string_view> text = text_in(value);
  return text ? std::string(*text) : simdjson::minify(value);
}

std::string shown_value(LineValue value) {
  if (const auto text = text_in(value)) return in_quotes(*text);
  if (LineList list; value.get(list) == simdjson::SUCCESS) return fmt::format("a list of {}", list.size());
  return value.is_object() ? "an object" : simdjson::minify(value);
}

}  // namespace hitlens::app
