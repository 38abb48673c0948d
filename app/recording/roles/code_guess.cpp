#include "recording/roles/code_guess.hpp"

namespace hitlens::app {
namespace {

/// The first statement that harms the player, or else nothing.
const std::string& harm_to(std::size_t player, const HitEffects& runs) {
  if (!runs.harms.at(player).empty()) return runs.harms.at(player);
  return runs.costs.empty() ? runs.removes.at(player) : runs.costs;
}

bool may_be_solid(const SideFacts& side, const HitEffects& runs) {
  return side.is_wall() || (!runs.stops.empty() && !side.named.shot && !side.named.ball);
}

/// A harmful name counts for nothing if all that a hit runs is plain to see, and no harm is.
std::optional<RoleByCode> role_of_harmless_foe(const ContactFacts& facts, std::size_t player) {
  const HitEffects& runs = facts.effects;
  const bool shows_harm = facts.is_usual(facts.sides.at(player).harmed) || facts.is_usual(facts.froze);
  if (!runs.are_read() || runs.may_hide_more || (shows_harm && runs.pushes.at(player).empty()))
    return std::nullopt;
  // A "laser" may be a new weapon, which a hit hands to the player.
  const bool is_foe = facts.sides.at(1 - player).named.is_harmful();
  const bool is_all = runs.statements == 1 || (!is_foe && !runs.has_stakes());
  if (is_all && !runs.may_leave && !runs.removes.at(1 - player).empty())
    return RoleByCode{Role::trigger, "only " + runs.removes.at(1 - player)};
  // Tanks and crowds only get in each other's way.
  const bool blocks = facts.is_usual(facts.blocked) || runs.places.at(player) || !runs.stops.empty();
  if (!facts.sides.at(1 - player).named.foe || runs.does_more_to(player) || !blocks) return std::nullopt;
  return RoleByCode{Role::solid, runs.barrier_to(player)};
}

/// The harm may lie deeper in the code than was read, or go by a name that is in no list. So this says
/// nothing where anything is lowered, and only a wound to the other speaks against its harmful name.
std::optional<RoleByCode> role_without_harm(const ContactFacts& facts, std::size_t player) {
  const HitEffects& runs = facts.effects;
  const SideFacts& other = facts.sides.at(1 - player);
  const NameTraits& named = other.named;
  if (runs.may_cost.at(player)) return std::nullopt;
  const bool goes_on = !facts.is_usual(facts.sides.at(player).harmed);
  const std::string& wound = runs.wounds.at(1 - player);
  if (!wound.empty() && goes_on && !may_be_solid(other, runs)) return RoleByCode{Role::rewards, wound};
  if (named.is_harmful() || named.shot) return role_of_harmless_foe(facts, player);
  if (named.ball) return std::nullopt;
  const bool is_wanted = named.pickup || named.token;
  if (const std::string& barrier = runs.barrier_to(player); !barrier.empty() && !is_wanted)
    return RoleByCode{Role::solid, barrier};
  const bool takes_it = !runs.removes.at(1 - player).empty() || facts.is_usual(other.vanished) ||
                        facts.is_usual(other.harmed_at_once);
  if (!runs.gains.empty() && (is_wanted || (takes_it && goes_on)))
    return RoleByCode{Role::rewards, runs.gains};
  if (named.pickup) return runs.only_draws ? std::optional(RoleByCode{Role::trigger}) : std::nullopt;
  if (!runs.wins.empty()) return RoleByCode{Role::trigger, runs.wins};
  if (runs.are_read() && other.is_wall()) return RoleByCode{Role::solid};
  return std::nullopt;
}

}  // namespace

std::optional<RoleByCode> role_by_code(const ContactFacts& facts, std::size_t player) {
  const HitEffects& runs = facts.effects;
  const SideFacts& other = facts.sides.at(1 - player);
  const std::string& harm = harm_to(player, runs);
  if (harm.empty() && runs.ends.empty()) return role_without_harm(facts, player);
  RoleByCode hurts{Role::hurts, harm.empty() ? runs.ends : harm};
  if (other.named.is_harmful()) return hurts;
  // A pipe may be stood on, and end the game at its side.
  const bool is_deadly_wall = !runs.ends.empty() && runs.wins.empty() && !runs.asks.at(1 - player) &&
                              (facts.froze > 0 || facts.sides.at(player).harmed_at_once > 0);
  if (may_be_solid(other, runs)) return is_deadly_wall ? std::optional(hurts) : std::nullopt;
  if (harm.empty() && !runs.wins.empty())
    return RoleByCode{Role::trigger, runs.wins};  // A goal ends the game too.
  const bool may_be_wanted = (other.named.pickup || other.named.token) && runs.harms.at(player).empty();
  if (may_be_wanted || !runs.gains.empty() || !runs.wins.empty()) return std::nullopt;
  return hurts;
}

}  // namespace hitlens::app
