// The scene's level, and its audit as the window keeps it up to date.
#pragma once

#include "editor/analyses/analyses.hpp"
#include "editor/level/level_view.hpp"
#include "editor/session/session.hpp"

namespace hitlens::app {

/// An audit, with the places that the pane lists and the canvas marks.
struct ListedAudit {
  struct Entry {
    std::size_t finding = 0;
    std::size_t place = 0;
  };

  LevelAudit audit;
  std::vector<Entry> entries;  ///< Finding by finding. Of very many places, only the first.
  std::uint64_t key = 0;

  [[nodiscard]] Rect rect_of(Entry entry) const {
    return places_of(audit.findings[entry.finding]).places[entry.place].at;
  }
};

/// The level that the Level and Findings tabs are about.
struct AuditedLevel {
  Body body;  ///< It may have an error, such as a solid layer that is gone.
  std::shared_ptr<const Level> level;
  std::optional<SpriteId> actor;
  bool starts_at_sprite = false;
  Standing standing;  ///< Of the newest audit.
  /// The last that was finished, so that the list stays while a change is being worked out. May be null.
  std::shared_ptr<const ListedAudit> listed;
};

/// Nothing when the scene has no level. `earlier` is the last result. With `waits`, as during a drag, no new
/// audit is started.
std::optional<AuditedLevel> audit_scene_level(Analyses& analyses, const Evaluation& evaluation,
                                              const LevelView& view, std::optional<AuditedLevel> earlier,
                                              bool waits);

}  // namespace hitlens::app
