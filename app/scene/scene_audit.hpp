// A scene file's checks as findings, and accepting their results.
#pragma once

#include <array>

#include "findings/audit.hpp"
#include "scene/checks.hpp"

namespace hitlens::app {
namespace rule {

inline constexpr Rule check{
    .name = "check",
    .finds = "An expectation of a scene does not hold.",
    .why =
        "Two sprites no longer collide as they did when the pair was pinned, most often because art or a "
        "hitbox changed.",
    .fix = "Mend the art. If the change is meant, `hitlens check SCENE --update` accepts the new result."};

}  // namespace rule

/// The scenes' rows of the table of rules.
inline constexpr std::array scene_rules{&rule::check};

struct SceneAuditOptions {
  RuleSettings rules;
  ArtSettingsOf art;
  bool updates = false;  ///< Accept the present results, and save the scene if that changes it.
};

/// What a failed check keeps in order to be drawn.
struct CheckEvidence : Evidence {
  Check check;
};

/// Reads the scene and tests its expectations. What is wrong with it is among the errors, and is not thrown,
/// so that its art is known and spared even then.
FreshAudit audit_scene(const fs::path& file, const SceneAuditOptions& options);

/// Whether a JSON file that is no art, level or recording is a scene. One that does not parse may be one, so
/// it counts.
bool may_be_scene(const fs::path& file);

}  // namespace hitlens::app
