#include "recording/roles/players.hpp"

#include <algorithm>

namespace hitlens::app {
namespace {

/// "PlayerBullet" and "player_range" are the player's, and not the player.
bool is_named_as_player(const NameTraits& named) {
  return (named.player || named.paddle) && !named.shot && !named.zone && !named.foe;
}

/// What all its contacts show of a layer that may be the player.
struct PlayerCandidate {
  bool is_ruled_out = false;
  bool is_one_of_many = false;
  bool is_thing = false;
  bool is_vehicle = false;
  bool is_at_stake = false;  ///< A hit on it costs a life, or ends the game.
  bool has_moved = false;
  bool steers = false;
  bool has_several_ids = false;
  bool is_alone = true;
  std::set<std::string> partners;

  void add(const SideFacts& side, const std::string& partner, const HitEffects& effects) {
    constexpr int most_players = 2;
    is_ruled_out = is_ruled_out || side.is_level || !side.has_art || side.named.zone || comes_and_goes(side);
    is_one_of_many = is_one_of_many || side.most_at_once > most_players;
    is_thing = is_thing || side.named.is_thing();
    is_vehicle = is_vehicle || side.named.vehicle;
    is_at_stake = is_at_stake || effects.has_stakes();
    has_moved = has_moved || side.has_moved;
    steers = steers || side.steers;
    has_several_ids = has_several_ids || side.has_several_ids;
    is_alone = is_alone && side.most_at_once <= 1;
    partners.insert(partner);
  }
  /// The player may be a rocket, a robot or a ball, but then it must behave like one in every way.
  [[nodiscard]] bool is_possible() const {
    // The others may only be the icons of its lives.
    if (is_one_of_many && (has_several_ids || !is_at_stake)) return false;
    return !is_ruled_out && (!is_thing || (steers && is_alone && !has_several_ids));
  }
  /// A fitting name weighs most, and so does what is at stake. Each way of behaving like a player, and each
  /// layer that it meets, adds one.
  [[nodiscard]] std::size_t score() const {
    constexpr std::size_t for_the_name = 3;
    if (is_thing) return 1;
    return (is_vehicle ? for_the_name : 0) + (is_at_stake ? for_the_name : 0) + 1 + partners.size() +
           static_cast<std::size_t>(
               std::ranges::count(std::array{has_moved, steers, !has_several_ids, is_alone}, true));
  }
};

std::optional<std::string> likeliest_player(const std::vector<ContactFacts>& contacts) {
  std::map<std::string, PlayerCandidate> candidates;
  for (const ContactFacts& facts : contacts) {
    candidates[facts.contact.a].add(facts.sides[0], facts.contact.b, facts.effects);
    candidates[facts.contact.b].add(facts.sides[1], facts.contact.a, facts.effects);
  }
  std::optional<std::string> best;
  std::size_t best_score = 0;
  for (const auto& [layer, candidate] : candidates) {
    if (!candidate.is_possible() || candidate.score() < best_score) continue;
    best = candidate.score() > best_score ? std::optional(layer) : std::nullopt;
    best_score = candidate.score();
  }
  return best;
}

}  // namespace

void name_steered_players(std::vector<ContactFacts>& contacts) {
  std::set<std::string> steered;
  for (const ContactFacts& facts : contacts) {
    for (const std::size_t i : {0, 1}) {
      const SideFacts& side = facts.sides.at(i);
      if (is_named_as_player(side.named)) return;
      // The keys may also scroll the level, or aim a shot. Three more of a player may be the icons of its
      // lives.
      constexpr int most_alike = 4;
      if (side.is_steered && side.has_art && side.most_at_once <= most_alike && !side.named.zone &&
          !side.named.foe && !comes_and_goes(side))
        steered.insert(i == 0 ? facts.contact.a : facts.contact.b);
    }
  }
  for (ContactFacts& facts : contacts) {
    for (const std::size_t i : {0, 1}) {
      SideFacts& side = facts.sides.at(i);
      if (steered.contains(i == 0 ? facts.contact.a : facts.contact.b) &&
          (side.is_steered || !side.named.is_thing()))
        side.named = {.player = true};
    }
  }
}

Players::Players(const std::vector<ContactFacts>& contacts) {
  for (const ContactFacts& facts : contacts) {
    if (is_named_as_player(facts.sides[0].named)) layers_.insert(facts.contact.a);
    if (is_named_as_player(facts.sides[1].named)) layers_.insert(facts.contact.b);
    // The player may be in no test, and only fire.
    for (const SideFacts& side : facts.sides) {
      for (const auto& beside : side.appeared_beside) {
        if (side.named.shot && is_named_as_player(traits_of(beside.first))) layers_.insert(beside.first);
      }
    }
  }
  are_named_ = !layers_.empty();
  if (const auto layer = are_named_ ? std::nullopt : likeliest_player(contacts)) layers_.insert(*layer);
  is_harm_shown_ = std::ranges::any_of(contacts, [&](const ContactFacts& facts) {
    const std::optional<std::size_t> side = side_in(facts);
    return side && (facts.is_usual(facts.sides.at(*side).harmed) || facts.is_usual(facts.froze));
  });
  are_sure_ = are_named_ || is_harm_shown_ || std::ranges::any_of(contacts, [&](const ContactFacts& facts) {
                return side_in(facts) && facts.effects.has_stakes();
              });
}

std::optional<std::size_t> Players::side_in(const ContactFacts& contact) const {
  const auto is_player = [&](const std::string& layer, const SideFacts& side) {
    // One layer may hold the player and the enemies, which then only their art tells apart.
    return layers_.contains(layer) &&
           (!are_named_ || is_named_as_player(side.named) || !side.named.is_thing());
  };
  const bool first = is_player(contact.contact.a, contact.sides[0]);
  const bool second = is_player(contact.contact.b, contact.sides[1]);
  if (first == second) return std::nullopt;
  return first ? 0 : 1;
}

bool Players::is_players_shot(const SideFacts& side) const {
  if (side.named.foe) return false;
  if (side.named.player && side.named.shot) return true;
  if (side.named.ball && side.steers && side.most_at_once <= 3 && !layers_.empty()) return true;
  int beside_player = 0;
  for (const std::string& layer : layers_) {
    if (const auto count = side.appeared_beside.find(layer); count != side.appeared_beside.end())
      beside_player += count->second;
  }
  return 2 * beside_player > side.sightings &&
         (side.has_moved || !side.named.is_thing() || side.named.shot) &&
         (side.named.shot || side.named.ball || side.named.hazard || side.named.token ||
          !side.named.is_thing());
}

}  // namespace hitlens::app
