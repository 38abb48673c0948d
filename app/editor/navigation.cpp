#include "editor/navigation.hpp"

#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// Shows these frames, and the scene's own elsewhere. Gives false when a sprite is gone.
bool show_and_select(Editor& editor, const Poses& frames) {
  SpriteIds sprites;
  for (const auto& [id, frame] : frames) {
    if (!editor.session.evaluation().has(id)) return false;
    sprites.push_back(id);
  }
  editor.timeline.stop();
  for (const auto& [id, frame] : frames) {
    if (editor.session.body(id).raster->frame != frame) editor.timeline.show_frame(id, frame);
  }
  editor.selection.select(editor.session.evaluation(), sprites);
  return true;
}

/// The world pixels that show a rectangle of a body's frame.
Rect placed_rect(const Body& body, Rect in_frame) {
  constexpr double in = 0.01;  // Just inside the corners, which themselves belong to the next pixels.
  Rect place;
  for (const Vec2 corner :
       {Vec2{in, in}, {in_frame.w - in, in}, {in, in_frame.h - in}, {in_frame.w - in, in_frame.h - in}})
    place = united(
        place,
        pixel_rect(body.at + pixel_at(body.raster->placement.to_placed(vec_of(in_frame.origin()) + corner))));
  return place;
}

}  // namespace

void go_to_pair(const Evaluation& evaluation, Selection& selection, Camera& camera, const Pair& pair) {
  selection.select_pair(evaluation, pair.a, pair.b);
  selection.hold_colliders(evaluation.body_a(pair), evaluation.body_b(pair));
  const Rect shared = intersection(evaluation.body_a(pair).box, evaluation.body_b(pair).box);
  const Rect place = pair.verdict != Verdict::apart ? shared : evaluation.body(pair.a).box;
  if (!intersects(camera.visible(), place)) camera.centre = centre_of(place);
}

void go_to_check(Editor& editor, const Check& check) {
  const Body& a = check.body_a;
  const Body& b = check.body_b;
  if (check.error || !show_and_select(editor, {{a.id, a.raster->frame}, {b.id, b.raster->frame}})) return;
  editor.selection.hold_colliders(a, b);
  editor.view.camera.fit(united(editor.session.body(a.id).box, editor.session.body(b.id).box),
                         5 * editor.view.handle_reach);
}

void go_to_finding(Editor& editor, const SpriteFinding& found) {
  if (!show_and_select(editor, {{found.sprite, found.finding.in_frames().frame}})) return;
  const Rect place = placed_rect(editor.session.body(found.sprite), found.finding.at);
  editor.view.highlight = {editor.session.results_revision(), place};
  editor.view.camera.fit(inflated(place, 8));
}

}  // namespace hitlens::app
