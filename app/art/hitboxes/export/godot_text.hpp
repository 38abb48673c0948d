// What the two Godot formats share.
#pragma once

#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "base/vec.hpp"

namespace hitlens::app {

/// Gives out names that differ from one another and have none of the characters that Godot forbids. They
/// need no escapes inside quotes.
class GodotNames {
 public:
  static GodotNames of_nodes() { return GodotNames(".:@/\"%\\"); }
  static GodotNames of_animations() { return GodotNames("/:,[\"\\"); }

  std::string take(const std::string& wanted) {
    std::string plain = printable(wanted);
    std::ranges::replace_if(
        plain, [&](char c) { return forbidden_.find(c) != std::string_view::npos; }, '_');
    std::string name = plain;
    int& number = last_number_.try_emplace(plain, 1).first->second;
    while (name.empty() || !taken_.insert(name).second) name = plain + "_" + std::to_string(++number);
    return name;
  }

 private:
  explicit GodotNames(std::string_view forbidden) : forbidden_(forbidden) {}

  std::string_view forbidden_;
  std::set<std::string> taken_;
  std::map<std::string, int> last_number_;  ///< So that many alike names do not each count up from 2.
};

inline std::string godot_number(double value) { return number_text(value, 5); }
inline std::string godot_point(Vec2 p) { return godot_number(p.x) + ", " + godot_number(p.y); }

}  // namespace hitlens::app
