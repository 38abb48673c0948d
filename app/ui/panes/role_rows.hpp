// The role that applied to a contact, and the buttons that correct it.
#pragma once

#include <string>
#include <vector>

#include "ui/widgets.hpp"

namespace hitlens::app {

/// "hurts", or "hurts?" for a guess.
std::string short_role_text(const ContactRole& role);
/// The role as a sentence, and where it comes from.
std::string role_reason_text(const ContactRole& role);
/// That, on one line.
void draw_role_reason(Ui& ui, const ContactRole& role);
/// One line of buttons, each of which saves a role. Tests find them as `name` and the role, such as
/// "role 0 solid", or "role 0 turned" for `hurts` the other way round.
void draw_role_choice(Ui& ui, const ContactRole& role, const std::string& name);
/// Both lines for each contact.
void draw_roles(Ui& ui, const std::vector<const ContactRole*>& roles);

}  // namespace hitlens::app
