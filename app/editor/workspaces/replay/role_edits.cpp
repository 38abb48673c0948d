// Saves what the user says that the game means by a contact.

#include <algorithm>
#include <memory>

#include "editor/workspaces/replay/replay_workspace.hpp"

namespace hitlens::app {
namespace {

bool has_same_layers(const Contact& one, const Contact& other) {
  return std::minmax(one.a, one.b) == std::minmax(other.a, other.b);
}

/// An entry for two layers outlasts an edit that moves the test to another line. So it names the test only
/// where it would otherwise speak for a second test of those layers too.
bool needs_name_of_test(const Contact& contact, const std::vector<ContactRole>& roles,
                        const RoleEntries& entries) {
  const auto is_second_test = [&](const ContactRole& other) {
    return other.hits > 0 && other.contact.by != contact.by && has_same_layers(other.contact, contact);
  };
  const auto names_a_test = [&](const RoleEntry& entry) {
    return !entry.names.by.empty() && has_same_layers(entry.names, contact);
  };
  return std::ranges::any_of(roles, is_second_test) || std::ranges::any_of(entries, names_a_test);
}

}  // namespace

void ReplayWorkspace::set_role(const ContactRole& meant) {
  const Project* own = project();
  Contact names = meant.contact;
  if (!needs_name_of_test(names, audit().roles, own != nullptr ? own->contacts : RoleEntries()))
    names.by.clear();
  const auto entry = std::make_shared<Json>(role_entry_json(names, meant.role));
  // Only the last entry that fits counts, so the new one must keep the slack.
  if (meant.slack != default_slack) (*entry)["slack"] = json_of(meant.slack);
  const auto change = [entry, removed = std::make_shared<RemovedEntries>()](Json& document, bool forward) {
    if (forward)
      *removed = set_contact_entry(document, *entry);
    else
      unset_contact_entry(document, *entry, *removed);
  };
  const std::string words = in_quotes(meant.text());
  edit_project_file(own != nullptr ? full_path(own->file) : file_.parent_path() / project_file_name,
                    "Set Role", {change, "Saved " + words + " in", "Took " + words + " out of", false});
}

}  // namespace hitlens::app
