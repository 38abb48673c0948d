#include "recording/tuning/shape_choices.hpp"

#include <algorithm>
#include <bit>

#include "art/hitboxes/fit.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// One frame of a group, in the frame pixels of the group's first art.
struct GroupFrame {
  PlacedMask pixels;
  double weight = 0;
};

std::vector<GroupFrame> frames_of(const Play& play, const ArtGroup& group) {
  constexpr std::size_t most_arts = 32;  // The most shown come first.
  std::vector<GroupFrame> frames;
  for (const std::uint32_t position : std::span(group).first(std::min(group.size(), most_arts))) {
    const ShownArt& art = play.arts[position];
    if (!art.is_fitted) continue;
    std::vector<const Image*> images;
    const std::size_t first = frames.size();
    for (const std::uint32_t pose : art.poses) {
      const SpriteRaster& upright = *play.poses[pose].upright;
      const auto known =
          static_cast<std::size_t>(std::ranges::find(images, upright.collision.get()) - images.begin());
      if (known == images.size()) {
        images.push_back(upright.collision.get());
        frames.push_back({{upright.collision->mask(upright.source.threshold),
                           rounded(play.arts[group[0]].anchor - art.anchor)}});
      }
      frames[first + known].weight +=
          static_cast<double>(1 + art.sightings) / static_cast<double>(art.poses.size());
    }
  }
  return frames;
}

/// The pixels of `bounds` that are solid for at least half as long as the one that is solid longest.
Mask common_pixels(const std::vector<GroupFrame>& frames, Rect bounds) {
  std::vector<float> solid(static_cast<std::size_t>(area_of(bounds)));
  const auto at = [&](int x, int y) -> float& { return solid[static_cast<std::size_t>(y) * bounds.w + x]; };
  for (const GroupFrame& frame : frames) {
    const Point shift = bounds.origin() - frame.pixels.origin;
    for (int y = 0; y < bounds.h; ++y) {
      for (int x = 0; x < bounds.w; ++x)
        at(x, y) += frame.pixels.mask.get(Point{x, y} + shift) ? static_cast<float>(frame.weight) : 0;
    }
  }
  const float longest = std::ranges::max(solid);
  std::vector<std::uint8_t> alpha;
  alpha.reserve(solid.size());
  for (const float time : solid) alpha.push_back(2 * time >= longest ? 1 : 0);
  return Mask::from_alpha(alpha, bounds.w, bounds.h);
}

}  // namespace

const std::vector<std::string>& tune_fit_names() {
  static const std::vector<std::string> names{"box", "circle", "capsule", "polygons"};
  return names;
}

ShapeChoices::ShapeChoices(const Play& play, const ArtGroup& group, TuneFit fit, bool may_outgrow,
                           std::optional<double> bottom)
    : fit_(fit),
      may_outgrow_(may_outgrow),
      bottom_(fit == TuneFit::box || fit == TuneFit::capsule ? bottom : std::nullopt) {
  const std::vector<GroupFrame> frames = frames_of(play, group);
  for (const GroupFrame& frame : frames)
    bounds_ = united(bounds_, frame.pixels.mask.bounds().moved(frame.pixels.origin));
  if (bounds_.empty()) bounds_ = play.pose_of(play.arts[group[0]]).upright->art->rect();
  common_ = common_pixels(frames, bounds_);
  if (fit == TuneFit::polygons) return;
  std::array<bool, 2> is_shown{};  // As it is, and mirrored.
  for (const std::uint32_t art : group) {
    for (const std::uint32_t pose : play.arts[art].poses)
      is_shown.at(is_mirrored(play.poses[pose]) ? 1 : 0) = true;
  }
  if (is_shown[0] && is_shown[1]) mirror_ = play.pose_of(play.arts[group[0]]).upright->art->w / 2.0;
  first_ = first_box(common_);
  if (!mirror_) return;
  const double half = std::min(*mirror_ - first_[0], first_[2] - *mirror_);
  // Art that lies mostly on one side of its frame has no use for a box that is its own mirror image.
  if (3 * half < first_[2] - first_[0]) {
    mirror_.reset();
  } else {
    const double narrowed = fit == TuneFit::circle ? (first_[2] - first_[0]) / 2 - half : 0;
    first_ = {*mirror_ - half, first_[1] + narrowed, *mirror_ + half, first_[3] - narrowed};
  }
}

ShapeChoice ShapeChoices::first_box(const Mask& common) const {
  const Rect box = (may_outgrow_ ? common.bounds() : pixel_bounds(fit_shapes(common, {FitKind::box})))
                       .moved(bounds_.origin());
  const Vec2 middle = centre_of(box);
  Vec2 half{box.w / 2.0, box.h / 2.0};
  if (fit_ == TuneFit::circle)
    half.x = half.y = may_outgrow_ ? std::max(half.x, half.y) : std::min(half.x, half.y);
  const double bottom = bottom_ && *bottom_ > middle.y ? *bottom_ : middle.y + half.y;
  return {middle.x - half.x, middle.y - half.y, middle.x + half.x, bottom};
}

int ShapeChoices::longest_step() const {
  return static_cast<int>(
      std::bit_floor(static_cast<unsigned>(std::max(1, std::max(bounds_.w, bounds_.h) / 16))));
}

bool ShapeChoices::allows(ShapeChoice choice) const {
  if (fit_ == TuneFit::polygons) {
    const double most = std::min(bounds_.w, bounds_.h) / 4.0;
    return choice[0] <= most && choice[0] >= (may_outgrow_ ? -4 * most : 0);
  }
  // Whatever the scores say, a hitbox stays one that can be hit.
  const auto is_long_enough = [&](std::size_t side) {
    return choice.at(side + 2) - choice.at(side) >=
           std::max(1.0, (first_.at(side + 2) - first_.at(side)) / 3);
  };
  const Rect room = inflated(bounds_, may_outgrow_ ? std::max({bounds_.w, bounds_.h, encounter_margin}) : 0);
  return is_long_enough(0) && is_long_enough(1) && choice[0] >= std::min<double>(room.x, first_[0]) &&
         choice[1] >= std::min<double>(room.y, first_[1]) &&
         choice[2] <= std::max<double>(room.x + room.w, first_[2]) &&
         choice[3] <= std::max<double>(room.y + room.h, first_[3]) && (!bottom_ || choice[3] == first_[3]) &&
         (!mirror_ || choice[0] + choice[2] == 2 * *mirror_);
}

std::vector<ShapeChoice> ShapeChoices::neighbours(ShapeChoice of, int step) const {
  // Each is also taken the other way. Trading width for height keeps a corner on a slanting edge of the art.
  static const std::vector<ShapeChoice> for_boxes{{1, 0, 0, 0},   {0, 1, 0, 0},  {0, 0, 1, 0},
                                                  {0, 0, 0, 1},   {1, 0, -1, 0}, {1, -1, -1, 1},
                                                  {1, -1, -1, 0}, {1, 0, -1, 1}};
  static const std::vector<ShapeChoice> for_circles{{1, 1, -1, -1}, {1, 0, 1, 0},  {0, 1, 0, 1},
                                                    {1, 1, 0, 0},   {0, 0, 1, 1},  {1, 0, 0, -1},
                                                    {0, 1, -1, 0},  {1, 2, -1, 0}, {1, 0, -1, -2}};
  static const std::vector<ShapeChoice> for_polygons{{1, 0, 0, 0}};
  std::vector<ShapeChoice> found;
  for (const ShapeChoice& move : fit_ == TuneFit::circle     ? for_circles
                                 : fit_ == TuneFit::polygons ? for_polygons
                                                             : for_boxes) {
    for (const int by : {step, -step}) {
      ShapeChoice moved = of;
      for (std::size_t i = 0; i < moved.size(); ++i) moved.at(i) += by * move.at(i);
      if (allows(moved)) found.push_back(moved);
    }
  }
  return found;
}

Shapes ShapeChoices::polygons(double inset) const {
  const int pixels = static_cast<int>(std::abs(inset));
  Mask mask = inset < 0 ? grown(common_, pixels) : shrunk(common_, pixels);
  if (mask.count() == 0) mask = common_;
  // Specks would use up the vertices.
  for (const PlacedMask& part : components(mask, Connectivity::edges)) {
    if (20 * part.mask.count() < common_.count() && part.mask.count() * 2 < mask.count())
      mask.erase(part.mask, part.origin);
  }
  constexpr int most_vertices = 12;  // As many as anyone would paste.
  Shapes shapes = fit_shapes(mask, {.kind = FitKind::polygons, .most_vertices = most_vertices});
  for (Shape& shape : shapes) {
    shape.holes.clear();  // Engines' polygons have none.
    shape.move(vec_of(bounds_.origin() - (inset < 0 ? Point{pixels, pixels} : Point{})));
  }
  return shapes;
}

const Shapes& ShapeChoices::shapes(ShapeChoice choice) {
  const auto [known, is_new] = made_.try_emplace(choice);
  if (!is_new) return known->second;
  if (fit_ == TuneFit::polygons) return known->second = polygons(choice[0]);
  const Vec2 low{choice[0], choice[1]};
  const Vec2 high{choice[2], choice[3]};
  if (fit_ == TuneFit::box) return known->second = {{Shape::Kind::rect, {low, high}}};
  const double radius = std::min(high.x - low.x, high.y - low.y) / 2;
  const Vec2 corner{radius, radius};
  if (fit_ == TuneFit::circle) return known->second = {{Shape::Kind::circle, {low + corner}, radius}};
  return known->second = {{Shape::Kind::capsule, {low + corner, high - corner}, radius}};
}

double ShapeChoices::strain(ShapeChoice choice) const {
  double sum = 0;
  for (std::size_t i = 0; i < choice.size(); ++i)
    sum += (choice.at(i) - first_.at(i)) * (choice.at(i) - first_.at(i));
  return sum / static_cast<double>(area_of(bounds_));
}

}  // namespace hitlens::app
