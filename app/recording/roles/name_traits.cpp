#include "recording/roles/name_traits.hpp"

#include <array>
#include <cctype>
#include <map>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

using Trait = bool NameTraits::*;

constexpr std::array<std::pair<Trait, std::string_view>, 13> words_by_trait{{
    {&NameTraits::player,
     "player hero heroine avatar protagonist mario luigi sonic pacman "
     "jogador jugador joueur spieler"},
    {&NameTraits::paddle, "paddle racket"},
    {&NameTraits::vehicle,
     "ship spaceship starship spacecraft plane airplane aircraft jet fighter helicopter car tank boat bird "
     "soldier marine warrior wizard mage archer hunter survivor samurai pirate "
     "dino dinosaur frog snake ninja knight character char runner cat dog bunny rabbit fish man guy girl "
     "boy"},
    {&NameTraits::foe,
     "enemy enemie foe mob monster creep creeper boss alien invader ufo zombie ghost skeleton slime bat "
     "spider snail fly bee wasp goomba koopa orc goblin demon dragon troll robot turret bad baddie "
     "baddy villain opponent hostile evil shark inimigo enemigo ennemi gegner"},
    {&NameTraits::hazard,
     "hazard spike lava acid fire flame saw sawblade trap mine bomb explosion blast asteroid meteor "
     "meteorite "
     "comet cactus cacti thorn danger deadly death kill killer damage hurt poison"},
    {&NameTraits::prop, "obstacle rock boulder stone pipe barrel tree stump hurdle debris truck"},
    {&NameTraits::pickup,
     "coin gem jewel gold treasure loot pickup item collectible collectable powerup upgrade bonus reward "
     "prize fruit apple cherry cherrie banana food candy cookie health potion ammo trophy goal exit finish"},
    {&NameTraits::token,
     "ring star dot pellet diamond heart life key power gift mushroom flag chest orb egg drop"},
    {&NameTraits::shot,
     "bullet laser shot missile projectile arrow bolt proj fireball torpedo shell beam rocket spell sword "
     "blade "
     "weapon attack slash punch"},
    {&NameTraits::ball, "ball puck"},
    {&NameTraits::wall,
     "wall edge plat floor ground ceiling roof platform tile tilemap tileset terrain level map world solid "
     "ledge slope "
     "border boundary bound barrier fence collider grass dirt"},
    {&NameTraits::block, "block brick box crate"},
    {&NameTraits::zone,
     "zone trigger sensor detector detect detection ray raycast probe point check checker feeler range radar "
     "vision sight aggro "
     "checkpoint ladder portal teleporter door spawner cursor mouse button camera bush decor decoration "
     "scenery"},
}};

const std::map<std::string_view, Trait>& traits_by_word() {
  static const auto table = [] {
    std::map<std::string_view, Trait> all;
    for (const auto& [trait, words] : words_by_trait) {
      for (const std::string_view word : split(words, ' ')) all.emplace(word, trait);
    }
    return all;
  }();
  return table;
}

/// "EnemyHPBar_2" has enemy, hp and bar.
std::vector<std::string> words_in(std::string_view name) {
  const auto is_upper = [&](std::size_t i) { return name[i] >= 'A' && name[i] <= 'Z'; };
  const auto is_lower = [&](std::size_t i) { return i < name.size() && name[i] >= 'a' && name[i] <= 'z'; };
  std::vector<std::string> words(1);
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool is_letter = is_upper(i) || is_lower(i);
    const bool starts_word = is_upper(i) && i > 0 && (is_lower(i - 1) || is_lower(i + 1));
    if ((!is_letter || starts_word) && !words.back().empty()) words.emplace_back();
    if (is_letter) words.back() += lower_case(name.substr(i, 1));
  }
  return words;
}

/// Null for a word that is in no list, with or without a plural's ending.
Trait trait_of_word(std::string_view word) {
  for (const std::string_view ending : {"", "s", "es"}) {
    if (!word.ends_with(ending)) continue;
    const auto found = traits_by_word().find(word.substr(0, word.size() - ending.size()));
    if (found != traits_by_word().end()) return found->second;
  }
  return nullptr;
}

/// For words that are run together, as in "enemybullet". A short word is part of too many others, so it
/// counts only beside another known one.
void add_joined_words(std::string_view word, NameTraits& traits) {
  constexpr std::size_t shortest_alone = 5;
  for (std::size_t cut = 1; cut < word.size(); ++cut) {
    const Trait first = trait_of_word(word.substr(0, cut));
    const Trait second = trait_of_word(word.substr(cut));
    if (first != nullptr && (second != nullptr || cut >= shortest_alone)) traits.*first = true;
    if (second != nullptr && (first != nullptr || word.size() - cut > shortest_alone)) traits.*second = true;
  }
}

}  // namespace

NameTraits traits_of(std::string_view name) {
  constexpr std::size_t longest = 200;  // A name may be any text.
  NameTraits traits;
  const std::vector<std::string> words = words_in(name.substr(0, longest));
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool has_next = i + 1 < words.size() && !words[i + 1].empty();
    if (const Trait of_two = has_next ? trait_of_word(word + words[i + 1]) : nullptr) {  // As in "PowerUp".
      traits.*of_two = true;
      ++i;
    } else if (const Trait trait = trait_of_word(word)) {
      traits.*trait = true;
    } else {
      add_joined_words(word, traits);
    }
  }
  return traits;
}

NameTraits traits_of(const SpriteProperties& sprite) {
  std::vector<std::string_view> names{sprite.layer, sprite.name};
  const std::vector<std::string_view> path = split(sprite.source, '/');
  names.push_back(path.back());
  if (path.size() > 1) names.push_back(path[path.size() - 2]);
  names.push_back(sprite.art);
  for (const std::string_view name : names) {
    if (const NameTraits traits = traits_of(name); traits != NameTraits{}) return traits;
  }
  return {};
}

}  // namespace hitlens::app
