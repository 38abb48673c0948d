#include "level/level_mask.hpp"

#include "art/hitboxes/shape.hpp"
#include "base/progress.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The side of the squares in which a whole level is gone through. Their bits fit the CPU's first cache.
constexpr int level_block_side = 512;

PixelSources art_pixel_sources(const Level& level, const LevelMask::LayerFilter& wanted,
                               LevelMask::Opacity opacity) {
  PixelSources pixel_sources;
  for (const LevelLayer& layer : level.layers) {
    const bool counts = wanted(layer) && (opacity == LevelMask::Opacity::full || layer.tint.a > 0);
    std::vector<PixelSource>& source = pixel_sources.emplace_back();
    for (const Stamp& stamp : layer.stamps)
      source.push_back(counts && stamp.image && stamp.alpha > 0 ? PixelSource::art : PixelSource::none);
  }
  return pixel_sources;
}

const Shapes* given_shapes(const Stamp& stamp, PixelSource source) {
  return source == PixelSource::shapes  ? &stamp.shapes
         : source == PixelSource::whole ? &stamp.whole
                                        : nullptr;
}

}  // namespace

std::string LevelMask::Piece::describe() const {
  return layer->describe(*placed) + " on " + in_quotes(layer->name);
}

template <class Visit>
void LevelMask::each_in(Rect area, Visit visit) const {
  for (std::size_t i = 0; i < stamp_masks_.size(); ++i) {
    if (stamp_masks_[i].empty()) continue;
    level_->layers[i].for_each_in(area, [&](const Placed& one) {
      const StampMask& stamp_mask = stamp_masks_[i][one.stamp];
      if (intersects(stamp_mask.box.moved(one.at), area)) visit(level_->layers[i], one, stamp_mask);
    });
  }
}

LevelMask::LevelMask(const std::shared_ptr<const Level>& level, const LayerFilter& wanted, int threshold,
                     Opacity opacity)
    : LevelMask(level, art_pixel_sources(*level, wanted, opacity), threshold, opacity) {}

LevelMask::LevelMask(std::shared_ptr<const Level> level, const PixelSources& pixel_sources, int threshold,
                     Opacity opacity)
    : level_(std::move(level)),
      threshold_(threshold),
      blends_(threshold > 1 && opacity == Opacity::own),
      stamp_masks_(pixel_sources.size()) {
  constexpr std::int64_t largest_kept = std::int64_t{1024} * 1024;
  std::int64_t room = std::int64_t{1} << 29;  // 64 MiB of bits for all the masks.
  Rect loose;
  for (std::size_t i = 0; i < pixel_sources.size(); ++i) {
    const LevelLayer& layer = level_->layers[i];
    if (std::ranges::count(pixel_sources[i], PixelSource::none) == std::ssize(pixel_sources[i])) continue;
    for (std::size_t k = 0; k < pixel_sources[i].size(); ++k) {
      StampMask& stamp_mask = stamp_masks_[i].emplace_back(StampMask{pixel_sources[i][k]});
      if (stamp_mask.source == PixelSource::none) continue;
      const Stamp& stamp = layer.stamps[k];
      is_art_ = stamp_mask.source == PixelSource::art;
      const Shapes* shapes = given_shapes(stamp, stamp_mask.source);
      stamp_mask.box = shapes != nullptr ? pixel_bounds(*shapes) : stamp.art_box;
      if (shapes != nullptr && EdgeIndex::is_worthwhile(*shapes))
        stamp_mask.edges = std::make_unique<EdgeIndex>(*shapes);
      const bool is_small = area_of(stamp_mask.box) <= std::min(largest_kept, room) &&
                            std::max(stamp_mask.box.w, stamp_mask.box.h) <= Mask::max_side;
      if (!layer.has_cells() || !is_small) continue;
      room -= area_of(stamp_mask.box);
      stamp_mask.mask = cut(stamp, stamp_mask, stamp_mask.box);
    }
    for (const Placed& one : layer.placed)
      loose = united(loose, stamp_masks_[i][one.stamp].box.moved(one.at));
  }
  bounds_ = is_art_ ? intersection(loose, level_->art_extent()) : loose;
  bounds_ = tightened(bounds_);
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

Mask LevelMask::cut(const Stamp& stamp, const StampMask& stamp_mask, Rect area) const {
  if (stamp_mask.edges) return rasterize_within(stamp_mask.edges->around(area), area);
  if (stamp_mask.source != PixelSource::art)
    return rasterize_within(*given_shapes(stamp, stamp_mask.source), area);
  std::vector<std::uint8_t> alpha(area_of(area));
  for (int y = 0; y < area.h; ++y) {
    for (int x = 0; x < area.w; ++x)
      alpha[static_cast<std::size_t>(y) * area.w + x] = stamp.color_at(area.origin() + Point{x, y}).a;
  }
  return Mask::from_alpha(alpha, area.w, area.h, blends_ ? 1 : threshold_);
}

bool LevelMask::holds(const Stamp& stamp, const StampMask& stamp_mask, Point pixel) {
  if (stamp_mask.mask) return stamp_mask.mask->get(pixel - stamp_mask.box.origin());
  if (stamp_mask.source == PixelSource::art) return stamp.color_at(pixel).a > 0;
  const auto holds_pixel = [&](const Shape& shape) { return shape.contains(centre_of(pixel)); };
  if (stamp_mask.edges) return std::ranges::any_of(stamp_mask.edges->around(pixel_rect(pixel)), holds_pixel);
  return std::ranges::any_of(*given_shapes(stamp, stamp_mask.source), holds_pixel);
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
  return blends_ ? alpha_at(pixel) >= threshold_ : piece_at(pixel).has_value();
}

int LevelMask::alpha_at(Point pixel) const {
  if (is_art_) return blended_art({pixel_rect(pixel)}).at(0, 0).a;
  return piece_at(pixel) ? 255 : 0;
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
  each_in(inside, [&](const LevelLayer& layer, const Placed& one, const StampMask& stamp_mask) {
    if (stamp_mask.mask) return all.draw(*stamp_mask.mask, one.at + stamp_mask.box.origin() - area.origin());
    const Rect part = intersection(stamp_mask.box, area.moved(-one.at));
    all.draw(cut(layer.stamps[one.stamp], stamp_mask, part), one.at + part.origin() - area.origin());
  });
  return all;
}

Mask LevelMask::window(const Piece& piece, Rect area) const {
  const StampMask& stamp_mask = stamp_mask_of(piece);
  if (!stamp_mask.mask) return cut(piece.stamp(), stamp_mask, area.moved(-piece.placed->at));
  Mask own(area.w, area.h);
  own.draw(*stamp_mask.mask, piece.placed->at + stamp_mask.box.origin() - area.origin());
  return own;
}

Shapes LevelMask::shapes_around(const Piece& piece, Rect area) const {
  const StampMask& stamp_mask = stamp_mask_of(piece);
  return stamp_mask.edges ? stamp_mask.edges->around(area.moved(-piece.placed->at)) : *piece.shapes;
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
  each_in(clip, [&](const LevelLayer& layer, const Placed& one, const StampMask& stamp_mask) {
    const Rect cells = samples.within(intersection(stamp_mask.box.moved(one.at), clip));
    const bool is_full = stamp_mask.mask && stamp_mask.mask->count() == area_of(stamp_mask.box);
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) {
        if (is_full || holds(layer.stamps[one.stamp], stamp_mask, samples.pixel(x, y) - one.at))
          solid[static_cast<std::size_t>(y) * size.x + x] = 1;
      }
    }
  });
  return solid;
}

bool LevelMask::may_have(Rect area) const {
  area = intersection(area, bounds_);
  for (std::size_t i = 0; i < stamp_masks_.size(); ++i) {
    const auto meets_area = [&](const Placed& one) {
      return intersects(stamp_masks_[i][one.stamp].box.moved(one.at), area);
    };
    if (!stamp_masks_[i].empty() && level_->layers[i].any_in(area, meets_area)) return true;
  }
  return false;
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
    visit({&layer, &one, given_shapes(layer.stamps[one.stamp], stamp_mask.source)});
  });
}

std::optional<LevelMask::Piece> LevelMask::piece_at(Point pixel) const {
  std::optional<Piece> top;
  each_in(intersection(pixel_rect(pixel), bounds_),
          [&](const LevelLayer& layer, const Placed& one, const StampMask& stamp_mask) {
            const Stamp& stamp = layer.stamps[one.stamp];
            if (holds(stamp, stamp_mask, pixel - one.at))
              top = Piece{&layer, &one, given_shapes(stamp, stamp_mask.source)};
          });
  return top;
}

}  // namespace hitlens::app
