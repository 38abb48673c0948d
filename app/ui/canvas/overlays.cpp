#include "ui/canvas/overlays.hpp"

#include "base/text.hpp"
#include "editor/analyses/live_frames.hpp"
#include "ui/canvas/inks.hpp"

namespace hitlens::app {
namespace {

void paint_placeholder(const Editor& editor, const Body& body, Painter& painter) {
  const bool failed = body.raster->error.has_value();
  const Color color = failed ? theme::error : theme::muted;
  painter.fill(body.box, color.with_alpha(40));
  painter.outline(body.box, color, Line::dashed);
  if (painter.zoom() * body.box.w >= 32)
    painter.label(
        centre_of(body.box), {0.5F, 0.5F},
        printable(editor.session.sprite(body.id).name) +
            (failed ? (body.raster->source.loaded() != nullptr ? ": error" : ": missing") : ": loading"),
        color);
}

void paint_sprites(const Editor& editor, Painter& painter) {
  bool masked = false;
  for (const Body& body : editor.session.evaluation().bodies) {
    if (!painter.sees(body.box)) continue;
    if (!body.active) {
      if (!body.hidden) paint_placeholder(editor, body, painter);
      continue;
    }
    painter.art(body);
    if (body.is_level()) paint_level(editor, painter, body);
    if (!editor.view.masks) continue;
    const bool partner = editor.pair() && editor.pair()->b.id == body.id;
    painter.mask(body, (partner ? inks::partner : inks::solid).with_alpha(170));
    if (partner) painter.legend("Solid in " + editor.pair()->name_b, inks::partner, Painter::Swatch::fill);
    masked = masked || !partner;
  }
  if (masked) painter.legend("Solid pixels", inks::solid, Painter::Swatch::fill);
}

/// The frames before and after the shown ones, faintly.
void paint_onion_skin(const Editor& editor, Painter& painter) {
  const SpriteIds sprites = editor.timeline.sprites();
  for (int which = 0; which < std::ssize(sprites); ++which) {
    // The pair's own bodies, whose frames the timeline keeps in the same slots.
    const auto& pair = editor.pair();
    const Body& body = pair ? (which == 0 ? pair->a : pair->b) : editor.session.body(sprites[which]);
    const auto animation = live_frames(editor.analyses, body, which);
    if (!animation || animation->rasters.size() < 2 || !body.active) continue;
    const std::vector<int>& frames = animation->playlist.frames;
    std::size_t step = animation->playlist.step_at(static_cast<std::int64_t>(editor.timeline.time_ms()));
    if (frames[step] != body.raster->frame)
      step = static_cast<std::size_t>(std::ranges::find(frames, body.raster->frame) - frames.begin());
    for (const std::size_t neighbour : {step + frames.size() - 1, step + 1})
      painter.art(showing(body, animation->rasters.at(frames[neighbour % frames.size()])), 70);
  }
}

void paint_boxes(const Editor& editor, Painter& painter) {
  constexpr double smallest = 12;    // Screen pixels; around anything smaller a box would hide the art.
  constexpr std::size_t crowd = 40;  // More boxes than this are a mesh over the art, unless they are faint.
  const View& view = editor.view;
  if (!view.boxes && !view.tight_boxes) return;
  const Evaluation& evaluation = editor.session.evaluation();
  std::vector<const Body*> seen;
  for (const Body& body : evaluation.bodies) {
    if (body.active && std::max(body.box.w, body.box.h) * painter.zoom() >= smallest &&
        painter.sees(body.box))
      seen.push_back(&body);
  }
  for (const Body* body : seen) {
    if (view.tight_boxes) painter.outline(body->tight_box(), inks::tight_box, Line::dotted);
    if (!view.boxes) continue;
    const bool by_groups =
        view.mode != TestMode::boxes && (body->raster->exact || !evaluation.other_bodies(body->id).empty());
    painter.outline(body->box, palette::box.with_alpha(by_groups || seen.size() > crowd ? 40 : 130));
  }
  if (seen.empty()) return;
  if (view.boxes) painter.legend("Box", palette::box);
  if (view.tight_boxes) painter.legend("Tight box", inks::tight_box, Painter::Swatch::dotted);
}

void paint_selection(const Editor& editor, Painter& painter) {
  bool seen = false;
  for (const SpriteId id : editor.selection.ids()) {
    const Body& body = editor.session.body(id);
    if (!painter.sees(body.box)) continue;
    seen = true;
    if (body.active) {
      painter.brackets(body.box, inks::selection);
    } else {
      painter.outline(body.box, inks::selection, Line::dotted, 2);
    }
  }
  if (seen) painter.legend("Selected", inks::selection);
}

}  // namespace

void paint_scene(const Editor& editor, Painter& painter) {
  painter.checkerboard();
  if (editor.view.onion_skin) paint_onion_skin(editor, painter);
  // Trails go under the sprites, but a level would hide them there.
  const bool has_level = !editor.session.evaluation().levels.empty();
  if (!has_level) paint_trails(editor, painter);
  paint_sprites(editor, painter);
  if (has_level) paint_trails(editor, painter);
  if (editor.view.contact_map) paint_contact_map(editor, painter);
  if (editor.view.pixel_grid) painter.pixel_grid();
  paint_boxes(editor, painter);
  paint_level_findings(editor, painter);
  paint_game(editor, painter);
  paint_selection(editor, painter);
  // Overlapping pixels go on top, but not of the hitboxes' handles.
  const bool editing = editor.tools.editing_hitboxes();
  if (!editing) paint_hitboxes(editor, painter);
  paint_contacts(editor, painter);
  if (editing) paint_hitboxes(editor, painter);
  paint_guides(editor, painter);
  if (const auto band = editor.tools.band()) {
    painter.fill(*band, inks::selection.with_alpha(20));
    painter.outline(*band, inks::selection);
  }
}

}  // namespace hitlens::app
