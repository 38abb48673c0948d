// The part of the Sprite pane that says how the art is read: its layers, or its numbered images.
#pragma once

#include "ui/ui.hpp"

namespace hitlens::app {

/// For the first of the selected sprites. Each draws nothing where the art offers no such choice.
void draw_sequence_choice(const Editor& editor, Ui& ui);
/// Warns when saved shapes are for another reading of the art, with a button for that reading.
void draw_unread_hitboxes(const Editor& editor, Ui& ui);
void draw_art_layers(const Editor& editor, Ui& ui);

}  // namespace hitlens::app
