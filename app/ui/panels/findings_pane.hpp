// The panes' parts that show an audit.
#pragma once

#include "ui/ui.hpp"

namespace hitlens::app {

/// The Findings tab is there only while something that can be audited is open.
inline bool has_findings_tab(const Editor& editor) { return editor.replay() != nullptr || editor.level(); }
/// Gives true once for each thing that is opened, so that the tab comes to the front.
bool findings_tab_is_new(const Editor& editor, Ui& ui);
void draw_findings(const Editor& editor, Ui& ui);
/// The scene must have a level.
void draw_level_audit_choices(const Editor& editor, Ui& ui);

}  // namespace hitlens::app
