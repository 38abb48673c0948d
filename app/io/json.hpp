// JSON text in and out.
#pragma once

#include <functional>
#include <hitlens/geometry.hpp>
#include <iosfwd>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "io/parse_context.hpp"

namespace hitlens::app {

/// Objects keep their keys in the file's order.
///
/// parse_json() keeps a number that would lose digits as a double, such as a 23-digit id, as its text in a
/// binary value, a type that JSON itself never gives. So read parsed numbers with number_in() or JsonValue,
/// and write parsed values with the functions below: is_number() and dump() do not know such numbers.
using Json = nlohmann::ordered_json;

/// The most items that the list under one top-level key may have. It is enforced during the parse.
struct ListLimit {
  std::string key;
  std::size_t most = 0;
  std::string cause;
};

/// Parses JSON that may have comments and trailing commas, within the nesting limit.
Json parse_json(std::string text, ParseContext& context, const std::optional<ListLimit>& limit = {});
/// As parse_json(), but of two different values for one key the later counts, with a warning. An object under
/// the key `list_key` is a list of named things, and keeps them all.
Json parse_json_with_repeats(std::string text, ParseContext& context, std::string_view list_key);
inline Json read_json(ParseContext& context) { return parse_json(read_text(context), context); }

/// Replaces comments and trailing commas with spaces, so that places in the text stay where they are. Throws
/// Error for a comment that is never closed, and past the nesting limit.
void make_strict_json(std::string& text, ParseContext& context);

/// The nearest double, or nothing when the value is not a number.
std::optional<double> number_in(const Json& value);

/// A whole number is written without a fraction.
Json json_of(double number);
Json json_of(Point point);
Json json_of(Vec2 point);
/// An empty rectangle is null.
Json json_of(Rect rect);
template <class T>
Json json_of(const std::optional<T>& value) {
  return value ? json_of(*value) : Json();
}

/// The name as it reads back from a JSON file: bytes that are not UTF-8 become U+FFFD. Two names that differ
/// only in such bytes would be the same key, so compare them in this form.
std::string as_json_holds_it(const std::string& name);

/// A value on one line, with no spaces. Bytes that are not UTF-8 become U+FFFD.
std::string compact_json(const Json& value);
/// A value on one line, with a space after each comma and colon.
std::string json_line(const Json& value);

/// Streams an object with one key a line and one list item a line, so that a small change is a small diff.
class JsonWriter {
 public:
  explicit JsonWriter(std::ostream& out) : out_(out) {}
  void field(const std::string& key, const Json& value);
  /// Each key of an object, as a field.
  void fields(const Json& object);
  void list(const std::string& key, std::size_t count, const std::function<Json(std::size_t)>& item_at);
  /// An object with a line for each key, and for each object in a list of it.
  void nested(const std::string& key, const Json& object);
  /// A list whose length is not known: open_list(), item() for each, close_list().
  void open_list(const std::string& key);
  void item(const Json& value);
  void close_list();
  /// Closes the object. Call it once, last.
  void finish();

 private:
  void start(const std::string& key);

  std::ostream& out_;
  bool first_ = true;
  bool list_is_empty_ = true;
};

}  // namespace hitlens::app
