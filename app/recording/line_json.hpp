// One line of a recording as JSON, and the warnings about what such lines hold.
#pragma once

#include <simdjson.h>

#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

class LineWarnings {
 public:
  /// The line that the next warnings are about.
  void set_line(std::int64_t line) { line_ = line; }
  /// For input that could not be read, and is left out. Texts that differ only in their digits count as
  /// repeats.
  void add(std::string_view cause) { add(Diagnostic{{}, std::string(cause)}); }
  void add(const Diagnostic& fault) {
    count_loss();
    add_remark(fault);
  }
  /// For a fault that has had its remark, and turns out to have cost something.
  void count_loss() { ++losses_; }
  /// For a fault that takes nothing away from the audit.
  void add_remark(std::string_view cause) { add_remark(Diagnostic{{}, std::string(cause)}); }
  void add_remark(const Diagnostic& fault);
  /// Warns, once for each key, when it is close to a known one. Any other key is the game's own.
  void add_unknown_key(simdjson::dom::object object, std::string_view key,
                       std::span<const std::string_view> known);

  /// How many faults have left something out.
  [[nodiscard]] std::int64_t losses() const { return losses_; }
  [[nodiscard]] std::vector<Diagnostic> messages(const fs::path& file) const;

 private:
  struct Entry {
    std::string kind;
    Diagnostic first;  ///< Its place is inside the line.
    std::int64_t line = 0;
    std::int64_t last_line = 0;
    std::int64_t repeats = 0;
  };
  std::vector<Entry> entries_;
  std::set<std::string, std::less<>> unknown_keys_;
  std::int64_t line_ = 0;
  std::int64_t losses_ = 0;
};

using LineValue = simdjson::dom::element;
using LineObject = simdjson::dom::object;
using LineList = simdjson::dom::array;

/// What it gives lasts until its next call.
class LineParser {
 public:
  /// Besides strict JSON it takes comments, trailing commas and broken characters in text. A bare `nan` or
  /// `inf`, and a whole number of over 64 bits, become text. Throws an Error that names no file.
  LineObject parse(std::string_view text);

 private:
  simdjson::dom::parser parser_;
};

/// The position of `key` among `known` in any letter case, or the size of `known`.
std::size_t key_position(std::string_view key, std::span<const std::string_view> known);

/// The values under the `known` keys, in their order. A key that is absent or null gives nothing.
template <std::size_t count>
std::array<std::optional<LineValue>, count> fields_of(LineObject object,
                                                      const std::array<std::string_view, count>& known,
                                                      LineWarnings& warnings) {
  std::array<std::optional<LineValue>, count> fields;
  for (const auto field : object) {
    const std::size_t key = key_position(field.key, known);
    if (key == count) {
      warnings.add_unknown_key(object, field.key, known);
    } else if (!field.value.is_null()) {
      fields[key] = field.value;
    }
  }
  return fields;
}
/// A value that is no object has none.
template <std::size_t count>
std::array<std::optional<LineValue>, count> fields_of(LineValue value,
                                                      const std::array<std::string_view, count>& known,
                                                      LineWarnings& warnings) {
  LineObject object;
  if (value.get(object) != simdjson::SUCCESS) return {};
  return fields_of(object, known, warnings);
}

/// The number that a text spells, or else nan.
double quoted_number(LineValue value);

// These two are inline because a long recording has tens of millions of numbers.
/// A number within plus or minus `limit`, which may be in quotes.
inline std::optional<double> number_within(LineValue value, double limit) {
  double number = 0;
  if (value.get(number) != simdjson::SUCCESS) number = quoted_number(value);
  return std::abs(number) <= limit ? std::optional(number) : std::nullopt;
}
/// An id or a tick's number.
inline std::optional<std::int64_t> whole_number(LineValue value) {
  constexpr std::int64_t limit = std::int64_t{1} << 53;  // Up to here a double holds every whole number.
  if (std::int64_t whole = 0; value.get(whole) == simdjson::SUCCESS)
    return whole >= -limit && whole <= limit ? std::optional(whole) : std::nullopt;
  const std::optional<double> number = number_within(value, static_cast<double>(limit));
  if (!number || *number != std::floor(*number)) return std::nullopt;
  return static_cast<std::int64_t>(*number);
}

std::optional<std::string_view> text_in(LineValue value);
std::optional<LineObject> object_in(LineValue value);
/// Whether it is `[]`, or the `{}` that Lua writes for that.
bool is_empty_list(LineValue value);
/// The items under `key`. Nothing when there are none, with a warning when it is no list.
std::optional<LineList> items_in(LineValue value, std::string_view key, LineWarnings& warnings);

/// Adds the value as JSON on one line.
void append_json(std::string& text, LineValue value);
/// A text as it is, and any other value as JSON.
std::string plain_text(LineValue value);
/// The value for a message.
std::string shown_value(LineValue value);

}  // namespace hitlens::app
