// The names and colours of hitbox groups.
#pragma once

#include "editor/editor.hpp"

namespace hitlens::app {

/// Why the target's group cannot take that name, if it cannot.
std::optional<std::string> rename_obstacle(const Rules& rules, const HitboxTarget& target,
                                           const std::string& name);
/// One undo step. The colliders and expectations of the asset's sprites follow. So does a rule of `tests`,
/// unless it also takes in other art with a group of the old name. The status bar says what was left.
void rename_group(Editor& editor, const HitboxTarget& target, const std::string& name);
/// Without a colour, the group goes back to its usual one. The caller commits.
void set_group_color(Document& document, const HitboxTarget& target, std::optional<Color> color);

/// Deletes the target's group, but first asks if it has shapes for frames that the sprite's art lacks.
void ask_to_delete_group(Editor& editor, const HitboxTarget& target);

/// Runs `undo` or `redo`. While hitboxes are edited, the tool follows a group whose name the step changes.
void cross_step(Editor& editor, std::string (*cross)(Session&));

}  // namespace hitlens::app
