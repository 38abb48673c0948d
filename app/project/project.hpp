// hitlens.json, which says what the game means. docs/project.md describes it.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "art/asset.hpp"
#include "findings/rule.hpp"
#include "io/json.hpp"
#include "io/path_patterns.hpp"
#include "level/rules/level_audit.hpp"
#include "recording/roles/role.hpp"

namespace hitlens::app {

inline constexpr const char* project_file_name = "hitlens.json";

/// A pattern as it is written, and where, so that one which matches nothing can be named.
struct WrittenPattern {
  std::string text;
  Location where;
};

/// One entry of `art`.
struct ArtEntry {
  PathPatterns files;
  ArtSettings settings;
};

/// A project file as it was read. It never changes, so any thread may use it.
struct Project {
  fs::path file;    ///< As messages name it.
  fs::path folder;  ///< Where its paths and patterns start.
  PathPatterns exclude;
  fs::path baseline;  ///< Empty when it names none.
  RuleSettings rules;
  std::vector<ArtEntry> art;
  RoleEntries contacts;
  LevelAuditOptions levels;                             ///< The actor, its starts and the closed sides.
  std::shared_ptr<const LevelRoleEntries> level_roles;  ///< Null when there are none.
  std::vector<fs::path> actor_files;                    ///< When the actor is art.
  std::vector<WrittenPattern> patterns;
  /// The keys that could not be used. The rest of the file holds all the same.
  std::vector<Diagnostic> mistakes;
  std::vector<Diagnostic> warnings;

  /// Those of the last entry that matches, or null.
  [[nodiscard]] const ArtSettings* settings_of(const fs::path& art_file) const;
};

/// Never throws Error: whatever is wrong with the file is among its mistakes.
Project read_project(const fs::path& file);

/// A project file's JSON with nothing in it yet.
Json new_project_json();
/// With a line for each key and for each entry of a list.
std::string project_text(const Json& document);

/// Changes the JSON that the file holds now, or makes the file. So the user's own keys stay, and so does what
/// someone else saved meanwhile. Comments are lost, so a file with any is first copied, and the copy's path
/// is given. Throws Error, and leaves the file alone, when it is no project file.
std::optional<fs::path> edit_project(const fs::path& file, const std::function<void(Json&)>& edit);
// Edits for that. The second takes back the first.
void add_art_entry(Json& document, const Json& entry);
void remove_art_entry(Json& document, const Json& entry);

/// The value of a key of `levels`. Null stands for none.
Json level_setting(const Json& document, const std::string& key);
void set_level_setting(Json& document, const std::string& key, const Json& value);

/// Entries that were taken out of a list, each with its place there, from the first to the last.
using RemovedEntries = std::vector<std::pair<std::size_t, Json>>;
/// Puts an entry at the end of `contacts`, where it wins, and takes out those that name the same two layers
/// and the same test.
RemovedEntries set_contact_entry(Json& document, const Json& entry);
/// Takes that back.
void unset_contact_entry(Json& document, const Json& entry, const RemovedEntries& removed);

}  // namespace hitlens::app
