// From the code that a hit on the player runs to the role of that contact.
#pragma once

#include "recording/roles/contact_table.hpp"

namespace hitlens::app {

struct RoleByCode {
  Role role = Role::none;
  std::string statement;  ///< The one that shows it. It is empty if the code only bears out a name.
};

/// `player` is the player's side. One test may serve for several kinds of things, so code that points two
/// ways gives nothing.
std::optional<RoleByCode> role_by_code(const ContactFacts& facts, std::size_t player);

}  // namespace hitlens::app
