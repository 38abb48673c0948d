#include "level/level_mask.hpp"

#include "art/hitboxes/shape.hpp"
#include "base/progress.hpp"
#include "base/rects.hpp"

namespace hitlens::app {
namespace {

/// The side of the squares in which a whole level is gone through. Their bits fit the CPU's first cache.
constexpr int level_block_side = 512;

Covers art_covers(const Level& level, const LevelMask::LayerFilter& wanted, LevelMask::Opacity opacity) {
  Covers covers;
  for (const LevelLayer& layer : level.layers) {
    const bool counts = wanted(layer) && (opacity == LevelMask::Opacity::full || layer.tint.a > 0);
    std::vector<Cover>& own = covers.emplace_back();
    for (const Stamp& stamp : layer.stamps)
      own.push_back({.art = counts && stamp.image && stamp.alpha > 0 ? &stamp : nullptr});
  }
  return covers;
}

int overhang_of(Rect box, Rect within) {
  const Rect both = united(box, within);
  return std::max(both.w - within.w, both.h - within.h);
}

}  // namespace

Shapes swept_lines(const std::vector<Ring>& lines, Vec2 step) {
  Shapes areas;
  for (const Ring& line : lines) {
    for (std::size_t i = 0; i + 1 < line.size(); ++i) {
      if (cross(line[i + 1] - line[i], step) != 0)
        areas.push_back({.points{line[i], line[i + 1], line[i + 1] + step, line[i] + step}});
    }
  }
  return areas;
}

Mask LevelMask::LineSide::crossing(const Mask& sprite) const {
  Mask both(sprite.width(), sprite.height());
  const PlacedMask shared = overlap_mask(sprite, sprite, -across);
  both.draw(shared.mask, shared.origin);
  return both.count() > 0 ? both : sprite;
}

template <class Visit>
void LevelMask::each_in(Rect area, Visit visit) const {
  for (std::size_t i = 0; i < stamp_masks_.size(); ++i) {
    if (stamp_masks_[i].empty()) continue;
    level_->layers[i].for_each_in(inflated(area, overhangs_[i]), [&](const Placed& one) {
      const StampMask& stamp_mask = stamp_masks_[i][one.stamp];
      if (intersects(stamp_mask.box.moved(one.at), area)) visit(level_->layers[i], one, stamp_mask);
    });
  }
}

LevelMask::LevelMask(const std::shared_ptr<const Level>& level, const LayerFilter& wanted, int threshold,
                     Opacity opacity)
    : LevelMask(level, art_covers(*level, wanted, opacity), threshold, opacity) {}

LevelMask::LevelMask(std::shared_ptr<const Level> level, const Covers& covers, int threshold, Opacity opacity)
    : level_(std::move(level)),
      threshold_(threshold),
      blends_(threshold > 1 && opacity == Opacity::own),
      stamp_masks_(covers.size()),
      overhangs_(covers.size()) {
  constexpr std::int64_t largest_kept = std::int64_t{1024} * 1024;
  std::int64_t room = std::int64_t{1} << 29;  // 64 MiB of bits for all the masks.
  const auto gives_pixels = [](const Cover& cover) {
    return cover.art != nullptr || (cover.shapes && !cover.shapes->empty());
  };
  Rect loose;
  for (std::size_t i = 0; i < covers.size(); ++i) {
    const LevelLayer& layer = level_->layers[i];
    if (std::ranges::none_of(covers[i], gives_pixels)) continue;
    for (std::size_t k = 0; k < covers[i].size(); ++k) {
      const Cover& cover = covers[i][k];
      StampMask& stamp_mask = stamp_masks_[i].emplace_back(StampMask{cover});
      if (!gives_pixels(cover)) continue;
      is_art_ = !cover.shapes;
      stamp_mask.box = cover.art != nullptr ? cover.art->art_box : pixel_bounds(*cover.shapes);
      overhangs_[i] = std::max(overhangs_[i], overhang_of(stamp_mask.box, layer.stamps[k].box));
      if (cover.shapes && EdgeIndex::is_worthwhile(*cover.shapes))
        stamp_mask.edges = std::make_unique<EdgeIndex>(*cover.shapes);
      const bool is_small = area_of(stamp_mask.box) <= std::min(largest_kept, room) &&
                            std::max(stamp_mask.box.w, stamp_mask.box.h) <= Mask::max_side;
      if (!layer.has_cells() || !is_small) continue;
      room -= area_of(stamp_mask.box);
      stamp_mask.mask = cut(stamp_mask, stamp_mask.box);
    }
    for (const Placed& one : layer.placed)
      loose = united(loose, stamp_masks_[i][one.stamp].box.moved(one.at));
  }
  bounds_ = is_art_ ? intersection(loose, level_->art_extent()) : loose;
  bounds_ = tightened(bounds_);
  add_lines(covers);
}

/// A pixel lies before a line when the line passes between its centre and that of its neighbour.
void LevelMask::add_lines(const Covers& covers) {
  const auto has_lines = [](const std::vector<Cover>& layer) {
    return std::ranges::any_of(layer, [](const Cover& cover) { return cover.lines != nullptr; });
  };
  if (std::ranges::none_of(covers, has_lines)) return;
  for (const Point across : {Point{1, 0}, Point{0, 1}}) {
    Covers before;
    for (const std::vector<Cover>& layer : covers) {
      before.emplace_back();
      for (const Cover& cover : layer)
        before.back().push_back(
            {cover.lines ? std::make_shared<const Shapes>(swept_lines(*cover.lines, vec_of(-across)))
                         : nullptr});
    }
    line_sides_.push_back({std::make_unique<const LevelMask>(level_, before), across});
    bounds_ = united(bounds_, line_sides_.back().before->bounds());
  }
}

/// Takes strips off each side until one has a pixel.
Rect LevelMask::tightened(Rect loose) const {
  constexpr int thickness = 64;
  Rect tight;
  for (const Point inward : {Point{0, 1}, {0, -1}, {1, 0}, {-1, 0}}) {
    Rect strip =
        inward.x == 0
            ? Rect{loose.x, inward.y > 0 ? loose.y : loose.y + loose.h - thickness, loose.w, thickness}
            : Rect{inward.x > 0 ? loose.x : loose.x + loose.w - thickness, loose.y, thickness, loose.h};
    Rect found;
    for (; found.empty() && intersects(strip, loose);
         strip = strip.moved({inward.x * thickness, inward.y * thickness})) {
      for_each_block(intersection(strip, loose), level_block_side, 0, [&](Rect block) {
        found = united(found, window(block).bounds().moved(block.origin()));
      });
    }
    if (found.empty()) return {};
    tight = united(tight, found);
  }
  return tight;
}

Mask LevelMask::cut(const StampMask& stamp_mask, Rect area) const {
  const Cover& cover = stamp_mask.cover;
  if (cover.art == nullptr)
    return rasterize_within(stamp_mask.edges ? stamp_mask.edges->around(area) : *cover.shapes, area);
  std::vector<std::uint8_t> alpha(area_of(area));
  for (int y = 0; y < area.h; ++y) {
    for (int x = 0; x < area.w; ++x)
      alpha[static_cast<std::size_t>(y) * area.w + x] = cover.art->color_at(area.origin() + Point{x, y}).a;
  }
  return Mask::from_alpha(alpha, area.w, area.h, blends_ ? 1 : threshold_);
}

bool LevelMask::holds(const StampMask& stamp_mask, Point pixel) {
  if (stamp_mask.mask) return stamp_mask.mask->get(pixel - stamp_mask.box.origin());
  if (stamp_mask.cover.art != nullptr) return stamp_mask.cover.art->color_at(pixel).a > 0;
  const auto holds_pixel = [&](const Shape& shape) { return shape.contains(centre_of(pixel)); };
  if (stamp_mask.edges) return std::ranges::any_of(stamp_mask.edges->around(pixel_rect(pixel)), holds_pixel);
  return std::ranges::any_of(*stamp_mask.cover.shapes, holds_pixel);
}

Image LevelMask::blended_art(const Samples& samples) const {
  return draw_level_art(*level_, samples, [&](const LevelLayer& layer) {
    return !stamp_masks_[&layer - level_->layers.data()].empty();
  });
}

std::int64_t LevelMask::count() const {
  std::call_once(counted_, [&] {
    std::int64_t sum = 0;
    for_each_block(bounds_, level_block_side, 0, [&](Rect block) { sum += window(block).count(); });
    count_ = sum;
  });
  return count_;
}

bool LevelMask::get(Point pixel) const {
  return blends_ ? alpha_at(pixel) >= threshold_ : top_piece_at(pixel).has_value();
}

int LevelMask::alpha_at(Point pixel) const {
  if (is_art_) return blended_art({pixel_rect(pixel)}).at(0, 0).a;
  return top_piece_at(pixel) ? 255 : 0;
}

Mask LevelMask::window(Rect area) const {
  if (blends_ && !area.empty()) return blended_art({area}).mask(threshold_);
  Mask all(std::max(area.w, 0), std::max(area.h, 0));
  const Rect inside = intersection(area, bounds_);
  // LDtk's art is clipped, and a stamp's mask would reach past that.
  if (is_art_ && inside != area) {
    if (!inside.empty()) all.draw(window(inside), inside.origin() - area.origin());
    return all;
  }
  each_in(inside, [&](const LevelLayer&, const Placed& one, const StampMask& stamp_mask) {
    if (stamp_mask.mask) return all.draw(*stamp_mask.mask, one.at + stamp_mask.box.origin() - area.origin());
    const Rect part = intersection(stamp_mask.box, area.moved(-one.at));
    all.draw(cut(stamp_mask, part), one.at + part.origin() - area.origin());
  });
  return all;
}

Mask LevelMask::window(Rect area, const Mask& sprite, Point at) const {
  Mask all = window(area);
  for (const LineSide& side : line_sides_) {
    if (!side.before->may_have(area)) continue;
    const PlacedMask crossed =
        overlap_mask(side.before->window(area), side.crossing(sprite), at - area.origin());
    all.draw(crossed.mask, crossed.origin);
  }
  return all;
}

Mask LevelMask::window(const Piece& piece, Rect area) const {
  const StampMask& stamp_mask = stamp_mask_of(piece);
  if (!stamp_mask.mask) return cut(stamp_mask, area.moved(-piece.placed->at));
  Mask own(area.w, area.h);
  own.draw(*stamp_mask.mask, piece.placed->at + stamp_mask.box.origin() - area.origin());
  return own;
}

Shapes LevelMask::shapes_around(const Piece& piece, Rect area) const {
  const StampMask& stamp_mask = stamp_mask_of(piece);
  return stamp_mask.edges ? stamp_mask.edges->around(area.moved(-piece.placed->at)) : *piece.cover->shapes;
}

std::vector<std::uint8_t> LevelMask::sampled(const Samples& samples) const {
  const Point size = samples.size();
  std::vector<std::uint8_t> solid(static_cast<std::size_t>(size.x) * size.y);
  if (blends_) {
    std::ranges::transform(blended_art(samples).pixels, solid.begin(),
                           [&](Color c) { return c.a >= threshold_ ? 1 : 0; });
    return solid;
  }
  const Rect clip =
      intersection(bounds_, {samples.area.x, samples.area.y, size.x * samples.step, size.y * samples.step});
  each_in(clip, [&](const LevelLayer&, const Placed& one, const StampMask& stamp_mask) {
    const Rect cells = samples.within(intersection(stamp_mask.box.moved(one.at), clip));
    const bool is_full = stamp_mask.mask && stamp_mask.mask->count() == area_of(stamp_mask.box);
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) {
        if (is_full || holds(stamp_mask, samples.pixel(x, y) - one.at))
          solid[static_cast<std::size_t>(y) * size.x + x] = 1;
      }
    }
  });
  for (const LineSide& side : line_sides_)
    std::ranges::transform(solid, side.before->sampled(samples), solid.begin(), std::bit_or<>());
  return solid;
}

bool LevelMask::may_have(Rect area) const {
  area = intersection(area, bounds_);
  for (std::size_t i = 0; i < stamp_masks_.size(); ++i) {
    const auto meets_area = [&](const Placed& one) {
      return intersects(stamp_masks_[i][one.stamp].box.moved(one.at), area);
    };
    if (!stamp_masks_[i].empty() && level_->layers[i].any_in(inflated(area, overhangs_[i]), meets_area))
      return true;
  }
  return std::ranges::any_of(line_sides_, [&](const LineSide& side) { return side.before->may_have(area); });
}

void LevelMask::for_each_block(Rect area, int side, int margin,
                               const std::function<void(Rect)>& visit) const {
  stop_if_cancelled();
  if (area.empty() || !may_have(inflated(area, margin))) return;
  const auto half = [&](int length) { return (length + side - 1) / side / 2 * side; };
  if (area.h > side) {
    for_each_block({area.x, area.y, area.w, half(area.h)}, side, margin, visit);
    for_each_block({area.x, area.y + half(area.h), area.w, area.h - half(area.h)}, side, margin, visit);
  } else if (area.w > side) {
    for_each_block({area.x, area.y, half(area.w), area.h}, side, margin, visit);
    for_each_block({area.x + half(area.w), area.y, area.w - half(area.w), area.h}, side, margin, visit);
  } else {
    visit(area);
  }
}

const LevelMask::StampMask& LevelMask::stamp_mask_of(const Piece& piece) const {
  return stamp_masks_[piece.layer - level_->layers.data()][piece.placed->stamp];
}

void LevelMask::for_each_piece(Rect area, const std::function<void(const Piece&)>& visit) const {
  each_in(area, [&](const LevelLayer& layer, const Placed& one, const StampMask& stamp_mask) {
    visit({{&layer, &one}, &stamp_mask.cover});
  });
}

std::optional<LevelMask::Piece> LevelMask::piece_at(Point pixel) const {
  std::optional<Piece> found = top_piece_at(pixel);
  for (const LineSide& side : line_sides_) found = found ? found : side.before->top_piece_at(pixel);
  return found;
}

std::optional<LevelMask::Piece> LevelMask::top_piece_at(Point pixel) const {
  std::optional<Piece> top;
  each_in(intersection(pixel_rect(pixel), bounds_),
          [&](const LevelLayer& layer, const Placed& one, const StampMask& stamp_mask) {
            if (holds(stamp_mask, pixel - one.at)) top = Piece{{&layer, &one}, &stamp_mask.cover};
          });
  return top;
}

}  // namespace hitlens::app
