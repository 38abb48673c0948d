// The audit of a file of levels.
#pragma once

#include "findings/audit.hpp"
#include "level/level_file.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

struct LevelFileOptions {
  LevelAuditOptions each;  ///< A start that is a position is the first level's.
  RoleChoices roles;
  /// The choices were made for a whole game. A file in which they fit no level then gets the finding
  /// `not-judged`, in place of an Error.
  bool are_for_many = false;
  bool is_only_file = true;
};

/// Audits each level of the file. One that cannot be judged gets the finding `not-judged`. Throws Error for a
/// choice that fits no level.
FreshAudit audit_level_file(const LevelFile& loaded, const LevelFileOptions& options, Progress& progress);

/// Those of the project's role entries that fit something in the file. None for another kind of file.
std::set<std::size_t> role_entries_used_in(const FileAudit& file);

/// For audits that have been made already.
FreshAudit file_audit_of(const LevelFile& loaded, std::vector<LevelAudit> levels);

/// A box such as "12x24", or the pixels of an asset's first frame. The asset's files are added to `inputs`.
Mask actor_mask(const std::string& given, std::vector<fs::path>& inputs);

}  // namespace hitlens::app
