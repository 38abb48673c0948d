// Drawing the world into an image, without a display.
#pragma once

#include <functional>
#include <span>

#include "art/formats/image/image.hpp"
#include "art/report/palette.hpp"
#include "collision/pair.hpp"

namespace hitlens::app {

/// An image that shows a rectangle of the world, `zoom` image pixels to a world pixel.
///
/// A "cell" is the image pixels that show one world pixel. Colours are worked out once a cell, so enlarging
/// a scene costs little more than filling its pixels.
class Sketch {
 public:
  /// Starts as a checkerboard. The zoom is a whole number, or a fraction under 1.
  Sketch(Rect view, double zoom);

  /// Draws `color(world pixel)` over every pixel of `area`.
  void paint(Rect area, const std::function<Color(Point)>& color);
  /// A level is always drawn in full.
  void draw(const Body& body, int opacity_percent = 100);
  /// A frame just outside `area`.
  void outline(Rect area, Color color, Line line, int thickness = 1);

  /// Two bodies whose boxes intersect.
  using Contact = std::pair<const Body*, const Body*>;
  /// For each contact in turn: the tinted intersection of its boxes, the pixels that overlap, and a frame.
  void draw_contacts(std::span<const Contact> contacts, Verdict verdict);

  [[nodiscard]] const Image& image() const { return image_; }

 private:
  class ContactBand;

  /// A level is drawn a window at a time, which is far quicker than pixel by pixel.
  void draw_level_body(const Body& body);
  [[nodiscard]] Rect to_image(Rect world) const;
  /// The cells that show `world`, within the image pixels `clip`.
  [[nodiscard]] Rect cells_of(Rect world, Rect clip) const;
  [[nodiscard]] Point world_pixel(Point cell) const;
  /// Calls `plot(x, y)` for each image pixel of such a frame that lies in `clip`.
  template <class Plot>
  void trace_outline(Rect area, Line line, int thickness, Rect clip, Plot plot) const;

  Rect view_;
  double zoom_;
  int cell_;  ///< A cell's side in image pixels.
  Image image_;
};

}  // namespace hitlens::app
