#include "editor/editing/hitbox_tool.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "art/hitboxes/own_hitboxes.hpp"

namespace hitlens::app {
namespace {

/// The group to show for a sprite: the present one, unless only others have shapes.
std::string group_to_show(const Rules& rules, const RasterSource& source, const std::string& present) {
  const auto names = hitbox_group_names(*rules.hitboxes_of(source.appearance.asset.path), source.asset);
  if (names.empty() || names.contains(present)) return present;
  return source.appearance.collider.value_or(*names.begin());
}

}  // namespace

/// Between the world and the selected sprite's frame.
struct HitboxTool::FrameSpace {
  Placement placement;
  Vec2 pivot;

  [[nodiscard]] Vec2 exact(Vec2 world) const { return placement.to_frame(world - pivot); }
  [[nodiscard]] Vec2 to_world(Vec2 p) const { return pivot + placement.to_placed(p); }
  [[nodiscard]] Vec2 snapped(Vec2 world, Modifiers keys) const {
    return snapped_in_frame(exact(world), keys.alt);
  }
};

void HitboxTool::set_settings(const HitboxSettings& settings) {
  if (settings.group != settings_.group) shape_.reset();
  settings_ = settings;
}

std::optional<HitboxTarget> HitboxTool::target() const {
  if (!selection_.only() || settings_.group.empty() || settings_.group == "pixels") return std::nullopt;
  const Body& body = session_.body(selection_.ids()[0]);
  HitboxTarget found{body.id, body.raster, settings_.group};
  if (!body.active || !body.raster->has_frame() ||
      session_.scene().rules.hitboxes_of(found.asset_path())->error)
    return std::nullopt;
  return found;
}

void HitboxTool::follow_selection() {
  // Art that was still loading may turn out to have groups of its own.
  const std::optional<SpriteId> only = selection_.only();
  const bool has_art = only && session_.body(*only).raster->source.asset;
  const bool art_arrived = !std::exchange(had_art_, has_art) && has_art;
  if (std::exchange(sprite_, only) == only && !art_arrived) return;
  shape_.reset();
  draft_.clear();
  if (sprite_)
    settings_.group =
        group_to_show(session_.scene().rules, session_.body(*sprite_).raster->source, settings_.group);
}

void HitboxTool::start_drawing(std::optional<Shape::Kind> kind) {
  drawing_ = kind;
  draft_.clear();
  stop_previewing();
}

std::optional<std::size_t> HitboxTool::selected_shape() const {
  const auto edited = shape_ ? target() : std::nullopt;
  return edited && *shape_ < edited->shapes(session_.scene().rules).size() ? shape_ : std::nullopt;
}

/// A drag that rewrites one shape of `shapes` from the cursor's place in the frame.
Gesture HitboxTool::shape_drag(const char* label, const FrameSpace& space, const Shapes& shapes,
                               std::size_t index, const std::function<void(Shape&, Vec2)>& change) {
  // The target is fixed now, so that a playing animation does not spread the shapes over its frames.
  return {label, [this, edited = target().value(), space, shapes, index, change](Vec2 world, Modifiers keys) {
            Shapes changed = shapes;
            change(changed[index], space.snapped(world, keys));
            set_shapes(session_.document, edited, changed);
            shape_ = index;
          }};
}

Gesture HitboxTool::draw(const FrameSpace& space, Vec2 world, Modifiers keys, Shapes shapes) {
  const Vec2 start = space.snapped(world, keys);
  const Shape::Kind kind = drawing_.value();
  if (kind == Shape::Kind::polygon) {
    if (draft_.size() >= 3 && length(space.to_world(draft_[0]) - world) <= view_.world_reach()) {
      close_polygon();
    } else if (draft_.empty() || draft_.back() != start) {
      draft_.push_back(start);
    }
    return {"Draw Hitbox"};
  }
  shapes.push_back({kind, Ring(kind == Shape::Kind::circle ? 1 : 2, start)});
  // Handle 1 is the second corner, the second end, or a circle's radius.
  return shape_drag("Draw Hitbox", space, shapes, shapes.size() - 1, [start](Shape& shape, Vec2 to) {
    set_handle(shape, 1, to);
    if (shape.kind == Shape::Kind::capsule) shape.radius = std::max(1.0, std::round(length(to - start) / 4));
  });
}

/// A handle moves, and Ctrl removes a polygon's corner; a press on a polygon's edge adds one.
std::optional<Gesture> HitboxTool::reshape(const FrameSpace& space, Vec2 world, Modifiers keys, Shapes shapes,
                                           std::size_t index) {
  const double reach = view_.world_reach();
  const std::vector<Vec2> handles = shape_handles(shapes[index]);
  const auto distance = [&](Vec2 p) { return length(space.to_world(p) - world); };
  auto handle = static_cast<std::size_t>(std::ranges::min_element(handles, {}, distance) - handles.begin());
  Ring& ring = shapes[index].points;
  const bool polygon = shapes[index].kind == Shape::Kind::polygon;
  if (distance(handles[handle]) > reach) {
    for (handle = 0; polygon && handle < ring.size(); ++handle) {
      if (distance_to_segment(world, space.to_world(ring[handle]),
                              space.to_world(ring[(handle + 1) % ring.size()])) <= reach / 2)
        break;
    }
    if (!polygon || handle == ring.size()) return std::nullopt;
    ring.insert(ring.begin() + static_cast<std::ptrdiff_t>(++handle), Vec2{});
  } else if (keys.ctrl && polygon && handle < ring.size() && ring.size() > 3) {
    ring.erase(ring.begin() + static_cast<std::ptrdiff_t>(handle));
    set_shapes(session_.document, target().value(), shapes);
    return Gesture{"Remove Corner"};
  }
  return shape_drag("Reshape Hitbox", space, shapes, index,
                    [handle](Shape& shape, Vec2 to) { set_handle(shape, handle, to); });
}

std::optional<Gesture> HitboxTool::press(Vec2 world, Modifiers keys) {
  const auto edited = target();
  if (!edited || (settings_.previewing && !drawing_)) return std::nullopt;
  stop_previewing();
  const FrameSpace space{edited->raster->placement, vec_of(session_.body(edited->sprite).at)};
  const Shapes shapes = edited->shapes(session_.scene().rules);
  if (drawing_) return draw(space, world, keys, shapes);
  if (const auto index = selected_shape()) {
    if (auto gesture = reshape(space, world, keys, shapes, *index)) return gesture;
  }
  shape_.reset();
  for (std::size_t i = shapes.size(); i-- > 0;) {
    if (!shapes[i].contains(space.exact(world))) continue;
    shape_ = i;
    return shape_drag(
        "Move Hitbox", space, shapes, i,
        [start = space.snapped(world, {})](Shape& shape, Vec2 to) { move_within_limits(shape, to - start); });
  }
  return std::nullopt;
}

void HitboxTool::close_polygon() {
  const HitboxTarget edited = target().value();
  Shapes shapes = edited.shapes(session_.scene().rules);
  shapes.push_back({.points = std::exchange(draft_, {})});
  shape_ = shapes.size() - 1;
  set_shapes(session_.document, edited, shapes);
  session_.commit("Draw Hitbox");
}

void HitboxTool::nudge_shape(Point by) {
  const HitboxTarget edited = target().value();
  Shapes shapes = edited.shapes(session_.scene().rules);
  // The keys mean directions on the screen, however the sprite is flipped or turned.
  const Placement& placement = edited.raster->placement;
  const Vec2 way = placement.to_frame(vec_of(by)) - placement.to_frame({});
  move_within_limits(shapes.at(shape_.value()), vec_of(rounded(way * (length(vec_of(by)) / length(way)))));
  set_shapes(session_.document, edited, shapes);
  session_.commit("Move Hitbox");
}

void HitboxTool::delete_shape() {
  const HitboxTarget edited = target().value();
  Shapes shapes = edited.shapes(session_.scene().rules);
  shapes.erase(shapes.begin() + static_cast<std::ptrdiff_t>(std::exchange(shape_, std::nullopt).value()));
  set_shapes(session_.document, edited, shapes);
  session_.commit("Delete Shape");
}

}  // namespace hitlens::app
