// The audit of a Tiled map, or of the levels of an LDtk project.
#pragma once

#include "level/level_file.hpp"
#include "level/rules/level_audit.hpp"

namespace hitlens::app {

/// The audits of one file's levels.
struct LevelFileAudit {
  std::vector<LevelAudit> levels;          ///< In the file's order. Never empty.
  std::vector<std::string> unread_levels;  ///< By name.
  std::vector<Diagnostic> problems;        ///< What could not be read or judged, each with its file.
  bool is_whole = true;                    ///< Every level, tile and image could be read.
  bool judged_any = true;

  [[nodiscard]] std::int64_t warning_count() const;
  [[nodiscard]] std::int64_t note_count() const;
  [[nodiscard]] bool passed() const { return is_whole && judged_any && warning_count() == 0; }
  /// "2 warnings, 1 note"
  [[nodiscard]] std::string counts() const;
};

/// Audits each level of the file. One that cannot be judged gets the finding `not-judged`.
/// A start that is a position is the first level's. Throws Error for a choice that fits no level.
LevelFileAudit audit_level_file(const LevelFile& loaded, const std::vector<std::string>& solid,
                                const LevelAuditOptions& options, Progress& progress);

/// For audits that have been made already.
LevelFileAudit file_audit_of(const LevelFile& loaded, std::vector<LevelAudit> levels);

}  // namespace hitlens::app
