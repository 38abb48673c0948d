// What the window does with a level. But for the first, each needs `editor.level()`.
#pragma once

#include "editor/editor.hpp"
#include "editor/findings/finding_list.hpp"

namespace hitlens::app {

/// Changes a level's appearance once the art for it is loaded. A level is usually locked, which only keeps it
/// from being dragged.
void change_level(Editor& editor, SpriteId id, const char* label,
                  const std::function<void(Appearance&)>& change);
void show_level_layer(Editor& editor, std::size_t layer, bool shown);
/// The other layers stay as they are, also when they were guessed.
void set_layer_solidity(Editor& editor, std::size_t layer, const LayerSolidity& solidity);

/// What the Findings pane lists, but for its `current`.
FindingList level_findings(const AuditedLevel& audited);
/// Zooms to one of the audit's entries.
void go_to_level_finding(Editor& editor, std::size_t entry);

void ask_to_export_level_audit(Editor& editor);
void ask_to_export_outlines(Editor& editor);

}  // namespace hitlens::app
