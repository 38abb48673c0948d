// The lint on the art that a stage shows, as the Findings pane lists it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "editor/workspace.hpp"

namespace hitlens::app {

/// Keeps the last list, which stays while the next is worked out.
class LintFindings {
 public:
  /// A file of art as one sprite reads it.
  struct Reading {
    SpriteId sprite{};
    std::shared_ptr<const Asset> asset;
    AssetRef ref;  ///< With the project's colour key.
    int threshold = 1;
  };
  /// The audits of what else the workspace has, for after the art's. It runs on another thread.
  using OtherAudits = std::function<std::vector<FileAudit>()>;

  /// `others_key` must change whenever the others do.
  FindingList list(const Workspace& workspace, std::uint64_t others_key = 0,
                   const OtherAudits& others = nullptr);
  /// For while something else that the list needs is being worked out.
  [[nodiscard]] FindingList last_list(const AnalysisStatus& status = {}) const;
  /// Notes an entry of the last list as the one that is shown. Null when there is no such entry.
  const Finding* choose(std::size_t entry);
  // These two are about the entry that was chosen.
  [[nodiscard]] const FindingEntry& chosen() const { return listed_->folded->entries.at(chosen_.value()); }
  /// The first sprite that shows its art. It must be a finding in art.
  [[nodiscard]] SpriteId chosen_sprite() const { return listed_->sprites.at(chosen().file); }

 private:
  struct Listed {
    FoldedPtr folded;
    SpriteIds sprites;  ///< One for each of the report's first files.
  };

  std::shared_ptr<const Listed> listed_;
  std::optional<std::size_t> chosen_;
};

/// Each colliding asset at each threshold, once.
std::vector<LintFindings::Reading> readings_to_lint(const Stage& stage);

/// Why sprites have no pixels, and so were not linted.
std::set<Diagnostic> errors_of_bodies(const Stage& stage);

}  // namespace hitlens::app
