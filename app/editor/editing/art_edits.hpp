// Changes to how a sprite's art is read: which of its layers, and whether numbered images are its frames.
// Each is one undo step. Those that take a sprite go to every selected sprite of the same file.
#pragma once

#include <cstddef>
#include <vector>

#include "editor/editing/editing_workspace.hpp"

namespace hitlens::app {

/// The layers of a sprite's art, marked as the sprite's choice leaves them. None while the art loads.
const std::vector<ArtLayer>& art_layers_of(const Session& session, SpriteId sprite);

// `layer` is a position in art_layers_of().
void show_art_layer(EditingWorkspace& workspace, SpriteId sprite, std::size_t layer, bool shown);
/// That layer alone collides, and the picture is as the file shows it.
void collide_by_art_layer(EditingWorkspace& workspace, SpriteId sprite, std::size_t layer);
/// Whether the choice of layers is only for what collides.
void keep_picture_whole(EditingWorkspace& workspace, SpriteId sprite, bool whole);
/// Goes back to the layers that the file shows.
void reset_art_layers(EditingWorkspace& workspace, SpriteId sprite);

/// Whether the sprite is a single picture in a file whose name has a number.
bool can_start_sequence(const Session& session, SpriteId sprite);
void set_sequence(EditingWorkspace& workspace, SpriteId sprite, bool sequence);
/// Reads the art with another grid, as a sequence, or through another file.
void read_art_as(EditingWorkspace& workspace, SpriteId sprite, const AssetRef& reading);
/// Whether two of the selected sprites are different images of one numbered series.
bool can_join_images(const EditingWorkspace& workspace);
/// Asks, and then puts one animated sprite in the place of each such series.
void join_images(EditingWorkspace& workspace);

}  // namespace hitlens::app
