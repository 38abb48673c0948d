// Changes to sprites. Those in the first group leave it to the caller to commit, so that several can make one
// undo step. Each of the rest is one step.
#pragma once

#include <cstdint>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/session.hpp"
#include "editor/prompts.hpp"
#include "editor/stage/selection.hpp"

namespace hitlens::app {

/// The selected sprites that are not locked.
SpriteIds editable_selection(const Session& session, const Selection& selection);
/// The labels of the Sprite pane's fields whose values differ among the selected sprites.
std::set<std::string_view> mixed_fields(const Session& session, const Selection& selection);
/// A chosen file's path as a scene holds it. Scenes count from their real folder, so links to folders are
/// followed.
std::string scene_path(const fs::path& file);

// Parts of a step.

/// Sets a position, within the limits.
void put_sprite(Sprite& sprite, Vec2 position);
/// Moves a sprite so that its pixels shift by exactly `by`, under any rounding.
void move_by_pixels(Document& document, SpriteId id, Point by);
/// Applies `change` to each selected sprite that is not locked.
void change_selected(Session& session, const Selection& selection,
                     const std::function<void(Sprite&)>& change);

// Whole steps.

enum class Stacking : std::uint8_t { front, back };
/// Appends sprites under unique names and new ids, and selects them.
void append_sprites(Session& session, Selection& selection, Prompts& prompts, std::vector<Sprite> sprites,
                    const std::string& label, Stacking stacking = Stacking::front);
/// Locked sprites stay.
void nudge(Session& session, const Selection& selection, Point by);
void duplicate_selection(Session& session, Selection& selection, Prompts& prompts);
/// Locked sprites stay. Expectations that name a deleted sprite go with it.
void delete_selection(Session& session, const Selection& selection, Prompts& prompts);
/// Expectations follow the new name. A name that is empty or taken is refused with a message.
void rename_sprite(Session& session, Prompts& prompts, SpriteId id, const std::string& name);
/// Moves the selection `steps` places towards the top, or towards the bottom when negative.
void reorder_selection(Session& session, const Selection& selection, int steps);
/// Sets `hidden` or `locked` on all of the sprites, or clears it when all have it.
void toggle_flag(Session& session, const SpriteIds& sprites, bool Sprite::*flag);
/// An empty path goes back to the art's own pixels.
void set_mask_asset(Session& session, const Selection& selection, const fs::path& file);
/// Gives a grid and a key to the selected sprites that use its file.
void apply_slicing(Session& session, const Selection& selection, const AssetRef& sliced);

}  // namespace hitlens::app
