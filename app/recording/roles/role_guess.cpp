#include "recording/roles/role_guess.hpp"

#include <fmt/core.h>

#include "recording/roles/players.hpp"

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
    if (named.zone && !named.is_harmful()) return by_name(Role::trigger);
    if (players_.is_players_shot(other_) && !is_usual(own_.harmed_at_once))
      return guess(Role::trigger, "{1} comes from {0}");
    if (named.pickup && !named.is_harmful() && !named.wall) return by_name(Role::rewards);
    if (is_usual(own_.harmed_at_once)) return guess(Role::hurts, "{0} is gone, blinks or starts again");
    if (is_usual(facts_.froze)) return guess(Role::hurts, "the game stops");
    if (named.is_harmful()) return by_name(Role::hurts);
    if (named.shot) return with_shot();
    if (named.pickup && is_usual(other_.vanished))
      return guess(Role::rewards, "{1} is gone, and {0} goes on");
    if (is_wall(other_) && !is_passed_through()) return by_name(Role::solid);
    if (is_usual(own_.harmed)) return guess(Role::hurts, "{0} is gone, blinks or starts again");
    if (is_usual(facts_.blocked) && is_scenery(other_)) return guess(Role::solid, "{1} stops {0}");
    if (named.prop && !is_usual(facts_.blocked)) return by_name(Role::hurts);
    // What flies at the player and is gone may as well be a bullet.
    if (is_usual(other_.vanished) && !other_.has_moved)
      return guess(Role::rewards, "{1} is gone, and {0} goes on");
    if (is_wall(other_)) return by_name(Role::solid);
    if (is_passed_through() && !other_.has_moved) return guess(Role::trigger, "{0} passes through unharmed");
    return {.subject = subject_};
  }

  /// For a subject that the player fires.
  [[nodiscard]] RoleGuess as_players_shot() const {
    if (other_.named.zone) return by_name(Role::trigger);
    if (is_usual(other_.vanished)) return guess(Role::rewards, "{0} is the player's, and {1} is gone");
    if (!other_.named.foe && (is_wall(other_) || (!other_.has_moved && facts_.watched > 0)))
      return guess(Role::solid, "{1} stays where it is");
    return guess(Role::rewards, "{0} is the player's");
  }

  /// Whether the other side plainly is what the subject stands on or runs into.
  [[nodiscard]] std::optional<RoleGuess> against_wall() const {
    if (is_wall(other_) && !(is_wall(own_) && (own_.is_level || other_.has_moved))) {
      if (!own_.has_art && own_.has_moved) return guess(Role::trigger, "{0} is a probe with no art");
      if (!own_.has_moved && !other_.has_moved && facts_.has_had_hit && !own_.named.foe)
        return guess(Role::trigger, "neither ever moves");
      return by_name(Role::solid);
    }
    if (is_usual(facts_.blocked) && own_.has_moved && is_scenery(other_) && !other_.named.is_harmful())
      return guess(Role::solid, "{1} stops {0}");
    return std::nullopt;
  }

  /// For a shot whose owner was not seen. What it destroys, or what is named as a target, it was aimed at.
  [[nodiscard]] bool is_aimed_shot() const {
    const NameTraits& target = other_.named;
    return own_.named.shot && !own_.named.foe && !target.shot && !target.player && !target.vehicle &&
           (target.is_harmful() || target.prop || (is_usual(other_.vanished) && !was_fired_by_another()));
  }

  [[nodiscard]] RoleGuess guess(Role role, const char* why) const {
    const Contact& names = facts_.contact;
    return {
        role, subject_,
        fmt::format(fmt::runtime(why), subject_ == 0 ? names.a : names.b, subject_ == 0 ? names.b : names.a)};
  }
  [[nodiscard]] RoleGuess by_name(Role role) const { return guess(role, "by the names"); }

 private:
  static bool is_wall(const SideFacts& side) { return side.is_level || (side.named.wall && !side.named.foe); }
  static bool is_scenery(const SideFacts& side) {
    return !side.has_moved || (side.named.prop && !side.steers);
  }

  /// Whether it followed at least half of the watched hits.
  [[nodiscard]] bool is_usual(int count) const { return count > 0 && 2 * count >= facts_.watched; }
  /// One or two hits with no outcome may have come while the player could not be hurt.
  [[nodiscard]] bool is_passed_through() const {
    return facts_.watched >= 3 && facts_.passed == facts_.watched;
  }
  [[nodiscard]] bool was_fired_by_another() const { return !own_.appeared_beside.empty(); }

  [[nodiscard]] RoleGuess with_shot() const {
    const bool is_returned = is_usual(facts_.blocked) && other_.most_at_once <= 3;
    return is_returned ? guess(Role::rewards, "{1} bounces off {0}") : by_name(Role::hurts);
  }

  const ContactFacts& facts_;
  std::size_t subject_;
  const Players& players_;
  const SideFacts& own_;
  const SideFacts& other_;
};

RoleGuess guess_role(const ContactFacts& facts, const Players& players) {
  if (const auto player = players.side_in(facts)) return ContactView(facts, *player, players).as_player();
  const std::array views{ContactView(facts, 0, players), ContactView(facts, 1, players)};
  const auto& [first, second] = facts.sides;
  for (const std::size_t side : {0, 1}) {
    if (facts.sides.at(1 - side).named.zone) return views.at(side).by_name(Role::trigger);
  }
  for (const std::size_t side : {0, 1}) {
    if (players.is_players_shot(facts.sides.at(side))) return views.at(side).as_players_shot();
  }
  for (const ContactView& view : views) {
    if (view.is_aimed_shot()) return view.by_name(Role::rewards);
  }
  for (const ContactView& view : views) {
    if (const auto wall = view.against_wall()) return *wall;
  }
  if (players.are_named() && first.named.is_thing() && second.named.is_thing())
    return views[0].guess(Role::trigger, "neither is the player");
  for (const std::size_t side : {0, 1}) {
    const NameTraits& own = facts.sides.at(side).named;
    const NameTraits& other = facts.sides.at(1 - side).named;
    if (own.is_thing() || !(other.is_harmful() || other.pickup)) continue;
    return views.at(side).by_name(other.is_harmful() ? Role::hurts : Role::rewards);
  }
  return {};
}

/// The side that an entry calls `a`, where it names just one that way.
std::optional<std::size_t> subject_by(const RoleEntry& entry, const Contact& contact) {
  const bool in_order = entry.fits_in_order(contact);
  if (in_order == entry.fits_in_order({contact.b, contact.a, contact.by})) return std::nullopt;
  return in_order ? 0 : 1;
}

ContactRole role_of(const ContactFacts& facts, const Players& players) {
  RoleGuess chosen = guess_role(facts, players);
  const bool is_given = facts.entry && facts.entry->role;
  if (is_given)
    chosen = {*facts.entry->role, subject_by(*facts.entry, facts.contact).value_or(chosen.subject)};
  ContactRole role{facts.contact, chosen.subject == 1, chosen.role,      !is_given,
                   chosen.why,    facts.slack(),       facts.encounters, facts.hits};
  if (role.is_turned_round) role.contact.a.swap(role.contact.b);
  return role;
}

}  // namespace

std::vector<ContactRole> choose_roles(const std::vector<ContactFacts>& contacts) {
  const Players players(contacts);
  std::vector<ContactRole> roles;
  roles.reserve(contacts.size());
  // For each two layers, the test with the most hits.
  std::map<std::pair<std::string, std::string>, std::size_t> leading;
  for (const ContactFacts& facts : contacts) {
    std::size_t& lead = leading.try_emplace({facts.contact.a, facts.contact.b}, roles.size()).first->second;
    const auto weight = [](const ContactFacts& of) { return std::pair(of.hits, !of.contact.by.empty()); };
    if (weight(facts) > weight(contacts[lead])) lead = roles.size();
    roles.push_back(role_of(facts, players));
  }
  // A test that never hit shows nothing of what it means, and neither does a miss that has no claim.
  for (std::size_t i = 0; i < roles.size(); ++i) {
    const ContactFacts& facts = contacts[i];
    const ContactRole lead = roles[leading.at({facts.contact.a, facts.contact.b})];
    if (facts.hits > 0 || !roles[i].is_guess || !(lead.is_guess || facts.contact.by.empty())) continue;
    roles[i] = lead;
    roles[i].contact.by = facts.contact.by;
    roles[i].slack = facts.slack();
    roles[i].encounters = facts.encounters;
    roles[i].hits = 0;
  }
  return roles;
}

}  // namespace hitlens::app
