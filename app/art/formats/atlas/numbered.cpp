// Animations that an atlas states only through the numbers in its frames' names.
#include <algorithm>
#include <cmath>
#include <map>

#include "art/formats/atlas/atlas.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A frame's name, cut before its final digits.
struct NumberedName {
  std::string_view name;
  std::size_t digits = 0;  ///< Where they start.
  int frame = 0;
};
using NumberedNames = std::multimap<double, NumberedName>;

std::string without_separator(std::string_view prefix) {
  return std::string(prefix.substr(0, prefix.find_last_not_of(" _-/") + 1));
}

/// Adobe Animate puts four digits straight after a name, which may end in a digit itself. Then the count
/// starts again at each ten thousand, where a plain count would run on.
bool counts_instances(const NumberedNames& names) {
  constexpr double block = 10'000;
  double previous = -2;
  for (const auto& [number, name] : names) {
    const bool starts_block = std::floor(number / block) != std::floor(previous / block);
    if (starts_block && number >= block && (std::fmod(number, block) > 1 || number == previous + 1))
      return false;
    previous = number;
  }
  return previous >= block;
}

}  // namespace

std::vector<Animation> numbered_animations(const std::vector<Region>& regions) {
  std::map<std::string, NumberedNames> by_prefix;
  for (int i = 0; i < std::ssize(regions); ++i) {
    std::string_view name = regions[i].frame.name;
    if (same_ignoring_case(name.substr(std::min(name.rfind('.'), name.size())), ".png"))
      name.remove_suffix(4);
    // Where the final digits start; npos + 1 is 0. Fewer than three, as in "tile12", usually count
    // separate pictures.
    const std::size_t digits = name.find_last_not_of("0123456789") + 1;
    if (name.size() - digits < 3) continue;
    by_prefix[without_separator(name.substr(0, digits))].emplace(
        parse_number(name.substr(digits)).value_or(0), NumberedName{name, digits, i});
  }
  std::map<std::string, std::vector<int>> by_name;
  for (const auto& [prefix, names] : by_prefix) {
    const bool instances = counts_instances(names);
    for (const auto& [number, one] : names) {
      const bool has_instance = instances && one.name.size() - one.digits > 4;
      by_name[has_instance ? std::string(one.name.substr(0, one.name.size() - 4)) : prefix].push_back(
          one.frame);
    }
  }
  std::vector<Animation> animations;
  for (auto& [name, frames] : by_name) {
    if (frames.size() > 1 && !name.empty()) animations.push_back({name, std::move(frames)});
  }
  return animations;
}

}  // namespace hitlens::app
