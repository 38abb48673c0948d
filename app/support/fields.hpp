// Typed, forgiving access to parsed JSON, with errors that name the place.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "support/json.hpp"

namespace hitlens::app {

/// One JSON value and where it stands, such as `sprites[3].x`. Each reader throws an Error for the
/// wrong type or range. Numbers and booleans may be in quotes.
class Field {
 public:
  Field(const Json& value, Source& source, std::string place = {})
      : value_(&value), source_(&source), place_(std::move(place)) {}

  [[nodiscard]] const Json& json() const { return *value_; }
  [[nodiscard]] Source& source() const { return *source_; }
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
  [[nodiscard]] std::vector<Field> items() const;
  /// The two items of `[x, y]`.
  [[nodiscard]] std::pair<Field, Field> two() const;
  /// An object's keys and values, in the file's order.
  [[nodiscard]] std::vector<std::pair<std::string, Field>> members() const;

 private:
  const Json* value_;
  Source* source_;
  std::string place_;
};

/// A JSON object whose keys match in any letter case. It remembers which keys were asked for.
class Fields {
 public:
  explicit Fields(Field object);

  [[nodiscard]] const Field& self() const { return object_; }
  /// Nothing when the key is absent or null. `key` must outlive this object.
  std::optional<Field> find(std::string_view key);
  Field need(std::string_view key);

  /// Checks `format` and `version`, which may both be absent.
  void check_format(const std::string& format, int newest_version);

  /// The keys that nobody asked for, as the text of a JSON object, or "" when there are none.
  /// Each that looks like a misspelt known key gets a warning.
  std::string unknown();
  /// Fails on the first key that nobody asked for.
  void refuse_unknown();

 private:
  [[nodiscard]] bool was_asked(const std::string& key) const;

  Field object_;
  std::vector<std::string_view> asked_;
};

/// Adds the keys that Fields::unknown() gave back to an object.
void restore_unknown(Json& object, const std::string& unknown);

}  // namespace hitlens::app
