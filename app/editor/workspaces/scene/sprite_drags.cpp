#include "editor/workspaces/scene/sprite_drags.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>

#include "base/limits.hpp"
#include "editor/editing/edits.hpp"
#include "editor/stage/obstacles.hpp"

namespace hitlens::app {
namespace {

using Drag = std::function<void(Vec2, Modifiers)>;

double snapped(double value, double steps_a_unit) { return std::round(value * steps_a_unit) / steps_a_unit; }
double bearing(Vec2 v) { return std::atan2(v.y, v.x) * 180 / std::numbers::pi; }

/// Pivots count in the frame after its flips, so handles work in that frame.
Placement unflipped(const SpriteRaster& raster) {
  return {raster.art->w,
          raster.art->h,
          {.pivot = raster.transform.pivot,
           .scale = raster.transform.scale,
           .rotation = raster.transform.rotation}};
}

Drag rotate_drag(Document& document, const Body& body, Vec2 start) {
  return [=, &document](Vec2 world, Modifiers keys) {
    const double angle =
        body.raster->transform.rotation + bearing(world - vec_of(body.at)) - bearing(start - vec_of(body.at));
    const double step = keys.alt ? 1 : 15;
    document.edit_sprite(body.id).appearance.rotation =
        std::remainder(std::round(angle / step) * step, 360) + 0.0;  // Adding 0 turns -0 into 0.
  };
}

Drag scale_drag(Document& document, const Body& body, Vec2 start) {
  const Transform old = body.raster->transform;
  const auto from_pivot = [placement = unflipped(*body.raster), body, old](Vec2 world) {
    return placement.to_frame(world - vec_of(body.at)) - old.pivot;
  };
  return [=, &document](Vec2 world, Modifiers keys) {
    const Vec2 was = from_pivot(start);
    const Vec2 now = from_pivot(world);
    Vec2 ratio{std::abs(was.x) > 1e-6 ? now.x / was.x : 1, std::abs(was.y) > 1e-6 ? now.y / was.y : 1};
    if (keys.shift) ratio.x = ratio.y = (ratio.x + ratio.y) / 2;
    const double steps = keys.alt ? 100 : 4;
    // At any rotation the box is then within the limit.
    const double most = limits::image_side / (1.0 + body.raster->art->w + body.raster->art->h);
    const auto factor = [&](double value) {
      return std::copysign(std::max(snapped(std::min(std::abs(value), most), steps), 1 / steps), value);
    };
    document.edit_sprite(body.id).appearance.scale = {factor(old.scale.x * ratio.x),
                                                      factor(old.scale.y * ratio.y)};
  };
}

/// The position follows the pivot, so that the picture stays where it is.
Drag pivot_drag(Document& document, const Body& body, const View& view) {
  return [body, original = document.sprite(body.id), placement = unflipped(*body.raster), &document, &view](
             Vec2 world, Modifiers keys) {
    const Vec2 free = placement.to_frame(world - vec_of(body.at));
    const Vec2 centre = centre_of(body.raster->art->rect());
    const bool at_centre =
        !keys.alt && length(placement.to_placed(free) - placement.to_placed(centre)) < view.world_reach();
    const auto tidy = [&](double v) {
      return std::clamp<double>(snapped(v, keys.alt ? 2 : 1), -limits::coordinate, limits::coordinate) + 0.0;
    };
    const Vec2 point = at_centre ? centre : Vec2{tidy(free.x), tidy(free.y)};
    Sprite& sprite = document.edit_sprite(body.id) = original;
    sprite.appearance.pivot = at_centre ? Pivot{Pivot::Kind::center} : Pivot{Pivot::Kind::point, point};
    move_by_pixels(document, body.id, rounded(placement.to_placed(point)));
  };
}

Drag move_drag(Document& document, const Body& body) {
  return [=, &document](Vec2 world, Modifiers keys) {
    Point move = rounded(world - centre_of(body.box));
    if (keys.shift) (std::abs(move.x) > std::abs(move.y) ? move.y : move.x) = 0;
    document.edit_sprite(body.id).move = {std::clamp(move.x, -limits::coordinate, limits::coordinate),
                                          std::clamp(move.y, -limits::coordinate, limits::coordinate)};
  };
}

/// A solid drag never makes a hit, which is what otherwise gives the selected sprite a new partner.
void pair_with_touched(const Evaluation& evaluation, Selection& selection, Point heading) {
  const auto one = selection.only();
  if (!one || !evaluation.body(*one).active) return;
  const auto touched = touched_sprite(evaluation, evaluation.body(*one), heading);
  if (!touched) return;
  selection.select_pair(evaluation, *one, *touched);
  selection.select(evaluation, {*one});  // The call above may have selected both.
}

Gesture free_drag(Session& session, const Selection& selection, Vec2 start) {
  std::vector<std::pair<SpriteId, Vec2>> origins;
  for (const SpriteId id : editable_selection(session, selection))
    origins.emplace_back(id, session.sprite(id).position());
  return {"Move", [&session, origins, start](Vec2 world, Modifiers) {
            for (const auto& [id, origin] : origins) {
              // From the origin each time, so that dragging back gives the very same numbers.
              Sprite& sprite = session.document.edit_sprite(id);
              sprite.x = origin.x;
              sprite.y = origin.y;
              put_sprite(sprite, origin + vec_of(rounded(world - start)));
            }
          }};
}

/// The dragged sprites go from where they are towards the cursor, as far as the others let them.
Gesture solid_drag(Session& session, Selection& selection, Vec2 start) {
  const SpriteIds moving = editable_selection(session, selection);
  return {"Move", [&session, &selection, moving, start, first = session.body(moving.at(0)).at](Vec2 world,
                                                                                               Modifiers) {
            const Point wanted = first + rounded(world - start) - session.body(moving[0]).at;
            const Point moved = slide_among(session.evaluation(), moving, wanted);
            for (const SpriteId id : moving) move_by_pixels(session.document, id, moved);
            session.refresh();
            pair_with_touched(session.evaluation(), selection, wanted - moved);
          }};
}

}  // namespace

std::vector<Handle> handles_of(const SceneWorkspace& workspace) {
  const Session& session = workspace.session;
  const Selection& selection = workspace.selection;
  const View& view = workspace.view;
  if (!view.handles || workspace.editing_hitboxes() || !selection.only()) return {};
  const Body& body = session.body(selection.ids()[0]);
  if (!body.active || !body.raster->has_frame() || session.sprite(body.id).locked) return {};
  const double stalk = 3 * view.world_reach();
  const Vec2 centre = centre_of(body.box);
  // With no move the handle waits beside the box, where it is not in the way of a drag.
  const Vec2 edge = centre + Vec2{body.box.w / 2.0, 0};
  std::vector<Handle> all{body.move == Point{}
                              ? Handle{Handle::Kind::move, edge + Vec2{stalk, 0}, edge}
                              : Handle{Handle::Kind::move, centre + vec_of(body.move), centre}};
  if (std::max(body.box.w, body.box.h) < stalk && !workspace.mouse.pressed()) return all;

  const Placement placement = unflipped(*body.raster);
  const auto world = [&](Vec2 in_frame) { return vec_of(body.at) + placement.to_placed(in_frame); };
  const Vec2 size = vec_of({body.raster->art->w, body.raster->art->h});
  const Vec2 pivot = body.raster->transform.pivot;
  const Vec2 bottom = world({size.x / 2, size.y});
  const Vec2 outward = bottom - world({size.x / 2, 0});
  const Vec2 far_corner = world({pivot.x > size.x / 2 ? 0 : size.x, pivot.y > size.y / 2 ? 0 : size.y});
  all.push_back({Handle::Kind::rotate, bottom + outward * (stalk / std::max(length(outward), 1e-9)), bottom});
  all.push_back({Handle::Kind::scale, far_corner, far_corner});
  all.push_back({Handle::Kind::pivot, vec_of(body.at), vec_of(body.at)});
  return all;
}

std::optional<Gesture> handle_drag(SceneWorkspace& workspace, Vec2 world, Modifiers keys) {
  Session& session = workspace.session;
  const View& view = workspace.view;
  // A click that adds to the selection goes to the sprite under a handle.
  if (keys.adding() && pick(workspace, pixel_at(world))) return std::nullopt;
  for (const Handle& handle : handles_of(workspace)) {
    if (length(handle.at - world) > view.world_reach()) continue;
    const Body& body = session.body(workspace.selection.ids()[0]);
    switch (handle.kind) {
      case Handle::Kind::move:
        return Gesture{"Set Move", move_drag(session.document, session.uncarried(body))};
      case Handle::Kind::rotate: return Gesture{"Rotate", rotate_drag(session.document, body, world)};
      case Handle::Kind::scale: return Gesture{"Scale", scale_drag(session.document, body, world)};
      case Handle::Kind::pivot: return Gesture{"Pivot", pivot_drag(session.document, body, view)};
    }
  }
  return std::nullopt;
}

Gesture sprite_drag(SceneWorkspace& workspace, Vec2 start) {
  return workspace.view.solid_drag ? solid_drag(workspace.session, workspace.selection, start)
                                   : free_drag(workspace.session, workspace.selection, start);
}

}  // namespace hitlens::app
