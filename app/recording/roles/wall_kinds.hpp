// Tells the walls that stop a body from the grass and the one-way platforms that a game tests with them.
#pragma once

#include "recording/roles/contact_table.hpp"

namespace hitlens::app {

/// Fills in each role's `wall` and `passable_art`.
void note_kinds_of_wall(const std::vector<ContactFacts>& contacts, std::vector<ContactRole>& roles);

}  // namespace hitlens::app
