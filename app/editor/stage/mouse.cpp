#include "editor/stage/mouse.hpp"

#include <utility>
#include <vector>

#include "editor/workspace.hpp"

namespace hitlens::app {

namespace {

bool can_pick(const Workspace& workspace, const Body& body) {
  return !body.hidden && !body.is_backdrop() && !workspace.is_locked(body.id);
}

Gesture rubber_band(Workspace& workspace, Vec2 start) {
  const auto select_inside = [&workspace, kept = workspace.selection.ids(), start](Vec2 world, Modifiers) {
    const Rect band = rect_between(start, world);
    SpriteIds chosen = kept;
    for (const Body& body : workspace.stage.evaluation().bodies) {
      if (intersects(band, body.box) && can_pick(workspace, body)) chosen.push_back(body.id);
    }
    workspace.select(std::move(chosen));
  };
  return {.label = "Select", .drag = select_inside, .shows_band = true};
}

}  // namespace

void Mouse::press(Vec2 world, Modifiers keys) {
  press_.reset();
  workspace_.commit("Edit");  // What a text field left open is a step of its own.
  if (auto gesture = workspace_.gesture_at(world, keys)) press_ = Press{*std::move(gesture), world};
}

void Mouse::move(Vec2 world, Modifiers keys) {
  if (!press_) return;
  if (!press_->dragged_to &&
      length(world - press_->start) * workspace_.view.camera.zoom < press_->gesture.dead_zone)
    return;
  press_->dragged_to = world;
  if (press_->gesture.drag) press_->gesture.drag(world, keys);
}

void Mouse::release() {
  const auto ended = std::exchange(press_, std::nullopt);
  if (!ended) return;
  if (!ended->dragged_to && ended->gesture.click) ended->gesture.click();
  workspace_.commit(ended->gesture.label);
}

void Mouse::cancel() {
  press_.reset();
  workspace_.drop_edits();
}

std::optional<Rect> Mouse::band() const {
  if (!press_ || !press_->gesture.shows_band || !press_->dragged_to) return std::nullopt;
  return rect_between(press_->start, *press_->dragged_to);
}

std::optional<SpriteId> pick(const Workspace& workspace, Point pixel) {
  const std::vector<Body>& bodies = workspace.stage.evaluation().bodies;
  std::optional<SpriteId> by_box;
  const Body* collider = nullptr;  // One with no picture yields to all art, and to a smaller one inside it.
  const auto else_collider = [&] { return by_box || collider == nullptr ? by_box : collider->id; };
  for (std::size_t i = bodies.size(); i-- > 0;) {  // The topmost first.
    const Body& body = bodies[i];
    if (!body.box.contains(pixel) || !can_pick(workspace, body)) continue;
    if (body.raster->is_only_shapes()) {
      if (collider == nullptr || area_of(body.box) < area_of(collider->box)) collider = &body;
      continue;
    }
    if (body.solid_at(pixel)) return body.is_level() ? else_collider().value_or(body.id) : body.id;
    if (!by_box && !body.is_level()) by_box = body.id;
  }
  return else_collider();
}

Gesture selecting_gesture(Workspace& workspace, Vec2 world, Modifiers keys,
                          const std::function<Gesture()>& drag) {
  const auto picked = pick(workspace, pixel_at(world));
  if (!picked) {
    if (!keys.adding()) workspace.select({});
    return rubber_band(workspace, world);
  }
  SpriteIds after_click = keys.adding() ? workspace.selection.ids() : SpriteIds{};
  if (std::erase(after_click, *picked) == 0) after_click.push_back(*picked);
  // A press on a selected sprite may start a drag of them all, so the selection shrinks only on a click.
  if (!workspace.selection.contains(*picked)) workspace.select(after_click);
  Gesture gesture = drag();
  gesture.click = [&workspace, after_click] { workspace.select(after_click); };
  return gesture;
}

}  // namespace hitlens::app
