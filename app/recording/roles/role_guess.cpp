#include "recording/roles/role_guess.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "recording/roles/code_guess.hpp"
#include "recording/roles/players.hpp"
#include "recording/roles/wall_kinds.hpp"

namespace hitlens::app {
namespace {

struct RoleGuess {
  Role role = Role::none;
  std::size_t subject = 0;  ///< The side that becomes `a`.
  std::string why;
};

/// One contact, seen from one of its sides. Each function tries the surest signs first.
class ContactView {
 public:
  ContactView(const ContactFacts& facts, std::size_t subject, const Players& players)
      : facts_(facts),
        subject_(subject),
        players_(players),
        own_(facts.sides.at(subject)),
        other_(facts.sides.at(1 - subject)) {}

  /// For a subject that is the player.
  [[nodiscard]] RoleGuess as_player() const {
    const NameTraits& named = other_.named;
    const HitEffects& runs = facts_.effects;
    const bool is_taken =
        !runs.gains.empty() && !runs.removes.at(1 - subject_).empty();  // A "Point" may be a coin.
    if (named.zone && !named.is_harmful() && !(is_taken && other_.has_art)) return by_name(Role::trigger);
    if (const auto said = facts_.is_range ? std::nullopt : role_by_code(facts_, subject_))
      return by_code(said->role, said->statement);
    if (other_.is_mixed) return guess(Role::hurts, "some of {1} are named as harmful");
    if (named.pickup && !named.is_harmful() && !named.block && !named.wall) return by_name(Role::rewards);
    if (is_usual(own_.harmed_at_once) && own_.harmed_at_once > facts_.blocked)
      return guess(Role::hurts, shows_harm);
    if (facts_.is_range && !is_usual(own_.harmed))
      return guess(Role::trigger, "a shape is the size of a range");
    if ((named.pickup || named.token) && is_usual(other_.vanished) && !is_usual(own_.harmed))
      return guess(Role::rewards, "{1} is gone, and {0} goes on");
    if (named.is_harmful()) return by_name(Role::hurts);
    if (named.ball && own_.named.paddle) return by_name(Role::rewards);
    if (named.ball && is_usual(facts_.blocked) && !is_usual(own_.harmed))
      return guess(Role::rewards, "{1} bounces off {0}");
    if (other_.is_wall() && !is_always(own_.harmed, 2)) return by_name(Role::solid);
    // Where the world scrolls past the player, it also stands still when a tree is in the way.
    const int stops = std::max(facts_.froze, named.block || named.ball ? 0 : other_.halted);
    if (named.prop ? is_always(stops, 1) : is_usual(stops)) return guess(Role::hurts, "the game stops");
    if (named.shot) return by_name(Role::hurts);
    return by_outcome_for_player();
  }

  /// For a subject that the player fires.
  [[nodiscard]] RoleGuess as_players_shot() const {
    if (is_usual(other_.vanished)) return guess(Role::rewards, "{0} is the player's, and {1} is gone");
    if (other_.vanished > 0 && !other_.is_wall())
      return guess(Role::rewards, "{0} is the player's, and wears {1} down");
    if (other_.is_wall() || (!other_.named.is_harmful() && !other_.has_moved && facts_.watched > 0))
      return guess(Role::solid, "{1} stays where it is");
    return guess(Role::rewards, "{0} is the player's");
  }

  /// Whether the other side plainly is what the subject stands on or runs into.
  [[nodiscard]] std::optional<RoleGuess> against_wall() const {
    if (other_.is_wall() && (!own_.is_wall() || (own_.has_moved && !other_.has_moved))) {
      return !own_.has_art && own_.has_moved ? guess(Role::trigger, "{0} is a probe with no art")
                                             : by_name(Role::solid);
    }
    const bool is_harmless = facts_.effects.are_read() && !facts_.effects.does_more_to(subject_);
    if (other_.named.block && !own_.named.block && !own_.named.wall &&
        ((own_.named.is_thing() && facts_.watched > 0) || (is_harmless && !other_.has_moved)))
      return by_name(Role::solid);
    if (is_usual(facts_.blocked) && own_.has_moved && is_scenery(other_) && !other_.named.is_harmful())
      return guess(Role::solid, "{1} stops {0}");
    const std::string& barrier = facts_.effects.barrier_to(subject_);
    const bool is_only_barrier = is_harmless && !facts_.effects.does_more_to(1 - subject_);
    if (!barrier.empty() && own_.has_moved &&
        (is_only_barrier || (is_scenery(other_) && !other_.named.is_harmful())))
      return by_code(Role::solid, barrier);
    return std::nullopt;
  }

  /// For a shot whose owner was not seen. What it destroys, or what is named as a target, it was aimed at.
  [[nodiscard]] bool is_aimed_shot() const {
    const NameTraits& target = other_.named;
    if (own_.named.foe || target.shot || target.player || target.vehicle) return false;
    if (own_.named.ball) return target.foe || is_usual(other_.vanished);
    const HitEffects& runs = facts_.effects;
    const bool destroys = !runs.removes.at(1 - subject_).empty() && !runs.has_stakes() && players_.are_sure();
    return own_.named.shot && (target.is_harmful() || destroys || (target.prop && !other_.is_wall()) ||
                               (is_usual(other_.vanished) && own_.appeared_beside.empty()));
  }

  [[nodiscard]] RoleGuess guess(Role role, const char* why) const {
    const Contact& names = facts_.contact;
    return {
        role, subject_,
        fmt::format(fmt::runtime(why), subject_ == 0 ? names.a : names.b, subject_ == 0 ? names.b : names.a)};
  }
  [[nodiscard]] RoleGuess by_name(Role role) const { return guess(role, "by the names"); }

 private:
  static constexpr const char* shows_harm = "{0} is gone, blinks or starts again";

  static bool is_scenery(const SideFacts& side) {
    return !side.has_moved || ((side.named.prop || side.named.block) && !side.steers);
  }

  [[nodiscard]] bool is_usual(int count) const { return facts_.is_usual(count); }
  /// Whether it followed four in five of the watched hits, and at least `fewest`.
  [[nodiscard]] bool is_always(int count, int fewest) const {
    return count >= fewest && 5 * count >= 4 * facts_.watched;
  }

  /// Whether the two mostly stay together for a third of a second or more.
  [[nodiscard]] bool lingers() const { return facts_.hit_claims >= 20 * facts_.hits; }

  [[nodiscard]] RoleGuess by_code(Role role, const std::string& statement) const {
    return statement.empty() ? by_name(role) : RoleGuess{role, subject_, "a hit runs " + statement};
  }

  /// For the player and something whose name settles nothing.
  [[nodiscard]] RoleGuess by_outcome_for_player() const {
    const NameTraits& named = other_.named;
    // What flies at the player and is gone may as well be a bullet, unless the game shows harm otherwise.
    const bool may_be_pickup =
        named.pickup || named.token || (!named.prop && (!other_.has_moved || players_.is_harm_shown()));
    if (is_always(own_.harmed, 1)) return guess(Role::hurts, shows_harm);
    if (is_usual(other_.vanished) && may_be_pickup)
      return guess(Role::rewards, "{1} is gone, and {0} goes on");
    if (is_usual(facts_.blocked) && is_scenery(other_)) return guess(Role::solid, "{1} stops {0}");
    if (is_usual(own_.harmed)) return guess(Role::hurts, shows_harm);
    // Who slides along a wall is stopped by few of the hits.
    if (facts_.blocked >= 2 && is_scenery(other_)) return guess(Role::solid, "{1} stops {0}");
    if (named.block && (facts_.watched >= 3 || (facts_.watched > 0 && lingers())))
      return by_name(Role::solid);
    if (named.prop && facts_.blocked == 0) return by_name(Role::hurts);
    // A single hit with no outcome may have come while the player could not be hurt. And where no harm is
    // ever shown, a health bar may hide it, unless the player is happy to stay.
    if (facts_.watched >= 2 && !other_.has_moved && !is_usual(other_.vanished) &&
        (players_.is_harm_shown() || lingers()))
      return guess(Role::trigger, "{0} passes through unharmed");
    if (other_.has_moved && players_.is_players_shot(other_))
      return guess(Role::trigger, "{1} comes from {0}");
    return {.subject = subject_};
  }

  const ContactFacts& facts_;
  std::size_t subject_;
  const Players& players_;
  const SideFacts& own_;
  const SideFacts& other_;
};

/// For two layers of which neither is the player, or a shot of the player's, or a wall.
RoleGuess guess_for_others(const ContactFacts& facts, const std::array<ContactView, 2>& views,
                           const Players& players) {
  const auto& [first, second] = facts.sides;
  if (facts.is_usual(facts.blocked) && facts.watched >= 3)
    return views[0].guess(Role::solid, "they stop each other");
  if (first.named.shot && second.named.shot && first.has_several_ids && second.has_several_ids)
    return views[0].guess(Role::rewards, "one shot stops another");
  if (!players.are_sure()) {
    for (const std::size_t side : {0, 1}) {
      const NameTraits& other = facts.sides.at(1 - side).named;
      const SideFacts& own = facts.sides.at(side);
      if (own.named.is_thing() || comes_and_goes(own) || !(other.is_harmful() || other.pickup)) continue;
      return views.at(side).by_name(other.is_harmful() ? Role::hurts : Role::rewards);
    }
    return {};
  }
  const auto may_be_player = [](const SideFacts& side) {
    return side.named.player || (side.named.vehicle && !side.named.is_thing() && side.most_at_once <= 2);
  };
  const bool are_things =
      facts.contact.a == facts.contact.b || (first.named.is_thing() && second.named.is_thing());
  if (may_be_player(first) || may_be_player(second) || (facts.watched == 0 && !are_things)) return {};
  if (!are_things && (facts.is_usual(first.vanished) || facts.is_usual(second.vanished)))
    return views[0].guess(Role::rewards, "one is gone, and neither is the player");
  // What flies through scenery has tunnelled, whoever it is.
  return views[0].guess(first.has_moved && second.has_moved ? Role::ignore : Role::trigger,
                        "neither is the player");
}

RoleGuess guess_role(const ContactFacts& facts, const Players& players) {
  if (const auto player = players.side_in(facts)) return ContactView(facts, *player, players).as_player();
  const std::array views{ContactView(facts, 0, players), ContactView(facts, 1, players)};
  for (const std::size_t side : {0, 1}) {
    if (facts.sides.at(1 - side).named.zone) return views.at(side).by_name(Role::trigger);
  }
  // An engine tells of every overlap, also of a coin that was laid on a platform.
  constexpr std::int64_t a_second = 60;
  const auto& [first, second] = facts.sides;
  if (players.are_known() && !first.has_moved && !second.has_moved && facts.hit_claims >= a_second &&
      first.named.is_thing() && second.named.is_thing() && !first.named.foe && !second.named.foe)
    return views[0].guess(Role::ignore, "neither ever moves");
  for (const std::size_t side : {0, 1}) {
    if (players.is_players_shot(facts.sides.at(side))) return views.at(side).as_players_shot();
  }
  for (const ContactView& view : views) {
    if (view.is_aimed_shot()) return view.by_name(Role::rewards);
  }
  for (const ContactView& view : views) {
    if (const auto wall = view.against_wall()) return *wall;
  }
  return guess_for_others(facts, views, players);
}

/// The side that an entry calls `a`, where it names just one that way.
std::optional<std::size_t> subject_by(const RoleEntry& entry, const Contact& contact) {
  const bool in_order = entry.fits_in_order(contact);
  if (in_order == entry.fits_in_order({contact.b, contact.a, contact.by})) return std::nullopt;
  return in_order ? 0 : 1;
}

/// For a contact that the engine finds, and that no code of the game hears of.
RoleGuess as_unheard(const ContactFacts& facts, const RoleGuess& guess) {
  if (facts.effects.blocks != true) return {Role::ignore, guess.subject, "the game does not listen for it"};
  const bool has_stakes =
      guess.role == Role::hurts || guess.role == Role::rewards || guess.role == Role::none;
  return has_stakes ? RoleGuess{Role::solid, guess.subject, "the engine only keeps them apart"} : guess;
}

/// Where nothing at all is heard, the game `listens` in some way that the recorder cannot see.
ContactRole role_of(const ContactFacts& facts, const Players& players, bool listens) {
  RoleGuess chosen = guess_role(facts, players);
  const bool is_unheard = listens && facts.effects.is_heard == false;
  if (is_unheard) chosen = as_unheard(facts, chosen);
  const bool is_given = facts.entry && facts.entry->role;
  if (is_given)
    chosen = {*facts.entry->role, subject_by(*facts.entry, facts.contact).value_or(chosen.subject)};
  ContactRole role{facts.contact,     chosen.subject == 1, chosen.role,      !is_given, chosen.why,
                   facts.blocked > 0, facts.slack(),       facts.encounters, facts.hits};
  if (role.is_turned_round) role.contact.a.swap(role.contact.b);
  role.is_unheard = is_unheard && !is_given;
  const SideFacts& own = facts.sides.at(chosen.subject);
  role.is_stomped = own.stomps > 0 && 2 * own.stomps >= own.falls;
  return role;
}

/// In an engine an enemy is often a body, an area that hurts and one to be stomped. Where the code shows
/// which of its tests does the harm, the others are not harmful by its name alone.
void leave_harm_to_its_test(const std::vector<ContactFacts>& contacts, std::vector<ContactRole>& roles) {
  const auto harms_by_code = [&](std::size_t i) {
    const HitEffects& runs = contacts[i].effects;
    const std::size_t player = roles[i].is_turned_round ? 1 : 0;
    return runs.has_stakes() || runs.may_cost.at(player) || !runs.harms.at(player).empty() ||
           !runs.removes.at(player).empty();
  };
  std::map<std::pair<std::string, std::string>, std::string> harmful;
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const auto& [a, b, by] = roles[i].contact;
    if (roles[i].role == Role::hurts && harms_by_code(i)) harmful.try_emplace({a, b}, by);
  }
  for (std::size_t i = 0; i < roles.size(); ++i) {
    ContactRole& role = roles[i];
    const HitEffects& runs = contacts[i].effects;
    const auto found = harmful.find({role.contact.a, role.contact.b});
    if (found == harmful.end() || !role.is_guess || role.role != Role::hurts || !runs.blocks ||
        harms_by_code(i))
      continue;
    const std::size_t enemy = role.is_turned_round ? 0 : 1;
    const bool is_stomp = !runs.harms.at(enemy).empty() || !runs.removes.at(enemy).empty();
    if (!*runs.blocks && !is_stomp) continue;
    role.role = *runs.blocks ? Role::solid : Role::trigger;
    role.why = "the harm is done at " + found->second;
  }
}

}  // namespace

std::vector<ContactRole> choose_roles(std::vector<ContactFacts> contacts) {
  name_steered_players(contacts);
  const Players players(contacts);
  const bool listens =
      std::ranges::any_of(contacts, [](const ContactFacts& facts) { return facts.effects.is_heard == true; });
  std::vector<ContactRole> roles;
  roles.reserve(contacts.size());
  // For each two layers, the test with the most hits.
  std::map<std::pair<std::string, std::string>, std::size_t> leading;
  for (const ContactFacts& facts : contacts) {
    std::size_t& lead = leading.try_emplace({facts.contact.a, facts.contact.b}, roles.size()).first->second;
    const auto weight = [](const ContactFacts& of) { return std::pair(of.hits, !of.contact.by.empty()); };
    if (weight(facts) > weight(contacts[lead])) lead = roles.size();
    roles.push_back(role_of(facts, players, listens));
  }
  // A test that never hit shows nothing of what it means but its code. Nor does a miss that has no claim.
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const ContactFacts& facts = contacts[i];
    const ContactRole lead = roles[leading.at({facts.contact.a, facts.contact.b})];
    const bool has_own_code =
        (facts.effects.are_read() || facts.effects.is_heard == false) && roles[i].role != Role::none;
    if (facts.hits > 0 || has_own_code || !roles[i].is_guess || !(lead.is_guess || facts.contact.by.empty()))
      continue;
    roles[i] = lead;
    roles[i].contact.by = facts.contact.by;
    roles[i].slack = facts.slack();
    roles[i].encounters = facts.encounters;
    roles[i].hits = 0;
  }
  leave_harm_to_its_test(contacts, roles);
  note_kinds_of_wall(contacts, roles);
  return roles;
}

}  // namespace hitlens::app
