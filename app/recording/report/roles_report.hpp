// The roles of a recording's contacts, for people and for scripts.
#pragma once

#include "findings/audit.hpp"
#include "recording/rules/recording_audit.hpp"

namespace hitlens::app {

/// Null for a role that is not known.
Json json_of(Role role);
Json roles_json(const std::vector<ContactRole>& roles);
// These show the contacts that had an encounter.
std::string roles_text(const std::vector<ContactRole>& roles);
std::string roles_html(const std::vector<ContactRole>& roles);
std::vector<std::string> guesses_of(const std::vector<ContactRole>& roles);
/// "Fly hurts Player at game.py:88 (hurts: the game stops)". `by` may be empty.
std::string guess_text(const ContactRole& role, const std::string& by);

/// What a recording has that an entry of `contacts` could name.
struct RecordedNames : Evidence {
  std::vector<ContactRole> roles;
  std::set<std::string> layers;
  std::set<std::string> tests;
};
std::shared_ptr<const RecordedNames> recorded_names(const RecordingAudit& audit);
/// Null for any file but a recording that could be read.
const RecordedNames* recorded_names_in(const FileAudit& file);

/// A warning for each layer and test of the entries that none of the recordings has, with the nearest.
std::vector<Diagnostic> unmatched_entries(const RoleEntries& entries,
                                          const std::vector<const RecordedNames*>& recordings);

}  // namespace hitlens::app
