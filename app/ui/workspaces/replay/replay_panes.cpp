// A replay's toolbar, canvas and sprites.

#include "ui/workspaces/replay/replay_panes.hpp"

#include <string>
#include <utility>
#include <vector>

#include "scene/appearance_read.hpp"
#include "ui/canvas/overlays.hpp"
#include "ui/panes/panes.hpp"

namespace hitlens::app {
namespace {

std::string recorded_art_name(const SpriteProperties& properties) {
  if (properties.appearance.shapes) return "None: it has only shapes";
  if (!properties.source.empty()) return properties.source;
  const AssetRef& asset = properties.appearance.asset;
  return asset.embedded ? properties.art : fs::path(asset.path).filename().string();
}

}  // namespace

void draw_replay_views(const ReplayWorkspace& replay, Ui& ui) {
  button_group(replay, ui, "View", {{"show_replay", "Replay"}, {"tune", "Tune"}});
}

void draw_replay_toolbar(const ReplayWorkspace& replay, Ui& ui) {
  draw_replay_views(replay, ui);
  draw_test_choice(replay, ui);
  button_group(replay, ui, "Show",
               {{"show_game_shapes", "Game's shapes"},
                {"show_game_marks", "Marks"},
                {"show_boxes", "Boxes"},
                {"show_masks", "Masks"},
                {"show_overlap", "Overlap"},
                {"show_contact_map", "Contact map"}},
               ui.px(100));
  draw_zoom(replay, ui);
}

void draw_replay_canvas(const ReplayWorkspace& replay, Ui& ui) {
  // Trails go just under the lowest selected sprite, so that its art stays clear and no backdrop hides them.
  bool has_trails = false;
  const auto trails_once = [&](Painter& painter) {
    if (!std::exchange(has_trails, true)) paint_trails(replay, painter);
  };
  OwnOverlays own{.hatches_solids = false};
  own.under_sprites = [&](Painter& painter) { paint_empty_screen(replay, painter); };
  own.under_body = [&](Painter& painter, const Body& body) {
    if (!has_trails && replay.selection.contains(body.id) && !body.is_level()) trails_once(painter);
  };
  own.over_sprites = [&](Painter& painter) {
    trails_once(painter);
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
  const SpriteProperties& recorded = *replay.staged_sprite(body.id).properties;
  std::vector<Fact> facts{{"Name", printable(evaluation.name(body.id))},
                          {"Layer", printable(evaluation.layer(body.id))},
                          {"Position", two(body.position)},
                          {"Art", printable(recorded_art_name(recorded))}};
  ui.fonts.need(facts.back().value);
  if (body.is_backdrop())
    facts.push_back(
        {"Only drawn", recorded.appearance.backdrop ? "It is a backdrop" : "No test names its layer"});
  if (body.tint != no_tint) facts.push_back({"Tint", tint_text(body.tint)});
  if (body.raster->frame != 0) facts.push_back({"Frame", std::to_string(body.raster->frame)});
  if (look.rotation != 0) facts.push_back({"Rotation", number_text(look.rotation) + "\u00B0"});
  if (look.scale != Vec2{1, 1}) facts.push_back({"Scale", two(look.scale)});
  if (look.flip_x || look.flip_y)
    facts.push_back({"Flipped", !look.flip_y ? "x" : look.flip_x ? "x and y" : "y"});
  if (body.raster->has_frame() && !body.is_backdrop())
    facts.push_back({"Mask", size_text(body.box) + ", " + counted(body.solid_pixels(), "solid pixel")});
  fact_table("recorded", facts);
}

}  // namespace hitlens::app
