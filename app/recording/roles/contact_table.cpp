#include "recording/roles/contact_table.hpp"

#include <algorithm>
#include <tuple>

namespace hitlens::app {
namespace {

constexpr std::size_t most_contacts = 20'000;  // A game may give each sprite a layer of its own.

SideFacts first_facts_of(const SpriteProperties& sprite) {
  return {.named = traits_of(sprite), .has_art = sprite.appearance.shapes == nullptr};
}

void take_effects(ContactFacts& facts, const TestCode& code) {
  facts.effects = effects_of(code);
  if (code.layers[0] != facts.contact.a) facts.effects.swap_sides();
}

void set_key(std::string& key, std::string_view a, std::string_view b, std::string_view by) {
  key.assign(a).append(1, '\0').append(b).append(1, '\0').append(by);
}

}  // namespace

ContactRef ContactTable::find(const SpriteProperties& first, const SpriteProperties& second,
                              const std::string& by) {
  const SpriteProperties& one = first.unposed();
  const SpriteProperties& other = second.unposed();
  std::string_view a = one.kind_view();
  std::string_view b = other.kind_view();
  // Where all sprites share a layer, their art keeps the player on one side.
  const bool is_swapped =
      &one != &other && std::tie(b, other.source, other.art) < std::tie(a, one.source, one.art);
  if (is_swapped) a.swap(b);
  if (last_found_) {
    const Contact& last = facts_[*last_found_].contact;
    if (last.a == a && last.b == b && last.by == by) return {*last_found_, is_swapped};
  }
  set_key(key_, a, b, by);
  if (const auto known = places_.find(key_); known != places_.end())
    return {last_found_.emplace(known->second), is_swapped};
  if (facts_.size() > most_contacts) return {most_contacts, is_swapped};
  if (facts_.size() == most_contacts) {
    facts_.push_back({.contact{"(other layers)", "(other layers)"}, .given_slack = slack_});
    return {most_contacts, is_swapped};
  }
  places_.emplace(key_, facts_.size());
  ContactFacts& facts = facts_.emplace_back(ContactFacts{
      .contact{std::string(a), std::string(b), by},
      .given_slack = slack_,
      .sides{first_facts_of(is_swapped ? second : first), first_facts_of(is_swapped ? first : second)}});
  if (const RoleEntry* entry = entry_for(entries_, facts.contact)) {
    facts.entry = *entry;
    if (!slack_) facts.given_slack = entry->slack;
  }
  if (const auto code = code_.find(facts.contact); code != code_.end()) take_effects(facts, *code->second);
  return {facts_.size() - 1, is_swapped};
}

void ContactTable::read_code(const std::shared_ptr<const TestCodes>& code) {
  if (!code || code == last_code_) return;
  last_code_ = code;
  for (const std::shared_ptr<const TestCode>& entry : *code) {
    const auto [a, b] = std::minmax(entry->layers[0], entry->layers[1]);
    if (code_.size() == most_contacts || !code_.try_emplace({a, b, entry->by}, entry).second) continue;
    set_key(key_, a, b, entry->by);
    if (const auto known = places_.find(key_); known != places_.end())
      take_effects(facts_[known->second], *entry);
  }
}

std::vector<ContactFacts> ContactTable::with_code() const {
  std::vector<ContactFacts> all = facts_;
  for (ContactFacts& facts : all) {
    const auto found = code_.find(facts.contact);
    if (found == code_.end()) continue;
    const TestCode& code = *found->second;
    const bool is_swapped = code.layers[0] != facts.contact.a;
    for (const std::size_t i : {0, 1}) {
      SideFacts& side = facts.sides.at(is_swapped ? 1 - i : i);
      side.named = with_variables(side.named, code.names.at(i));
      side.is_steered = code.is_steered.at(i);
    }
  }
  return all;
}

}  // namespace hitlens::app
