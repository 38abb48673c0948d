#include "art/formats/engine/gamemaker_mask.hpp"

#include <span>

#include "base/rects.hpp"
#include "base/trace.hpp"

namespace hitlens::app {
namespace {

using MaskKind = GameMakerMask::Kind;

/// For a mask that is not precise.
Shape shape_in_box(MaskKind kind, Rect box) {
  const Vec2 centre = centre_of(box);
  const Vec2 half = vec_of({box.w, box.h}) * 0.5;
  if (kind != MaskKind::ellipse && kind != MaskKind::diamond) return Shape::of(box);
  if (kind == MaskKind::ellipse && box.w == box.h) return {Shape::Kind::circle, {centre}, half.x};
  Shape shape;
  shape.points = kind == MaskKind::diamond ? Ring{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}
                                           : Shape{Shape::Kind::circle, {Vec2{}}, 1}.outline();
  for (Vec2& point : shape.points) point = centre + Vec2{point.x * half.x, point.y * half.y};
  return shape;
}

/// The pixels that are solid in any of the frames.
Mask precise_pixels(const GameMakerMask& mask, std::span<const Frame> frames) {
  // The first frame has the sprite's size.
  const Rect box = intersection(mask.box, frames[0].image->rect());
  Mask solid(frames[0].image->w, frames[0].image->h);
  for (const Frame& frame : frames) {
    stop_if_cancelled();
    const Rect part = intersection(box, frame.image->rect());
    for (int y = part.y; y < part.y + part.h; ++y) {
      for (int x = part.x; x < part.x + part.w; ++x) {
        if (frame.image->at(x, y).a > mask.tolerance) solid.set({x, y}, true);
      }
    }
  }
  return solid;
}

/// An outline has at most four corners for each run of solid pixels in a row.
std::int64_t most_corners_of(const Mask& solid) {
  Mask run_starts = solid;
  run_starts.erase(solid, {1, 0});
  return 4 * static_cast<std::int64_t>(run_starts.count());
}

void give_mask_shapes(std::span<Frame> frames, const Shapes& shapes) {
  for (Frame& frame : frames) {
    for (const Shape& shape : shapes) frame.colliders.push_back({"mask", shape});
  }
}

}  // namespace

void add_mask_colliders(const GameMakerMask& mask, std::vector<Frame>& frames, ParseContext& context) {
  if (mask.box.empty()) return context.warn("bbox_left", "the mask's box is empty, so there is no collider");
  if (mask.kind != MaskKind::precise && mask.kind != MaskKind::precise_per_frame)
    return give_mask_shapes(frames, {shape_in_box(mask.kind, mask.box)});

  std::int64_t corners_left = 1 << 23;  // 128 MiB. Only noise comes near it.
  const std::size_t together = mask.kind == MaskKind::precise ? frames.size() : 1;
  for (std::size_t first = 0; first < frames.size(); first += together) {
    const std::span<Frame> sharing(&frames[first], together);
    const Mask solid = precise_pixels(mask, sharing);
    corners_left -= most_corners_of(solid) * std::ssize(sharing);
    if (corners_left < 0) {
      for (Frame& frame : frames) frame.colliders.clear();
      return context.lose(
          "", "its precise mask is too detailed for the limit of 2^23 corners, so it is left out");
    }
    give_mask_shapes(sharing, trace(solid));
  }
}

}  // namespace hitlens::app
