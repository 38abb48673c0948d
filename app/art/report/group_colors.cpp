#include "art/report/group_colors.hpp"

#include "base/text.hpp"

namespace hitlens::app {

GroupColors::GroupColors(const Hitboxes& saved) {
  for (const auto& [group, written] : saved.colors) {
    if (const auto key = ColorKey::parse(written); key && key->color) own_[group] = rgb(*key->color);
  }
}

Color GroupColors::of(const std::string& group) const {
  if (const auto own = own_.find(group); own != own_.end()) return own->second;
  constexpr Color red = rgb(0xFF5252);
  constexpr Color green = rgb(0x4CD964);
  constexpr Color yellow = rgb(0xFFD83D);
  constexpr Color blue = rgb(0x4C9DFF);
  // The first that fits counts, so "hurt_hitbox" is green and "body hit" red.
  constexpr std::pair<const char*, Color> habits[] = {{"hurt", green}, {"push", yellow}, {"guard", blue},
                                                      {"block", blue}, {"attack", red},  {"hit", red},
                                                      {"body", blue}};
  const std::string name = lower_case(group);
  for (const auto& [word, color] : habits) {
    const std::size_t at = name.find(word);
    // Only at the start of a word, or "white" would be a hit.
    if (at != std::string::npos &&
        (at == 0 || name[at - 1] < 'a' || name[at - 1] > 'z' || group[at] != name[at]))
      return color;
  }
  // None is near a colour of habit. With a prime count, names that differ in a last digit get different ones.
  constexpr Color others[] = {rgb(0x3DD6E8), rgb(0xB98CFF), rgb(0xFF9F45), rgb(0xF2F4F8),
                              rgb(0xE879F9), rgb(0x8FA8FF), rgb(0xD2B48C)};
  std::size_t hash = 0;
  for (const char c : group) hash = (hash * 31 + static_cast<unsigned char>(c)) % std::size(others);
  return others[hash];
}

}  // namespace hitlens::app
