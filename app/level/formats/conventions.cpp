#include "level/formats/conventions.hpp"

#include <algorithm>
#include <string>
#include <vector>

namespace hitlens::app {
namespace {

/// "PlayerSpawn_2" gives "player" and "spawn".
std::vector<std::string> words_in_name(std::string_view name) {
  std::vector<std::string> words;
  char before = ' ';
  const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  for (const char c : name) {
    if (is_lower(c) || is_upper(c)) {
      if (!is_lower(before) ? !is_upper(before) : is_upper(c)) words.emplace_back();
      words.back() += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    }
    before = c;
  }
  return words;
}

bool has_word_starting(std::string_view name, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(words_in_name(name), [&](const std::string& word) {
    return std::ranges::any_of(starts, [&](std::string_view start) { return word.starts_with(start); });
  });
}

bool has_whole_word(std::string_view name, std::initializer_list<std::string_view> wanted) {
  return std::ranges::any_of(words_in_name(name),
                             [&](const std::string& word) { return std::ranges::count(wanted, word) > 0; });
}

bool denies_solidity(std::string_view name) {
  return has_whole_word(name, {"no", "non", "not", "without", "bg", "background", "shadow", "shadows"});
}

}  // namespace

bool names_collision(std::string_view name) {
  return has_word_starting(name, {"collis", "collid", "solid"}) && !denies_solidity(name);
}

bool names_walls(std::string_view name) {
  return has_whole_word(name,
                        {"wall", "walls", "block", "blocks", "blocked", "bounds", "obstacle", "obstacles"}) &&
         !denies_solidity(name);
}

bool names_passable(std::string_view name) {
  return denies_solidity(name) || has_whole_word(name, {"air", "sky", "none", "way"}) ||
         has_word_starting(name, {"water", "ladder", "lava", "acid", "spike", "rope", "vine", "hazard",
                                  "damage", "trigger", "empty", "walkable", "oneway", "deco"});
}

int start_likeness(std::string_view name) {
  // Any other word, as in "enemy spawn" or "player trap", makes it something else.
  const std::vector<std::string> words = words_in_name(name);
  int player = 0;
  int start = 0;
  for (const std::string& word : words) {
    if (word == "player" || word == "hero") {
      player = 2;
    } else if (word == "start" || word == "spawn" || word == "spawnpoint") {
      start = 1;
    } else if (word == "playerstart" || word == "playerspawn") {
      return 3;
    } else if (word != "point" && word != "position" && word != "pos") {
      return 0;
    }
  }
  return player + start;
}

}  // namespace hitlens::app
