// The entries of a project file that would settle findings.
#pragma once

#include <map>
#include <span>

#include "findings/audit.hpp"
#include "project/project_finder.hpp"

namespace hitlens::app {

/// What a remedy must know of one file of art that was looked at, with findings or without.
struct LintedArt {
  fs::path path;
  const Findings* findings;
};

/// Entries for `art` that give a colour key to the files with one cause, and harm none of the others. Their
/// patterns start at the project's folder, or without a project at `folder`, where its file would be.
/// `is_all_art` says that no other art lies beside these files.
RemediesByCause color_key_remedies(std::span<const LintedArt> art, const ProjectFinder& projects,
                                   const fs::path& folder, bool is_all_art);

}  // namespace hitlens::app
