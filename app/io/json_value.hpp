// Typed, forgiving access to parsed JSON, with errors that name the place.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "io/json.hpp"

namespace hitlens::app {

/// One JSON value and where it stands, such as `sprites[3].x`. Each reader throws an Error for the
/// wrong type or range. Numbers and booleans may be in quotes. The document and the context must outlive it.
class JsonValue {
 public:
  JsonValue(const Json& value, ParseContext& context, std::string place = {})
      : value_(&value), context_(&context), place_(std::move(place)) {}

  [[nodiscard]] const Json& json() const { return *value_; }
  [[nodiscard]] ParseContext& context() const { return *context_; }
  [[nodiscard]] const std::string& place() const { return place_; }
  [[noreturn]] void fail(const std::string& cause) const;
  /// Fails with "must be `wanted`, not" the value.
  [[noreturn]] void expected(const std::string& wanted) const;

  [[nodiscard]] double number(double lowest, double highest) const;
  [[nodiscard]] int integer(int lowest, int highest) const;
  [[nodiscard]] bool boolean() const;
  [[nodiscard]] std::string text() const;
  /// The position of the text among `choices`, in any letter case.
  [[nodiscard]] int choice(const std::vector<std::string>& choices) const;
  [[nodiscard]] std::vector<JsonValue> items() const;
  /// The two items of `[x, y]`.
  [[nodiscard]] std::pair<JsonValue, JsonValue> two() const;
  /// An object's keys and values, in the file's order.
  [[nodiscard]] std::vector<std::pair<std::string, JsonValue>> members() const;

 private:
  const Json* value_;
  ParseContext* context_;
  std::string place_;
};

/// A JSON object whose keys match in any letter case. It remembers which keys were asked for.
class JsonObject {
 public:
  explicit JsonObject(JsonValue object);

  [[nodiscard]] const JsonValue& self() const { return object_; }
  /// Nothing when the key is absent or null. `key` must outlive this object.
  std::optional<JsonValue> find(std::string_view key);
  JsonValue need(std::string_view key);

  /// Checks `format` and `version`, which may both be absent.
  void check_format(const std::string& format, int newest_version);

  /// The keys that nobody asked for, as the text of a JSON object, or "" when there are none.
  /// Each that looks like a misspelt known key gets a warning, unless it ends in `own_suffix`.
  std::string unknown(std::string_view own_suffix = {});
  /// Fails on the first key that nobody asked for.
  void refuse_unknown();

 private:
  [[nodiscard]] bool was_asked(const std::string& key) const;

  JsonValue object_;
  std::vector<std::string_view> asked_;
};

/// The object whose text JsonObject::unknown() gave, with every digit of its numbers. "" is an empty object.
Json parse_unknown(const std::string& unknown);

/// Adds the keys that JsonObject::unknown() gave back to an object.
void restore_unknown(Json& object, const std::string& unknown);

}  // namespace hitlens::app
