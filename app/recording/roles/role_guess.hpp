// From what a recording shows to the role of each contact.
#pragma once

#include "recording/roles/contact_table.hpp"

namespace hitlens::app {

/// One for each contact, in their order: its entry's role, or else a guess.
std::vector<ContactRole> choose_roles(std::vector<ContactFacts> contacts);

}  // namespace hitlens::app
