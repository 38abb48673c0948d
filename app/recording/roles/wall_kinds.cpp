#include "recording/roles/wall_kinds.hpp"

#include <algorithm>

namespace hitlens::app {
namespace {

/// By the layers of a body and of a wall.
std::map<std::pair<std::string, std::string>, WallKind> wall_kinds_in(
    const std::vector<ContactFacts>& contacts) {
  std::map<std::pair<std::string, std::string>, WallKind> kinds;
  for (const ContactFacts& facts : contacts) {
    const auto& [a, b, by] = facts.contact;
    for (const std::size_t wall : {0, 1}) {
      if (facts.effects.barrier_to(1 - wall).empty() || facts.effects.asks.at(wall)) continue;
      WallKind& kind = kinds[wall == 1 ? std::pair(a, b) : std::pair(b, a)];
      kind = std::max(kind, facts.effects.stops_sideways ? WallKind::full : WallKind::uniform);
    }
  }
  return kinds;
}

/// For each layer, the art that never stopped anything while other art of it did.
std::map<std::string, std::set<std::string>> passable_art_in(const std::vector<ContactFacts>& contacts) {
  std::map<std::string, std::map<std::string, bool>> has_blocked;
  for (const ContactFacts& facts : contacts) {
    for (const std::size_t side : {0, 1}) {
      for (const auto& [art, blocked] : facts.sides.at(side).has_blocked_by_art) {
        bool& ever = has_blocked[side == 0 ? facts.contact.a : facts.contact.b][art];
        ever = ever || blocked;
      }
    }
  }
  std::map<std::string, std::set<std::string>> passable;
  for (const auto& [layer, by_art] : has_blocked) {
    if (std::ranges::none_of(by_art, [](const auto& entry) { return entry.second; })) continue;
    for (const auto& [art, blocked] : by_art) {
      if (!blocked) passable[layer].insert(art);
    }
  }
  return passable;
}

}  // namespace

void note_kinds_of_wall(const std::vector<ContactFacts>& contacts, std::vector<ContactRole>& roles) {
  const auto kinds = wall_kinds_in(contacts);
  const auto passable = passable_art_in(contacts);
  for (ContactRole& role : roles) {
    if (role.role != Role::solid) continue;
    if (const auto kind = kinds.find({role.contact.a, role.contact.b}); kind != kinds.end())
      role.wall = kind->second;
    if (const auto art = passable.find(role.contact.b); art != passable.end())
      role.passable_art = art->second;
  }
}

}  // namespace hitlens::app
