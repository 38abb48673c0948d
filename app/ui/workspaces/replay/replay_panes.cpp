// A replay's toolbar, canvas and sprites.

#include "ui/workspaces/replay/replay_panes.hpp"

#include <vector>

#include "ui/canvas/overlays.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {

void draw_replay_toolbar(const ReplayWorkspace& replay, Ui& ui) {
  draw_test_choice(replay, ui);
  button_group(replay, ui, "Show",
               {{"show_game_shapes", "Game's shapes"},
                {"show_trails", "Trails"},
                {"show_game_marks", "Marks"},
                {"show_boxes", "Boxes"},
                {"show_masks", "Masks"},
                {"show_overlap", "Overlap"},
                {"show_contact_map", "Contact map"}},
               ui.px(100));
  draw_zoom(replay, ui);
}

void draw_replay_canvas(const ReplayWorkspace& replay, Ui& ui) {
  // Trails go under the sprites, but a level would hide them there.
  const bool has_level = !replay.stage.evaluation().levels.empty();
  OwnOverlays own;
  if (!has_level) own.under_sprites = [&](Painter& painter) { paint_trails(replay, painter); };
  own.over_sprites = [&](Painter& painter) {
    if (has_level) paint_trails(replay, painter);
    paint_game(replay, painter);
  };
  draw_canvas(replay, ui, own);
}

void draw_replay_sprites(const ReplayWorkspace& replay, Ui& ui) {
  draw_sprite_list(replay, ui, "This tick has no sprites.");
}

void draw_recorded_sprite(const ReplayWorkspace& replay, Ui& ui) {
  bold(ui, "Sprite");
  if (replay.selection.empty()) return hint("Click a sprite to see what the game recorded of it.");
  const Evaluation& evaluation = replay.stage.evaluation();
  const Body& body = evaluation.body(replay.selection.ids()[0]);
  const Appearance& look = body.raster->source.appearance;
  if (body.raster->error) wrapped(printable(*body.raster->error), theme::error);
  const auto two = [](Vec2 v) { return number_text(v.x, 3) + ", " + number_text(v.y, 3); };
  std::vector<Fact> facts{
      {"Name", printable(evaluation.name(body.id))},
      {"Layer", printable(evaluation.layer(body.id))},
      {"Position", two(body.position)},
      {"Art", printable(look.asset.embedded ? look.asset.embedded->name
                                            : fs::path(look.asset.path).filename().string())}};
  if (body.raster->frame != 0) facts.push_back({"Frame", std::to_string(body.raster->frame)});
  if (look.rotation != 0) facts.push_back({"Rotation", number_text(look.rotation) + "\u00B0"});
  if (look.scale != Vec2{1, 1}) facts.push_back({"Scale", two(look.scale)});
  if (look.flip_x || look.flip_y)
    facts.push_back({"Flipped", !look.flip_y ? "x" : look.flip_x ? "x and y" : "y"});
  if (body.raster->has_frame())
    facts.push_back({"Mask", size_text(body.box) + ", " + counted(body.solid_pixels(), "solid pixel")});
  fact_table("recorded", facts);
}

}  // namespace hitlens::app
