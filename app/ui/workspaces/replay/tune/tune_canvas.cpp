// The middle of the Tune view: the hitbox on its art, and one encounter both ways.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <string>
#include <utility>

#include "base/rects.hpp"
#include "editor/workspaces/replay/tune/hitbox_drag.hpp"
#include "editor/workspaces/replay/tune/tuner.hpp"
#include "recording/tuning/paste_lines.hpp"
#include "ui/canvas/painter.hpp"
#include "ui/panes/panes.hpp"
#include "ui/workspaces/replay/tune/ending_look.hpp"
#include "ui/workspaces/replay/tune/tune_panes.hpp"

namespace hitlens::app {
namespace {

struct TuneCanvasState {
  Area editor;
  std::uint64_t fitted_to = 0;  ///< A key for what the editor's camera was last fitted to.
  Rect ways_extent;             ///< What both ways show. It holds still during a drag.
};

/// Fills the area, but for `foot` at its bottom. From 4 up the zoom is whole, which keeps pixel art even.
Camera camera_filling(Rect world, Area area, float margin, float foot) {
  constexpr double closest = 24;
  Camera camera{.size{area.size().x, area.size().y}};
  if (world.empty()) return camera;
  const double zoom =
      std::min((camera.size.x - 2 * margin) / world.w, (camera.size.y - 2 * margin - foot) / world.h);
  camera.zoom = std::clamp(zoom >= 4 ? std::floor(zoom) : zoom, Camera::min_zoom, closest);
  camera.centre = centre_of(world) + Vec2{0, foot / 2 / camera.zoom};
  return camera;
}

void paint_plain_ring(Painter& painter, const Ring& ring, Color color, float width) {
  for (std::size_t i = 0; i < ring.size(); ++i)
    painter.line(ring[i], ring[(i + 1) % ring.size()], color, Line::solid, width);
}

void paint_frame_shapes(Painter& painter, const Shapes& shapes, Color color, float width) {
  for (const Shape& shape : shapes) {
    paint_plain_ring(painter, shape.outline(), color, width);
    for (const Ring& hole : shape.holes) paint_plain_ring(painter, hole, color, width);
  }
}

/// The target's other frames lie faintly under its first, since the hitbox must suit them all.
void paint_target_art(const Tuner& tuner, Painter& painter, Ui& ui) {
  constexpr std::size_t most_frames = 8;
  const Play& play = tuner.gathered()->play;
  const Vec2 anchor = play.arts[tuner.target().arts[0]].anchor;
  std::set<std::pair<std::uint32_t, int>> drawn{{tuner.pose().art, tuner.pose().upright->frame}};
  for (const std::uint32_t art : tuner.target().arts) {
    for (const std::uint32_t pose : play.arts[art].poses) {
      const std::shared_ptr<const Image>& image = play.poses[pose].upright->art;
      if (drawn.size() > most_frames || !drawn.emplace(art, play.poses[pose].upright->frame).second) continue;
      painter.pixels(
          ui.textures.key_for(image), image->rect().moved(rounded(anchor - play.arts[art].anchor)),
          [&](Point p, int) { return image->at(p.x, p.y); }, palette::white.with_alpha(55));
    }
  }
  painter.image(tuner.pose().upright->art);
  if (drawn.size() > 1) painter.legend("Other frames", theme::muted, Painter::Swatch::light);
}

void draw_editor_title(const Tuner& tuner, Ui& ui) {
  const GatheredPlay& gathered = *tuner.gathered();
  const Shapes* tuned = tuner.tuned_shapes(tuner.target());
  const Shapes shapes = tuned != nullptr ? *tuned : gathered.play.game_shapes(tuner.pose());
  const std::string layer = printable(gathered.play.layers[tuner.target().layer].name);
  const std::string art = printable(gathered.art_text(tuner.target()));
  const std::string figures = (tuned != nullptr ? "New: " : "The game: ") +
                              (shapes.empty() && tuned == nullptr ? "its pixels" : shapes_text(shapes));
  const float width = ImGui::CalcTextSize(figures.c_str()).x;
  ui.fonts.need(layer + art);
  bold(ui, shortened(layer, (ImGui::GetContentRegionAvail().x - width) / 2));
  ImGui::SameLine();
  text(shortened(art, ImGui::GetContentRegionAvail().x - width - ui.px(12)), theme::muted);
  align_right(width);
  text(figures, tuned != nullptr ? canvas_color::tuned : canvas_color::game);
}

Camera editor_camera(const ReplayWorkspace& replay, Ui& ui, Area area) {
  const Tuner& tuner = replay.tuner();
  Camera camera = tuner.camera;
  const Rect own =
      united(tuner.pose().upright->tight, pixel_bounds(tuner.gathered()->play.game_shapes(tuner.pose())));
  const Rect extent = united(own, pixel_bounds(tuner.edited_shapes()));
  const std::uint64_t key =
      key_of(tuner.pose().upright->id, tuner.target_index(), extent.x, extent.y, extent.w, extent.h,
             static_cast<int>(area.size().x), static_cast<int>(area.size().y));
  if (!replay.mouse.pressed() && std::exchange(ui.state<TuneCanvasState>().fitted_to, key) != key)
    camera = camera_filling(extent, area, ui.px(10), ui.px(26));
  navigate(ui, camera, area);
  ui.post([camera](ReplayWorkspace& w) { w.tuner().camera = camera; });
  return camera;
}

void paint_editor(const Tuner& tuner, Ui& ui, Area area) {
  Painter painter(ui, area, tuner.camera);
  painter.checkerboard();
  paint_target_art(tuner, painter, ui);
  painter.pixel_grid();
  const Shapes own = tuner.gathered()->play.game_shapes(tuner.pose());
  const Shapes edited = tuner.edited_shapes();
  const bool is_tuned = tuner.tuned_shapes(tuner.target()) != nullptr;
  paint_frame_shapes(painter, own, canvas_color::game.with_alpha(is_tuned ? 170 : 255), is_tuned ? 1 : 1.5F);
  if (!own.empty()) painter.legend("The game's shape", canvas_color::game);
  if (is_tuned || own.empty()) {
    paint_frame_shapes(painter, edited, is_tuned ? canvas_color::tuned : canvas_color::tight_box,
                       is_tuned ? 2 : 1);
    painter.legend(is_tuned ? "New shape" : "A box to start from",
                   is_tuned ? canvas_color::tuned : canvas_color::tight_box);
  }
  for (const Shape& shape : edited) {
    for (const Vec2 handle : hitbox_handles(shape)) painter.marker(handle, canvas_color::selection, 4, 3.5F);
  }
  painter.legend("Drag", canvas_color::selection, Painter::Swatch::dot);
  painter.draw_legend(true);
}

void paint_way(const EncounterWay& way, Painter& painter) {
  painter.checkerboard();
  for (const EncounterWay::Side& side : way.sides) painter.art(side.art);
  const Body& a = way.sides[0].art;
  const Body& b = way.sides[1].art;
  if (!way.gap && can_collide(a, b)) painter.overlap(a, b);
  for (const EncounterWay::Side& side : way.sides) {
    for (const Ring& ring : side.outlines)
      paint_plain_ring(painter, ring, side.is_tuned ? canvas_color::tuned : canvas_color::game, 1.5F);
  }
  if (way.gap)
    painter.line(centre_of(pixel_rect(way.gap->pixel_a)), centre_of(pixel_rect(way.gap->pixel_b)),
                 canvas_color::guide);
}

void draw_way(const EncounterWay& way, Ui& ui, const char* title, ImVec2 size, Rect extent) {
  const float start = ImGui::GetCursorPosX();
  const float foot = ImGui::GetCursorPosY() + size.y;
  ImGui::BeginGroup();
  bold(ui, shortened(title, size.x));
  const std::string art = way.gap ? "art " + number_text(way.gap->distance, 1) + " px apart" : "art overlaps";
  const float art_width = ImGui::CalcTextSize(art.c_str()).x;
  if (ImGui::GetItemRectSize().x + art_width + ui.px(8) < size.x) {
    ImGui::SameLine();
    ImGui::SetCursorPosX(start + size.x - art_width);
    text(art, way.gap ? canvas_color::guide : palette::overlap({1, 0}));
  }
  text(shortened(way.text(), size.x), look_of(way.ending).color);
  const Area area = take_area(title, {size.x, foot - ImGui::GetCursorPosY()});
  ui.mark(title);
  ImGui::EndGroup();
  Painter painter(ui, area, camera_filling(extent, area, ui.px(8), 0));
  paint_way(way, painter);
}

void draw_both_ways(const ReplayWorkspace& replay, Ui& ui) {
  const Tuner& tuner = replay.tuner();
  if (!tuner.encounter())
    return hint("This art came near nothing in the recording, so there is no encounter to show.");
  const EncounterWays& ways = tuner.ways();
  // Both have one zoom, and each its own middle, since the two may have travelled far in between.
  const Rect before = ways.before.extent();
  const Rect after = ways.after.extent();
  Rect& both = ui.state<TuneCanvasState>().ways_extent;
  if (!replay.mouse.pressed()) both = {};
  both = {0, 0, std::max({both.w, before.w, after.w}), std::max({both.h, before.h, after.h})};
  const auto about = [&](Rect own) {
    return both.moved({own.x - (both.w - own.w) / 2, own.y - (both.h - own.h) / 2});
  };
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size{std::floor((room.x - ui.px(14)) / 2), room.y};
  draw_way(ways.before, ui, "As the game had it", size, about(before));
  ImGui::SameLine(0, ui.px(14));
  if (tuner.hitboxes().empty()) {
    ImGui::BeginGroup();
    bold(ui, "With the new shapes", theme::muted);
    hint("There are none yet. Press Propose, or drag the hitbox above.");
    return ImGui::EndGroup();
  }
  draw_way(ways.after, ui, "With the new shapes", size, about(after));
}

void draw_why_nothing_to_tune(const ReplayWorkspace& replay, Ui& ui) {
  const Tuner& tuner = replay.tuner();
  if (tuner.gathered() != nullptr) {
    bold(ui, "Nothing to tune");
    hint(
        "Hitboxes are tuned for sprites with art that hurt or reward, and this recording has too few "
        "encounters of those: "
        "none. Record some play with hits, or go back to the replay and correct the roles under Findings > "
        "Roles.");
    return ui.mark("nothing to tune");
  }
  bold(ui, "Gathering the encounters");
  if (tuner.gathering().gave_up()) return draw_why_absent(replay, ui, tuner.gathering());
  ImGui::ProgressBar(replay.progress().fraction, {ui.px(320), 0});
  ui.mark("gathering");
}

}  // namespace

void take_tune_input(const ReplayWorkspace& replay, Ui& ui) {
  if (!replay.tuner().is_ready()) return;
  constexpr float editor_share = 0.52F;
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 top = ImGui::GetCursorPos();
  ImGui::NewLine();  // For the title.
  ui.state<TuneCanvasState>().editor =
      take_drag_area(replay, ui, "hitbox editor", {room.x, std::floor(room.y * editor_share)},
                     [&](Area area) { return editor_camera(replay, ui, area); });
  ImGui::SetCursorPos(top);
}

void draw_tune_canvas(const ReplayWorkspace& replay, Ui& ui) {
  const Tuner& tuner = replay.tuner();
  if (!tuner.is_ready()) return draw_why_nothing_to_tune(replay, ui);
  const Area editor = ui.state<TuneCanvasState>().editor;
  draw_editor_title(tuner, ui);
  paint_editor(tuner, ui, editor);
  ImGui::SetCursorScreenPos({editor.min.x, editor.max.y + ui.px(8)});
  draw_both_ways(replay, ui);
}

}  // namespace hitlens::app
