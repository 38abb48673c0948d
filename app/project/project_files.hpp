// The files that a run looks at, and what kind each is.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "findings/audit.hpp"
#include "project/project_finder.hpp"

namespace hitlens::app {

/// Which files a run takes.
struct FileSelection {
  std::vector<std::string> paths;     ///< Files and folders. Never empty.
  std::optional<FileKind> only_kind;  ///< For `lint` and `check`, which take a named file to be of that kind.
  std::vector<std::string> exclude;   ///< Patterns, besides the projects' own.
  bool sequences = false;             ///< As WalkOptions::sequences.
  fs::path guarded_output;            ///< No art may turn out to be this file.
};

/// Says what the patterns of a selection and of the projects leave out. Any thread may ask.
class Exclusions {
 public:
  /// Throws Error for a pattern that names nothing.
  Exclusions(const FileSelection& selection, ProjectFinder projects);
  [[nodiscard]] bool covers(const fs::path& path) const;

 private:
  PathPatterns own_;
  ProjectFinder projects_;
  std::set<fs::path> named_folders_;
};

struct ListedFile {
  fs::path path;
  FileKind kind;
};

/// What a selection comes to.
struct FileList {
  std::vector<ListedFile>
      files;  ///< By kind, and then in the order of the paths and of their names. Each once.
  std::vector<Diagnostic> errors;  ///< Folders that cannot be listed.
  bool is_any_excluded = false;
};

/// In a folder it passes over what is no art, scene, level or recording. A named file is always listed, so
/// that its reader says what is wrong with it.
FileList list_files(const FileSelection& selection, const Exclusions& exclusions);

/// The folders at which a selection's own patterns start.
std::vector<fs::path> pattern_starts(const FileSelection& selection);

/// What a file that the user named is meant to be, even if it is damaged.
FileKind kind_of_named(const fs::path& file);

}  // namespace hitlens::app
