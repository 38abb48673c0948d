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

bool wants_a_key(const LintedArt& art);

/// By cause, an entry for `art` that gives the colour key to the files with that cause, and harms none of the
/// others. Its patterns start at the project's folder, or without a project at `folder`, where its file would
/// be. Of several projects, only the first whose art wants a key gets any. `is_all_art` says that no other
/// art lies beside these files.
std::map<std::string, Json> color_key_remedies(std::span<const LintedArt> art, const ProjectFinder& projects,
                                               const fs::path& folder, bool is_all_art);

}  // namespace hitlens::app
