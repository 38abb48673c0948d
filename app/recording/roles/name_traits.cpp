#include "recording/roles/name_traits.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>

#include "base/text.hpp"

namespace hitlens::app {
namespace {

using Trait = bool NameTraits::*;

constexpr std::array<std::pair<Trait, std::string_view>, 13> words_by_trait{{
    {&NameTraits::player,
     "player hero heroine avatar protagonist mainchar maincharacter mario luigi sonic pacman "
     "jogador jugador joueur spieler"},
    {&NameTraits::paddle, "paddle racket"},
    {&NameTraits::vehicle,
     "ship spaceship starship spacecraft plane airplane aircraft jet fighter helicopter car tank boat bird "
     "soldier marine warrior wizard mage archer hunter survivor samurai pirate "
     "dino dinosaur frog snake ninja knight character char runner platformer cat dog bunny rabbit fish man "
     "guy girl boy"},
    {&NameTraits::foe,
     "enemy enemie foe mob monster creep creeper boss alien invader ufo zombie ghost skeleton slime bat "
     "spider snail fly bee wasp goomba koopa orc goblin demon dragon troll robot turret bad baddie "
     "baddy villain opponent hostile evil shark inimigo enemigo ennemi gegner"},
    {&NameTraits::hazard,
     "hazard spike lava acid fire flame saw sawblade trap mine bomb explosion blast asteroid meteor "
     "meteorite "
     "comet cactus cacti thorn danger deadly death kill killer damage hurt poison"},
    {&NameTraits::prop,
     "obstacle obstaculo obst obs rock boulder stone pipe barrel tree stump hurdle debris truck"},
    {&NameTraits::pickup,
     "coin gem jewel gold treasure loot pickup item collectible collectable powerup upgrade bonus reward "
     "prize fruit apple cherry cherrie banana food candy cookie health potion ammo trophy goal exit finish"},
    {&NameTraits::token,
     "ring star dot pellet diamond heart life key power gift mushroom flag chest orb egg drop"},
    {&NameTraits::shot,
     "bullet laser shot missile projectile arrow bolt proj fireball torpedo shell beam rocket spell sword "
     "blade "
     "weapon attack slash punch hammer axe kick melee"},
    {&NameTraits::ball, "ball puck"},
    {&NameTraits::wall,
     "wall edge plat floor ground ceiling roof platform tile tilemap tileset terrain level map world solid "
     "ledge slope "
     "border boundary bound barrier fence collider grass dirt"},
    {&NameTraits::block, "block brick box crate"},
    {&NameTraits::zone,
     "zone trigger sensor detector detect detection ray raycast probe point check checker feeler range radar "
     "vision sight aggro under below above "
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

void add_traits(NameTraits& traits, const NameTraits& more) {
  for (const auto& entry : words_by_trait) traits.*entry.first = traits.*entry.first || more.*entry.first;
}

/// Of "game.player.bullets" the last part counts, and the one before only says whose it is.
NameTraits traits_of_variable(std::string_view variable) {
  const std::vector<std::string_view> parts = split(variable, '.');
  NameTraits traits = traits_of(parts.back());
  if (parts.back().ends_with("_box")) traits.block = false;  // It is a hitbox.
  const NameTraits owner = parts.size() > 1 ? traits_of(parts[parts.size() - 2]) : NameTraits{};
  if (traits.shot) add_traits(traits, {.player = owner.player, .foe = owner.foe});
  return owner.player && traits.hazard ? NameTraits{} : traits;  // A hurt box, or a bomb.
}

}  // namespace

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

NameTraits traits_of(std::string_view name) {
  constexpr std::size_t longest = 200;  // A name may be any text.
  NameTraits traits;
  const std::vector<std::string> words = words_in(name.substr(0, longest));
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const bool has_next = i + 1 < words.size() && !words[i + 1].empty();
    if (has_next && words[i + 1] == "box" && (word == "hit" || word == "hurt")) {
      traits.hazard = traits.hazard || word == "hurt";
      ++i;  // It is no crate.
    } else if (const Trait of_two =
                   has_next ? trait_of_word(word + words[i + 1]) : nullptr) {  // As in "PowerUp".
      traits.*of_two = true;
      ++i;
    } else if (const Trait trait = trait_of_word(word)) {
      traits.*trait = true;
    } else if (!word.ends_with("able")) {  // What is attackable is no attack.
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

bool shows_death(const SpriteProperties& sprite) {
  constexpr std::array<std::string_view, 4> of_death{"dead", "death", "die", "dying"};
  const std::vector<std::string> words = words_in(sprite.source);
  return std::ranges::find_first_of(words, of_death) != words.end();
}

NameTraits with_variables(NameTraits own, const std::vector<std::string>& variables) {
  NameTraits held;
  for (const std::string& variable : variables) add_traits(held, traits_of_variable(variable));
  const bool is_player = held.player && !held.shot && !held.zone;
  if (std::ranges::count(std::array{is_player, held.is_harmful(), held.pickup, held.wall}, true) > 1)
    return own;  // A list of several kinds of things.
  if (is_player && held.is_thing()) return own;
  if (is_player) return {.player = true, .paddle = own.paddle};
  const bool are_walls = own.wall && held.wall;  // As "platforms_below" are, and "ground_check" is not.
  if (are_walls && !own.zone && !held.is_harmful()) return own;
  if (held.zone && !own.pickup && !held.hazard) return {.zone = true};
  if (held.shot && !held.player && !held.foe) add_traits(held, {.player = own.player, .foe = own.foe});
  if (held.shot || held.foe) return held;
  // A list of platforms may hold a spike or a coin.
  if (own.player || own.pickup || own.is_harmful()) return own;
  add_traits(own, held);
  return own;
}

}  // namespace hitlens::app
