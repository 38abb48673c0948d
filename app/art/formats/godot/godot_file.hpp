// The text format of Godot's scenes and resources.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"

namespace hitlens::app {

/// Any value: `1.5`, `true`, `"text"`, `[a, b]`, `{"key": a}`, or a call such as `Vector2(1, 2)`.
struct GodotValue {
  enum class Kind : std::uint8_t { null, number, text, list, dictionary, call };
  Kind kind = Kind::null;
  int line = 0;
  double number = 0;              ///< `true` is 1.
  std::string text;               ///< Also the name of a call.
  std::vector<double> numbers;    ///< A call's numeric arguments, which may be millions.
  std::vector<GodotValue> items;  ///< A call's other arguments; a dictionary's keys and values in turn.

  /// A dictionary's value, which is null when the key is absent.
  [[nodiscard]] const GodotValue& at(std::string_view key) const;
  /// Text, a number, or the one argument of a call such as `NodePath("A")` or `SubResource(1)`, as text.
  [[nodiscard]] std::string word() const;
};

using GodotValues = std::map<std::string, GodotValue, std::less<>>;

/// `[tag attribute=value ...]`, and the lines of `property = value` after it.
struct GodotSection {
  std::string tag;
  GodotValues attributes;
  GodotValues properties;

  /// "" when absent.
  [[nodiscard]] std::string attribute(std::string_view name) const;
};

/// One parsed .tscn or .tres file.
struct GodotFile {
  fs::path path;
  GodotSection header;
  GodotSection resource;  ///< What a .tres file holds.
  std::vector<GodotSection> nodes;
  std::map<std::string, GodotSection> external;  ///< By id.
  std::map<std::string, GodotSection> internal;  ///< By id.
  int format = 3;                                ///< 2 is Godot 3, and 3 is Godot 4.
};

GodotFile parse_godot_file(std::string_view text, const fs::path& path);

}  // namespace hitlens::app
