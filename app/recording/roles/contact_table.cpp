#include "recording/roles/contact_table.hpp"

#include <tuple>

namespace hitlens::app {
namespace {

SideFacts first_facts_of(const SpriteProperties& sprite) {
  return {.named = traits_of(sprite), .has_art = sprite.appearance.shapes == nullptr};
}

}  // namespace

ContactRef ContactTable::find(const SpriteProperties& first, const SpriteProperties& second,
                              const std::string& by) {
  constexpr std::size_t most_contacts = 20'000;  // A game may give each sprite a layer of its own.
  Contact contact{first.kind(), second.kind()};
  // Where all sprites share a layer, their art keeps the player on one side.
  const bool is_swapped =
      std::tie(contact.b, second.source, second.art) < std::tie(contact.a, first.source, first.art);
  if (is_swapped) contact.a.swap(contact.b);
  key_.assign(contact.a).append(1, '\0').append(contact.b).append(1, '\0').append(by);
  if (const auto known = places_.find(key_); known != places_.end()) return {known->second, is_swapped};
  if (facts_.size() > most_contacts) return {most_contacts, is_swapped};
  if (facts_.size() == most_contacts) {
    facts_.push_back({.contact{"(other layers)", "(other layers)"}, .given_slack = slack_});
    return {most_contacts, is_swapped};
  }
  contact.by = by;
  places_.emplace(key_, facts_.size());
  ContactFacts& facts = facts_.emplace_back(ContactFacts{
      .contact = std::move(contact),
      .given_slack = slack_,
      .sides{first_facts_of(is_swapped ? second : first), first_facts_of(is_swapped ? first : second)}});
  if (const RoleEntry* entry = entry_for(entries_, facts.contact)) {
    facts.entry = *entry;
    if (!slack_) facts.given_slack = entry->slack;
  }
  return {facts_.size() - 1, is_swapped};
}

}  // namespace hitlens::app
