#include "art/formats/godot/godot_scene.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <limits>
#include <utility>

#include "base/box_tree.hpp"
#include "base/limits.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// A character has no more sprites or shapes than this, even one that is put together from its limbs.
constexpr int most_in_a_character = 50;

/// The box around a shape, once it is moved.
Rect box_in_scene(const Shape& shape, const ShapeTransform& transform) {
  // Scales multiply down the tree, so a point may be anywhere, or not a number. fmax() passes over those.
  const auto bounded = [](double value) {
    return std::fmin(std::fmax(value, -limits::coordinate), limits::coordinate);
  };
  Rect box;
  for (const Vec2 corner : shape.outline()) {
    const Vec2 p = transform.point(corner);
    box = united(box, pixel_rect(pixel_at({bounded(p.x), bounded(p.y)})));
  }
  return box;
}

/// The place in `boxes` of the one whose sides are nearest to those of `box`. `tree` holds them: one or more.
int best_fit(const BoxTree& tree, const std::vector<Rect>& boxes, Rect box) {
  constexpr int most_compared =
      64;  // Without a limit, each shape would be compared with every sprite of a pile.
  std::pair best{std::numeric_limits<int>::max(), 0};
  int compared = 0;
  const auto compare = [&](int index) {
    const Rect other = boxes[index];
    const Point start = other.origin() - box.origin();
    const Point end = start + Point{other.w - box.w, other.h - box.h};
    best = std::min(best, {static_cast<int>(path_length(start) + path_length(end)), index});
    return ++compared == most_compared;
  };
  for (int margin = 0; compared == 0; margin = 2 * margin + 1)
    static_cast<void>(tree.any(inflated(box, margin), compare));
  return best.second;
}

/// Where a frame's top-left corner is, in its sprite's own space.
Vec2 frame_corner(const GodotNode& sprite, const Region& frame) {
  return sprite["offset"].vector() - (sprite["centered"].flag(true) ? vec_of(frame.size) * 0.5 : Vec2{});
}

}  // namespace

GodotScene::GodotScene(GodotProject& project, const GodotFile& file)
    : project_(project), tree_(project, file), clips_(project, tree_) {
  for (int node = 0; node < tree_.size(); ++node)
    owners_.push_back(node == 0 || tree_[node].is_body() ? node : owners_[tree_[node].parent]);
  choose_sprites();
}

void GodotScene::choose_sprites() {
  std::vector<bool> visible;
  for (int index = 0; index < tree_.size(); ++index) {
    const GodotNode& node = tree_[index];
    visible.push_back(node["visible"].flag(true) && (index == 0 || visible[node.parent]));
    if (node.is_sprite() && (node.art() || !clips_.of(index).empty()))
      (node.instanced ? passed_over_ : sprites_).push_back(index);
  }
  // A level places many scenes, each of which is art by itself. But a body's only sprite may come from such a
  // scene.
  if (sprites_.empty() && tree_[0].is_body()) {
    const auto is_the_roots = [&](int sprite) { return owners_[sprite] == 0; };
    std::ranges::copy_if(passed_over_, std::back_inserter(sprites_), is_the_roots);
    std::erase_if(passed_over_, is_the_roots);
  }
  std::stable_partition(sprites_.begin(), sprites_.end(),
                        [&](int sprite) -> bool { return visible[sprite]; });
}

void GodotScene::collect_images(std::set<fs::path>& images) {
  for (const int sprite : sprites_) {
    collect_godot_images(project_, project_.follow(tree_[sprite].art()), images);
    for (const GodotClip* clip : clips_.of(sprite)) {
      const GodotTracks& tracks = clip->nodes.at(sprite);
      if (!tracks.contains("texture")) continue;
      for (const auto& key : tracks.at("texture"))
        collect_godot_images(project_, project_.follow(key.second), images);
    }
  }
}

std::map<int, std::vector<int>> GodotScene::shapes_by_owner() const {
  std::set<int> with_sprites;
  for (const int sprite : sprites_) with_sprites.insert(owners_[sprite]);
  for (const int sprite : passed_over_) with_sprites.insert(owners_[sprite]);
  std::vector<int> nearest;  // For each node, the nearest owner at or above it that has sprites.
  std::map<int, std::vector<int>> shapes;
  for (int node = 0; node < tree_.size(); ++node) {
    const int owner = node == 0 || with_sprites.contains(node) ? node : nearest[tree_[node].parent];
    nearest.push_back(owner);
    // With no sprite above it, as when only a hurtbox holds the art, a shape goes with the first sprite.
    if (tree_[node].is_shape() && !sprites_.empty())
      shapes[with_sprites.contains(owner) ? owner : owners_[sprites_[0]]].push_back(node);
  }
  return shapes;
}

bool GodotScene::is_room() const {
  int shapes = 0;
  for (int node = 0; node < tree_.size(); ++node) shapes += tree_[node].is_shape() ? 1 : 0;
  const bool root_moves = tree_[0].type.ends_with("Body2D") && tree_[0].type != "StaticBody2D";
  return std::ssize(sprites_) > most_in_a_character && (!root_moves || shapes > most_in_a_character);
}

void GodotScene::give_to_nearest(const std::vector<GodotCollider>& colliders,
                                 const std::vector<ReadSprite*>& sprites) const {
  std::vector<Rect> boxes;
  std::vector<BoxTree::Item> items;
  for (int i = 0; i < std::ssize(sprites); ++i) {
    const int node = sprites[i]->node;
    const Region& first = sprites[i]->frames.regions[0];
    const Vec2 corner = frame_corner(tree_[node], first);
    boxes.push_back(
        box_in_scene({Shape::Kind::rect, {corner, corner + vec_of(first.size)}}, transforms_[node]));
    // A sprite of scale 0 can hold no collider.
    if (transforms_[node].inverse()) items.push_back({boxes.back(), i});
  }
  if (items.empty()) return;
  const BoxTree tree(std::move(items));
  for (const GodotCollider& collider : colliders) {
    project_.spend(1);
    const Rect box = box_in_scene(collider.shape, transforms_[collider.node]);
    sprites[best_fit(tree, boxes, box)]->colliders.push_back(&collider);
  }
}

void GodotScene::give_colliders(std::vector<ReadSprite>& sprites, bool in_room) {
  std::map<int, std::vector<ReadSprite*>> by_owner;
  for (ReadSprite& sprite : sprites) by_owner[owners_[sprite.node]].push_back(&sprite);
  for (const auto& [owner, own] : by_owner) {
    const std::vector<GodotCollider>& colliders = colliders_[owner];
    if (in_room && std::ssize(own) > most_in_a_character) {
      give_to_nearest(colliders, own);
      continue;
    }
    for (ReadSprite* sprite : own) {
      project_.spend(colliders.size());
      for (const GodotCollider& collider : colliders) sprite->colliders.push_back(&collider);
    }
  }
}

void GodotScene::place_frames(ReadSprite& sprite) {
  const GodotNode& node = tree_[sprite.node];
  GodotFrames& frames = sprite.frames;
  const auto to_sprite = transforms_[sprite.node].inverse();
  if (!to_sprite) {
    project_.warn(node.place(), "its scale is 0, so its frames have no pivot and no colliders");
    return;
  }
  for (std::size_t i = 0; i < frames.regions.size(); ++i) {
    Region& region = frames.regions[i];
    const ShapeTransform to_frame = ShapeTransform::moving(Vec2{} - frame_corner(node, region)) * *to_sprite;
    if (const Vec2 pivot = to_frame.point(transforms_[0].origin); length(pivot) <= shape_limit)
      region.frame.pivot = pivot;
    for (const GodotCollider* given : sprite.colliders) {
      const GodotCollider& collider = *given;
      project_.spend(1 + frames.showings[i].size());
      if (!collider.on_during(frames.showings[i])) continue;
      shapes_used_.insert(collider.node);
      auto shape = (to_frame * transforms_[collider.node]).shape(collider.shape);
      project_.spend((shape ? *shape : collider.shape).points.size());
      if (shape)
        region.frame.colliders.push_back({collider.group, *std::move(shape)});
      else
        project_.warn(tree_[collider.node].place(),
                      "it is beyond the limit of 32768 pixels, and is left out");
    }
  }
}

std::vector<GodotScene::ReadSprite> GodotScene::read_sprites(SheetSet& sheets) {
  const bool in_room = is_room();
  std::map<int, std::vector<int>> shapes = shapes_by_owner();
  GodotGrids listed;
  std::vector<ReadSprite> sprites;
  std::int64_t frame_count = 0;
  for (const int node : sprites_) {
    GodotFrames frames(project_, sheets);
    frames.add_sprite(tree_, node, clips_, in_room ? &listed : nullptr);
    if (frames.regions.empty()) continue;
    frame_count += std::ssize(frames.regions);
    check_image_size(project_.context().file, 1, 1, frame_count);
    const int owner = owners_[node];
    if (!colliders_.contains(owner))
      colliders_[owner] = read_godot_colliders(project_, tree_, clips_, shapes[owner]);
    sprites.push_back({node, std::move(frames)});
  }
  give_colliders(sprites, in_room);
  return sprites;
}

void GodotScene::warn_of_what_is_left_out() {
  for (const auto& entry : colliders_) {
    for (const GodotCollider& collider : entry.second) {
      if (!shapes_used_.contains(collider.node) && collider.disabled)
        project_.warn(tree_[collider.node].place(),
                      "it is disabled on every frame, and is left out of " + in_quotes(collider.group));
    }
  }
  bool is_level = false;  // Then it is no surprise that it places other scenes.
  for (int node = 0; node < tree_.size(); ++node) is_level = is_level || tree_[node].has_cells();
  if (!passed_over_.empty() && !is_level) {
    project_.warn("", "left out: " + counted(std::ssize(passed_over_), "sprite") +
                          " of instanced scenes, starting with " + in_quotes(tree_[passed_over_[0]].name) +
                          "; open those scenes themselves");
  }
}

Asset GodotScene::read(SheetSet& sheets) {
  transforms_ = tree_.transforms();
  std::vector<Region> regions;
  std::vector<Animation> animations;
  for (ReadSprite& sprite : read_sprites(sheets)) {
    place_frames(sprite);
    const GodotNode& node = tree_[sprite.node];
    const std::string prefix = sprites_.size() > 1 ? std::string(node.name) + "/" : "";
    for (Animation& animation : sprite.frames.animations) {
      animation.name.insert(0, prefix);
      for (int& frame : animation.frames) frame += static_cast<int>(regions.size());
      animations.push_back(std::move(animation));
    }
    for (Region& region : std::exchange(sprite.frames.regions, {})) {
      region.frame.name.insert(0, prefix);
      // A flip mirrors the picture where it stands, so it moves neither the pivot nor a shape.
      region.flip_x = node["flip_h"].flag(false);
      region.flip_y = node["flip_v"].flag(false);
      regions.push_back(std::move(region));
    }
  }
  warn_of_what_is_left_out();
  return sheets.unpack(std::move(regions), std::move(animations));
}

}  // namespace hitlens::app
