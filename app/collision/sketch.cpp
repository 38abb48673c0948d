#include "collision/sketch.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/rects.hpp"
#include "level/report/level_reports.hpp"

namespace hitlens::app {
namespace {

/// Draws a colour over a stretch of pixels. Neighbours are mostly alike, so the last blend is used again.
void blend_stretch(Color* first, int count, Color top) {
  if (top.a == 255) {
    std::fill_n(first, count, top);
    return;
  }
  Color under = *first;
  Color blended = blend_over(under, top);
  for (Color& pixel : std::span(first, count)) {
    if (pixel != under) blended = blend_over(under = pixel, top);
    pixel = blended;
  }
}

/// A colour after `times` coats of a tint. After a few dozen, rounding leaves it as it is.
Color tinted(Color color, Color tint, int times) {
  for (Color before{}; times > 0 && color != before; --times) color = blend_over(before = color, tint);
  return color;
}

}  // namespace

/// Contacts over some rows of the image. In a pile of n sprites about n² contacts cover each pixel, so they
/// are only counted, once a cell, and each pixel is coloured at the end. The result is that of painting them
/// in turn: whatever came last of an overlapping pixel and a frame, under the tints that came after it.
class Sketch::ContactBand {
 public:
  /// `area` is in image pixels, and holds whole cells.
  ContactBand(Sketch& sketch, Rect area, Verdict verdict)
      : sketch_(sketch),
        area_(area),
        verdict_(verdict),
        cells_{area.x / sketch.cell_, area.y / sketch.cell_, area.w / sketch.cell_, area.h / sketch.cell_},
        coats_(area_of(cells_)),
        framed_after_(area_of(area)),
        column_of_(area.w) {
    for (int x = 0; x < area.w; ++x) column_of_[x] = x / sketch.cell_;
  }

  void add(const Body& a, const Body& b) {
    const Rect shared = intersection(a.box, b.box);
    const Rect cells = sketch_.cells_of(shared, area_);
    for (int y = cells.y; y < cells.y + cells.h; ++y) {
      for (int x = cells.x; x < cells.x + cells.w; ++x) {
        Coats& coats = coats_[static_cast<std::size_t>(y - cells_.y) * cells_.w + (x - cells_.x)];
        ++coats.count;
        const Point world = sketch_.world_pixel({x, y});
        if (verdict_ == Verdict::hit && a.solid_at(world) && b.solid_at(world))
          coats.last_opaque = coats.count;
      }
    }
    sketch_.trace_outline(shared, palette::line_of(verdict_), sketch_.zoom_ >= 3 ? 2 : 1, area_,
                          [&](int x, int y) {
                            sketch_.image_.at(x, y) = palette::of(verdict_);
                            framed_after(x, y) = coats_at(x, y).count;
                          });
  }

  void finish() {
    const Color tint = palette::of(verdict_).with_alpha(36);
    std::pair<Color, int> last{};  // The last colour and count that were worked out, and what they gave.
    Color result{};
    for (int y = area_.y; y < area_.y + area_.h; ++y) {
      for (int x = area_.x; x < area_.x + area_.w; ++x) {
        const Coats coats = coats_at(x, y);
        Color& pixel = sketch_.image_.at(x, y);
        if (coats.last_opaque > framed_after(x, y))
          pixel =
              palette::overlap(sketch_.world_pixel({cells_.x + column_of_[x - area_.x], y / sketch_.cell_}));
        const std::pair now{pixel, coats.count - std::max(coats.last_opaque, framed_after(x, y))};
        if (now != last) result = tinted(now.first, tint, now.second);
        last = now;
        pixel = result;
      }
    }
  }

 private:
  struct Coats {
    int count = 0;        ///< The contacts that cover the cell so far.
    int last_opaque = 0;  ///< Which of them, from 1, last had an overlapping pixel here.
  };
  [[nodiscard]] const Coats& coats_at(int x, int y) const {
    return coats_[static_cast<std::size_t>(y / sketch_.cell_ - cells_.y) * cells_.w +
                  column_of_[x - area_.x]];
  }
  int& framed_after(int x, int y) {
    return framed_after_[static_cast<std::size_t>(y - area_.y) * area_.w + (x - area_.x)];
  }

  Sketch& sketch_;
  Rect area_;
  Verdict verdict_;
  Rect cells_;
  std::vector<Coats> coats_;
  std::vector<int>
      framed_after_;            ///< For each pixel: how many coats its cell had when a frame last covered it.
  std::vector<int> column_of_;  ///< Saves a division for each pixel.
};

Sketch::Sketch(Rect view, double zoom)
    : view_(view),
      zoom_(zoom),
      cell_(std::max(1, static_cast<int>(zoom))),
      image_(std::max(1, static_cast<int>(std::lround(view.w * zoom))),
             std::max(1, static_cast<int>(std::lround(view.h * zoom)))) {
  require(zoom < 1 || zoom == cell_, "a picture is enlarged by a whole number");
  for (int y = 0; y < image_.h; ++y) {
    for (int x = 0; x < image_.w; ++x)
      image_.at(x, y) = ((x ^ y) & 16) != 0 ? palette::checker_light : palette::checker_dark;
  }
}

Rect Sketch::to_image(Rect world) const {
  const auto scaled = [&](int length) {
    return static_cast<int>(std::clamp(std::round(length * zoom_), -1e8, 1e8));
  };
  const int x = scaled(world.x - view_.x);
  const int y = scaled(world.y - view_.y);
  return {x, y, scaled(world.x + world.w - view_.x) - x, scaled(world.y + world.h - view_.y) - y};
}

Rect Sketch::cells_of(Rect world, Rect clip) const {
  const Rect pixels = intersection(to_image(world), clip);
  return {pixels.x / cell_, pixels.y / cell_, pixels.w / cell_, pixels.h / cell_};
}

Point Sketch::world_pixel(Point cell) const {
  if (zoom_ >= 1) return view_.origin() + cell;
  return view_.origin() +
         Point{static_cast<int>((cell.x + 0.5) / zoom_), static_cast<int>((cell.y + 0.5) / zoom_)};
}

void Sketch::paint(Rect area, const std::function<Color(Point)>& color) {
  const Rect cells = cells_of(area, image_.rect());
  for (int y = cells.y; y < cells.y + cells.h; ++y) {
    stop_if_cancelled();
    for (int x = cells.x; x < cells.x + cells.w; ++x) {
      const Color top = color(world_pixel({x, y}));
      for (int row = 0; row < cell_ && top.a != 0; ++row)
        blend_stretch(&image_.at(x * cell_, y * cell_ + row), cell_, top);
    }
  }
}

void Sketch::draw_level_body(const Body& body) {
  // With a sample to spare, since a shrunk picture's cells may round past the view.
  const int step = zoom_ < 1 ? static_cast<int>(std::bit_floor(static_cast<unsigned>(1 / zoom_))) : 1;
  const Rect view = intersection(inflated(view_, 2 * step), body.box);
  if (view.empty()) return;
  const int side = (std::max(view.w, view.h) + step - 1) / step;
  const Image picture = draw_level_view(*body.level(), nullptr, nullptr, view.moved(-body.at), side);
  const int taken = step_to_fit(view, side);
  paint(view, [&](Point p) {
    const Point sample{(p.x - view.x) / taken, (p.y - view.y) / taken};
    return picture.rect().contains(sample) ? multiplied_by(picture.at(sample.x, sample.y), body.tint)
                                           : Color{};
  });
}

void Sketch::draw(const Body& body, int opacity_percent) {
  if (body.is_level()) return draw_level_body(body);
  paint(body.box, [&](Point p) {
    const Color color = multiplied_by(body.raster->color_at(p - body.box.origin()), body.tint);
    return color.with_alpha(color.a * opacity_percent / 100);
  });
}

template <class Plot>
void Sketch::trace_outline(Rect area, Line line, int thickness, Rect clip, Plot plot) const {
  if (area.empty()) return;
  const Rect r = inflated(to_image(area), thickness);
  const Rect sides[] = {{r.x, r.y, r.w, thickness},
                        {r.x, r.y + r.h - thickness, r.w, thickness},
                        {r.x, r.y, thickness, r.h},
                        {r.x + r.w - thickness, r.y, thickness, r.h}};
  for (const Rect side : sides) {
    const Rect seen = intersection(side, clip);
    for (int y = seen.y; y < seen.y + seen.h; ++y) {
      for (int x = seen.x; x < seen.x + seen.w; ++x) {
        const int along = side.w > side.h ? x - r.x : y - r.y;
        const bool gap = line == Line::dashed ? along % 10 >= 6 : line == Line::dotted && along % 4 >= 2;
        if (!gap) plot(x, y);
      }
    }
  }
}

void Sketch::outline(Rect area, Color color, Line line, int thickness) {
  trace_outline(area, line, thickness, image_.rect(), [&](int x, int y) { image_.at(x, y) = color; });
}

void Sketch::draw_contacts(std::span<const Contact> contacts, Verdict verdict) {
  // About 64 rows at a time: the counts then stay in the CPU's cache, and take little memory at any size.
  const int rows = std::max(1, 64 / cell_) * cell_;
  std::vector<std::vector<Contact>> by_band((image_.h + rows - 1) / rows);
  for (const Contact& contact : contacts) {
    const Rect framed = inflated(to_image(intersection(contact.first->box, contact.second->box)), 2);
    const Rect seen = intersection(framed, image_.rect());
    for (int band = seen.y / rows; band * rows < seen.y + seen.h; ++band) by_band[band].push_back(contact);
  }
  for (int i = 0; i < std::ssize(by_band); ++i) {
    if (by_band[i].empty()) continue;
    ContactBand band(*this, intersection({0, i * rows, image_.w, rows}, image_.rect()), verdict);
    for (const auto& [a, b] : by_band[i]) {
      stop_if_cancelled();
      band.add(*a, *b);
    }
    band.finish();
  }
}

}  // namespace hitlens::app
