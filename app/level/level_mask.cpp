#include "level/level_mask.hpp"

#include "art/hitboxes/shape.hpp"
#include "base/progress.hpp"
#include "base/rects.hpp"
#include "base/text.hpp"

namespace hitlens::app {
namespace {

/// The side of the squares in which a whole level is gone through. Their bits fit the CPU's first cache.
constexpr int level_block_side = 512;

Givings art_givings(const Level& level, const LevelMask::LayerFilter& wanted, LevelMask::Opacity opacity) {
  Givings givings;
  for (const LevelLayer& layer : level.layers) {
    const bool counts = wanted(layer) && (opacity == LevelMask::Opacity::full || layer.tint.a > 0);
    std::vector<Gives>& gives = givings.emplace_back();
    for (const Stamp& stamp : layer.stamps)
      gives.push_back(counts && stamp.image && stamp.alpha > 0 ? Gives::art : Gives::nothing);
  }
  return givings;
}

const Shapes* given_shapes(const Stamp& stamp, Gives gives) {
  return gives == Gives::shapes ? &stamp.shapes : gives == Gives::whole ? &stamp.whole : nullptr;
}

}  // namespace

std::string LevelMask::Piece::describe() const {
  return layer->describe(*placed) + " on " + in_quotes(layer->name);
}

template <class Visit>
void LevelMask::each_in(Rect area, Visit visit) const {
  for (std::size_t i = 0; i < cutouts_.size(); ++i) {
    if (cutouts_[i].empty()) continue;
    level_->layers[i].for_each_in(area, [&](const Placed& one) {
      const Cutout& cutout = cutouts_[i][one.stamp];
      if (intersects(cutout.box.moved(one.at), area)) visit(level_->layers[i], one, cutout);
    });
  }
}

LevelMask::LevelMask(const std::shared_ptr<const Level>& level, const LayerFilter& wanted, int threshold,
                     Opacity opacity)
    : LevelMask(level, art_givings(*level, wanted, opacity), threshold, opacity) {}

LevelMask::LevelMask(std::shared_ptr<const Level> level, const Givings& givings, int threshold,
                     Opacity opacity)
    : level_(std::move(level)),
      threshold_(threshold),
      blends_(threshold > 1 && opacity == Opacity::own),
      cutouts_(givings.size()) {
  constexpr std::int64_t largest_kept = std::int64_t{1024} * 1024;
  std::int64_t room = std::int64_t{1} << 29;  // 64 MiB of bits for all the masks.
  Rect loose;
  for (std::size_t i = 0; i < givings.size(); ++i) {
    const LevelLayer& layer = level_->layers[i];
    if (std::ranges::count(givings[i], Gives::nothing) == std::ssize(givings[i])) continue;
    for (std::size_t k = 0; k < givings[i].size(); ++k) {
      Cutout& cutout = cutouts_[i].emplace_back(Cutout{givings[i][k]});
      if (cutout.gives == Gives::nothing) continue;
      const Stamp& stamp = layer.stamps[k];
      is_art_ = cutout.gives == Gives::art;
      const Shapes* shapes = given_shapes(stamp, cutout.gives);
      cutout.box = shapes != nullptr ? pixel_bounds(*shapes) : stamp.art_box;
      if (shapes != nullptr && EdgeIndex::is_worthwhile(*shapes))
        cutout.edges = std::make_unique<EdgeIndex>(*shapes);
      const bool is_small = area_of(cutout.box) <= std::min(largest_kept, room) &&
                            std::max(cutout.box.w, cutout.box.h) <= Mask::max_side;
      if (!layer.has_cells() || !is_small) continue;
      room -= area_of(cutout.box);
      cutout.mask = cut(stamp, cutout, cutout.box);
    }
    for (const Placed& one : layer.placed) loose = united(loose, cutouts_[i][one.stamp].box.moved(one.at));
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

Mask LevelMask::cut(const Stamp& stamp, const Cutout& cutout, Rect area) const {
  if (cutout.edges) return rasterize_within(cutout.edges->around(area), area);
  if (cutout.gives != Gives::art) return rasterize_within(*given_shapes(stamp, cutout.gives), area);
  std::vector<std::uint8_t> alpha(area_of(area));
  for (int y = 0; y < area.h; ++y) {
    for (int x = 0; x < area.w; ++x)
      alpha[static_cast<std::size_t>(y) * area.w + x] = stamp.color_at(area.origin() + Point{x, y}).a;
  }
  return Mask::from_alpha(alpha, area.w, area.h, blends_ ? 1 : threshold_);
}

bool LevelMask::holds(const Stamp& stamp, const Cutout& cutout, Point pixel) {
  if (cutout.mask) return cutout.mask->get(pixel - cutout.box.origin());
  if (cutout.gives == Gives::art) return stamp.color_at(pixel).a > 0;
  const auto holds_pixel = [&](const Shape& shape) { return shape.contains(centre_of(pixel)); };
  if (cutout.edges) return std::ranges::any_of(cutout.edges->around(pixel_rect(pixel)), holds_pixel);
  return std::ranges::any_of(*given_shapes(stamp, cutout.gives), holds_pixel);
}

Image LevelMask::blended_art(const Samples& samples) const {
  return draw_level_art(*level_, samples, [&](const LevelLayer& layer) {
    return !cutouts_[&layer - level_->layers.data()].empty();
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
  // LDtk's art is clipped, and a cutout would reach past that.
  if (is_art_ && inside != area) {
    if (!inside.empty()) all.draw(window(inside), inside.origin() - area.origin());
    return all;
  }
  each_in(inside, [&](const LevelLayer& layer, const Placed& one, const Cutout& cutout) {
    if (cutout.mask) return all.draw(*cutout.mask, one.at + cutout.box.origin() - area.origin());
    const Rect part = intersection(cutout.box, area.moved(-one.at));
    all.draw(cut(layer.stamps[one.stamp], cutout, part), one.at + part.origin() - area.origin());
  });
  return all;
}

Mask LevelMask::window(const Piece& piece, Rect area) const {
  const Cutout& cutout = cutout_of(piece);
  if (!cutout.mask) return cut(piece.stamp(), cutout, area.moved(-piece.placed->at));
  Mask own(area.w, area.h);
  own.draw(*cutout.mask, piece.placed->at + cutout.box.origin() - area.origin());
  return own;
}

Shapes LevelMask::shapes_around(const Piece& piece, Rect area) const {
  const Cutout& cutout = cutout_of(piece);
  return cutout.edges ? cutout.edges->around(area.moved(-piece.placed->at)) : *piece.shapes;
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
  each_in(clip, [&](const LevelLayer& layer, const Placed& one, const Cutout& cutout) {
    const Rect cells = samples.within(intersection(cutout.box.moved(one.at), clip));
    const bool is_full = cutout.mask && cutout.mask->count() == area_of(cutout.box);
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) {
        if (is_full || holds(layer.stamps[one.stamp], cutout, samples.pixel(x, y) - one.at))
          solid[static_cast<std::size_t>(y) * size.x + x] = 1;
      }
    }
  });
  return solid;
}

bool LevelMask::may_have(Rect area) const {
  area = intersection(area, bounds_);
  for (std::size_t i = 0; i < cutouts_.size(); ++i) {
    const auto reaches = [&](const Placed& one) {
      return intersects(cutouts_[i][one.stamp].box.moved(one.at), area);
    };
    if (!cutouts_[i].empty() && level_->layers[i].any_in(area, reaches)) return true;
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

const LevelMask::Cutout& LevelMask::cutout_of(const Piece& piece) const {
  return cutouts_[piece.layer - level_->layers.data()][piece.placed->stamp];
}

void LevelMask::for_each_piece(Rect area, const std::function<void(const Piece&)>& visit) const {
  each_in(area, [&](const LevelLayer& layer, const Placed& one, const Cutout& cutout) {
    visit({&layer, &one, given_shapes(layer.stamps[one.stamp], cutout.gives)});
  });
}

std::optional<LevelMask::Piece> LevelMask::piece_at(Point pixel) const {
  std::optional<Piece> top;
  each_in(intersection(pixel_rect(pixel), bounds_),
          [&](const LevelLayer& layer, const Placed& one, const Cutout& cutout) {
            const Stamp& stamp = layer.stamps[one.stamp];
            if (holds(stamp, cutout, pixel - one.at))
              top = Piece{&layer, &one, given_shapes(stamp, cutout.gives)};
          });
  return top;
}

}  // namespace hitlens::app
