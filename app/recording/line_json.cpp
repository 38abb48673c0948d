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
bool is_misspelt_needed_key(simdjson::dom::object object, const std::string& key,
                            const std::vector<std::string>& known) {
  simdjson::dom::array list;
  const bool holds_list = object[key].get(list) == simdjson::SUCCESS && list.size() > 0;
  const auto meant = nearest_name(key, known, holds_list && key.size() > 4 ? 2 : 1);
  constexpr std::string_view not_needed[] = {"camera", "note", "name", "shapes", "source", "order", "tint"};
  if (!meant || std::ranges::count(not_needed, *meant) > 0) return false;
  for (const auto field : object) {
    if (same_ignoring_case(field.key, *meant)) return false;
  }
  // "player" is one letter from "layer", and a word that every game uses.
  return holds_list ? meant->size() > 2 : meant->size() > 4 && !same_ignoring_case(key, "player");
}

/// Whether a word outside quotes is a number that the parser refuses: a whole one of over 64 bits, or a word
/// for "no number". C libraries and engines write `nan`, `-nan(ind)`, `Infinity`, `1.#INF` and more.
bool needs_quotes(std::string_view word) {
  constexpr std::size_t digits_in_64_bits = 19;
  if (word.starts_with('-') || word.starts_with('+')) word.remove_prefix(1);
  const std::string_view start = word.substr(0, 3);
  return same_ignoring_case(start, "nan") || same_ignoring_case(start, "inf") || start == "1.#" ||
         (word.size() > digits_in_64_bits && word.find_first_not_of("0123456789") == std::string_view::npos);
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

/// A line as games and people write it, in the strict JSON that the parser takes.
std::string strict_line(std::string text) {
  ParseContext context;
  // The failure's place would count this line as line 1.
  if (const auto failure = failure_of([&] { make_strict_json(text, context); })) throw Error(failure->cause);
  std::string strict;
  strict.reserve(text.size());
  bool in_string = false;
  for (std::size_t at = 0; at < text.size();) {
    if (text[at] == '"') {
      in_string = !in_string;
      strict += text[at++];
    } else if (in_string) {
      mend_character(text, at, strict);
    } else {
      // A word, or else one character of punctuation.
      const std::size_t end =
          std::max(std::min(text.find_first_of(",:[]{} \t\"\\", at), text.size()), at + 1);
      const std::string_view word = std::string_view(text).substr(at, end - at);
      const std::string_view quote = needs_quotes(word) ? "\"" : "";
      strict.append(quote).append(word).append(quote);
      at = end;
    }
  }
  return strict;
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
  if (is_misspelt_needed_key(object, unknown, names)) count_loss();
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

LineObject LineParser::parse(std::string_view text) {
  LineObject object;
  // Nearly every line is strict already, and looking through it first would take longer than the parse.
  if (parser_.parse(text.data(), text.size()).get(object) == simdjson::SUCCESS) return object;
  if (!text.starts_with('{')) throw Error("it is not a JSON object, but " + in_quotes(text.substr(0, 200)));
  const std::string strict = strict_line(std::string(text));
  const simdjson::error_code error = parser_.parse(strict.data(), strict.size()).get(object);
  if (error == simdjson::SUCCESS) return object;
  if (!trimmed(strict).ends_with('}')) throw Error("invalid JSON: it does not end in the object's }");
  // All else that can be wrong with a text has been mended.
  if (error == simdjson::STRING_ERROR)
    throw Error(R"(invalid JSON: a text has a backslash that escapes nothing; in a path, write / or \\)");
  std::string_view cause = simdjson::error_message(error);
  if (cause.ends_with('.')) cause.remove_suffix(1);
  throw Error(fmt::format("invalid JSON: {}", cause));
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
